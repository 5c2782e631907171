// Records a submitted message, so that each recipient gets it once however often it is submitted.
import { createHmac, randomBytes } from "node:crypto";
import { senderDomain } from "../../channels/email/sender.js";
import { isSensitive } from "../../config/config.js";
import { DEFAULT_TENANT, type Queryable } from "../../db/database.js";
import type { RecordResult } from "../../features/events/schema.js";
import type { Caller } from "../../features/keys/keys.js";
import { senderObjection } from "../../messages/sender.js";
import { recordEvents } from "../../pipeline/record/record.js";
import { forTenant, type Services } from "../../services.js";
import { sha256 } from "../../sha256.js";
import { DEFAULT_CATEGORY } from "../../templates/definition.js";
import { readTenants, type Tenant } from "../../tenants/tenants.js";
import type { SubmittedMessage } from "./message.js";
import { SmtpRefusal, unsupported } from "./refusal.js";

export type SubmitServices = Pick<Services, "db" | "config" | "log" | "signals" | "templates">;

export interface Submission {
  message: SubmittedMessage;
  /** The addresses of the `RCPT` commands, normalized. */
  recipients: string[];
  caller: Caller;
  key: string;
}

const DEFAULT_TYPE = "smtp";
const ID_LENGTH = 32;
/** Leaves room in an event's id for the suffix of a later recipient. */
const MAX_OWN_ID_LENGTH = 180;

const RECIPIENTS_OF_EVENT = "select recipient_id as id from counterfoil.event_recipients where event_id = $1 limit 101";

/** The event's fields, by the names that the message's author knows. */
const HEADER_OF_FIELD: Record<string, string> = {
  id: "X-Counterfoil-Id",
  type: "X-Counterfoil-Type",
  category: "X-Counterfoil-Category",
  "content.email.subject": "Subject",
  "email.from": "From",
  "email.replyTo": "Reply-To",
  "email.headers": "The message",
};

async function tenantOf(db: Queryable, { caller, message }: Submission): Promise<Tenant> {
  const id = message.options.Tenant ?? caller.tenant ?? DEFAULT_TENANT;
  const isOwn = id === (caller.tenant ?? id) && !id.includes("\0");
  const tenant = isOwn ? (await readTenants(db, [id])).get(id) : undefined;
  if (tenant) return tenant;
  throw new SmtpRefusal("wrong_tenant", "X-Counterfoil-Tenant names no tenant that this key may use", caller.keyName);
}

/** All of the event but its id and recipients. */
function eventOf({ options, subject, text, html, email, attachments }: SubmittedMessage): object {
  return {
    type: options.Type ?? DEFAULT_TYPE,
    category: options.Category,
    data: options.Order === undefined ? undefined : { orderId: options.Order },
    content: { email: { subject, text, html } },
    email,
    attachments: attachments.length > 0 ? attachments : undefined,
  };
}

/** The content is part of the id, because some programs give every message the same Message-ID. */
function idOf({ config }: SubmitServices, { message, key }: Submission, event: object): string {
  const { options, identity } = message;
  if (options.Id !== undefined) {
    if (options.Id.length <= MAX_OWN_ID_LENGTH) return options.Id;
    throw unsupported("X-Counterfoil-Id", `may have ${MAX_OWN_ID_LENGTH} characters`);
  }
  // With no Message-ID or Date, a repeat looks like a second message with the same words. Losing a message is worse
  // than doubling one, so each gets a new id.
  if (identity === undefined) return `smtp-${randomBytes(ID_LENGTH / 2).toString("hex")}`;
  // The id is kept after the content is wiped, and a short code could be guessed from a plain hash. So a sensitive
  // message's hash is keyed with the API key, which is stored nowhere.
  const secret = isSensitive(config, options.Category ?? DEFAULT_CATEGORY) ? key : "";
  const digest = createHmac("sha256", secret).update(JSON.stringify([identity, event]));
  return `smtp-${digest.digest("hex").slice(0, ID_LENGTH)}`;
}

function refusalOf({ field = "event", problem = "" }: RecordResult): SmtpRefusal {
  if (field === "content" || field === "attachments" || problem.includes("5 MB")) {
    const limits = "The text and HTML may be 1 MB in all, and there may be 10 attachments of 5 MB in all";
    return new SmtpRefusal("too_large", limits, field === "content" ? "body" : "attachments");
  }
  return unsupported(HEADER_OF_FIELD[field] ?? field.replace(/^email\.(displayH|h)eaders\./, ""), problem);
}

async function record(services: SubmitServices, event: object, id: string, addresses: string[]): Promise<RecordResult> {
  const recipients = addresses.toSorted().map((address) => ({ id: address, email: address }));
  const [result] = (await recordEvents(services, [{ ...event, id, recipients }])) as [RecordResult];
  if (result.status === "invalid") throw refusalOf(result);
  return result;
}

async function recipientsOf(db: Queryable, id: string): Promise<string[]> {
  return (await db.query<{ id: string }>(RECIPIENTS_OF_EVENT, [id])).map((recipient) => recipient.id);
}

/**
 * Records the event with these recipients or, if it exists, with those that it has. The database then judges only
 * whether the content is the same.
 */
async function recordFirst(
  services: SubmitServices,
  event: object,
  id: string,
  recipients: string[],
): Promise<{ status: RecordResult["status"]; covered: string[] }> {
  let stored = await recipientsOf(services.db, id);
  if (stored.length === 0) {
    const { status } = await record(services, event, id, recipients);
    if (status !== "conflict") return { status, covered: recipients };
    // Another connection may have recorded it for other recipients in the meantime.
    stored = await recipientsOf(services.db, id);
    if (stored.length === 0) return { status, covered: [] };
  }
  return { status: (await record(services, event, id, stored)).status, covered: stored };
}

/** Resolves once the message is committed for every recipient. */
export async function submit(all: SubmitServices, submission: Submission): Promise<{ id: string; isRepeat: boolean }> {
  const { message, recipients } = submission;
  const tenant = await tenantOf(all.db, submission);
  const { from } = message.email;
  const objection = senderObjection(all.config, tenant, "email", from);
  if (objection) {
    const subject = `${senderDomain(from) ?? "no domain"} for the tenant ${tenant.id}`;
    throw new SmtpRefusal("sender_not_allowed", objection.detail ?? "", subject);
  }

  const services = forTenant(all, tenant.id);
  const event = eventOf(message);
  const id = idOf(services, submission, event);
  const first = await recordFirst(services, event, id, recipients);
  if (first.status === "conflict" && message.options.Id !== undefined) {
    throw new SmtpRefusal("id_conflict", "This X-Counterfoil-Id was already used for other content");
  }
  let isRepeat = first.status !== "created";
  // One message can come in several transactions, as when Bcc is sent apart. An event cannot gain recipients, so each
  // later recipient gets a separate event. Its id depends only on the message and the address, so a repeat is
  // recognized whoever else it is sent to.
  for (const address of recipients.filter((each) => !first.covered.includes(each))) {
    const suffix = sha256(`${id} ${address}`).toString("hex").slice(0, 16);
    if ((await record(services, event, `${id}~${suffix}`, [address])).status === "created") isRepeat = false;
  }
  return { id, isRepeat };
}
