// A shop in another language has only the OpenAPI document. This makes a client from it with a stock generator.
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { ADMIN_KEY, openShop, order } from "../support/shop.js";

const run = promisify(execFile);
let shop;
let document;
beforeAll(async () => {
  shop = await openShop({ keep: true, sms: false });
  document = (await shop.request("GET", "/openapi.json")).body;
});
afterAll(() => shop.close());

it("gives every operation an id of its own, and every JSON object that it takes or gives a name", () => {
  const operations = Object.values(document.paths).flatMap((methods) => Object.values(methods));
  const ids = operations.map(({ operationId }) => operationId);
  expect(ids.filter((id, index) => !/^[a-z]+[A-Z]\w+$/.test(id) || ids.indexOf(id) !== index)).toEqual([]);

  const unnamed = operations.filter(({ requestBody, responses }) =>
    [requestBody, ...Object.values(responses)].some((body) => body?.content?.["application/json"]?.schema.properties),
  );
  expect(unnamed.map(({ operationId }) => operationId)).toEqual([]);
  const referred = [...JSON.stringify(document).matchAll(/"\$ref":"#\/components\/schemas\/(\w+)"/g)].map(
    ([, name]) => name,
  );
  expect([...new Set(referred)].sort()).toEqual(Object.keys(document.components.schemas).sort());
  expect(referred).toEqual(expect.arrayContaining(["EventInput", "RecordResult", "Explanation", "Task", "Reason"]));
});

it("is enough to generate a client that compiles, records an event and explains it", async () => {
  // Inside the project, so that the generated code finds its runtime.
  mkdirSync("node_modules/.cache", { recursive: true });
  const folder = resolve(mkdtempSync("node_modules/.cache/client-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(`${folder}/openapi.json`, JSON.stringify(document));
  await run(process.execPath, [
    "node_modules/.bin/oazapfts",
    "--optimistic",
    `${folder}/openapi.json`,
    `${folder}/api.mts`,
  ]);
  writeFileSync(
    `${folder}/shop.mts`,
    `import * as api from "./api.mjs";
    api.defaults.baseUrl = "${shop.url}";
    api.defaults.headers = { authorization: "Bearer ${ADMIN_KEY}" };
    const event: api.EventInput = ${JSON.stringify(order(1))};
    const { status } = await api.postEvents(event);
    let explanation: api.Explanation;
    do explanation = await api.getEventsByIdRecipientsByRid("order-1", "cus_1");
    while (explanation.tasks[0]?.state !== "delivered");
    console.log(status, explanation.tasks[0].state);`,
  );
  const options = ["--ignoreConfig", "--strict", "--skipLibCheck", "--module", "nodenext", "--target", "es2022"];
  await run("node_modules/.bin/tsc", [...options, `${folder}/api.mts`, `${folder}/shop.mts`]).catch(({ stdout }) =>
    expect.fail(stdout),
  );

  const { stdout } = await run(process.execPath, [`${folder}/shop.mjs`], { timeout: 60_000 });
  expect(stdout).toBe("created delivered\n");
  expect(shop.postmark.received).toHaveLength(1);
});
