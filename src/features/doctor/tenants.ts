// What the findings need to know of tenants. Only those with something to report are read.

import type { Queryable, Transaction } from "../../db/database.js";
import { isUnsent } from "../../ledger/model/states.js";
import type { Tally } from "../../ledger/store/tallies.js";
import {
  type NewestTask,
  type OverdueTenant,
  readNewestTasks,
  readOldestUnsent,
  readOverdueTenants,
  readTalliesWithReasons,
  readTenantTallies,
  type TenantTally,
} from "../../ledger/store/tenant-counts.js";
import type { PauseInForce } from "../../monitoring/schema.js";
import { readRatesOfTenantsWith, type TenantRates } from "../../monitoring/tenants.js";
import type { Channel } from "../../providers/adapter.js";
import { MIN_TENANT_COUNTS } from "./reputation.js";
import type { Queue } from "./schema.js";

/** When this many tenants are overdue in one queue, the delay is not put down to their own limits. */
const MAX_OVERDUE_TENANTS = 200;

/** The reasons for which a task fails because of how its tenant is set up. */
export const SETUP_FAILURES = ["unknown_brand", "sender_not_allowed"] as const;

/** The tenants that have made the same choice of providers. */
export interface ProviderChoice {
  providers: Partial<Record<Channel, string[]>>;
  count: number;
  firstTenant: string;
}

export interface OverdueQueue {
  queue: Queue;
  tenants: OverdueTenant[];
  /** No other tenant is overdue in it. */
  isComplete: boolean;
}

export interface TenantFacts {
  /** There is a tenant beside the default one. */
  several: boolean;
  providerChoices: ProviderChoice[];
  overdue: OverdueQueue[];
  /** Of the tenants that are paused or are at their rate. */
  tallies: TenantTally[];
  /** When the oldest unsent task of each of those began to wait. */
  oldestUnsent: Map<string, number>;
  /** The tenants, of those that are paused or at their rate, that are being erased. */
  beingErased: string[];
  rates: Map<string, TenantRates>;
  setupFailures: { tallies: TenantTally[]; newest: NewestTask[] };
}

const HAS_SEVERAL = "select from counterfoil.tenants where id <> 'default' limit 1";

const BEING_ERASED = "select id from counterfoil.tenants where id = any($1::text[]) and erasing_since is not null";

const READ_CHOICES = `
  select providers::json, count, "firstTenant" from (
    select providers::text collate "C", count(*) as count, min(id) as "firstTenant" from counterfoil.tenants
    where providers <> '{}' and erasing_since is null group by 1) choices
  order by "firstTenant"`;

export function readProviderChoices(db: Queryable): Promise<ProviderChoice[]> {
  return db.query<ProviderChoice>(READ_CHOICES);
}

async function readOverdue(tx: Transaction, queues: Queue[]): Promise<OverdueQueue[]> {
  const overdue: OverdueQueue[] = [];
  for (const queue of queues) {
    const { stage, channel, lane, lagMs, warnAfterMs } = queue;
    if (stage !== "dispatch" || !channel || lagMs <= warnAfterMs) continue;
    const tenants = await readOverdueTenants(tx, { channel, lane }, tx.now - warnAfterMs, MAX_OVERDUE_TENANTS);
    overdue.push({ queue, tenants, isComplete: tenants.length < MAX_OVERDUE_TENANTS });
  }
  return overdue;
}

export async function readTenantFacts(
  tx: Transaction,
  known: { totals: Tally[]; queues: Queue[]; pauses: PauseInForce[]; providerChoices: ProviderChoice[] },
): Promise<TenantFacts> {
  const { totals, queues, pauses, providerChoices } = known;
  const several = (await tx.query(HAS_SEVERAL)).length > 0;
  const overdue = await readOverdue(tx, queues);
  const limited = [
    ...pauses.flatMap(({ scope, key }) => (scope === "tenant" && key ? [key] : [])),
    ...overdue.flatMap(({ tenants }) => tenants.filter(({ isAtRate }) => isAtRate).map(({ tenant }) => tenant)),
  ];
  const failing = SETUP_FAILURES.filter((code) => totals.some(({ reason, count }) => count > 0 && reason === code));
  const failures = failing.length > 0 ? await readTalliesWithReasons(tx, failing) : [];
  const tallies = limited.length > 0 ? await readTenantTallies(tx, limited) : [];
  const unsent = tallies.filter(({ state }) => state !== "unexpanded" && isUnsent(state));
  const erasing = limited.length > 0 ? await tx.query<{ id: string }>(BEING_ERASED, [limited]) : [];
  return {
    several,
    providerChoices,
    overdue,
    tallies,
    oldestUnsent: unsent.length > 0 ? await readOldestUnsent(tx, unsent) : new Map(),
    beingErased: erasing.map(({ id }) => id),
    // With one tenant, the installation's own rates say the same.
    rates: several ? await readRatesOfTenantsWith(tx, MIN_TENANT_COUNTS) : new Map(),
    setupFailures: { tallies: failures, newest: failures.length > 0 ? await readNewestTasks(tx, failures) : [] },
  };
}

export async function newestHeldTask(db: Queryable, channel: Channel): Promise<number | undefined> {
  const held = (await readTalliesWithReasons(db, ["held_for_operator"])).filter((tally) => tally.channel === channel);
  return (await readNewestTasks(db, held))[0]?.id;
}
