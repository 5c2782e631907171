// What several findings need in order to put their evidence into words.

import { distance } from "fastest-levenshtein";
import { DEFAULT_TENANT } from "../../../db/database.js";

const MAX_QUOTED_LENGTH = 200;
const MAX_TYPOS = 2;

/** Groups in the order of their first items. */
export function groupBy<Item>(items: Item[], keyOf: (item: Item) => unknown[]): [Item, ...Item[]][] {
  const groups = new Map<string, [Item, ...Item[]]>();
  for (const item of items) {
    const key = JSON.stringify(keyOf(item));
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}

/** The largest group. */
export function commonest<Item>(items: Item[], keyOf: (item: Item) => unknown[]): [Item, ...Item[]] | undefined {
  return groupBy(items, keyOf).sort((a, b) => b.length - a.length)[0];
}

/** An email address or a phone number. Every id of Shopify's has as many digits as a phone number, and is let through. */
const ADDRESS = /\S*@\S*|\+\d(?:[ ()-]*\d){6,}|(?<!\bshopify-(?:[a-z]+-)?\d*)\d{9,}/g;

/** Findings are sent to pagers and chat rooms, so a caller's text loses whatever looks like an address. */
export function withoutAddresses(text: string): string {
  // The first cut only keeps the search quick. The real cut comes last, since half an address would not be recognised.
  return text
    .slice(0, MAX_QUOTED_LENGTH * 5)
    .replace(ADDRESS, "(address)")
    .slice(0, MAX_QUOTED_LENGTH);
}

/** The known name of which this one is probably a misspelling. */
export function likelyMeant(name: string, known: string[]): string | undefined {
  return known.find((each) => distance(each.toLowerCase(), name.toLowerCase()) <= MAX_TYPOS);
}

/** A finding's `tenant`, which is left out for the default tenant. */
export function namedTenant(tenant: string): string | undefined {
  return tenant === DEFAULT_TENANT ? undefined : tenant;
}

export function ofTenant(tenant: string): string {
  return tenant === DEFAULT_TENANT ? "" : ` of the tenant ${tenant}`;
}
