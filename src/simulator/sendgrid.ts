import {
  createECDH,
  createHash,
  createPrivateKey,
  createPublicKey,
  type KeyObject,
  randomUUID,
  sign,
} from "node:crypto";
import { type Callback, USUAL_RETRIES } from "./callbacks.js";
import { type Incoming, type Refusals, type Reply, SimulatedHttpProvider, type Submission } from "./http-provider.js";
import type { Taken } from "./provider.js";
import type { Outcome, ReceivedMessage, Simulator, SuppressionReason } from "./types.js";

const API_KEY = "SG.simulated";

interface Mailbox {
  email: string;
  name?: string;
}

interface Mail {
  personalizations: [{ to: [Mailbox]; custom_args?: Record<string, string> }];
  custom_args?: Record<string, string>;
  from: Mailbox;
  reply_to?: Mailbox;
  subject?: string;
  content: { type: string; value: string }[];
  headers?: Record<string, string>;
  attachments?: { filename: string; type: string; content: string; disposition?: string; content_id?: string }[];
}

const EVENTS: Record<"accepted" | Outcome, object> = {
  accepted: { event: "processed" },
  delivered: { event: "delivered", response: "250 2.0.0 OK" },
  hard_bounce: { event: "bounce", type: "bounce", status: "5.1.1", reason: "550 5.1.1 No such mailbox" },
  soft_bounce: { event: "bounce", type: "blocked", status: "5.2.2", reason: "552 5.2.2 Mailbox full" },
  blocked: { event: "bounce", type: "blocked", status: "5.7.1", reason: "554 5.7.1 Refused by policy" },
  complaint: { event: "spamreport" },
  suppressed: { event: "dropped", reason: "Bounced Address" },
};

const LISTS = new Map<string, SuppressionReason | undefined>([
  ["/v3/suppression/bounces", "hard_bounce"],
  ["/v3/suppression/spam_reports", "complaint"],
  ["/v3/suppression/unsubscribes", "opted_out"],
  ["/v3/suppression/invalid_emails", undefined],
]);

const GLOBAL_UNSUBSCRIBES = "/v3/asm/suppressions/global";
const ENTRY_PATH =
  /^(\/v3\/suppression\/(?:bounces|spam_reports|invalid_emails)|\/v3\/asm\/suppressions\/global)\/([^/]+)$/;

/** Derived from a fixed text, so that a configuration written for one run fits the next. */
function fixedSigningKey(): KeyObject {
  const scalar = createHash("sha256").update("simulated-sendgrid-key").digest();
  const curve = createECDH("prime256v1");
  curve.setPrivateKey(scalar);
  const point = curve.getPublicKey();
  const [d, x, y] = [scalar, point.subarray(1, 33), point.subarray(33)].map((part) => part.toString("base64url"));
  return createPrivateKey({ format: "jwk", key: { kty: "EC", crv: "P-256", d, x, y } });
}

function problem(status: number, message: string, field: string | null = null): Reply {
  return { status, body: { errors: [{ message, field, help: null }] } };
}

const formatMailbox = ({ name, email }: Mailbox): string => (name ? `${name} <${email}>` : email);

/** Takes one recipient a request. It has no activity search, which the adapter does not use. */
export class SendGridSimulator extends SimulatedHttpProvider {
  readonly channel = "email";

  protected readonly refusals: Refusals = {
    unauthorized: problem(401, "The provided authorization grant is invalid, expired, or revoked"),
    malformed: problem(400, "Bad Request"),
    not_found: problem(404, "Not found"),
    error_500: problem(500, "Internal server error"),
    unavailable: problem(503, "Service unavailable"),
    throttle: problem(429, "Too many requests"),
    over_quota: problem(401, "Maximum credits exceeded"),
    reject_sender: problem(403, "The from address does not match a verified Sender Identity", "from"),
    account_blocked: problem(403, "Access forbidden"),
  };

  private readonly key = fixedSigningKey();
  private readonly customArguments = new Map<ReceivedMessage, Record<string, string>>();

  get settings(): Simulator["settings"] {
    const verificationKey = createPublicKey(this.key).export({ type: "spki", format: "der" }).toString("base64");
    return { type: "sendgrid", baseUrl: this.baseUrl, apiKey: API_KEY, verificationKey };
  }

  protected route({ method, url, headers, body }: Incoming): Reply | Submission {
    const isSend = method === "POST" && url.pathname === "/v3/mail/send";
    if (isSend) this.tally.requests++;
    if (this.revoked || headers.authorization !== `Bearer ${API_KEY}`) return this.refusals.unauthorized;
    if (url.pathname === "/v3/scopes") return this.query(() => ({ status: 200, body: { scopes: ["mail.send"] } }));
    const [, list, address] = ENTRY_PATH.exec(url.pathname) ?? [];
    if (list && address) return this.query(() => this.entry(method, list, decodeURIComponent(address)));
    if (!isSend) return LISTS.has(url.pathname) ? this.query(() => this.list(url)) : this.refusals.not_found;
    const mail: Mail = JSON.parse(body.toString());
    return { recipients: [mail.personalizations[0].to[0].email], process: (taken) => this.send(mail, taken) };
  }

  protected callbacksFor(message: ReceivedMessage, step: "accepted" | Outcome): Callback[] {
    if (!this.callbackUrl) return [];
    const timestamp = Math.floor(Date.now() / 1000);
    // A bounce that comes back after delivery no longer names its message.
    const isLateBounce = step === "hard_bounce" && message.outcomes.includes("delivered");
    const messageIds = isLateBounce
      ? {}
      : { ...this.customArguments.get(message), sg_message_id: `${message.providerId}.recvd-0` };
    const body = `${JSON.stringify([{ ...messageIds, ...EVENTS[step], email: message.to, timestamp, sg_event_id: randomUUID() }])}\r\n`;
    const headers = {
      "content-type": "application/json",
      "x-twilio-email-event-webhook-timestamp": String(timestamp),
      "x-twilio-email-event-webhook-signature": sign("sha256", Buffer.from(timestamp + body), this.key).toString(
        "base64",
      ),
    };
    return [{ url: this.callbackUrl, method: "POST", headers, body, retries: USUAL_RETRIES }];
  }

  private send(mail: Mail, taken: Taken[]): Reply {
    const [{ to: recipients, custom_args }] = mail.personalizations;
    const to = recipients[0].email;
    if (mail.content.length === 0 || mail.content.some(({ value }) => !value)) {
      return problem(400, "The content value must be at least one character long.", "content");
    }
    if (mail.attachments?.length === 0) return problem(400, "There must be at least one attachment.", "attachments");
    if (this.isRefusedSender(mail.from.email)) return this.refusals.reject_sender;
    // A suppressed address is accepted like any other, and dropped afterwards.
    const fault = this.suppressions().has(to.toLowerCase()) ? "suppressed" : this.drawMessageFault(to);
    if (fault === "invalid_address")
      return problem(400, "Does not contain a valid address.", "personalizations.0.to.0.email");
    if (fault === "unknown_refusal") return problem(400, "Refused under a new rule.");
    if (fault === "reject") return problem(400, "The subject is not allowed.", "subject");
    const customArguments = { ...mail.custom_args, ...custom_args };
    const part = (wanted: string): string | undefined => mail.content.find(({ type }) => type === wanted)?.value;
    const content = {
      attemptId: customArguments.counterfoil_attempt,
      from: formatMailbox(mail.from),
      to,
      replyTo: mail.reply_to && formatMailbox(mail.reply_to),
      subject: mail.subject,
      text: part("text/plain"),
      html: part("text/html"),
      headers: Object.fromEntries(
        Object.entries(mail.headers ?? {}).map(([name, value]) => [name.toLowerCase(), value]),
      ),
      attachments: (mail.attachments ?? []).map(({ filename, type, content, disposition, content_id }) => ({
        filename,
        contentType: type,
        content: Buffer.from(content, "base64"),
        ...(disposition === "inline" && { contentId: content_id }),
      })),
    };
    const one = this.take(randomUUID().replaceAll("-", ""), content, fault);
    taken.push(one);
    this.customArguments.set(one.message, customArguments);
    return { status: 202, headers: { "x-message-id": one.message.providerId } };
  }

  /** Reads or deletes one address's entry on one list. */
  private entry(method: string, list: string, email: string): Reply {
    const reason = list === GLOBAL_UNSUBSCRIBES ? "opted_out" : LISTS.get(list);
    const isListed = reason !== undefined && this.suppressions().get(email.toLowerCase())?.reason === reason;
    if (method === "DELETE") {
      if (isListed) this.unsuppress(email);
      return isListed ? { status: 204 } : this.refusals.not_found;
    }
    if (list === GLOBAL_UNSUBSCRIBES) return { status: 200, body: isListed ? { recipient_email: email } : {} };
    return { status: 200, body: isListed ? [{ email }] : [] };
  }

  private list({ pathname, searchParams }: URL): Reply {
    const offset = Number(searchParams.get("offset") ?? 0);
    const limit = Math.min(Number(searchParams.get("limit") ?? 500), 500);
    const listed = [...this.suppressions().values()].filter(({ reason }) => reason === LISTS.get(pathname));
    const body = listed
      .slice(offset, offset + limit)
      .map(({ address, at }) => ({ email: address, created: Math.floor(at / 1000) }));
    return { status: 200, body };
  }
}
