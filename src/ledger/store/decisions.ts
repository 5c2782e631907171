// What was decided for a tenant's recipients, for comparison with an old sender's log.

import type { Queryable } from "../../db/database.js";
import type { Channel } from "../../providers/adapter.js";
import type { Reason } from "../model/reasons.js";
import type { State } from "../model/states.js";

export interface DecisionRow {
  id: number;
  eventId: string;
  recipientId: string;
  channel: Channel;
  sender: "counterfoil" | "legacy";
  state: State;
  reason: Reason;
  payloadHash: string | null;
  recordedAt: Date;
}

/** A task that may be the one that a logged message corresponds to. */
export interface Candidate extends DecisionRow {
  address: string | null;
  addressHash: Buffer | null;
}

export interface LoggedMessage {
  eventId: string;
  channel: Channel;
  recipientId?: string;
  addressHash?: Buffer;
}

const DECISION = `
  t.id, t.event_id as "eventId", t.recipient_id as "recipientId", t.channel,
  counterfoil.senders(e.shadow_channels) ->> t.channel as sender, s.state, s.reason,
  case when not s.sensitive then encode(t.payload_hash, 'hex') end as "payloadHash", e.recorded_at as "recordedAt"`;

const READ_EVENTS = `
  select id, exists (
    select from counterfoil.pending p where (p.lane, p.occurred_at, p.event_id) = (e.lane collate "C", e.occurred_at, e.id)
  ) as unexpanded
  from counterfoil.events e where id = any($1::text[])`;

// A message is matched by its recipient id if it has one. Otherwise the candidates are the tasks with its address, and
// the event's first two tasks on the channel: if the event has only one, that must be the one meant.
const READ_CANDIDATES = `
  select wanted.n, t.address, t.address_hash as "addressHash", ${DECISION}
  from unnest($1::text[], $2::text[], $3::text[], $4::bytea[]) with ordinality as wanted (event_id, channel, recipient_id, hash, n),
  lateral (
    select id from counterfoil.tasks
    where (event_id, recipient_id, channel) = (wanted.event_id, wanted.recipient_id, wanted.channel)
    union
    (select id from (select * from counterfoil.tasks where address_hash = wanted.hash offset 0) addressed
     where wanted.recipient_id is null and event_id = wanted.event_id and channel = wanted.channel limit 2)
    union
    (select id from counterfoil.tasks
     where wanted.recipient_id is null and event_id = wanted.event_id and channel = wanted.channel and copy_of is null
     limit 2)) found
  join counterfoil.tasks t on t.id = found.id join counterfoil.task_states s on s.id = t.id
  join counterfoil.events e on e.id = t.event_id`;

const READ_SHADOWED = `
  select ${DECISION}, e.recorded_at between $4::timestamptz and $5::timestamptz and e.type = coalesce($6, e.type)
    and t.copy_of is null as wanted
  from (select * from counterfoil.tasks_with_reason(counterfoil.tenant(), 'outside_rollout', 'shadowed', $3, 0, $1) limit $2) s
  join counterfoil.tasks t on t.id = s.id join counterfoil.events e on e.id = t.event_id
  order by t.id desc`;

/** Whether each event still has recipients to expand. An id that was never recorded has no entry. */
export async function readUnexpanded(db: Queryable, eventIds: string[]): Promise<Map<string, boolean>> {
  const events = await db.query<{ id: string; unexpanded: boolean }>(READ_EVENTS, [eventIds]);
  return new Map(events.map(({ id, unexpanded }) => [id, unexpanded]));
}

/** One list for each message, in their order. */
export async function readCandidates(db: Queryable, messages: LoggedMessage[]): Promise<Candidate[][]> {
  const keys = ["eventId", "channel", "recipientId", "addressHash"] as const;
  const columns = keys.map((key) => messages.map((message) => message[key]));
  const candidates = messages.map((): Candidate[] => []);
  for (const row of await db.query<Candidate & { n: number }>(READ_CANDIDATES, columns))
    candidates[row.n - 1]?.push(row);
  return candidates;
}

/** A page of a channel's shadowed tasks, newest first. `wanted` says whether one is in the period and of the type. */
export function readShadowed(
  db: Queryable,
  { channel, since, until, type }: { channel: Channel; since: string; until: string; type?: string },
  before: number,
  limit: number,
): Promise<(DecisionRow & { wanted: boolean })[]> {
  return db.query(READ_SHADOWED, [before, limit, channel, new Date(since), new Date(until), type]);
}
