import { formatDuration } from "../../../duration.js";
import type { HeldSender } from "../../../monitoring/schema.js";
import { describeHold } from "../../../monitoring/senders.js";
import { sum } from "../../../monitoring/sums.js";
import { unsentFor } from "../../../monitoring/totals.js";
import { isSameSender } from "../../../provider-state/senders.js";
import { sha256 } from "../../../sha256.js";
import { ago, amount, command, inWords } from "../../../words.js";
import type { ProviderStatus } from "../schema.js";
import { type Cause, type Facts, queuesOf, usableProviders } from "./facts.js";

const WAITS_FOR_SENDER = ["sender_held", "sender_rejected"] as const;

/** A marketplace may have thousands of held senders. Each provider's own entry lists them all. */
const MAX_FINDINGS = 10;

function senderHeld(facts: Facts, { name, heldSenders: all }: ProviderStatus, sender: HeldSender): Cause {
  const { channel, since, reason, code, probeAt } = sender;
  const other = usableProviders(facts, channel).find(
    ({ heldSenders }) => !heldSenders.some((held) => isSameSender(held, sender)),
  );
  const queues = other ? [] : queuesOf(facts, "dispatch", [channel]);
  const waiting = queues.filter((queue) => unsentFor(facts.tallies, queue, ...WAITS_FOR_SENDER) > 0);
  const count = sum(waiting, (queue) => unsentFor(facts.tallies, queue, ...WAITS_FOR_SENDER));
  const untilProbe = Date.parse(probeAt) - facts.now;
  return {
    code: "sender_held",
    // The sender is hashed, because it is an address and a finding's id must not hold one.
    key: `${name}:${sha256(describeHold(name, sender)).toString("hex").slice(0, 8)}`,
    severity: waiting.some(({ lane }) => lane === "transactional") ? "critical" : "warning",
    stage: "dispatch",
    channel,
    provider: name,
    cause: describeHold(name, sender),
    evidence: [
      `Held ${ago(facts.now, since)}. The last refusal: ${inWords(reason)}${code ? `, code ${code}` : ""}`,
      other ? `Its messages are going through ${other.name}` : `Waiting for a held sender: ${amount(count, "task")}`,
      untilProbe > 0 ? `The next probe is in ${formatDuration(untilProbe)}` : "Its next message is tried as a probe",
      ...(all.length > MAX_FINDINGS ? [`It is one of ${amount(all.length, "sender")} that ${name} refuses`] : []),
    ],
    advice: `Other senders are not held up. Put the sender or the account right at ${name}, or correct the sender if it is in the configuration; counterfoil failures has the provider's own words. A probe then resumes sending by itself, and this probes now.`,
    command: command("resume provider", name),
    // Held tasks are never overdue, so a lag has some other cause.
    explains: waiting.filter(({ lagMs, warnAfterMs }) => lagMs <= warnAfterMs),
  };
}

export function sendersHeld(facts: Facts): Cause[] {
  return facts.providers.flatMap((provider) =>
    provider.heldSenders.slice(0, MAX_FINDINGS).map((sender) => senderHeld(facts, provider, sender)),
  );
}
