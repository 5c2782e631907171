import type { Finding, Queue } from "../schema.js";
import { alertsFailing, alertsSilenced, heartbeatFailing } from "./alerts.js";
import { ordersStopped } from "./arrivals.js";
import { erasuresStalled, jobsFailing, statusChecksFailing, wipesOverdue } from "./background.js";
import { bouncesNotRead } from "./bounces.js";
import { categoryMistyped } from "./categories.js";
import { dataChanged } from "./changed-data.js";
import { callbacksStopped, pollingBehind, uncertainHeld } from "./confirming.js";
import { poisonedTasks, unexplainedDelays } from "./delays.js";
import { digestsOverdue } from "./digests.js";
import type { Cause, Facts } from "./facts.js";
import { failuresRising, messagesFailing } from "./failures.js";
import { foldSymptoms } from "./fold.js";
import { guardOn } from "./guard.js";
import { webhooksIgnored } from "./ignored-webhooks.js";
import { databaseBlocked } from "./locks.js";
import { rolloutUnfinished, sandboxInUse } from "./not-sending.js";
import { reputationAtRisk, suppressionsRising } from "./outcomes.js";
import { suppressionSyncTrouble } from "./provider-lists.js";
import { domainsFailing } from "./receiving-domains.js";
import { reconcileTrouble } from "./reconcile.js";
import { eventsRefused } from "./refusals.js";
import { sendersHeld } from "./senders.js";
import { operatorPaused, providerTrouble } from "./sending.js";
import { settingsDiffer } from "./settings.js";
import { addressShared } from "./shared-address.js";
import { signInFailing } from "./sign-in.js";
import { skipsUnusual } from "./skips.js";
import { sourceMisconfigured } from "./sources.js";
import { templatesInConflict } from "./templates.js";
import { tenantsRateLimited } from "./tenant-delays.js";
import { setupFailures, tenantProvidersMissing, tenantsAtRisk } from "./tenants.js";
import { tracesLost } from "./tracing.js";
import { sendsUncertain } from "./uncertain.js";
import { webhooksFailing } from "./webhooks.js";
import { leasesNotRenewed, longTransaction, noLiveWorker } from "./workers.js";

type Check = (facts: Facts, explained: ReadonlySet<Queue>) => Cause[] | Promise<Cause[]>;

/** Causes come before symptoms: a check is told which delays those above it have accounted for. */
const CHECKS: Check[] = [
  databaseBlocked,
  jobsFailing,
  noLiveWorker,
  operatorPaused,
  providerTrouble,
  sendersHeld,
  tenantProvidersMissing,
  tenantsRateLimited,
  leasesNotRenewed,
  sourceMisconfigured,
  webhooksIgnored,
  bouncesNotRead,
  eventsRefused,
  ordersStopped,
  statusChecksFailing,
  sendsUncertain,
  callbacksStopped,
  pollingBehind,
  uncertainHeld,
  unexplainedDelays,
  poisonedTasks,
  digestsOverdue,
  wipesOverdue,
  erasuresStalled,
  setupFailures,
  messagesFailing,
  domainsFailing,
  failuresRising,
  skipsUnusual,
  categoryMistyped,
  addressShared,
  dataChanged,
  webhooksFailing,
  longTransaction,
  settingsDiffer,
  guardOn,
  rolloutUnfinished,
  sandboxInUse,
  tenantsAtRisk,
  reputationAtRisk,
  suppressionsRising,
  suppressionSyncTrouble,
  templatesInConflict,
  signInFailing,
  tracesLost,
  reconcileTrouble,
  alertsFailing,
  heartbeatFailing,
  alertsSilenced,
];

/** Worst first. */
export async function diagnose(facts: Facts): Promise<Finding[]> {
  const explained = new Set<Queue>();
  const causes: Cause[] = [];
  for (const check of CHECKS) {
    for (const cause of await check(facts, explained)) {
      for (const queue of cause.explains ?? []) explained.add(queue);
      causes.push(cause);
    }
  }
  return foldSymptoms(causes);
}
