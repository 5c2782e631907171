import { type Actor, actorName, audit } from "../controls/audit.js";
import { awaitHandovers } from "../controls/cancel-lock.js";
import type { Services } from "../controls/services.js";
import type { Transaction } from "../db/database.js";
import { isOpen, isUnsent, type State } from "../ledger/states.js";
import { readTallies } from "../ledger/tallies.js";

const PAGE_SIZE = 1_000;

export interface CancelTarget {
  scope: "event" | "batch";
  key: string;
}

interface Marker extends CancelTarget {
  at: Date;
  actor: string;
  sweptTo: number;
  tallied: boolean;
}

const MARK = `
  insert into counterfoil.cancellations values ($1, $2, counterfoil.now(), $3, 0)
  on conflict (scope, key) do update set at = excluded.at, actor = excluded.actor, swept_to = 0`;

const LOCK_UNSWEPT = `
  select scope, key, at, actor, swept_to as "sweptTo",
    scope = 'batch' or coalesce((select tallied from counterfoil.events where id = key), false) as tallied
  from counterfoil.cancellations where swept_to is not null order by at limit $1 for update skip locked`;

const TASKS_OF = `
  select id, s.state, coalesce(replayed_at > $5, false) as replayed
  from ((select id, replayed_at from counterfoil.tasks where $1 = 'batch' and batch = $2 and id > $3 order by id limit $4)
    union all
    (select id, replayed_at from counterfoil.tasks
      where $1 = 'event' and $6 and event_id = $2 and tallied and id > $3 order by id limit $4)
    union all
    (select id, replayed_at from counterfoil.tasks where $1 = 'event' and not $6 and event_id = $2)) t
  join counterfoil.task_states s using (id) order by id`;

const HAS_PENDING = `
  select from counterfoil.events e join counterfoil.pending p
    on (p.lane, p.occurred_at, p.event_id) = (e.lane collate "C", e.occurred_at, e.id)
  where e.id = $1 limit 1`;

const ADVANCE = "update counterfoil.cancellations set swept_to = $3 where scope = $1 and key = $2";

/** Expansion and every lease see the marker at once. The sweep closes the tasks that are waiting. */
export async function cancel(services: Services, { scope, key }: CancelTarget, actor: Actor): Promise<void> {
  await services.db.transaction(
    async (tx) => {
      await tx.query(MARK, [scope, key, actorName(actor)]);
      const subject = scope === "event" ? { eventId: key } : { details: { batch: key } };
      await audit(tx, actor, { action: `${scope}.cancel`, ...subject });
    },
    { byIndex: true },
  );
  await awaitHandovers(services.db, services.config.lease / 6);
  await sweepCancellations(services);
}

/** A page that was being expanded when the marker came may yet commit tasks behind the sweep. */
async function mayHaveMissedSome(tx: Transaction, { scope, key, tallied }: Marker): Promise<boolean> {
  if (!tallied) return (await tx.query(HAS_PENDING, [key])).length > 0;
  const tallies = await readTallies(tx, scope, key);
  return tallies.some(({ state, count }) => count > 0 && (state === "unexpanded" || isUnsent(state)));
}

async function sweepPage({ ledger }: Services, tx: Transaction, marker: Marker): Promise<boolean> {
  const { scope, key, sweptTo, at, tallied, actor } = marker;
  // For a small event this comes first: once nothing is pending, the read below sees every task.
  const pendingBefore = !tallied && (await mayHaveMissedSome(tx, marker));
  const tasks = await tx.query<{ id: number; state: State; replayed: boolean }>(TASKS_OF, [
    scope,
    key,
    sweptTo,
    PAGE_SIZE,
    at,
    tallied,
  ]);
  const open = tasks.filter(({ state, replayed }) => isOpen(state) && !replayed).map(({ id }) => id);
  await ledger.applyTo(tx, open, () => [{ kind: "withdraw", reason: `${scope}_cancelled`, actor }]);
  if (tallied && tasks.length === PAGE_SIZE) {
    await tx.query(ADVANCE, [scope, key, tasks.at(-1)?.id]);
    return true;
  }
  const again = tallied ? await mayHaveMissedSome(tx, marker) : pendingBefore;
  await tx.query(ADVANCE, [scope, key, again ? 0 : null]);
  return false;
}

/** Takes each unfinished cancellation a page further, and says whether any has more pages. */
export function sweepCancellations(services: Services): Promise<boolean> {
  return services.db.transaction(
    async (tx) => {
      let more = false;
      for (const marker of await tx.query<Marker>(LOCK_UNSWEPT, [20]))
        more = (await sweepPage(services, tx, marker)) || more;
      return more;
    },
    { byIndex: true },
  );
}
