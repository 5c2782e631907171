// A message that was only emailed has no task with a phone number, so it is found through the person who has that number.

import { hashAddress } from "../../channels/address.js";
import type { Config } from "../../config/config.js";
import type { Queryable } from "../../db/database.js";
import { searchedTenants } from "../../db/searched-tenants.js";
import { type SearchPage, tasksOfEventRecipients, untextedTasks } from "../../ledger/store/search.js";
import { isWantedPhone, type Spellings } from "./spellings.js";

/** Numbers given with an event are not indexed, since an index would slow every checkout. Only the newest events are read. */
const MAX_EVENTS_READ = 10_000;

const STORED_WITH_PHONE = `
  select stored.* from ${searchedTenants("$2")}, lateral (
    select tenant, id, profile ->> 'phone' as phone from counterfoil.all_recipients
    where tenant = owner.tenant and right(regexp_replace(profile ->> 'phone', '[^0-9]', '', 'g'), 7) = $1
      and profile ->> 'phone' is not null offset 0) stored`;

// The index by age spans tenants, so to find a small tenant's events in it, Postgres would read everyone's. Such a
// tenant's events are all read, by their key.
const IS_SMALL_TENANT = `
  $1 <> '*' and not exists (select from counterfoil.all_events where tenant = $1 order by id offset $2)`;

const NEWEST_EVENTS = `
  select tenant, id, tallied from counterfoil.all_events where purged = 'nothing' and $1 in ('*', tenant)`;

const GIVEN_WITH_PHONE = `
  with size as (select ${IS_SMALL_TENANT} as is_small)
  select events.tenant, event_id as "eventId", recipient_id as "recipientId", fields ->> 'phone' as phone
  from (
    (${NEWEST_EVENTS} and $3::text is null and not (select is_small from size)
      order by coalesce(active_at, recorded_at) desc limit $2)
    union all
    (select tenant, id, tallied from counterfoil.all_events
      where tenant = $1 and $3 is null and (select is_small from size) order by id)
    union all
    select named.* from ${searchedTenants("$1")}, lateral (
      select tenant, id, tallied from counterfoil.all_events where tenant = owner.tenant and id = $3 offset 0) named
    where $3 is not null) events,
  lateral (
    select * from counterfoil.all_event_recipients where tenant = events.tenant and event_id = events.id offset 0) given
  where not tallied and right(regexp_replace(fields ->> 'phone', '[^0-9]', '', 'g'), 7) = $4`;

const HAS_OLDER_EVENTS = `
  ${NEWEST_EVENTS} and not (${IS_SMALL_TENANT}) order by coalesce(active_at, recorded_at) desc offset $2 limit 1`;

export async function untextedTasksByPhone(
  db: Queryable,
  page: SearchPage,
  wanted: Spellings,
  config: Config,
): Promise<number[]> {
  if (wanted.phones.length === 0) return [];
  const isWanted = ({ phone }: { phone: string }): boolean => isWantedPhone(phone, wanted, config);
  type Given = { tenant: string; eventId: string; recipientId: string; phone: string };
  const stored = await db.query<{ tenant: string; id: string; phone: string }>(STORED_WITH_PHONE, [
    wanted.phoneTail,
    db.tenant,
  ]);
  const given = await db.query<Given>(GIVEN_WITH_PHONE, [db.tenant, MAX_EVENTS_READ, page.event, wanted.phoneTail]);
  return [
    ...(await untextedTasks(db, page, wanted.phones.map(hashAddress), stored.filter(isWanted))),
    ...(await tasksOfEventRecipients(db, page, given.filter(isWanted))),
  ];
}

/** Whether some events were too old to be searched for a phone number. */
export async function hasUnsearchedEvents(db: Queryable): Promise<boolean> {
  return (await db.query(HAS_OLDER_EVENTS, [db.tenant, MAX_EVENTS_READ])).length > 0;
}
