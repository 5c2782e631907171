// Each tenant's counts, oldest age, and bounce and complaint rates.

import type { Database, Transaction } from "../db/database.js";
import { iso } from "../http/common/schemas.js";
import { isUnsent } from "../ledger/model/states.js";
import {
  countComplaintsByTenant,
  findTenantsWithBounces,
  readEmailCounts,
  readOldestUnsent,
  readTenantTallies,
  type TenantTally,
} from "../ledger/store/tenant-counts.js";
import type { TenantFigures } from "./schema.js";
import { sum } from "./sums.js";
import { countsOf, shareOfSent } from "./totals.js";

const HOUR_MS = 3_600_000;

export type TenantRates = Omit<TenantFigures, "counts" | "unexpanded" | "oldestAgeMs">;

/** Emails are counted by the hour. The rates cover the present hour and the 23 before it. */
function ratesStart(now: number): number {
  return now - (now % HOUR_MS) - 23 * HOUR_MS;
}

async function readRates(
  tx: Transaction,
  tenants: string[],
  complained: Map<string, number>,
): Promise<Map<string, TenantRates>> {
  const since = ratesStart(tx.now);
  const ratesSince = iso(since);
  const emails = await readEmailCounts(tx, tenants, since);
  return new Map(
    tenants.map((tenant) => {
      const sent = Math.max(0, emails.get(tenant)?.sent ?? 0);
      const bounces = emails.get(tenant)?.bounces ?? 0;
      const complaints = complained.get(tenant) ?? 0;
      const [bounceRate, complaintRate] = [shareOfSent(bounces, sent), shareOfSent(complaints, sent)];
      return [tenant, { ratesSince, sent, bounces, complaints, bounceRate, complaintRate }];
    }),
  );
}

/** The rates of the tenants that have had at least this many bounces, or this many complaints. */
export async function readRatesOfTenantsWith(
  tx: Transaction,
  atLeast: { bounces: number; complaints: number },
): Promise<Map<string, TenantRates>> {
  const since = ratesStart(tx.now);
  const complained = await countComplaintsByTenant(tx, since);
  const tenants = new Set(await findTenantsWithBounces(tx, atLeast.bounces));
  for (const [tenant, count] of complained) if (count >= atLeast.complaints) tenants.add(tenant);
  return tenants.size > 0 ? readRates(tx, [...tenants], complained) : new Map();
}

/** Adds its figures to each tenant of a page. */
export function withFigures<Tenant extends { id: string }>(
  db: Database,
  page: Tenant[],
): Promise<(Tenant & TenantFigures)[]> {
  const ids = page.map(({ id }) => id);
  return db.transaction(
    async (tx) => {
      const tallies = await readTenantTallies(tx, ids);
      const oldest = await readOldestUnsent(
        tx,
        tallies.filter(({ state }) => state === "unexpanded" || isUnsent(state)),
      );
      const rates = await readRates(tx, ids, await countComplaintsByTenant(tx, ratesStart(tx.now)));
      const byTenant = new Map(ids.map((id): [string, TenantTally[]] => [id, []]));
      for (const tally of tallies) byTenant.get(tally.tenant)?.push(tally);
      return page.map((tenant) => {
        const own = byTenant.get(tenant.id) ?? [];
        return {
          ...tenant,
          counts: countsOf(own),
          unexpanded: sum(own, ({ state, count }) => (state === "unexpanded" ? count : 0)),
          oldestAgeMs: Math.max(0, tx.now - (oldest.get(tenant.id) ?? tx.now)),
          ...(rates.get(tenant.id) as TenantRates),
        };
      });
    },
    { snapshot: true, byIndex: true },
  );
}
