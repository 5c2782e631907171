// Counts what a source of events ignores, refuses or gives up on. A new source adds its causes to `SOURCE_CAUSES`.

import type { Queryable } from "../../db/database.js";
import type { Services } from "../../services.js";

export interface DropCause {
  /** What happened, as the answer to the sender and `doctor` both say it. */
  meaning: string;
  /** Given only for a cause that means a mistake in setup, which `doctor` then reports. */
  advice?: string;
}

export const SOURCE_CAUSES = {
  api: {
    overloaded: {
      meaning: "Requests were turned away with 503, because those in flight had taken their share of memory",
      advice: "Send fewer large requests at once, or give Node a larger heap with --max-old-space-size.",
    },
    event_locked: {
      meaning:
        "Requests were turned away with 503, because a transaction that stayed open had recorded the same event id",
      advice: "Find the checkout that keeps its transaction open, or that records one event both by SQL and over HTTP.",
    },
    unknown_tenant: {
      meaning: "Requests were refused, because they named a tenant that does not exist or is being erased",
      advice: "Create the tenant before its first request, or correct the header Counterfoil-Tenant.",
    },
    wrong_tenant: {
      meaning: "Requests were refused, because a key that is bound to one tenant named another",
      advice: "Find the caller that mixes up its tenants' keys. The server's log names the key.",
    },
  },
  recording: {
    bad_tenant: {
      meaning: "Events were refused, because their tenant is unknown, is being erased, or is not the caller's",
      advice:
        "Create the tenant before its first event, then record them again. counterfoil explain ID shows a refusal.",
    },
  },
  stripe: {
    not_configured: {
      meaning: "An event came, and no Stripe source is configured",
      advice: "Set sources.stripe.secret, then resend the events from Stripe.",
    },
    unsigned: { meaning: "The request has no Stripe-Signature" },
    bad_signature: {
      meaning: "The Stripe-Signature is wrong",
      advice:
        "Set sources.stripe.secret to this endpoint's signing secret, and see that no proxy changes the body. Stripe retries for three days.",
    },
    stale_signature: {
      meaning: "The Stripe-Signature is right, and its time is over five minutes from this server's",
      advice: "Set this server's clock. Stripe retries for three days.",
    },
    unreadable: {
      meaning: "A signed event could not be read",
      advice: "The answer in Stripe's delivery log names the field. Check the endpoint's API version.",
    },
    thin_event: {
      meaning: "A thin event carries no payment",
      advice: "Give this URL a Stripe event destination with snapshot payloads.",
    },
    connected_account: {
      meaning: "The event belongs to a connected account that is not configured",
      advice:
        "If its sales are yours, add it to sources.stripe.accounts and resend the events. Otherwise have the endpoint listen to your own account only.",
    },
    live_event: {
      meaning: "The event is live, and only test events are taken",
      advice: "Set sources.stripe.livemode to true, then resend the events from Stripe.",
    },
    test_event: { meaning: "The event is a test, and only live events are taken" },
    other_type: { meaning: "This type of event settles no payment" },
    unpaid: { meaning: "No money has been taken" },
    not_an_invoice: { meaning: "Receipts are made from invoices, and this is not one" },
    no_payment: { meaning: "The event names neither a payment nor an invoice" },
    invoice_without_payment: {
      meaning: "A paid invoice could not be tied to a payment, so it made no receipt",
      advice:
        "Add invoice_payment.paid and payment_intent.succeeded to the endpoint's events. The invoice is kept for 30 days, so resending either makes its receipt.",
    },
    payment_without_invoice: {
      meaning: "A payment's invoice did not come in time, so it was recorded without items",
      advice: "Add invoice.paid and invoice_payment.paid to the endpoint's events.",
    },
    matched_by_amount: {
      meaning: "No event tied an invoice to its payment, so they were matched late, by customer, amount and time",
      advice: "Add invoice_payment.paid to the endpoint's events.",
    },
  },
} as const satisfies Record<string, Record<string, DropCause>>;

export type Source = keyof typeof SOURCE_CAUSES;
export type CauseOf<Name extends Source> = keyof (typeof SOURCE_CAUSES)[Name] & string;

export function isCauseOf<Name extends Source>(source: Name, code: string): code is CauseOf<Name> {
  return Object.hasOwn(SOURCE_CAUSES[source], code);
}

export interface SourceDrop {
  source: string;
  cause: string;
  count: number;
  lastAt: Date;
}

// The rows are locked in one order, so that two processes cannot deadlock.
const COUNT = `
  insert into counterfoil.source_drops as drops
  select $1, cause, count(*), counterfoil.now() from unnest($2::text[]) as cause group by cause order by cause
  on conflict (source, cause) do update set count = drops.count + excluded.count, last_at = excluded.last_at`;

// A checkout may not update a shared counter, so its events are counted from their refusals, up to the latest 10,000.
const READ = `
  select source, cause, count, last_at as "lastAt" from counterfoil.source_drops
  union all
  select 'recording', 'bad_tenant', count(*), max(at)
  from (select at from counterfoil.all_refusals where field = 'tenant' order by at desc limit 10000) refused
  having count(*) > 0
  order by source, cause`;

/** Adds one for each entry of `causes`. */
export async function countDrops<Name extends Source>(
  db: Queryable,
  source: Name,
  causes: CauseOf<Name>[],
): Promise<void> {
  if (causes.length > 0) await db.query(COUNT, [source, causes]);
}

export function readDrops(db: Queryable): Promise<SourceDrop[]> {
  return db.query<SourceDrop>(READ);
}

/**
 * Counts the requests that a route refuses. Anyone can send a flood of them, so only one write runs at a time, and it
 * covers every request that arrived during the write before it. A flood then takes one connection from the pool.
 */
export class DropCounter<Name extends Source> {
  private waiting: CauseOf<Name>[] = [];
  private written: Promise<void> = Promise.resolve();

  constructor(
    private readonly services: Pick<Services, "db" | "log">,
    private readonly source: Name,
  ) {}

  /** Never fails, since the answer to the request does not depend on the count. */
  count(cause: CauseOf<Name>): Promise<void> {
    if (this.waiting.push(cause) === 1) this.written = this.written.then(() => this.write());
    return this.written;
  }

  private async write(): Promise<void> {
    const { source, services } = this;
    const causes = this.waiting;
    this.waiting = [];
    await countDrops(services.db, source, causes).catch((err: unknown) =>
      services.log.warn({ err, source, causes: [...new Set(causes)] }, "Could not count what a source dropped"),
    );
  }
}
