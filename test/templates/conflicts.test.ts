// A template can be changed in its folder and in the console. Neither may silently undo the other.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, it } from "vitest";
import { BUILT_IN_FOLDER, openStarters, readTemplateFolder } from "../../src/templates/folder.js";
import { filesOf } from "../../src/templates/folder-writer.js";
import { customer, openShop } from "../support/shop.js";
import { folderOf } from "./support.js";

const sms = (text) => ({ sms: { text } });

it("keeps an edit over changed files, says so, and takes the files once they have been pulled", async () => {
  const folder = await folderOf({ "shipped/sms.txt": "From the files" });
  const shop = await openShop({ roles: ["api"], config: { templates: folder } });
  const { templates, audit } = shop.client;
  const deploy = async (text) => {
    await writeFile(join(folder, "shipped/sms.txt"), text);
    await shop.restart({ roles: ["api"] });
  };

  await templates.put("shipped", sms("From the console"));
  await deploy("Changed files");
  expect(await templates.get("shipped")).toMatchObject({
    definition: sms("From the console"),
    edited: true,
    conflict: { definition: sms("Changed files") },
  });
  expect((await templates.list()).items.map(({ conflict }) => conflict)).toEqual([false, true]);

  expect(await shop.cli(["templates", "push", folder])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("would undo"),
  });
  expect((await shop.cli(["templates", "pull", folder, "--only", "shipped", "--overwrite"])).code).toBe(0);
  await deploy("From the console, and then changed");
  expect(await templates.get("shipped")).toMatchObject({
    definition: sms("From the console, and then changed"),
    conflict: null,
  });
  expect((await audit.list()).items.map(({ action }) => action)).toEqual([
    "template.install",
    "template.conflict",
    "template.put",
    "template.add",
  ]);
});

it("makes no revision and no conflict of samples that a stored revision lacks", async () => {
  const templates = await folderOf({ "shipped/sms.txt": "Sent" });
  const shop = await openShop({ roles: ["api"], config: { templates } });
  await shop.client.templates.put("shipped", sms("Edited"));
  await writeFile(join(templates, "shipped/sample.json"), '{ "data": { "a": 1 } }');
  await shop.restart({ roles: ["api"] });
  expect(await shop.client.templates.get("shipped")).toMatchObject({
    revision: 2,
    conflict: null,
    sample: { data: { a: 1 } },
  });
});

it("pushes nothing that would fail a recent event, unless forced", async () => {
  const shop = await openShop({ roles: ["api"] });
  await shop.client.templates.put("shipped", sms("Sent"), { fromFiles: true });
  await shop.record({ id: "old", type: "shipped", recipients: [customer(1)] });
  const folder = await folderOf({
    "shipped/sms.txt": "Sent by\n{{data.carrier}}",
    "shipped/sample.json": '{ "data": { "carrier": "DHL" } }',
  });
  expect(await shop.cli(["templates", "push", folder])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("sms.txt, line 2: data.carrier is missing (1 recent event, such as old)"),
  });
  expect((await shop.client.templates.get("shipped")).revision).toBe(1);
  expect((await shop.cli(["templates", "push", folder, "--force"])).code).toBe(0);
  expect(await shop.client.templates.get("shipped")).toMatchObject({ revision: 2, edited: false });
});

it("reads back what it writes, for the receipt, every starter and a template with everything", async () => {
  const definitions = await readTemplateFolder(BUILT_IN_FOLDER);
  for (const [type, read] of await openStarters()) definitions.set(type, (await read()).definition);
  definitions.set("whole", {
    category: "news",
    defaultLocale: "de",
    email: { subject: "{{phrase.no}}", text: "{{>sign}}\n", html: "<p>Hi</p>" },
    sms: { text: "Two\nlines", fallback: true },
    layout: { text: "{{>content}}!" },
    partials: { sign: "Gruß" },
    phrases: { no: "No", odd: " {{data.a}}: 1.10\n# x " },
    locales: { "fr-CA": { partials: { sign: "Salut" }, email: { subject: "Non" } } },
    schema: { required: ["a"] },
    samples: { default: { data: { a: 1 } }, other: { data: { a: 2 }, recipient: { name: "Ada" } } },
  });
  const files = [...definitions].flatMap(([type, definition]) =>
    [...filesOf(definition)].map(([name, text]) => [`${type}/${name}`, text]),
  );
  const folder = await folderOf({ ...Object.fromEntries(files), "_shared/layout.html": "<main>{{>content}}</main>" });
  expect(await readTemplateFolder(folder)).toEqual(definitions);
});
