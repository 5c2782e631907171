import type { WebhookEndpoint, WebhooksQueued } from "../features/webhooks/schema.js";
import type { Page } from "../http/common/schemas.js";
import { path, Resource } from "./transport.js";

export class Webhooks extends Resource {
  list(): Promise<Page<WebhookEndpoint>> {
    return this.http.json("GET", "/v1/webhooks");
  }

  /** Queues a `webhook.test` message. */
  test(name: string): Promise<WebhooksQueued> {
    return this.http.json("POST", path`/v1/webhooks/${name}/test`);
  }

  /** Enables the endpoint, and makes all its undelivered messages due now, with their attempts back. */
  retry(name: string): Promise<WebhooksQueued> {
    return this.http.json("POST", path`/v1/webhooks/${name}/retry`, { idempotent: true });
  }
}
