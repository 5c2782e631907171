import { ALL_TENANTS } from "../../db/database.js";
import { compareTallies, type WrongCount } from "../../ledger/store/verify-counts.js";
import type { Part } from "./part.js";
import type { Imbalance } from "./schema.js";

const MAX_REPORTED = 1_000;

function imbalanceOf({ tenant, scope, key, channel, lane, state, reason, stored, counted }: WrongCount): Imbalance {
  const where = {
    all: tenant === ALL_TENANTS ? "in the whole installation" : "overall",
    objective: "in the objective",
    batch: `in batch ${key}`,
    event: "in this event",
  };
  const what = [lane, channel, state, reason && `(${reason})`].filter(Boolean).join(" ");
  return {
    kind: "counts",
    tenant: tenant === ALL_TENANTS ? undefined : tenant,
    eventId: scope === "event" ? key : undefined,
    problem: `the count of ${what} ${where[scope]} is ${counted}, and the rows number ${stored}`,
  };
}

/** Counts change with every send, so all of them are compared with their rows in one snapshot, and not in pages. */
export const checkCounts: Part = async (tx) => {
  const { checked, wrong } = await compareTallies(tx, MAX_REPORTED);
  return { checked, imbalances: wrong.map(imbalanceOf) };
};
