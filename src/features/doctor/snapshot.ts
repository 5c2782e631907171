import { CHANNEL_RULES } from "../../channels/index.js";
import { type Config, configuredChannels } from "../../config/config.js";
import type { Transaction } from "../../db/database.js";
import { iso } from "../../http/common/schemas.js";
import { LANES } from "../../ledger/model/states.js";
import { readIncidents, workerOf } from "../../ledger/store/incidents.js";
import { readOverdueDigests } from "../../ledger/store/open-digests.js";
import { readLeases, readWaitingTasks } from "../../ledger/store/queue-heads.js";
import { readTotals, type Tally } from "../../ledger/store/tallies.js";
import { readTroubledTasks } from "../../ledger/store/troubled-tasks.js";
import { readDrops, readRecentDrops } from "../../monitoring/drops.js";
import { readPauses } from "../../monitoring/pauses.js";
import { providersOf } from "../../monitoring/providers.js";
import { listQueues, queueKey } from "../../monitoring/queues.js";
import { readBaselines, type Sample } from "../../monitoring/samples.js";
import { sum } from "../../monitoring/sums.js";
import {
  countsOf,
  isFault,
  type Outcomes,
  outcomeKey,
  outcomeTotals,
  queueTotals,
  shareOfSent,
} from "../../monitoring/totals.js";
import { readWorkers } from "../../monitoring/workers.js";
import { readSyncTrouble } from "../../provider-state/suppression-lists.js";
import type { Channel } from "../../providers/adapter.js";
import type { Services } from "../../services.js";
import { readConflicts } from "../../templates/conflicts.js";
import { readSettingDifferences } from "../processes/differences.js";
import { inSnapshot } from "./blocked.js";
import { clockSpans, readClocks } from "./clocks.js";
import {
  countMissingCallbacks,
  countNewSuppressions,
  DAY_MS,
  HOUR_MS,
  LEASE_MEMORY_MS,
  MAX_COUNTED,
  RECENT_MS,
  readOldTransactions,
  WEEK_MS,
} from "./evidence.js";
import { DIGEST_OVERDUE_MS } from "./findings/digests.js";
import type { Facts, Flow } from "./findings/facts.js";
import { diagnose } from "./findings/index.js";
import { readObjectives } from "./objective.js";
import { readProviders } from "./providers.js";
import { BOUNCE_LIMIT, COMPLAINT_LIMIT } from "./reputation.js";
import type { Pipeline, Reputation } from "./schema.js";
import { readSendingDomains } from "./sending-domains.js";
import { clearDrainTimesOfStopped } from "./stopped-queues.js";
import { newestHeldTask, readProviderChoices, readTenantFacts } from "./tenants.js";

export type SnapshotParts = Pick<Services, "db" | "config" | "ledger" | "providers" | "worker">;

const MAX_PAUSES_SHOWN = 100;

function flowSince(config: Config, tallies: Tally[], earlier: Sample, channel: Channel): Flow {
  const outcomes = outcomeTotals(tallies);
  const gained = (name: keyof Outcomes): number =>
    sum(LANES, (lane) => {
      const key = outcomeKey(channel, lane);
      return Math.max(0, (outcomes[key]?.[name] ?? 0) - (earlier.outcomes[key]?.[name] ?? 0));
    });
  const through = (stage: "expand" | "dispatch"): number =>
    sum(
      listQueues(config).filter((queue) => queue.stage === stage && (queue.channel ?? channel) === channel),
      (queue) => Math.max(0, queueTotals(tallies, queue).done - (earlier.queues[queueKey(queue)]?.done ?? 0)),
    );
  return {
    recipients: through("expand"),
    sent: through("dispatch"),
    faults: gained("faults"),
    bounced: gained("bounced"),
    suppressed: gained("suppressed"),
  };
}

function reputationOf(channel: Channel, { sent, bounced }: Flow, emailComplaints: number): Reputation {
  const complaints = CHANNEL_RULES[channel].hasComplaints ? emailComplaints : 0;
  return {
    channel,
    sent,
    bounces: bounced,
    complaints,
    bounceRate: shareOfSent(bounced, sent),
    complaintRate: shareOfSent(complaints, sent),
    bounceLimit: BOUNCE_LIMIT,
    complaintLimit: COMPLAINT_LIMIT,
  };
}

async function readFacts(tx: Transaction, services: SnapshotParts): Promise<Facts> {
  const { config, db, worker } = services;
  const tallies = await readTotals(tx);
  const leases = await readLeases(tx, config.lease);
  const baseline = await readBaselines(tx, tx.now, [...clockSpans(config), RECENT_MS, HOUR_MS, DAY_MS, WEEK_MS]);
  const queues = await readClocks(tx, services, { tallies, leases, baseline });
  const pauses = await readPauses(tx, MAX_PAUSES_SHOWN);
  const providerChoices = await readProviderChoices(tx);
  const providers = await readProviders(tx, services, { queues, pauses, providerChoices });
  const complaints = await readIncidents(tx, "complaint", tx.now - DAY_MS, MAX_COUNTED * 10);
  const expired = await readIncidents(tx, "lease_expired", tx.now - LEASE_MEMORY_MS, MAX_COUNTED);
  const poisoned = await readIncidents(tx, "poison", tx.now - HOUR_MS, MAX_COUNTED);

  const channels: Facts["channels"] = [];
  for (const channel of configuredChannels(config)) {
    const held = sum(tallies, (row) => (row.channel === channel && row.reason === "held_for_operator" ? row.count : 0));
    const [newestHeld] = held > 0 ? await readWaitingTasks(tx, [await newestHeldTask(tx, channel)]) : [];
    const recent = flowSince(config, tallies, baseline(RECENT_MS), channel);
    const day = flowSince(config, tallies, baseline(DAY_MS), channel);
    channels.push({ channel, held, newestHeld, recent, day, reputation: reputationOf(channel, day, complaints.count) });
  }
  const missingCallbacks = new Map<string, number>();
  for (const provider of providers)
    missingCallbacks.set(provider.name, await countMissingCallbacks(tx, provider, queues));
  const faults = tallies.filter((row) => isFault(row) && row.count > 0).map(({ reason }) => reason);
  const facts: Facts = {
    tx,
    now: tx.now,
    config,
    tallies,
    queues,
    pauses,
    providers,
    channels,
    leases,
    missingCallbacks,
    tenants: await readTenantFacts(tx, { totals: tallies, queues, pauses, providerChoices }),
    ableProviders: (channel) => providersOf(services, channel),
    workers: await readWorkers(tx, worker, leases),
    expiredLeases: { count: expired.count, worker: await workerOf(tx, expired) },
    poisoned: { count: poisoned.count, latest: (await readWaitingTasks(tx, [poisoned.taskId]))[0] },
    overdueDigests: await readOverdueDigests(tx, tx.now - DIGEST_OVERDUE_MS),
    syncTrouble: await readSyncTrouble(tx),
    sourceDrops: await readDrops(tx),
    recentDrops: await readRecentDrops(tx),
    failures: await readTroubledTasks(tx, "failed_terminal", faults, tx.now - WEEK_MS),
    baseline,
    isEmbedded: db.kind === "embedded",
    canLookUp: (name) => services.providers.get(name)?.traits.canLookUp === true,
    templateConflicts: await readConflicts(tx),
    settingDifferences: await readSettingDifferences(tx),
    newSuppressions: await countNewSuppressions(tx),
    // The embedded database has one connection, so nothing else can hold a transaction open.
    oldTransactions: db.kind === "embedded" ? [] : await readOldTransactions(tx, config.monitoring.longTransaction),
  };
  clearDrainTimesOfStopped(facts.queues, facts);
  return facts;
}

/** The whole pipeline in one snapshot. No step grows with the number of tasks. */
export function readSnapshot(services: SnapshotParts): Promise<Pipeline> {
  return inSnapshot(services.db, async (tx) => {
    const facts = await readFacts(tx, services);
    const { tallies, queues, workers, leases, providers, pauses } = facts;
    const findings = await diagnose(facts);
    const worst = findings[0]?.severity;
    const pipeline: Pipeline = {
      snapshotAt: iso(tx.now),
      status: worst === "critical" || worst === "warning" ? worst : "ok",
      findings,
      queues,
      unexpanded: sum(queues, ({ stage, count }) => (stage === "expand" ? count : 0)),
      counts: countsOf(tallies),
      workers,
      leases: {
        held: sum(leases, ({ held }) => held),
        unrenewed: sum(leases, ({ unrenewed }) => unrenewed),
        expired: facts.expiredLeases.count,
      },
      providers,
      pauses,
      objectives: await readObjectives(tx, services.config),
      reputation: facts.channels.map(({ reputation }) => reputation),
      guard: services.config.guard !== undefined,
      sendingDomains: await readSendingDomains(tx, services.config),
      sourceDrops: facts.sourceDrops.map((drop) => ({ ...drop, lastAt: iso(drop.lastAt) })),
    };
    return pipeline;
  });
}
