// Makes one event of all the accounts of a payment. The order in which they came makes no difference.

import { hash } from "node:crypto";
import type { EventInput } from "../../features/events/schema.js";
import type { RecipientInput } from "../../features/recipients/schema.js";
import { identifier } from "../../http/common/schemas.js";
import { ACCOUNT_KINDS, type Account, type AccountKind, type Accounts } from "./accounts.js";
import { STRIPE_EVENT_PREFIX } from "./event-id.js";
import type { Money } from "./money.js";

/** The kinds that show that money was taken, the surest about its amount first. */
const SETTLING: AccountKind[] = ["charge", "intent", "link", "session", "invoice"];
/** The kinds by how much they say about the amounts. */
const DETAILED: AccountKind[] = ["invoice", "session", "unpaidSession", "charge", "intent", "link"];

/** Accounts that need not say anything of the money. */
type Details = Partial<Record<AccountKind, Partial<Account>>>;

const inOrder = <Each>(accounts: Partial<Record<AccountKind, Each>>, kinds: readonly AccountKind[]): Each[] =>
  kinds.flatMap((kind) => accounts[kind] ?? []);

/** The account that says how much was taken. There is none while the payment is only authorised. */
export function settlementOf(accounts: Accounts): Account | undefined {
  return inOrder(accounts, SETTLING)[0];
}

export function firstOf<Key extends keyof Account>(accounts: Details, key: Key): Account[Key] | undefined {
  return inOrder(accounts, ACCOUNT_KINDS).find((each) => each[key] !== undefined)?.[key];
}

/** The shop's own id for the buyer wins over Stripe's, whichever event carries it. */
export function customerIdOf(accounts: Details): string | undefined {
  const own = inOrder(accounts, ACCOUNT_KINDS).find((each) => each.customerId !== each.stripeCustomer);
  return own?.customerId ?? firstOf(accounts, "customerId");
}

/** The lines of an order are left out when this payment is for only a part of it. */
function moneyShown(accounts: Accounts): Money | undefined {
  const taken = settlementOf(accounts)?.paid?.amount;
  const whole = inOrder(accounts, DETAILED).filter(({ paid }) => !paid || (taken ?? paid.amount) === paid.amount);
  const inBuyersCurrency = whole.find(({ paid, money }) => paid && paid.currency !== money.currency);
  return (inBuyersCurrency ?? whole[0])?.money;
}

export function recipientOf(accounts: Details, eventId: string): RecipientInput {
  const [email, phone] = [firstOf(accounts, "email"), firstOf(accounts, "phone")];
  // The same guest gets the same id each time, so that their preferences hold.
  const guestId = `guest-${hash("sha256", email?.toLowerCase() ?? phone ?? eventId).slice(0, 20)}`;
  return {
    id: identifier.safeParse(customerIdOf(accounts)).data ?? guestId,
    name: firstOf(accounts, "name"),
    email,
    phone,
    locale: firstOf(accounts, "locale"),
    optIn: firstOf(accounts, "smsOptIn") && ["sms"],
  };
}

/** `ofInvoice` holds the accounts of the invoice that it pays, if any. */
export function receiptOf(eventId: string, ofPayment: Accounts, ofInvoice: Accounts): EventInput {
  const accounts = { ...ofInvoice, ...ofPayment };
  const settledAt = Math.min(...inOrder(ofPayment, SETTLING).map((account) => account.settledAt));
  return {
    id: eventId,
    type: "order.settled",
    occurredAt: new Date(settledAt * 1_000).toISOString(),
    recipients: [recipientOf(accounts, eventId)],
    data: {
      orderId:
        firstOf(accounts, "orderId") ??
        firstOf(accounts, "clientReference") ??
        firstOf(accounts, "invoiceNumber") ??
        eventId.slice(STRIPE_EVENT_PREFIX.length),
      ...moneyShown(accounts),
      invoiceNumber: firstOf(accounts, "invoiceNumber"),
      buyerTaxId: firstOf(accounts, "buyerTaxId"),
      billingAddress: firstOf(accounts, "billingAddress"),
      shippingAddress: firstOf(accounts, "shippingAddress"),
      paymentMethod: firstOf(accounts, "paymentMethod"),
      receiptUrl: firstOf(accounts, "receiptUrl"),
    },
  };
}
