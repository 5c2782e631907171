import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { PROVIDERS, readFrom, readPublicUrl, SOURCES } from "../../src/cli/init/choices.js";
import { planFor } from "../../src/cli/init/plan.js";
import { loadConfig } from "../../src/config/load.js";
import { closeProviders, openProviders } from "../../src/provider-state/providers.js";
import { simulate } from "../providers/support.js";
import { CLI, cleanEnvironment, runCli } from "../support/processes.js";
import { describeWith } from "../support/programs.js";

const cwd = mkdtempSync(join(tmpdir(), "counterfoil-"));
afterAll(() => rmSync(cwd, { recursive: true, force: true }));

const FROM = `O'Brien: "Tea" # & Sons <receipts@acme.example>`;

it.each(Object.keys(PROVIDERS))(
  "writes a file for %s that loads with only the variables it names",
  async (provider) => {
    const { settings } = provider === "sandbox" ? {} : await simulate(provider);
    const { variables, webhook } = PROVIDERS[provider];
    const own = [...variables, ...(webhook?.variables ?? [])].map(({ name, setting }) => [name, settings[setting]]);
    const values = { ...Object.fromEntries(own), MAIL_FROM: FROM };
    for (const source of Object.keys(SOURCES)) {
      for (const given of [{}, { from: FROM, publicUrl: "https://receipts.acme.example" }]) {
        const plan = planFor({ source, provider, ...given });
        const file = join(cwd, "plan.yaml");
        writeFileSync(file, plan.yaml);
        const config = await loadConfig(
          file,
          Object.fromEntries(plan.variables.map(({ name }) => [name, values[name] ?? "secret"])),
        );
        expect(Object.keys(config.sources)).toEqual(source === "none" ? [] : [source]);
        if (provider !== "sandbox") expect(config.channels.email.from).toBe(FROM);
        const providers = await openProviders(config);
        expect(providers.get(provider).traits.expectsCallbacks).toBe(Boolean(webhook && given.publicUrl));
        await closeProviders(providers);
      }
    }
  },
);

it("refuses a sender or a URL that the file would misread", () => {
  for (const from of ["Acme", "a@b, c@d", "A\nB <a@b>", `\${SECRET} <a@b>`])
    expect(() => readFrom(from)).toThrow("one address");
  for (const url of ["acme.example", "ftp://x", "https://x/?a", "https://u:p@x"])
    expect(() => readPublicUrl(url)).toThrow("URL");
  expect(readPublicUrl("https://Acme.example/mail/")).toBe("https://acme.example/mail");
});

it("asks nothing in a script, and prints the addresses to paste", async () => {
  const flags = ["--source", "shopify", "--provider", "resend", "--public-url", "https://r.acme.example/"];
  const [plain, chosen] = await Promise.all([
    runCli(["init", "my shop"], { cwd }),
    runCli(["init", "b", ...flags], { cwd }),
  ]);
  expect(plain.stdout).toBe(
    "Wrote my shop/counterfoil.yaml and my shop/templates/. Start with: counterfoil serve --config 'my shop/counterfoil.yaml'\n",
  );
  expect(readFileSync(join(cwd, "my shop/counterfoil.yaml"), "utf8")).toContain("As it stands this sends nothing");
  expect(chosen.stdout.match(/https:\S+/g)).toEqual([
    "https://r.acme.example/sources/shopify",
    "https://r.acme.example/callbacks/resend",
  ]);
  expect(chosen.stdout).toContain("counterfoil providers check --config b/counterfoil.yaml");
});

describeWith("script", "at a terminal", () => {
  it("asks for what the flags leave open, and again after a wrong answer", () => {
    const command = `"${process.execPath}" "${CLI}" init c --provider mailgun`;
    const input = ["9", "WooCommerce", "Acme", "Acme <r@acme.example>", "https://r.acme.example", ""].join("\n");
    const { status, stdout } = spawnSync("script", ["-qec", command, "/dev/null"], {
      cwd,
      input,
      env: cleanEnvironment(),
    });
    expect(status).toBe(0);
    expect(String(stdout)).toMatch(/Choose from 1 to 5.*must be one address.*r.acme.example\/sources\/woocommerce/s);
    expect(String(stdout)).not.toContain("Who sends your email?");
    expect(readFileSync(join(cwd, "c/counterfoil.yaml"), "utf8")).toContain('from: "Acme <r@acme.example>"');
  });
});
