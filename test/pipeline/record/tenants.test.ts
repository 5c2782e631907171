import pg from "pg";
import { afterAll, beforeAll, expect, inject, it, onTestFinished } from "vitest";
import { recordEvent } from "../../../src/sdk/index.js";
import { describeWith } from "../../support/programs.js";
import { customer, openShop, order } from "../../support/shop.js";

describeWith("postgres", "recording for tenants", () => {
  let shop;
  beforeAll(async () => {
    shop = await openShop({ keep: true, roles: ["api"] });
    for (const id of ["north", "south"]) await shop.client.tenants.put(id);
  });
  afterAll(() => shop.close());

  async function openCheckout() {
    const client = new pg.Client(inject("postgresUrl"));
    await client.connect();
    onTestFinished(() => client.end());
    return Object.assign(client, {
      record: (event, tenant) => recordEvent(client, event, { schema: shop.schema, tenant }),
    });
  }

  const verdicts = async (client, events) =>
    (await client.events.recordMany(events)).items.map(({ status, field }) => field ?? status);
  const owners = async (table, column, id) =>
    (await shop.db.query(`select tenant from counterfoil.all_${table} where ${column} = $1 order by 1`, [id])).map(
      ({ tenant }) => tenant,
    );

  it("keeps one id apart for each tenant of a list, with all that belongs to it", async () => {
    const event = order(1, { attachments: [{ filename: "a.txt", content: "YQ==" }] });
    const tenants = ["south", undefined, "north", "south", "nobody", 7];
    const list = [...tenants.map((tenant) => ({ ...event, tenant })), order(1, { tenant: "north" })];
    expect((await verdicts(shop.client, list)).join(" ")).toBe("created created created duplicate tenant tenant id");
    for (const table of ["event_recipients", "pending", "attachments"]) {
      expect(await owners(table, "event_id", "order-1")).toEqual(["default", "north", "south"]);
    }
    expect(await owners("refusals", "event_id", "order-1")).toEqual(["default", "default", "north"]);
    expect(await shop.client.forTenant("north").events.get("order-1")).toMatchObject({ unexpanded: 1 });
  });

  it("takes it for the same event however its tenant was named", async () => {
    const checkout = await openCheckout();
    expect((await checkout.record(order(2))).status).toBe("created");
    const named = [order(2, { tenant: "default" }), order(2, { tenant: null })];
    expect(await verdicts(shop.client, named)).toEqual(["duplicate", "duplicate"]);
    expect((await checkout.record(order(2), "north")).status).toBe("created");
    const byHeader = [order(2), order(2, { tenant: "north" }), order(2, { tenant: "south" })];
    expect(await verdicts(shop.client.forTenant("north"), byHeader)).toEqual(["duplicate", "duplicate", "tenant"]);
    expect(await owners("pending", "event_id", "order-2")).toEqual(["default", "north"]);
  });

  it("gives the refusal of what cannot be stored to the tenant that it names", async () => {
    const event = order(3, { tenant: "south", data: { note: "\0" } });
    expect((await (await openCheckout()).record(event)).status).toBe("invalid");
    await verdicts(shop.client, [event]);
    await verdicts(shop.client.forTenant("north"), [event]);
    expect(await owners("refusals", "event_id", "order-3")).toEqual(["north", "south", "south"]);
  });

  it("lets serializable checkouts commit, and holds up no change of their tenant", async () => {
    const checkouts = [await openCheckout(), await openCheckout(), await openCheckout()];
    for (const checkout of checkouts) await checkout.query("begin isolation level serializable");
    for (const tenant of ["north", "nobody", "south"]) {
      for (const [n, checkout] of checkouts.entries()) {
        const { status } = await checkout.record(order(10 + n), tenant);
        expect(status).toBe(tenant === "nobody" ? "invalid" : "created");
      }
      await shop.client.tenants.put("north", { name: tenant });
    }
    for (const checkout of checkouts) expect((await checkout.query("commit")).command).toBe("COMMIT");
  });

  it("stores an envelope and content as given, without judging addresses, senders or brands", async () => {
    const email = { from: "a@bank.example", cc: "not an address", bcc: [], replyTo: null, headers: { "X-Order": "4" } };
    const content = { email: { subject: "{{code}}", html: "x".repeat(5_000) } };
    await shop.record(order(4, { recipients: [customer(4)], brand: "unknown", email, content, category: "codes" }));
    const [row] = await shop.db.query("select * from counterfoil.events where id = 'order-4'");
    expect(row).toMatchObject({ brand: "unknown", content, category: "codes", template_revision: null });
    expect(row.email).toEqual({ from: "a@bank.example", cc: ["not an address"], headers: { "X-Order": "4" } });
    expect(row.data_bytes).toBeGreaterThan(5_000);
  });

  it("names the field of an envelope or content that has the wrong shape or is over its limit", async () => {
    const text = { sms: { text: "Hi" } };
    const header = (name, value = "1") => [`email.headers.${name}`, { email: { headers: { [name]: value } } }];
    const cases = [
      ["brand", { brand: "" }],
      ["email", { email: "ada@example.com" }],
      ["email.to", { email: { to: "ada@example.com" } }],
      ["email.from", { email: { from: ["a@example.com"] } }],
      ["email.cc", { email: { cc: [{ email: "a@example.com" }] } }],
      ["email.bcc", { email: { bcc: Array(21).fill("a@example.com") } }],
      ["email.headers", { email: { headers: { "X-A: 1\r\nBcc": "a@example.com" } } }],
      [
        "email.headers",
        { email: { headers: Object.fromEntries(Array.from({ length: 21 }, (_, n) => [`X-${n}`, ""])) } },
      ],
      ...["bCC", "Message-ID", "List-Unsubscribe", "Content-Type", "X-SMTPAPI", "X-SES-SOURCE-ARN"].map((name) =>
        header(name),
      ),
      header("X-Order", "1\r\nBcc: a@example.com"),
      header("X-Order", "x".repeat(901)),
      header("X-Order", 1),
      ["content", { content: {} }],
      ["content", { content: { email: { subject: "Hi", html: "x".repeat(1_048_576) } } }],
      ["content.push", { content: { ...text, push: {} } }],
      ["content.email", { content: { email: { subject: "Hi" } } }],
      ["content.email.subject", { content: { email: { text: "Hi" } } }],
      ["content.sms.text", { content: { sms: { text: "" } } }],
      ["category", { category: "codes" }],
      ["category", { content: text, category: "two words" }],
    ];
    const events = cases.map(([, fields]) => order(5, fields));
    expect(await verdicts(shop.client, events)).toEqual(cases.map(([field]) => field));
  });
});
