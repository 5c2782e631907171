// The parts of Shopify's webhooks that are read. They have the shapes of its REST Admin API.

import { z } from "zod";
import { currency, decimal, digits, link, list, optional, orderNumber, quantity, text, time } from "../fields.js";

/** An amount in two currencies, of which only the buyer's is read. */
const moneySet = z.object({ presentment_money: z.object({ amount: decimal, currency_code: currency }) });
const money = optional(moneySet);
const flag = optional(z.boolean());

const address = optional(
  z.object({ name: text, address1: text, address2: text, city: text, province: text, zip: text, country: text }),
);

const lineItem = z.object({
  title: text,
  name: text,
  variant_title: text,
  quantity,
  requires_shipping: flag,
  price: optional(decimal),
  price_set: money,
  discount_allocations: list(z.object({ amount: optional(decimal), amount_set: money })),
});

export const transaction = z.object({
  kind: text,
  status: text,
  amount: decimal,
  currency,
  test: flag,
  created_at: time,
  payment_details: optional(z.object({ credit_card_company: text, credit_card_number: text })),
});

export const refund = z.object({
  id: digits,
  created_at: time,
  processed_at: time,
  refund_line_items: list(z.object({ quantity, line_item: optional(lineItem) })),
  transactions: z.array(transaction).default([]),
});

export const fulfillment = z.object({
  id: digits,
  name: text,
  status: text,
  created_at: time,
  email: text,
  destination: address,
  tracking_company: text,
  tracking_number: text,
  tracking_numbers: list(text),
  tracking_url: link,
  tracking_urls: list(link),
  line_items: list(lineItem),
});

export const orderName = z.object({ id: digits, name: optional(orderNumber) });
export const partOfOrder = z.object({ id: digits, order_id: digits });

export const order = orderName.extend({
  test: flag,
  financial_status: text,
  processed_at: time,
  created_at: time,
  updated_at: time,
  cancelled_at: time,
  email: text,
  contact_email: text,
  phone: text,
  customer_locale: text,
  customer: optional(
    z.object({
      first_name: text,
      last_name: text,
      email: text,
      phone: text,
      sms_marketing_consent: optional(z.object({ state: text })),
    }),
  ),
  order_status_url: link,
  billing_address: address,
  shipping_address: address,
  currency: optional(currency),
  taxes_included: flag,
  total_price: optional(decimal),
  total_price_set: moneySet.optional(),
  current_total_price_set: money,
  total_outstanding: optional(decimal),
  total_discounts: optional(decimal),
  total_discounts_set: money,
  total_shipping_price_set: money,
  total_tax: optional(decimal),
  total_tax_set: money,
  total_tip_received: optional(decimal),
  original_total_duties_set: money,
  original_total_additional_fees_set: money,
  line_items: list(lineItem),
  shipping_lines: list(
    z.object({ is_removed: flag, discounted_price: optional(decimal), discounted_price_set: money }),
  ),
  tax_lines: list(z.object({ title: text, rate: optional(z.number()), price: optional(decimal), price_set: money })),
  // Each is read by itself, so that a fault in one does not cost the order its receipt.
  refunds: list(z.unknown()),
  fulfillments: list(z.unknown()),
});

export type Order = z.output<typeof order>;
export type Refund = z.output<typeof refund>;
export type Fulfillment = z.output<typeof fulfillment>;
export type Transaction = z.output<typeof transaction>;
export type LineItem = z.output<typeof lineItem>;
export type Address = z.output<typeof address>;
export type Money = z.output<typeof money>;
