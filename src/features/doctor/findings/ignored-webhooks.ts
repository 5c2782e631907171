// A source that answers its webhooks with 200 and makes no receipts. Each ignored webhook is ordinary by itself, so
// only a long run of them with no paid order in between is reported.

import { type WebhookSourceConfig, webhookSources } from "../../../config/sources.js";
import { DEFAULT_TENANT } from "../../../db/database.js";
import { sum } from "../../../monitoring/sums.js";
import { ACCEPTANCE_GRAIN_MS, paidOrdersOf } from "../../../pipeline/record/drops.js";
import { amount, tenantCommand, when } from "../../../words.js";
import { WEEK_MS } from "../evidence.js";
import type { Cause, Facts } from "./facts.js";
import { commonest, namedTenant, withoutAddresses } from "./wording.js";

/** If half of all checkouts are abandoned, this many in a row come about once in a million times. */
const MIN_IGNORED = 20;
/**
 * A shop often sends a webhook for an unpaid order just before its payment, so notes newer than this are not counted.
 */
const PAYING_MS = 60_000;
const MAX_NOTES_READ = 500;

type SourceType = WebhookSourceConfig["type"];

interface IgnoredOrder {
  eventId: string;
  cause: "unpaid" | "test_order" | "test_event";
  detail: string | null;
}

const LAST_PAID = `
  select counterfoil.to_ms(last_at) as at from counterfoil.source_acceptances where source = $1 and name = $2`;

// Old and withdrawn orders are left out, because staff edit those by the dozen.
const IGNORED_ORDERS = `
  select event_id as "eventId", cause, detail from (
    select * from counterfoil.all_source_notes where at > counterfoil.from_ms($2) and at < counterfoil.from_ms($3)
    order by at desc limit ${MAX_NOTES_READ}) note
  where source = $1 and type = 'order.settled' and cause in ('unpaid', 'test_order', 'test_event')
    and not exists (select from counterfoil.all_events e where e.tenant = note.tenant and e.id = note.event_id offset 0)
  order by at desc`;

const HOW_TO_HEAR_OF_PAYMENTS: Record<SourceType, string> = {
  shopify: "In Shopify, add the webhook Order payment (orders/paid). If payments are captured by hand, capture them.",
  woocommerce:
    "In WooCommerce, see that the webhook Order updated is there and Active, and that sources.{name}.paidStatuses has the status of a paid order.",
  stripe:
    "In Stripe, select payment_intent.succeeded, charge.succeeded, checkout.session.completed and invoice.paid for the endpoint.",
  custom: "See that the sender tells of payments, and that sources.{name}.module reads them.",
};

const HOW_TO_END_TESTS = "If these are real sales, take the shop's payment gateway out of test mode.";

function describeOrders(
  { now }: Facts,
  name: string,
  { type, tenant = DEFAULT_TENANT }: WebhookSourceConfig,
  orders: [IgnoredOrder, ...IgnoredOrder[]],
  paidAt: number | undefined,
): Cause {
  const [{ cause, detail, eventId }] = orders;
  const isUnpaid = cause === "unpaid";
  const advice = isUnpaid ? HOW_TO_HEAR_OF_PAYMENTS[type].replaceAll("{name}", name) : HOW_TO_END_TESTS;
  return {
    code: "webhooks_ignored",
    subject: name,
    tenant: namedTenant(tenant),
    severity: "warning",
    cause: `Source ${name} makes no receipts: it has ignored ${amount(orders.length, "order")} as ${isUnpaid ? "unpaid" : "tests"}, with no paid one in between`,
    evidence: [
      paidAt === undefined ? "It has never had a paid order" : `Its last paid order came at ${when(now, paidAt)}`,
      `The latest${detail ? ` (${withoutAddresses(detail)})` : ""}: ${tenantCommand(tenant, "explain", eventId)}`,
    ],
    advice: `${advice} Then load the paid orders with counterfoil import events: none gets a second receipt. This shows when a paid order has come.`,
    command: "counterfoil doctor",
    accountsFor: ({ code }) => code === "orders_stopped",
  };
}

/** Only a notice, since an endpoint that listens to everything gets many of these before its first payment. */
function describeOtherTypes({ recentDrops }: Facts, name: string, { type }: WebhookSourceConfig): Cause[] {
  const count = sum(recentDrops, (drop) => (drop.name === name && drop.cause === "other_type" ? drop.count : 0));
  if (count < MIN_IGNORED) return [];
  return [
    {
      code: "webhooks_ignored",
      subject: name,
      severity: "notice",
      cause: `Source ${name} has never had a paid order, and has ignored ${amount(count, "webhook")} of other types this week`,
      evidence: ["Their signatures were right, so the address and the secret are too"],
      advice: `${HOW_TO_HEAR_OF_PAYMENTS[type].replaceAll("{name}", name)} This shows when a paid order has come.`,
      command: "counterfoil doctor",
    },
  ];
}

export async function webhooksIgnored(facts: Facts): Promise<Cause[]> {
  const { tx, now, config, recentDrops } = facts;
  const causes: Cause[] = [];
  for (const [name, source] of webhookSources(config.sources)) {
    if (!source.events.includes("order.settled") || !recentDrops.some((drop) => drop.name === name)) continue;
    const paidAt = (await tx.query<{ at: number }>(LAST_PAID, [source.type, paidOrdersOf(name)]))[0]?.at;
    const since = Math.max(now - WEEK_MS, (paidAt ?? 0) + ACCEPTANCE_GRAIN_MS);
    const ignored = await tx.query<IgnoredOrder>(IGNORED_ORDERS, [name, since, now - PAYING_MS]);
    const alike = commonest(ignored, ({ cause }) => [cause]);
    if (alike && alike.length >= MIN_IGNORED) causes.push(describeOrders(facts, name, source, alike, paidAt));
    else if (paidAt === undefined) causes.push(...describeOtherTypes(facts, name, source));
  }
  return causes;
}
