// A message is queued in the transaction that caused it, so that neither can exist without the other.

import type { WebhookType } from "../../config/integrations.js";
import type { Queryable } from "../../db/database.js";
import { isOpen, type State } from "../../ledger/model/states.js";
import { queueOutcomeWebhooks } from "../../ledger/store/outcome-webhooks.js";
import type { Change } from "../../ledger/store/writer.js";
import type { Services } from "../../services.js";

const QUEUE = `
  insert into counterfoil.webhook_messages (endpoint, type, data, address, address_hash, created_at, next_at)
  select endpoint, type, data, address, decode(data ->> 'addressHash', 'hex'), counterfoil.now(), counterfoil.now()
  from jsonb_to_recordset($1::text::jsonb) as message (endpoint text, type text, data jsonb, address text)`;

interface Outgoing {
  type: WebhookType;
  data: Record<string, unknown>;
  address?: string | null;
}

type Addressed = Omit<Outgoing, "type"> & { type: WebhookType | "webhook.test"; endpoint: string };

async function queue(tx: Queryable, messages: Addressed[]): Promise<void> {
  if (messages.length > 0) await tx.query(QUEUE, [JSON.stringify(messages)]);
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
  const addressed = (messages: Outgoing[]): Addressed[] =>
    endpoints.flatMap(([endpoint, { events }]) =>
      messages.filter(({ type }) => events?.includes(type) ?? true).map((message) => ({ ...message, endpoint })),
    );
  ledger.onChange((tx, changes) => queueOutcomeWebhooks(tx, addressed(changes.flatMap(outcomeOf))));
  suppressions.onChange((tx, action, changed) =>
    queue(
      tx,
      addressed(
        changed.map(({ address, addressHash, channel, reason, stream, source }) => ({
          type: `suppression.${action}`,
          address,
          data: { channel, addressHash: addressHash.toString("hex"), reason, stream: stream || null, source },
        })),
      ),
    ),
  );
}

export async function queueTestMessage(tx: Queryable, endpoint: string): Promise<void> {
  await queue(tx, [{ endpoint, type: "webhook.test", data: {} }]);
}
