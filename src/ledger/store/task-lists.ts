// Finds a tenant's tasks by any mix of filters.

import type { Queryable } from "../../db/database.js";
import type { Channel } from "../../providers/adapter.js";
import type { Reason } from "../model/reasons.js";
import type { State } from "../model/states.js";
import { findByProviderIds } from "./attempt-keys.js";
import { readTallies, type Tally } from "./tallies.js";

export interface TaskFilter {
  event?: string;
  batch?: string;
  recipient?: string;
  /** A task matches if its address has any of these hashes. */
  addressHashes?: Buffer[];
  providerId?: string;
  channel?: Channel;
  state?: State;
  reason?: Reason;
}

// Each statement starts from the index of its most selective filter, and all take the same parameters.
const MATCHING = `
  join counterfoil.task_states s on s.id = t.id
  where t.id < $1 and ($3::text is null or t.event_id = $3) and ($4::text is null or t.batch = $4)
    and ($5::text is null or t.recipient_id = $5) and ($6::text is null or s.channel = $6)
    and ($7::text is null or s.state = $7) and ($8::text is null or s.reason = $8)`;

const AMONG = `
  select t.id from (select * from counterfoil.tasks where id = any($9::bigint[]) offset 0) t
  ${MATCHING} order by t.id desc limit $2`;

const OF_SMALL_EVENT = `
  select t.id from (select * from counterfoil.tasks where event_id = $3 offset 0) t
  ${MATCHING} order by t.id desc limit $2`;

const OF_EVENT_AND_RECIPIENT = `
  select t.id from (select * from counterfoil.tasks where event_id = $3 and recipient_id = $5 offset 0) t
  ${MATCHING} order by t.id desc limit $2`;

// A range in place of an equality keeps the planner off the primary key, where it would walk every newer task.
const OF_RECIPIENT = `
  select t.id from (
    select * from counterfoil.tasks where recipient_id >= $5 and (recipient_id, id) < ($5, $1)
    order by recipient_id desc, id desc offset 0) t
  ${MATCHING} order by t.id desc limit $2`;

const OF_LARGE_EVENT = `
  select t.id from (
    select * from counterfoil.tasks where tallied and event_id >= $3 and (event_id, id) < ($3, $1)
    order by event_id desc, id desc offset 0) t
  ${MATCHING} limit $2`;

const OF_BATCH = `
  select t.id from (
    select * from counterfoil.tasks where batch >= $4 and (batch, id) < ($4, $1) order by batch desc, id desc offset 0) t
  ${MATCHING} limit $2`;

const OF_ALL = `select t.id from counterfoil.tasks t ${MATCHING} order by t.id desc limit $2`;

const ID_RANGE = `
  select coalesce((select id from counterfoil.tasks where batch >= $1 and batch <= $1 order by batch, id limit 1),
      (select id from counterfoil.tasks where tallied and event_id >= $2 and event_id <= $2 order by event_id, id limit 1),
      0) as first,
    coalesce((select id from counterfoil.tasks where batch >= $1 and batch <= $1 order by batch desc, id desc limit 1),
      (select id from counterfoil.tasks where tallied and event_id >= $2 and event_id <= $2
        order by event_id desc, id desc limit 1)) as last`;

// The tallies say which combinations have rows, and each is one range of an index.
const BY_REASON = `
  select found.id from unnest($6::text[], $7::text[], $8::text[]) as wanted (reason, state, channel), lateral (
    select id from counterfoil.tasks_with_reason(counterfoil.tenant(), wanted.reason, wanted.state, wanted.channel, $5, $1) s
    where ($3::text is null or s.tallied_event = $3) and ($4::text is null or s.batch = $4) limit $2) found
  order by found.id desc limit $2`;

// An erased task keeps the hash for a late bounce, and must not be found by it.
const WITH_ADDRESS = `
  select id from counterfoil.tasks where address_hash = any($1::bytea[]) and address is not null
  union
  select task_id from counterfoil.superseded_messages where address_hash = any($1::bytea[]) and address is not null`;

const IS_TALLIED = "select tallied from counterfoil.events where id = $1";

/** Below this many tasks, reading a whole scope beats searching all tasks by reason. */
const SMALL_SCOPE = 2_000;

async function ids(db: Queryable, sql: string, parameters: unknown[]): Promise<number[]> {
  return (await db.query<{ id: number }>(sql, parameters)).map(({ id }) => id);
}

async function candidates(db: Queryable, { addressHashes, providerId }: TaskFilter): Promise<number[] | undefined> {
  const byAddress = addressHashes && (await ids(db, WITH_ADDRESS, [addressHashes]));
  if (providerId === undefined) return byAddress;
  return (await findByProviderIds(db, [providerId]))
    .map(({ taskId }) => taskId)
    .filter((id) => byAddress?.includes(id) ?? true);
}

function matches(tally: Tally, { channel, state, reason }: TaskFilter): boolean {
  const fits = (channel ?? tally.channel) === tally.channel && (state ?? tally.state) === tally.state;
  return fits && (reason ?? tally.reason) === tally.reason;
}

/** The ids of up to `limit` matching tasks below `before`, newest first. */
export async function listTaskIds(db: Queryable, filter: TaskFilter, before: number, limit: number): Promise<number[]> {
  const { event, batch, recipient, channel, state, reason } = filter;
  const parameters = [before, limit, event, batch, recipient, channel, state, reason];
  const among = await candidates(db, filter);
  if (among) return ids(db, AMONG, [...parameters, among]);
  if (recipient !== undefined) return ids(db, event === undefined ? OF_RECIPIENT : OF_EVENT_AND_RECIPIENT, parameters);
  if (event !== undefined && !(await db.query<{ tallied: boolean }>(IS_TALLIED, [event]))[0]?.tallied) {
    return ids(db, OF_SMALL_EVENT, parameters);
  }

  const scope = event === undefined ? (batch === undefined ? "all" : "batch") : "event";
  const inOrder = { all: OF_ALL, batch: OF_BATCH, event: OF_LARGE_EVENT }[scope];
  if (!channel && !state && !reason) return ids(db, inOrder, parameters);
  const tallies = (await readTallies(db, scope, event ?? batch)).filter((tally) => tally.count > 0 && tally.channel);
  if (tallies.reduce((sum, { count }) => sum + count, 0) <= SMALL_SCOPE) return ids(db, inOrder, parameters);

  const wanted = new Map(
    tallies
      .filter((tally) => matches(tally, filter))
      .map((tally) => [`${tally.reason} ${tally.state} ${tally.channel}`, tally]),
  );
  const [range] = await db.query<{ first: number; last: number | null }>(ID_RANGE, [event ? null : batch, event]);
  const upTo = Math.min(before, (range?.last ?? before) + 1);
  const columns = (["reason", "state", "channel"] as const).map((key) =>
    [...wanted.values()].map((tally) => tally[key]),
  );
  return ids(db, BY_REASON, [upTo, limit, event, batch, range?.first ?? 0, ...columns]);
}
