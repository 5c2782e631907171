import type { Transaction } from "../db/database.js";
import { together } from "../db/together.js";
import type { Lane } from "../ledger/model/states.js";
import type { CarriedEvent } from "../ledger/store/digest-members.js";
import type { Attachment, Channel } from "../providers/adapter.js";
import type { Preferences, Profile } from "../recipients/consent.js";
import type { AttachmentSummary, DisplayHeaders } from "../templates/payload.js";
import { readTenants, type Tenant } from "../tenants/tenants.js";
import { attachCarriedEvents } from "./digests.js";

/** Bounds what one page holds in memory: the events' data, and again the rendered messages. */
export const PAGE_BYTES = 16 * 1024 * 1024;

/** An event's `email`. */
export interface EventEmail {
  from?: string;
  replyTo?: string;
  cc?: string[];
  bcc?: string[];
  headers?: Record<string, string>;
  displayHeaders?: DisplayHeaders;
}

/** An event's `content`. */
export interface OwnContent {
  email?: { subject: string; text?: string; html?: string };
  sms?: { text: string };
}

/** A cc or bcc of one recipient's email. */
export interface Copy {
  /** The recipient id of its task. */
  id: string;
  address: string | null;
}

export interface StoredEvent {
  tenant: string;
  id: string;
  type: string;
  occurredAt: number;
  sendAt: number | null;
  expiresAt: number | null;
  batch: string | null;
  lane: Lane;
  channels: Channel[] | null;
  shadowChannels: Channel[];
  templateRevision: number | null;
  tallied: boolean;
  /** Null once it has been purged. */
  data: Record<string, unknown> | null;
  brand: string | null;
  email: EventEmail | null;
  content: OwnContent | null;
  /** Only with `content`. */
  category: string | null;
  /** Its tenant, with the brands. Undefined for a tenant that is being erased. */
  owner: Tenant | undefined;
  attachments: AttachmentSummary[] | null;
  cancelled: "event_cancelled" | "batch_cancelled" | null;
  /** Set only for a digest. */
  carried?: CarriedEvent[];
}

export interface EventRecipientKey {
  /** Left out, it is the transaction's. */
  tenant?: string;
  eventId: string;
  recipientId: string;
  copy?: Copy;
}

/** One recipient of one event, with all that is needed to decide for them. */
export interface EventRecipient {
  event: StoredEvent;
  recipientId: string;
  /** As given with the event. Null once erased or purged. */
  given: Profile | null;
  stored: Profile | null;
  preferences: Preferences | null;
  /** Set when the message is not for the recipient, but is this copy of their email. */
  copy?: Copy;
}

const READ_EVENTS = `
  select tenant, id, type, counterfoil.to_ms(occurred_at) as "occurredAt", counterfoil.to_ms(send_at) as "sendAt",
    counterfoil.to_ms(expires_at) as "expiresAt", batch, lane, to_json(channels) as channels,
    to_json(shadow_channels) as "shadowChannels", template_revision as "templateRevision", tallied, data,
    brand, email, content, category,
    case when attachment_count > 0 then (
      select json_agg(json_strip_nulls(json_build_object('filename', filename, 'contentType', content_type,
        'sha256', encode(sha256, 'hex'), 'size', octet_length(content), 'contentId', content_id)) order by position)
      from counterfoil.all_attachments where tenant = page.tenant and event_id = page.id) end as attachments,
    coalesce(
      (select 'event_cancelled' from counterfoil.all_cancellations
        where tenant = page.tenant and scope = 'event' and key = page.id),
      case when batch is not null then (select 'batch_cancelled' from counterfoil.all_cancellations
        where tenant = page.tenant and scope = 'batch' and key = page.batch) end) as cancelled
  from (
    select e.*, sum(e.data_bytes) over (order by wanted.n rows unbounded preceding) - e.data_bytes as bytes_before
    from unnest($1::text[], $2::text[]) with ordinality as wanted (tenant, id, n),
      lateral (select * from counterfoil.all_events where tenant = wanted.tenant and id = wanted.id offset 0) e) page
  where bytes_before < $3`;

// Each look-up is a subquery of its own, so that it uses the whole key however empty the table's statistics are.
const READ_RECIPIENTS = `
  select stored.profile as stored, stored.preferences, (
    select fields from counterfoil.all_event_recipients
    where tenant = wanted.tenant and event_id = wanted.event_id and recipient_id = wanted.recipient_id) as given
  from unnest($1::text[], $2::text[], $3::text[]) with ordinality as wanted (tenant, event_id, recipient_id, n)
  left join lateral (
    select * from counterfoil.all_recipients where tenant = wanted.tenant and id = wanted.recipient_id offset 0) stored on true
  order by wanted.n`;

// For an event that was recorded before its template existed. Whoever gets here first decides for every page.
const PIN_REVISIONS = `
  with pinnable as (
    select e.tenant, e.id, counterfoil.latest_revision(e.tenant, e.type) as latest
    from unnest($1::text[], $2::text[]) as wanted (tenant, id)
    join counterfoil.all_events e on e.tenant = wanted.tenant and e.id = wanted.id
    where counterfoil.latest_revision(e.tenant, e.type) is not null
    order by e.tenant, e.id for no key update of e)
  update counterfoil.all_events e set template_revision = coalesce(template_revision, latest)
  from pinnable where e.tenant = pinnable.tenant and e.id = pinnable.id
  returning e.tenant, e.id, template_revision as revision`;

const READ_ATTACHMENTS = `
  select filename, content_type as "contentType", content, content_id as "contentId" from counterfoil.all_attachments
  where tenant = $1 and event_id = $2 order by position`;

type Person = Pick<EventRecipient, "given" | "stored" | "preferences">;
type EventKey = Pick<StoredEvent, "tenant" | "id">;

/** A tenant's id has no space in it. */
export function eventKeyText({ tenant, id }: EventKey): string {
  return `${tenant} ${id}`;
}

function keyColumns(events: EventKey[]): string[][] {
  return [events.map(({ tenant }) => tenant), events.map(({ id }) => id)];
}

async function pinRevisions(tx: Transaction, events: Map<string, StoredEvent>): Promise<void> {
  const unpinned = [...events.values()].filter(
    ({ templateRevision, content, data }) => templateRevision === null && content === null && data !== null,
  );
  if (unpinned.length === 0) return;
  for (const pinned of await tx.query<EventKey & { revision: number }>(PIN_REVISIONS, keyColumns(unpinned))) {
    (events.get(eventKeyText(pinned)) as StoredEvent).templateRevision = pinned.revision;
  }
}

/** In order, leaving out those whose event is missing or does not fit the page. */
export async function loadEventRecipients<Key extends EventRecipientKey>(
  tx: Transaction,
  keys: Key[],
): Promise<(Key & EventRecipient)[]> {
  const eventKeys = keys.map(({ tenant = tx.tenant, eventId }) => ({ tenant, id: eventId }));
  const texts = eventKeys.map(eventKeyText);
  const distinct = new Map(texts.map((text, index) => [text, eventKeys[index] as EventKey]));
  const [loaded, people, tenants] = await together([
    tx.query<StoredEvent>(READ_EVENTS, [...keyColumns([...distinct.values()]), PAGE_BYTES]),
    tx.query<Person>(READ_RECIPIENTS, [...keyColumns(eventKeys), keys.map(({ recipientId }) => recipientId)]),
    readTenants(
      tx,
      eventKeys.map(({ tenant }) => tenant),
    ),
  ]);
  for (const event of loaded) event.owner = tenants.get(event.tenant);
  const events = new Map(loaded.map((event) => [eventKeyText(event), event]));
  await pinRevisions(tx, events);
  await attachCarriedEvents(tx, loaded);

  const recipients: (Key & EventRecipient)[] = [];
  for (const [index, key] of keys.entries()) {
    const event = events.get(texts[index] as string);
    const { given, stored, preferences } = people[index] as Person;
    if (!event) continue;
    recipients.push(Object.assign({ event, given, stored, preferences: key.copy ? null : preferences }, key));
  }
  return recipients;
}

export async function readAttachments(tx: Transaction, { tenant, id }: EventKey): Promise<Attachment[]> {
  const files = await tx.query<Attachment>(READ_ATTACHMENTS, [tenant, id]);
  return files.map(({ contentId, ...file }) => (contentId ? { ...file, contentId } : file));
}

/** Each field as the event gave it, or else as it is stored. */
export function profileOf({ given, stored }: EventRecipient): Profile {
  // Erased: what has been stored under the id since then must not be joined to this event.
  if (given === null) return {};
  return {
    name: given.name ?? stored?.name,
    email: given.email ?? stored?.email,
    phone: given.phone ?? stored?.phone,
    locale: given.locale ?? stored?.locale,
    timeZone: given.timeZone ?? stored?.timeZone,
    optIn: given.optIn ?? stored?.optIn,
    data: given.data ?? stored?.data,
  };
}
