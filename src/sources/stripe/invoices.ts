// Invoices wait here for their payments. An invoice makes no receipt by itself, because its payment's events may come
// at any time without naming it, and would then make a second receipt.

import { hash } from "node:crypto";
import type { Database, Queryable } from "../../db/database.js";
import { countDrops } from "../../pipeline/record/drops.js";
import type { Account, Accounts, InvoiceAccount } from "./accounts.js";

/** As long as an authorisation can last, and as long as Stripe can resend an event. */
export const KEPT_MS = 30 * 86_400_000;
const PAGE_SIZE = 1_000;

export interface Invoice {
  id: string;
  accounts: Accounts;
  matchKey: string | null;
  /** A payment's receipt has already used this invoice's details. */
  taken: boolean;
}

/** A payment that needs nothing more from its invoice. */
export interface InvoiceUse {
  invoiceId: string;
  eventId: string;
  amount: number;
}

const STORE = `
  insert into counterfoil.stripe_invoices as invoice (id, accounts, amount_paid, match_key, overdue_at, expires_at, tenant, source)
  values ($1, $2::text::jsonb, $3, $4, counterfoil.now() + interval '1 millisecond' * $5::float8,
    counterfoil.now() + interval '1 millisecond' * $6::float8, counterfoil.tenant(), $7)
  on conflict (tenant, source, id) do update
  set accounts = excluded.accounts || invoice.accounts, amount_paid = coalesce(invoice.amount_paid, excluded.amount_paid),
    match_key = coalesce(invoice.match_key, excluded.match_key), overdue_at = coalesce(invoice.overdue_at, excluded.overdue_at)`;

const LOCK = `
  select id, accounts, match_key as "matchKey", payments <> '{}' as taken from counterfoil.stripe_invoices
  where tenant = counterfoil.tenant() and source = $3 and id = any($1::text[] || array(
    select id from counterfoil.stripe_invoices
    where match_key = any($2::text[]) and payments = '{}' and tenant = counterfoil.tenant() and source = $3))
  order by id for update`;

// The invoice's event may not have come yet. A row is inserted anyway, so that it is known to be used when it comes.
const NOTE_USES = `
  insert into counterfoil.stripe_invoices as invoice (id, payments, expires_at, tenant, source)
  select "invoiceId", jsonb_object_agg("eventId", amount), counterfoil.now() + interval '1 millisecond' * $2::float8,
    counterfoil.tenant(), $3
  from jsonb_to_recordset($1::text::jsonb) as used ("invoiceId" text, "eventId" text, amount bigint) group by 1 order by 1
  on conflict (tenant, source, id) do update set payments = invoice.payments || excluded.payments`;

const EMPTY_USED = `
  update counterfoil.stripe_invoices set accounts = '{}'
  where tenant = counterfoil.tenant() and source = $2 and id = any($1::text[])
    and amount_paid <= (select sum(value::bigint) from jsonb_each_text(payments))`;

const TAKE_OVERDUE = `
  update counterfoil.stripe_invoices invoice set overdue_at = null
  where ctid = any(array(
    select ctid from counterfoil.stripe_invoices where overdue_at <= counterfoil.now()
    order by overdue_at limit $1 for update skip locked))
  returning source, payments = '{}' and not exists (
    select from counterfoil.stripe_payments
    where invoice_id = invoice.id and tenant = invoice.tenant and source = invoice.source) as alone`;

const FORGET_EXPIRED = `
  delete from counterfoil.stripe_invoices where ctid = any(array(
    select ctid from counterfoil.stripe_invoices where expires_at <= counterfoil.now()
    order by expires_at limit $1 for update skip locked))
  returning id`;

/** An invoice and the payment that pays all of it have the same key. */
export function matchKeyOf({ stripeCustomer, paid }: Account): string | undefined {
  return stripeCustomer && paid && hash("sha256", `${stripeCustomer} ${paid.currency} ${paid.amount}`).slice(0, 32);
}

export async function storeInvoice(
  db: Queryable,
  source: string,
  { invoiceId, kind, account }: InvoiceAccount,
  matchKey: string | undefined,
  overdueMs: number,
): Promise<void> {
  const accounts = JSON.stringify({ [kind]: account });
  const amountPaid = kind === "invoice" ? account.paid?.amount : undefined;
  await db.query(STORE, [
    invoiceId,
    accounts,
    amountPaid,
    matchKey,
    kind === "unpaidSession" ? null : overdueMs,
    KEPT_MS,
    source,
  ]);
  await db.query(EMPTY_USED, [[invoiceId], source]);
}

/** The invoices with these ids, and those with these keys that no payment has taken. */
export function lockInvoices(tx: Queryable, source: string, ids: string[], matchKeys: string[]): Promise<Invoice[]> {
  return tx.query<Invoice>(LOCK, [ids, matchKeys, source]);
}

export async function noteUses(tx: Queryable, source: string, uses: InvoiceUse[]): Promise<void> {
  if (uses.length === 0) return;
  await tx.query(NOTE_USES, [JSON.stringify(uses), KEPT_MS, source]);
  await tx.query(EMPTY_USED, [uses.map(({ invoiceId }) => invoiceId), source]);
}

/** Counts the invoices whose payment has not come, deletes the expired, and says whether there may be more. */
export function sweepInvoices(db: Database): Promise<boolean> {
  return db.transaction(
    async (tx) => {
      const overdue = await tx.query<{ source: string; alone: boolean }>(TAKE_OVERDUE, [PAGE_SIZE]);
      const expired = await tx.query(FORGET_EXPIRED, [PAGE_SIZE]);
      const sources = overdue.flatMap(({ source, alone }) => (alone ? source : []));
      for (const name of [...new Set(sources)].sort()) {
        const causes = sources.flatMap((source) => (source === name ? ("invoice_without_payment" as const) : []));
        await countDrops(tx, "stripe", causes, name);
      }
      return overdue.length === PAGE_SIZE || expired.length === PAGE_SIZE;
    },
    { byIndex: true },
  );
}
