// `counterfoil import`, as the built command, against a running shop.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { openShop, order, range } from "../../support/shop.js";
import { save } from "./support.js";

let shop: Awaited<ReturnType<typeof openShop>>;
beforeAll(async () => {
  const sms = { defaultRegion: "GB", allowCountries: ["GB", "US"] };
  shop = await openShop({ keep: true, config: { channels: { sms } } });
});
afterAll(() => shop.close());

const sample = (name) => resolve("examples/files", name);

async function run(...args) {
  const { code, stdout } = await shop.cli(["import", ...args, "--json"]);
  return { code, ...JSON.parse(stdout) };
}

describe("events", () => {
  it("sends nothing in a dry run, then one receipt an order however often it runs", async () => {
    const dry = await shop.cli(["import", "events", sample("orders.csv"), "--dry-run"]);
    expect(dry).toMatchObject({ code: 0, stdout: expect.stringContaining("Dry run: 3 ready, 0 rows refused") });
    expect(dry.stdout).toContain('"total": 152737');
    expect((await shop.request("GET", "/v1/events/order-1001")).status).toBe(404);

    expect(await run("events", sample("orders.csv"))).toMatchObject({ code: 0, loaded: 3, unchanged: 0 });
    expect(await run("events", sample("orders.csv"))).toMatchObject({ code: 0, loaded: 0, unchanged: 3 });
    await shop.settled();
    const [receipt, ...others] = shop.postmark.receivedBy("zoe@example.com");
    expect(others).toEqual([]);
    expect(receipt.text).toContain("House blend, 250 g");
    expect(receipt.text).toContain("€1,527.37");
    expect(shop.postmark.receivedBy("ming@example.com")[0].text).toContain("¥1,320");
  });

  it("reports by line what the server refuses, and records the rest", async () => {
    await shop.record(order(1));
    const events = [order(1, { batch: "other" }), order(2, { occurredAt: "2026-02-30T00:00:00Z" }), order(3)];
    expect(await run("events", save(events.map((event) => JSON.stringify(event)).join("\n"), "jsonl"))).toMatchObject({
      code: 1,
      loaded: 1,
      problems: [
        { line: 1, problem: expect.stringContaining("other content") },
        { line: 2, problem: expect.stringContaining("occurredAt") },
      ],
    });
  });

  it("records nothing from an ambiguous file until the options settle it", async () => {
    const file = save("Beleg;Datum;Wer;Brutto\n77;01/02/2026;jo@example.com;1.234");
    const args = ["events", file, "--map", "Beleg=orderId", "--map", "Wer=email", "--map", "Brutto=total"];
    const asked = await run(...args, "--currency", "EUR");
    expect(asked).toMatchObject({ code: 1, loaded: 0 });
    expect(asked.error).toMatch(/Line 2, Brutto: "1.234".*--decimal.*Line 2, Datum: "01\/02\/2026".*--date-order/s);

    const answers = "--currency EUR --decimal comma --amounts major --date-order dmy --time-zone UTC".split(" ");
    expect(await run(...args, ...answers)).toMatchObject({ code: 0, loaded: 1 });
    expect((await shop.client.events.get("order-77")).occurredAt).toBe("2026-02-01T12:00:00.000Z");
    expect((await shop.until("order-77", "email", { state: "delivered" })).message.text).toContain("€1,234.00");
  });
});

describe("recipients", () => {
  it("loads a Windows file's good rows, names the bad one's line, and keeps an opt-out", async () => {
    await shop.client.recipients.put("left", { name: "Old Name", email: "left@example.com" });
    await shop.client.recipients.setPreferences("left", { email: false });
    const rows = [
      "\ufeffCustomer ID,Name,E-mail,Email opt-out",
      'new,"Okafor, Ngozi",ngozi@example.com,no',
      "typo,Bo,bo(at)example.com,no",
      "left,New Name,left@example.com,no",
    ];
    const report = join(shop.folder, "refused.csv");
    const { code, stdout } = await shop.cli(["import", "recipients", save(rows.join("\r\n")), "--report", report]);

    expect(code).toBe(1);
    expect(stdout).toMatch(/^line 3: E-mail: the email address .*\n2 loaded, 0 already there, 1 row refused\.$/m);
    expect(parse(readFileSync(report), { bom: true, columns: true })).toEqual([
      { line: "3", problem: expect.stringContaining("E-mail") },
    ]);
    expect((await shop.request("GET", "/v1/recipients/typo")).status).toBe(404);
    expect((await shop.client.recipients.get("new")).name).toBe("Okafor, Ngozi");
    expect(await shop.client.recipients.get("left")).toMatchObject({ name: "New Name", preferences: { email: false } });

    await shop.record(order(22, { recipients: [{ id: "new" }, { id: "left" }] }));
    await shop.settled();
    expect((await shop.task("order-22", "email", "left")).state).toBe("skipped_preference");
    expect(shop.postmark.receivedBy("left@example.com")).toEqual([]);
    expect(shop.postmark.receivedBy("ngozi@example.com")).toHaveLength(1);
  });

  it("counts a row that only opts out as loaded, once", async () => {
    const file = save("id,SMS opt-out\nquiet,yes");
    expect(await run("recipients", file)).toMatchObject({ loaded: 1, unchanged: 0 });
    expect(await run("recipients", file)).toMatchObject({ loaded: 0, unchanged: 1 });
    expect((await shop.client.recipients.get("quiet")).preferences).toEqual({ sms: false });
  });

  it("stores every row above a fault in the file, and says that it stopped", async () => {
    const rows = range(1, 1_200).map((n) => `many_${n},Name ${n}`);
    expect(await run("recipients", save(["id,name", ...rows, 'broken,"Ann'].join("\n")))).toMatchObject({
      code: 1,
      loaded: 1_200,
      error: expect.stringContaining("Line 1202: a quote is not closed"),
    });
    expect((await shop.client.recipients.get("many_1200")).name).toBe("Name 1200");
  });

  it("never writes its report over the file", async () => {
    const file = save("id\n1");
    expect(await run("recipients", file, "--report", file)).toMatchObject({ code: 1, loaded: 0 });
    expect(readFileSync(file, "utf8")).toBe("id\n1");
  });
});

it("reads three spellings of a British number as one, and refuses what a spreadsheet rounded", async () => {
  const spellings = ["07123 456700", "7123456700", "+44 7123 456700", "4.47123E+11"];
  const rounded = [{ line: 5, problem: expect.stringContaining("scientific notation") }];
  const people = save(["id,phone number,SMS opt-in", ...spellings.map((phone, n) => `gb${n},${phone},yes`)].join("\n"));
  expect(await run("recipients", people)).toMatchObject({ loaded: 3, problems: rounded });
  const suppressions = save(["phone number", ...spellings].join("\n"));
  expect(await run("suppressions", suppressions)).toMatchObject({ loaded: 1, unchanged: 2, problems: rounded });
  expect((await shop.client.suppressions.list({ channel: "sms" })).items).toMatchObject([{ address: "+447123456700" }]);

  await shop.settled();
  const before = shop.twilio.received.length;
  await shop.record(order(21, { recipients: range(0, 2).map((n) => ({ id: `gb${n}` })) }));
  await shop.settled();
  expect(await shop.tasks({ event: "order-21", channel: "sms" })).toMatchObject(
    Array(3).fill({ address: "+447123456700", state: "skipped_suppression" }),
  );
  expect(shop.twilio.received).toHaveLength(before);
});

describe("audience", () => {
  it("stays open for a refused row, and writes to each person once when the file is put right", async () => {
    await shop.record(order(30, { recipients: [], open: true }));
    const file = (second) => save(`id,email\na,a30@example.com\nb,${second}\na,a30@example.com`);
    const args = ["--event", "order-30", "--seal"];
    expect(await run("audience", file("b30@"), ...args)).toMatchObject({ loaded: 1, refused: 1, sealed: false });
    expect(await run("audience", file("b30@example.com"), ...args)).toMatchObject({ loaded: 1, sealed: true });
    expect(await run("audience", file("other@example.com"), ...args)).toMatchObject({
      unchanged: 2,
      problems: [{ line: 3, problem: expect.stringContaining("the first version stands") }],
    });
    await shop.settled();
    expect(await shop.client.events.get("order-30")).toMatchObject({ open: false, done: true });
    expect(["a30", "b30"].map((name) => shop.postmark.receivedBy(`${name}@example.com`).length)).toEqual([1, 1]);
  });

  it.each([[[]], [["--dry-run"]]])("names an event that does not exist (%j)", async (flags) => {
    expect(await run("audience", sample("audience.csv"), "--event", "nope", ...flags)).toMatchObject({
      code: 1,
      refused: 0,
      error: expect.stringContaining("event nope"),
    });
  });
});

describe("--tenant", () => {
  it("imports for that tenant, and looks for earlier copies only there", async () => {
    await shop.db.query("insert into counterfoil.tenants (id) values ('acme')");
    const file = save("Order ID,Email,Currency,Total\n77001,pat@example.com,USD,12.50\n");
    expect(await run("events", file, "--tenant", "acme")).toMatchObject({ code: 0, loaded: 1 });
    expect(await run("events", file, "--tenant", "acme")).toMatchObject({ code: 0, loaded: 0, unchanged: 1 });
    expect((await shop.request("GET", "/v1/events/order-77001")).status).toBe(404);

    // Under another id the order is refused as a likely repeat, but only where it was recorded.
    const renamed = save("ID,Order ID,Email,Currency,Total\nweb-1,77001,pat@example.com,USD,12.50\n");
    expect(await run("events", renamed, "--tenant", "acme")).toMatchObject({ refused: 1 });
    expect(await run("events", renamed)).toMatchObject({ code: 0, loaded: 1 });

    const unknown = await run("events", file, "--tenant", "nobody");
    expect(unknown).toMatchObject({ code: 1, loaded: 0, error: expect.stringContaining("nobody") });
  });
});
