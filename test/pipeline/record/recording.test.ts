import pg from "pg";
import { afterAll, beforeAll, describe, expect, inject, it } from "vitest";
import { describeWith } from "../../support/programs.js";
import { customer, openShop, order, range } from "../../support/shop.js";

describe("over HTTP", () => {
  let shop;
  beforeAll(async () => {
    shop = await openShop({ email: ["sandbox"], sms: ["sandbox"], keep: true });
  });
  afterAll(() => shop.close());
  const post = (event) => shop.request("POST", "/v1/events", event);

  it("tells a new event, a repeat and a clash apart", async () => {
    expect(await post(order(1))).toMatchObject({ status: 202, body: { id: "order-1", status: "created" } });
    expect(await post(order(1))).toMatchObject({ status: 200, body: { id: "order-1", status: "duplicate" } });
    const clash = await post(order(1, { batch: "other" }));
    expect(clash).toMatchObject({ status: 409, body: { status: 409, code: "conflict", field: "id" } });
    expect(clash.headers.get("content-type")).toContain("application/problem+json");
  });

  it("judges sameness whatever the key order or number spelling, and before defaults", async () => {
    const event = (data, more = "") => `{"id":"same","type":"t","recipients":[{"id":"a"}],"data":${data}${more}}`;
    const record = async (text) =>
      (await shop.db.query("select counterfoil.record_event($1::text) ->> 'status' as status", [text]))[0].status;
    expect(await record(event('{"a":42.5,"b":100,"c":"1.50"}'))).toBe("created");
    expect(await record(event('{ "c": "1.50", "b": 1e2, "a": 42.500 }'))).toBe("duplicate");
    expect((await post(event('{"b":100.0,"a":4.25e1,"c":"1.50"}'))).status).toBe(200);
    expect(await record(event('{"a":42.5,"b":100,"c":"1.5"}'))).toBe("conflict");
    expect(await record(event('{"a":42.5,"b":100,"c":"1.50"}', ',"priority":"transactional"'))).toBe("conflict");
  });

  it("answers a list in order, and a bad event fails alone", async () => {
    const events = [order(10), { id: "bad" }, order(10), order(10, { batch: "b" }), null, order(11, { batch: "\0" })];
    const { status, body } = await shop.request("POST", "/v1/events/bulk", { events: [...events, order(12)] });
    expect(status).toBe(200);
    expect(body.items.map(({ id, status }) => [id, status])).toEqual([
      ["order-10", "created"],
      ["bad", "invalid"],
      ["order-10", "duplicate"],
      ["order-10", "conflict"],
      [null, "invalid"],
      ["order-11", "invalid"],
      ["order-12", "created"],
    ]);
  });

  const nested = (depth) => (depth === 0 ? 1 : { a: nested(depth - 1) });
  it.each([
    ["id", { id: 7 }],
    ["id", { id: "x".repeat(201) }],
    ["type", { type: undefined }],
    ["recipients", { recipients: [] }],
    ["recipients", { recipients: range(1, 10_001).map((id) => ({ id: `${id}` })) }],
    ["recipients[1].id", { recipients: [{ id: "a" }, {}] }],
    ["recipients[1].id", { recipients: [customer(1), customer(1, { name: "Other" })] }],
    ["recipients[0].mail", { recipients: [{ id: "a", mail: "a@example.com" }] }],
    ["recipients[0].optIn", { recipients: [{ id: "a", optIn: "sms" }] }],
    ["occurredAt", { occurredAt: "2026-02-30T00:00:00Z" }],
    ["occurredAt", { occurredAt: "2026-03-01T12:00:00" }],
    ["expiresAt", { sendAt: "2030-01-02T00:00:00Z", expiresAt: "2030-01-01T00:00:00Z" }],
    ["channels", { channels: ["fax"] }],
    ["priority", { priority: "urgent" }],
    ["sendat", { sendat: "2030-01-02T00:00:00Z" }],
    ["data", { data: nested(30) }],
    ["data", { data: { text: "x".repeat(300_000) } }],
    ["data.name", { data: { name: "a\0b" } }],
    ["data.name", { data: { name: "\ud800" } }],
  ])("refuses a bad %s by name, and stores no event", async (field, fields) => {
    const { status, body } = await post(order(20, fields));
    expect([status, body.code]).toEqual([400, "invalid"]);
    expect(body.field.slice(0, field.length)).toBe(field);
    expect((await shop.request("GET", "/v1/events/order-20")).status).toBe(404);
  });

  it("says why an event that was refused cannot be found", async () => {
    await post(order(21, { priority: "urgent" }));
    const { body } = await shop.request("GET", "/v1/events/order-21");
    expect(body).toMatchObject({ status: 404, code: "event_refused", detail: expect.stringContaining("priority") });
  });

  it("refuses what is not JSON, and a list that is too long", async () => {
    expect(await post("{nope")).toMatchObject({ status: 400, body: { field: "body" } });
    const form = { headers: { "content-type": "text/plain" } };
    expect((await shop.request("POST", "/v1/events", "id=1", form)).status).toBe(415);
    const events = range(1, 1001).map(() => ({}));
    expect((await shop.request("POST", "/v1/events/bulk", { events })).body).toMatchObject({ field: "events" });
  });

  it("takes an audience in parts, and is done only once it is sealed", async () => {
    const { events } = shop.client;
    const part = (from, to) => range(from, to).map((n) => customer(n));
    await events.record(order(30, { open: true, recipients: undefined, channels: ["email"] }));
    expect(await events.addRecipients("order-30", part(1, 20))).toMatchObject({ added: 20, duplicates: 0 });
    const overlapping = [...part(12, 30), customer(11, { name: "Other" })];
    expect(await events.addRecipients("order-30", overlapping)).toMatchObject({
      added: 10,
      duplicates: 9,
      conflicts: ["cus_11"],
    });
    await expect.poll(async () => (await events.get("order-30")).counts).toEqual({ email: { delivered: 30 } });
    expect(await events.get("order-30")).toMatchObject({ done: false, priority: "bulk" });

    expect(await events.seal("order-30")).toMatchObject({ done: true });
    expect(await events.addRecipients("order-30", part(1, 5))).toMatchObject({ added: 0, duplicates: 5 });
    await expect(events.addRecipients("order-30", part(31, 31))).rejects.toMatchObject({ status: 409 });
  });

  it("pages through tasks with no gap or repeat", async () => {
    await shop.record(range(101, 125).map((n) => order(n, { batch: "paged" })));
    await shop.settled();
    const seen = [];
    let cursor;
    do {
      const page = await shop.client.tasks.list({ batch: "paged", channel: "sms", limit: 10, cursor });
      seen.push(...page.items.map(({ eventId }) => eventId));
      cursor = page.nextCursor ?? undefined;
    } while (cursor);
    expect(seen.sort()).toEqual(range(101, 125).map((n) => `order-${n}`));
  });
});

describeWith("postgres", "with many producers", () => {
  it("makes one event, and one send a channel, of 20 posts at once to 4 servers", async () => {
    const shop = await openShop();
    const urls = [shop.url, ...(await Promise.all(range(1, 3).map(() => shop.start()))).map(({ url }) => url)];
    const headers = { authorization: `Bearer ${shop.config.http.adminKey}`, "content-type": "application/json" };
    const answers = await Promise.all(
      range(1, 20).map((n) =>
        fetch(`${urls[n % 4]}/v1/events`, { method: "POST", headers, body: JSON.stringify(order(1)) }),
      ),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([...Array(19).fill(200), 202]);
    expect(await shop.settled()).toEqual({ email: { delivered: 1 }, sms: { delivered: 1 } });
    expect([shop.postmark.received.length, shop.twilio.received.length]).toEqual([1, 1]);
  });

  it("never makes one checkout wait for another's open transaction", async () => {
    const shop = await openShop({ roles: ["api"] });
    const [slow, other] = [new pg.Client(inject("postgresUrl")), new pg.Client(inject("postgresUrl"))];
    const record = (client, n) =>
      client.query(`select ${shop.schema}.record_event($1::jsonb) as result`, [order(n, { batch: "shared" })]);
    await Promise.all([slow.connect(), other.connect()]);
    try {
      await slow.query("begin");
      await record(slow, 1);
      await other.query("set statement_timeout = '30s'");
      expect((await record(other, 2)).rows[0].result).toMatchObject({ id: "order-2", status: "created" });
    } finally {
      await Promise.all([slow.end(), other.end()]);
    }
  });
});
