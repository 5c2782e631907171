import { expect, it } from "vitest";
import { ownDatabase } from "../../support/own-database.js";
import { describeWith } from "../../support/programs.js";
import { customer, emailOf, order } from "../../support/shop.js";
import { dump, expectBalanced, found, notice, openNoticeShop } from "./support.js";

const ZOE = {
  id: "cus_1",
  name: "Zoë Quillfeather",
  email: "zoe.q@example.org",
  phone: "+12025550177",
  optIn: ["sms"],
};
const MISTYPED = "zoe.q@exmaple.org";
const DETAILS = ["Quillfeather", ZOE.email, MISTYPED, "2025550177", "14 Alder Row", "her invoice"];
const data = (n) => ({ ...order(n).data, shipTo: "14 Alder Row" });
const hers = (n, fields = {}) => order(n, { recipients: [ZOE], data: data(n), ...fields });

/** She has been through everything that leaves a trace. */
async function openShopWithZoe() {
  // The webhook's address is refused before any connection, so its messages stay in the database.
  const webhooks = { crm: { url: "http://127.0.0.1:9/", secret: `whsec_${"A".repeat(32)}` } };
  const shop = await openNoticeShop({
    databaseUrl: await ownDatabase(),
    config: { webhooks, log: { level: "debug" } },
  });
  shop.postmark.failRecipient(MISTYPED, "hard_bounce");
  await shop.client.recipients.put(ZOE.id, { name: ZOE.name, email: ZOE.email, phone: ZOE.phone });
  await shop.record(
    hers(1, { attachments: [{ filename: "Quillfeather.pdf", content: btoa("her invoice") }] }),
    hers(2, { recipients: [{ ...ZOE, email: MISTYPED }] }),
    notice("news", [{ id: ZOE.id }, customer(2)]),
    notice("welcome", [{ id: ZOE.id }, customer(3)], { data: { words: "Say hello to Zoë Quillfeather" } }),
    order(9),
  );
  await shop.settled();
  const { version } = await shop.until("order-2", "email", { reason: "hard_bounce" });
  const reason = `${ZOE.name} meant ${ZOE.email}`;
  await shop.client.support.replay("order-2", ZOE.id, {
    channel: "email",
    version,
    address: ZOE.email,
    approvedBy: "Sam",
    reason,
  });
  await shop.settled();
  await shop.twilio.reply(ZOE.phone, "STOP");
  await shop.record(hers(3, { sendAt: "2099-01-01T00:00:00Z" }));
  await shop.until("order-3", "email", { state: "queued" });
  return shop;
}

describeWith(["postgres", "pg_dump"], "erasure", () => {
  it("leaves none of the person's details in a dump or the logs, and the books balance", async () => {
    const shop = await openShopWithZoe();
    await shop.restart({ roles: ["api"] });
    await shop.record(hers(4));
    expect(found(DETAILS, await dump(shop))).toEqual(DETAILS);
    const sent = shop.postmark.received.length;

    expect(await shop.client.recipients.erase(ZOE.id, { dryRun: true })).toMatchObject({
      cancelled: 1,
      unexpanded: 1,
      erasedAt: null,
    });
    expect(found(DETAILS, await dump(shop))).toEqual(DETAILS);
    const erasure = await shop.client.recipients.erase(ZOE.id, { approvedBy: "Sam", reason: `${ZOE.email} asked` });
    expect(erasure).toMatchObject({ events: 6, sharedEvents: ["welcome"], waitingEvents: [] });
    await shop.restart();
    await shop.settled();
    // The provider goes on naming her.
    shop.postmark.conclude(shop.postmark.receivedBy(ZOE.email)[0], "hard_bounce");
    await shop.postmark.callbacksSettled();

    expect(found(DETAILS, await dump(shop))).toEqual([]);
    expect(found(DETAILS, JSON.stringify(shop.logs))).toEqual([]);
    await expectBalanced(shop);
    for (const id of ["order-3", "order-4"])
      expect(await shop.task(id)).toMatchObject({ state: "cancelled", reason: "erased" });
    expect(shop.postmark.received).toHaveLength(sent);
    expect(await shop.task("news", "email", "cus_2")).toMatchObject({
      address: emailOf(2),
      message: { subject: "News" },
    });
    expect((await shop.client.events.record(hers(4))).status).toBe("duplicate");
    await shop.record(order(5, { recipients: [{ ...ZOE, id: "cus_new", email: MISTYPED }] }));
    await shop.settled();
    expect((await shop.tasks({ event: "order-5" })).map(({ reason }) => reason)).toEqual([
      "suppressed_hard_bounce",
      "suppressed_opted_out",
    ]);
  });

  it("replaces an id that is itself an address", async () => {
    const shop = await openShopWithZoe();
    await shop.record(order(7, { recipients: [{ id: "kit@example.org", email: "kit@example.org" }] }));
    await shop.until("order-7", "email", { state: "delivered" });
    expect((await shop.client.recipients.erase("kit@example.org")).recipientId).toMatch(/^erased-/);
    expect(found(["kit@example.org"], (await dump(shop)) + JSON.stringify(shop.logs))).toEqual([]);
    await expectBalanced(shop);
  });

  it("exports all that is hers, and nothing of anyone else's", async () => {
    const shop = await openShopWithZoe();
    const { stdout } = await shop.cli(["recipients", "export", ZOE.id]);
    expect(
      found([...DETAILS.slice(0, -1), btoa("her invoice"), "customer2", "customer3", "customer9"], stdout),
    ).toEqual([...DETAILS.slice(0, -1), btoa("her invoice")]);
    expect((await shop.client.audit.list({ action: "recipient.export" })).items).toHaveLength(1);
  });
});
