// Which of a lease's messages count against their channel's caps.
import type { CappedMessage, CapRefusal } from "../../channels/channel.js";
import { CHANNEL_RULES } from "../../channels/index.js";
import type { Config } from "../../config/config.js";
import type { Transaction } from "../../db/database.js";
import { currentRound } from "../../ledger/model/task.js";
import type { DueTask } from "../../ledger/store/due-tasks.js";
import type { Services } from "../../services.js";
import { readContentToSend } from "../../templates/payload.js";
import type { ReadyTask } from "../common/handover.js";

/** A message is charged once, at its first lease. A replay is another message, and a retry is not. */
function needsCharge(task: DueTask): boolean {
  return task.address !== null && currentRound(task).length === 0 && !task.precharged;
}

/** Gives those of one channel's tasks that a cap refuses. With `charge`, the others are counted against the caps. */
export async function applyCaps(
  mode: "check" | "charge",
  { config, templates }: Pick<Services, "config" | "templates">,
  tx: Transaction,
  tasks: DueTask[],
): Promise<Map<DueTask, CapRefusal>> {
  const refused = new Map<DueTask, CapRefusal>();
  const caps = tasks[0] && CHANNEL_RULES[tasks[0].channel].caps(config);
  if (!caps) return refused;
  const unpaid = tasks.filter(needsCharge);
  const messages: CappedMessage[] = [];
  for (const task of unpaid) {
    const content = caps.countsSegments ? await readContentToSend(tx, templates, task) : undefined;
    const segments = content ? CHANNEL_RULES[task.channel].segmentsOf(content) : 0;
    messages.push({ tenant: task.tenant, recipientId: task.recipientId, address: task.address as string, segments });
  }
  for (const [index, refusal] of (await caps[mode](tx, messages)).entries()) {
    if (refusal) refused.set(unpaid[index] as DueTask, refusal);
  }
  return refused;
}

/** Charges one channel's new tasks that are about to be leased, and gives their calls without those that a cap refuses. */
export async function chargeNewTasks(config: Config, tx: Transaction, calls: ReadyTask[][]): Promise<ReadyTask[][]> {
  const tasks = calls.flat();
  const caps = tasks[0] && CHANNEL_RULES[tasks[0].draft.channel].caps(config);
  if (!caps) return calls;
  const refusals = await caps.charge(
    tx,
    tasks.map(({ draft: { recipient, address, segments } }) => ({
      tenant: recipient.event.tenant,
      recipientId: recipient.recipientId,
      address: address as string,
      segments,
    })),
  );
  const refused = new Set(tasks.filter((_, index) => refusals[index]));
  return calls.map((call) => call.filter((task) => !refused.has(task))).filter((call) => call.length > 0);
}
