import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { noticesOfReply } from "../../src/providers/index.js";
import { customer, openShop, order, phoneOf } from "../support/shop.js";

describe("a reply", () => {
  const actionsOf = (text) => noticesOfReply("+12025550123", text, "SM1").map(({ action }) => action);

  it.each([
    "ARRET",
    "Arrêt",
    "arrêtez s'il vous plaît",
    "Stop please",
    "Please STOP texting me!!",
    "stop stop stop",
    "ＳＴＯＰ",
    "opt-out",
    "I want to unsubscribe, thanks",
    "STOP. I never asked for this",
    "Baja por favor",
    "Stop all",
    "cancel",
  ])("%j is an opt-out", (text) => expect(actionsOf(text)).toEqual(["suppress"]));

  it.each([
    "Don't stop my order",
    "Do not stop",
    "Stop my order please",
    "Can I stop by tomorrow?",
    "Cancel 1003",
    "Cancel. I ordered it twice",
    "Liked “Your order has shipped. Reply STOP to opt out.”",
    "Start the return please",
    "Thank you",
    "",
  ])("%j changes nothing", (text) => expect(actionsOf(text)).toEqual([]));
});

describe("an opt-out by text", () => {
  let shop;
  let orders = 0;
  beforeAll(async () => {
    const channels = { sms: { allowCountries: ["US", "MX", "AR", "BR"] } };
    shop = await openShop({ keep: true, email: false, callbacks: true, config: { channels } });
  });
  afterAll(() => shop.close());

  const orderTo = (phone, fields) => order(++orders, { recipients: [customer(orders, { phone })], ...fields });
  async function outcomeFor(phone) {
    const event = orderTo(phone);
    await shop.record(event);
    await shop.settled();
    return (await shop.task(event.id, "sms")).reason;
  }

  it.each([
    ["+525512345679", "+5215512345679"],
    ["+5215512345670", "+525512345670"],
    ["+5491123456789", "+541123456789"],
    ["+541123456780", "+5491123456780"],
    ["+5511987654321", "+551187654321"],
    ["+551187654320", "+5511987654320"],
    ["+447400123456", "447400123456"],
  ])("holds for %s when it comes from %s, for texts that are waiting too", async (texted, replying) => {
    const isAllowed = !texted.startsWith("+44");
    await shop.client.levers.pause({ scope: "channel", key: "sms" });
    const waiting = orderTo(texted);
    await shop.record(waiting);
    await shop.until(waiting.id, "sms", { state: isAllowed ? "queued" : "skipped_policy" });
    await shop.twilio.reply(replying, "Stop.");
    await shop.client.levers.resume({ scope: "channel", key: "sms" });

    expect(await outcomeFor(texted)).toBe("suppressed_opted_out");
    expect((await shop.task(waiting.id, "sms")).attempts).toBe(0);
    expect((await shop.client.suppressions.list({ address: texted })).items).toHaveLength(1);
    await shop.twilio.reply(texted, "START");
    expect(await outcomeFor(texted)).toBe(isAllowed ? "delivered" : "country_not_allowed");
  });

  it("holds for both spellings when only the hash of one is stored", async () => {
    await shop.db.query(`
      insert into counterfoil.suppressions (address_hash, channel, reason, source, created_at)
      values (sha256('+5491155550000'), 'sms', 'opted_out', 'erasure', now())`);
    for (const phone of ["+5491155550000", "+541155550000"])
      expect(await outcomeFor(phone)).toBe("suppressed_opted_out");
    expect(await outcomeFor("+541155550001")).toBe("delivered");
  });

  it("is kept, and can be lifted, when its number cannot be read", async () => {
    await shop.twilio.reply("+9991234", "STOP");
    const { items } = await shop.client.suppressions.list({ address: "+9991234" });
    expect(items).toMatchObject([{ address: "+9991234", reason: "opted_out" }]);
    const lift = () => shop.request("DELETE", "/v1/suppressions", { channel: "sms", address: "+9991234" });
    expect((await lift()).body.lifted).toEqual(["opted_out"]);
    expect((await lift()).body).toMatchObject({ code: "invalid", field: "address" });
  });

  it("cannot be limited to a stream, where it would stop no text", async () => {
    const suppression = { channel: "sms", address: phoneOf(900), reason: "opted_out", stream: "news" };
    const { body } = await shop.request("POST", "/v1/suppressions", suppression);
    expect(body).toMatchObject({ code: "invalid", field: "stream" });
  });

  it.each([
    [901, ["shop", "Yes"]],
    [902, ["shop", "STOP", "START"]],
    [903, ["STOP", "shop", "START"]],
  ])("that the shop recorded for customer %i outlasts %j", async (n, steps) => {
    const address = phoneOf(n);
    for (const step of steps) {
      if (step === "shop") await shop.client.suppressions.add({ channel: "sms", address, reason: "opted_out" });
      else await shop.twilio.reply(address, step);
    }
    expect(await outcomeFor(address)).toBe("suppressed_opted_out");
    await shop.client.suppressions.lift({ channel: "sms", address });
    expect(await outcomeFor(address)).toBe("delivered");
  });
});
