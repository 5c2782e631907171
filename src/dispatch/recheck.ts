import { streamOf } from "../compose/compose.js";
import { chargeSmsCaps } from "../compose/sms-caps.js";
import type { Config } from "../config/config.js";
import type { Services } from "../controls/services.js";
import type { Transaction } from "../db/database.js";
import type { Command } from "../ledger/commands.js";
import type { Refusal } from "../ledger/reasons.js";
import { suppressionRefusal, unsubscribeRefusal } from "../recipients/blocks.js";
import { consentRefusal } from "../recipients/consent.js";
import { quietUntil } from "../recipients/quiet-hours.js";
import { readContent } from "../templates/payload.js";
import type { DueTask } from "./due.js";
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

/** A fallback text counts against the abuse caps only now, when it is known to be needed. Gives those refused. */
export async function chargeFallbacks(
  services: Services,
  tx: Transaction,
  tasks: DueTask[],
): Promise<Map<number, Refusal>> {
  const refused = new Map<number, Refusal>();
  const limits = services.config.channels.sms?.limits;
  const called = tasks.filter(({ reason, address }) => reason === "fallback_needed" && address !== null);
  if (!limits || called.length === 0) return refused;
  const texts = [];
  for (const task of called) {
    const content = await readContent(tx, services.templates, task);
    const segments = content && "segments" in content ? content.segments : 0;
    texts.push({ recipientId: task.recipientId, address: task.address as string, segments, counts: true });
  }
  for (const [index, refusal] of (await chargeSmsCaps(tx, limits, texts)).entries()) {
    if (refusal) refused.set((called[index] as DueTask).id, refusal);
  }
  return refused;
}
