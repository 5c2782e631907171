// A task in plain words: what has happened, and what happens next.

import { CHANNEL_RULES } from "../../channels/index.js";
import type { ChannelPolicy, ProviderTraits } from "../../ledger/model/context.js";
import { REASONS } from "../../ledger/model/reasons.js";
import { isOpen } from "../../ledger/model/states.js";
import { type Attempt, unresolvedAttempt } from "../../ledger/model/task.js";
import type { TaskRow } from "../../ledger/store/task-rows.js";
import { roleOf } from "../../messages/copies.js";
import { amount, shellWord, tenantCommand, when } from "../../words.js";
import type { HistoryEntry } from "../tasks/schema.js";

export interface StoryContext {
  now: number;
  policy: ChannelPolicy;
  traitsOf: (provider: string) => ProviderTraits;
}

export function sentence(text: string): string {
  return /[.!?]"?$/.test(text) ? text : `${text}.`;
}

export function horizonOf({ state, waitingSince }: TaskRow, { horizon }: ChannelPolicy): number | null {
  return isOpen(state) && waitingSince !== null ? waitingSince + horizon : null;
}

/** The provider's or the renderer's own words on the present state. */
function ownWords(history: HistoryEntry[], { reason }: TaskRow): string {
  const sinceReplay = history.slice(history.findLastIndex((entry) => entry.reason === "replayed") + 1);
  const entry = sinceReplay.findLast((line) => line.detail && !line.actor && line.reason === reason);
  if (!entry) return "";
  return entry.source ? ` The provider said: ${sentence(`"${entry.detail}"`)}` : ` ${sentence(entry.detail as string)}`;
}

function outcome(task: TaskRow, history: HistoryEntry[], now: number): string {
  const { state, reason, provider, attempts, address } = task;
  const own = CHANNEL_RULES[task.channel].nouns.message;
  const it = `The ${task.copyOf === null ? own : `copy (${roleOf(task.recipientId)})`}${address ? ` to ${address}` : ""}`;
  const why = REASONS[reason];
  const since = when(
    now,
    Date.parse(history.findLast((line, n) => line.state !== history[n - 1]?.state)?.at ?? "") || now,
  );
  if (reason === "resolved_sent") {
    const settled = history.findLast((line) => line.reason === reason);
    const at = when(now, Date.parse(settled?.at ?? "") || now);
    return `${it} was settled as sent by ${settled?.actor ?? "an operator"} at ${at}. That is their word: ${provider} has not confirmed it.`;
  }
  switch (state) {
    case "queued":
      return `${it} is waiting: ${why}.`;
    case "in_flight":
      return `${it} is being sent through ${provider} by ${attempts.at(-1)?.worker}, since ${since}.`;
    case "retry_wait":
      return `${it} has not gone out after ${amount(attempts.length, "attempt")}: ${why}.`;
    case "uncertain":
      return `${it} may or may not have been sent: at ${since}, ${REASONS[unresolvedAttempt(task)?.reason ?? reason]}.`;
    case "accepted":
      return `${it} was accepted by ${provider} at ${since}, which has not yet said that it was delivered.`;
    case "delivered":
      return `${it} was delivered: ${provider} confirmed it at ${since}.`;
    case "handed_off":
      return `${it} was handed to ${provider} at ${since}, which gives no word on delivery.`;
    case "unconfirmed":
      return `${it} may have arrived, but was never confirmed. It was closed at ${since}: ${why}.`;
    case "failed_terminal":
      return `${it} ${attempts.length > 0 ? "failed" : "was never sent, and failed"} at ${since}: ${why}.`;
    case "shadowed":
      return `${it} was not sent by Counterfoil: ${why}.`;
    case "cancelled":
      return `${it} was cancelled at ${since}: ${why}.`;
    default:
      return `${it} was skipped: ${why}.`;
  }
}

/** Empty look-ups let a task close as not sent, but they are no proof: the provider's search may have been lagging. */
function doubtAfterLookUps({ state, attempts, possibleDuplicate }: TaskRow): string | undefined {
  const last = attempts.at(-1);
  if (isOpen(state) || possibleDuplicate || last?.reason !== "not_found") return undefined;
  return `It may still have arrived: an earlier attempt got no clear answer, though look-ups at ${last.provider} found no trace of it.`;
}

export function whatHappened(task: TaskRow, history: HistoryEntry[], { now }: StoryContext): string {
  const replay = history.findLast(({ reason }) => reason === "replayed");
  return [
    outcome(task, history, now) + ownWords(history, task),
    doubtAfterLookUps(task),
    history.some(({ reason }) => reason === "complaint") && "The recipient reported it as spam.",
    replay && `It was replayed by ${replay.actor} at ${when(now, Date.parse(replay.at))}.`,
    task.redirected && "A guard redirected it: that address is not the recipient's.",
    task.possibleDuplicate && "The recipient may have more than one copy.",
    task.sensitive && "It is sensitive, so neither its message nor the provider's words are shown.",
    task.erasedAt && "The recipient's details have been erased.",
  ]
    .filter(Boolean)
    .join(" ");
}

function whileUncertain(task: TaskRow, attempt: Attempt, { now, policy, traitsOf }: StoryContext): string {
  const { provider } = attempt;
  if (task.reason === "held_for_operator") {
    return `It is held, and is not sent again unless an operator says so. Look for attempt ${attempt.id} in ${provider}'s own log, then resolve it.`;
  }
  const settles = when(now, (attempt.leaseEndedAt ?? attempt.startedAt) + policy.settleTime);
  if (!traitsOf(provider).canLookUp) {
    const then = policy.onUncertain === "resend" ? "it is sent once more" : "it is held for an operator";
    return `${provider} cannot be asked about it. Unless a callback settles it by ${settles}, ${then}.`;
  }
  if (traitsOf(provider).canRepeat && !task.withdrawn) {
    return `At ${when(now, task.nextAt ?? now)} its request is repeated under the same idempotency key, which cannot make a second copy. If it may no longer be sent, or the key is too old, it is only looked for.`;
  }
  const asked = `${provider} is asked about it at ${when(now, task.nextAt ?? now)}; if it has the message, that one is followed.`;
  if (policy.onUncertain === "hold") return `${asked} If not, it is held for an operator.`;
  const then = task.withdrawn ? "it is closed" : "it is sent again, and marked as a possible duplicate";
  return `${asked} If there is still no trace of it at ${settles}, ${then}.`;
}

function nextStep(task: TaskRow, context: StoryContext): string {
  const { now, policy } = context;
  const { state, reason, nextAt, provider } = task;
  const attempt = unresolvedAttempt(task);
  if (state === "in_flight") {
    return `The provider's answer is awaited. If the worker dies, its lease ends at ${when(now, nextAt ?? now)}, and the message is reconciled before anything is sent again.`;
  }
  if (state === "uncertain" && attempt) return whileUncertain(task, attempt, context);
  if (state === "accepted") {
    return nextAt === null
      ? `A callback from ${provider} is awaited. It is not sent again.`
      : `${provider} is asked again at ${when(now, nextAt)}. It is not sent again.`;
  }
  if (reason === "awaiting_fallback") return "It is sent if the email is skipped or finally fails.";
  if (reason === "sender_held") return "It is sent once a provider takes its sender.";
  if (nextAt === null) return "It is sent once its batch is resumed.";
  const verb = state === "retry_wait" ? "tried again" : "sent";
  const failure = task.attempts.at(-1)?.class;
  const limit =
    failure === "transient_message" || failure === "unknown" ? `, for up to ${policy.retry.maxAttempts} attempts` : "";
  return nextAt > now
    ? `It is ${verb} at ${when(now, nextAt)}${limit}.`
    : `It has been due since ${when(now, nextAt)}, and is ${verb} as soon as a worker takes it.`;
}

/** For the failures that end once the tenant has been given a brand or a sender. */
function remedyFor({ reason, sensitive, erasedAt, tenant, eventId }: TaskRow): string | undefined {
  if ((reason !== "unknown_brand" && reason !== "sender_not_allowed") || erasedAt) return undefined;
  const first = reason === "unknown_brand" ? "Create the brand" : "Give the tenant that sender, or correct its brand";
  if (sensitive) return `Nothing more is sent. ${first}, then record a new event.`;
  const redecide = `${tenantCommand(tenant, `redecide --task-reason ${reason}`)} --event=${shellWord(eventId)}`;
  return `Nothing more is sent by itself. ${first}, then: ${redecide}`;
}

export function whatIsNext(task: TaskRow, context: StoryContext): string {
  const { now, policy } = context;
  const { state, expiresAt, withdrawn } = task;
  if (!isOpen(state)) {
    const remedy = remedyFor(task);
    if (remedy) return remedy;
    return state === "unconfirmed"
      ? "Nothing more is sent. A late report from the provider would still be recorded."
      : "Nothing more is sent.";
  }
  const horizon = horizonOf(task, policy);
  const waiting = state === "queued" || state === "retry_wait";
  const end = waiting && expiresAt !== null ? Math.min(expiresAt, horizon ?? expiresAt) : horizon;
  return [
    nextStep(task, context),
    withdrawn && `It has been withdrawn, because ${REASONS[withdrawn]}.`,
    end !== null &&
      state !== "in_flight" &&
      `At the latest, it ${waiting ? "fails" : "closes as unconfirmed"} at ${when(now, end)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
