// Looks again for the buyers that events wait for, and forgets old orders and notes.

import type { Transaction } from "../../db/database.js";
import { countDrops } from "../../pipeline/record/drops.js";
import { announcePending } from "../../pipeline/record/record.js";
import type { Services } from "../../services.js";
import { completeOrder, type Recording, recordFor } from "./address.js";
import { lockOrder, readKeptOrder, writeKeptOrder } from "./kept.js";
import { writeNotes } from "./notes.js";
import type { Outcome } from "./origin.js";

const DAY_MS = 86_400_000;
/** An import does not wake waiting events, so the sweep polls for the receipt that it may have recorded. */
const LOOK_EVERY_MS = 300_000;
const GIVE_UP_AFTER_MS = 30 * DAY_MS;
/** Orders and notes are deleted after this long, even where retention is `forever`. */
const LONGEST_KEPT_MS = 400 * DAY_MS;
const DUE_PAGE_SIZE = 100;
const FORGET_PAGE_SIZE = 1_000;

const DUE = `
  select tenant, source, id from counterfoil.all_source_orders where look_at <= counterfoil.now() order by look_at limit $1`;

const FORGET = `
  with orders as (
    delete from counterfoil.all_source_orders where ctid = any(array(
      select ctid from counterfoil.all_source_orders
      where told_at < counterfoil.now() - $1::float8 * interval '1 millisecond' and look_at is null
      order by told_at limit $3 for update skip locked))
    returning 1),
  notes as (
    delete from counterfoil.all_source_notes where ctid = any(array(
      select ctid from counterfoil.all_source_notes where at < counterfoil.now() - $2::float8 * interval '1 millisecond'
      order by at limit $3 for update skip locked))
    returning 1)
  select greatest((select count(*) from orders), (select count(*) from notes)) as most`;

async function lookAgain(services: Recording, tx: Transaction, source: string, id: string): Promise<void> {
  await lockOrder(tx, source, id);
  const kept = await readKeptOrder(tx, source, id);
  const [first] = kept?.waiting ?? [];
  // A webhook or another process may have seen to it while this one waited for the lock.
  if (!kept?.lookAt || !first || kept.lookAt.getTime() > tx.now) return;

  const order = await completeOrder(tx, kept.details, true);
  const givesUp = tx.now - Number(kept.waitingSince) >= GIVE_UP_AFTER_MS;
  const cause = givesUp ? "given_up" : "order_unknown";
  const unsent = kept.waiting.map(({ id, type }): Outcome => ({ id, type, status: "ignored", cause }));
  const outcomes = order ? await recordFor(services, tx, order, kept.waiting) : unsent;
  const isOver = order !== undefined || givesUp;
  const next = isOver
    ? { waiting: [], waitingSince: null, lookAt: null, overdue: false }
    : { lookAt: new Date(tx.now + LOOK_EVERY_MS), overdue: true };
  await writeKeptOrder(tx, source, { ...kept, ...next });
  if (!isOver && kept.overdue) return;

  await writeNotes(tx, { name: source, type: first.sourceType }, order ?? kept.details, outcomes);
  const drops = outcomes.flatMap(({ id, cause }) => (cause ? { cause: cause as never, subject: id } : []));
  await countDrops(tx, first.sourceType, drops, source);
}

/** Says whether there may be more. */
export async function sweepWaitingEvents(services: Recording & Pick<Services, "db" | "signals">): Promise<boolean> {
  const { db } = services;
  const due = await db.query<{ tenant: string; source: string; id: string }>(DUE, [DUE_PAGE_SIZE]);
  for (const { tenant, source, id } of due) {
    await db.forTenant(tenant).transaction((tx) => lookAgain(services, tx, source, id), { byIndex: true });
  }
  if (due.length > 0) announcePending(services);
  return due.length === DUE_PAGE_SIZE;
}

/** A buyer is kept as long as an event's content, and a note as long as its history. Says whether there may be more. */
export async function forgetOrders({ db, config }: Pick<Services, "db" | "config">): Promise<boolean> {
  const periods = [config.retention.content, config.retention.history].map((ms) => Math.min(ms, LONGEST_KEPT_MS));
  const [row] = await db.transaction((tx) => tx.query<{ most: number }>(FORGET, [...periods, FORGET_PAGE_SIZE]), {
    byIndex: true,
  });
  return row?.most === FORGET_PAGE_SIZE;
}
