// Reads the latest real events of a type, a page at a time, each with one recipient to render it for.
import { type Config, isSensitive } from "../../config/config.js";
import type { Database } from "../../db/database.js";
import type { Channel } from "../../providers/adapter.js";
import type { Profile } from "../../recipients/consent.js";
import { DEFAULT_CATEGORY } from "../../templates/definition.js";

const PAGE_SIZE = 100;
const PAGE_BYTES = 1024 * 1024;

export interface RecentEvent {
  id: string;
  occurredAt: Date;
  channels: Channel[] | null;
  brand: string | null;
  data: Record<string, unknown>;
  recipientId: string;
  profile: Profile;
}

interface Listed {
  id: string;
  revision: number | null;
  bytes: number;
}

const LIST = `
  select id, template_revision as revision, data_bytes as bytes from counterfoil.events e
  where type = $1 and purged = 'nothing' and content is null
    and not exists (select from counterfoil.digest_members where digest_event_id = e.id)
  order by recorded_at desc limit $2`;

const CATEGORIES = `
  select revision, definition ->> 'category' as category from counterfoil.usable_template_revisions
  where type = $1 and revision = any($2::int[])`;

// `purge_early` marks an event whose data may name someone who was erased.
const READ = `
  select e.id, e.occurred_at as "occurredAt", e.channels, e.brand, e.data, given.recipient_id as "recipientId",
    jsonb_strip_nulls(coalesce(stored.profile, '{}')) || jsonb_strip_nulls(given.fields) as profile
  from unnest($1::text[]) with ordinality as wanted (id, n)
  join counterfoil.events e on e.id = wanted.id
  cross join lateral (
    select recipient_id, fields from counterfoil.event_recipients where event_id = e.id order by recipient_id limit 1) given
  left join counterfoil.recipients stored on stored.id = given.recipient_id
  where e.data is not null and not e.purge_early and given.fields is not null
  order by wanted.n`;

export interface RecentEvents {
  /**
   * How many events were found, including those that `pages` leaves out: the sensitive, the erased, and those with no
   * recipient.
   */
  listed: number;
  /** Newest first. `asked` counts the events that a page stands for. */
  pages: AsyncIterable<{ events: RecentEvent[]; asked: number }>;
  readable: number;
}

async function* pagesOf(db: Database, events: readonly Listed[]): RecentEvents["pages"] {
  let ids: string[] = [];
  let bytes = 0;
  for (const [index, event] of events.entries()) {
    ids.push(event.id);
    bytes += event.bytes;
    if (ids.length < PAGE_SIZE && bytes < PAGE_BYTES && index < events.length - 1) continue;
    // Each page has a transaction of its own, so that no connection is held while its events are rendered.
    yield {
      events: await db.transaction((tx) => tx.query<RecentEvent>(READ, [ids]), { byIndex: true }),
      asked: ids.length,
    };
    [ids, bytes] = [[], 0];
  }
}

/**
 * An event is sensitive if its own revision's category is, or any of `categories`. A draft cannot get at a sensitive
 * event by naming another category, since the event's data is then never read.
 */
export async function readRecentEvents(
  { db, config }: { db: Database; config: Config },
  type: string,
  limit: number,
  categories: readonly string[],
): Promise<RecentEvents> {
  const isHidden = (category: string | null): boolean => isSensitive(config, category ?? DEFAULT_CATEGORY);
  const listed = await db.transaction((tx) => tx.query<Listed>(LIST, [type, limit]), { byIndex: true });
  const revisions = [...new Set(listed.map(({ revision }) => revision))];
  const used = await db.query<{ revision: number; category: string | null }>(CATEGORIES, [type, revisions]);
  const hidden = new Set<number | null>(used.filter((row) => isHidden(row.category)).map((row) => row.revision));
  const readable = categories.some(isHidden) ? [] : listed.filter(({ revision }) => !hidden.has(revision));
  return { listed: listed.length, readable: readable.length, pages: pagesOf(db, readable) };
}
