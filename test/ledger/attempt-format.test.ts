import fc from "fast-check";
import { expect, it } from "vitest";
import { ATTEMPT_PLACE, fromStored, toStored } from "../../src/ledger/store/attempt-format.js";

const moment = fc.integer({ min: 0, max: 4_000_000_000_000 });
const attempts = fc.record(
  {
    ...Object.fromEntries(
      "id provider worker from replyTo stream status reason class providerId"
        .split(" ")
        .map((key) => [key, fc.string()]),
    ),
    ...{ startedAt: moment, acceptedAt: moment, lastReportAt: moment, leaseEndedAt: moment },
    ...{ reports: fc.array(fc.string()), checks: fc.nat(), emptyLookUps: fc.nat(), crashed: fc.constant(true) },
  },
  { requiredKeys: ["id", "provider", "worker", "from", "startedAt", "status", "reason"] },
);

it("reads back every attempt as it was, and has each field where SQL looks for it", () => {
  const keeps = (attempt) => {
    const stored = JSON.parse(JSON.stringify(toStored(attempt)));
    expect(fromStored(stored)).toEqual({ ...attempt });
    for (const [field, place] of Object.entries(ATTEMPT_PLACE)) expect(stored[place]).toBe(attempt[field] ?? null);
  };
  fc.assert(fc.property(attempts, keeps), { seed: 1, numRuns: 500 });
});
