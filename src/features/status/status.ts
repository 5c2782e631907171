import type { Database, Queryable } from "../../db/database.js";
import { iso } from "../../http/common/schemas.js";
import { isOpen, type Lane } from "../../ledger/model/states.js";
import { type Count, countSmallEvent } from "../../ledger/store/progress.js";
import { readTallies } from "../../ledger/store/tallies.js";
import { notFound, Refused } from "../../refused.js";
import type { EventStatus, Progress } from "../events/schema.js";
import { type Counted, withActivity } from "./activity.js";

export interface EventRow {
  type: string;
  batch: string | null;
  lane: Lane;
  templateRevision: number | null;
  occurredAt: Date;
  recordedAt: Date;
  sendAt: Date | null;
  expiresAt: Date | null;
  open: boolean;
  tallied: boolean;
  senders: EventStatus["senders"];
  purged: EventStatus["purged"];
  cancelledAt: Date | null;
}

const READ_EVENT = `
  select type, batch, lane, template_revision as "templateRevision", occurred_at as "occurredAt",
    recorded_at as "recordedAt", send_at as "sendAt", expires_at as "expiresAt", is_open as open, counterfoil.senders(shadow_channels) as senders, tallied, purged,
    (select min(first_at) from counterfoil.cancellations where (scope, key) in (('event', id), ('batch', batch))) as "cancelledAt"
  from counterfoil.events where id = $1`;

const READ_BATCH = `
  select exists (select from counterfoil.events where is_open and batch = $1) as open,
    (select first_at from counterfoil.cancellations where scope = 'batch' and key = $1) as "cancelledAt"`;

const LATEST_REFUSAL = `
  select at, field, problem from counterfoil.refusals where event_id = $1 order by id desc limit 1`;

export function progressOf(
  scope: "event" | "batch",
  id: string,
  tallies: Count[],
  { open, cancelledAt }: Pick<EventRow, "open" | "cancelledAt">,
  now: number,
): Counted {
  const counts: Progress["counts"] = {};
  const reasons = new Map<string, Progress["reasons"][number]>();
  let unexpanded = 0;
  let waiting = false;
  for (const { channel, state, reason, count } of tallies) {
    if (state === "unexpanded") unexpanded += count;
    if (state === "unexpanded" || channel === "" || reason === "" || count === 0) continue;
    counts[channel] = { ...counts[channel], [state]: (counts[channel]?.[state] ?? 0) + count };
    const key = `${channel} ${state} ${reason}`;
    reasons.set(key, { channel, state, reason, count: (reasons.get(key)?.count ?? 0) + count });
    waiting ||= isOpen(state);
  }
  return {
    id,
    snapshotAt: iso(now),
    unexpanded,
    open,
    done: !open && !waiting && unexpanded === 0,
    cancelledAt: iso(cancelledAt),
    counts,
    reasons: [...reasons]
      .sort(([aKey, a], [bKey, b]) => b.count - a.count || (aKey < bKey ? -1 : 1))
      .map(([, row]) => row),
    tasksUrl: `/v1/tasks?${new URLSearchParams({ [scope]: id })}`,
  };
}

/** The error for an id that names no event. It says so when the event was offered and refused. */
async function missingEvent(db: Queryable, id: string): Promise<Refused> {
  const [refusal] = await db.query<{ at: Date; field: string; problem: string }>(LATEST_REFUSAL, [id]);
  if (!refusal) return notFound(`event ${id}`);
  const cause = `${refusal.field} ${refusal.problem}`;
  return new Refused("not_found", "event_refused", `Event ${id} was refused at ${iso(refusal.at)}: ${cause}`);
}

export async function readEvent(db: Queryable, id: string): Promise<EventRow> {
  const [event] = await db.query<EventRow>(READ_EVENT, [id]);
  if (!event) throw await missingEvent(db, id);
  return event;
}

export function countEvent(db: Queryable, id: string, event: EventRow): Promise<Count[]> {
  return event.tallied ? readTallies(db, "event", id) : countSmallEvent(db, id, event);
}

export function eventStatus(db: Database, id: string): Promise<EventStatus> {
  return db.transaction(
    async (tx) => {
      const event = await readEvent(tx, id);
      const counts = await countEvent(tx, id, event);
      const counted = progressOf("event", id, counts, event, tx.now);
      return {
        ...(await withActivity(tx, counted, { tenant: tx.tenant, scope: "event", batch: event.batch })),
        type: event.type,
        batch: event.batch,
        priority: event.lane,
        senders: event.senders,
        templateRevision: event.templateRevision,
        occurredAt: iso(event.occurredAt),
        recordedAt: iso(event.recordedAt),
        sendAt: iso(event.sendAt),
        expiresAt: iso(event.expiresAt),
        purged: event.purged,
      };
    },
    { snapshot: true, byIndex: true },
  );
}

export function batchStatus(db: Database, id: string): Promise<Progress> {
  return db.transaction(
    async (tx) => {
      const tallies = await readTallies(tx, "batch", id);
      const [batch] = await tx.query<Pick<EventRow, "open" | "cancelledAt">>(READ_BATCH, [id]);
      if (!batch || (tallies.length === 0 && !batch.open)) throw notFound(`batch ${id}`);
      return withActivity(tx, progressOf("batch", id, tallies, batch, tx.now), {
        tenant: tx.tenant,
        scope: "batch",
        batch: id,
      });
    },
    { snapshot: true, byIndex: true },
  );
}

export function countAllTasks(db: Database): Promise<Counted> {
  return db.transaction(
    async (tx) => progressOf("batch", "", await readTallies(tx, "all"), { open: false, cancelledAt: null }, tx.now),
    { snapshot: true, byIndex: true },
  );
}
