import { expect, it } from "vitest";
import { openShop, order, range } from "../../support/shop.js";

const data = (orderId) => ({ orderId, currency: "USD", total: 4200 });
const of = (n, orderId, recipient, fields) => order(n, { data: data(orderId), recipients: [recipient], ...fields });
const finder = (shop) => async (q) => (await shop.client.support.search({ q })).items.map(({ eventId }) => eventId);

const READ_OUT = {
  "order-1": [
    ...["#AB1003", "AB1003", "ab1003", "Order #AB1003", "order no. ab 1003.", "Bestellung: AB1003", "ＡＢ１００３"],
    ...["07400 123456", "0044 7400 123456", "+44 (0)7400 123456", "447400123456", "011 44 7400 123456."],
    ...["Pat <Pat@Example.com>", '"Lee, Pat" <pat@example.com>.', "pat@example.com.", "mailto:pat@example.com"],
    ...["order-1.", "pat."],
  ],
  "order-2": ["(415) 555-2671", "415.555.2671", "1-415-555-2671", "#1004", "Order 1004", "Commande n° 1004"],
};
const NOBODY = ["AB100", "Order", "#", ".", "07400 123457", "+33 7 40 01 23 456", "123456", "at@example.com", "%"];

it("finds what a customer reads out, before and after expansion, with no region set", async () => {
  const shop = await openShop({ roles: false });
  delete shop.config.channels.sms.defaultRegion;
  await shop.start({ roles: ["api"] });
  await shop.record(
    of(1, "#AB1003", { id: "pat", email: "pat@example.com", phone: "+447400123456" }),
    of(2, "1004", { id: "sam", email: "sam@example.com", phone: "+14155552671", optIn: ["sms"] }),
  );
  const find = finder(shop);
  const expectAllFound = async () => {
    for (const [event, queries] of Object.entries(READ_OUT)) {
      for (const q of queries) expect({ q, found: await find(q) }).toEqual({ q, found: [event] });
    }
    for (const q of NOBODY) expect({ q, found: await find(q) }).toEqual({ q, found: [] });
  };
  await expectAllFound();
  await shop.restart();
  await shop.settled();
  await expectAllFound();
  expect((await shop.cli(["explain", "Order #ab1003", "--brief"])).stdout).toContain("order-1");
});

it("finds by phone an order that was only emailed, and nothing of someone who was erased", async () => {
  const shop = await openShop();
  const texted = { id: "texted", email: "texted@example.com", optIn: ["sms"] };
  await shop.record(
    of(1, "1", { id: "given", email: "given@example.com", phone: "(415) 555-2671" }, { channels: ["email"] }),
    of(2, "2", { id: "stored", email: "stored@example.com" }),
    of(3, "3", { ...texted, phone: "+12025550123" }),
    of(4, "4", texted),
    of(5, "5", { ...texted, phone: "+12025550199" }),
  );
  await shop.settled();
  await shop.client.recipients.put("stored", { phone: "+44 7400 123456" });
  const find = finder(shop);
  const queries = ["+14155552671", "07400123456", "202 555 0123"];
  const findAll = () => Promise.all(queries.map(async (q) => (await find(q)).sort()));
  expect(await findAll()).toEqual([["order-1"], ["order-2"], ["order-3", "order-4"]]);

  for (const id of ["given", "stored", "texted"]) await shop.client.recipients.erase(id);
  expect(await findAll()).toEqual([[], [], []]);
});

it("says when older events were not searched for a phone number", async () => {
  const shop = await openShop({ roles: ["api"] });
  const search = (q) => shop.client.support.search({ q });
  expect(await search("07400 123456")).toMatchObject({ items: [], partial: false });
  await shop.db.query(
    `insert into counterfoil.events (id, type, content_hash, occurred_at, recorded_at, lane, shadow_channels, is_open,
      tallied, attachment_count, data_bytes)
    select n, 'order.settled', '', now(), now(), 'transactional', '{}', false, false, 0, 0 from unnest($1::int[]) n`,
    [range(1, 10_001)],
  );
  expect(await search("07400 123456")).toMatchObject({ items: [], partial: true });
  expect(await search("AB1003")).toMatchObject({ items: [], partial: false });
});
