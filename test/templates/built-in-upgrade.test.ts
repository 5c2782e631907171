import { expect, it } from "vitest";
import { appendRevision } from "../../src/templates/revisions.js";
import { openShop, order } from "../support/shop.js";

const OLDER = { email: { subject: "Receipt", text: "Order {{data.orderId}} is paid" } };

it.each([
  [{}, "Thank you for your order", []],
  [{ taxIncluded: true }, "Order 2 is paid", [expect.stringContaining("data.taxIncluded must be a whole number")]],
])("installs a newer built-in receipt only if it renders the shop's events: %j", async (extra, sent, causes) => {
  const shop = await openShop({ sms: false, roles: ["api"] });
  const withExtra = (n) => order(n, { data: { ...order(n).data, ...extra } });
  await shop.record(withExtra(1));
  await shop.server.stop();
  await shop.db.transaction((tx) => appendRevision(tx, "order.settled", OLDER, { source: "built_in" }));
  await shop.start();
  await shop.record(withExtra(2));
  expect((await shop.until("order-2", "email", { state: "delivered" })).message.text).toContain(sent);
  expect((await shop.client.audit.list({ action: "template.keep" })).items.map(({ reason }) => reason)).toEqual(causes);
});
