import { execFile } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { customer, emailOf, openShop, order } from "../support/shop.js";

const schema = {
  type: "object",
  required: ["orderId"],
  properties: {
    orderId: { type: "string", description: "Ends a */ comment" },
    speed: { enum: ["slow", "fast"] },
    parcels: { type: "array", items: { $ref: "#/$defs/parcel" } },
  },
  $defs: { parcel: { type: "object", required: ["grams"], properties: { grams: { type: "integer" } } } },
};
const email = { subject: "Shipped", text: "Order {{data.orderId}} {{links.preferences}}" };
const shipped = (n, data, fields) => ({
  id: `shipped-${n}`,
  type: "shipped",
  data,
  recipients: [customer(n)],
  ...fields,
});

let shop;
let events;
beforeAll(async () => {
  const categories = { secret: { essential: true, sensitive: true } };
  shop = await openShop({ keep: true, callbacks: true, config: { categories } });
  ({ events } = shop.client);
  await shop.client.templates.put("shipped", { email, schema });
});
afterAll(() => shop.close());

describe("with a schema", () => {
  it("the API refuses bad data by its field, alone, and keeps the refusal", async () => {
    const bad = shipped(1, { orderId: "1", parcels: [{ grams: 1.5 }] });
    await expect(events.record(bad)).rejects.toMatchObject({
      status: 400,
      problem: { field: "data.parcels[0].grams" },
    });
    const { items } = await events.recordMany([
      shipped(2),
      shipped(3, { orderId: "3" }),
      shipped(4, []),
      shipped(5, 7),
    ]);
    expect(items.map(({ status, field }) => `${status} ${field}`)).toEqual([
      "invalid data.orderId",
      "created undefined",
      "invalid data.orderId",
      "invalid data",
    ]);
    expect(await shop.db.query("select field from counterfoil.refusals where event_id = 'shipped-1'")).toEqual([
      { field: "data.parcels[0].grams" },
    ]);
  });

  it("a repeat is still a duplicate after the schema has become stricter", async () => {
    const event = shipped(6, { orderId: "6" }, { type: "stricter" });
    await shop.client.templates.put("stricter", { email });
    await shop.record(event);
    await shop.client.templates.put("stricter", { email, schema: { required: ["carrier"] } });
    expect(await events.record(event)).toMatchObject({ status: "duplicate" });
    await expect(events.record({ ...event, id: "another" })).rejects.toMatchObject({ status: 400 });
  });

  it("a schema that another process has just relaxed refuses nothing", async () => {
    const event = shipped(7, { orderId: "7" }, { type: "relaxed" });
    await shop.client.templates.put("relaxed", { email, schema: { required: ["carrier"] } });
    await expect(events.record(event)).rejects.toMatchObject({ status: 400 });
    await shop.db.query(
      `insert into counterfoil.template_revisions (type, revision, definition, source, created_at)
      values ('relaxed', 2, $1::text::jsonb, 'api', now())`,
      [JSON.stringify({ email })],
    );
    expect(await events.record(event)).toMatchObject({ status: "created" });
  });

  it("an event by SQL fails as invalid_data, and the command that explain then offers works", async () => {
    await shop.client.templates.put("by-sql", { email, schema });
    await shop.db.query("select counterfoil.record_event($1::text)", [
      JSON.stringify(shipped(8, { orderId: 8 }, { type: "by-sql" })),
    ]);
    await shop.until("shipped-8", "email", { state: "failed_terminal", reason: "invalid_data" });
    const [group] = (await shop.client.support.failures({ event: "shipped-8" })).items;
    expect(group.advice).toContain("The fault is in the event's data");
    const explained = async () => (await shop.client.support.explain("shipped-8", "cus_8")).tasks[0];
    expect(await explained()).toMatchObject({
      actions: [],
      happened: expect.stringContaining("data.orderId must be of the type string"),
    });

    await shop.client.templates.put("by-sql", { email });
    const [{ command }] = (await explained()).actions;
    expect(await shop.cli(command.split(" ").slice(1))).toMatchObject({ code: 0 });
    await shop.until("shipped-8", "email", { state: "delivered" });
  });

  it("the built-in receipt still takes whatever it took", async () => {
    await shop.record(
      order(9, { data: { total: "42.00" } }),
      order(10, { data: { orderId: 1, currency: "usd", total: "4200", x: 1 } }),
    );
    await shop.until("order-10", "email", { state: "delivered" });
  });
});

describe("a dry run", () => {
  const stored = () =>
    shop.db.query(
      "select (select count(*) from counterfoil.events) as events, (select count(*) from counterfoil.refusals) as refusals",
    );

  it("gives each recipient's decisions and messages, and leaves nothing behind", async () => {
    await shop.client.suppressions.add({ channel: "email", address: emailOf(21), reason: "manual" });
    const before = await stored();
    const event = order(20, { recipients: [customer(20), customer(21, { optIn: [] })] });
    expect(await events.dryRun(event)).toMatchObject({
      status: "created",
      dryRun: true,
      hasMore: false,
      recipients: [
        {
          id: "cus_20",
          decisions: [
            { state: "queued", message: { text: expect.stringContaining("$42.00") } },
            { channel: "sms", reason: "ready", message: { segments: 1 } },
          ],
        },
        { id: "cus_21", decisions: [{ reason: "suppressed_manual", message: null }, { reason: "no_opt_in" }] },
      ],
    });
    await expect(events.dryRun(shipped(22, {}))).rejects.toMatchObject({
      status: 400,
      problem: { field: "data.orderId" },
    });
    expect(await stored()).toEqual(before);

    await shop.record(event);
    expect(await events.dryRun(event)).toMatchObject({ status: "duplicate", recipients: [] });
  });

  it("shows neither a sensitive message nor a link that works", async () => {
    await shop.client.templates.put("pin", { sms: { text: "{{data.code}}" }, category: "secret" });
    const secret = await events.dryRun(shipped(23, { code: "481516" }, { type: "pin" }));
    expect(secret.recipients[0].decisions).toMatchObject([{ reason: "ready", sensitive: true, message: null }]);
    expect(JSON.stringify(secret)).not.toContain("481516");

    const { recipients } = await events.dryRun(shipped(24, { orderId: "24" }));
    const [link] = /http\S+/.exec(recipients[0].decisions[0].message.text);
    expect((await fetch(link)).status).toBe(404);
  });

  it.each([
    ["?dryrun=true", order(25)],
    ["?dryRun=yes", order(25)],
    ["/bulk?dryRun=true", { events: [order(25)] }],
  ])("is refused, and not sent, when it is asked for as %s", async (query, body) => {
    expect(await shop.request("POST", `/v1/events${query}`, body)).toMatchObject({
      status: 400,
      body: { field: "dryRun" },
    });
  });
});

it("makes a wrong field a compile error, once the declarations are written", async () => {
  const lines = [
    'client.events.record({ id, type: "shipped", data: { orderId: "1", speed: "fast", parcels: [{ grams: 1 }] } });',
    'client.events.record({ id, type: "shipped", data: { orderId: "1", sped: "fast" } }); // wrong',
    'client.events.record({ id, type: "shipped", data: { orderId: "1", speed: "warp" } }); // wrong',
    'client.events.record({ id, type: "shipped" }); // wrong',
    'client.events.record({ id, type: "shipped", content: { sms: { text: "Rendered elsewhere" } } });',
    'client.events.record({ id, type: "untyped", data: { anything: 1 } });',
    'recordEvent(sql, { id, type: "order.settled", data: { orderId: "1", currency: "USD", total: 4200 } });',
    'recordEvent(sql, { id, type: "order.settled", data: { orderId: "1", currency: "USD", total: "42.00" } }); // wrong',
    'client.events.recordMany([{ id, type: "shipped", data: { orderId: "1" } }, { id, type: "untyped" }]);',
    'client.events.recordMany([{ id, type: "untyped" }, { id, type: "shipped", data: { orderId: 1 } }]); // wrong',
    "client.events.record(loose); client.events.recordMany([loose].map((each) => each)); recordEvent(sql, loose);",
    'import { type Counterfoil, type EventInput, recordEvent, type SqlClient } from "counterfoil";',
    "declare const client: Counterfoil, sql: SqlClient, id: string, loose: EventInput;",
  ];
  mkdirSync(join(shop.folder, "node_modules"));
  symlinkSync(resolve("."), join(shop.folder, "node_modules/counterfoil"));
  writeFileSync(join(shop.folder, "checkout.mts"), lines.join("\n"));
  const compilerOptions = { strict: true, noEmit: true, skipLibCheck: true, module: "nodenext" };
  writeFileSync(join(shop.folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  const errors = async () => {
    const { stdout } = await promisify(execFile)(resolve("node_modules/.bin/tsc"), [], { cwd: shop.folder }).catch(
      (failed) => failed,
    );
    return stdout.match(/^\S+?\(\d+/gm) ?? [];
  };
  expect(await errors()).toEqual([]);

  expect(await shop.cli(["types", "--stored"])).toMatchObject({ code: 0 });
  expect(await errors()).toEqual(lines.flatMap((line, n) => (line.endsWith("wrong") ? `checkout.mts(${n + 1}` : [])));
});
