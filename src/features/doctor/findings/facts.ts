import type { Config } from "../../../config/config.js";
import { ALL_TENANTS, type Transaction } from "../../../db/database.js";
import type { OverdueDigests } from "../../../ledger/store/open-digests.js";
import type { LeaseGroup, Waiting } from "../../../ledger/store/queue-heads.js";
import type { Tally } from "../../../ledger/store/tallies.js";
import type { TroubledTask } from "../../../ledger/store/troubled-tasks.js";
import type { RecentDrop, SourceDrop } from "../../../monitoring/drops.js";
import type { Sample } from "../../../monitoring/samples.js";
import type { PauseInForce, Worker } from "../../../monitoring/schema.js";
import type { SyncTrouble } from "../../../provider-state/suppression-lists.js";
import type { Channel } from "../../../providers/adapter.js";
import type { Conflict } from "../../../templates/conflicts.js";
import { tenantCommand } from "../../../words.js";
import type { SettingDifference } from "../../processes/differences.js";
import type { OldTransaction } from "../evidence.js";
import type { Finding, ProviderStatus, Queue, Reputation } from "../schema.js";
import type { TenantFacts } from "../tenants.js";

/** One kind of finding names at most this many tenants, the worst first. */
export const MAX_TENANTS_NAMED = 10;

/** What a channel did over some span. */
export interface Flow {
  /** Expanded, whatever became of them on this channel. */
  recipients: number;
  sent: number;
  faults: number;
  bounced: number;
  suppressed: number;
}

export interface ChannelFacts {
  channel: Channel;
  held: number;
  newestHeld: Waiting | undefined;
  /** The last quarter of an hour. */
  recent: Flow;
  day: Flow;
  reputation: Reputation;
}

/** Everything that the checks draw their findings from. */
export interface Facts {
  /** The snapshot, across all tenants, for a check that reads something of its own. That read must be bounded. */
  tx: Transaction;
  now: number;
  config: Config;
  tallies: Tally[];
  queues: Queue[];
  workers: Worker[];
  leases: LeaseGroup[];
  providers: ProviderStatus[];
  pauses: PauseInForce[];
  channels: ChannelFacts[];
  /** By provider: messages since its last callback that should have brought one. */
  missingCallbacks: Map<string, number>;
  expiredLeases: { count: number; worker: string | undefined };
  poisoned: { count: number; latest: Waiting | undefined };
  newSuppressions: { lastHour: number; dayBefore: number };
  overdueDigests: OverdueDigests;
  syncTrouble: SyncTrouble[];
  oldTransactions: OldTransaction[];
  settingDifferences: SettingDifference[];
  sourceDrops: SourceDrop[];
  /** Of the last week, the latest first. */
  recentDrops: RecentDrop[];
  /**
   * The newest tasks of the last week that failed through no fault of their recipients, and have not been repaired
   * since.
   */
  failures: TroubledTask[];
  /** The sample from this long ago: 0, 15 minutes, an hour, a day or a week. */
  baseline: (spanMs: number) => Sample;
  isEmbedded: boolean;
  canLookUp: (provider: string) => boolean;
  templateConflicts: Conflict[];
  tenants: TenantFacts;
  /** The configured providers that can send on a channel. */
  ableProviders: (channel: Channel) => string[];
}

/** A finding as a check gives it. */
export interface Cause extends Omit<Finding, "id" | "symptoms"> {
  /** What its id is made of, beside its code and tenant. By default its subject, or else where in the pipeline it is. */
  key?: string;
  /** The queues whose delay it accounts for. Those get no vaguer finding of their own. */
  explains?: Queue[];
  /** Picks out its symptoms among the findings of the checks below its own. They are folded under it. */
  accountsFor?: (later: Cause) => boolean;
  /** It is harmless by itself, and is left out unless it has a symptom. */
  needsSymptoms?: boolean;
}

/** Critical when a transactional queue is behind, a warning when a bulk one is, and `otherwise` when none is. */
export function severityFor(queues: Queue[], otherwise: "warning" | "notice" = "warning"): Finding["severity"] {
  const behind = queues.filter((queue) => queue.behind);
  if (behind.length === 0) return otherwise;
  return behind.some(({ lane }) => lane === "transactional") ? "critical" : "warning";
}

export function queuesOf({ queues }: Facts, stage: Queue["stage"], channels?: (Channel | null)[]): Queue[] {
  return queues.filter((queue) => queue.stage === stage && (channels?.includes(queue.channel) ?? true));
}

/** The channel's providers, or those that a tenant has chosen, that may send, in order. The first one gets the work. */
export function usableProviders(
  { config, providers }: Facts,
  channel: Channel | null,
  chosen?: string[] | null,
): ProviderStatus[] {
  const names = chosen ?? ((channel && config.channels[channel]?.providers) || []);
  return names.flatMap((name) =>
    providers.filter((each) => each.name === name && each.status === "ok" && !each.paused),
  );
}

/** A command that lists something, in every tenant if there are several. */
export function listCommand({ tenants }: Facts, words: string): string {
  return tenantCommand(tenants.several ? ALL_TENANTS : undefined, words);
}
