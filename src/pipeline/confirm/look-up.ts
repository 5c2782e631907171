import { CHANNEL_RULES } from "../../channels/index.js";
import { type CheckedCommand, type Command, reportCommand } from "../../ledger/model/commands.js";
import type { Attempt, Task } from "../../ledger/model/task.js";
import { findByProviderIds } from "../../ledger/store/attempt-keys.js";
import { readSentMessage, type SentMessage } from "../../ledger/store/sent-messages.js";
import type { Provider } from "../../provider-state/providers.js";
import { InconclusiveSearchError } from "../../providers/inconclusive-search.js";
import type { Services } from "../../services.js";
import { readContentToSend } from "../../templates/payload.js";
import { type Repeat, wasKeyUsed } from "../common/repeats.js";

export interface CheckResult {
  reports: Command[];
  result: CheckedCommand["result"];
}

export const NO_NEWS: CheckResult = { reports: [], result: "no_news" };

const ABSENT: CheckResult = { reports: [], result: "absent" };

const DOUBTFUL: CheckResult = { reports: [], result: "doubtful" };

/** What the look-ups of one pass share. */
export interface LookUpPass {
  askedAt: number;
  /** The provider's ids that have already been given to other attempts. */
  claimed: Set<string>;
  repeat: Repeat | undefined;
}

/** Asks the provider whether it has an attempt: by repeating its request where that is safe, and otherwise by a search. */
export async function lookUp(
  services: Pick<Services, "db" | "templates">,
  provider: Provider,
  check: { task: Task; attempt: Attempt },
  { askedAt, claimed, repeat }: LookUpPass,
): Promise<CheckResult> {
  const { adapter } = provider;
  const { attempt } = check;
  const repeated = attempt.status === "uncertain" ? await repeat?.(attempt.id) : undefined;
  if (repeated === "handled") return NO_NEWS;
  // Stored keys are deleted after two days, so a missing one says nothing of an old attempt.
  const isRecent = askedAt - attempt.startedAt < (adapter.idempotency?.repeatWithinMs ?? 0);
  if (repeated === "never_requested" && isRecent) return ABSENT;
  if (repeated && !adapter.lookUp) return DOUBTFUL;
  const found = await search(services, provider, check, claimed).catch((error: unknown) => {
    // Any other error ends the pass. This one would do so every time, and keep the checks behind it from being made.
    if (error instanceof InconclusiveSearchError) return DOUBTFUL;
    throw error;
  });
  if (found.result !== "absent") return found;
  if (repeated === "key_used" || wasKeyUsed(attempt)) return DOUBTFUL;
  return askedAt - attempt.startedAt < (adapter.lookUpLagMs ?? 0) ? NO_NEWS : found;
}

async function search(
  { db, templates }: Pick<Services, "db" | "templates">,
  { adapter }: Provider,
  { task, attempt }: { task: Task; attempt: Attempt },
  claimed: Set<string>,
): Promise<CheckResult> {
  const inexact = adapter.lookUpIsInexact === true;
  const { isLookedUpByText } = CHANNEL_RULES[task.channel];
  const readSent = (): Promise<SentMessage | undefined> =>
    readSentMessage(db, task.id, { looksForTwin: inexact, withPayload: isLookedUpByText });
  const sent = await readSent();
  if (!adapter.lookUp || !sent?.address) return NO_NEWS;
  const text = sent.payload === null ? undefined : (await readContentToSend(db, templates, sent))?.text;
  if (inexact && isLookedUpByText && text === undefined) return NO_NEWS;

  const { id: attemptId, from, stream } = attempt;
  const startedAt = new Date(attempt.startedAt);
  let found = await adapter.lookUp({ attemptId, from, to: sent.address, stream, text, startedAt });
  if (inexact && found.length > 0) {
    if ((await readSent())?.twinInFlight) return NO_NEWS;
    const ids = found.map(({ providerId }) => providerId);
    for (const { key } of await findByProviderIds(db, ids)) claimed.add(key);
    found = found.filter(({ providerId }) => providerId === attempt.providerId || !claimed.has(providerId));
    if (found.length > 1) return DOUBTFUL;
  }
  for (const { providerId } of found) claimed.add(providerId);
  return {
    reports: found.map((verdict) => reportCommand(attemptId, verdict, "look_up")),
    result: found.length > 0 ? "no_news" : "absent",
  };
}
