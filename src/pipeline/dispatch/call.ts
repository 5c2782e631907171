import { storableVerdict } from "../../ledger/model/commands.js";
import type { Provider } from "../../provider-state/providers.js";
import type { Channel } from "../../providers/adapter.js";
import { classOf } from "../../providers/blame.js";
import { LEASE_LAPSED } from "../../providers/outcomes.js";
import type { Verdict } from "../../providers/verdict.js";
import type { Services } from "../../services.js";
import type { Leased } from "./lease.js";

/** An adapter times out by itself, at each step of its protocol. This only stops a broken one from holding a lease. */
const TIMEOUTS_BEFORE_ABANDONING = 10;

/** One request to a provider, from its lease until its results are stored. */
export interface Call {
  channel: Channel;
  provider: Provider;
  items: Leased[];
  /** When the lease ends, on this process's monotonic clock; never later than the database has it. */
  deadline: number;
}

async function sendOrAbandon(call: Call): Promise<Verdict[]> {
  const { adapter, timeout } = call.provider;
  let timer: NodeJS.Timeout | undefined;
  let abandoned = false;
  const stillLeased = (): boolean => !abandoned && performance.now() < call.deadline;
  if (!stillLeased()) return call.items.map(() => LEASE_LAPSED);
  try {
    return await Promise.race([
      adapter.send(
        call.items.map(({ message }) => message),
        { stillLeased },
      ),
      new Promise<never>((_, reject) => {
        const waitMs = Math.min(timeout * TIMEOUTS_BEFORE_ABANDONING, 2 ** 31 - 1);
        timer = setTimeout(() => reject(new Error("The adapter ignored its timeout")), waitMs);
      }),
    ]);
  } finally {
    abandoned = true;
    clearTimeout(timer);
  }
}

/** Gives a verdict for each item, or nothing when the adapter broke and any of them may have left. */
export async function send(
  { log, signals }: Pick<Services, "log" | "signals">,
  call: Call,
): Promise<Verdict[] | undefined> {
  const { channel, provider, items } = call;
  const startedAt = performance.now();
  let verdicts: Verdict[] | undefined;
  try {
    const given = await sendOrAbandon(call);
    if (given.length !== items.length) throw new Error(`It gave ${given.length} verdicts for ${items.length} messages`);
    verdicts = given.map(storableVerdict);
    for (const verdict of verdicts) {
      if (verdict.status === "failed") verdict.class = classOf(verdict, provider.type === "custom");
    }
  } catch (error) {
    const eventIds = [...new Set(items.map(({ eventId }) => eventId))];
    // An adapter's error may quote the request that it was making.
    const err = items.some(({ task }) => task.sensitive) ? undefined : error;
    log.error({ err, provider: provider.name, eventIds }, "An adapter failed while sending");
  }
  const durationMs = performance.now() - startedAt;
  signals.emit("sent", { channel, provider: provider.name, durationMs, verdicts: verdicts ?? [] });

  for (const [index, verdict] of (verdicts ?? []).entries()) {
    const { eventId, task } = items[index] as Leased;
    const { status, code } = verdict;
    if ("reason" in verdict) {
      const details = { eventId, taskId: task.id, provider: provider.name, status, reason: verdict.reason, code };
      log.warn(details, "A message was not accepted");
    } else log.debug({ eventId, taskId: task.id, provider: provider.name, status }, "A message was accepted");
  }
  return verdicts;
}
