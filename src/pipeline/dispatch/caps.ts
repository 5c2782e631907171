// Which of a lease's messages count against the SMS caps.

import { type CapRefusal, chargeSmsCaps, checkSmsCaps, type Text } from "../../channels/sms/caps.js";
import type { Config } from "../../config/config.js";
import type { Transaction } from "../../db/database.js";
import { currentRound } from "../../ledger/model/task.js";
import type { Services } from "../../services.js";
import { readContent } from "../../templates/payload.js";
import type { ReadyTask } from "../shared/handover.js";
import type { DueTask } from "./due.js";

/** A text is charged once, at its first lease. A replay is another text, and a retry is not. */
function needsCharge(task: DueTask): boolean {
  return task.channel === "sms" && task.address !== null && currentRound(task).length === 0 && !task.precharged;
}

async function refusalsOf(
  ask: typeof chargeSmsCaps,
  { config, templates }: Pick<Services, "config" | "templates">,
  tx: Transaction,
  tasks: DueTask[],
): Promise<Map<DueTask, CapRefusal>> {
  const refused = new Map<DueTask, CapRefusal>();
  const limits = config.channels.sms?.limits;
  if (!limits) return refused;
  const unpaid = tasks.filter(needsCharge);
  const texts: Text[] = [];
  for (const task of unpaid) {
    const content = limits.segments ? await readContent(tx, templates, task) : undefined;
    const segments = content && "segments" in content ? content.segments : 0;
    texts.push({ recipientId: task.recipientId, address: task.address as string, segments });
  }
  for (const [index, refusal] of (await ask(tx, limits, texts)).entries()) {
    if (refusal) refused.set(unpaid[index] as DueTask, refusal);
  }
  return refused;
}

/** Charges the tasks that are about to be leased, and gives those that a cap refuses. */
export function chargeDueTexts(
  services: Pick<Services, "config" | "templates">,
  tx: Transaction,
  tasks: DueTask[],
): Promise<Map<DueTask, CapRefusal>> {
  return refusalsOf(chargeSmsCaps, services, tx, tasks);
}

/** Gives the tasks that a cap would refuse, and charges nothing. */
export function checkDueTexts(
  services: Pick<Services, "config" | "templates">,
  tx: Transaction,
  tasks: DueTask[],
): Promise<Map<DueTask, CapRefusal>> {
  return refusalsOf(checkSmsCaps, services, tx, tasks);
}

/** Charges new tasks that are about to be leased, and gives their calls without those that a cap refuses. */
export async function chargeNewTexts(config: Config, tx: Transaction, calls: ReadyTask[][]): Promise<ReadyTask[][]> {
  const limits = config.channels.sms?.limits;
  const tasks = calls.flat().filter(({ draft }) => draft.channel === "sms");
  if (!limits || tasks.length === 0) return calls;
  const refusals = await chargeSmsCaps(
    tx,
    limits,
    tasks.map(({ draft: { recipient, address, segments } }) => ({
      recipientId: recipient.recipientId,
      address: address as string,
      segments,
    })),
  );
  const refused = new Set(tasks.filter((_, index) => refusals[index]));
  return calls.map((call) => call.filter((task) => !refused.has(task))).filter((call) => call.length > 0);
}
