// A repeated webhook may differ from the first in its details, so sources treat any known id as a repeat. But a shop
// that is rebuilt numbers its orders from the start again, and those must not vanish as repeats.

import type { Transaction } from "../../db/database.js";
import type { SourceEvent, SourceOrder } from "../source.js";

const MINUTE_MS = 60_000;
/** An export may date an order by when it was placed, and a bank transfer pays for it days later. */
const SAME_ORDER_WITHIN_MS = 14 * 86_400_000;

// The address is null once the buyer has been erased, or retention has removed the receipt's content.
const READ_RECEIPT = `
  select counterfoil.to_ms(occurred_at) as "paidAt",
    (select fields ->> 'email' from counterfoil.event_recipients where event_id = e.id order by recipient_id limit 1) as email
  from counterfoil.events e where id = $1`;

/** Whether the receipt that is recorded under this one's id is for a payment at another time, by another buyer. */
export async function isAnotherOrder(tx: Transaction, { buyer }: SourceOrder, receipt: SourceEvent): Promise<boolean> {
  const [recorded] = await tx.query<{ paidAt: number; email: string | null }>(READ_RECEIPT, [receipt.id]);
  if (!recorded || !receipt.occurredAt) return false;
  const apartMs = Math.abs(Date.parse(receipt.occurredAt) - recorded.paidAt);
  if (!recorded.email || !buyer?.email) return apartMs > SAME_ORDER_WITHIN_MS;
  return apartMs > MINUTE_MS && recorded.email.toLowerCase() !== buyer.email.toLowerCase();
}
