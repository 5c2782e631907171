import type { Command } from "../../ledger/model/commands.js";
import { type MessageFacts, maySend } from "../../policy/may-send.js";
import type { Services } from "../../services.js";

/** Asks the policy once more, just before a lease. Gives what to do with the task instead of sending it, if anything. */
export function recheck(
  task: MessageFacts & { waitingSince: number | null },
  { config, ledger }: Pick<Services, "config" | "ledger">,
  now: number,
): Command | undefined {
  const { objections, wait } = maySend(task, config, now);
  if (objections[0]) return { kind: "withdraw", ...objections[0] };
  if ((task.waitingSince ?? now) + ledger.settings.policies[task.channel].horizon <= now) return { kind: "horizon" };
  return wait && { kind: "defer", ...wait };
}
