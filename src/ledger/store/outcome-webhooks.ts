import type { Queryable } from "../../db/database.js";

const QUEUE_OUTCOMES = `
  insert into counterfoil.webhook_messages (tenant, endpoint, type, data, created_at, next_at)
  select t.tenant, endpoint, type, data || jsonb_build_object('eventId', t.event_id, 'recipientId', t.recipient_id)
      || case when data ->> 'reason' = 'digested' then jsonb_build_object('digestEventId',
        (select digest_event_id from counterfoil.all_digest_members where task_id = t.id)) else '{}' end,
    counterfoil.now(), counterfoil.now()
  from jsonb_to_recordset($1::text::jsonb) as message (endpoint text, type text, data jsonb)
  join counterfoil.all_tasks t on t.id = (data ->> 'taskId')::bigint`;

/** Queues messages about tasks, and adds to each the event and recipient of the task that its `data.taskId` names. */
export async function queueOutcomeWebhooks(
  tx: Queryable,
  messages: { endpoint: string; type: string; data: Record<string, unknown> }[],
): Promise<void> {
  if (messages.length > 0) await tx.query(QUEUE_OUTCOMES, [JSON.stringify(messages)]);
}
