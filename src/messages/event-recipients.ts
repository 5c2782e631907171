import type { Transaction } from "../db/database.js";
import { together } from "../db/together.js";
import type { Lane } from "../ledger/model/states.js";
import type { Channel } from "../providers/adapter.js";
import type { Preferences, Profile } from "../recipients/consent.js";
import type { AttachmentSummary } from "../templates/payload.js";

/** Bounds what one page holds in memory: the events' data, and again the rendered messages. */
export const PAGE_BYTES = 16 * 1024 * 1024;

export interface StoredEvent {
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
  attachments: AttachmentSummary[] | null;
  cancelled: "event_cancelled" | "batch_cancelled" | null;
}

export interface EventRecipientKey {
  eventId: string;
  recipientId: string;
}

/** One recipient of one event, with all that is needed to decide for them. */
export interface EventRecipient {
  event: StoredEvent;
  recipientId: string;
  /** As given with the event. Null once erased or purged. */
  given: Profile | null;
  stored: Profile | null;
  preferences: Preferences | null;
}

const READ_EVENTS = `
  select id, type, counterfoil.to_ms(occurred_at) as "occurredAt", counterfoil.to_ms(send_at) as "sendAt",
    counterfoil.to_ms(expires_at) as "expiresAt", batch, lane, channels, shadow_channels as "shadowChannels",
    template_revision as "templateRevision", tallied, data,
    case when attachment_count > 0 then (
      select json_agg(json_build_object('filename', filename, 'contentType', content_type,
        'sha256', encode(sha256, 'hex'), 'size', octet_length(content)) order by position)
      from counterfoil.attachments where event_id = id) end as attachments,
    (select scope || '_cancelled' from counterfoil.cancellations where scope = 'event' and key = id
      union all
      select scope || '_cancelled' from counterfoil.cancellations where scope = 'batch' and key = batch
      limit 1) as cancelled
  from (
    select e.*, sum(e.data_bytes) over (order by wanted.n) - e.data_bytes as bytes_before
    from unnest($1::text[]) with ordinality as wanted (id, n) join counterfoil.events e using (id)) page
  where bytes_before < $2`;

const READ_RECIPIENTS = `
  select given.fields as given, stored.profile as stored, stored.preferences
  from unnest($1::text[], $2::text[]) with ordinality as wanted (event_id, recipient_id, n)
  left join counterfoil.event_recipients given using (event_id, recipient_id)
  left join counterfoil.recipients stored on stored.id = wanted.recipient_id
  order by wanted.n`;

// For an event that was recorded before its template existed. Whoever gets here first decides for every page.
const PIN_REVISIONS = `
  with pinnable as (
    select id, counterfoil.latest_revision(e.tenant, e.type) as latest
    from counterfoil.events e where id = any($1::text[])
      and counterfoil.latest_revision(e.tenant, e.type) is not null
    order by id for no key update)
  update counterfoil.events e set template_revision = coalesce(template_revision, latest)
  from pinnable where e.id = pinnable.id returning e.id, template_revision as revision`;

type Person = Pick<EventRecipient, "given" | "stored" | "preferences">;

function recipientsOf<Key extends EventRecipientKey>(
  keys: Key[],
  events: Map<string, StoredEvent>,
  people: Person[],
): (Key & EventRecipient)[] {
  const recipients: (Key & EventRecipient)[] = [];
  for (const [index, key] of keys.entries()) {
    const event = events.get(key.eventId);
    const { given, stored, preferences } = people[index] as Person;
    if (event) recipients.push(Object.assign({ event, given, stored, preferences }, key));
  }
  return recipients;
}

/** In order, leaving out those whose event is missing or does not fit the page. */
export async function loadEventRecipients<Key extends EventRecipientKey>(
  tx: Transaction,
  keys: Key[],
): Promise<(Key & EventRecipient)[]> {
  const eventIds = keys.map(({ eventId }) => eventId);
  const [loaded, people] = await together([
    tx.query<StoredEvent>(READ_EVENTS, [[...new Set(eventIds)], PAGE_BYTES]),
    tx.query<Person>(READ_RECIPIENTS, [eventIds, keys.map(({ recipientId }) => recipientId)]),
  ]);
  const events = new Map(loaded.map((event) => [event.id, event]));
  const unpinned = loaded.filter(({ templateRevision }) => templateRevision === null).map(({ id }) => id);
  if (unpinned.length > 0) {
    for (const { id, revision } of await tx.query<{ id: string; revision: number }>(PIN_REVISIONS, [unpinned])) {
      (events.get(id) as StoredEvent).templateRevision = revision;
    }
  }
  return recipientsOf(keys, events, people);
}

/** Each field as the event gave it, or else as it is stored. */
export function profileOf({ given, stored }: EventRecipient): Profile {
  // Erased: what has been stored under the id since then must not be joined to this event.
  if (given === null) return {};
  return {
    name: given?.name ?? stored?.name,
    email: given?.email ?? stored?.email,
    phone: given?.phone ?? stored?.phone,
    locale: given?.locale ?? stored?.locale,
    timeZone: given?.timeZone ?? stored?.timeZone,
    optIn: given?.optIn ?? stored?.optIn,
    data: given?.data ?? stored?.data,
  };
}
