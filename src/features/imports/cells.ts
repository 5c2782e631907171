import { CHANNEL_RULES } from "../../channels/index.js";
import type { Channel } from "../../providers/adapter.js";
import { headerKey } from "./columns.js";
import { isObject } from "./json-lines.js";
import { quote, refuse } from "./problems.js";
import type { Row } from "./row.js";

const YES = /^(true|t|yes|y|1(\.0)?|x|on|ja|oui|s[ií]|wahr|vrai|verdadero)$/i;
const NO = /^(false|f|no|n|0(\.0)?|off|nein|non|falsch|faux|falso)$/i;
/** How databases and spreadsheets write "nothing". Not "None", "Nan" or "Null", which are also names. */
const NOTHING = /^(NULL|null|\\N|[Nn]\/[Aa]|NaN|-)$/;
const SPREADSHEET_ERROR = /^#(N\/A|REF!|VALUE!|NAME\?|DIV\/0!|NUM!|NULL!|#+)$/;
const CHANNELS = new Map<string, Channel>([
  ["email", "email"],
  ["mail", "email"],
  ["sms", "sms"],
  ["text", "sms"],
  ["phone", "sms"],
]);

export function refuseCell(row: Row, field: string, cause: string): never {
  return refuse(`${headerOf(row, field)}: ${quote(row.values[field] ?? "")} ${cause}`);
}

export function headerOf(row: Row, field: string): string {
  return quote(row.layout.byField[field]?.header ?? field).slice(1, -1);
}

export function readCell(row: Row, field: string): string | undefined {
  const text = row.values[field];
  if (text === undefined || NOTHING.test(text)) return undefined;
  if (SPREADSHEET_ERROR.test(text)) refuseCell(row, field, "is a spreadsheet's error");
  return unwrapText(text);
}

/** ="007" and '+44 are the two ways to make a spreadsheet keep a value as text. */
export function unwrapText(text: string | undefined): string | undefined {
  if (text?.[0] === "=" || text?.[0] === "'") return text.replace(/^="(.*)"$|^'(?=[-+=@])/, "$1") || undefined;
  return text;
}

export function readWords(row: Row, field: string, longest = 500): string | undefined {
  const text = readCell(row, field)?.normalize("NFC");
  if (text === undefined) return undefined;
  if (row.object && Array.isArray(row.cells[row.layout.byField[field]?.index ?? -1])) {
    refuse(`${headerOf(row, field)} is a list, not text`);
  }
  return text.length > longest ? refuse(`${headerOf(row, field)} is longer than ${longest} characters`) : text;
}

export function readId(row: Row, field: string): string | undefined {
  const id = readCell(row, field);
  if (id === undefined) return undefined;
  if (/^\d([.,]\d+)?E\+\d+$/i.test(id)) {
    refuseCell(row, field, "is in scientific notation, so a spreadsheet has dropped digits; format the column as text");
  }
  if (/^\d+[.,]00?$|^\d{1,3}(,\d{3})+$/.test(id)) {
    refuseCell(row, field, "was saved as a formatted number; format the column as text");
  }
  if (/^((grand |sub)?totals?|sum|summe):?$/i.test(id)) refuse("is a row of totals");
  return isIdentifier(id) ? id : refuse(`${headerOf(row, field)} ${IDENTIFIER_RULE}`);
}

export const IDENTIFIER_RULE = "must be a string of 1 to 200 characters, with no control characters";

export function isIdentifier(value: unknown): value is string {
  return typeof value === "string" && /^\P{Cc}{1,200}$/u.test(value) && value !== "." && value !== "..";
}

export function readFlag(row: Row, field: string): boolean | undefined {
  const text = readCell(row, field);
  if (text === undefined) return undefined;
  return YES.test(text) || (NO.test(text) ? false : refuseCell(row, field, "is neither yes nor no"));
}

export function readChannels(row: Row, field: string): Channel[] | undefined {
  const words = readCell(row, field)?.split(/[\s,;|+/]+/);
  if (!words) return undefined;
  const channels = words
    .map(headerKey)
    .filter((word) => word !== "" && word !== "and")
    .map((word) => CHANNELS.get(word) ?? refuseCell(row, field, 'does not name a channel: "email" or "sms"'));
  return [...new Set(channels)].sort();
}

export function readAddress(row: Row, field: string, channel: Channel, region: string | undefined): string | undefined {
  const text = readCell(row, field);
  return text && checkAddress(text, channel, region, () => headerOf(row, field));
}

export function checkAddress(text: string, channel: Channel, region: string | undefined, where: () => string): string {
  const result = CHANNEL_RULES[channel].normalizeAddress(text, region);
  if (result.ok) return result.address;
  const fix = !region && result.problem.includes("region") ? "; pass --region, as in --region GB" : "";
  return refuse(`${where()}: ${result.problem}${fix}`);
}

/** The `data.NAME` columns as one object. CSV gives text; JSON keeps its types. */
export function readData(row: Row): Record<string, unknown> | undefined {
  let data: Record<string, unknown> | undefined;
  for (const { field, index } of row.layout.columns) {
    if (!field.startsWith("data.")) continue;
    const value = row.object ? row.cells[index] : readWords(row, field, Number.POSITIVE_INFINITY);
    if (value === undefined) continue;
    const path = field.split(".").slice(1);
    if (path.includes("__proto__")) refuse("__proto__ cannot be a name in data");
    data ??= {};
    let holder = data;
    for (const [depth, name] of path.entries()) {
      const existing = Object.hasOwn(holder, name) ? holder[name] : undefined;
      const last = depth === path.length - 1;
      if (existing !== undefined && (last || !isObject(existing))) refuse(`${quote(field)} overlaps another column`);
      holder[name] = last ? value : (existing ?? {});
      holder = holder[name] as Record<string, unknown>;
    }
  }
  return data;
}

/** Postgres's JSON cannot hold a NUL or a lone surrogate, and one such character would fail a whole request. */
export function checkStorable(value: unknown): void {
  if (typeof value === "string") {
    if (value.includes("\0") || !value.isWellFormed()) refuse("contains a NUL or half a character");
  } else if (typeof value === "object" && value !== null) {
    for (const [key, inner] of Object.entries(value)) {
      checkStorable(key);
      checkStorable(inner);
    }
  }
}
