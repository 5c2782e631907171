import { LRUCache } from "lru-cache";
import { currencyDigits, isCurrency } from "../../templates/format.js";
import { refuse } from "./problems.js";

export type DecimalMark = "point" | "comma";

export interface Digits {
  whole: string;
  fraction: string;
}

/** An amount as written, read with each decimal mark that fits it: 1.234 fits both. */
export interface WrittenAmount {
  point?: Digits;
  comma?: Digits;
  negative: boolean;
  /** A currency's sign or code beside the number. */
  sign?: string;
}

const SIGN = String.raw`[A-Z]{0,2}\p{Sc}|[A-Za-z]{3}|kr\.?|zł|Kč|円`;
const AMOUNT = new RegExp(String.raw`^([-+]?) ?(${SIGN})? ?(-?)([\d.,](?:[\d.,' ]*\d)?) ?(${SIGN})?$`, "u");
// Thousands are grouped in threes, or in twos above the first three as in India.
const WITH_POINT = /^(\d*|[1-9]\d{0,2}(?:[,' ]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?$/;
const WITH_COMMA = /^(\d*|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,(\d+))?$/;

const currencySymbols = new LRUCache<string, string[]>({
  max: 200,
  memoMethod: (currency) =>
    (["symbol", "narrowSymbol"] as const).map((currencyDisplay) => {
      const parts = new Intl.NumberFormat("en", { style: "currency", currency, currencyDisplay }).formatToParts(1);
      return parts.find(({ type }) => type === "currency")?.value ?? currency;
    }),
});

export function parseAmount(text: string): WrittenAmount | undefined {
  if (text.length > 50) return undefined;
  const plain = text.normalize("NFKC").replace("−", "-").replaceAll("’", "'").replace(/^'/, "");
  const [, minus, before, innerMinus, number, after] = AMOUNT.exec(plain) ?? [];
  if (number === undefined || (before && after)) return undefined;
  const read = (pattern: RegExp): Digits | undefined => {
    const match = pattern.exec(number);
    return match ? { whole: (match[1] ?? "").replace(/\D/g, ""), fraction: match[2] ?? "" } : undefined;
  };
  const [point, comma] = [read(WITH_POINT), read(WITH_COMMA)];
  if (!point && !comma) return undefined;
  return { point, comma, negative: minus === "-" || innerMinus === "-", sign: before ?? after };
}

export function readsTwoWays({ point, comma }: WrittenAmount): boolean {
  return point !== undefined && comma !== undefined && point.fraction !== comma.fraction;
}

/** Scaled as text, so that 19.99 is 1999 and never 1998.9999. */
export function toMinorUnits({ whole, fraction }: Digits, currency: string, unit: "major" | "minor"): number {
  const places = unit === "major" ? currencyDigits(currency) : 0;
  if (/[1-9]/.test(fraction.slice(places))) {
    refuse(
      unit === "major" ? `has more decimals than ${currency}'s ${places}` : "is not a whole number of minor units",
    );
  }
  const minor = Number(whole + fraction.slice(0, places).padEnd(places, "0"));
  return Number.isSafeInteger(minor) ? minor : refuse("is too large");
}

export function signFits(sign: string, currency: string): boolean {
  if (isCurrency(sign.toUpperCase())) return sign.toUpperCase() === currency;
  const usual = currencySymbols.memo(currency);
  return usual.includes(sign.replace("円", "¥").replace(/\.$/, "")) || sign === `${currency.slice(0, 2)}$`;
}
