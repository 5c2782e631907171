import { type Agent, request } from "undici";
import type { WebhookEndpointConfig } from "../../config/integrations.js";
import { retryAfterOf } from "../../providers/answers.js";
import type { Services } from "../../services.js";
import { createAgent } from "./guard.js";
import { signedHeaders } from "./signature.js";

const MAX_HOLD_MS = 60_000;
const JITTER = 0.2;

// The claim is committed before the request. If this process dies, the message is due again when the claim ends.
const CLAIM = `
  update counterfoil.webhook_messages set attempts = attempts + 1, next_at = counterfoil.now() + $3 * interval '1 millisecond'
  where id = any(array(
    select id from counterfoil.webhook_messages
    where endpoint = $1 and next_at <= counterfoil.now()
      and not exists (select from counterfoil.webhook_holds where endpoint = $1 and coalesce(until > counterfoil.now(), true))
    order by next_at limit $2 for update skip locked))
  returning id, message_id as "messageId", type, data, address, created_at as "createdAt", attempts`;

const SETTLE = `
  with taken as (delete from counterfoil.webhook_messages where id = any($1::bigint[]))
  update counterfoil.webhook_messages message
  set next_at = counterfoil.now() + wait * interval '1 millisecond', last_error = error, last_error_at = counterfoil.now()
  from unnest($2::bigint[], $3::float8[], $4::text[]) as failed (id, wait, error) where message.id = failed.id`;

const HOLD = `
  insert into counterfoil.webhook_holds as hold values ($1, counterfoil.now() + $2::float8 * interval '1 millisecond')
  on conflict (endpoint) do update set until = excluded.until where hold.until < coalesce(excluded.until, 'infinity')`;

interface Claimed {
  id: number;
  messageId: string;
  type: string;
  data: Record<string, unknown>;
  address: string | null;
  createdAt: Date;
  attempts: number;
}

interface Failure {
  message: Claimed;
  error: string;
  /** Undefined when there was no answer. */
  status?: number;
  retryAfterMs?: number;
}

/** Posts one endpoint's messages. It shares no loop, lock or transaction with sending. */
export class WebhookSender {
  private readonly agent: Agent;

  constructor(
    private readonly services: Pick<Services, "db" | "ledger" | "log">,
    private readonly name: string,
    private readonly endpoint: WebhookEndpointConfig,
    private readonly stopping: AbortSignal,
  ) {
    this.agent = createAgent(endpoint);
    // A stop does not wait for an endpoint. What is cut short is tried again.
    stopping.addEventListener("abort", () => void this.agent.destroy());
  }

  /** Says whether there may be more to post at once. */
  async pass(): Promise<boolean> {
    const { db } = this.services;
    const { concurrency, timeout } = this.endpoint;
    const claim = [this.name, concurrency, timeout * 2];
    const claimed = await db.transaction((tx) => tx.query<Claimed>(CLAIM, claim), { byIndex: true });
    if (claimed.length === 0) return false;
    const results = await Promise.all(claimed.map((message) => this.post(message)));
    const taken = claimed.filter((_, index) => !results[index]).map(({ id }) => id);
    const failures = results.filter((failure) => failure !== undefined);
    const failed = [failures.map(({ message }) => message.id), failures.map((failure) => this.waitAfter(failure))];
    await db.transaction((tx) => tx.query(SETTLE, [taken, ...failed, failures.map(({ error }) => error)]), {
      byIndex: true,
    });
    await this.holdBack(failures);
    return claimed.length === concurrency;
  }

  private async post(message: Claimed): Promise<Failure | undefined> {
    const { messageId, type, createdAt, address } = message;
    const data = type.startsWith("suppression.") ? { ...message.data, address } : message.data;
    const body = JSON.stringify({ type, timestamp: createdAt.toISOString(), data });
    try {
      const response = await request(this.endpoint.url, {
        method: "POST",
        dispatcher: this.agent,
        signal: AbortSignal.timeout(this.endpoint.timeout),
        body,
        headers: {
          "content-type": "application/json",
          "user-agent": "counterfoil",
          ...signedHeaders(this.endpoint.secret, messageId, body),
        },
      });
      const { statusCode: status, headers } = response;
      // The answer's body is never kept: it may quote the address.
      await response.body.dump().catch(() => {});
      return status < 300
        ? undefined
        : { message, status, error: `HTTP ${status}`, retryAfterMs: retryAfterOf(headers) };
    } catch (error) {
      const { name, code, message: words } = error as NodeJS.ErrnoException;
      return { message, error: code === "EINTERNAL" ? words : typeof code === "string" ? code : name };
    }
  }

  /** Null once it is out of attempts. A request that a stop cut short is never the last. */
  private waitAfter({ message, status, retryAfterMs = 0 }: Failure): number | null {
    if (this.stopping.aborted && status === undefined) return 0;
    const wait = this.endpoint.retry[message.attempts - 1];
    return wait === undefined
      ? null
      : Math.max(retryAfterMs, wait * (1 + JITTER * this.services.ledger.settings.random()));
  }

  /** An endpoint that is down or overloaded is left alone for a while, so that a long backlog does not use up its attempts. */
  private async holdBack(failures: Failure[]): Promise<void> {
    const { db, log } = this.services;
    const [first] = failures;
    if (!first) return;
    log.warn({ endpoint: this.name, cause: first.error, messages: failures.length }, "Webhooks were not taken");
    const overloaded = failures.filter(({ status }) => status === undefined || [429, 502, 503, 504].includes(status));
    if (failures.some(({ status }) => status === 410)) await db.query(HOLD, [this.name, null]);
    else if (overloaded.length > 0) {
      const holdMs = Math.min(this.endpoint.retry[0] ?? MAX_HOLD_MS, MAX_HOLD_MS);
      await db.query(HOLD, [this.name, Math.max(holdMs, ...overloaded.map(({ retryAfterMs = 0 }) => retryAfterMs))]);
    }
  }
}
