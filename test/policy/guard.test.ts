import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { parseConfig } from "../../src/server.js";
import { customer, emailOf, openShop, order } from "../support/shop.js";

const MARKED = /<!-- run by test\/policy\/guard.test.ts -->\n```(\w+)\n(.*?)```/gs;
const guide = Object.fromEntries(
  [...readFileSync("docs/guides/staging.md", "utf8").matchAll(MARKED)].map((found) => found.slice(1)),
);
const AsyncFunction = (async () => {}).constructor;
const INBOX = "inbox@shop.example";

it("does what the guide to staging says, and says that it is on", async () => {
  const shop = await openShop({ config: parse(guide.yaml) });
  await new AsyncFunction("counterfoil", guide.js)(shop.client);
  const to = (n, email, fields) => order(n, { recipients: [customer(n, { email, phone: undefined, ...fields })] });
  await shop.client.suppressions.add({ channel: "email", address: emailOf(4) });
  await shop.record(
    to(1, "Dev@Shop.example", { phone: "(202) 555-0123" }),
    { ...to(2, "qa@agency.example"), email: { bcc: "accounts@customer.example" } },
    to(3, "ada@notshop.example"),
    to(4, emailOf(4)),
  );
  await shop.settled();

  expect(shop.postmark.received.map(({ to }) => to).sort()).toEqual([
    "dev@shop.example",
    INBOX,
    INBOX,
    INBOX,
    "qa@agency.example",
  ]);
  expect(shop.twilio.received.map(({ to }) => to)).toEqual(["+12025550123"]);
  const redirected = await shop.task("order-1001");
  expect(redirected).toMatchObject({ state: "delivered", address: INBOX, redirected: true });
  expect(redirected.history.slice(0, 3).map(({ reason }) => reason)).toEqual(["ready", "redirected", "leased"]);
  const skipped = await shop.task("order-1001", "sms");
  expect(skipped).toMatchObject({ state: "skipped_policy", reason: "not_on_allow_list", redirected: false });
  expect(await shop.task("order-4")).toMatchObject({ reason: "suppressed_manual", redirected: false });
  expect((await shop.cli(guide.sh.trim().split(" ").slice(1))).stdout).toContain("A guard redirected it");

  const replay = { channel: "sms", version: skipped.version, approvedBy: "Ada", reason: "To see it" };
  const refused = await shop.request("POST", "/v1/events/order-1001/recipients/cus_42/replay", replay);
  expect(refused).toMatchObject({ status: 409, body: { code: "not_on_allow_list" } });
  expect((await shop.request("GET", "/v1/session")).body.guard).toBe(true);
  expect((await shop.client.pipeline.get()).guard).toBe(true);
  expect((await shop.client.books.verify()).imbalances).toEqual([]);
});

it("guards what production had queued, and leaves the customers' addresses and preferences alone", async () => {
  const config = { categories: { receipt: { optional: true } } };
  const shop = await openShop({ callbacks: true, roles: ["api", "expand"], config });
  await shop.client.recipients.put("cus_1", { email: emailOf(1) });
  await shop.record(order(1, { recipients: [customer(1, { email: undefined })] }));
  await shop.until("order-1", "sms", { state: "queued" });
  expect((await shop.client.pipeline.get()).guard).toBe(false);

  await shop.restart({ config: { guard: { redirect: { email: INBOX } } } });
  await shop.until("order-1", "email", { state: "delivered", address: INBOX, redirected: true });
  await shop.until("order-1", "sms", { reason: "not_on_allow_list" });
  shop.postmark.failRecipient(INBOX, "invalid_address");
  await shop.record(order(2, { channels: ["email"] }));
  await shop.until("order-2", "email", { state: "failed_terminal", redirected: true });
  const unsubscribe = shop.postmark.received[0].headers["list-unsubscribe"].slice(1, -1);
  const body = new URLSearchParams({ "List-Unsubscribe": "One-Click" });
  expect((await fetch(unsubscribe, { method: "POST", body })).status).toBe(200);
  expect(shop.postmark.received.map(({ to }) => to)).toEqual([INBOX]);
  expect(shop.twilio.received).toEqual([]);

  await shop.restart();
  await shop.record([1, 2].map((n) => order(n, { id: `later-${n}` })));
  for (const n of [1, 2]) await shop.until(`later-${n}`, "email", { state: "delivered", address: emailOf(n) });
  expect((await shop.client.books.verify()).imbalances).toEqual([]);
});

it("redirects a bcc that production had queued, as it does the customer's own email", async () => {
  const shop = await openShop({ roles: ["api", "expand"] });
  await shop.record(order(1, { channels: ["email"], email: { bcc: "accounts@customer.example" } }));
  await expect.poll(() => shop.counts()).toEqual({ email: { queued: 2 } });

  await shop.restart({ config: { guard: { redirect: { email: INBOX } } } });
  expect(await shop.settled()).toEqual({ email: { delivered: 2 } });
  expect(shop.postmark.received.map(({ to }) => to)).toEqual([INBOX, INBOX]);
});

it.each([
  [{ allow: ["shop.example"] }, "guard.allow[0]: must be a domain"],
  [{ allow: [12025550123] }, "in quotes"],
  [{ redirect: { email: "a@x.example, b@x.example" } }, "guard.redirect.email: must be one email address"],
  [{ redirect: { sms: "555-0123" } }, "guard.redirect.sms: must be a number"],
  [null, "guard: "],
])("refuses the guard %j", (guard, message) => {
  expect(() => parseConfig({ guard })).toThrow(message);
});
