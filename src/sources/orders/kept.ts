// The orders whose buyers are kept, because a later webhook may not name them, with the events that wait for a buyer.

import type { Queryable } from "../../db/database.js";
import type { SourceEvent, SourceOrder } from "../source.js";
import type { Origin } from "./origin.js";

/** It carries what it needs of its source's settings, which the process that records it may not have. */
export interface WaitingEvent extends Pick<SourceEvent, "id" | "type" | "occurredAt" | "data"> {
  brand?: string;
  sourceType: Origin["type"];
}

export interface KeptOrder {
  details: SourceOrder;
  waiting: WaitingEvent[];
  waitingSince: Date | null;
  /** When the sweep next looks for the buyer. Null when nothing waits. */
  lookAt: Date | null;
  /** `waitForOrder` has passed, and the buyer is still unknown. */
  overdue: boolean;
}

const LOCK = "select pg_advisory_xact_lock('counterfoil.all_source_orders'::regclass::oid::int, hashtext($1))";

const READ = `
  select details, waiting, waiting_since as "waitingSince", look_at as "lookAt", overdue
  from counterfoil.source_orders where source = $1 and id = $2`;

const WRITE = `
  insert into counterfoil.all_source_orders (source, id, details, waiting, waiting_since, look_at, overdue, told_at)
  values ($1, $2, $3::text::jsonb, $4::text::jsonb, $5, $6, $7, counterfoil.now())
  on conflict (tenant, source, id) do update
  set details = excluded.details, waiting = excluded.waiting, waiting_since = excluded.waiting_since,
    look_at = excluded.look_at, overdue = excluded.overdue, told_at = excluded.told_at`;

const OF_PERSON = "details #>> '{buyer,id}' = $1 or lower(details #>> '{buyer,email}') = any($2::text[])";
const READ_OF_PERSON = `select source, details from counterfoil.source_orders where ${OF_PERSON} order by source, id`;
const ERASE_OF_PERSON = `delete from counterfoil.source_orders where ${OF_PERSON}`;

/**
 * Webhooks about one order take turns. Otherwise a refund and its order that arrive together could each miss the other,
 * and the refund would wait for a buyer who is already known.
 */
export async function lockOrder(tx: Queryable, source: string, id: string): Promise<void> {
  await tx.query(LOCK, [`${tx.tenant} ${source} ${id}`]);
}

export async function readKeptOrder(tx: Queryable, source: string, id: string): Promise<KeptOrder | undefined> {
  return (await tx.query<KeptOrder>(READ, [source, id]))[0];
}

export async function writeKeptOrder(tx: Queryable, source: string, order: KeptOrder): Promise<void> {
  const { details, waiting, waitingSince, lookAt, overdue } = order;
  const json = [JSON.stringify(details), JSON.stringify(waiting)];
  await tx.query(WRITE, [source, details.id, ...json, waitingSince, lookAt, overdue]);
}

/** `addresses` are in lower case. */
export function readKeptOrdersOf(
  db: Queryable,
  recipientId: string,
  addresses: string[],
): Promise<{ source: string; details: SourceOrder }[]> {
  return db.query(READ_OF_PERSON, [recipientId, addresses]);
}

/** What still waits for this person goes too, just as erasure cancels their tasks that wait. */
export async function eraseKeptOrdersOf(tx: Queryable, recipientId: string, addresses: string[]): Promise<void> {
  await tx.query(ERASE_OF_PERSON, [recipientId, addresses]);
}

/** A buyer in full is better than a partial one, and a partial one with an email address is better than one without. */
function rank({ buyer, partial }: SourceOrder): number {
  if (!buyer) return 0;
  if (!partial) return 3;
  return buyer.email ? 2 : 1;
}

/**
 * Keeps the better buyer, and of equals the newer. The order of arrival makes no difference, as long as the shop dates
 * its webhooks.
 */
export function mergeOrders(kept: SourceOrder | undefined, incoming: SourceOrder): SourceOrder {
  const isStale = Date.parse(incoming.updatedAt ?? "") < Date.parse(kept?.updatedAt ?? "");
  const keptWins = kept && (rank(kept) > rank(incoming) || (rank(kept) === rank(incoming) && isStale));
  const [best, other] = keptWins ? [kept, incoming] : [incoming, kept];
  const merged = { ...best, number: best.number ?? other?.number };
  // Nothing is ever sent for a test order, so there is no reason to keep its buyer.
  return kept?.test || incoming.test
    ? { id: merged.id, number: merged.number, receiptId: merged.receiptId, test: true }
    : merged;
}
