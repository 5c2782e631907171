import type { Transaction } from "../../db/database.js";
import type { Lane } from "../model/states.js";
import { TallyDeltas, unexpanded } from "./tally-deltas.js";

const CLEAR_DUE_TIME = `
  update counterfoil.pending p set due_at = null from counterfoil.events e
  where e.id = $1 and (p.lane, p.occurred_at, p.event_id) = (e.lane, e.occurred_at, e.id)
  returning p.lane, counterfoil.to_ms(e.recorded_at) as "dueAt"`;

/**
 * The objective counts only tasks that have a due time. This takes it from an event that `tx` has just recorded, with
 * one recipient, no batch, and no times of its own.
 */
export async function exemptFromObjective(tx: Transaction, eventId: string): Promise<void> {
  const deltas = new TallyDeltas();
  for (const { lane, dueAt } of await tx.query<{ lane: Lane; dueAt: number }>(CLEAR_DUE_TIME, [eventId])) {
    const counted = { tenant: tx.tenant, lane, batch: null, talliedEvent: null };
    deltas.move(unexpanded({ ...counted, dueAt }), unexpanded({ ...counted, dueAt: null }));
  }
  await deltas.write(tx);
}
