import { ORDER_FORMATS } from "./formats/orders.js";
import { CONSENT_BELONGS_ELSEWHERE, PERSON_FIELDS, RECIPIENT_ID_HEADERS } from "./people.js";
import type { Schema } from "./table.js";

export const ORDER_TYPE = "order.settled";
export const ORDER_AMOUNTS = ["subtotal", "discount", "shipping", "tax", "total"];
export const TIMES = ["occurredAt", "sendAt", "expiresAt"];
export const ORDER_NUMBER_HEADERS = [
  "order id",
  "order number",
  "order no",
  "order nr",
  "order ref",
  "order reference",
];

export const EVENTS: Schema = {
  fields: {
    id: ["event id", "idempotency key"],
    type: ["type?", "event type", "template?"],
    occurredAt: [
      ...["paid at", "date paid", "paid date", "payment date", "settled at"],
      ...["date?", "order date?", "created?", "created at?", "created date?", "timestamp?", "date time?", "datum?"],
    ],
    sendAt: [],
    expiresAt: [],
    batch: [],
    channels: [],
    priority: [],
    status: ["status?", "order status?", "payment status", "financial status"],
    recipientId: RECIPIENT_ID_HEADERS,
    ...PERSON_FIELDS,
    orderId: [
      ...ORDER_NUMBER_HEADERS,
      ...["data.orderId", "bestellnummer", "order?", "invoice number?", "receipt number?"],
    ],
    currency: ["data.currency", "currency code", "order currency", "währung", "devise", "moneda"],
    total: ["data.total", "order total", "grand total", "total amount", "total price?", "amount paid?", "total paid?"],
    subtotal: ["data.subtotal", "order subtotal"],
    discount: ["data.discount", "discount amount", "discount total", "discounts"],
    shipping: ["data.shipping", "shipping amount", "shipping total", "shipping cost", "postage"],
    tax: ["data.tax", "taxes", "tax amount", "tax total", "total tax", "vat", "sales tax"],
    paymentMethod: ["data.paymentMethod"],
    receiptUrl: ["data.receiptUrl", "receipt link"],
    item: ["item name", "product", "product name", "line item", "line item name", "artikel"],
    quantity: ["qty", "item quantity", "line item quantity", "menge"],
    itemAmount: ["line total", "item total", "line amount", "line item total", "line item amount"],
    itemUnitPrice: ["unit price", "price each", "line item price", "unit amount"],
    // What these two mean depends on the columns beside them.
    price: ["item price", "product price"],
    amount: [],
  },
  required: [
    ["orderId", "id"],
    ["email", "phone", "recipientId"],
  ],
  data: true,
  mustNotIgnore: CONSENT_BELONGS_ELSEWHERE,
  formats: ORDER_FORMATS,
};
