import { type Actor, actorName, auditOnce } from "../../audit.js";
import type { Transaction } from "../../db/database.js";
import type { Ledger } from "../../ledger/ledger.js";
import type { Reason } from "../../ledger/model/reasons.js";
import { isOpen, isUnsent, type State } from "../../ledger/model/states.js";
import {
  type CancelledScope,
  type CancelledTask,
  hasPendingRecipients,
  readCancelledTasks,
} from "../../ledger/store/cancel.js";
import { readTallies } from "../../ledger/store/tallies.js";
import { afterLeases } from "../../pipeline/common/lease-locks.js";
import { resume } from "../../provider-state/pauses.js";
import type { Services } from "../../services.js";
import type { Progress } from "../events/schema.js";
import type { CancelOutcome } from "./schema.js";

const PAGE_SIZE = 1_000;
const MARKERS_PER_SWEEP = 20;

export type CancelTarget = Pick<CancelledScope, "scope" | "key">;

interface Marker extends CancelledScope {
  actor: string;
  sweptTo: number;
  spared: number;
}

// A repeated cancel sweeps again, because it also withdraws what has been replayed since the first.
const MARK = `
  insert into counterfoil.cancellations (scope, key, at, first_at, actor, swept_to)
  values ($1, $2, counterfoil.now(), counterfoil.now(), $3, 0)
  on conflict (tenant, scope, key) do update set at = excluded.at, actor = excluded.actor, swept_to = 0, spared = 0`;

const LOCK_IF_UNSWEPT = `
  select scope, key, at, actor, swept_to as "sweptTo", spared,
    scope = 'batch' or coalesce((select tallied from counterfoil.events where id = key), false) as tallied
  from counterfoil.cancellations where swept_to is not null and scope = $1 and key = $2 for update`;

const LOCK_IF_UNSWEPT_AND_FREE = `${LOCK_IF_UNSWEPT} skip locked`;

const READ_UNSWEPT = `
  select tenant, scope, key from counterfoil.all_cancellations where swept_to is not null order by at limit $1`;

const ADVANCE = "update counterfoil.cancellations set swept_to = $3, spared = $4 where scope = $1 and key = $2";

/**
 * Expansion and every later lease see the marker at once, and the sweep closes the tasks that are waiting. Gives true
 * once no lease that missed the marker is still under way: from then on, a task that waits will never be sent.
 */
export async function cancel(
  { db, config, ledger }: Pick<Services, "db" | "config" | "ledger">,
  { scope, key }: CancelTarget,
  actor: Actor,
): Promise<boolean> {
  await db.transaction(
    async (tx) => {
      await tx.query(MARK, [scope, key, actorName(actor)]);
      // Nothing of a cancelled batch is left to hold, and its pause would be reported for ever.
      if (scope === "batch") await resume(tx, { scope, key });
      const target = scope === "event" ? { eventId: key } : { details: { batch: key } };
      await auditOnce(tx, actor, { action: `${scope}.cancel`, ...target });
    },
    { byIndex: true },
  );
  return afterLeases(db, config.lease / 6, async (tx) => {
    for (const marker of await tx.query<Marker>(LOCK_IF_UNSWEPT, [scope, key])) await sweepPage(ledger, tx, marker);
  });
}

function outcomeOf(state: State, reason: Reason): "stopped" | "alreadyLeft" | "otherwiseClosed" {
  // These wait to be sent a second time, with no evidence that the first copy did not arrive.
  if (reason === "resend_unverified" || reason === "resolved_resend") return "alreadyLeft";
  if (reason === "digested") return "alreadyLeft";
  if (isUnsent(state) || (state === "cancelled" && reason !== "erased")) return "stopped";
  const hasLeft = isOpen(state) || state === "delivered" || state === "handed_off" || state === "unconfirmed";
  return hasLeft ? "alreadyLeft" : "otherwiseClosed";
}

/** What a cancel achieved, from the counts that were read after it. */
export function cancelOutcome({ reasons }: Pick<Progress, "reasons">, exact: boolean): CancelOutcome {
  const outcome = { stopped: 0, alreadyLeft: 0, otherwiseClosed: 0, exact };
  for (const { state, reason, count } of reasons) outcome[outcomeOf(state, reason)] += count;
  return outcome;
}

async function withdrawPage(ledger: Ledger, tx: Transaction, marker: Marker): Promise<CancelledTask[]> {
  const { scope, actor, sweptTo } = marker;
  const tasks = await readCancelledTasks(tx, marker, sweptTo, PAGE_SIZE);
  const open = tasks.filter(({ state, replayed }) => isOpen(state) && !replayed).map(({ id }) => id);
  await ledger.applyTo(tx, open, () => [{ kind: "withdraw", reason: `${scope}_cancelled`, actor }]);
  return tasks;
}

async function sweepSmallEvent(ledger: Ledger, tx: Transaction, marker: Marker): Promise<void> {
  // Pending recipients are checked before the tasks are read. If there are none, that read cannot miss a task that
  // expansion adds.
  const hasPending = await hasPendingRecipients(tx, marker.key);
  await withdrawPage(ledger, tx, marker);
  if (!hasPending) await tx.query(ADVANCE, [marker.scope, marker.key, null, 0]);
}

/** Says whether there is another page to sweep at once. */
async function sweepPage(ledger: Ledger, tx: Transaction, marker: Marker): Promise<boolean> {
  const { scope, key } = marker;
  if (!marker.tallied) {
    await sweepSmallEvent(ledger, tx, marker);
    return false;
  }
  const tasks = await withdrawPage(ledger, tx, marker);
  const sweptTo = tasks.at(-1)?.id ?? marker.sweptTo;
  const spared = marker.spared + tasks.filter(({ state, replayed }) => replayed && isUnsent(state)).length;
  if (tasks.length === PAGE_SIZE) {
    await tx.query(ADVANCE, [scope, key, sweptTo, spared]);
    return true;
  }

  let [unsent, unexpanded] = [0, 0];
  for (const { state, count } of await readTallies(tx, scope, key)) {
    if (state === "unexpanded") unexpanded += count;
    else if (isUnsent(state)) unsent += count;
  }
  // A page that was being expanded when the marker came can commit tasks behind the sweep. Only such tasks are a reason
  // to start again; while recipients are merely unexpanded, the sweep keeps its place.
  if (unsent > spared) await tx.query(ADVANCE, [scope, key, 0, 0]);
  else await tx.query(ADVANCE, [scope, key, unexpanded > 0 ? sweptTo : null, spared]);
  return false;
}

/** Takes each unfinished cancellation a page further, as its own tenant, and says whether any has more pages. */
export async function sweepCancellations({ db, ledger }: Pick<Services, "db" | "ledger">): Promise<boolean> {
  const unswept = await db.query<CancelTarget & { tenant: string }>(READ_UNSWEPT, [MARKERS_PER_SWEEP]);
  let more = false;
  for (const { tenant, scope, key } of unswept) {
    const hasMore = await db.forTenant(tenant).transaction(
      async (tx) => {
        const [marker] = await tx.query<Marker>(LOCK_IF_UNSWEPT_AND_FREE, [scope, key]);
        return marker !== undefined && sweepPage(ledger, tx, marker);
      },
      { byIndex: true },
    );
    more ||= hasMore;
  }
  return more;
}
