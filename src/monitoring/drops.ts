// Reads what `pipeline/record/drops.ts` has counted.

import type { Queryable } from "../db/database.js";

/** A shop with few sales gets few webhooks, so a dropped one is remembered for a week. */
export const DROPS_KEPT_MS = 7 * 86_400_000;

/** Since the installation began. `source` is the name in the settings. */
export interface SourceDrop {
  source: string;
  cause: string;
  count: number;
  lastAt: Date;
}

export interface RecentDrop {
  /** The kind of source, and its name in the settings. */
  source: string;
  name: string;
  cause: string;
  /** Empty when there is none. */
  subject: string;
  count: number;
  firstAt: Date;
  lastAt: Date;
  /** When the source last accepted a request. Null for a source that does not record it. */
  acceptedAt: Date | null;
}

// A checkout must not update a row that others share, so events with a bad tenant have no counter. They are counted
// from their refusals, up to the latest 10,000.
const READ_TOTALS = `
  select source, cause, count, last_at as "lastAt" from counterfoil.source_drops
  union all
  select 'recording', 'bad_tenant', count(*), max(at)
  from (select at from counterfoil.all_refusals where field = 'tenant' order by at desc limit 10000) refused
  having count(*) > 0
  order by source, cause`;

// A refusal for an unknown tenant is left out once a tenant that was created after it has recorded that event.
const READ_RECENT = `
  with newest_tenants as materialized (select id, created_at from counterfoil.tenants order by created_at desc limit 5)
  select recent.*, accepted.last_at as "acceptedAt" from (
    select source, name, cause, subject, sum(count)::bigint as count, min(first_at) as "firstAt", max(last_at) as "lastAt"
    from counterfoil.hourly_drops where last_at > counterfoil.now() - $1 * interval '1 millisecond'
    group by source, name, cause, subject
    union all
    select 'recording', 'recording', 'bad_tenant', '', count(*), min(at), max(at) from (
      select at, event_id from counterfoil.all_refusals
      where field = 'tenant' and at > counterfoil.now() - $1 * interval '1 millisecond' order by at desc limit 200) refused
    where not exists (
      select from newest_tenants created, lateral (
        select from counterfoil.all_events where tenant = created.id and id = refused.event_id offset 0) recorded
      where created.created_at >= refused.at)
    having count(*) > 0) recent
  left join counterfoil.source_acceptances accepted using (source, name)
  order by "lastAt" desc`;

export function readDrops(db: Queryable): Promise<SourceDrop[]> {
  return db.query<SourceDrop>(READ_TOTALS);
}

/** The latest first. The counts are kept by the hour, so they can begin up to an hour before the span. */
export function readRecentDrops(db: Queryable, spanMs: number = DROPS_KEPT_MS): Promise<RecentDrop[]> {
  return db.query<RecentDrop>(READ_RECENT, [spanMs]);
}
