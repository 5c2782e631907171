// Whether an event or a batch is moving and, if it is not, why and until when.
import type { Transaction } from "../../db/database.js";
import { iso } from "../../http/common/schemas.js";
import type { Reason } from "../../ledger/model/reasons.js";
import { isOpen, isUnsent } from "../../ledger/model/states.js";
import { readNextDue } from "../../ledger/store/progress.js";
import { sum } from "../../monitoring/sums.js";
import type { PauseScope } from "../../provider-state/pause-scopes.js";
import type { Progress } from "../events/schema.js";

type Activity = Pick<Progress, "status" | "pause" | "scheduledFor">;
export type Counted = Omit<Progress, keyof Activity>;

interface Owner {
  tenant: string;
  scope: "event" | "batch";
  /** The batch itself, or the event's. */
  batch: string | null;
}

const TIMED: readonly Reason[] = ["scheduled", "quiet_hours", "awaiting_fallback"];

// A pause of all dispatch is stored under the default tenant.
const READ_PAUSE = `
  select scope, at from counterfoil.pauses
  where (tenant, scope, key) in (($1, 'batch', $2), ($1, 'tenant', $1), ('default', 'dispatch', ''))
  order by scope <> 'batch', at limit 1`;

async function readActivity(tx: Transaction, counted: Counted, { tenant, scope, batch }: Owner): Promise<Activity> {
  const { id, cancelledAt, done, open, unexpanded, reasons } = counted;
  if (cancelledAt) return { status: "cancelled", pause: null, scheduledFor: null };
  const left = reasons.filter(({ state }) => isOpen(state));
  const hasUnsent = unexpanded > 0 || left.some(({ state }) => isUnsent(state));
  const [found] = await tx.query<{ scope: PauseScope; at: Date }>(READ_PAUSE, [tenant, batch]);
  // A batch's own pause also holds the events that join it later, so it is shown even when nothing waits.
  const pause = found && (hasUnsent || found.scope === scope) ? { scope: found.scope, at: iso(found.at) } : null;
  if (done || pause) return { status: done ? "done" : "paused", pause, scheduledFor: null };

  const isTimed = unexpanded === 0 && left.length > 0 && left.every(({ reason }) => TIMED.includes(reason));
  const size = sum(reasons, ({ count }) => count);
  const dueAt = isTimed ? await readNextDue(tx, { tenant, scope, id }, size) : null;
  if (dueAt && dueAt.getTime() > tx.now) return { status: "scheduled", pause, scheduledFor: iso(dueAt) };
  return { status: open ? "open" : "in_progress", pause, scheduledFor: null };
}

export async function withActivity(tx: Transaction, counted: Counted, owner: Owner): Promise<Progress> {
  return { ...counted, ...(await readActivity(tx, counted, owner)) };
}
