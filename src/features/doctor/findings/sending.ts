// Why tasks are not leaving: an operator's pause, a provider's state, or our own limit.

import { formatDuration } from "../../../duration.js";
import { channelsOf } from "../../../monitoring/providers.js";
import type { PauseInForce } from "../../../monitoring/schema.js";
import { sum } from "../../../monitoring/sums.js";
import { unsentFor } from "../../../monitoring/totals.js";
import type { Channel } from "../../../providers/adapter.js";
import { ago, amount, figure, inWords, tenantCommand } from "../../../words.js";
import type { ProviderStatus, Queue } from "../schema.js";
import { backlog } from "./backlog.js";
import type { FindingCode } from "./codes.js";
import { type Cause, type Facts, listCommand, queuesOf, severityFor, usableProviders } from "./facts.js";
import { describeBacklog, queuesHeldBy } from "./tenant-delays.js";

const THROTTLE_MEMORY_MS = 60_000;
const UNTRIED_AFTER_MS = 300_000;
const FOLLOW_AN_OUTAGE: FindingCode[] = [
  "sends_uncertain",
  "status_checks_failing",
  "callbacks_stopped",
  "suppression_sync",
];
const THROTTLES = ["provider_throttled", "provider_over_quota"] as const;

/** The provider's queues that have no other provider to go to. */
function stranded(facts: Facts, provider: ProviderStatus): Queue[] {
  const channels = channelsOf(facts.config, provider.name).filter(
    (channel) => usableProviders(facts, channel).length === 0,
  );
  const { explains } = queuesHeldBy(facts, "providers", ({ providers }) => providers?.includes(provider.name) ?? false);
  return [...new Set([...queuesOf(facts, "dispatch", channels), ...explains])];
}

/** The queues that the provider is serving now, for every tenant or for one that is overdue. */
function served(facts: Facts, provider: ProviderStatus): Queue[] {
  const channels = provider.channels.filter((channel) => usableProviders(facts, channel)[0] === provider);
  const chosen = facts.tenants.overdue.filter(({ queue, tenants }) =>
    tenants.some(({ providers }) => providers && usableProviders(facts, queue.channel, providers)[0] === provider),
  );
  return [...new Set([...queuesOf(facts, "dispatch", channels), ...chosen.map(({ queue }) => queue)])];
}

function failovers(facts: Facts, provider: ProviderStatus): string[] {
  return provider.channels.map((channel) => {
    if (!channelsOf(facts.config, provider.name).includes(channel))
      return `Only the tenants that chose it send ${channel} through it`;
    const [next] = usableProviders(facts, channel);
    return next ? `${channel} is going through ${next.name}` : `${channel} has no other provider to go through`;
  });
}

function heldBy(facts: Facts, { scope, key }: PauseInForce): Queue[] {
  if (scope === "provider") return facts.providers.flatMap((each) => (each.name === key ? stranded(facts, each) : []));
  if (scope !== "batch") return queuesOf(facts, "dispatch", scope === "channel" ? [key as Channel] : undefined);
  // The tasks of a paused batch have no due time and add no lag, so a queue that lags has some other cause.
  return queuesOf(facts, "dispatch").filter(
    ({ oldest, lagMs, warnAfterMs }) => oldest?.reason === "batch_paused" && lagMs <= warnAfterMs,
  );
}

export function operatorPaused(facts: Facts): Cause[] {
  // An erasure pauses its tenant, and that pause is not an operator's to lift.
  const pauses = facts.pauses.filter(
    ({ scope, key }) => scope !== "tenant" || !facts.tenants.beingErased.includes(key ?? ""),
  );
  return pauses.map((pause): Cause => {
    const { scope, key, tenant, at, actor, reason } = pause;
    const ofTenant = scope === "tenant" ? queuesHeldBy(facts, "pause", (each) => each.tenant === key) : undefined;
    const explains = ofTenant?.explains ?? heldBy(facts, pause);
    const owner = scope === "batch" ? tenant : undefined;
    const provider = facts.providers.find(({ name }) => scope === "provider" && name === key);
    return {
      code: "operator_paused",
      key: key === null ? scope : `${scope}:${key}`,
      // One tenant is paused on purpose, often on the doctor's own advice, and nobody else waits for it.
      severity: ofTenant ? "warning" : severityFor(explains),
      stage: "dispatch",
      tenant,
      channel: scope === "channel" ? (key as Channel) : undefined,
      provider: provider?.name,
      pause,
      cause: `An operator paused ${scope === "dispatch" ? "all dispatch" : `the ${scope} ${key}`}${owner ? ` of the tenant ${owner}` : ""}`,
      evidence: [
        `Paused ${ago(facts.now, at)} by ${actor}${reason ? `: ${reason}` : ""}`,
        ...(provider ? failovers(facts, provider) : []),
        ...(ofTenant ? describeBacklog(facts, key as string) : backlog(explains)),
      ],
      advice: "Resume it once the reason for the pause has passed. The objective's window runs on meanwhile.",
      command: key === null ? "counterfoil resume dispatch" : tenantCommand(owner, `resume ${scope}`, key),
      explains,
    };
  });
}

function faultEvidence({ now }: Facts, { lastFault, heldUntil, status }: ProviderStatus): string[] {
  const lines: string[] = [];
  if (lastFault) {
    const code = lastFault.code ? `, code ${lastFault.code}` : "";
    lines.push(`Last fault, ${ago(now, lastFault.at)}: ${inWords(lastFault.reason)}${code}`);
  }
  if (heldUntil && Date.parse(heldUntil) > now) {
    lines.push(
      `The next ${status === "ok" ? "request" : "probe"} is in ${formatDuration(Date.parse(heldUntil) - now)}`,
    );
  }
  return lines;
}

function isThrottled(facts: Facts, provider: ProviderStatus): boolean {
  const { lastFault, status, heldUntil } = provider;
  if (!lastFault || !THROTTLES.some((reason) => reason === lastFault.reason)) return false;
  const retrying = sum(served(facts, provider), (queue) => unsentFor(facts.tallies, queue, ...THROTTLES));
  const recent = facts.now - Date.parse(lastFault.at) < THROTTLE_MEMORY_MS;
  return status === "breaker_open" || heldUntil !== null || retrying > 0 || recent;
}

function throttled(facts: Facts, provider: ProviderStatus): Cause {
  const { name, status, ratePerSecond, concurrency } = provider;
  const explains = status === "ok" ? served(facts, provider) : stranded(facts, provider);
  const waiting = explains.some(({ count }) => count > 0);
  const lower = ratePerSecond
    ? `--rate ${Number((ratePerSecond / 2).toPrecision(2))}`
    : `--concurrency ${Math.ceil(concurrency / 2)}`;
  const overQuota = provider.lastFault?.reason === "provider_over_quota";
  return {
    code: "provider_throttled",
    severity: severityFor(explains, waiting || status !== "ok" ? "warning" : "notice"),
    cause: overQuota ? `The account at ${name} is over its quota` : `${name} is throttling requests`,
    evidence: [...faultEvidence(facts, provider), ...backlog(explains)],
    advice: `Nothing is lost: refused tasks wait and are tried again. Ask ${name} for a higher limit, or stay under the present one.`,
    command: `counterfoil limit ${name} ${lower}`,
    explains,
  };
}

function stopped(facts: Facts, provider: ProviderStatus): Cause {
  const { name, status, statusSince, lastFault, channels } = provider;
  const waiting = stranded(facts, provider);
  // Requests that timed out are uncertain, and a provider that is down cannot be asked about them.
  const unasked = queuesOf(facts, "confirm", status === "breaker_open" ? channels : []);
  const explains = [...waiting, ...unasked.filter(({ lagMs, warnAfterMs }) => lagMs <= warnAfterMs)];
  const since = statusSince ? [`Stopped ${ago(facts.now, statusSince)}`] : [];
  const evidence = [...since, ...faultEvidence(facts, provider), ...failovers(facts, provider), ...backlog(explains)];
  const listing = listCommand(facts, `failures --channel ${channels[0] ?? "email"}`);
  const accountsFor = (later: Cause): boolean => later.provider === name && FOLLOW_AN_OUTAGE.includes(later.code);
  if (status === "account_paused") {
    return {
      code: "provider_paused",
      severity: waiting.length > 0 ? "critical" : "warning",
      cause: `${name} is paused: ${inWords(lastFault?.reason ?? "account_blocked")}`,
      evidence,
      advice: `Put the account right at ${name}, or its credentials in the configuration. A probe then resumes sending by itself. This lists the tasks, whose history has the provider's own words.`,
      command: listing,
      explains,
      accountsFor,
    };
  }
  // Only a message can be a probe, so with none to send the breaker stays open after the provider has recovered.
  const isIdle = queuesOf(facts, "dispatch", channels).every(({ count }) => count === 0);
  if (isIdle && lastFault && facts.now - Date.parse(lastFault.at) > UNTRIED_AFTER_MS) {
    return {
      code: "provider_down",
      severity: "notice",
      cause: `${name} kept failing, and has not been tried since, because nothing is waiting`,
      evidence,
      advice:
        "Its breaker stays open until a message gets through. The next one is tried as a probe. This shows its state.",
      command: "counterfoil levers",
    };
  }
  return {
    code: "provider_down",
    severity: severityFor(explains),
    cause: `${name} keeps failing, so its breaker is open`,
    evidence,
    advice: `Check the network and ${name}'s status. A probe closes the breaker by itself; another provider on the channel would take over meanwhile. This lists what waits.`,
    command: listCommand(facts, `tasks --stage dispatch${channels.length === 1 ? ` --channel ${channels[0]}` : ""}`),
    explains,
    accountsFor,
  };
}

function rateLimited(facts: Facts, provider: ProviderStatus): Cause[] {
  const { name, ratePerSecond: limit, overridden } = provider;
  const queues = served(facts, provider);
  const behind = queues.filter(({ lagMs, warnAfterMs }) => lagMs > warnAfterMs);
  const rate = sum(queues, ({ ratePerSecond }) => ratePerSecond);
  // The limit is to blame only when the rate is near it. A limit of 0.1/s or less lets too few through to measure a
  // rate.
  if (!limit || behind.length === 0 || (rate < limit * 0.7 && limit > 0.1)) return [];
  const needed = sum(behind, (queue) => queue.arrivalsPerSecond + (queue.count * 1_000) / queue.warnAfterMs);
  const waiting = sum(behind, ({ count }) => count);
  return [
    {
      code: "rate_limited",
      severity: severityFor(behind),
      cause: `The limit of ${figure(limit)}/s on ${name} is holding back ${amount(waiting, "task")}`,
      evidence: [`The limit was set ${overridden ? "by an operator" : "in the configuration"}`, ...backlog(behind)],
      advice: `Raise it, as far as the account at ${name} allows.`,
      command: `counterfoil limit ${name} --rate ${Math.ceil(Math.max(needed, limit * 2))}`,
      explains: queues,
    },
  ];
}

export function providerTrouble(facts: Facts, explained: ReadonlySet<Queue>): Cause[] {
  return facts.providers.flatMap((provider) => {
    const causesOf = (): Cause[] => {
      if (provider.status !== "account_paused" && isThrottled(facts, provider)) return [throttled(facts, provider)];
      if (provider.status !== "ok") return [stopped(facts, provider)];
      return served(facts, provider).every((queue) => explained.has(queue)) ? [] : rateLimited(facts, provider);
    };
    return causesOf().map((cause): Cause => ({ ...cause, stage: "dispatch", provider: provider.name }));
  });
}
