import { createHmac } from "node:crypto";
import fc from "fast-check";
import { expect, it } from "vitest";
import { ADMIN_KEY, customer, emailOf, openShop, order, range } from "../support/shop.js";

const ODD_TEXTS = [
  ...[
    "",
    " ",
    "\0",
    "a\0b",
    "\ud800",
    "x\udc00",
    "a\r\nBcc: x@example.com",
    "'; drop table x; --",
    "\\",
    '"',
    "{a,b}",
    "%",
    "%ZZ",
    "..",
  ],
  ...[
    "__proto__",
    "constructor",
    "{{data}}",
    "=1+1",
    "x".repeat(5_000),
    "𝒳".repeat(150),
    "NaN",
    "-1",
    "1e309",
    "99999999999999999999",
  ],
  ...[
    "0000-01-01T00:00:00Z",
    "9999-12-31T23:59:59-23:59",
    "2026-02-30T00:00:00Z",
    "2016-12-31T23:59:60Z",
    "2999-12-31T23:59:59.999999Z",
    "1970-01-01T00:00:00+14:00",
  ],
];
const oddText = fc.constantFrom(...ODD_TEXTS);
const oddValue = fc.oneof(
  { weight: 4, arbitrary: oddText },
  fc.constantFrom(null, true, 0, -1, 0.5, 2 ** 31, 2 ** 53, 1e308, [], {}, [[]], [null]),
  fc.dictionary(oddText, oddText, { maxKeys: 2 }),
  fc.jsonValue({ maxDepth: 3 }),
);

const APPROVAL = { approvedBy: "Sam", reason: "why" };
const TEMPLATE = {
  email: { subject: "S {{data.a}}", text: "T", html: "<p>{{recipient.name}}</p>" },
  sms: { text: "T" },
  category: "news",
};
const TIME = "2026-03-01T12:00:00Z";
const PROFILE = {
  name: "Ada",
  email: emailOf(1),
  phone: "+12025550123",
  locale: "de",
  timeZone: "Europe/Vienna",
  optIn: ["sms"],
  data: { a: 1 },
};
const SUPPRESSION = {
  channel: "email",
  address: emailOf(900),
  reason: "manual",
  note: "n",
  expiresAt: "2099-01-01T00:00:00Z",
};
const event = (n) =>
  order(n, {
    recipients: [{ id: "cus_1", ...PROFILE }],
    occurredAt: TIME,
    sendAt: TIME,
    batch: "b",
    channels: ["email", "sms"],
    attachments: [{ filename: "a.pdf", contentType: "application/pdf", content: "AA==" }],
  });

/** A good request to each route, as `method path`, then its body or, for GET, its query. */
const REQUESTS = (n) => [
  ["POST /v1/events", event(n)],
  ["POST /v1/events", { ...event(n), expiresAt: "2099-01-01T00:00:00Z" }],
  ["POST /v1/events/bulk", { events: [event(n)] }],
  ["POST /v1/events/open/recipients", { recipients: [{ id: `cus_${n}`, ...PROFILE }] }],
  [
    "POST /v1/events/order-0/recipients/cus_0/replay",
    { channel: "email", version: 4, address: emailOf(0), templateRevision: 1, dryRun: true, ...APPROVAL },
  ],
  ["POST /v1/tasks/1/resolve", { as: "sent", attempt: 1, ...APPROVAL }],
  ["PUT /v1/recipients/cus_1", PROFILE],
  ["POST /v1/recipients/bulk", { recipients: [{ id: "cus_2", ...PROFILE, optOut: ["sms"] }] }],
  ["PATCH /v1/recipients/cus_3/preferences", { email: true, categories: { news: false } }],
  ["POST /v1/recipients/cus_2/erase", APPROVAL],
  ["POST /v1/suppressions", SUPPRESSION],
  ["POST /v1/suppressions/bulk", { suppressions: [SUPPRESSION] }],
  ["PUT /v1/templates/notice", TEMPLATE],
  [
    "POST /v1/templates/notice/preview",
    { definition: TEMPLATE, locale: "de", sample: { data: { a: 1 }, timeZone: "UTC", event: { occurredAt: TIME } } },
  ],
  ["POST /v1/templates/notice/rollback", { revision: 1, ...APPROVAL }],
  ["POST /v1/levers/resume", { scope: "batch", key: "b", ...APPROVAL }],
  ["POST /v1/redecide/preview", { event: "order-0", type: "notice", cursor: "9" }],
  ["PUT /v1/rollout/rules", { type: "notice", templateRevision: 1, percent: 5, reason: "why" }],
  [
    "POST /v1/rollout/match",
    { content: true, messages: [{ eventId: "order-0", channel: "email", address: emailOf(0) }] },
  ],
  ["POST /v1/keys", { name: `key${n}`, scope: "read" }],
  ["GET /v1/rollout/shadowed", { since: TIME, until: TIME, channel: "email", type: "notice", cursor: "9" }],
  [
    "GET /v1/tasks",
    { event: "order-0", address: emailOf(0), providerId: "p", state: "delivered", limit: 5, cursor: "9" },
  ],
  ["GET /v1/tasks/1", {}],
  ["GET /v1/search", { q: emailOf(0), event: "order-0", cursor: "9" }],
  ["GET /v1/batches", { contains: "b", cursor: "9:b" }],
  ["GET /v1/templates/notice", { revision: 1 }],
  ["GET /v1/pipeline/capacity", { response: "2m", burst: 5 }],
  ["GET /v1/verify", { cursor: "x" }],
  ["GET /v1/events/order-0/recipients/cus_0", {}],
  ["GET /preferences/token", {}],
  [
    "POST /callbacks/postmark",
    {
      RecordType: "Bounce",
      Type: "HardBounce",
      ID: n,
      MessageID: "m",
      Email: emailOf(901),
      Description: "d",
      Inactive: true,
      BouncedAt: TIME,
      MessageStream: "s",
      Metadata: { counterfoil_attempt: "a" },
    },
  ],
  [
    "POST /callbacks/postmark",
    {
      RecordType: "SubscriptionChange",
      Recipient: emailOf(902),
      SuppressSending: true,
      SuppressionReason: "ManualSuppression",
      ChangedAt: TIME,
      MessageStream: "s",
    },
  ],
  [
    "POST /callbacks/twilio",
    { MessageSid: "SM1", MessageStatus: "undelivered", ErrorCode: "30005", To: "+12025550123" },
  ],
  ["POST /callbacks/twilio", { MessageSid: `SM${n}`, SmsStatus: "received", From: "+12025550199", Body: "STOP" }],
  [
    "POST /sources/stripe",
    {
      type: "charge.succeeded",
      created: 1,
      data: {
        object: {
          id: `ch_${n}`,
          captured: true,
          amount_captured: 1,
          currency: "usd",
          metadata: { recipient_id: "r", order_id: "o" },
          billing_details: { email: emailOf(1), name: "A" },
        },
      },
    },
  ],
];

function placesIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]);
}

function sendAsItsCaller(shop, method, path, fields) {
  const asText = Object.entries(fields).map(([name, value]) => [
    name,
    typeof value === "string" ? value : JSON.stringify(value),
  ]);
  if (method === "GET") return shop.request(method, `${path}?${new URLSearchParams(asText)}`);
  let body = JSON.stringify(fields);
  const headers = {};
  if (path === "/callbacks/postmark")
    headers.authorization = `Basic ${btoa(`any:${shop.postmark.settings.callbackPassword}`)}`;
  if (path === "/callbacks/twilio") {
    body = String(new URLSearchParams(asText));
    const signed =
      shop.url +
      path +
      [...new URLSearchParams(body)]
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .flat()
        .join("");
    headers["content-type"] = "application/x-www-form-urlencoded";
    headers["x-twilio-signature"] = createHmac("sha1", shop.twilio.settings.authToken).update(signed).digest("base64");
  }
  if (path === "/sources/stripe") {
    const time = Math.floor(Date.now() / 1_000);
    headers["stripe-signature"] = `t=${time},v1=${createHmac("sha256", "s").update(`${time}.${body}`).digest("hex")}`;
  }
  return shop.request(method, path, body, { headers });
}

it("answers hostile values in any field with no 500, and no page sticks", { timeout: 300_000 }, async () => {
  const shop = await openShop({
    callbacks: true,
    config: { sources: { stripe: { secret: "s", wait: "0s", waitForAddress: "0s" } } },
  });
  await shop.client.templates.put("notice", TEMPLATE);
  await shop.record(order(0), order(1, { id: "open", open: true }));
  await shop.settled();
  const blows = fc.sample(fc.tuple(fc.nat(), oddValue, oddText, fc.nat(9)), {
    seed: Number(process.env.SEED ?? 1),
    numRuns: Number(process.env.RUNS ?? 1_000),
  });
  const faults = [];
  const statuses = new Set();
  for (const [n, [place, value, text, way]] of blows.entries()) {
    const requests = structuredClone(REQUESTS(n + 10));
    const [route, fields] = requests[n % requests.length];
    let [method, path] = route.split(" ");
    const places = placesIn(fields);
    const [holder, key] = places[place % places.length] ?? [];
    if (way === 0 || !holder)
      path = path.replace(
        /(order-0|cus_\d|notice|open|token|(?<=\/)1)\b/,
        text === "%ZZ" ? text : encodeURIComponent(text.toWellFormed()),
      );
    else if (way === 1 && !Array.isArray(holder)) Object.defineProperty(holder, text, { value, enumerable: true });
    else holder[key] = value;
    const { status } = await sendAsItsCaller(shop, method, path, fields);
    statuses.add(status);
    if (status >= 500 || status === 401)
      faults.push(`${status} ${method} ${path.slice(0, 60)} ${key} = ${JSON.stringify(value).slice(0, 60)}`);
  }
  expect(faults).toEqual([]);
  expect([...statuses]).toEqual(expect.arrayContaining([200, 202, 400, 404]));

  await shop.record(order(5));
  await shop.until("order-5", "email", { state: "delivered" });
  const stuck = `
    select event_id from counterfoil.pending
    union all select event_id from counterfoil.stripe_payments where record_at <= counterfoil.now()
    union all select id::text from counterfoil.task_states where closed_at is null and reason <> 'scheduled'`;
  await expect.poll(() => shop.db.query(stuck)).toEqual([]);
  expect(shop.logs.filter(({ level }) => level === "error")).toEqual([]);
  expect((await shop.client.books.verify()).imbalances).toEqual([]);
  expect(shop.postmark.received.filter(({ to }) => to === "x@example.com")).toEqual([]);
});

it("refuses what is past each stated limit, in a process with a small heap, which then goes on sending", async () => {
  const shop = await openShop({ roles: false });
  const { url } = await shop.spawn({ nodeArgs: ["--max-old-space-size=200"] });
  const ask = async (method, path, body, headers) => {
    const request = { method, body: typeof body === "string" ? body : JSON.stringify(body) };
    const response = await fetch(url + path, {
      ...request,
      headers: { authorization: `Bearer ${ADMIN_KEY}`, "content-type": "application/json", ...headers },
    });
    const { detail, problems, items } = await response.json();
    return `${response.status} ${detail ?? problems?.[0].message ?? items?.[0].problem ?? ""}`;
  };
  const record = (fields) => ask("POST", "/v1/events", order(1, fields));
  const text = (source, partials) => ({ email: { subject: "S", text: source }, partials });
  const doubling = Object.fromEntries(
    range(1, 9).map((n) => [`p${n}`, n === 9 ? "x".repeat(1000) : `{{>p${n + 1}}}`.repeat(50)]),
  );
  const loops = {
    definition: text(`${"{{#data.a}}".repeat(6)}x${"{{/data.a}}".repeat(6)}`),
    sample: { data: { a: range(1, 100) } },
  };
  const nested = (depth) =>
    JSON.stringify(order(1, { data: { a: 0 } })).replace('"a":0', `"a":${"[".repeat(depth)}${"]".repeat(depth)}`);

  expect(await record({ data: { a: "x".repeat(9_000_000) } })).toMatch(/^413 body: is larger than the limit/);
  expect(await record({ data: { a: "x".repeat(300_000) } })).toBe("400 data: is larger than 256 KB");
  expect(await ask("POST", "/v1/events", nested(21))).toMatch(/^400 .*nested more than 20/);
  expect(await ask("POST", "/v1/events", nested(1_000_000))).toMatch(/^400 .*nested more than 20/);
  expect(await ask("POST", "/v1/events", nested(3_900_000))).toMatch(/^400 body: has more than 1,500,000 values/);
  expect(await ask("POST", "/v1/events/bulk", `{"events":[${"{},".repeat(5_000_000)}{}]}`)).toMatch(
    /^400 body: has more/,
  );
  expect(await ask("POST", "/v1/events/bulk", `{"events":[${"{},".repeat(700_000)}{}]}`)).toMatch(/^400 events: /);
  expect(await record({ recipients: range(1, 10_001).map((n) => customer(n)) })).toMatch(
    /^400 recipients: has more than 10,000/,
  );
  expect(await record({ attachments: [{ filename: "a", content: "A".repeat(7_200_000) }] })).toMatch(
    /^400 .*past 5 MB/,
  );
  expect(await ask("PUT", "/v1/templates/t", text("{{>a}}", { a: "{{>a}}" }))).toMatch(/^400 .*itself/);
  expect(await ask("PUT", "/v1/templates/t", text("{{>p1}}", doubling))).toMatch(/^400 /);
  expect(await ask("POST", "/v1/templates/t/preview", loops)).toMatch(/^200 .*steps to render/);
  const signIns = await Promise.all(
    range(1, 30).map(() => ask("POST", "/v1/session", { key: "guess" }, { "x-counterfoil-console": "1" })),
  );
  expect(signIns.filter((answer) => answer.startsWith("429"))).toHaveLength(20);

  expect(await record({})).toBe("202 ");
  await expect.poll(() => shop.postmark.received.length).toBe(1);
});
