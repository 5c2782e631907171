import { extendLeases } from "../../ledger/store/due-tasks.js";
import type { Services } from "../../services.js";
import type { Call } from "./call.js";

/** Extends the leases that are a third spent. One that has run out, here or in the database, is never revived. */
export async function renewLeases(
  { db, config }: Pick<Services, "db" | "config">,
  calls: Iterable<Call>,
): Promise<void> {
  const startedAt = performance.now();
  const ageing = [...calls].filter(
    ({ deadline }) => deadline > startedAt && deadline - startedAt < (config.lease * 2) / 3,
  );
  if (ageing.length === 0) return;
  const items = ageing.flatMap(({ items }) => items);
  const { renewed, until } = await db.transaction(
    async (tx) => {
      const until = tx.now + config.lease;
      const leases = items.map(({ task, message }) => ({ taskId: task.id, attemptId: message.attemptId }));
      return { renewed: await extendLeases(tx, leases, until), until };
    },
    { byIndex: true },
  );
  for (const call of ageing) {
    for (const { task } of call.items) if (renewed.has(task.id)) task.nextAt = until;
    if (call.items.every(({ task }) => renewed.has(task.id))) call.deadline = startedAt + config.lease;
  }
}
