import type { Transaction } from "../../db/database.js";
import type { Mentions } from "./mentions.js";
import type { Person } from "./person.js";

// Without this lock, two recipients of one event who are erased at once would each see the other as still needing
// its content, and neither erasure would remove it.
const LOCK = `
  select from counterfoil.events where id = any($1::text[]) and purged = 'nothing' order by id for no key update`;

// An event with a large audience loses its content only for a full name or an address, since a first name will often
// occur in it by chance.
// An attachment cannot be searched, so one that went to a few people is taken to name them.
const SORT = `
  select id,
    not is_open and not exists (select from counterfoil.event_recipients
      where event_id = e.id and recipient_id <> $2 and fields is not null) and purged_to is null as own,
    (not tallied and attachment_count > 0) or exists (
      select from (
        select e.data as document
        union all
        select jsonb_build_array(e.email, e.content) where num_nonnulls(e.email, e.content) > 0
        union all
        select fields -> 'data' from counterfoil.event_recipients
        where not e.tallied and event_id = e.id and recipient_id <> $2) documents,
      jsonb_path_query(document, 'strict $.**') part
      where part #>> '{}' ~ case when e.tallied then $3::text else $4::text end) as "mayName"
  from counterfoil.events e where id = any($1::text[]) and purged = 'nothing' and data is not null order by id`;

const ERASE = `
  with given as (
    update counterfoil.event_recipients set fields = null where event_id = any($1::text[]) and recipient_id = $2
  ), files as (
    delete from counterfoil.attachments where event_id = any($3::text[])
  ), shared as (
    update counterfoil.events set purge_early = true where id = any($4::text[]))
  update counterfoil.events set data = null, email = null, content = null, purged = 'content', purge_early = false
  where id = any($3::text[])`;

export interface SortedEvents {
  /** Nobody else is left in them, so all their content is this person's. */
  own: string[];
  /** Others still need their content, which may name this person. */
  shared: string[];
}

export async function lockAndSortEvents(tx: Transaction, person: Person, mentions: Mentions): Promise<SortedEvents> {
  await tx.query(LOCK, [person.eventIds]);
  const events = await tx.query<{ id: string; own: boolean; mayName: boolean }>(SORT, [
    person.eventIds,
    person.id,
    mentions.sure,
    mentions.possible,
  ]);
  return {
    own: events.filter(({ own }) => own).map(({ id }) => id),
    shared: events.filter(({ own, mayName }) => !own && mayName).map(({ id }) => id),
  };
}

/** An event with other recipients is only marked for an early purge, since their messages still have to be sent. */
export async function eraseFromEvents(tx: Transaction, person: Person, { own, shared }: SortedEvents): Promise<void> {
  await tx.query(ERASE, [person.eventIds, person.id, own, shared]);
}
