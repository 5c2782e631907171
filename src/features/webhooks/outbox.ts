// A message is queued in the transaction that caused it, so that neither can exist without the other.

import type { WebhookType } from "../../config/integrations.js";
import type { Queryable } from "../../db/database.js";
import { isOpen, type State } from "../../ledger/model/states.js";
import type { Change } from "../../ledger/store/writer.js";
import type { Services } from "../../services.js";

const QUEUE_OUTCOMES = `
  insert into counterfoil.webhook_messages (endpoint, type, data, created_at, next_at)
  select endpoint, type, data || jsonb_build_object('eventId', t.event_id, 'recipientId', t.recipient_id),
    counterfoil.now(), counterfoil.now()
  from jsonb_to_recordset($1::text::jsonb) as message (endpoint text, type text, data jsonb)
  join counterfoil.tasks t on t.id = (data ->> 'taskId')::bigint`;

const QUEUE = `
  insert into counterfoil.webhook_messages (endpoint, type, data, address, address_hash, created_at, next_at)
  select endpoint, type, data, address, decode(data ->> 'addressHash', 'hex'), counterfoil.now(), counterfoil.now()
  from jsonb_to_recordset($1::text::jsonb) as message (endpoint text, type text, data jsonb, address text)`;

interface Outgoing {
  type: WebhookType;
  data: Record<string, unknown>;
  address?: string | null;
}

function typeOf(state: State): WebhookType {
  if (state.startsWith("skipped_")) return "task.skipped";
  return state === "failed_terminal" ? "task.failed" : (`task.${state}` as WebhookType);
}

function outcomeOf({ before, after }: Change): Outgoing[] {
  if (isOpen(after.state) || (before?.state === after.state && before.reason === after.reason)) return [];
  const { id: taskId, version, channel, batch, state, reason, provider, possibleDuplicate } = after;
  const providerId = after.attempts.findLast((attempt) => attempt.providerId)?.providerId ?? null;
  const data = { taskId, version, channel, batch, state, reason, provider, providerId, possibleDuplicate };
  return [{ type: typeOf(state), data }];
}

/** From now on, this process's outcomes and suppressions go to the endpoints that want them. */
export function queueWebhooks({
  config,
  ledger,
  suppressions,
}: Pick<Services, "config" | "ledger" | "suppressions">): void {
  const endpoints = Object.entries(config.webhooks);
  if (endpoints.length === 0) return;
  const queue = async (tx: Queryable, sql: string, messages: Outgoing[]): Promise<void> => {
    const addressed = endpoints.flatMap(([endpoint, { events }]) =>
      messages.filter(({ type }) => events?.includes(type) ?? true).map((message) => ({ ...message, endpoint })),
    );
    if (addressed.length > 0) await tx.query(sql, [JSON.stringify(addressed)]);
  };
  ledger.onChange((tx, changes) => queue(tx, QUEUE_OUTCOMES, changes.flatMap(outcomeOf)));
  suppressions.onChange((tx, action, changed) =>
    queue(
      tx,
      QUEUE,
      changed.map(({ address, addressHash, channel, reason, stream, source }) => ({
        type: `suppression.${action}`,
        address,
        data: { channel, addressHash: addressHash.toString("hex"), reason, stream: stream || null, source },
      })),
    ),
  );
}

export async function queueTestMessage(tx: Queryable, endpoint: string): Promise<void> {
  await tx.query(QUEUE, [JSON.stringify([{ endpoint, type: "webhook.test", data: {} }])]);
}
