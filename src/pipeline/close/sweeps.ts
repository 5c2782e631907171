// Each sweep changes one page of tasks, and says whether there may be more. None of them looks at a pause, because a
// task must reach its outcome whatever is switched off.
import type { Transaction } from "../../db/database.js";
import type { Command } from "../../ledger/model/commands.js";
import { LANES } from "../../ledger/model/states.js";
import type { Task } from "../../ledger/model/task.js";
import {
  lockExpiredLeases,
  lockTasksOfExpiredEvents,
  lockTasksOfResumedBatch,
  lockTasksPastHorizon,
} from "../../ledger/store/overdue.js";
import { CHANNELS } from "../../providers/adapter.js";
import type { Services } from "../../services.js";

type Parts = Pick<Services, "db" | "ledger">;

const PAGE_SIZE = 500;

/** Gives how many tasks it changed. */
async function sweepPage(
  { db, ledger }: Parts,
  lockPage: (tx: Transaction, limit: number) => Promise<Task[]>,
  commandFor: (task: Task) => Command,
): Promise<number> {
  const changes = await db.transaction(
    async (tx) => {
      const tasks = await lockPage(tx, PAGE_SIZE);
      return ledger.apply(
        tx,
        tasks.map((task) => ({ task, commands: [commandFor(task)] })),
      );
    },
    { byIndex: true },
  );
  return changes.length;
}

export async function sweepLeases(parts: Parts & Pick<Services, "log">): Promise<boolean> {
  const tasks = await sweepPage(parts, lockExpiredLeases, ({ attempts }) => ({
    kind: "crash",
    attemptId: attempts.at(-1)?.id ?? "",
    reason: "lease_expired",
  }));
  if (tasks > 0) parts.log.warn({ tasks }, "Leases ran out; their tasks are uncertain until they are reconciled");
  return tasks === PAGE_SIZE;
}

export async function sweepExpiry(parts: Parts): Promise<boolean> {
  const expire = (): Command => ({ kind: "withdraw", reason: "expired" });
  return (await sweepPage(parts, lockTasksOfExpiredEvents, expire)) === PAGE_SIZE;
}

export async function sweepHorizon(parts: Parts): Promise<boolean> {
  let more = false;
  for (const channel of CHANNELS) {
    const horizonMs = parts.ledger.settings.policies[channel].horizon;
    for (const lane of LANES) {
      const closed = await sweepPage(
        parts,
        (tx, limit) => lockTasksPastHorizon(tx, { channel, lane, horizonMs }, limit),
        () => ({ kind: "horizon" }),
      );
      more ||= closed === PAGE_SIZE;
    }
  }
  return more;
}

export async function sweepResumedBatches(parts: Parts): Promise<boolean> {
  return (await sweepPage(parts, lockTasksOfResumedBatch, () => ({ kind: "release", reason: "batch_resumed" }))) > 0;
}
