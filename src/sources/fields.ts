// The kinds of field that shops' webhooks have.

import { parse } from "lossless-json";
import { z } from "zod";
import { storableText } from "../db/text.js";
import { currencyDigits, isCurrency } from "../templates/format.js";

/** Like `JSON.parse`, but a whole number past 2^53 becomes a string of its digits, where `JSON.parse` would round it. */
export function readExactJson(body: Buffer): unknown {
  const exact = (digits: string): number | string =>
    /^-?\d+$/.test(digits) && !Number.isSafeInteger(Number(digits)) ? digits : Number(digits);
  try {
    return parse(body.toString(), null, exact);
  } catch {
    // The parser's own message quotes the body, which may hold an address.
    throw new SyntaxError("is not JSON");
  }
}

/**
 * From a decimal amount such as `"19.99"` to ISO 4217 minor units. It is scaled as text, so it is never rounded.
 * Undefined for an unknown currency, and for an amount that is finer than the currency allows.
 */
export function minorUnits(amount: string | number, currency: string): number | undefined {
  const [, sign, whole, fraction = ""] = /^(-?)(\d{1,16})(?:\.(\d{1,20}))?$/.exec(String(amount)) ?? [];
  const places = currencyDigits(currency);
  if (!whole || !isCurrency(currency) || /[1-9]/.test(fraction.slice(places))) return undefined;
  const minor = Number(whole + fraction.slice(0, places).padEnd(places, "0"));
  return Number.isSafeInteger(minor) ? (sign && minor ? -minor : minor) : undefined;
}

/** A payload's shape varies with its sender's version and plugins, so a detail of another shape reads as missing. */
export const optional = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
export const list = <Schema extends z.ZodType>(item: Schema) => z.array(item).catch([]);

export const text = optional(
  z
    .string()
    .trim()
    .min(1)
    .transform((value) => storableText(value, 500)),
);

/** A number that `readExactJson` has read, as its digits. */
export const digits = z
  .union([z.int().min(1), z.string().regex(/^\d{1,30}$/)], "must be a whole number")
  .transform(String);
export const decimal = z.union([z.string().max(40), z.number()], "must be an amount");
export const currency = z.string().toUpperCase().refine(isCurrency, "must be an ISO 4217 currency");
export const link = optional(
  z
    .url({ protocol: /^https?$/ })
    .max(2_000)
    .regex(/^[!-~]+$/),
);
export const quantity = optional(z.number().min(0).max(1e9));

/** Fit for a part of an event's id. */
export const orderNumber = z
  .union([z.string().trim(), z.int().transform(String)])
  .pipe(z.string().regex(/^\P{C}{1,100}$/u));

/** As RFC 3339 in UTC. A time without a zone is taken to be in UTC. */
export const time = optional(
  z.iso
    .datetime({ offset: true, local: true })
    .regex(/^2/)
    .transform((given) => new Date(/(Z|[+-]\d\d:\d\d)$/.test(given) ? given : `${given}Z`).toISOString()),
);
