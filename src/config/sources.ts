// The settings under `sources`. A source that is named after its type need not say the type.

import { z } from "zod";
import { duration, positiveDuration } from "./duration-schema.js";
import { secrets, tenantId } from "./integrations.js";
import { smtpSource } from "./smtp-source.js";

const SOURCE_EVENTS = [
  "order.settled",
  "order.refunded",
  "order.shipped",
  "order.cancelled",
  "payment.failed",
] as const;
type SourceEventType = (typeof SOURCE_EVENTS)[number];

/** What every source of webhooks has. */
const common = {
  secret: secrets(z.string().min(1)).describe("The webhook's signing secret, or a list of them"),
  tenant: tenantId.optional().describe("The tenant that owns its events. `default`, unless set"),
  brand: z.string().min(1).max(64).optional().describe("The brand of its messages. The tenant's default, unless set"),
};

function events(...offered: [SourceEventType, ...SourceEventType[]]): z.ZodDefault<z.ZodType<string[], string[]>> {
  const names = offered.join(", ");
  return z
    .array(z.enum(offered, `must be one of ${names}`))
    .min(1)
    .default(["order.settled"])
    .describe(`The events to make, of ${names}`);
}

const typeIs = <Type extends string>(type: Type) =>
  z
    .literal(type)
    .default(type as never)
    .describe(`Under another name, \`type: ${type}\` gives a second such source`);

const maxAge = positiveDuration
  .prefault("3d")
  .describe("What happened longer ago than this is ignored, so that editing an old order sends nothing");

const waitForOrder = duration
  .prefault("1m")
  .describe("How long an event waits to learn whose order it is, before it goes to an address of its own");

const stripe = z.strictObject({
  type: typeIs("stripe"),
  ...common,
  events: events("order.settled", "order.refunded", "payment.failed"),
  livemode: z.boolean().optional().describe("Take only live events, or only test events. Both, unless set"),
  receiptsFor: z
    .enum(["payments", "invoices"])
    .default("payments")
    .describe("Make a receipt of every payment, subscriptions included, or only of paid invoices"),
  accounts: z
    .array(z.string().regex(/^acct_\w+$/, 'must be an account id, which starts with "acct_"'))
    .default([])
    .describe("The connected accounts whose payments also get receipts"),
  clientReference: z
    .enum(["order", "recipient", "ignore"])
    .optional()
    .describe(
      "What Checkout's `client_reference_id` is. Unless set, the order id, if it does not look like a customer's",
    ),
  wait: duration.prefault("3s").describe("How long to gather a payment's events before it is recorded"),
  waitForAddress: duration.prefault("1h").describe("The same, while none of them has given an address"),
  waitForInvoice: duration.prefault("15m").describe("The same, while a payment's invoice has not come"),
  waitForOrder,
});

const shopify = z.strictObject({
  type: typeIs("shopify"),
  ...common,
  events: events(...SOURCE_EVENTS),
  testOrders: z.boolean().default(false).describe("Take test orders too, as on a development store"),
  waitForOrder,
  maxAge,
});

const woocommerce = z.strictObject({
  type: typeIs("woocommerce"),
  ...common,
  events: events(...SOURCE_EVENTS),
  idPrefix: z
    .string()
    .regex(/^[\w.-]{1,50}$/, "must be up to 50 letters, digits and . _ -")
    .optional()
    .describe("Goes before an order's number in its events' ids. `order-`, or under another name that name and `-`"),
  paidStatuses: z
    .array(z.string().min(1))
    .min(1)
    .default(["processing", "completed"])
    .describe("The statuses of an order that has been paid for"),
  shippedStatuses: z
    .array(z.string().min(1))
    .min(1)
    .default(["completed"])
    .describe("The statuses of an order that has been sent"),
  maxAge,
});

const custom = z.strictObject({
  type: z.literal("custom"),
  module: z.string().min(1).describe("A file whose default export is the source"),
  ...common,
  events: z.array(z.string().min(1)).min(1).default(["order.settled"]).describe("The events to make"),
  waitForOrder,
  options: z.record(z.string(), z.unknown()).default({}).describe("Handed to the source as they are"),
});

const named = z.discriminatedUnion(
  "type",
  [
    stripe.extend({ type: z.literal("stripe") }),
    shopify.extend({ type: z.literal("shopify") }),
    woocommerce.extend({ type: z.literal("woocommerce") }),
    custom,
  ],
  "must be stripe, shopify, woocommerce or custom",
);

/** The names that imply their source's type. */
const fixed = {
  stripe: stripe.optional(),
  shopify: shopify.optional(),
  woocommerce: woocommerce.optional(),
  smtp: smtpSource.optional(),
};

/** Other ways of recording use these names for their routes or their counts of drops, so no webhook source may. */
const RESERVED = ["smtp", "bounces", "api", "recording"];

// TypeScript holds the fixed names to the type of all other names too, so that type has to allow them.
type Fixed = (typeof fixed)[keyof typeof fixed];
const other: z.ZodType<z.output<typeof named | Fixed>, z.input<typeof named | Fixed>> = named as never;

export const sources = z
  .object(fixed)
  .catchall(other)
  .superRefine((all, context) => {
    for (const name of Object.keys(all).filter((each) => !Object.hasOwn(fixed, each))) {
      const refuse = (message: string): void => context.addIssue({ code: "custom", path: [name], message });
      if (RESERVED.includes(name)) refuse("is a reserved name");
      if (!/^[a-z][a-z0-9_-]{0,39}$/.test(name)) refuse("must be a name of up to 40 small letters, digits, _ and -");
    }
  })
  .prefault({});

export type StripeSource = z.output<typeof stripe>;
export type ShopifySource = z.output<typeof shopify>;
export type WooCommerceSource = z.output<typeof woocommerce> & { idPrefix: string };
export type CustomSource = z.output<typeof custom>;
export type WebhookSourceConfig = StripeSource | ShopifySource | WooCommerceSource | CustomSource;

/** The sources that take webhooks at `/sources/NAME`, by name. */
export function webhookSources(all: z.output<typeof sources>): Map<string, WebhookSourceConfig> {
  const entries = Object.entries(all).filter(([name, source]) => source && !RESERVED.includes(name));
  return new Map(
    (entries as [string, z.output<typeof named>][]).map(([name, source]): [string, WebhookSourceConfig] => {
      if (source.type !== "woocommerce") return [name, source];
      // Every WooCommerce shop counts its orders from the same start, so each needs a prefix of its own.
      return [name, { ...source, idPrefix: source.idPrefix ?? (name === "woocommerce" ? "order-" : `${name}-`) }];
    }),
  );
}

/** Every type of event that some source makes. */
export function sourceEventTypes(all: z.output<typeof sources>): string[] {
  return [...new Set([...webhookSources(all).values()].flatMap(({ events }) => events))];
}

/** Two shops that gave their orders the same ids would each take the other's orders for repeats. */
export function sharedPrefixProblems(all: z.output<typeof sources>): string[] {
  const owners = new Map<string, string>();
  return [...webhookSources(all)].flatMap(([name, source]) => {
    if (source.type !== "woocommerce") return [];
    const key = `${source.tenant ?? "default"} ${source.idPrefix}`;
    const other = owners.get(key);
    owners.set(key, name);
    return other ? `sources.${name}.idPrefix: must differ from that of sources.${other}` : [];
  });
}
