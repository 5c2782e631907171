// Patterns that find a person in free text. They read the same in JavaScript and in Postgres, whatever its locale.

export const ERASED = "[erased]";

const PHONE_DIGITS_MATCHED = 9;
const FEWEST_PHONE_DIGITS = 7;
const SHORTEST_NAME_PART = 3;

export interface Mentions {
  /** Addresses and whole names of several words: unlikely to mean anyone else. Null if there are none. */
  sure: string | null;
  /** Also a name of one word. */
  whole: string | null;
  /** Also each word of a longer name. */
  possible: string | null;
}

function eitherCase(character: string): string {
  const cases = new Set([character, character.toLowerCase(), character.toUpperCase()]);
  const single = [...cases].filter((form) => [...form].length === 1);
  if (single.length > 1) return `[${single.join("")}]`;
  return character.replace(/[\\^$.*+?()[\]{}|]/, "\\$&");
}

/** Bounded only where it has a Latin letter or a digit at its edge, since Japanese puts no space around a name. */
function words(text: string): string {
  const body = text
    .split(/\s+/)
    .map((word) => [...word].map(eitherCase).join(""))
    .join("\\s*");
  const before = /^[a-z\d]/i.test(text) ? "(?<![A-Za-z0-9])" : "";
  return before + body + (/[a-z\d]$/i.test(text) ? "(?![A-Za-z0-9])" : "");
}

/** By its last digits, so that national and international spellings both match. */
function phone(digits: string): string {
  return `\\+?[0-9(]{0,6}${[...digits.slice(-PHONE_DIGITS_MATCHED)].join("[ ().-]{0,2}")}(?![0-9])`;
}

function anyOf(patterns: string[]): string | null {
  return patterns.length > 0 ? [...new Set(patterns)].sort((a, b) => b.length - a.length).join("|") : null;
}

export function mentionsOf(names: string[], addresses: string[]): Mentions {
  const sure = addresses.flatMap((address) => {
    if (address.includes("@")) return address.length > 3 ? [words(address.trim())] : [];
    const digits = address.replace(/\D/g, "");
    return digits.length >= FEWEST_PHONE_DIGITS ? [phone(digits)] : [];
  });
  const whole = names.map((name) => name.trim()).filter((name) => name.length > 1);
  sure.push(...whole.filter((name) => /\s/.test(name)).map(words));
  const parts = whole.flatMap((name) => name.split(/[\s,]+/)).filter(({ length }) => length >= SHORTEST_NAME_PART);
  const named = [...sure, ...whole.map(words)];
  return { sure: anyOf(sure), whole: anyOf(named), possible: anyOf([...named, ...parts.map(words)]) };
}

export function redact(text: string, pattern: string | null): string {
  return pattern === null ? text : text.replace(new RegExp(pattern, "gu"), ERASED);
}
