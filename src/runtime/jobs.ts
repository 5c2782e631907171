import { forgetLapsedSmsUsage } from "../channels/sms/caps.js";
import { configuredChannels } from "../config/config.js";
import type { Role } from "../config/roles.js";
import { sourceEventTypes } from "../config/sources.js";
import { oncePerPeriod } from "../db/singleton-job.js";
import { forgetOldAlerts } from "../features/alerts/outbox.js";
import { sweepCancellations } from "../features/cancel/cancel.js";
import { OUTCOMES_EVERY_MS, sweepOutcomes } from "../features/deliverability/sweep.js";
import { SAMPLE_EVERY_MS, takeSample } from "../features/doctor/sampler.js";
import { reconcileIfDue, reconcileTurnMs } from "../features/reconcile/reconcile.js";
import { forgetOldMissingReceipts } from "../features/reconcile/store.js";
import { Purger, recordPurger } from "../features/retention/retention.js";
import { sweepErasedTenants } from "../features/tenants/erase.js";
import { WebhookSender } from "../features/webhooks/sender.js";
import { LANES } from "../ledger/model/states.js";
import type { PageStart } from "../ledger/store/pending.js";
import { moveQueueFloor, QUEUE_FLOOR_EVERY_MS } from "../ledger/store/queue-floor.js";
import { coarsenObjectiveBuckets, pacedRollUp } from "../ledger/store/tallies.js";
import { DROPS_KEPT_MS } from "../monitoring/drops.js";
import { sweepDigests } from "../pipeline/close/digests.js";
import { forgetLapsed } from "../pipeline/close/forget.js";
import { sweepExpiry, sweepHorizon, sweepLeases, sweepResumedBatches } from "../pipeline/close/sweeps.js";
import { sweepWipes, WIPE_EVERY_MS } from "../pipeline/close/wipe.js";
import { Poller } from "../pipeline/confirm/poller.js";
import { forgetSegmentReceipts } from "../pipeline/confirm/segment-receipts.js";
import { syncSuppressions } from "../pipeline/confirm/suppression-sync.js";
import { sweepUnmatched } from "../pipeline/confirm/unmatched.js";
import { Dispatcher } from "../pipeline/dispatch/dispatcher.js";
import { PageHandover } from "../pipeline/dispatch/handover.js";
import { repeatsFor } from "../pipeline/dispatch/repeat.js";
import { expandPage, type PageResult } from "../pipeline/expand/expand.js";
import { ExpansionTurns } from "../pipeline/expand/turns.js";
import { forgetProviderRecords } from "../provider-state/records.js";
import { forgetOldLifts } from "../provider-state/suppression-lists.js";
import type { Services } from "../services.js";
import { forgetOrders, sweepWaitingEvents } from "../sources/orders/sweep.js";
import { sweepInvoices } from "../sources/stripe/invoices.js";
import { recordPayments } from "../sources/stripe/sweep.js";
import type { Job } from "./loop.js";
import { sweepPoller, workPoller } from "./work-poller.js";

const MINUTE_MS = 60_000;
const ERASURES_EVERY_MS = 1_000;
const WAITING_EVENTS_EVERY_MS = 1_000;
const WEBHOOKS_EVERY_MS = 500;
/** Nothing wakes a dispatcher for the tasks of a held sender, so it looks this often. */
const HELD_TASKS_EVERY_MS = 500;
const RECEIPTS_KEEP_COMING_MS = 500;

/** A stop comes in two steps: `work` ends first, while `support` keeps its leases alive. */
export interface Jobs {
  work: Job[];
  support: Job[];
}

/**
 * Each lane has loops of its own. One is enough unless pages are full or it is stuck. While receipts keep coming, bulk
 * runs only one, and leaves them the process's time.
 */
function expandJobs(services: Services, dispatchers: Dispatcher[]): Job[] {
  const { concurrency } = services.config.expand;
  const hasEssential = Object.values(services.config.categories).some(({ essential }) => essential);
  let receiptsAt = Number.NEGATIVE_INFINITY;
  return LANES.flatMap((lane) => {
    const turns = new ExpansionTurns(hasEssential);
    const expand = async (start: PageStart): Promise<PageResult> => {
      const handover = dispatchers.length > 0 ? new PageHandover(services, dispatchers, lane) : undefined;
      const page = await expandPage(services, lane, handover, start);
      if (lane === "transactional" && page.recipients > 0) receiptsAt = performance.now();
      if (page.hasMore) await handover?.letDispatchCatchUp();
      return page;
    };
    const run = async (loop: number): Promise<boolean> => {
      const givesWay = lane === "bulk" && performance.now() - receiptsAt < RECEIPTS_KEEP_COMING_MS;
      return loop > 0 && (givesWay || !turns.needsHelp) ? false : turns.take(expand);
    };
    return Array.from({ length: concurrency }, (_, loop) => ({ name: `expand:${lane}`, run: () => run(loop) }));
  });
}

function dispatchJobs({ config }: Services, dispatchers: Dispatcher[]): Jobs {
  const jobs: Jobs = { work: [], support: [] };
  for (const dispatcher of dispatchers) {
    const { channel } = dispatcher;
    jobs.work.push({
      name: `dispatch:${channel}`,
      everyMs: HELD_TASKS_EVERY_MS,
      run: () => dispatcher.pass(),
      finish: () => dispatcher.drain(),
    });
    jobs.support.push({ name: `renew:${channel}`, everyMs: config.lease / 6, run: () => dispatcher.renew() });
  }
  return jobs;
}

function confirmJobs(services: Services, stopping: AbortSignal): Job[] {
  return [...services.providers.values()].flatMap((provider): Job[] => {
    const poller = new Poller(services, provider, () => repeatsFor(services, provider));
    return [
      { name: `confirm:${provider.name}`, run: () => poller.pass(), finish: () => poller.release() },
      {
        name: `suppressions:${provider.name}`,
        everyMs: Math.min(provider.syncSuppressionsEvery || MINUTE_MS, MINUTE_MS),
        run: () => syncSuppressions(services, provider, stopping),
      },
    ];
  });
}

function webhookJobs(services: Services, stopping: AbortSignal): Job[] {
  return Object.entries(services.config.webhooks).map(([name, endpoint]) => {
    const sender = new WebhookSender(services, name, endpoint, stopping);
    return {
      name: `webhooks:${name}`,
      everyMs: WEBHOOKS_EVERY_MS,
      run: () => sender.pass(),
    };
  });
}

function reconcileJobs(services: Services, stopping: AbortSignal): Job[] {
  const { reconcile } = services.config;
  if (!reconcile) return [];
  const run = (): Promise<void> => reconcileIfDue(services, reconcile, stopping);
  return [{ name: "reconcile", everyMs: reconcileTurnMs(reconcile), run }];
}

/** Every process sweeps, whatever its roles, so that tasks reach an outcome as long as any one is alive. */
function sweepJobs(services: Services, stopping: AbortSignal): Job[] {
  const tidy = oncePerPeriod(services, "tidy", MINUTE_MS, [
    () => forgetLapsed(services, DROPS_KEPT_MS),
    () => forgetLapsedSmsUsage(services.db),
    () => forgetSegmentReceipts(services.db),
    () => forgetProviderRecords(services.db),
    () => forgetOldLifts(services.db),
    () => forgetOldAlerts(services.db),
    () => forgetOldMissingReceipts(services.db, services.config.retention.history),
    () => coarsenObjectiveBuckets(services.db),
  ]);
  const hasSensitive = Object.values(services.config.categories).some(({ sensitive }) => sensitive);
  const eventsMayWait = sourceEventTypes(services.config.sources).some((type) => type !== "order.settled");
  const purger = new Purger(services);
  return [
    sweepPoller(services),
    {
      name: "sweep:floor",
      everyMs: QUEUE_FLOOR_EVERY_MS,
      run: () => moveQueueFloor(services.db, [...services.providers.keys()]),
    },
    { name: "sweep:leases", run: () => sweepLeases(services) },
    { name: "sweep:expiry", run: () => sweepExpiry(services) },
    { name: "sweep:horizon", run: () => sweepHorizon(services) },
    { name: "sweep:cancellations", run: () => sweepCancellations(services) },
    { name: "sweep:resumed", run: () => sweepResumedBatches(services) },
    { name: "sweep:digests", run: () => sweepDigests(services) },
    { name: "sweep:unmatched", run: () => sweepUnmatched(services) },
    { name: "sweep:stripe", run: () => recordPayments(services) },
    { name: "sweep:stripe-invoices", everyMs: MINUTE_MS, run: () => sweepInvoices(services.db) },
    {
      name: "sweep:source-events",
      everyMs: eventsMayWait ? WAITING_EVENTS_EVERY_MS : MINUTE_MS,
      run: () => sweepWaitingEvents(services),
    },
    { name: "sweep:source-orders", everyMs: MINUTE_MS, run: () => forgetOrders(services) },
    { name: "sweep:wipes", everyMs: hasSensitive ? WIPE_EVERY_MS : MINUTE_MS, run: () => sweepWipes(services.db) },
    { name: "sweep:tallies", run: pacedRollUp(services.db) },
    { name: "sweep:outcomes", everyMs: OUTCOMES_EVERY_MS, run: () => sweepOutcomes(services.db, stopping) },
    { name: "sweep:tidy", everyMs: MINUTE_MS, run: tidy },
    { name: "sweep:samples", everyMs: SAMPLE_EVERY_MS, run: () => takeSample(services) },
    { name: "sweep:tenants", everyMs: ERASURES_EVERY_MS, run: () => sweepErasedTenants(services) },
    { name: "sweep:retention", everyMs: MINUTE_MS, run: () => purger.pass(), finish: () => purger.release() },
    { name: "sweep:old-records", everyMs: MINUTE_MS, run: recordPurger(services, stopping) },
  ];
}

/** All that a process with these roles does in the background. */
export function jobsFor(services: Services, roles: readonly Role[], stopping: AbortSignal): Jobs {
  const channels = roles.includes("dispatch") ? configuredChannels(services.config) : [];
  const dispatchers = channels.map((channel) => new Dispatcher(services, channel, stopping));
  const jobs = dispatchJobs(services, dispatchers);
  if (roles.includes("expand")) jobs.work.push(...expandJobs(services, dispatchers));
  if (roles.includes("confirm")) jobs.work.push(...confirmJobs(services, stopping), ...webhookJobs(services, stopping));
  if (roles.some((role) => role !== "api")) jobs.work.push(workPoller(services));
  jobs.work.push(...sweepJobs(services, stopping), ...reconcileJobs(services, stopping));
  return jobs;
}
