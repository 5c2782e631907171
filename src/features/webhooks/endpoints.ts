import { type Actor, audit } from "../../audit.js";
import { ALL_TENANTS, type Transaction } from "../../db/database.js";
import { iso } from "../../http/common/schemas.js";
import { notFound } from "../../refused.js";
import type { Services } from "../../services.js";
import { queueTestMessage } from "./outbox.js";
import type { WebhookEndpoint, WebhooksQueued } from "./schema.js";

type Parts = Pick<Services, "db" | "config">;

const READ = `
  select name, hold.endpoint is not null as held, hold.until as "heldUntil", messages.*
  from unnest($1::text[]) name
  left join counterfoil.webhook_holds hold on hold.endpoint = name and coalesce(until > counterfoil.now(), true),
  lateral (
    select count(next_at) as waiting, count(*) - count(next_at) as failed, min(next_at) as "nextAt",
      min(created_at) filter (where next_at is not null) as "oldestWaitingAt",
      (max(array[last_error_at::text, last_error]) filter (where last_error is not null))[2] as "lastError"
    from counterfoil.webhook_messages where endpoint = name) messages
  order by name`;

const RETRY = `
  with released as (delete from counterfoil.webhook_holds where endpoint = $1), due as (
    update counterfoil.webhook_messages set attempts = 0, next_at = counterfoil.now() where endpoint = $1 returning 1)
  select count(*) as queued from due`;

type Times = Record<"heldUntil" | "oldestWaitingAt" | "nextAt", Date | null>;
type Row = Pick<WebhookEndpoint, "name" | "waiting" | "failed" | "lastError"> & Times & { held: boolean };

function statusOf({ held, heldUntil, lastError }: Row): WebhookEndpoint["status"] {
  if (held) return heldUntil ? "held" : "disabled";
  return lastError ? "failing" : "ok";
}

export async function listEndpoints({ db, config }: Parts): Promise<WebhookEndpoint[]> {
  return (await db.query<Row>(READ, [Object.keys(config.webhooks)])).map((row) => ({
    ...row,
    origin: new URL(config.webhooks[row.name]?.url as string).origin,
    tenants: config.webhooks[row.name]?.tenants,
    status: statusOf(row),
    heldUntil: iso(row.heldUntil),
    oldestWaitingAt: iso(row.oldestWaitingAt),
    nextAt: iso(row.nextAt),
  }));
}

async function act(
  { db, config }: Parts,
  endpoint: string,
  actor: Actor,
  action: string,
  queue: (tx: Transaction) => Promise<number>,
): Promise<WebhooksQueued> {
  if (!Object.hasOwn(config.webhooks, endpoint)) throw notFound(`webhook endpoint ${endpoint}`);
  return db.transaction(async (tx) => {
    await audit(tx, actor, { action, tenant: ALL_TENANTS, details: { endpoint } });
    return { queued: await queue(tx) };
  });
}

export function testEndpoint(services: Parts, endpoint: string, actor: Actor): Promise<WebhooksQueued> {
  return act(services, endpoint, actor, "webhook.test", (tx) => queueTestMessage(tx, endpoint).then(() => 1));
}

export function retryEndpoint(services: Parts, endpoint: string, actor: Actor): Promise<WebhooksQueued> {
  return act(services, endpoint, actor, "webhook.retry", async (tx) => {
    return (await tx.query<WebhooksQueued>(RETRY, [endpoint]))[0]?.queued ?? 0;
  });
}
