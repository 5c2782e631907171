// The sweep that records the payments whose events have been gathered.

import { DEFAULT_TENANT, type Transaction } from "../../db/database.js";
import { readAddressing } from "../../ledger/store/unaddressed.js";
import { countDrops } from "../../pipeline/record/drops.js";
import { announcePending } from "../../pipeline/record/record.js";
import type { Services } from "../../services.js";
import { stripeEventId } from "./event-id.js";
import { lockInvoices, noteUses } from "./invoices.js";
import { type Known, lateEventId, type Payment, type Plan, planPayment } from "./plan.js";
import { customerIdOf } from "./receipt.js";

const PAGE_SIZE = 200;

const LOCK_DUE = `
  select event_id as "eventId", accounts, invoice_id as "invoiceId", match_key as "matchKey",
    address_deadline as "addressDeadline", invoice_deadline as "invoiceDeadline", expires_at as "expiresAt"
  from counterfoil.stripe_payments where record_at <= counterfoil.now()
  order by record_at limit $1 for update skip locked`;

const WITH_ADDRESS = "select id from counterfoil.recipients where id = any($1::text[]) and profile ?| '{email,phone}'";

const RECORD = "select counterfoil.record_events_or_give_way($1::text::jsonb)";

const KEEP_OR_DELETE = `
  with planned as (select * from unnest($1::text[], $2::float8[]) as planned (id, until)),
    kept as (
    update counterfoil.stripe_payments set record_at = to_timestamp(until / 1000)
    from planned where event_id = id and until is not null)
  delete from counterfoil.stripe_payments where event_id = any(array(select id from planned where until is null))`;

async function readKnown(tx: Transaction, payments: Payment[]): Promise<Known> {
  const invoiceIds = payments.flatMap(({ invoiceId }) => invoiceId ?? []);
  const matchKeys = payments.flatMap(({ invoiceId, matchKey }) => (invoiceId ? [] : (matchKey ?? [])));
  const invoices = await lockInvoices(tx, invoiceIds, matchKeys);
  const eventIds = [
    ...payments.flatMap(({ eventId }) => [eventId, lateEventId(eventId)]),
    ...[...invoiceIds, ...invoices.map(({ id }) => id)].flatMap((invoice) => stripeEventId({ invoice }) ?? []),
  ];
  const customerIds = [...payments, ...invoices].flatMap(({ accounts }) => customerIdOf(accounts) ?? []);
  const recorded = await readAddressing(tx, eventIds);
  const reachable = await tx.query<{ id: string }>(WITH_ADDRESS, [customerIds]);
  return { now: tx.now, invoices, recorded, reachable: new Set(reachable.map(({ id }) => id)) };
}

async function recordPage(tx: Transaction): Promise<number> {
  const payments = await tx.query<Payment>(LOCK_DUE, [PAGE_SIZE]);
  if (payments.length === 0) return 0;
  // Those that name their invoice go first, so that no other payment takes it for having the same amount.
  payments.sort((a, b) => Number(!a.invoiceId) - Number(!b.invoiceId));
  const known = await readKnown(tx, payments);
  const plans: Plan[] = [];
  for (const payment of payments) {
    const plan = planPayment(payment, known);
    const used = known.invoices.find(({ id }) => id === plan.use?.invoiceId);
    if (used) used.taken = true;
    plans.push(plan);
  }
  const events = plans.flatMap(({ record }) => record ?? []);
  const uses = plans.flatMap(({ use }) => use ?? []);
  const causes = plans.flatMap(({ cause }) => cause ?? []);
  if (events.length > 0) await tx.query(RECORD, [JSON.stringify(events)]);
  await noteUses(tx, uses);
  await tx.query(KEEP_OR_DELETE, [payments.map(({ eventId }) => eventId), plans.map((plan) => plan.keepUntil ?? null)]);
  await countDrops(tx, "stripe", causes);
  return payments.length;
}

/** Records a page of the payments whose wait is over, and says whether there may be more. */
export async function recordPayments(services: Pick<Services, "db" | "signals">): Promise<boolean> {
  const taken = await services.db.forTenant(DEFAULT_TENANT).transaction(recordPage, { byIndex: true });
  if (taken > 0) announcePending(services);
  return taken === PAGE_SIZE;
}
