// One payment fires several of Stripe's events. None has all of the details, so each is read into an
// `Account`, a partial record of the payment, and these are merged later.

import type { z } from "zod";
import type { StripeSource } from "../../config/sources.js";
import type { CauseOf } from "../../pipeline/record/drops.js";
import { type BuyerDetails, buyerDetailsOf } from "./addresses.js";
import { type StripePaymentIds, stripeEventId } from "./event-id.js";
import { bareMoney, type Money, moneyOf } from "./money.js";
import type { StripeObject, stripePayment } from "./payload.js";

/** Ordered by how much each says about the buyer, most first. A `link` says only that a payment pays an invoice. */
export const ACCOUNT_KINDS = ["session", "unpaidSession", "invoice", "charge", "intent", "link"] as const;
export type AccountKind = (typeof ACCOUNT_KINDS)[number];
export type Accounts = Partial<Record<AccountKind, Account>>;

/**
 * What one of Stripe's events says about a payment. It has nothing to do with a Stripe Connect account. It is stored as
 * JSON, and a row that an earlier version stored has only some of these fields.
 */
export interface Account extends BuyerDetails {
  /** In seconds. */
  settledAt: number;
  money: Money;
  /** In Stripe's units and the shop's currency, in which accounts can be compared. */
  paid?: { amount: number; currency: string };
  orderId?: string;
  clientReference?: string;
  invoiceNumber?: string;
  /** The recipient's id: the shop's own if it gave one, and otherwise `stripeCustomer`. */
  customerId?: string;
  stripeCustomer?: string;
  name?: string;
  email?: string;
  phone?: string;
  locale?: string;
  smsOptIn?: true;
  paymentMethod?: string;
  receiptUrl?: string;
  /** Whether the payment pays an invoice, where the event shows it. */
  invoiced?: boolean;
  /** The invoice's id, which Stripe may have cut to 25 characters. */
  invoiceReference?: string;
}

export interface PaymentAccount {
  eventId: string;
  invoiceId?: string | undefined;
  kind: AccountKind;
  account: Account;
}

export interface InvoiceAccount {
  invoiceId: string;
  kind: AccountKind;
  account: Account;
}

/** What one event says. An event that is ignored may still say something that a later one needs. */
export interface PaymentReading {
  ignored?: CauseOf<"stripe">;
  invoice?: InvoiceAccount;
  payments: PaymentAccount[];
}

export const KINDS_OF_EVENT = new Map<string, AccountKind>([
  ["checkout.session.completed", "session"],
  ["checkout.session.async_payment_succeeded", "session"],
  ["invoice.paid", "invoice"],
  ["invoice_payment.paid", "link"],
  ["charge.succeeded", "charge"],
  ["charge.captured", "charge"],
  ["payment_intent.succeeded", "intent"],
]);

/** How Stripe describes the payments that it makes for invoices. A false match only delays a receipt. */
const INVOICE_DESCRIPTION = /^(Subscription (creation|update)|Payment for Invoice)$/;
const NAMES_A_PERSON = /^(cus|customer|user|usr)[_:-]/i;

/** What was really taken. A charge is `paid` when it is only authorised. */
function amountOf(kind: AccountKind, object: StripeObject): number | undefined {
  if (kind === "unpaidSession") return object.amount_total ?? 0;
  if (kind === "session") return object.payment_status === "paid" ? object.amount_total : 0;
  if (kind === "charge") return object.captured && object.paid !== false ? object.amount_captured : 0;
  return kind === "intent" ? object.amount_received : object.amount_paid;
}

export function referencesOf(object: StripeObject, source: StripeSource): Partial<Account> {
  const { metadata: own, client_reference_id: reference, customer } = object;
  const inherited = (object.parent?.subscription_details ?? object.subscription_details)?.metadata;
  const recipientId = own?.recipient_id ?? inherited?.recipient_id;
  const isPerson = reference === customer || reference === recipientId || NAMES_A_PERSON.test(reference ?? "");
  // A subscription's reference is given once and outlives the payment, so the invoice's number says more.
  const forSubscription = !object.payment_intent;
  const isOrder = source.clientReference ? source.clientReference === "order" : !isPerson && !forSubscription;
  return {
    orderId: own?.order_id ?? own?.orderId ?? inherited?.order_id ?? inherited?.orderId,
    clientReference: isOrder ? reference : undefined,
    invoiceNumber: object.number,
    customerId: recipientId ?? (source.clientReference === "recipient" ? reference : undefined) ?? customer,
    stripeCustomer: customer,
    smsOptIn: (own?.sms_opt_in ?? inherited?.sms_opt_in) === "true" || undefined,
  };
}

export function detailsOf(kind: AccountKind, object: StripeObject): Partial<Account> {
  const { customer_details: customer, billing_details: billing, shipping } = object;
  const { brand, last4 } = object.payment_method_details?.card ?? {};
  // A session's customer_email is only what the form was filled with at first.
  const invoiced = kind === "invoice" ? object.customer_email : undefined;
  return {
    name: customer?.name ?? object.customer_name ?? billing?.name,
    email: customer?.email ?? invoiced ?? object.receipt_email ?? billing?.email,
    phone: customer?.phone ?? object.customer_phone ?? billing?.phone ?? shipping?.phone,
    locale: object.locale === "auto" ? undefined : object.locale,
    paymentMethod: brand && last4 && `${brand.charAt(0).toUpperCase()}${brand.slice(1)} ${last4}`,
    receiptUrl: object.hosted_invoice_url ?? object.receipt_url,
  };
}

/** Since 2025 a charge or an intent has no `invoice` field, and only these hints show that it pays one. */
function hintsOfInvoice({ invoice, payment_details, description }: StripeObject): Partial<Account> {
  if (invoice !== undefined) return { invoiced: invoice !== null };
  const reference = payment_details?.order_reference;
  if (reference?.startsWith("in_")) return { invoiced: true, invoiceReference: reference };
  return INVOICE_DESCRIPTION.test(description ?? "") ? { invoiced: true } : {};
}

function idsOf(payment: StripeObject["payment"]): StripePaymentIds {
  return { paymentIntent: payment?.payment_intent, charge: payment?.charge ?? payment?.payment_record };
}

/** The payments that an invoice itself names, with their amounts. Since 2025 its event usually names none. */
function paymentsOf(invoice: StripeObject, amount: number): [StripePaymentIds, number][] {
  const { id, payment_intent: paymentIntent, charge, payments } = invoice;
  if (paymentIntent !== undefined)
    return [[{ paymentIntent: paymentIntent ?? undefined, charge, invoice: id }, amount]];
  const paid = payments?.data.filter(({ status }) => status === "paid") ?? [];
  return paid.map(({ payment, amount_paid }) => [idsOf(payment), amount_paid ?? amount]);
}

/** Files a partial record under the payment or the invoice that it is about. */
function fileAccount(
  kind: AccountKind,
  object: StripeObject,
  account: Account,
  paid: Required<Account>["paid"],
): PaymentReading {
  const invoiceId = kind === "invoice" ? object.id : (object.invoice ?? undefined);
  const about = (ids: StripePaymentIds, kind: AccountKind, account: Account): PaymentAccount[] => {
    const eventId = stripeEventId(ids);
    return eventId ? [{ eventId, invoiceId, kind, account }] : [];
  };
  const link = ([ids, amount]: [StripePaymentIds, number]): PaymentAccount[] =>
    about(ids, "link", {
      settledAt: account.settledAt,
      money: bareMoney(amount, paid.currency),
      paid: { ...paid, amount },
      invoiced: true,
    });
  const paymentIntent = kind === "intent" ? object.id : (object.payment_intent ?? undefined);
  if (kind === "link") return { payments: link([idsOf(object.payment), paid.amount]) };
  if (kind === "intent" || kind === "charge") {
    return { payments: about({ paymentIntent, charge: object.id }, kind, { ...account, ...hintsOfInvoice(object) }) };
  }
  if (kind !== "invoice" && paymentIntent) return { payments: about({ paymentIntent }, kind, account) };
  return {
    invoice: invoiceId ? { invoiceId, kind, account } : undefined,
    payments: kind === "invoice" ? paymentsOf(object, paid.amount).flatMap(link) : [],
  };
}

/** Nothing when the amount or currency is missing, which no settled payment's event lacks. */
export function readEvent(
  kindOfEvent: AccountKind,
  event: z.output<typeof stripePayment>,
  source: StripeSource,
  now: number,
): PaymentReading | undefined {
  const { object } = event.data;
  // After a manual capture no event repeats what Checkout knew, so an unpaid session is kept.
  const unpaid = kindOfEvent === "session" && object.payment_status === "unpaid";
  const kind = unpaid ? "unpaidSession" : kindOfEvent;
  const amount = amountOf(kind, object);
  if (amount === 0) return { ignored: "unpaid", payments: [] };
  if (source.receiptsFor === "invoices" && kind !== "invoice") return { ignored: "not_an_invoice", payments: [] };
  if (amount === undefined || !object.currency) return undefined;

  const paid = { amount, currency: object.currency };
  const account: Account = {
    settledAt: event.created ?? Math.floor(now / 1_000),
    money: moneyOf(object, amount, object.currency),
    paid,
    ...referencesOf(object, source),
    ...detailsOf(kind, object),
    ...buyerDetailsOf(object),
  };
  if (source.receiptsFor === "invoices") {
    return { payments: [{ eventId: stripeEventId({ invoice: object.id }) as string, kind, account }] };
  }
  const reading = fileAccount(kind, object, account, paid);
  if (unpaid) return { ...reading, ignored: "unpaid" };
  return reading.invoice || reading.payments.length > 0 ? reading : { ignored: "no_payment", payments: [] };
}
