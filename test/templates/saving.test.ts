// What stands between a draft and the customers: the check, the backtest and the test send.
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { Counterfoil } from "../../src/sdk/index.js";
import { ADMIN_KEY, customer, emailOf, openShop, order, phoneOf, range } from "../support/shop.js";

let shop;
let templates;
beforeAll(async () => {
  const categories = { secret: { essential: true, sensitive: true } };
  shop = await openShop({ keep: true, config: { categories } });
  ({ templates } = shop.client);
});
afterAll(() => shop.close());

const samples = { default: { data: { orderId: "1", items: [{ name: "Tea" }] }, recipient: { name: "Ada" } } };
const notice = (text, more = {}) => ({ email: { subject: "Order {{data.orderId}}", text }, samples, ...more });
const event = (type, n, data, fields) => ({ id: `${type}-${n}`, type, data, recipients: [customer(n)], ...fields });
const refusal = (promise) => promise.then(expect.unreachable, ({ problem }) => problem);

describe("a save with check=true", () => {
  it.each([
    ["a misspelt variable", notice("Hello\n{{data.orderID}}"), "missing_variable", "email.text", 2],
    ["a misspelt section", notice("Hi\n\n{{#data.itms}}{{name}}{{/data.itms}}"), "unknown_name", "email.text", 3],
    ["a misspelt name with a default", notice("Hi {{recipient.nmae|default:you}}"), "unknown_name", "email.text", 1],
    [
      "a name with no default",
      notice("{{>hi}}", { partials: { hi: "\nHi {{recipient.name}}" } }),
      "needs_default",
      "partials.hi",
      2,
    ],
    ["a blank subject", { email: { subject: " ", text: "Hi" } }, "render_failed", "email.subject", undefined],
    [
      "a translation that fails",
      notice("{{phrase.a}}", { phrases: { a: "A" }, locales: { de: { phrases: { a: "{{data.x}}" } } } }),
      "missing_variable",
      "locales.de.phrases.a",
      1,
    ],
    [
      "a sample that its schema refuses",
      notice("Hi", { schema: { required: ["total"] } }),
      "invalid_data",
      "samples.default",
      undefined,
    ],
  ])("stops %s, which a plain save stores", async (type, definition, reason, field, line) => {
    const problem = await refusal(templates.put(type, definition, { check: true }));
    expect(problem).toMatchObject({ status: 422, code: "template_fails", field });
    expect([problem.problems[0].reason, problem.line]).toEqual([reason, line]);
    expect(await templates.put(type, definition)).toMatchObject({ revision: 1, created: true });
  });

  it("takes names that are tested for, or that the schema has", async () => {
    const text =
      "{{#recipient.name}}Hi {{recipient.name}}{{/recipient.name}} {{recipient.email}} {{#data.gift}}{{#note}}!{{/note}}{{/data.gift}}{{#data.items.length}}.{{/data.items.length}}";
    const schema = { properties: { gift: { properties: { note: { type: "string" } } } } };
    expect(await templates.put("careful", notice(text, { schema }), { check: true })).toMatchObject({ created: true });
  });

  it("stops the restore of a broken revision, and the list marks it once that is overridden", async () => {
    const marks = async () => (await templates.list()).items.find(({ type }) => type === "restored");
    await templates.put("restored", notice("{{data.nope}}"));
    await templates.put("restored", notice("Fine"));
    expect(await refusal(templates.rollback("restored", { revision: 1 }, { check: true }))).toMatchObject({
      status: 422,
    });
    expect(await marks()).toMatchObject({ revision: 2, failing: false });
    await templates.rollback("restored", { revision: 1 });
    expect(await marks()).toMatchObject({ revision: 3, failing: true });
    expect(await templates.diff("restored", 2)).toEqual({
      from: 2,
      to: 3,
      changes: [{ field: "email.text", before: "Fine", after: "{{data.nope}}" }],
    });
  });

  it("asks for a sensitive category before a template that carries a secret", async () => {
    const problem = await refusal(templates.put("auth.pin", notice("Hi", { category: "pins" }), { check: true }));
    expect(problem.detail).toContain("categories: { pins: { essential: true, sensitive: true } }");
    await templates.put("auth.pin", notice("Hi", { category: "secret" }), { check: true });
  });
});

it("lets one of several saves of the same revision through", async () => {
  await templates.put("raced", notice("First"), { ifRevision: 0 });
  const saves = [..."abcd"].map((text) => templates.put("raced", notice(text), { check: true, ifRevision: 1 }));
  const outcomes = await Promise.all(saves.map((save) => save.catch(({ problem }) => problem)));
  expect(outcomes.map(({ status, revision }) => `${status} ${revision}`).sort()).toEqual([
    "409 2",
    "409 2",
    "409 2",
    "undefined 2",
  ]);
});

describe("a backtest", () => {
  it("finds the real events that a draft would fail or change, and sends nothing", async () => {
    await templates.put("shipped", notice("Sent{{#data.items}} {{name}}{{/data.items}}"));
    await shop.record(event("shipped", 1, { orderId: "1", carrier: "DHL" }), event("shipped", 2, {}));
    await shop.record(event("shipped", 3, { orderId: "3" }), event("shipped", 4, { orderId: "4", carrier: "UPS" }));
    await shop.settled();
    await shop.client.recipients.erase("cus_4", { approvedBy: "Ada", reason: "Asked" });
    const sent = shop.postmark.received.length;

    const definition = notice("Sent by\n{{data.carrier}}", {
      samples: { a: { data: { orderId: "1", carrier: "x" } } },
    });
    const result = await templates.backtest("shipped", { definition });
    expect(result).toMatchObject({
      ok: false,
      comparedWith: 1,
      tried: 3,
      failed: 2,
      changed: 1,
      complete: true,
      problems: [],
    });
    expect(result.failures).toMatchObject([
      { severity: "error", message: "data.carrier is missing", field: "email.text", line: 2, count: 2 },
      { severity: "warning", message: "data.orderId is missing", eventIds: ["shipped-2"], failsAlready: true },
    ]);
    expect(result.differences).toEqual([
      {
        eventId: "shipped-1",
        recipientId: "cus_1",
        locale: "en",
        parts: [{ part: "email.text", before: "Sent", after: "Sent by\nDHL" }],
      },
    ]);
    expect(await refusal(templates.put("shipped", definition, { check: true }))).toMatchObject({
      status: 422,
      line: 2,
      failed: 2,
    });
    // The event that fails already does not stand in the way of every other change.
    await templates.put("shipped", notice("Sent{{#data.carrier}} by {{.}}{{/data.carrier}}"), { check: true });
    expect(shop.postmark.received).toHaveLength(sent);
  });

  it("takes the newest events, over several pages", async () => {
    const later = { sendAt: new Date(Date.now() + 86_400_000).toISOString(), recipients: [{ id: "nobody" }] };
    await templates.put("many", notice("Hi"));
    await shop.record(event("many", 0, {}, later));
    await shop.record(range(1, 120).map((n) => event("many", n, { orderId: "1" }, later)));
    const definition = notice("Hi", { schema: { required: ["orderId"] } });
    expect(await templates.backtest("many", { definition, limit: 120 })).toMatchObject({ tried: 120, failed: 0 });
    expect(await templates.backtest("many", { definition })).toMatchObject({ tried: 121, failed: 1 });
  });

  it("never reads a sensitive event, whatever category the draft or a later revision names", async () => {
    const sendAt = new Date(Date.now() + 86_400_000).toISOString();
    await templates.put("pin", { sms: { text: "{{data.code}}" }, category: "secret" });
    await shop.record(event("pin", 10, { code: "481516" }, { sendAt }));
    await templates.put("pin", { sms: { text: "Plain" } });
    const result = await templates.backtest("pin", { definition: { sms: { text: "It is {{data.code}}" } } });
    expect(result).toMatchObject({ tried: 0, skipped: 1, differences: [] });
    await shop.client.events.cancel("pin-10");
  });
});

it("counts the tasks that a broken revision failed, until they are decided again", async () => {
  const marks = async () => (await templates.list()).items.find(({ type }) => type === "broken");
  await templates.put("broken", { email: { subject: "Hi", text: "{{data.nmae}}" } });
  await shop.record([11, 12].map((n) => event("broken", n, { name: "Ada" })));
  await expect.poll(marks).toMatchObject({ failing: true, failedTasks: 2 });
  // Every event fails, so that they failed before is no excuse.
  expect((await templates.backtest("broken")).ok).toBe(false);

  await templates.put("broken", { email: { subject: "Hi", text: "{{data.name}}" } }, { check: true });
  expect(await marks()).toMatchObject({ failing: false, failedTasks: 0 });
  expect(await templates.failures("broken")).toMatchObject({
    total: 2,
    items: [{ revision: 1, reason: "missing_variable", count: 2 }],
  });
  const { token } = await shop.client.support.previewRedecide({ type: "broken" });
  await shop.client.support.redecide({ type: "broken", token, approvedBy: "Ada", reason: "Mended" });
  expect((await templates.failures("broken")).total).toBe(0);
});

describe("inspecting a draft", () => {
  it("gives the receipt's variables and wording, and no problem", async () => {
    const { problems, variables, phrases, locales } = await templates.inspect("order.settled");
    expect(problems).toEqual([]);
    expect(variables).toContainEqual(
      expect.objectContaining({ name: "data.items[].amount", type: "number", required: true }),
    );
    expect(Object.keys(phrases.find(({ name }) => name === "subject").texts)).toEqual(locales);
  });

  it("answers a broken one with the line, and still lists what is missing by language", async () => {
    const locales = { de: { phrases: { a: "Ah" } }, "de-AT": {}, fr: {} };
    const definition = notice("One\n{{#data.items}}\nThree", { phrases: { a: "A" }, locales });
    expect(await templates.inspect("draft", { definition })).toMatchObject({
      problems: [{ reason: "invalid", field: "email.text", line: 2 }],
      phrases: [{ name: "a", texts: { en: "A", de: "Ah" }, missing: ["fr"] }],
      variables: expect.arrayContaining([{ name: "data.items[].name", type: "string", required: false }]),
    });
    const odd = { email: { subject: "", text: "x" }, schema: { type: 7 }, locales: [], samples: 3 };
    expect((await templates.inspect("draft", { definition: odd })).problems[0]).toMatchObject({
      field: "email.subject",
      message: "is empty",
    });
  });
});

describe("a test send", () => {
  it("arrives marked, is audited, and stays out of the objective", async () => {
    await shop.record(order(20));
    await shop.until("order-20", "sms", { state: "delivered" });
    await shop.until("order-20", "email", { state: "delivered" });
    const counted =
      "select (select coalesce(sum(eligible), 0) from counterfoil.objective_buckets) + (select coalesce(sum(eligible), 0) from counterfoil.tally_deltas_by_due) as n";
    await expect.poll(() => shop.db.query("select from counterfoil.pending")).toEqual([]);
    const before = await shop.db.query(counted);

    const definition = notice("Not saved", { sms: { text: "Short" } });
    const { eventId } = await templates.test("unsaved", { definition, email: emailOf(21), phone: phoneOf(21) });
    await shop.until(eventId, "email", { state: "delivered" });
    await shop.until(eventId, "sms", { state: "delivered" });
    expect(shop.postmark.receivedBy(emailOf(21))).toMatchObject([{ subject: "[Test] Order 1", text: "Not saved" }]);
    expect(shop.twilio.receivedBy(phoneOf(21))).toMatchObject([{ text: "[Test] Short" }]);
    expect(await shop.db.query(counted)).toEqual(before);
    expect((await shop.client.audit.list({ limit: 1 })).items).toMatchObject([{ action: "template.test", eventId }]);
    expect(await shop.client.books.verify()).toMatchObject({ balanced: true });
  });

  it("is not sent to a suppressed address, nor when it would fail", async () => {
    await shop.client.suppressions.add({ channel: "email", address: emailOf(22), reason: "manual" });
    const { eventId } = await templates.test("order.settled", { email: emailOf(22) });
    await shop.until(eventId, "email", { reason: "suppressed_manual" });
    expect(await refusal(templates.test("order.settled", { email: emailOf(23), sample: {} }))).toMatchObject({
      status: 422,
    });
    expect(await refusal(templates.test("order.settled", { email: "nobody" }))).toMatchObject({
      status: 400,
      field: "email",
    });
  });
});

it("gives a tenant the default tenant's template until it stores its own, and each event the right one", async () => {
  await shop.client.tenants.put("acme", {});
  const acme = new Counterfoil({ url: shop.url, apiKey: ADMIN_KEY, tenant: "acme" });
  const textOf = async (client, n) => {
    await client.events.record(event("shared", n, { orderId: "1" }));
    await expect.poll(() => shop.postmark.receivedBy(emailOf(n))).toHaveLength(1);
    return shop.postmark.receivedBy(emailOf(n))[0].text;
  };
  await templates.put("shared", notice("Everyone's"));
  expect(await acme.templates.get("shared")).toMatchObject({ revision: 1, inherited: true, createdBy: null });
  expect(await textOf(acme, 30)).toBe("Everyone's");

  expect(await acme.templates.put("shared", notice("Acme's"), { check: true, ifRevision: 1 })).toMatchObject({
    revision: 2,
  });
  await templates.put("shared", notice("The operator's"));
  await templates.put("shared", notice("The operator's, again"));
  expect([await textOf(acme, 31), await textOf(shop.client, 32)]).toEqual(["Acme's", "The operator's, again"]);
  expect((await acme.templates.revisions("shared")).items).toMatchObject([
    { revision: 2, inherited: false },
    { revision: 1, inherited: true },
  ]);
  expect(await refusal(acme.templates.get("shared", 3))).toMatchObject({ status: 404 });
  expect(await acme.templates.backtest("shared")).toMatchObject({ tried: 2 });
});

describe("the starters", () => {
  it("are not live until they are added, and each passes the check", async () => {
    const { items } = await templates.starters();
    expect(items.length).toBeGreaterThanOrEqual(8);
    for (const { type, added, needs } of items) {
      const { definition } = await templates.starter(type);
      const { problems } = await templates.backtest(type, { definition });
      const expected = type.startsWith("auth.") ? [needs] : [];
      expect([type, added, problems.map(({ message }) => message)]).toEqual([type, false, expected]);
    }
  });

  it("are added from the command line, and an auth one only with its category", async () => {
    const refused = await shop.cli(["templates", "add", "auth.code"]);
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("{ essential: true, sensitive: true }") });
    expect((await shop.cli(["templates", "add", "order.shipped"])).code).toBe(0);
    expect((await shop.cli(["templates", "push"])).code).toBe(0);
    const { added, definition } = await templates.starter("order.shipped");
    expect([added, (await templates.get("order.shipped")).definition]).toEqual([true, definition]);
  });
});
