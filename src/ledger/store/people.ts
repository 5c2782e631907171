// What tasks say about people: the addresses that a recipient id has had, and who else has had them.
import type { Queryable } from "../../db/database.js";
import type { Channel } from "../../providers/adapter.js";
import type { Profile } from "../../recipients/consent.js";
import { addressFieldOf } from "./address-field.js";

/** A recipient's pages look no further back than this, so that opening one costs the same for everybody. */
const RECENT_TASKS = 200;
const HOLDERS_OF_AN_ADDRESS = 100;

export interface UsedAddress {
  channel: Channel;
  /** Null once it has been erased. */
  address: string | null;
  addressHash: Buffer;
}

// `pending` is read whole: an index for this rare question would slow every recording.
const EVENTS_NAMING = `
  select event_id as id, bool_or(unexpanded) as unexpanded from (
    select event_id, false as unexpanded from counterfoil.tasks where recipient_id = $1
    union all
    select event_id, true from counterfoil.pending where recipient_id = $1) named
  group by event_id order by event_id`;

const TASK_IDS = "select id from counterfoil.tasks where recipient_id = $1 order by id";

const COPY_IDS = "select id from counterfoil.tasks where copy_of = $1 order by id";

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
    stored.profile ->> ${addressFieldOf("held.channel")} is null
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

const NOT_IN_OTHER_TENANTS = `
  select hash from unnest($1::bytea[]) as hash where not exists (
    select from counterfoil.tenants other, lateral (
      select from counterfoil.all_tasks where tenant = other.id and address_hash = hash and address is not null limit 1) task
    where other.id <> counterfoil.tenant() and other.erasing_since is null offset 0)`;

const RECENT = `
  select channel, category, address, address_hash as "addressHash", payload_hash is not null as rendered,
    erased_at is not null as erased, given.fields ->> 'phone' as "givenPhone", given.fields -> 'optIn' as "givenOptIn"
  from (select * from counterfoil.tasks where recipient_id = $1 order by id desc limit $2) recent
  left join counterfoil.event_recipients given using (event_id, recipient_id)
  order by id desc`;

export function readEventsNaming(db: Queryable, recipientId: string): Promise<{ id: string; unexpanded: boolean }[]> {
  return db.query(EVENTS_NAMING, [recipientId]);
}

export async function readTaskIdsOf(db: Queryable, recipientId: string): Promise<number[]> {
  return (await db.query<{ id: number }>(TASK_IDS, [recipientId])).map(({ id }) => id);
}

/** The tasks that carry copies of this recipient's emails to other people. */
export async function readCopyIdsOf(db: Queryable, recipientId: string): Promise<number[]> {
  return (await db.query<{ id: number }>(COPY_IDS, [recipientId])).map(({ id }) => id);
}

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

/** An SQL condition: the current tenant has a task, not erased, to the address whose hash is in this column. */
export function wasWrittenTo(hashColumn: string): string {
  return `(select true from counterfoil.tasks where address_hash = ${hashColumn} and address is not null limit 1)`;
}

/** Leaves out the addresses to which another tenant has a task that is not erased. It asks every tenant about each. */
export async function withoutOtherTenantsAddresses(db: Queryable, hashes: Buffer[]): Promise<Buffer[]> {
  return (await db.query<{ hash: Buffer }>(NOT_IN_OTHER_TENANTS, [hashes])).map(({ hash }) => hash);
}
