// Gives an order's events their recipient, and records them.

import type { Transaction } from "../../db/database.js";
import { recordInTransaction } from "../../pipeline/record/record.js";
import type { Services } from "../../services.js";
import type { SourceOrder } from "../source.js";
import type { WaitingEvent } from "./kept.js";
import type { Outcome } from "./origin.js";

export type Recording = Pick<Services, "templates">;

const RECORDED_IDS = `
  select wanted.id from unnest($1::text[]) as wanted (id),
    lateral (select from counterfoil.events where id = wanted.id offset 0) found`;

// The fields are null once the buyer has been erased, or retention has removed the receipt's content.
const READ_RECEIPT = `
  select e.data ->> 'orderId' as number, given.fields || jsonb_build_object('id', given.recipient_id) as buyer
  from counterfoil.events e join counterfoil.event_recipients given on given.event_id = e.id
  where e.id = $1 and given.fields is not null and e.purged = 'nothing' order by given.recipient_id limit 1`;

export async function readRecordedIds(tx: Transaction, ids: string[]): Promise<Set<string>> {
  return new Set((await tx.query<{ id: string }>(RECORDED_IDS, [ids])).map(({ id }) => id));
}

/** The order with its buyer, or as a test order. Undefined while its events have to wait. */
export async function completeOrder(
  tx: Transaction,
  order: SourceOrder,
  waitIsOver: boolean,
): Promise<SourceOrder | undefined> {
  if (order.test || (order.buyer && !order.partial)) return order;
  const [receipt] = await tx.query<Pick<SourceOrder, "buyer"> & { number: string | null }>(READ_RECEIPT, [
    order.receiptId,
  ]);
  if (receipt && (receipt.buyer?.email || !order.buyer?.email)) {
    return { ...order, buyer: receipt.buyer, number: receipt.number ?? order.number };
  }
  return waitIsOver && order.buyer ? order : undefined;
}

/**
 * Records the events for the order's buyer. An id that is already recorded counts as a duplicate even if its details
 * differ, since a shop resends an order as it is now.
 */
export async function recordFor(
  { templates }: Recording,
  tx: Transaction,
  order: SourceOrder,
  events: WaitingEvent[],
): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for (const { id, type, occurredAt, brand, data: own } of events) {
    if (order.test) {
      outcomes.push({ id, type, status: "ignored", cause: "test_order" });
      continue;
    }
    const data = { orderId: order.number ?? order.id, ...order.data, ...own };
    const event = { id, type, occurredAt, brand, recipients: [order.buyer], data };
    const { status, field, problem } = await recordInTransaction({ db: tx, templates }, event, {});
    outcomes.push(
      status === "invalid"
        ? { id, type, status: "ignored", cause: "invalid_event", detail: `${field} ${problem}` }
        : { id, type, status: status === "created" ? "recorded" : "duplicate" },
    );
  }
  return outcomes;
}
