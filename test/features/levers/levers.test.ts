import { expect, it } from "vitest";
import { describeWith } from "../../support/programs.js";
import { openShop, order, range } from "../../support/shop.js";

const orders = (from, to, fields) => range(from, to).map((n) => order(n, fields));

describeWith("postgres", "levers", () => {
  it("hold a channel, a provider and a batch on another process, with no restart, and are audited", async () => {
    const shop = await openShop({ email: ["postmark", "smtp"], roles: ["api"] });
    await shop.spawn({ roles: ["expand", "dispatch", "confirm"] });
    await shop.cli(["pause", "channel", "sms", "--approved-by", "Sam", "--reason", "wrong sender"]);
    await shop.client.levers.pause({ scope: "provider", key: "postmark" });
    await shop.record(orders(1, 3), orders(4, 5, { batch: "b", sendAt: new Date(Date.now() + 600_000) }));
    await shop.client.levers.pause({ scope: "batch", key: "b" });
    await shop.advance(601_000);
    await shop.until("order-5", "email", { reason: "batch_paused" });
    await expect.poll(shop.counts).toEqual({ email: { handed_off: 3, queued: 2 }, sms: { queued: 5 } });
    const explain = () => shop.client.support.explain("order-5", "cus_5");
    await expect
      .poll(async () => (await explain()).obstacles.map(({ command }) => command))
      .toEqual(["counterfoil resume batch b", "counterfoil resume channel sms"]);
    expect([shop.postmark.received, shop.twilio.received]).toEqual([[], []]);

    for (const [scope, key] of [
      ["provider", "postmark"],
      ["batch", "b"],
      ["channel", "sms"],
      ["channel", "sms"],
    ]) {
      await shop.client.levers.resume({ scope, key });
    }
    expect(await shop.settled()).toEqual({ email: { handed_off: 3, delivered: 2 }, sms: { delivered: 5 } });
    const audit = (await shop.client.audit.list()).items.reverse();
    expect(audit.map(({ action }) => action).join()).toBe(
      "channel.pause,provider.pause,batch.pause,provider.resume,batch.resume,channel.resume",
    );
    expect(audit[0]).toMatchObject({ keyName: "(configured)", approvedBy: "Sam", reason: "wrong sender" });
  });
});

it("changes concurrency at once, and returns it to the configuration's", async () => {
  const shop = await openShop({ email: false, config: { providers: { twilio: { concurrency: 8 } } } });
  shop.twilio.setFaults({ rates: { accept_then_hang: 1 } });
  await shop.cli(["limit", "twilio", "--concurrency", "2"]);
  await shop.record(orders(1, 20));
  await expect.poll(shop.counts).toEqual({ sms: { in_flight: 2, queued: 18 } });
  expect((await shop.cli(["levers"])).stdout).toContain("2 (configured: 8)");
  await shop.cli(["limit", "twilio", "--reset"]);
  await expect.poll(() => shop.twilio.received.length).toBe(8);
});

it("starts with dispatch paused, and a mistyped name pauses nothing", async () => {
  const shop = await openShop({ sms: false, roles: ["api"] });
  await shop.record(order(1));
  await shop.restart({ paused: true });
  await shop.until("order-1", "email", { state: "queued" });
  expect((await shop.client.support.explain("order-1", "cus_1")).summary).toContain("All dispatch was paused");
  expect((await shop.cli(["pause", "provider", "postmrak"])).stderr).toContain("This server has postmark");
  expect(shop.postmark.received).toEqual([]);
  await shop.cli(["resume", "dispatch"]);
  expect(await shop.settled()).toEqual({ email: { delivered: 1 } });
});
