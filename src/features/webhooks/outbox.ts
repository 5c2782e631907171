// A message is queued in the transaction that caused it, so that neither can exist without the other.

import type { WebhookEndpointConfig, WebhookType } from "../../config/integrations.js";
import type { Queryable } from "../../db/database.js";
import { isOpen, type State } from "../../ledger/model/states.js";
import { queueOutcomeWebhooks } from "../../ledger/store/outcome-webhooks.js";
import type { Change } from "../../ledger/store/writer.js";
import type { Services } from "../../services.js";

const QUEUE = `
  insert into counterfoil.webhook_messages (tenant, endpoint, type, data, address, address_hash, created_at, next_at)
  select coalesce(data ->> 'tenant', '*'), endpoint, type, data, address, decode(data ->> 'addressHash', 'hex'),
    counterfoil.now(), counterfoil.now()
  from jsonb_to_recordset($1::text::jsonb) as message (endpoint text, type text, data jsonb, address text)`;

interface Outgoing {
  type: WebhookType;
  /** `tenant` is `*` for a suppression that all tenants share. */
  data: { tenant: string } & Record<string, unknown>;
  address?: string | null;
}

interface Addressed extends Pick<Outgoing, "address"> {
  endpoint: string;
  type: WebhookType | "webhook.test";
  data: Record<string, unknown>;
}

/** An endpoint that lists tenants hears of no shared suppression, because the address may be another tenant's customer. */
function wants({ events, tenants }: WebhookEndpointConfig, { type, data }: Outgoing): boolean {
  return (events?.includes(type) ?? true) && (tenants?.includes(data.tenant) ?? true);
}

async function queue(tx: Queryable, messages: Addressed[]): Promise<void> {
  if (messages.length > 0) await tx.query(QUEUE, [JSON.stringify(messages)]);
}

function typeOf(state: State): WebhookType {
  if (state.startsWith("skipped_")) return "task.skipped";
  return state === "failed_terminal" ? "task.failed" : (`task.${state}` as WebhookType);
}

function outcomeOf({ before, after }: Change): Outgoing[] {
  if (isOpen(after.state) || (before?.state === after.state && before.reason === after.reason)) return [];
  const { tenant, id: taskId, version, channel, batch, state, reason, provider, possibleDuplicate } = after;
  const providerId = after.attempts.findLast((attempt) => attempt.providerId)?.providerId ?? null;
  const data = { tenant, taskId, version, channel, batch, state, reason, provider, providerId, possibleDuplicate };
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
    endpoints.flatMap(([endpoint, settings]) =>
      messages.filter((message) => wants(settings, message)).map((message) => ({ ...message, endpoint })),
    );
  ledger.onChange((tx, changes) => queueOutcomeWebhooks(tx, addressed(changes.flatMap(outcomeOf))));
  suppressions.onChange((tx, action, changed) =>
    queue(
      tx,
      addressed(
        changed.map(({ tenant, address, addressHash, channel, reason, stream, source }) => ({
          type: `suppression.${action}`,
          address,
          data: { tenant, channel, addressHash: addressHash.toString("hex"), reason, stream: stream || null, source },
        })),
      ),
    ),
  );
}

export async function queueTestMessage(tx: Queryable, endpoint: string): Promise<void> {
  await queue(tx, [{ endpoint, type: "webhook.test", data: {} }]);
}
