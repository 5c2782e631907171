// What a provider's reply or report does to a task and its address, through a whole server.
import { getExpectedTwilioSignature } from "twilio/lib/webhooks/webhooks.js";
import { expect, it } from "vitest";
import { emailOf, openShop, order, phoneOf } from "../support/shop.js";
import { listen } from "./support.js";

it.each([
  ["smtp", "email", "handed_off"],
  ["ses", "email", "delivered"],
  ["twilio", "sms", "delivered"],
])("keeps messages while the %s account is blocked, and suppresses nobody", async (type, channel, state) => {
  const shop = await openShop({ email: false, sms: false, [channel]: [type], callbacks: true });
  shop[type].failNext("account_blocked", 3);
  await shop.record(order(1), order(2));
  expect(await shop.settled()).toEqual({ [channel]: { [state]: 2 } });
  expect(shop[type].received).toHaveLength(2);
  expect(await shop.db.query("select from counterfoil.soft_bounces")).toEqual([]);
});

it("changes nothing for an out-of-office reply or a report on our DKIM that comes from SES", async () => {
  const shop = await openShop({ email: ["ses"], sms: false, callbacks: true });
  shop.ses.failNext("stuck");
  await shop.record(order(1));
  await shop.until("order-1", "email", { state: "accepted" });
  const [message] = shop.ses.received;
  const publish = (event) => shop.ses.publish(JSON.stringify({ mail: { messageId: message.providerId }, ...event }));
  const recipients = [{ emailAddress: emailOf(1) }];

  const bounce = { bounceType: "Transient", bounceSubType: "General", bouncedRecipients: recipients };
  await publish({ eventType: "Bounce", bounce });
  const complaint = { complaintFeedbackType: "auth-failure", complainedRecipients: recipients };
  await publish({ eventType: "Complaint", complaint });
  expect(await shop.task("order-1")).toMatchObject({ state: "accepted" });
  expect((await shop.client.suppressions.list()).items).toEqual([]);

  shop.ses.conclude(message, "delivered");
  await shop.until("order-1", "email", { state: "delivered" });
});

it("gives an attachment with no type the one that its name implies", async () => {
  const shop = await openShop({ sms: false });
  const files = [{ filename: "invoice.PDF" }, { filename: "data" }, { filename: "a.pdf", contentType: "text/plain" }];
  await shop.record(order(1, { attachments: files.map((file) => ({ ...file, content: "AA==" })) }));
  await shop.settled();
  const types = shop.postmark.received[0].attachments.map(({ contentType }) => contentType);
  expect(types).toEqual(["application/pdf", "application/octet-stream", "text/plain"]);
});

it("answers Twilio's callback with empty TwiML", async () => {
  const shop = await openShop({ email: false, callbacks: true });
  const url = `${shop.url}/callbacks/twilio`;
  const fields = { MessageSid: "SM1", From: phoneOf(1), Body: "Thanks" };
  const headers = { "x-twilio-signature": getExpectedTwilioSignature(shop.twilio.settings.authToken, url, fields) };
  const answer = await fetch(url, { method: "POST", headers, body: new URLSearchParams(fields) });
  expect([answer.status, await answer.text()]).toEqual([200, "<Response/>"]);
  expect(answer.headers.get("content-type")).toMatch(/^text\/xml/);
});

it("joins the receipts of a split Vonage text that reach different servers", async () => {
  const inbox = await listen();
  const shop = await openShop({ email: false, sms: ["vonage"] });
  const other = await shop.start({ roles: ["api"] });
  shop.vonage.setCallbackUrl(`${inbox.url}/callbacks/vonage`);
  const event = order(1);
  await shop.record({ ...event, data: { ...event.data, orderId: "1".repeat(170) } });
  await shop.until("order-1", "sms", { state: "accepted" });
  await shop.vonage.callbacksSettled();
  const [first, second, ...others] = inbox.requests.map(({ url }) => url).filter((url) => url.includes("=delivered"));
  expect(others).toEqual([]);
  const forward = async (receipt, server) => expect((await fetch(receipt.replace(inbox.url, server))).status).toBe(200);

  await forward(first, shop.url);
  await forward(first, shop.url);
  expect(await shop.task("order-1", "sms")).toMatchObject({ state: "accepted" });
  await forward(second, other.url);
  expect(await shop.task("order-1", "sms")).toMatchObject({ state: "delivered" });
});

it("sends an inline image by its content id through each email provider", async () => {
  const types = ["postmark", "sendgrid", "ses", "smtp"];
  const shop = await openShop({ email: types, sms: false });
  const file = { filename: "logo.png", content: "AA==" };
  const attachments = [{ ...file, contentId: "logo@shop" }, file];
  for (const [n, type] of types.entries()) {
    await shop.record(order(n, { attachments }));
    await expect.poll(() => shop[type].received).toHaveLength(1);
    expect(
      shop[type].received[0].attachments.map(({ contentId }) => contentId),
      type,
    ).toEqual(["logo@shop", undefined]);
    await shop.client.levers.pause({ scope: "provider", key: type });
  }
  const bad = order(9, { attachments: [{ ...file, contentId: "<a>\r\nBcc: x" }] });
  expect((await shop.request("POST", "/v1/events", bad)).body.field).toBe("attachments[0].contentId");
});
