import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { spreadsheetLines } from "../../../src/features/export/spreadsheet.js";
import { freePort } from "../../support/free-port.js";
import { customer, openShop, order, phoneOf, range } from "../../support/shop.js";

const IDS = ["=1+1", "@SUM(A1)", "-2+3", "x;=1+1", 'Zoë, "Z"'];
const read = (csv) => parse(csv, { bom: true, columns: true });

let shop: Awaited<ReturnType<typeof openShop>>;
beforeAll(async () => {
  shop = await openShop({ keep: true, roles: ["api", "expand"] });
  await shop.record(
    order(1, { recipients: range(1, 600).map((n) => customer(n)) }),
    order(2, { recipients: IDS.map((id) => customer(1, { id })) }),
  );
  const queued = { email: { queued: 605 }, sms: { queued: 605 } };
  await vi.waitFor(async () => expect(await shop.counts()).toEqual(queued), { timeout: 60_000 });
});
afterAll(() => shop.close());

it("streams every task once, across pages", async () => {
  const response = await shop.client.tasks.export();
  const bytes = Buffer.from(await response.arrayBuffer());
  expect(response.headers.get("content-type")).toBe("text/csv; charset=utf-8");
  expect([...bytes.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
  expect(read(bytes).map(({ id }) => Number(id))).toEqual((await shop.tasks()).map(({ id }) => id).reverse());
});

it("writes the filtered tasks to a file, with nothing that a spreadsheet would run", async () => {
  expect((await shop.cli(["export", "out.csv", "--event", "order-2", "--channel", "sms"])).code).toBe(0);
  const rows = read(readFileSync(join(shop.folder, "out.csv")));
  expect(rows.map(({ recipientId }) => recipientId).sort()).toEqual(
    ["'=1+1", "'@SUM(A1)", "'-2+3", "x;'=1+1", 'Zoë, "Z"'].sort(),
  );
  expect(rows[0]).toMatchObject({ address: `'${phoneOf(1)}`, state: "queued", possibleDuplicate: "false", sentAt: "" });
});

it("prints only the header when nothing matches", async () => {
  expect((await shop.cli(["export", "--state", "delivered"])).stdout).toMatch(/^\ufeffid,eventId,[\w,]+\r\n$/);
});

it("refuses a bad filter, and a key that may not read", async () => {
  expect((await shop.request("GET", "/v1/tasks/export?state=lost")).status).toBe(400);
  expect((await shop.request("GET", "/v1/tasks/export?address=%00")).status).toBe(400);
  const { key } = await shop.client.keys.create({ name: "checkout", scope: "ingest" });
  expect((await shop.request("GET", "/v1/tasks/export", undefined, { key })).status).toBe(403);
});

it("keeps the last export when a download is cut short", async () => {
  const port = await freePort();
  const cutting = createServer((_, response) => response.write("id\r\n1\r\n", () => response.destroy()));
  cutting.listen(port, "127.0.0.1");
  onTestFinished(() => void cutting.close());
  writeFileSync(join(shop.folder, "last.csv"), "whole");
  const result = await shop.cli(["export", "last.csv", "--url", `http://127.0.0.1:${port}`]);
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining("cut short") });
  expect(readFileSync(join(shop.folder, "last.csv"), "utf8")).toBe("whole");
  expect(readdirSync(shop.folder).filter((name) => name.startsWith("last"))).toEqual(["last.csv"]);
});

it("starts no cell with a formula, whichever separator the spreadsheet splits on", () => {
  const text = fc.string({ unit: fc.constantFrom(...'=+-@a ,;"\t\r\n') });
  fc.assert(
    fc.property(fc.array(text, { minLength: 1, maxLength: 3 }), (cells) => {
      const csv = spreadsheetLines([["1", ...cells]]);
      const [byComma] = parse(csv);
      expect(byComma.map((cell) => cell.replaceAll("'", ""))).toEqual(["1", ...cells]);
      for (const cell of [...byComma, ...csv.split(/[;\t\r\n]/)]) expect(cell).not.toMatch(/^[\s"]*[-=+@]/);
    }),
    { seed: 5, numRuns: 1_000 },
  );
});
