export const STRIPE_EVENT_PREFIX = "stripe-";

/** The ids that Stripe has for one payment. An empty string, as in a blank cell of an export, counts as missing. */
export interface StripePaymentIds {
  /** `pi_…`: the `PaymentIntent ID` column of Stripe's export. */
  paymentIntent?: string | undefined;
  /** `ch_…` or `py_…`: the export's `id` column. */
  charge?: string | undefined;
  /** `in_…`: the export's `Invoice ID` column. */
  invoice?: string | undefined;
}

/**
 * The id of the event that a Stripe payment is recorded as, whether it comes by webhook or in a file.
 *
 * A payment is named after its PaymentIntent, or after its charge if it has none. That holds for a subscription's
 * payments too, because a payment's own events do not always name its invoice. The invoice gives the name only when it
 * was paid with neither, or when the source has `receiptsFor: invoices`, under which no payment is recorded by itself.
 * A connected account is not part of the name, since Stripe's ids are unique across accounts and an export omits it.
 */
export function stripeEventId(
  { paymentIntent, charge, invoice }: StripePaymentIds,
  receiptsFor: "payments" | "invoices" = "payments",
): string | undefined {
  const id = (receiptsFor === "invoices" && invoice) || paymentIntent || charge || invoice;
  return id ? STRIPE_EVENT_PREFIX + id : undefined;
}
