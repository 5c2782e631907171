import { createPublicKey, type KeyObject, verify } from "node:crypto";
import { z } from "zod";
import { readJson } from "../answers.js";
import { HttpClient } from "../http.js";

const envelopeSchema = z.object({
  Type: z.enum(["Notification", "SubscriptionConfirmation", "UnsubscribeConfirmation"]),
  Message: z.string(),
  MessageId: z.string(),
  Subject: z.string().nullish(),
  SubscribeURL: z.string().nullish(),
  Timestamp: z.string(),
  Token: z.string().nullish(),
  TopicArn: z.string(),
  Signature: z.string(),
  SignatureVersion: z.enum(["1", "2"]),
  SigningCertURL: z.string(),
});
export type Envelope = z.infer<typeof envelopeSchema>;

const NOTIFICATION_FIELDS = ["Message", "MessageId", "Subject", "Timestamp", "TopicArn", "Type"] as const;
const CONFIRMATION_FIELDS = ["Message", "MessageId", "SubscribeURL", "Timestamp", "Token", "TopicArn", "Type"] as const;
const CERTIFICATE_PATH = /^\/SimpleNotificationService-\w+\.pem$/;

export function snsOriginOf(topicArn: string): string {
  const [, partition, , region] = topicArn.split(":");
  return `https://sns.${region}.amazonaws.com${partition === "aws-cn" ? ".cn" : ""}`;
}

/** One SNS topic. It connects only to its own origin, whatever URL a message names. */
export class Topic {
  private readonly origin: string;
  private readonly http: HttpClient;
  /** Signing keys by their certificate's path. Only a certificate that SNS served is added, so the map stays small. */
  private readonly keys = new Map<string, KeyObject>();

  constructor(
    private readonly arn: string,
    baseUrl: string,
    timeoutMs: number,
  ) {
    this.origin = new URL(baseUrl).origin;
    this.http = new HttpClient(this.origin, timeoutMs);
  }

  /** The envelope, if SNS signed it for this topic. Throws when SNS cannot be reached, so that it is sent again. */
  async authenticate(body: Buffer): Promise<Envelope | undefined> {
    const envelope = readJson(body.toString(), envelopeSchema);
    // Any AWS customer can get a valid signature, on a topic of their own.
    if (envelope?.TopicArn !== this.arn) return undefined;
    const key = await this.keyAt(envelope.SigningCertURL);
    if (!key) return undefined;
    const fields = envelope.Type === "Notification" ? NOTIFICATION_FIELDS : CONFIRMATION_FIELDS;
    const signed = fields.map((name) => (typeof envelope[name] === "string" ? `${name}\n${envelope[name]}\n` : ""));
    const hash = envelope.SignatureVersion === "1" ? "sha1" : "sha256";
    return verify(hash, Buffer.from(signed.join("")), key, Buffer.from(envelope.Signature, "base64"))
      ? envelope
      : undefined;
  }

  /** False when the URL is not this topic's SNS. */
  async confirmSubscription(subscribeUrl: string): Promise<boolean> {
    const path = this.pathOf(subscribeUrl);
    if (!path) return false;
    const { status } = await this.http.get(path);
    if (status !== 200) throw new Error(`SNS answered the subscription's confirmation with HTTP ${status}`);
    return true;
  }

  close(): Promise<void> {
    return this.http.close();
  }

  private pathOf(text: string): string | undefined {
    const url = URL.canParse(text) ? new URL(text) : undefined;
    return url?.origin === this.origin ? url.pathname + url.search : undefined;
  }

  private async keyAt(certificateUrl: string): Promise<KeyObject | undefined> {
    const path = this.pathOf(certificateUrl);
    if (!path || !CERTIFICATE_PATH.test(path)) return undefined;
    if (!this.keys.has(path)) {
      const { status, text } = await this.http.get(path);
      if (status === 403 || status === 404) return undefined;
      if (status !== 200) throw new Error(`SNS answered for its certificate with HTTP ${status}`);
      this.keys.set(path, createPublicKey(text));
    }
    return this.keys.get(path);
  }
}
