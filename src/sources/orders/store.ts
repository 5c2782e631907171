// Stores what one webhook says about one order, all in one transaction.

import type { Transaction } from "../../db/database.js";
import type { SourceEvent, SourceOrder } from "../source.js";
import { completeOrder, type Recording, readRecordedIds, recordFor } from "./address.js";
import { lockOrder, mergeOrders, readKeptOrder, type WaitingEvent, writeKeptOrder } from "./kept.js";
import { readNotedIds, writeNotes } from "./notes.js";
import type { Origin, Outcome } from "./origin.js";
import { isAnotherOrder } from "./reused-id.js";

/** Their ids come from the platform, and no two orders of any shop share one. */
const HAVE_UNIQUE_IDS: Origin["type"][] = ["shopify", "stripe"];

/** Separates the events that are to be recorded from those that have been, or are not to be. */
async function judge(
  tx: Transaction,
  origin: Origin,
  order: SourceOrder,
  events: SourceEvent[],
): Promise<{ due: WaitingEvent[]; settled: Outcome[] }> {
  const [due, settled]: [WaitingEvent[], Outcome[]] = [[], []];
  if (events.length === 0) return { due, settled };
  const recorded = await readRecordedIds(tx, [order.receiptId, ...events.map(({ id }) => id)]);
  const noted = events.some(({ undated }) => undated) ? await readNotedIds(tx, origin.name, order.id) : new Set();
  const wasSeenBefore = recorded.has(order.receiptId) || noted.size > 0;

  const causeOf = ({ id, type, ignored, undated }: SourceEvent): string | undefined => {
    if (!origin.events.includes(type)) return "not_listed";
    if (order.test) return "test_order";
    return ignored ?? (undated && (!wasSeenBefore || noted.has(id)) ? "undated" : undefined);
  };
  for (const event of events) {
    const { id, type, occurredAt, data } = event;
    const cause = causeOf(event);
    const detail = cause === event.ignored ? event.detail : undefined;
    const mayBeReused = recorded.has(id) && id === order.receiptId && !cause && !HAVE_UNIQUE_IDS.includes(origin.type);
    if (mayBeReused && (await isAnotherOrder(tx, order, event))) {
      settled.push({ id, type, status: "ignored", cause: "id_reused" });
    } else if (recorded.has(id)) settled.push({ id, type, status: "duplicate" });
    else if (cause) settled.push({ id, type, status: "ignored", cause, detail });
    else due.push({ id, type, occurredAt, data, brand: origin.brand, sourceType: origin.type });
  }
  return { due, settled };
}

/** Gives the outcomes of these events, and of the earlier ones that were waiting for this order's buyer. */
export async function storeOrder(
  services: Recording,
  tx: Transaction,
  origin: Origin,
  incoming: SourceOrder,
  events: SourceEvent[],
): Promise<Outcome[]> {
  await lockOrder(tx, origin.name, incoming.id);
  const kept = await readKeptOrder(tx, origin.name, incoming.id);
  const details = mergeOrders(kept?.details, incoming);
  const { due, settled } = await judge(tx, origin, details, events);
  const earlier = kept?.waiting ?? [];
  const all = [...earlier, ...due.filter(({ id }) => !earlier.some((each) => each.id === id))];

  const overdue = kept?.overdue ?? false;
  const order = all.length > 0 ? await completeOrder(tx, details, overdue || origin.waitForOrder === 0) : undefined;
  const cause = overdue ? "order_unknown" : "awaiting_order";
  const waits = ({ id, type }: WaitingEvent): Outcome => ({ id, type, status: "waiting", cause });
  const outcomes = [...(order ? await recordFor(services, tx, order, all) : due.map(waits)), ...settled];

  if (!order && all.length > 0) {
    const waitingSince = kept?.waitingSince ?? new Date(tx.now);
    const lookAt = kept?.lookAt ?? new Date(tx.now + origin.waitForOrder);
    await writeKeptOrder(tx, origin.name, { details, waiting: all, waitingSince, lookAt, overdue });
  } else if (origin.keepsOrders || kept) {
    await writeKeptOrder(tx, origin.name, { details, waiting: [], waitingSince: null, lookAt: null, overdue: false });
  }
  await writeNotes(tx, origin, order ?? details, outcomes);
  return outcomes;
}
