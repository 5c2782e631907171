import { describe, expect, it } from "vitest";
import { customer, emailOf, openShop, order, range } from "../../support/shop.js";

const APPROVAL = { approvedBy: "Sam", reason: "the customer asked" };

async function replay(shop, n, fields = {}) {
  const { version } = await shop.task(`order-${n}`, fields.channel);
  const request = { channel: "email", version, ...APPROVAL, ...fields };
  const { status, body } = await shop.request("POST", `/v1/events/order-${n}/recipients/cus_${n}/replay`, request);
  return status === 200 ? body : `${status} ${body.code}`;
}

describe("a replay", () => {
  it("sends one message, asked for twice or ten times at once", async () => {
    const shop = await openShop({ sms: false });
    await shop.record(order(1));
    const { version } = await shop.until("order-1", "email", { state: "delivered" });
    const again = () => replay(shop, 1, { version, allowDuplicate: true });
    const answers = await Promise.all(range(1, 10).map(again));
    expect(answers.filter((answer) => answer !== "409 already_replayed")).toMatchObject([{ possibleDuplicate: true }]);
    await shop.settled();
    expect(await again()).toBe("409 already_replayed");

    const [first, second, ...more] = shop.postmark.received;
    expect([second.subject, second.text, second.html, more]).toEqual([first.subject, first.text, first.html, []]);
    expect((await shop.client.audit.list()).items).toMatchObject([
      { action: "task.replay", keyName: "(configured)", ...APPROVAL, eventId: "order-1" },
    ]);
    expect((await shop.client.books.verify()).imbalances).toEqual([]);
  });

  it("is refused, with its cause, while the task is leased", async () => {
    const shop = await openShop({ sms: false });
    shop.postmark.failNext("accept_then_hang");
    await shop.record(order(1));
    await shop.until("order-1", "email", { state: "in_flight" });
    expect(await replay(shop, 1, { allowDuplicate: true })).toBe("409 task_open");
    await expect.poll(() => shop.postmark.received.length).toBe(1);
  });

  it("is refused for each thing that is not as the approver thinks, and then sends nothing", async () => {
    const shop = await openShop({ sms: false });
    await shop.record(range(1, 4).map((n) => order(n)));
    await shop.settled();
    await shop.client.suppressions.add({ channel: "email", address: emailOf(2) });
    await shop.client.recipients.setPreferences("cus_3", { email: false });
    await shop.client.recipients.erase("cus_4");
    const allowDuplicate = true;
    expect([
      await replay(shop, 1),
      await replay(shop, 1, { allowDuplicate, version: 1 }),
      await replay(shop, 1, { allowDuplicate, idempotencyKey: "other" }),
      await replay(shop, 1, { allowDuplicate, templateRevision: 9 }),
      await replay(shop, 1, { allowDuplicate, payloadHash: "0".repeat(64) }),
      await replay(shop, 1, { allowDuplicate, address: "not an address" }),
      await replay(shop, 1, { allowDuplicate, address: emailOf(2) }),
      await replay(shop, 2, { allowDuplicate }),
      await replay(shop, 3, { allowDuplicate }),
      await replay(shop, 4, { allowDuplicate }),
      await replay(shop, 1, { allowDuplicate, approvedBy: undefined }),
    ]).toEqual([
      ...[
        "may_have_arrived",
        "stale_version",
        "key_mismatch",
        "revision_mismatch",
        "hash_mismatch",
        "invalid_address",
      ].map((code) => `409 ${code}`),
      ...["409 suppressed", "409 suppressed", "409 opted_out", "409 erased", "400 invalid"],
    ]);
    expect(await replay(shop, 1, { allowDuplicate, dryRun: true })).toMatchObject({ allowed: true, dryRun: true });
    expect(await shop.counts()).toEqual({ email: { delivered: 4 } });
    expect(shop.postmark.received).toHaveLength(4);
  });

  it("goes to a corrected address from the command line, and records what changed", async () => {
    const shop = await openShop({ sms: false });
    shop.postmark.failRecipient("ada@exmaple.com", "hard_bounce");
    await shop.record(order(1, { recipients: [customer(1, { email: "ada@exmaple.com" })] }));
    await shop.until("order-1", "email", { reason: "hard_bounce" });
    const [{ actions }] = (await shop.client.support.explain("order-1", "cus_1")).tasks;
    const command = actions[0].command.split(" ").slice(1);
    expect(await shop.cli(command)).toMatchObject({ code: 1, stdout: expect.stringMatching(/suppression +FAILED/) });
    expect((await shop.cli([...command, "--address", "Ada@Example.com"])).stdout).toContain(
      "from ada@exmaple.com to ada@example.com",
    );

    await shop.until("order-1", "email", { state: "delivered", possibleDuplicate: false });
    expect(shop.postmark.receivedBy("ada@example.com")).toHaveLength(1);
    const [task] = (await shop.client.support.explain("order-1", "cus_1")).tasks;
    expect(task.superseded).toMatchObject([{ address: "ada@exmaple.com", lastAttempt: 1 }]);
    expect((await shop.client.support.search({ q: "ada@exmaple.com" })).items).toHaveLength(1);
    expect((await shop.client.books.verify()).imbalances).toEqual([]);
  });

  it("renders again only when told to, and overrides a cancellation", async () => {
    const shop = await openShop({ sms: false });
    await shop.record(order(1, { sendAt: "2099-01-01T00:00:00Z" }));
    await shop.until("order-1", "email", { state: "queued" });
    await shop.client.events.cancel("order-1");
    await shop.until("order-1", "email", { state: "cancelled" });
    await shop.client.templates.put("order.settled", { email: { subject: "New", text: "Order {{data.orderId}}" } });
    const { changes, notes } = await replay(shop, 1, { rerender: true });
    expect([changes.templateRevision, notes[0]]).toEqual([
      { from: 1, to: 2 },
      expect.stringContaining("was cancelled"),
    ]);
    await shop.settled();
    expect(shop.postmark.received).toMatchObject([{ subject: "New", text: "Order 1" }]);
  });
});

it("sends a held task again only for a named approver, once, and marks it", async () => {
  const shop = await openShop({ email: ["smtp"], sms: false });
  shop.smtp.failNext("accept_then_reset", 2);
  await shop.record(order(1));
  const { id } = await shop.until("order-1", "email", { reason: "held_for_operator" });
  const resolve = (fields) => shop.client.support.resolve(id, { as: "resend", attempt: 1, ...fields });
  await expect(resolve()).rejects.toMatchObject({ status: 400 });
  await resolve(APPROVAL);
  await shop.until("order-1", "email", { reason: "held_for_operator", attempts: 2, possibleDuplicate: true });
  await expect(resolve(APPROVAL)).rejects.toMatchObject({ code: "stale_attempt" });
  expect(shop.smtp.received).toHaveLength(2);
});

it("waits out the provider's own fault on a resend, though the task has used up its attempts", async () => {
  const config = { channels: { email: { retry: { maxAttempts: 1 } } } };
  const shop = await openShop({ email: ["smtp"], sms: false, config });
  shop.smtp.failNext("accept_then_reset");
  await shop.record(order(1));
  const { id } = await shop.until("order-1", "email", { reason: "held_for_operator" });
  shop.smtp.failNext("throttle");
  await shop.client.support.resolve(id, { as: "resend", attempt: 1, ...APPROVAL });
  await shop.until("order-1", "email", { state: "handed_off", attempts: 3, possibleDuplicate: true });
  expect(shop.smtp.received).toHaveLength(2);
});

it("decides again, as previewed, only what never had an attempt", async () => {
  const shop = await openShop({ sms: false });
  const put = (text) => shop.client.templates.put("order.settled", { email: { subject: "Receipt", text } });
  const redecide = async (...flags) => shop.cli(["redecide", "--json", ...flags]);
  const confirm = (token) => redecide("--confirm", token, "--approved-by", "Sam", "--reason", "mended");
  shop.postmark.failRecipient(emailOf(0), "reject");
  await shop.record(order(0));
  await put("Order {{data.number}}");
  await shop.record(range(1, 1100).map((n) => order(n)));
  expect(await shop.settled()).toEqual({ email: { failed_terminal: 1101 } });
  await shop.client.recipients.setPreferences("cus_7", { email: false });

  await put("Order {{data.total}}");
  const early = JSON.parse((await redecide()).stdout);
  await put("Order {{data.orderId}}");
  expect((await confirm(early.token)).stderr).toContain("no longer as they were previewed");
  const preview = JSON.parse((await redecide()).stdout);
  expect(preview).toMatchObject({ applied: false, toSend: 1099 });
  expect(shop.postmark.received).toEqual([]);

  expect((await confirm(preview.token)).code).toBe(0);
  expect((await confirm(preview.token)).code).toBe(1);
  expect(await shop.settled()).toEqual({ email: { delivered: 1099, failed_terminal: 1, skipped_preference: 1 } });
  expect(shop.postmark.received).toHaveLength(1099);
  expect(shop.postmark.receivedBy(emailOf(5))).toMatchObject([{ text: "Order 5" }]);
  expect((await shop.client.books.verify()).imbalances).toEqual([]);
});
