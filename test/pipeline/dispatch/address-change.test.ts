import { expect, it } from "vitest";
import { customer, emailOf, openShop, order, phoneOf, range } from "../../support/shop.js";

const HOUR = 3_600_000;
const inHours = (hours) => new Date(Date.now() + hours * HOUR).toISOString();
const stored = (n, fields) => ({ email: emailOf(n), phone: phoneOf(n), optIn: ["sms"], ...fields });
const sentTo = (simulator) => simulator.received.map(({ to }) => to).sort();

it("sends a waiting message to the recipient's new stored address, and makes every check against that", async () => {
  const shop = await openShop();
  const { recipients, suppressions, templates, books } = shop.client;
  await templates.put("note", { email: { subject: "Note", text: "For {{recipient.email}}" }, sms: { text: "Note" } });
  for (const n of range(1, 6)) await recipients.put(`cus_${n}`, stored(n));
  const note = (n, recipient) => order(n, { type: "note", sendAt: inHours(1), recipients: [recipient] });
  await shop.record(
    range(1, 5).map((n) => note(n, { id: `cus_${n}` })),
    note(6, customer(6)),
  );
  await expect.poll(() => shop.counts()).toEqual({ email: { queued: 6 }, sms: { queued: 6 } });
  await templates.put("note", { email: { subject: "A later revision", text: "Later" } });

  await recipients.put("cus_1", stored(101));
  await suppressions.add({ channel: "email", address: emailOf(1) });
  await recipients.put("cus_2", stored(102, { phone: "+447911123456" }));
  await suppressions.add({ channel: "email", address: emailOf(102) });
  await recipients.put("cus_3", { optIn: ["sms"] });
  await recipients.put("cus_4", stored(4, { email: emailOf(4).toUpperCase(), phone: "(202) 200-0004" }));
  await recipients.put("cus_5", stored(105));
  await shop.client.events.cancel("order-5");
  await recipients.put("cus_6", stored(106));
  await shop.advance(HOUR);
  await shop.settled();

  expect(sentTo(shop.postmark)).toEqual([101, 4, 6].map(emailOf));
  expect(sentTo(shop.twilio)).toEqual([4, 6, 101].map(phoneOf));
  expect(shop.postmark.receivedBy(emailOf(101))).toMatchObject([{ subject: "Note", text: `For ${emailOf(101)}` }]);
  const reasons = async (n) => (await shop.tasks({ event: `order-${n}` })).map(({ reason }) => reason);
  expect(await reasons(2)).toEqual(["suppressed_manual", "country_not_allowed"]);
  expect(await reasons(3)).toEqual(["no_address", "no_address"]);

  const history = async (n) => (await shop.task(`order-${n}`)).history.map(({ reason }) => reason);
  expect((await history(1)).slice(0, 3)).toEqual(["scheduled", "address_changed", "leased"]);
  expect(await history(4)).not.toContain("address_changed");
  const { stdout } = await shop.cli(["explain", "order-1", "cus_1", "--json"]);
  expect(JSON.parse(stdout).tasks[0]).toMatchObject({ address: emailOf(101), superseded: [{ address: emailOf(1) }] });
  expect((await books.verify()).imbalances).toEqual([]);
});

it("keeps the address of a message that has had an attempt, or that a replay named", async () => {
  const shop = await openShop({ sms: false, config: { channels: { email: { retry: { base: "1h", cap: "1h" } } } } });
  const { recipients } = shop.client;
  for (const n of [1, 2]) await recipients.put(`cus_${n}`, stored(n));
  await shop.client.suppressions.add({ channel: "email", address: emailOf(2) });
  shop.postmark.failNext("unavailable");
  await shop.record([1, 2].map((n) => order(n, { recipients: [{ id: `cus_${n}` }] })));
  await shop.until("order-1", "email", { state: "retry_wait" });
  await recipients.put("cus_1", stored(101));

  const { version } = await shop.until("order-2", "email", { state: "skipped_suppression" });
  const replay = { channel: "email", version, address: emailOf(202), approvedBy: "support", reason: "Mistyped" };
  await shop.request("POST", "/v1/events/order-2/recipients/cus_2/replay", replay);
  await shop.advance(HOUR);
  await shop.settled();
  expect(sentTo(shop.postmark)).toEqual([1, 202].map(emailOf));
});
