// The answers here are written out, not taken from a simulator. Only class `recipient` suppresses at once.
import { describe, expect, it } from "vitest";
import { verdictOfBounce } from "../../src/providers/postmark/codes.js";
import { classifyReply } from "../../src/providers/smtp/replies.js";
import { verdictOfMessage } from "../../src/providers/twilio/codes.js";
import { email, gist, LEASED, listen, openAdapter, sms } from "./support.js";

const SETTINGS = {
  postmark: { token: "t" },
  twilio: { accountSid: "AC1", authToken: "t" },
  ses: { region: "us-east-1", accessKeyId: "k", secretAccessKey: "s" },
  sendgrid: { apiKey: "k" },
  vonage: { apiKey: "k", apiSecret: "s" },
};

const NOT_VERIFIED = "Email address is not verified. The following identities failed the check in region EU-WEST-1:";

async function answering(type, answer) {
  const server = await listen(typeof answer === "function" ? answer : () => answer);
  const adapter = await openAdapter({ type, baseUrl: server.url, ...SETTINGS[type] });
  const send = (overrides) => adapter.sendOne(adapter.channels[0] === "sms" ? sms(overrides) : email(overrides));
  return { adapter, send, requests: server.requests };
}

async function verdictOn(type, answer, overrides) {
  const { send, requests } = await answering(type, answer);
  const verdict = await send(overrides);
  expect(requests).toHaveLength(1);
  return verdict;
}

describe.each(Object.keys(SETTINGS))("%s", (type) => {
  it.each([
    [200, "uncertain unreadable_response"],
    [302, "transient_provider provider_unavailable"],
    [400, "unknown message_rejected"],
    [401, "account bad_credentials"],
    [404, "transient_provider provider_unavailable"],
    [413, "message message_too_large"],
    [502, "uncertain provider_error"],
    [504, "uncertain provider_error"],
  ])("reads a proxy's page with HTTP %i as %s", async (status, expected) => {
    const answer = { status, headers: { "content-type": "text/html", location: "/" }, body: "<html></html>" };
    expect(gist(await verdictOn(type, answer))).toBe(expected);
  });

  it("passes on Retry-After", async () => {
    const verdict = await verdictOn(type, { status: 429, headers: { "retry-after": "30" } });
    expect(verdict).toMatchObject({ class: "transient_provider", retryAfterMs: 30_000 });
  });
});

describe("Postmark", () => {
  const ERRORS = [
    [406, "Inactive recipient", "recipient provider_suppressed"],
    [300, "Invalid 'To' address: 'x'.", "recipient invalid_address"],
    [300, "Error parsing 'To': Illegal email domain", "recipient invalid_address"],
    [300, "Invalid 'From' address: 'To'.", "sender sender_rejected"],
    [300, "Invalid 'ReplyTo' address: 'x'.", "unknown message_rejected"],
    [411, "Forbidden attachment type", "message message_rejected"],
    [400, "No sender signature", "sender sender_rejected"],
    [405, "Out of credits", "account provider_over_quota"],
    [412, "Pending approval", "account account_blocked"],
    [1235, "Unknown stream", "sender sender_rejected"],
    [101, "Internal error", "uncertain provider_error"],
    [98765, "A new code", "unknown message_rejected"],
  ];

  it.each(ERRORS)("reads %i (%s) as %s, for an item or the request", async (ErrorCode, Message, expected) => {
    expect(gist(await verdictOn("postmark", { body: [{ ErrorCode, Message }] }))).toBe(expected);
    expect(gist(await verdictOn("postmark", { status: 422, body: { ErrorCode, Message } }))).toBe(expected);
  });

  it.each([
    [406, "recipient provider_suppressed"],
    [1235, "sender sender_rejected"],
  ])("does not let %i on a newsletter's stream stop receipts", async (ErrorCode, expected) => {
    expect(gist(await verdictOn("postmark", { body: [{ ErrorCode }] }, { stream: "news" }))).toBe(expected);
  });

  it("does not suppress an international address that Postmark cannot read", async () => {
    const answer = { body: [{ ErrorCode: 300, Message: "Invalid 'To' address" }] };
    expect(gist(await verdictOn("postmark", answer, { to: "李@example.com" }))).toBe("message invalid_address");
  });

  it("is uncertain of a whole batch when results are missing", async () => {
    const { adapter } = await answering("postmark", { body: [{ MessageID: "1" }] });
    const verdicts = await adapter.send([email(), email()], LEASED);
    expect(verdicts.map(({ status }) => status)).toEqual(["uncertain", "uncertain"]);
  });

  it("finds the one message for which a whole batch is refused, and sends each other once", async () => {
    const taken = [];
    const { adapter } = await answering("postmark", ({ body }) => {
      const batch = JSON.parse(body).map(({ To }) => To);
      if (batch.includes("3@example.com")) return { status: 422, body: { ErrorCode: 411 } };
      taken.push(...batch);
      return { body: batch.map((MessageID) => ({ MessageID })) };
    });
    const recipients = [0, 1, 2, 3, 4, 5, 6].map((n) => `${n}@example.com`);
    const verdicts = await adapter.send(
      recipients.map((to) => email({ to })),
      LEASED,
    );
    expect(verdicts.map(({ providerId, reason }) => providerId ?? reason)).toEqual(
      recipients.with(3, "message_rejected"),
    );
    expect(taken).toEqual(recipients.toSpliced(3, 1));
  });

  it("finds the one sender for which a whole batch is refused, and asks no more when there is only one", async () => {
    const { adapter, requests } = await answering("postmark", ({ body }) => {
      const batch = JSON.parse(body);
      if (batch.some(({ From }) => From === "news@acme.example")) return { status: 422, body: { ErrorCode: 400 } };
      return { body: batch.map(({ To }) => ({ MessageID: To })) };
    });
    const news = () => email({ from: "news@acme.example" });
    const verdicts = await adapter.send([news(), email(), news(), email()], LEASED);
    expect(verdicts.map((verdict) => verdict.class ?? verdict.status).join()).toBe("sender,accepted,sender,accepted");
    expect(requests).toHaveLength(3);
  });

  it.each([
    ["HardBounce", "smtp;550 5.7.26 Unauthenticated email", "message blocked"],
    ["HardBounce", "smtp;552 5.2.2 Over quota", "soft_bounce soft_bounce"],
    ["SoftBounce", "smtp;550 5.1.1 No such user", "recipient hard_bounce"],
  ])("reads a %s that says %j as %s", (Type, Details, expected) => {
    expect(gist(verdictOfBounce({ Type, Details, Inactive: true }, "outbound"))).toBe(expected);
  });

  it.each([
    ["HardBounce", true, "recipient hard_bounce"],
    ["SoftBounce", false, "soft_bounce soft_bounce"],
    ["SoftBounce", true, "recipient provider_suppressed"],
    ["DMARCPolicy", false, "message blocked"],
    ["SpamNotification", false, "message blocked"],
    ["SpamComplaint", true, "complained"],
    ["Transient", false, "noted"],
    ["AutoResponder", false, "noted"],
    ["SomethingNew", false, "noted"],
  ])("reads a %s bounce (inactive: %s) as %s", (Type, Inactive, expected) => {
    expect(gist(verdictOfBounce({ Type, Inactive }, "outbound"))).toBe(expected);
  });
});

describe("Twilio", () => {
  it.each([
    [21610, "recipient recipient_opted_out"],
    [21211, "recipient invalid_address"],
    [21614, "recipient invalid_address"],
    [30005, "soft_bounce soft_bounce"],
    [30003, "message undelivered"],
    [30007, "message blocked"],
    [21617, "message message_too_large"],
    [21408, "message destination_not_allowed"],
    [30034, "message destination_not_allowed"],
    [21212, "unknown sender_rejected"],
    [21660, "sender sender_rejected"],
    [21702, "transient_provider provider_unavailable"],
    [21703, "transient_message destination_not_allowed"],
    ...[21704, 21705, 20005, 20010, 10001, 21472].map((code) => [code, "account account_blocked"]),
    [20008, "account bad_credentials"],
    [20404, "account bad_credentials"],
    [30001, "transient_provider provider_throttled"],
    [30002, "account account_blocked"],
    [30410, "uncertain provider_error"],
  ])("reads %i as %s, in an answer or a status", async (code, expected) => {
    expect(gist(await verdictOn("twilio", { status: 400, body: { code } }))).toBe(expected);
    expect(gist(verdictOfMessage({ sid: "SM1", status: "failed", error_code: String(code) }))).toBe(expected);
  });

  it("does not suppress on a code that it does not know", async () => {
    expect(await verdictOn("twilio", { status: 400, body: { code: 29999 } })).toMatchObject({ class: "unknown" });
    expect(verdictOfMessage({ sid: "SM1", status: "failed", error_code: 39999 })).toMatchObject({ class: "message" });
  });

  it("reads a Messaging Service that does not exist as the account's fault, though it comes as a 404", async () => {
    expect(gist(await verdictOn("twilio", { status: 404, body: { code: 21701 } }))).toBe("account account_blocked");
  });
});

describe("SES", () => {
  it.each([
    [429, "TooManyRequestsException", "Maximum sending rate exceeded.", "transient_provider provider_throttled"],
    [400, "ThrottlingException", "Daily message quota exceeded.", "transient_provider provider_over_quota"],
    [400, "SendingPausedException", "Paused", "account account_blocked"],
    [400, "MailFromDomainNotVerifiedException", "Not verified", "sender sender_rejected"],
    [404, "NotFoundException", "No such configuration set", "account account_blocked"],
    [403, "AccessDeniedException", "Not authorized", "account account_blocked"],
    [403, "InvalidSignatureException", "Signature expired", "account bad_credentials"],
    [400, "MessageRejected", "Email address is not verified.", "unknown sender_rejected"],
    [400, "MessageRejected", `${NOT_VERIFIED} receipts@acme.example`, "sender sender_rejected"],
    [400, "MessageRejected", `${NOT_VERIFIED} ada@example.com`, "unknown sender_rejected"],
    [400, "MessageRejected", "Sending paused for this account.", "account account_blocked"],
    [400, "MessageRejected", "Account is paused", "account account_blocked"],
    [400, "MessageRejected", "Something new about paused@example.com", "unknown message_rejected"],
    [400, "MessageRejected", "Virus", "message message_rejected"],
    // SES does not say whose address it means.
    [400, "BadRequestException", "Illegal address", "unknown message_rejected"],
    [500, "InternalFailure", "Oops", "uncertain provider_error"],
    [503, "ServiceUnavailable", "Later", "uncertain provider_error"],
  ])("reads %i %s (%s) as %s, with no retry", async (status, name, message, expected) => {
    const answer = { status, headers: { "x-amzn-errortype": name }, body: { message } };
    expect(gist(await verdictOn("ses", answer))).toBe(expected);
  });
});

describe("SendGrid", () => {
  it.each([
    [400, "personalizations.0.to.0.email", "Does not contain a valid address.", "recipient invalid_address"],
    [400, "from.email", "Does not contain a valid address.", "sender sender_rejected"],
    [400, "reply_to.email", "Does not contain a valid address.", "unknown message_rejected"],
    [400, "personalizations.0.to", "The to array is required", "message message_rejected"],
    [403, "from", "Not a verified Sender Identity", "sender sender_rejected"],
    [403, null, "access forbidden", "account account_blocked"],
    [401, null, "Maximum credits exceeded", "account provider_over_quota"],
    [500, "from", "Oops", "uncertain provider_error"],
  ])("reads %i on %s (%s) as %s", async (status, field, message, expected) => {
    expect(gist(await verdictOn("sendgrid", { status, body: { errors: [{ field, message }] } }))).toBe(expected);
  });

  it("waits for the end of the rate limit's window", async () => {
    const headers = { "x-ratelimit-reset": String(Math.floor(Date.now() / 1000) + 600) };
    const { retryAfterMs } = await verdictOn("sendgrid", { status: 429, headers });
    expect(retryAfterMs).toBeGreaterThan(400_000);
    expect(retryAfterMs).toBeLessThanOrEqual(600_000);
  });
});

describe("Vonage", () => {
  it.each([
    [["1"], "transient_provider provider_throttled"],
    [["3"], "unknown message_rejected"],
    [["4"], "account bad_credentials"],
    [["5"], "uncertain provider_error"],
    [["7"], "recipient provider_suppressed"],
    [["9"], "account provider_over_quota"],
    [["15"], "unknown sender_rejected"],
    [["33"], "recipient invalid_address"],
    [["777"], "unknown message_rejected"],
    [["0", "0"], "handed_off"],
    [["1", "1"], "transient_provider provider_throttled"],
    // Half a text has gone, or may have.
    [["0", "1"], "uncertain provider_error"],
    [["1", "5"], "uncertain provider_error"],
    [[], "uncertain unreadable_response"],
  ])("reads the segments %j as %s", async (statuses, expected) => {
    const body = { messages: statuses.map((status) => ({ status, "message-id": "M1" })) };
    expect(gist(await verdictOn("vonage", { body }))).toBe(expected);
  });
});

describe("SMTP", () => {
  it.each([
    ["rcpt", "550 5.1.1 <sender@example.com>: Recipient address rejected: User unknown", "recipient hard_bounce"],
    ["rcpt", "550-5.1.1 No such account\n550 5.1.1 Check for typos", "recipient hard_bounce"],
    ["rcpt", "556 5.1.10 Null MX", "recipient hard_bounce"],
    ["rcpt", "501 5.1.3 Bad syntax", "recipient invalid_address"],
    ["rcpt", "550 No such user", "soft_bounce soft_bounce"],
    ["rcpt", "552 5.2.2 Mailbox full", "soft_bounce soft_bounce"],
    ["rcpt", "550 5.7.1 Not allowed", "unknown blocked"],
    ["rcpt", "550 Listed on a blacklist", "unknown blocked"],
    ["rcpt", "550 5.1.1 Sender address rejected: User unknown", "unknown sender_rejected"],
    ["rcpt", "554 5.7.1 Relay access denied", "unknown sender_rejected"],
    ["rcpt", "553 5.1.8 Bad sender domain", "sender sender_rejected"],
    ["rcpt", "552 Too many recipients", "transient_message deferred"],
    ["rcpt", "450 4.2.0 Greylisted", "transient_message deferred"],
    ["rcpt", "452 4.2.2 Mailbox full", "transient_message deferred"],
    ["rcpt", "452 4.3.1 No storage", "transient_provider provider_over_quota"],
    ["rcpt", "421 4.7.0 Too many messages", "transient_provider provider_throttled"],
    ["rcpt", "530 5.7.0 Authenticate first", "account bad_credentials"],
    ["mail", "550 5.1.1 Unknown", "sender sender_rejected"],
    ["mail", "552 5.3.4 Too big", "message message_too_large"],
    ["data", "550 5.1.1 Unknown", "unknown message_rejected"],
    ["data", "550 5.7.26 DMARC failed", "sender sender_rejected"],
    ["data", "554 5.6.0 Bad content", "message message_rejected"],
    ["mail", "552 5.2.2 Mailbox full", "account provider_over_quota"],
    ["rcpt", "550 This account is suspended", "unknown message_rejected"],
    ["rcpt", "550 5.4.1 Recipient address rejected: Access denied", "unknown message_rejected"],
    ["rcpt", "550 5.2.1 The user is receiving mail at a rate that prevents delivery", "soft_bounce soft_bounce"],
    ["data", "554 5.2.2 mailbox full; STOREDRV.Deliver.Exception:QuotaExceededException", "soft_bounce soft_bounce"],
    ["data", "550 5.7.1 Refused by policy", "message blocked"],
    ["data", "554 5.7.1 Rejected as spam", "message blocked"],
    ["data", "552 Message size exceeds the maximum", "message message_too_large"],
    ["data", "552 Monthly plan used up", "unknown message_rejected"],
    ["auth", "535 5.7.8 Wrong password", "account bad_credentials"],
    ["auth", "454 4.7.0 Try later", "transient_provider provider_unavailable"],
    ["connect", "554 No service", "account account_blocked"],
  ])("reads, at %s, %j as %s", (stage, reply, expected) => {
    expect(gist(classifyReply(stage, reply))).toBe(expected);
  });

  it.each([
    ["554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException", "account provider_over_quota"],
    ["554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException", "account provider_over_quota"],
    ["554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException", "account account_blocked"],
    ["554 5.2.0 STOREDRV.Submission.Exception:SendAsDeniedException", "sender sender_rejected"],
    ["554 5.2.252 SendAsDenied; a@acme.example not allowed to send as b@acme.example", "sender sender_rejected"],
    ...[1, 2, 3, 4, 5].map((n) => [`550 5.2.25${n} Sender throttled due to errors`, "account account_blocked"]),
    ["432 4.3.2 Concurrent connections limit exceeded", "transient_provider provider_throttled"],
    ["550 5.4.5 Daily user sending quota exceeded", "account provider_over_quota"],
    ["550-5.4.5 Daily user sending\n550 5.4.5 limit exceeded", "account provider_over_quota"],
    ["550 5.7.1 Daily SMTP relay sending limit exceeded for this customer", "account provider_over_quota"],
    ["550 The from address does not match a verified Sender Identity", "sender sender_rejected"],
    ["403 You are not authorized to send from that email address", "sender sender_rejected"],
    ["451 Authentication failed: Maximum credits exceeded", "account provider_over_quota"],
    ["554 Message rejected: Email address is not verified", "unknown sender_rejected"],
    ["554 Access denied: User is not authorized", "account account_blocked"],
    ["454 Throttling failure: Daily message quota exceeded", "account provider_over_quota"],
    ["454 Throttling failure: Maximum sending rate exceeded", "transient_provider provider_throttled"],
    ["554 Message rejected: Sending paused for this account", "account account_blocked"],
    ["421 Domain acme.example is not allowed to send: activate it", "account account_blocked"],
  ])("reads a hosted relay's %j as %s, before or after the body", (reply, expected) => {
    expect(["rcpt", "data"].map((stage) => gist(classifyReply(stage, reply)))).toEqual([expected, expected]);
  });

  it("blames a recipient only for a permanent refusal of RCPT TO with an address's or mailbox's code", () => {
    const blamed = new Set();
    for (const stage of ["connect", "auth", "mail", "rcpt", "data"]) {
      for (const code of [421, 450, 452, 501, 550, 552, 553, 554]) {
        for (let status = 0; status < 8 * 32; status++) {
          const enhanced = `${Math.floor(code / 100)}.${status >> 5}.${status % 32}`;
          if (classifyReply(stage, `${code} ${enhanced} No`).class === "recipient") blamed.add(`${stage} ${enhanced}`);
        }
      }
    }
    expect([...blamed]).toEqual(["1.1", "1.2", "1.3", "1.6", "1.10", "2.1"].map((status) => `rcpt 5.${status}`));
  });
});
