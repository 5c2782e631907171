// Says what a later surface has lost of an earlier one. Additions are allowed.
import { isDeepStrictEqual } from "node:util";
import { FORMS, MAXIMUMS, MINIMUMS } from "./schema.js";

const show = (value) => JSON.stringify(value) ?? "nothing";
const covers = (types, type) =>
  types.includes(type) || types.includes("any") || (type === "integer" && types.includes("number"));
const typeOf = (value) => (value === null ? "null" : Number.isInteger(value) ? "integer" : typeof value);

/** Facts that must stay as they were, where the release had them. */
const FIXED = ["default", "is", "env", "takes", "returns", "securityDefiner"];
/** Lists that may only grow. */
const GROWING = ["scopes", "aliases", "labels", "mediaTypes"];

function* changes(was, now) {
  for (const key of FIXED) {
    if (!(key in was) || isDeepStrictEqual(was[key], now[key])) continue;
    yield `${key} was ${show(was[key])}, now ${show(now[key])}`;
  }
  for (const key of GROWING) {
    for (const item of was[key] ?? []) if (!now[key]?.includes(item)) yield `${key} lost ${show(item)}`;
  }
  for (const value of was.values ?? []) {
    const kept = now.values?.includes(value) || covers(now.in ?? now.out ?? [], typeOf(value));
    if (!kept) yield `lost the value ${show(value)}`;
  }
  if (now.needsKey && !was.needsKey) yield "now needs a key";
  if (was.variadic && !now.variadic) yield "no longer takes several";
  if (was.in) yield* narrowings(was, now);
  if (was.out) {
    if (was.required && !now.required) yield "is no longer always given";
    const known = [...was.out, ...(was.values ?? []).map(typeOf)];
    for (const type of unique([...now.out, ...(now.values ?? []).map(typeOf)])) {
      if (!covers(known, type)) yield `may now be ${type}`;
    }
  }
}

const unique = (list) => [...new Set(list)];

function* narrowings(was, now) {
  for (const type of was.in) if (!covers(now.in, type)) yield `no longer accepts every ${type}`;
  if (now.required && !was.required) yield "is now required";
  if (now.closed && !was.closed) yield "now refuses unknown fields";
  const narrowed = [
    ...MINIMUMS.filter((key) => now[key] > (was[key] ?? -Infinity)),
    ...MAXIMUMS.filter((key) => now[key] < (was[key] ?? Infinity)),
    // Whether one pattern accepts all that another does cannot be told here, so any change counts.
    ...FORMS.filter((key) => key in now && now[key] !== was[key]),
  ];
  for (const key of narrowed) yield `${key} was ${show(was[key])}, now ${show(now[key])}`;
}

/** Each side maps a group, such as a route or a command, to its entries, and each entry to its facts. */
export function losses(released, present) {
  return Object.entries(released).flatMap(([group, before]) => {
    const after = present[group];
    if (!after) return `${group}: is gone`;
    const lost = Object.entries(before).flatMap(([name, was]) =>
      (after[name] ? [...changes(was, after[name])] : ["is gone"]).map((change) => `${group}: ${name}: ${change}`),
    );
    // A required field inside a new optional object asks nothing of an old caller.
    const demanded = Object.entries(after).filter(([name, now]) => {
      const parent = name.slice(0, Math.max(0, name.lastIndexOf(".")));
      return now.in && now.required && !before[name] && (parent === "" || before[parent]);
    });
    return [...lost, ...demanded.map(([name]) => `${group}: ${name}: is new and required`)];
  });
}
