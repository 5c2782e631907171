import type { Queryable } from "../../db/database.js";

const SCHEDULED = `
  select t.id, counterfoil.to_ms(e.send_at) as "sendAt"
  from counterfoil.all_tasks t join counterfoil.all_events e on e.tenant = t.tenant and e.id = t.event_id
  where t.id = any($1::bigint[]) and e.send_at > counterfoil.now()`;

// The new version makes any worker that holds the email read it again, and see the link.
const LINK = `
  update counterfoil.all_task_states s set fallback_task_id = link.text_id, version = version + 1
  from unnest($1::bigint[], $2::bigint[]) as link (email_id, text_id)
  where s.id = link.email_id and s.fallback_task_id is null`;

/** The `sendAt` of each task's event, by the task's id, where that is still to come. */
export async function readScheduledTimes(db: Queryable, taskIds: number[]): Promise<Map<number, number>> {
  const rows = taskIds.length > 0 ? await db.query<{ id: number; sendAt: number }>(SCHEDULED, [taskIds]) : [];
  return new Map(rows.map(({ id, sendAt }) => [id, sendAt]));
}

/** For texts that become fallbacks only when they are decided again. */
export async function linkFallbacks(tx: Queryable, links: { emailId: number; textId: number }[]): Promise<void> {
  await tx.query(LINK, [links.map(({ emailId }) => emailId), links.map(({ textId }) => textId)]);
}
