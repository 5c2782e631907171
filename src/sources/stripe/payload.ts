// The parts of Stripe's events that are read, in their shapes before and since API version 2025-03-31.

import { z } from "zod";
import { optional, text } from "../fields.js";

const amount = optional(z.int().min(0));
const stripeId = z.string().regex(/^\w{1,150}$/);
const idOrObject = z.union([stripeId, z.object({ id: stripeId }).transform(({ id }) => id)]);
const reference = optional(idOrObject);
/** Null means that there is no such object. Since 2025 the field is absent, which leaves that unknown. */
const nullableReference = optional(idOrObject.nullable());
const address = optional(
  z.object({ line1: text, line2: text, city: text, state: text, postal_code: text, country: text }),
);
const taxIds = optional(z.array(z.object({ value: text })));
const contact = optional(z.object({ name: text, email: text, phone: text, address, tax_ids: taxIds }));
const taxRates = optional(z.array(z.object({ id: stripeId, display_name: text, percentage: optional(z.number()) })));
const metadata = optional(z.object({ order_id: text, orderId: text, recipient_id: text, sms_opt_in: text }));
const subscription = optional(z.object({ metadata }));
const payment = optional(z.object({ payment_intent: reference, charge: reference, payment_record: reference }));
const amounts = optional(z.array(z.object({ amount: z.int() })));

const seconds = z
  .int()
  .min(0)
  .max(2 ** 34);

const refund = z.object({
  id: stripeId,
  currency: z.string().length(3).toUpperCase().nullish(),
  status: text,
  amount,
  created: optional(seconds),
  presentment_details: optional(
    z.object({ presentment_amount: z.int(), presentment_currency: z.string().length(3).toUpperCase() }),
  ),
});

const stripeObject = refund.extend({
  refunds: optional(z.object({ data: z.array(refund) })),
  amount_due: amount,
  amount_remaining: amount,
  attempt_count: amount,
  next_payment_attempt: optional(seconds),
  description: text,
  payment_status: text,
  paid: optional(z.boolean()),
  captured: optional(z.boolean()),
  amount_received: amount,
  amount_captured: amount,
  amount_total: amount,
  amount_subtotal: amount,
  amount_paid: amount,
  total_details: optional(z.object({ amount_discount: amount, amount_shipping: amount, amount_tax: amount })),
  payment_intent: nullableReference,
  charge: reference,
  invoice: nullableReference,
  payment,
  payments: optional(z.object({ data: z.array(z.object({ status: text, amount_paid: amount, payment })) })),
  payment_details: optional(z.object({ order_reference: text })),
  customer: reference,
  client_reference_id: text,
  number: text,
  locale: text,
  metadata,
  subscription_details: subscription,
  parent: optional(z.object({ subscription_details: subscription })),
  lines: optional(
    z.object({
      has_more: optional(z.boolean()),
      data: z.array(z.object({ description: text, quantity: amount, amount: z.int(), tax_rates: taxRates })),
    }),
  ),
  total: optional(z.int()),
  total_discount_amounts: amounts,
  total_pretax_credit_amounts: amounts,
  total_taxes: optional(
    z.array(
      z.object({ amount: z.int(), tax_behavior: text, tax_rate_details: optional(z.object({ tax_rate: reference })) }),
    ),
  ),
  total_tax_amounts: optional(
    z.array(z.object({ amount: z.int(), inclusive: optional(z.boolean()), tax_rate: reference })),
  ),
  default_tax_rates: taxRates,
  shipping_cost: optional(z.object({ amount_subtotal: amount })),
  starting_balance: optional(z.int()),
  receipt_email: text,
  customer_email: text,
  customer_name: text,
  customer_phone: text,
  customer_details: contact,
  billing_details: contact,
  shipping: contact,
  shipping_details: contact,
  customer_shipping: contact,
  collected_information: optional(z.object({ shipping_details: contact })),
  customer_address: address,
  customer_tax_ids: taxIds,
  payment_method_details: optional(z.object({ card: optional(z.object({ brand: text, last4: text })) })),
  receipt_url: optional(z.url({ protocol: /^https$/ })),
  hosted_invoice_url: optional(z.url({ protocol: /^https$/ })),
});

export type StripeRefund = z.output<typeof refund>;
export type StripeObject = z.output<typeof stripeObject>;

export const stripeEnvelope = z.object({
  type: z.string(),
  object: text,
  livemode: z.boolean().optional(),
  account: text,
});

export const stripePayment = z.object({
  created: seconds.optional(),
  data: z.object({ object: stripeObject }),
});
