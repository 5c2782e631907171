import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { expect, it, onTestFinished } from "vitest";
import { isInternal } from "../../../src/features/webhooks/guard.js";
import { emailOf, openShop, order, range } from "../../support/shop.js";

const SECRET = `whsec_${Buffer.alloc(24, 7).toString("base64")}`;
const HOUR = 3_600_000;

/** `answer` gives a status, or a status and headers; with nothing, the request hangs. */
async function startReceiver() {
  const receiver = { connections: 0, requests: [], answer: () => [204] };
  const server = createServer(async (request, response) => {
    const message = new Webhook(SECRET).verify(await text(request), request.headers);
    receiver.requests.push({ id: request.headers["webhook-id"], path: request.url, ...message });
    const answer = receiver.answer(message);
    if (answer) response.writeHead(...answer).end();
  });
  server.on("connection", () => receiver.connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");
  receiver.cut = () => server.closeAllConnections();
  onTestFinished(() => void server.close().closeAllConnections());
  return Object.assign(receiver, { port: server.address().port });
}

async function openHookedShop(settings = {}) {
  const receiver = await startReceiver();
  const url = `http://127.0.0.1:${receiver.port}/hook`;
  const shop = await openShop({
    sms: false,
    config: { webhooks: { crm: { url, secret: SECRET, allowInternal: true, ...settings } } },
  });
  const endpoint = async () => (await shop.client.webhooks.list()).items[0];
  return { shop, receiver, until: (fields) => expect.poll(endpoint).toMatchObject(fields) };
}

it("posts each outcome and suppression once, signed as Standard Webhooks", async () => {
  const { shop, receiver, until } = await openHookedShop({ secret: [`whsec_${"A".repeat(32)}`, SECRET] });
  shop.postmark.failRecipient(emailOf(2), "hard_bounce");
  await shop.record(order(1), order(2), order(3, { recipients: [{ id: "cus_3" }] }));
  await shop.settled();
  await shop.client.suppressions.lift({ channel: "email", address: emailOf(2) });
  await shop.cli(["webhooks", "test", "crm"]);
  await until({ status: "ok", waiting: 0 });
  expect(receiver.requests.toSorted((a, b) => a.type.localeCompare(b.type))).toMatchObject([
    { type: "suppression.added", data: { channel: "email", address: emailOf(2), reason: "hard_bounce" } },
    { type: "suppression.lifted", data: { address: emailOf(2) } },
    {
      type: "task.delivered",
      data: {
        eventId: "order-1",
        recipientId: "cus_1",
        providerId: shop.postmark.receivedBy(emailOf(1))[0].providerId,
      },
    },
    { type: "task.failed", data: { eventId: "order-2", state: "failed_terminal", reason: "hard_bounce" } },
    { type: "task.skipped", data: { eventId: "order-3", reason: "no_address" } },
    { type: "webhook.test" },
  ]);
});

it("names the tenant in each message, and tells an endpoint that lists tenants of those alone", async () => {
  const receiver = await startReceiver();
  const endpoint = (path) => ({
    url: `http://127.0.0.1:${receiver.port}/${path}`,
    secret: SECRET,
    allowInternal: true,
  });
  const webhooks = { all: endpoint("all"), tea: { ...endpoint("tea"), tenants: ["tea"] } };
  const shop = await openShop({ sms: false, config: { webhooks } });
  await shop.client.tenants.put("tea");
  shop.postmark.failRecipient(emailOf(1), "hard_bounce");
  await shop.record(order(1), order(2, { tenant: "tea" }));
  await shop.client.forTenant("tea").suppressions.add({ channel: "email", address: emailOf(3) });
  const heard = () => receiver.requests.map(({ path, type, data }) => `${path} ${type} ${data.tenant}`).sort();
  await expect
    .poll(heard)
    .toEqual([
      "/all suppression.added *",
      "/all suppression.added tea",
      "/all task.delivered tea",
      "/all task.failed default",
      "/tea suppression.added tea",
      "/tea task.delivered tea",
    ]);
  await expect
    .poll(async () => (await shop.client.webhooks.list()).items)
    .toMatchObject([{ waiting: 0 }, { waiting: 0, tenants: ["tea"] }]);
  expect(heard()).toHaveLength(6);
});

it("retries under one id across a restart, follows no redirect, and keeps what is out of attempts", async () => {
  const { shop, receiver, until } = await openHookedShop({ retry: ["1h", "1h"], events: ["task.delivered"] });
  receiver.answer = () => [307, { location: "/elsewhere" }];
  await shop.record(order(1), order(2, { data: {} }));
  await until({ status: "failing", waiting: 1, lastError: "HTTP 307" });
  await shop.restart();
  receiver.answer = () => [429, { "retry-after": "18000" }];
  await shop.advance(2 * HOUR);
  await until({ status: "held", lastError: "HTTP 429" });
  const [{ nextAt }] = (await shop.client.webhooks.list()).items;
  expect(Date.parse(nextAt) - Date.now()).toBeGreaterThan(6.9 * HOUR);
  receiver.answer = () => [500];
  await shop.advance(6 * HOUR);
  await until({ waiting: 0, failed: 1 });
  receiver.answer = () => [200];
  await shop.cli(["webhooks", "retry", "crm"]);
  await until({ status: "ok", waiting: 0, failed: 0 });
  expect(receiver.requests.map(({ id, path }) => id + path)).toEqual(Array(4).fill(`${receiver.requests[0].id}/hook`));
});

it("stops at a 410, and loses nothing meanwhile", async () => {
  const { shop, receiver, until } = await openHookedShop();
  receiver.answer = () => [410];
  await shop.record(order(1));
  await until({ status: "disabled" });
  await shop.record(order(2));
  await shop.advance(HOUR);
  await until({ status: "disabled", waiting: 2 });
  expect(receiver.requests).toHaveLength(1);
  receiver.answer = () => [200];
  await shop.client.webhooks.retry("crm");
  await until({ status: "ok", waiting: 0 });
});

it("sends every receipt while the endpoint never answers", async () => {
  const { shop, receiver, until } = await openHookedShop({ timeout: "1h" });
  receiver.answer = () => undefined;
  await shop.record(order(0));
  await expect.poll(() => receiver.requests.length).toBe(1);
  await shop.record(range(1, 300).map((n) => order(n)));
  expect(await shop.settled()).toEqual({ email: { delivered: 301 } });
  await until({ waiting: 301 });
  await shop.server.stop();
});

it("posts again what a stop cut short, even on its last attempt", async () => {
  const { shop, receiver, until } = await openHookedShop({ timeout: "1h", retry: ["10ms"] });
  receiver.answer = () => (receiver.requests.length === 1 ? [500] : undefined);
  await shop.record(order(1));
  await expect.poll(() => receiver.requests.length).toBe(2);
  receiver.answer = () => [204];
  await shop.restart();
  await until({ status: "ok", waiting: 0 });
  expect(receiver.requests).toHaveLength(3);
});

it.each(["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"])(
  "refuses %s without connecting",
  async (host) => {
    const receiver = await startReceiver();
    const shop = await openShop({
      config: { webhooks: { crm: { url: `http://${host}:${receiver.port}/`, secret: SECRET } } },
    });
    await shop.client.webhooks.test("crm");
    await expect.poll(async () => (await shop.cli(["webhooks"])).stdout).toContain("set allowInternal");
    expect(receiver.connections).toBe(0);
  },
);

it("knows the internal ranges", () => {
  const internal =
    "0.0.0.0 10.1.2.3 100.64.0.1 169.254.1.1 172.16.0.1 192.168.0.1 224.0.0.1 :: ::1 fe80::1 fd00::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1::";
  expect(internal.split(" ").filter((address) => !isInternal(address))).toEqual([]);
  expect(["93.184.216.34", "172.32.0.1", "2606:2800:220::1"].filter(isInternal)).toEqual([]);
});
