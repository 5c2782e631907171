// What tasks say about people: the addresses that a recipient id has had, and who else has had them.
import type { Queryable } from "../../db/database.js";
import type { Channel } from "../../providers/adapter.js";
import type { Profile } from "../../recipients/consent.js";

/** A recipient's pages look no further back than this, so that opening one costs the same for everybody. */
const RECENT_TASKS = 200;
const HOLDERS_OF_AN_ADDRESS = 100;

export interface UsedAddress {
  channel: Channel;
  /** Null once it has been erased. */
  address: string | null;
  addressHash: Buffer;
}

const ADDRESSES_USED = `
  select channel, address, address_hash as "addressHash", false as replaced, max(id) as "lastTask"
  from counterfoil.tasks where recipient_id = $1 and address_hash is not null group by 1, 2, 3
  union
  select t.channel, old.address, old.address_hash, true, 0
  from counterfoil.tasks t join counterfoil.superseded_messages old on old.task_id = t.id
  where t.recipient_id = $1 and old.address_hash is not null
  order by "lastTask" desc`;

const OTHER_HOLDERS = `
  select wanted.hash as "addressHash", held.recipient_id as id, given.fields ->> 'name' as name,
    stored.profile ->> case held.channel when 'email' then 'email' else 'phone' end is null
      and wanted.hash = (
        select address_hash from counterfoil.tasks
        where recipient_id = held.recipient_id and channel = held.channel and address_hash is not null
        order by id desc limit 1) as "isLatest"
  from unnest($2::bytea[]) as wanted (hash)
  cross join lateral (
    select distinct on (recipient_id) recipient_id, event_id, channel from counterfoil.tasks
    where address_hash = wanted.hash and recipient_id <> $1 and erased_at is null
    order by recipient_id, id desc limit $3) held
  left join counterfoil.event_recipients given using (event_id, recipient_id)
  left join counterfoil.recipients stored on stored.id = held.recipient_id`;

const RECENT = `
  select channel, category, address, address_hash as "addressHash", payload_hash is not null as rendered,
    erased_at is not null as erased, given.fields ->> 'phone' as "givenPhone", given.fields -> 'optIn' as "givenOptIn"
  from (select * from counterfoil.tasks where recipient_id = $1 order by id desc limit $2) recent
  left join counterfoil.event_recipients given using (event_id, recipient_id)
  order by id desc`;

const ERASE_ACTORS_OF_TASKS = `
  update counterfoil.history set actor = regexp_replace(actor, $2, $3, 'g')
  where task_id = any($1::bigint[]) and actor ~ $2`;

const ERASE_OPERATORS_WORDS = `
  update counterfoil.history
  set actor = regexp_replace(actor, $1, $2, 'g'), detail = regexp_replace(detail, $1, $2, 'g')
  where actor is not null and concat_ws(' ', actor, detail) ~ $1`;

/** The latest first. `replaced` marks one that a task had before it was given another message or address. */
export function readAddressesUsed(
  db: Queryable,
  recipientId: string,
): Promise<(UsedAddress & { replaced: boolean })[]> {
  return db.query(ADDRESSES_USED, [recipientId]);
}

export interface TaskHolder {
  addressHash: Buffer;
  id: string;
  name: string | null;
  /** Their latest message on that channel had this address, and none is stored for them. */
  isLatest: boolean;
}

/** Other recipients, not erased, who have had a task with one of these addresses. */
export function readOtherHolders(db: Queryable, recipientId: string, hashes: Buffer[]): Promise<TaskHolder[]> {
  return db.query(OTHER_HOLDERS, [recipientId, hashes, HOLDERS_OF_AN_ADDRESS]);
}

export interface RecentTask extends Omit<UsedAddress, "addressHash"> {
  addressHash: Buffer | null;
  category: string;
  rendered: boolean;
  erased: boolean;
  /** What the event itself said of the recipient, whatever this task's channel. */
  givenPhone: string | null;
  givenOptIn: Profile["optIn"] | null;
}

/** The latest first. */
export function readRecentTasks(db: Queryable, recipientId: string): Promise<RecentTask[]> {
  return db.query(RECENT, [recipientId, RECENT_TASKS]);
}

export async function eraseActors(tx: Queryable, taskIds: number[], pattern: string, mark: string): Promise<void> {
  await tx.query(ERASE_ACTORS_OF_TASKS, [taskIds, pattern, mark]);
}

/** Covers every task. It reads the whole history, so call it only when there is something to find. */
export async function eraseOperatorsWords(tx: Queryable, pattern: string, mark: string): Promise<void> {
  await tx.query(ERASE_OPERATORS_WORDS, [pattern, mark]);
}
