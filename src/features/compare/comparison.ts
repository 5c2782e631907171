import type { Channel } from "../../providers/adapter.js";
import type { Counterfoil } from "../../sdk/index.js";
import { type Logged, PARTS, type Parts } from "./log.js";
import { type Outcome, outcomeOfDecision } from "./outcomes.js";
import { type Decision, MAX_MATCHES_WITH_CONTENT, type Match } from "./schema.js";

const DIFFERENCES = {
  both_sent: "The old sender sent what Counterfoil was to send",
  repeated: "The old sender sent it more than once",
  not_in_log: "It was left to the old sender, whose log does not have it",
  not_recorded: "The log has it, and no such event was recorded",
  no_task: "The event has no task for this recipient and channel",
  unexpanded: "The event is not yet expanded: compare again in a moment",
  ambiguous: "The event has several recipients, and the log does not say which",
  outcome: "One would send it, and the other would not",
  reason: "Neither would send it, for different reasons",
  address: "They would send it to different addresses",
  hash: "The rendered messages have different hashes",
  content: "The rendered messages differ",
};

export type DifferenceKind = keyof typeof DIFFERENCES;

export interface Sample {
  line?: number;
  eventId: string;
  recipientId?: string;
  channel: Channel;
  old?: string;
  counterfoil?: string;
}

export interface Report {
  /** By channel and outcome, for the messages that were the old sender's to send. */
  counts: { channel: Channel; outcome: Outcome; old: number; counterfoil: number }[];
  differences: { kind: DifferenceKind; description: string; count: number; samples: Sample[] }[];
  /** Rows whose rendering was compared, by hash or by text. */
  renderingsCompared: number;
  since?: string;
  until?: string;
}

export interface ComparisonOptions {
  samples: number;
  since?: string;
  until?: string;
  type?: string;
}

const EXCERPT_LENGTH = 60;

/** The first place where a part differs. Line ends and the space around the whole do not survive a log. */
function firstDifference(old: Parts, ours: Parts): Pick<Sample, "old" | "counterfoil"> | undefined {
  for (const part of PARTS) {
    if (old[part] === undefined) continue;
    const [a = "", b = ""] = [old[part], ours[part]].map((text) => text?.replace(/\r\n?/g, "\n").trim());
    if (a === b) continue;
    let at = 0;
    while (a[at] === b[at]) at++;
    const from = Math.max(0, at - EXCERPT_LENGTH / 3);
    const excerpt = (text: string): string => `${part}: ${JSON.stringify(text.slice(from, from + EXCERPT_LENGTH))}`;
    return { old: excerpt(a), counterfoil: excerpt(b) };
  }
  return undefined;
}

/** Compares an old sender's log, a part at a time, with what Counterfoil decided. */
export class Comparison {
  private readonly report: Report = { counts: [], differences: [], renderingsCompared: 0 };
  /** By task: whether the log has said that it was sent. */
  private readonly seen: Map<number, boolean> = new Map();
  private readonly channels: Set<Channel> = new Set();

  constructor(
    private readonly client: Counterfoil,
    private readonly options: ComparisonOptions,
  ) {}

  async add(rows: Logged[]): Promise<void> {
    const content = rows.some(({ parts }) => Object.keys(parts).length > 0);
    const size = content ? MAX_MATCHES_WITH_CONTENT : rows.length;
    for (let start = 0; start < rows.length; start += size) {
      const part = rows.slice(start, start + size);
      const messages = part.map(({ eventId, channel, recipientId, address }) => ({
        eventId,
        channel,
        recipientId,
        address,
      }));
      const { items } = await this.client.rollout.match({ messages, content });
      for (const [index, match] of items.entries()) this.judge(part[index] as Logged, match);
    }
  }

  /** Looks for what the log leaves out, on its own channels and between its first and last events. */
  async finish(): Promise<Report> {
    const { report } = this;
    const { since = report.since, until = report.until, type } = this.options;
    for (const channel of this.channels) {
      if (!since || !until) break;
      for await (const decision of this.client.rollout.shadowed({ since, until, channel, type })) {
        if (this.seen.has(decision.id)) continue;
        this.count(channel, "sent").counterfoil++;
        this.note("not_in_log", { eventId: decision.eventId, recipientId: decision.recipientId, channel });
      }
    }
    const order = Object.keys(DIFFERENCES);
    report.differences.sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind));
    report.counts.sort((a, b) => a.channel.localeCompare(b.channel) || a.outcome.localeCompare(b.outcome));
    return { ...report, since, until };
  }

  private judge(row: Logged, match: Match): void {
    const { line, eventId, channel, outcome } = row;
    const recipientId = match.status === "matched" ? match.decision.recipientId : row.recipientId;
    const differ = (kind: DifferenceKind, values?: Pick<Sample, "old" | "counterfoil">): void =>
      this.note(kind, { line, eventId, recipientId, channel, ...values });
    this.channels.add(channel);
    if (match.status !== "matched") {
      this.count(channel, outcome).old++;
      differ(match.status);
      return;
    }
    const { decision, otherAddress, content } = match;
    this.widenPeriod(decision);
    if (decision.sender === "counterfoil") {
      if (outcome === "sent") differ("both_sent", { old: outcome, counterfoil: decision.state });
      return;
    }

    const ours = outcomeOfDecision(decision);
    const sentBefore = this.seen.get(decision.id);
    this.seen.set(decision.id, sentBefore || outcome === "sent");
    this.count(channel, outcome === "not_sent" && ours !== "sent" ? ours : outcome).old++;
    if (sentBefore === undefined) this.count(channel, ours).counterfoil++;
    const outcomes = {
      old: outcome,
      counterfoil: decision.reason === "outside_rollout" ? "would send" : decision.reason,
    };
    if (sentBefore && outcome === "sent") differ("repeated");
    else if ((outcome === "sent") !== (ours === "sent")) differ("outcome", outcomes);
    else if (outcome !== ours && outcome !== "not_sent") differ("reason", outcomes);
    else if (outcome === "sent") {
      if (otherAddress) differ("address", { old: row.address, counterfoil: otherAddress });
      const hash = decision.payloadHash;
      const inText = content && firstDifference(row.parts, content);
      if ((row.hash && hash) || (content && Object.keys(row.parts).length > 0)) this.report.renderingsCompared++;
      if (inText) differ("content", inText);
      else if (row.hash && hash && row.hash !== hash) differ("hash", { old: row.hash, counterfoil: hash });
    }
  }

  private widenPeriod({ recordedAt }: Decision): void {
    const { report } = this;
    if (!report.since || recordedAt < report.since) report.since = recordedAt;
    if (!report.until || recordedAt > report.until) report.until = recordedAt;
  }

  private count(channel: Channel, outcome: Outcome): Report["counts"][number] {
    const { counts } = this.report;
    const found = counts.find((each) => each.channel === channel && each.outcome === outcome);
    if (found) return found;
    counts.push({ channel, outcome, old: 0, counterfoil: 0 });
    return this.count(channel, outcome);
  }

  private note(kind: DifferenceKind, sample: Sample): void {
    const { differences } = this.report;
    let difference = differences.find((each) => each.kind === kind);
    if (!difference) {
      difference = { kind, description: DIFFERENCES[kind], count: 0, samples: [] };
      differences.push(difference);
    }
    if (difference.count++ < this.options.samples) difference.samples.push(sample);
  }
}
