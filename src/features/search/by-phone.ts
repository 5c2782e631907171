// A message that was only emailed has no task with a phone number, so it is found through the person who has that number.

import type { Config } from "../../config/config.js";
import type { Queryable } from "../../db/database.js";
import { type SearchPage, tasksOfEventRecipients, untextedTasks } from "../../ledger/store/search.js";
import { hashAddress } from "../../recipients/address.js";
import { isWantedPhone, type Spellings } from "./spellings.js";

/** Numbers given with an event are not indexed, since an index would slow every checkout. Only the newest events are read. */
const MAX_EVENTS_READ = 10_000;

const STORED_WITH_PHONE = `
  select id, profile ->> 'phone' as phone from counterfoil.recipients
  where right(regexp_replace(profile ->> 'phone', '[^0-9]', '', 'g'), 7) = $1 and profile ->> 'phone' is not null`;

const GIVEN_WITH_PHONE = `
  select event_id as "eventId", recipient_id as "recipientId", fields ->> 'phone' as phone
  from (
    (select id, tallied from counterfoil.events where purged = 'nothing' and $2::text is null
      order by coalesce(active_at, recorded_at) desc limit $3)
    union all
    select id, tallied from counterfoil.events where id = $2) newest
  join counterfoil.event_recipients on event_id = newest.id
  where not tallied and right(regexp_replace(fields ->> 'phone', '[^0-9]', '', 'g'), 7) = $1`;

const HAS_OLDER_EVENTS = `
  select from counterfoil.events where purged = 'nothing' order by coalesce(active_at, recorded_at) desc offset $1 limit 1`;

export async function untextedTasksByPhone(
  db: Queryable,
  page: SearchPage,
  wanted: Spellings,
  config: Config,
): Promise<number[]> {
  if (wanted.phones.length === 0) return [];
  const isWanted = ({ phone }: { phone: string }): boolean => isWantedPhone(phone, wanted, config);
  type Given = { eventId: string; recipientId: string; phone: string };
  const stored = await db.query<{ id: string; phone: string }>(STORED_WITH_PHONE, [wanted.phoneTail]);
  const given = await db.query<Given>(GIVEN_WITH_PHONE, [wanted.phoneTail, page.event, MAX_EVENTS_READ]);
  const recipientIds = stored.filter(isWanted).map(({ id }) => id);
  return [
    ...(await untextedTasks(db, page, wanted.phones.map(hashAddress), recipientIds)),
    ...(await tasksOfEventRecipients(db, page, given.filter(isWanted))),
  ];
}

/** Whether some events were too old to be searched for a phone number. */
export async function hasUnreadEvents(db: Queryable): Promise<boolean> {
  return (await db.query(HAS_OLDER_EVENTS, [MAX_EVENTS_READ])).length > 0;
}
