// Settles uncertain attempts by repeating their request under its idempotency key. A provider acts on at most one
// request for each key, so a repeat never makes a second copy. That also holds when the repeat leaves out a message that
// may no longer be sent: either the provider refuses it, because it took the first request, or it sends only the others.
import type { Transaction } from "../../db/database.js";
import { taskIdIn } from "../../ledger/model/attempt-id.js";
import { reportCommand } from "../../ledger/model/commands.js";
import type { Attempt } from "../../ledger/model/task.js";
import { readMembersAtLease } from "../../ledger/store/digest-members.js";
import { type DueTask, fetchLargePayloads, lockTasksToRepeat } from "../../ledger/store/due-tasks.js";
import { limitsOf, readBacklog } from "../../ledger/store/waiting-tenants.js";
import { readProviderStates } from "../../provider-state/pauses.js";
import type { Provider } from "../../provider-state/providers.js";
import { type KeyedRequest, readKeyedRequest } from "../../provider-state/records.js";
import type { Idempotency, Message } from "../../providers/adapter.js";
import { failure } from "../../providers/outcomes.js";
import type { Verdict } from "../../providers/verdict.js";
import type { Services } from "../../services.js";
import { announceLease } from "../common/lease-locks.js";
import { KEY_USED, type Repeat, type RepeatOutcome } from "../common/repeats.js";
import { MessageBuilder } from "./message.js";
import { recheck } from "./recheck.js";

type Parts = Pick<Services, "db" | "ledger" | "templates" | "config">;

const LEFT_OUT: Verdict = failure("transient_provider", "left_out_of_repeat");
const REPEATED = "The request was repeated under the same idempotency key";

/** One attempt of the request. It has a message if that may be sent now. */
interface Member {
  task: DueTask;
  attempt: Attempt;
  message?: Message;
  /** It may be sent once a pause has been lifted. */
  isPaused?: boolean;
}

/** Whether the attempt may still go at all. The first request may have got no further than the worker. */
function isStillWanted({ task, attempt }: Member): boolean {
  // A replay may have changed the message, and a later attempt has a key of its own.
  if (task.withdrawn || task.attempts.at(-1) !== attempt) return false;
  // A message that the provider is known to have stays in, so that the repeat is the same request as the first. The
  // provider then gives its first answer again, which has the ids of the other messages.
  if (attempt.providerId !== undefined) return true;
  return task.state === "uncertain" && task.reason !== "held_for_operator";
}

/** Asks what a lease would ask about each attempt of the request, and builds the messages that may go. */
async function readMembers(
  services: Parts,
  tx: Transaction,
  provider: Provider,
  { attemptIds }: KeyedRequest,
  { repeatWithinMs }: Idempotency,
): Promise<Member[]> {
  await announceLease(tx);
  const tasks = await lockTasksToRepeat(
    tx,
    attemptIds.flatMap((id) => taskIdIn(id) ?? []),
  );
  const members = attemptIds.flatMap((id): Member[] => {
    const task = tasks.find((each) => each.id === taskIdIn(id));
    const attempt = task?.attempts.find((each) => each.id === id);
    return task && attempt ? [{ task, attempt }] : [];
  });
  const [first] = members;
  if (!first || tx.now - first.attempt.startedAt > repeatWithinMs) return members;

  const { channel } = first.task;
  const [state] = await readProviderStates(tx, [provider.name], channel);
  const { limits } = await readBacklog(tx, channel, [...new Set(tasks.map(({ tenant }) => tenant))]);
  const digestIds = tasks.filter(({ digestSize }) => digestSize !== null).map(({ id }) => id);
  const digested = digestIds.length > 0 ? await readMembersAtLease(tx, digestIds) : [];
  await fetchLargePayloads(tx, tasks);
  const builder = new MessageBuilder(services.templates, tx);
  for (const member of members.filter(isStillWanted)) {
    const { task, attempt } = member;
    // The provider has this one, so a repeat cannot send it. It stays in even if its own bounce has since suppressed it.
    const isTaken = attempt.providerId !== undefined;
    // A digest's message must not go as it is once one of its events has been cancelled or has expired.
    if (!isTaken && digested.some(({ digestTaskId, stoppedBy }) => digestTaskId === task.id && stoppedBy)) continue;
    const instead = isTaken ? undefined : recheck(task, services, tx.now);
    if (instead && instead.kind !== "defer") continue;
    member.isPaused = Boolean(instead || state?.paused || limitsOf(limits, task.tenant)?.paused);
    if (!member.isPaused) member.message = await builder.build(task, attempt);
  }
  return members;
}

/** Gives the outcome for each attempt that is not simply `not_repeatable`. */
async function repeatRequest(
  services: Parts,
  provider: Provider,
  idempotency: Idempotency,
  request: KeyedRequest,
): Promise<Map<string, RepeatOutcome>> {
  const { db, ledger, config } = services;
  // A worker that freezes after these checks must not send on the strength of them when it wakes.
  const deadline = performance.now() + config.lease;
  const members = await db.transaction((tx) => readMembers(services, tx, provider, request, idempotency), {
    byIndex: true,
  });
  const outcomes = (of: Member[], outcome: RepeatOutcome): Map<string, RepeatOutcome> =>
    new Map(of.map(({ attempt }) => [attempt.id, outcome]));
  // A worker that still has its lease may report the message unsent, and that retry plus a repeat would be two copies.
  if (members.some(({ attempt }) => attempt.status === "sending")) return outcomes(members, "handled");
  const going = members.filter(({ message }) => message);
  if (!going.some(({ attempt }) => attempt.providerId === undefined)) {
    const waiting = members.filter(({ isPaused, message }) => isPaused || message);
    return outcomes(waiting, "handled");
  }

  const messages = going.map(({ message }) => message as Message);
  const result = await idempotency.repeat(request.key, messages, { stillLeased: () => performance.now() < deadline });
  if (result.kind === "not_repeatable") return new Map();
  const verdictOf = (member: Member): Verdict => {
    if (result.kind === "key_used") return KEY_USED;
    // The provider takes one request for each key and has taken this one, so a message left out of it was never sent.
    return member.message ? { detail: REPEATED, ...(result.verdicts[going.indexOf(member)] as Verdict) } : LEFT_OUT;
  };
  const steps = members.map((member) => ({
    task: member.task,
    commands: [reportCommand(member.attempt.id, verdictOf(member), "send")],
  }));
  await db.transaction((tx) => ledger.apply(tx, steps), { byIndex: true });
  return outcomes(members, result.kind === "key_used" ? "key_used" : "handled");
}

/** For one pass over uncertain attempts. It repeats each request once, however many of its attempts are asked about. */
export function repeatsFor(services: Parts, provider: Provider): Repeat | undefined {
  const { idempotency } = provider.adapter;
  if (!idempotency) return undefined;
  const begun = new Map<string, Promise<Map<string, RepeatOutcome>>>();
  return async (attemptId) => {
    const request = await readKeyedRequest(services.db, attemptId);
    if (!request) return "never_requested";
    const repeating = begun.get(request.key) ?? repeatRequest(services, provider, idempotency, request);
    begun.set(request.key, repeating);
    return (await repeating).get(attemptId) ?? "not_repeatable";
  };
}
