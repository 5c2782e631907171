// What the adapters learn after a send: callbacks, polls, look-ups and suppression lists.
import { generateKeyPairSync, sign } from "node:crypto";
import { describe, expect, it } from "vitest";
import { queryFor } from "../../src/providers/conformance/rig.js";
import { InconclusiveSearchError } from "../../src/providers/inconclusive-search.js";
import { collect, connect, email, gist, listen, openAdapter, sms } from "./support.js";

const gists = (reports) => reports.map(({ verdict }) => gist(verdict));
const actions = (notices) => notices.map(({ action, address, reason }) => `${action} ${address} ${reason}`);

describe.each(["postmark", "ses", "sendgrid"])("%s by callback", (type) => {
  it.each([
    ["hard_bounce", "recipient hard_bounce", ["suppress ada@example.com hard_bounce"]],
    ["soft_bounce", "soft_bounce soft_bounce", []],
    ["blocked", "message blocked", []],
    ["complaint", "complained", ["suppress ada@example.com complaint"]],
  ])("reports %s as %s", async (fault, expected, suppressions) => {
    const { simulator, adapter, readCallbacks } = await connect(type);
    const message = email();
    simulator.failNext(fault);
    const { providerId } = await adapter.sendOne(message);
    const { reports, notices } = await readCallbacks();
    expect(reports.at(-1)).toMatchObject({ attemptId: message.attemptId, verdict: { providerId } });
    expect(gists(reports).at(-1)).toBe(expected);
    expect(actions(notices)).toEqual(suppressions);
  });

  it("suppresses after a bounce that follows delivery, even one that names no message", async () => {
    const { simulator, adapter, readCallbacks } = await connect(type);
    simulator.failNext("bounce_after_delivery");
    await adapter.sendOne(email());
    expect(actions((await readCallbacks()).notices)).toEqual(["suppress ada@example.com hard_bounce"]);
  });

  it("names the attempt of a send whose answer was lost", async () => {
    const { simulator, adapter, readCallbacks } = await connect(type);
    const message = email();
    simulator.failNext("accept_then_reset");
    expect((await adapter.sendOne(message)).status).toBe("uncertain");
    const delivered = { attemptId: message.attemptId, verdict: { status: "delivered" } };
    expect((await readCallbacks()).reports.at(-1)).toMatchObject(delivered);
  });

  it("fails an address on the provider's own list, at once or later", async () => {
    const { simulator, adapter, readCallbacks } = await connect(type);
    simulator.suppress("ada@example.com");
    const answer = await adapter.sendOne(email());
    // SendGrid drops mail for a full mailbox on its list in the same words as for a dead address.
    const expected = `${type === "sendgrid" ? "soft_bounce" : "recipient"} provider_suppressed`;
    expect([gist(answer), ...gists((await readCallbacks()).reports)].at(-1)).toBe(expected);
  });

  it("reads a suppression list of several pages, and throws when it cannot", async () => {
    const { simulator, adapter } = await connect(type);
    for (let n = 0; n < 1001; n++) simulator.suppress(`${n}@example.com`);
    simulator.suppress("angry@example.com", "complaint");
    const listed = actions(await collect(adapter.listSuppressions([])));
    expect(new Set(listed).size).toBe(1002);
    expect(listed).toContain("suppress angry@example.com complaint");
    simulator.failNext("query_error");
    await expect(collect(adapter.listSuppressions([]))).rejects.toThrow();
  });
});

it.each([
  ["ses", "topicArn", email],
  ["sendgrid", "verificationKey", email],
  ["vonage", "signatureSecret", sms],
])("%s without its %s hands off, and reads no callback", async (type, setting, message) => {
  const { adapter } = await connect(type, { settings: { [setting]: undefined } });
  expect(adapter).toMatchObject({ confirmsDelivery: false, readCallback: undefined });
  expect((await adapter.sendOne(message())).status).toBe("handed_off");
});

describe("Postmark", () => {
  it.each([
    ["hard_bounce", "recipient hard_bounce"],
    ["bounce_after_delivery", "recipient hard_bounce"],
    ["complaint", "complained"],
    ["blocked", "message blocked"],
  ])("polls %s as %s, though its status is Sent", async (fault, expected) => {
    const { simulator, adapter } = await connect("postmark");
    simulator.failNext(fault);
    expect((await adapter.poll([await adapter.sendOne(email())])).map(gist)).toEqual([expected]);
  });

  it("looks up a message on a category's stream, and keeps that stream's opt-outs to it", async () => {
    const { simulator, adapter } = await connect("postmark");
    const message = email({ stream: "news" });
    const { providerId } = await adapter.sendOne(message);
    expect(await adapter.lookUp({ ...queryFor(message), stream: "news" })).toMatchObject([{ providerId }]);
    simulator.suppress("bob@example.com", "opted_out", "news");
    expect(await collect(adapter.listSuppressions(["news"]))).toMatchObject([{ reason: "opted_out", stream: "news" }]);
  });

  it("reads no callback when it has no password, an empty one included", async () => {
    const { adapter } = await connect("postmark", { settings: { callbackPassword: undefined } });
    const headers = { authorization: `Basic ${btoa("user:")}` };
    const request = { method: "POST", url: "", headers, body: Buffer.from('{"RecordType":"Delivery"}') };
    expect((await adapter.readCallback(request)).kind).toBe("unauthenticated");
  });
});

describe("SES", () => {
  const bounce = (bounceType, bounceSubType, status) => ({
    eventType: "Bounce",
    bounce: { bounceType, bounceSubType, bouncedRecipients: [{ emailAddress: "ada@example.com", status }] },
  });
  const complaint = (fields) => ({
    eventType: "Complaint",
    complaint: { complainedRecipients: [{ emailAddress: "ada@example.com" }], ...fields },
  });

  it.each([
    ["a DMARC refusal", "message blocked", bounce("Permanent", "General", "5.7.26")],
    ["a bad sender domain", "message blocked", bounce("Permanent", "General", "5.1.8")],
    ["a transient bounce", "message undelivered", bounce("Transient", "General", "4.4.7")],
    ["an undetermined bounce", "message undelivered", bounce("Undetermined", "Undetermined")],
    ["a new kind of bounce", "message undelivered", bounce("Permanent", "SomethingNew")],
    ["its own guess", "message provider_suppressed", bounce("Permanent", "EmailValidationSuppressed")],
    ["a tenant's list", "recipient provider_suppressed", bounce("Permanent", "OnTenantSuppressionList")],
    ["an old complaint", "recipient provider_suppressed", complaint({ complaintSubType: "OnAccountSuppressionList" })],
    ["not-spam", "noted", complaint({ complaintFeedbackType: "not-spam" })],
    ["a report on our DKIM", "noted", complaint({ complaintFeedbackType: "auth-failure" })],
    ["an out-of-office reply", "noted", bounce("Transient", "General")],
    ["a full mailbox called permanent", "soft_bounce soft_bounce", bounce("Permanent", "General", "5.2.2")],
    ["a virus", "message message_rejected", { eventType: "Reject", reject: { reason: "Bad content" } }],
    ["a delay", "accepted", { eventType: "DeliveryDelay" }],
    ["an identity's notification", "delivered", { notificationType: "Delivery" }],
  ])("reads %s as %s, with no notice about the address", async (_name, expected, event) => {
    const { simulator, readCallbacks } = await connect("ses");
    await simulator.publish(JSON.stringify({ mail: { messageId: "m1" }, ...event }));
    const { reports, notices } = await readCallbacks();
    expect([gists(reports), notices]).toEqual([[expected], []]);
  });

  it("confirms its subscription", async () => {
    const { simulator, readCallbacks } = await connect("ses");
    await simulator.subscribe();
    expect(simulator.isSubscribed).toBe(false);
    expect((await readCallbacks()).kinds).toEqual(["read"]);
    expect(simulator.isSubscribed).toBe(true);
  });

  it("refuses a well signed message from another topic", async () => {
    const { simulator, readCallbacks } = await connect("ses");
    await simulator.publish("{}", { TopicArn: "arn:aws:sns:us-east-1:111111111111:theirs" });
    expect((await readCallbacks()).kinds).toEqual(["unauthenticated"]);
  });

  it("fetches no URL that is not its topic's SNS", async () => {
    const { simulator, readCallbacks } = await connect("ses");
    const elsewhere = await listen();
    await simulator.publish("{}", { SigningCertURL: `${elsewhere.url}/SimpleNotificationService-1.pem` });
    await simulator.publish("", { Type: "SubscriptionConfirmation", Token: "t", SubscribeURL: `${elsewhere.url}/` });
    expect((await readCallbacks()).kinds).toEqual(["unauthenticated", "malformed"]);
    expect(elsewhere.requests).toEqual([]);
  });

  it("throws while the certificate cannot be had, so that SNS sends again, and then keeps it", async () => {
    const { simulator, adapter, takeCallbacks } = await connect("ses");
    await simulator.publish("Successfully validated");
    const [request] = await takeCallbacks();
    simulator.failNext("query_error");
    await expect(adapter.readCallback(request)).rejects.toThrow("HTTP 500");
    expect((await adapter.readCallback(request)).kind).toBe("read");
    await simulator.stop();
    expect((await adapter.readCallback(request)).kind).toBe("read");
  });
});

describe("SendGrid", () => {
  const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  async function post(events) {
    const verificationKey = publicKey.export({ type: "spki", format: "der" }).toString("base64");
    const adapter = await openAdapter({
      type: "sendgrid",
      apiKey: "k",
      verificationKey,
      baseUrl: (await listen()).url,
    });
    const body = JSON.stringify(events);
    const headers = {
      "x-twilio-email-event-webhook-timestamp": "1",
      "x-twilio-email-event-webhook-signature": sign("sha256", Buffer.from(`1${body}`), privateKey).toString("base64"),
    };
    return adapter.readCallback({ method: "POST", url: "", headers, body: Buffer.from(body) });
  }

  it.each([
    [{ event: "bounce", type: "bounce", status: "5.7.26" }, "message blocked"],
    [{ event: "bounce", type: "bounce", status: "5.1.8" }, "message blocked"],
    [{ event: "bounce", type: "blocked", status: "5.1.1" }, "message blocked"],
    [{ event: "bounce", type: "bounce", status: "550", reason: "550 5.7.1 Refused" }, "message blocked"],
    [{ event: "bounce", type: "bounce", status: "5.3.4" }, "message message_too_large"],
    [{ event: "bounce", type: "expired" }, "message undelivered"],
    [{ event: "dropped", reason: "Unsubscribed Address" }, "recipient recipient_opted_out"],
    [{ event: "dropped", reason: "Invalid" }, "recipient invalid_address"],
    [{ event: "dropped", reason: "Invalid", email: "李@example.com" }, "message invalid_address"],
    [{ event: "dropped", reason: "Spam Content" }, "message undelivered"],
    [{ event: "deferred" }, "accepted"],
  ])("reads %j as %s, with no notice about the address", async (event, expected) => {
    const { reports, notices } = await post([{ email: "ada@example.com", sg_message_id: "m1.filter-1.0", ...event }]);
    expect([gists(reports), reports[0].verdict.providerId, notices]).toEqual([[expected], "m1", []]);
  });

  it("takes only dead addresses from its list of bounces", async () => {
    const bounces = [
      { email: "dead@example.com", status: "5.1.1", reason: "550 5.1.1 No such user" },
      { email: "full@example.com", status: "5.2.2", reason: "552 5.2.2 Mailbox full" },
      { email: "dmarc@example.com", status: "550", reason: "550 5.7.26 Unauthenticated email" },
    ];
    const server = await listen(({ url }) => ({ body: url.includes("/bounces") ? bounces : [] }));
    const adapter = await openAdapter({ type: "sendgrid", apiKey: "k", baseUrl: server.url });
    expect(actions(await collect(adapter.listSuppressions([])))).toEqual(["suppress dead@example.com hard_bounce"]);
  });

  it("reads the good events of an array that holds odd ones", async () => {
    const odd = [null, 7, { event: "open", sg_message_id: "m0" }, { event: "group_unsubscribe", email: "a@b.example" }];
    const result = await post([...odd, { event: "delivered", sg_message_id: "m1", counterfoil_attempt: { a: 1 } }]);
    expect(result).toMatchObject({ reports: [{ attemptId: undefined, verdict: { providerId: "m1" } }], notices: [] });
  });
});

describe.each(["twilio", "vonage"])("%s by callback", (type) => {
  it.each([
    ["STOP", ["suppress +12025550123 opted_out"]],
    [" Stop. ", ["suppress +12025550123 opted_out"]],
    ["start", ["lift +12025550123 opted_out"]],
    ["Please don't stop", []],
    ["Cancel my order", []],
    ["HELP", []],
  ])("reads the reply %j", async (text, expected) => {
    const { simulator, readCallbacks } = await connect(type);
    await simulator.reply("+12025550123", text);
    const { kinds, notices } = await readCallbacks();
    expect([kinds, actions(notices)]).toEqual([["read"], expected]);
  });

  it("learns of an opt-out from the next send", async () => {
    const { simulator, adapter, readCallbacks } = await connect(type);
    simulator.suppress("+12025550123", "opted_out");
    const answer = await adapter.sendOne(sms());
    expect([gist(answer), ...gists((await readCallbacks()).reports)].at(-1)).toBe("recipient recipient_opted_out");
  });
});

describe("Twilio's look-up", () => {
  it("passes over the same text from before the attempt", async () => {
    const { adapter } = await connect("twilio");
    const message = sms();
    await adapter.sendOne(message);
    expect(await adapter.lookUp(queryFor(message))).toHaveLength(1);
    expect(await adapter.lookUp({ ...queryFor(message), startedAt: new Date(Date.now() + 3_600_000) })).toEqual([]);
  });

  it("does not report an absence beside a text that Twilio may have rewritten", async () => {
    const { adapter } = await connect("twilio");
    await adapter.sendOne(sms({ text: "It's paid: https://short.example/a" }));
    const query = queryFor(sms({ text: "It’s paid: https://acme.example/receipts/1" }));
    await expect(adapter.lookUp(query)).rejects.toThrow("rewritten");
    await expect(adapter.lookUp(query)).rejects.toThrow(InconclusiveSearchError);
  });

  const redacted = { sid: "SM1", status: "sent", body: "", date_created: "Tue, 01 Jan 2999 00:00:00 +0000" };
  it.each([
    ["a redacted text", { messages: [redacted] }],
    ["a list with no end", { messages: [], next_page_uri: "/next" }],
  ])("can never tell from %s", async (_, body) => {
    const { url } = await listen(() => ({ body }));
    const adapter = await openAdapter({ type: "twilio", accountSid: "AC1", authToken: "token", baseUrl: url });
    await expect(adapter.lookUp(queryFor(sms()))).rejects.toThrow(InconclusiveSearchError);
  });
});

describe("a Vonage text in three segments", () => {
  const long = () => sms({ text: "a".repeat(400) });

  it("is delivered only when all three are, however often one is reported", async () => {
    const { adapter, takeCallbacks } = await connect("vonage");
    await adapter.sendOne(long());
    const [first, second, third] = (await takeCallbacks()).filter(({ url }) => url.includes("status=delivered"));
    const seen = [];
    for (const receipt of [third, third, first, first, second, third]) {
      seen.push(...gists((await adapter.readCallback(receipt)).reports));
    }
    expect(seen).toEqual(["noted", "noted", "noted", "noted", "delivered", "delivered"]);
  });

  it("is confirmed by a process that did not send it", async () => {
    const { simulator, readCallbacks } = await connect("vonage");
    await (await openAdapter(simulator.settings)).sendOne(long());
    expect(gists((await readCallbacks()).reports).slice(-3)).toEqual(["noted", "noted", "delivered"]);
  });

  it("fails when a segment does", async () => {
    const { simulator, adapter, readCallbacks } = await connect("vonage");
    simulator.failNext("blocked");
    await adapter.sendOne(long());
    expect(gists((await readCallbacks()).reports).slice(-3)).toEqual(Array(3).fill("message blocked"));
  });
});
