import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject, randomUUID, sign } from "node:crypto";
import { accessKeyIdOf, isSignedWith } from "./aws-signature.js";
import { type Callback, USUAL_RETRIES } from "./callbacks.js";
import { type Incoming, type Refusals, type Reply, SimulatedHttpProvider, type Submission } from "./http-provider.js";
import { readMime } from "./mime.js";
import type { Taken } from "./provider.js";
import type { MessageContent, Outcome, ReceivedMessage, SesSimulator, Simulator, SimulatorOptions } from "./types.js";

const REGION = "us-east-1";
const ACCESS_KEY_ID = "SIMULATEDSESKEY";
const SECRET_ACCESS_KEY = "simulated-ses-secret";
const CONFIGURATION_SET = "simulated";
const TOPIC_ARN = `arn:aws:sns:${REGION}:000000000000:simulated-ses-events`;
/** A page token holds characters that a query string must escape. */
const TOKEN_PREFIX = "a+b/c==";

interface SendEmail {
  Destination: { ToAddresses: [string] };
  Content: { Raw: { Data: string } };
  EmailTags?: { Name: string; Value: string }[];
  ConfigurationSetName?: string;
}

const BOUNCES: Partial<Record<Outcome, [bounceType: string, bounceSubType: string, status: string]>> = {
  hard_bounce: ["Permanent", "General", "5.1.1"],
  suppressed: ["Permanent", "OnAccountSuppressionList", "5.1.1"],
  soft_bounce: ["Transient", "MailboxFull", "5.2.2"],
  blocked: ["Transient", "ContentRejected", "5.7.1"],
};

function exception(status: number, type: string, message: string): Reply {
  return { status, headers: { "x-amzn-errortype": type }, body: { message } };
}

let ownKey: KeyObject | undefined;

/** SES and the SNS topic of its events, at one address. It takes raw messages, to one recipient. */
export class AmazonSesSimulator extends SimulatedHttpProvider implements SesSimulator {
  readonly channel = "email";
  isSubscribed = false;

  protected readonly refusals: Refusals = {
    unauthorized: exception(403, "UnrecognizedClientException", "The security token is invalid."),
    malformed: exception(400, "BadRequestException", "The request could not be read."),
    not_found: exception(404, "NotFoundException", "Not found."),
    error_500: exception(500, "InternalFailure", "Internal failure."),
    unavailable: exception(503, "ServiceUnavailable", "Service unavailable."),
    throttle: exception(429, "TooManyRequestsException", "Maximum sending rate exceeded."),
    over_quota: exception(429, "TooManyRequestsException", "Daily message quota exceeded."),
    reject_sender: exception(400, "MessageRejected", "Email address is not verified."),
    account_blocked: exception(400, "MessageRejected", "Sending paused for this account."),
  };

  /** Only messages that were sent with the configuration set have events, and so an entry. */
  private readonly tags = new Map<ReceivedMessage, Record<string, string[]>>();
  private readonly token = randomUUID();
  private readonly certificatePath = `/SimpleNotificationService-${randomUUID().replaceAll("-", "")}.pem`;
  private readonly key: KeyObject;
  private readonly certificate: string;

  constructor(options: SimulatorOptions) {
    super(options);
    ownKey ??= generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey;
    this.key = options.certificate ? createPrivateKey(options.certificate.key) : ownKey;
    // Node cannot issue a certificate, so without one the bare public key is served in its place.
    this.certificate =
      options.certificate?.cert ?? createPublicKey(this.key).export({ type: "spki", format: "pem" }).toString();
  }

  get settings(): Simulator["settings"] {
    return {
      type: "ses",
      baseUrl: this.baseUrl,
      snsBaseUrl: this.baseUrl,
      region: REGION,
      accessKeyId: ACCESS_KEY_ID,
      secretAccessKey: SECRET_ACCESS_KEY,
      configurationSet: CONFIGURATION_SET,
      topicArn: TOPIC_ARN,
    };
  }

  subscribe(): Promise<void> {
    const query = new URLSearchParams({ Action: "ConfirmSubscription", TopicArn: TOPIC_ARN, Token: this.token });
    const confirmation = {
      Type: "SubscriptionConfirmation",
      Token: this.token,
      SubscribeURL: `${this.baseUrl}/?${query}`,
    };
    return this.publish("You have chosen to subscribe.", confirmation);
  }

  publish(message: string, fields: Record<string, string> = {}): Promise<void> {
    return this.callbacks.send(this.signedEnvelope(message, fields));
  }

  protected async route(incoming: Incoming): Promise<Reply | Submission> {
    const { method, url, body } = incoming;
    if (url.pathname === this.certificatePath) return this.query(() => ({ status: 200, body: this.certificate }));
    if (url.searchParams.get("Action") === "ConfirmSubscription" && url.searchParams.get("Token") === this.token) {
      this.isSubscribed = true;
      return { status: 200, headers: { "content-type": "text/xml" }, body: "<ConfirmSubscriptionResponse/>" };
    }
    const isSend = method === "POST" && url.pathname === "/v2/email/outbound-emails";
    if (isSend) this.tally.requests++;
    if (this.revoked || accessKeyIdOf(incoming) !== ACCESS_KEY_ID) return this.refusals.unauthorized;
    if (!isSignedWith(incoming, SECRET_ACCESS_KEY, REGION, "ses")) {
      return exception(403, "InvalidSignatureException", "The request's signature does not match.");
    }
    if (url.pathname === "/v2/email/account") {
      return this.query(() => ({ status: 200, body: { SendingEnabled: true, ProductionAccessEnabled: true } }));
    }
    if (url.pathname === "/v2/email/suppression/addresses") return this.query(() => this.list(url.searchParams));
    const [, listed] = /^\/v2\/email\/suppression\/addresses\/([^/]+)$/.exec(url.pathname) ?? [];
    if (listed) return this.query(() => this.entry(method, decodeURIComponent(listed)));
    if (!isSend) return this.refusals.not_found;
    const request: SendEmail = JSON.parse(body.toString());
    const [to] = request.Destination.ToAddresses;
    const content = await readMime(Buffer.from(request.Content.Raw.Data, "base64"), this.keepBodies);
    return { recipients: [to], process: (taken) => this.send(request, { ...content, to }, taken) };
  }

  protected callbacksFor(message: ReceivedMessage, step: "accepted" | Outcome): Callback[] {
    const tags = this.tags.get(message);
    if (!tags || !this.callbackUrl) return [];
    const timestamp = new Date(message.acceptedAt).toISOString();
    const mail = { messageId: message.providerId, timestamp, destination: [message.to], tags };
    return this.signedEnvelope(JSON.stringify({ mail, ...eventOf(message.to, step) }), {});
  }

  private send(
    { EmailTags = [], ConfigurationSetName: set }: SendEmail,
    content: MessageContent,
    taken: Taken[],
  ): Reply {
    if (set && set !== CONFIGURATION_SET) return exception(404, "NotFoundException", "No such configuration set.");
    if (EmailTags.some(({ Name, Value }) => !/^[\w-]+$/.test(Name + Value))) return this.refusals.malformed;
    if (this.isRefusedSender(content.from)) {
      const identities = `The following identities failed the check in region ${REGION.toUpperCase()}: ${content.from}`;
      return exception(400, "MessageRejected", `Email address is not verified. ${identities}`);
    }
    // A suppressed address is accepted like any other, and bounces afterwards.
    const fault = this.suppressions().has(content.to.toLowerCase()) ? "suppressed" : this.drawMessageFault(content.to);
    if (fault === "invalid_address") return exception(400, "BadRequestException", "Illegal address");
    if (fault === "unknown_refusal") return exception(400, "MessageRejected", "Refused under a new rule.");
    if (fault === "reject") return exception(400, "MessageRejected", "The message contains a virus.");
    const tags = Object.fromEntries(EmailTags.map(({ Name, Value }) => [Name, [Value]]));
    const one = this.take(`${randomUUID()}-000000`, { ...content, attemptId: tags.counterfoil_attempt?.[0] }, fault);
    taken.push(one);
    if (set) this.tags.set(one.message, tags);
    return { status: 200, body: { MessageId: one.message.providerId } };
  }

  /** Reads or deletes one entry, which is found only by its exact spelling. */
  private entry(method: string, EmailAddress: string): Reply {
    const entry = this.suppressions().get(EmailAddress.toLowerCase());
    if (entry?.address !== EmailAddress) return this.refusals.not_found;
    if (method === "DELETE") {
      this.unsuppress(EmailAddress);
      return { status: 200, body: {} };
    }
    const Reason = entry.reason === "complaint" ? "COMPLAINT" : "BOUNCE";
    return { status: 200, body: { SuppressedDestination: { EmailAddress, Reason, LastUpdateTime: entry.at / 1000 } } };
  }

  private list(query: URLSearchParams): Reply {
    const start = Number(query.get("NextToken")?.replace(TOKEN_PREFIX, "") ?? 0);
    const end = start + Number(query.get("PageSize") ?? 1000);
    const all = [...this.suppressions().values()];
    const SuppressedDestinationSummaries = all.slice(start, end).map(({ address, reason, at }) => ({
      EmailAddress: address,
      Reason: reason === "complaint" ? "COMPLAINT" : "BOUNCE",
      LastUpdateTime: at / 1000,
    }));
    return {
      status: 200,
      body: { SuppressedDestinationSummaries, NextToken: end < all.length ? TOKEN_PREFIX + end : undefined },
    };
  }

  private signedEnvelope(Message: string, overrides: Record<string, string>): Callback[] {
    if (!this.callbackUrl) return [];
    const { SignatureVersion = "1", SigningCertURL = this.baseUrl + this.certificatePath, ...others } = overrides;
    const Timestamp = new Date().toISOString();
    const fields = {
      Type: "Notification",
      MessageId: randomUUID(),
      TopicArn: TOPIC_ARN,
      Message,
      Timestamp,
      ...others,
    };
    const lines = Object.entries(fields)
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .flat();
    const signature = sign(
      SignatureVersion === "1" ? "sha1" : "sha256",
      Buffer.from(`${lines.join("\n")}\n`),
      this.key,
    );
    const body = JSON.stringify({
      ...fields,
      SignatureVersion,
      SigningCertURL,
      Signature: signature.toString("base64"),
    });
    const headers = { "content-type": "text/plain; charset=UTF-8", "x-amz-sns-message-type": fields.Type };
    return [{ url: this.callbackUrl, method: "POST", headers, body, retries: USUAL_RETRIES }];
  }
}

function eventOf(emailAddress: string, step: "accepted" | Outcome): object {
  if (step === "accepted") return { eventType: "Send", send: {} };
  if (step === "delivered") {
    return { eventType: "Delivery", delivery: { recipients: [emailAddress], smtpResponse: "250 2.0.0 OK" } };
  }
  if (step === "complaint") {
    const complaint = {
      complainedRecipients: [{ emailAddress }],
      complaintFeedbackType: "abuse",
      complaintSubType: null,
    };
    return { eventType: "Complaint", complaint };
  }
  const [bounceType, bounceSubType, status] = BOUNCES[step] ?? [];
  const bouncedRecipients = [{ emailAddress, status, diagnosticCode: `smtp; 550 ${status}` }];
  return { eventType: "Bounce", bounce: { bounceType, bounceSubType, bouncedRecipients } };
}
