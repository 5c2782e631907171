import type { Config } from "../../config/config.js";
import type { Command } from "../../ledger/model/commands.js";
import type { Refusal } from "../../ledger/model/reasons.js";
import { streamOf } from "../../messages/draft-messages.js";
import { suppressionRefusal, unsubscribeRefusal } from "../../recipients/blocks.js";
import { consentRefusal } from "../../recipients/consent.js";
import { quietUntil } from "../../recipients/quiet-hours.js";
import type { Services } from "../../services.js";
import type { Standing } from "./standing.js";

function refusalOf(task: Standing, config: Config, now: number): Refusal | undefined {
  if (task.erased) return "erased";
  return (
    task.cancelled ??
    consentRefusal(task) ??
    unsubscribeRefusal(task.blocks, task.category) ??
    suppressionRefusal(task.blocks, streamOf(config, task.channel, task.category)) ??
    (task.expiresAt !== null && task.expiresAt <= now ? "expired" : undefined)
  );
}

/** What to do with a due task instead of sending it, if anything. */
export function recheck(task: Standing, { config, ledger }: Services, now: number): Command | undefined {
  const reason = refusalOf(task, config, now);
  if (reason) return { kind: "withdraw", reason };
  if ((task.waitingSince ?? now) + ledger.settings.policies[task.channel].horizon <= now) return { kind: "horizon" };
  if (task.batchPaused) return { kind: "defer", reason: "batch_paused", until: null };
  const quietHours = config.channels.sms?.quietHours;
  const until = quietHours && task.timeZone && quietUntil(now, task.timeZone, quietHours);
  return until ? { kind: "defer", reason: "quiet_hours", until } : undefined;
}
