import currencyCodes from "currency-codes";
import { LRUCache } from "lru-cache";
import { isGsm7 } from "../providers/sms.js";
import { DEFAULT_LOCALE } from "./locale.js";

export interface FormatSettings {
  /** Canonical. */
  locale: string;
  timeZone: string;
  /** Keep to the GSM-7 alphabet: one character outside it more than halves what an SMS segment holds. */
  plain: boolean;
}

export type DateStyle = "short" | "medium" | "long" | "full";

/**
 * Decimal places by ISO 4217. Intl's own are for display: it gives HUF and IDR none, which would show 100 times the
 * amount.
 */
const ISO_EXPONENTS = new Map<string, number>([
  ["XCG", 2], // In use since 2025, after the library's copy of the list.
  ...currencyCodes.data.map(({ code, digits }): [string, number] => [code, digits]),
]);

const numberFormats = new LRUCache<string, Intl.NumberFormat>({ max: 1_000 });
const dateFormats = new LRUCache<string, Intl.DateTimeFormat>({ max: 500 });

/** One way in which a value has been written. `format` is its currency, "number", or its time zone and styles. */
interface Written extends Pick<FormatSettings, "locale" | "plain"> {
  format: string;
  text: string;
}

/**
 * Formatting takes half the time of rendering a receipt, and its text and HTML show the same values. The key is the
 * value alone, because building a longer key for each look-up would take most of that time again.
 */
const written = new LRUCache<string | number, Written[]>({ max: 2_000 });
const WAYS_FOR_EACH_VALUE = 8;

function remembered(
  value: string | number,
  format: string,
  { locale, plain }: FormatSettings,
  write: () => string,
): string {
  const ways = written.get(value) ?? [];
  for (const way of ways) if (way.format === format && way.locale === locale && way.plain === plain) return way.text;
  const text = write();
  written.set(value, [{ format, locale, plain, text }, ...ways.slice(0, WAYS_FOR_EACH_VALUE - 1)]);
  return text;
}

/** Unlike the library's `memo`, this lets each caller make the value from more than the key. */
function cached<Value extends object | string>(
  cache: LRUCache<string, Value>,
  key: string,
  create: () => Value,
): Value {
  const known = cache.get(key);
  if (known !== undefined) return known;
  const value = create();
  cache.set(key, value);
  return value;
}

/** Two for a code that is not known. */
export function currencyDigits(code: string): number {
  return ISO_EXPONENTS.get(code) ?? 2;
}

export function isCurrency(code: string): boolean {
  return ISO_EXPONENTS.has(code);
}

/** `minorUnits` is a whole number in decimal; it is scaled as text, so no digit is lost to floating point. */
export function formatMoney(minorUnits: string, currency: string, settings: FormatSettings): string {
  return remembered(minorUnits, currency, settings, () => writeMoney(minorUnits, currency, settings));
}

export function formatNumber(decimal: string, settings: FormatSettings): string {
  return remembered(decimal, "number", settings, () => writeNumber(decimal, settings));
}

/** `decimal` is already in per cent: 19 is 19%. */
export function formatPercent(decimal: string, settings: FormatSettings): string {
  const usual = cached(numberFormats, `${settings.locale} ${settings.plain} percent`, () =>
    numberFormat(settings.locale, settings, { style: "unit", unit: "percent", maximumFractionDigits: 20 }),
  ).format(decimal as Intl.StringNumericLiteral);
  return settings.plain ? (asGsm7(usual) ?? `${decimal}%`) : usual;
}

export function formatInstant(
  instant: number,
  dateStyle: DateStyle | undefined,
  timeStyle: "short" | undefined,
  settings: FormatSettings,
): string {
  const format = `${settings.timeZone} ${dateStyle} ${timeStyle}`;
  return remembered(instant, format, settings, () => writeInstant(instant, dateStyle, timeStyle, settings));
}

function writeMoney(minorUnits: string, currency: string, settings: FormatSettings): string {
  const digits = ISO_EXPONENTS.get(currency);
  const amount = `${minorUnits}e-${digits}` as Intl.StringNumericLiteral;
  const format = (locale: string, currencyDisplay: "symbol" | "code"): string =>
    cached(numberFormats, `${locale} ${settings.plain} ${currency} ${currencyDisplay}`, () =>
      numberFormat(locale, settings, {
        style: "currency",
        currency,
        currencyDisplay,
        minimumFractionDigits: digits,
        maximumFractionDigits: digits,
      }),
    ).format(amount);
  const usual = format(settings.locale, "symbol");
  if (!settings.plain) return usual;
  return asGsm7(usual) ?? asGsm7(format(settings.locale, "code")) ?? simplify(format(DEFAULT_LOCALE, "code"));
}

function writeNumber(decimal: string, settings: FormatSettings): string {
  const usual = cached(numberFormats, `${settings.locale} ${settings.plain}`, () =>
    numberFormat(settings.locale, settings, { maximumFractionDigits: 20 }),
  ).format(decimal as Intl.StringNumericLiteral);
  return settings.plain ? (asGsm7(usual) ?? decimal) : usual;
}

function writeInstant(
  instant: number,
  dateStyle: DateStyle | undefined,
  timeStyle: "short" | undefined,
  settings: FormatSettings,
): string {
  const { timeZone, plain } = settings;
  const format = (locale: string, style: DateStyle | undefined): string =>
    cached(
      dateFormats,
      `${locale} ${plain} ${timeZone} ${style} ${timeStyle}`,
      () =>
        new Intl.DateTimeFormat([locale, DEFAULT_LOCALE], {
          dateStyle: style,
          timeStyle,
          timeZone,
          numberingSystem: plain ? "latn" : undefined,
        }),
    ).format(instant);
  const usual = format(settings.locale, dateStyle);
  if (!plain) return usual;
  const numeric = dateStyle && "short";
  // Swedish writes 2026-03-01 14:30, which reads the same everywhere.
  return asGsm7(usual) ?? asGsm7(format(settings.locale, numeric)) ?? simplify(format("sv", numeric));
}

function numberFormat(locale: string, settings: FormatSettings, options: Intl.NumberFormatOptions): Intl.NumberFormat {
  // With no second choice, a language that Intl lacks would be formatted in this machine's locale.
  return new Intl.NumberFormat([locale, DEFAULT_LOCALE], {
    ...options,
    numberingSystem: settings.plain ? "latn" : undefined,
  });
}

function asGsm7(text: string): string | undefined {
  if (isGsm7(text)) return text;
  const simple = simplify(text);
  return isGsm7(simple) ? simple : undefined;
}

/** NFKC turns no-break spaces and fullwidth signs into plain ones; \p{Cf} is the marks of text direction. */
function simplify(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replaceAll("−", "-")
    .replaceAll("’", "'");
}
