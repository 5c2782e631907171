import { z } from "zod";
import {
  type DateStyle,
  type FormatSettings,
  formatInstant,
  formatMoney,
  formatNumber,
  formatPercent,
  isCurrency,
} from "./format.js";
import { lookUp, readPath, type Scopes } from "./scope.js";
import { RenderError } from "./template.js";

export type Scalar = string | number | boolean;

/** Turns a value into text, or throws a RenderError. */
export type Filter = (value: Scalar, scopes: Scopes, settings: FormatSettings) => string;

/** `label` names the variable in errors. Gives undefined for an argument that the filter does not take. */
type FilterFactory = (label: string, argument: string | undefined) => Filter | undefined;

const DATE_STYLES: readonly DateStyle[] = ["short", "medium", "long", "full"];
const RFC_3339 = z.regexes.datetime({ offset: true });
const WHOLE_NUMBER = /^-?\d{1,30}$/;
const CURRENCY = ["currency"];
const DATA_CURRENCY = ["data", "currency"];

function unusable(label: string, expected: string): RenderError {
  return new RenderError("render_failed", `${label} must be ${expected}`);
}

function currencyCodeOf(written: unknown): string | undefined {
  if (typeof written !== "string" || written.length !== 3) return undefined;
  const code = isCurrency(written) ? written : written.toUpperCase();
  return isCurrency(code) ? code : undefined;
}

function money(sign: "as given" | "negative"): FilterFactory {
  return (label, argument) => {
    const path = argument === undefined ? undefined : readPath(argument);
    if (argument !== undefined && path === undefined) return undefined;
    const fixedCurrency = argument !== undefined && isCurrency(argument) ? argument : undefined;
    const currencyLabel = argument ?? "data.currency";
    return (value, scopes, settings) => {
      const amount = String(value);
      if (!(typeof value === "number" ? Number.isSafeInteger(value) : WHOLE_NUMBER.test(amount))) {
        throw unusable(label, "a whole number of minor units, such as 4200 for 42.00");
      }
      const written =
        fixedCurrency ??
        (path ? lookUp(scopes, path) : (lookUp(scopes, CURRENCY) ?? lookUp([scopes[0]], DATA_CURRENCY)));
      if (written === undefined || written === null) {
        throw new RenderError("missing_variable", `${currencyLabel} is missing`);
      }
      const currency = currencyCodeOf(written);
      if (currency === undefined) throw unusable(`the currency of ${label}`, "an ISO 4217 code, such as USD");
      const digits = amount.startsWith("-") ? amount.slice(1) : amount;
      const negative = (digits !== amount || sign === "negative") && Number(digits) !== 0;
      return formatMoney(negative ? `-${digits}` : digits, currency, settings);
    };
  };
}

function instant(shows: "date" | "time" | "datetime"): FilterFactory {
  return (label, argument) => {
    const style = DATE_STYLES.find((known) => known === (argument ?? "long"));
    if (style === undefined || (shows === "time" && argument !== undefined)) return undefined;
    const dateStyle = shows === "time" ? undefined : style;
    const timeStyle = shows === "date" ? undefined : "short";
    return (value, _scopes, settings) => {
      const text = String(value).toUpperCase().replace(" ", "T");
      if (RFC_3339.test(text)) return formatInstant(Date.parse(text), dateStyle, timeStyle, settings);
      if (shows === "date" && z.regexes.date.test(text)) {
        // A calendar day is the same day in every zone.
        return formatInstant(Date.parse(text), dateStyle, undefined, { ...settings, timeZone: "UTC" });
      }
      const time = "a time with its offset, such as 2026-03-01T12:00:00Z";
      throw unusable(label, shows === "date" ? `a day such as 2026-03-01, or ${time}` : time);
    };
  };
}

function withoutArgument(create: (label: string) => Filter): FilterFactory {
  return (label, argument) => (argument === undefined ? create(label) : undefined);
}

function decimal(format: (decimal: string, settings: FormatSettings) => string): FilterFactory {
  return withoutArgument((label) => (value, _scopes, settings) => {
    const text = String(value);
    if (typeof value !== "number" && !/^-?\d{1,30}(?:\.\d{1,20})?$/.test(text)) throw unusable(label, "a number");
    return format(text, settings);
  });
}

export const FILTERS: ReadonlyMap<string, FilterFactory> = new Map([
  ["money", money("as given")],
  ["deduction", money("negative")],
  ["date", instant("date")],
  ["time", instant("time")],
  ["datetime", instant("datetime")],
  ["number", decimal(formatNumber)],
  ["percent", decimal(formatPercent)],
  [
    "link",
    withoutArgument((label) => (value) => {
      const url = String(value).trim();
      if (!/^https?:\/\/[^\r\n\t]+$/i.test(url)) throw unusable(label, "an http or https URL");
      return url;
    }),
  ],
  ["urlencode", withoutArgument(() => (value) => encodeURIComponent(String(value).toWellFormed()))],
]);
