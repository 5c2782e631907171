import type { Services } from "../../services.js";
import type { Call } from "./call.js";

// It leaves the version alone, so that the result can still be written without reading the task again.
const RENEW = `
  with held as (
    select s.id from unnest($1::bigint[], $2::uuid[]) as mine (id, attempt_id) join counterfoil.task_states s using (id)
    where s.state = 'in_flight' and s.next_at > counterfoil.now() and s.attempt_id = mine.attempt_id
    for update of s skip locked)
  update counterfoil.task_states s set next_at = counterfoil.from_ms($3) from held where s.id = held.id returning s.id`;

/** Extends the leases that are a third spent. One that has run out, here or in the database, is never revived. */
export async function renewLeases({ db, config }: Services, calls: Iterable<Call>): Promise<void> {
  const startedAt = performance.now();
  const ageing = [...calls].filter(
    ({ deadline }) => deadline > startedAt && deadline - startedAt < (config.lease * 2) / 3,
  );
  if (ageing.length === 0) return;
  const items = ageing.flatMap(({ items }) => items);
  const { renewed, until } = await db.transaction(
    async (tx) => {
      const until = tx.now + config.lease;
      const ids = [items.map(({ task }) => task.id), items.map(({ message }) => message.attemptId)];
      const rows = await tx.query<{ id: number }>(RENEW, [...ids, until]);
      return { renewed: new Set(rows.map(({ id }) => id)), until };
    },
    { byIndex: true },
  );
  for (const call of ageing) {
    for (const { task } of call.items) if (renewed.has(task.id)) task.nextAt = until;
    if (call.items.every(({ task }) => renewed.has(task.id))) call.deadline = startedAt + config.lease;
  }
}
