import type { BatchQuery, ListedBatch } from "../features/batches/schema.js";
import type { CancelledBatch, CancelledEvent } from "../features/cancel/schema.js";
import type { AudienceResult, DryRun, EventStatus, Progress, RecordResult } from "../features/events/schema.js";
import type { RecipientInput } from "../features/recipients/schema.js";
import type { Approval, Page } from "../http/common/schemas.js";
import type { TypedEvent } from "./event-types.js";
import { path, Resource } from "./transport.js";

export class Events extends Resource {
  /** Safe to repeat. Throws for an invalid event, and for an id that was recorded with other content. */
  record<Type extends string>(event: TypedEvent<Type>): Promise<RecordResult> {
    return this.http.json("POST", "/v1/events", { body: event, idempotent: true });
  }

  /** What `record` would decide and send. It throws as `record` would, and stores nothing. */
  dryRun<Type extends string>(event: TypedEvent<Type>): Promise<DryRun> {
    return this.http.json("POST", "/v1/events", { query: { dryRun: true }, body: event, idempotent: true });
  }

  /** Up to 1,000. A bad event is a result, not an error. */
  recordMany<Types extends readonly string[]>(
    events: readonly [...{ [Index in keyof Types]: TypedEvent<Types[Index]> }],
  ): Promise<{ items: RecordResult[] }> {
    return this.http.json("POST", "/v1/events/bulk", { body: { events }, idempotent: true });
  }

  /** Which of up to 1,000 ids have not been recorded. */
  missing(ids: string[]): Promise<{ missing: string[] }> {
    return this.http.json("POST", "/v1/events/missing", { body: { ids }, idempotent: true });
  }

  /** Up to 10,000 at a time, to an open event. */
  addRecipients(id: string, recipients: RecipientInput[]): Promise<AudienceResult> {
    return this.http.json("POST", path`/v1/events/${id}/recipients`, { body: { recipients }, idempotent: true });
  }

  seal(id: string): Promise<EventStatus> {
    return this.http.json("POST", path`/v1/events/${id}/seal`, { idempotent: true });
  }

  get(id: string): Promise<EventStatus> {
    return this.http.json("GET", path`/v1/events/${id}`);
  }

  cancel(id: string, request: Approval = {}): Promise<CancelledEvent> {
    return this.http.json("POST", path`/v1/events/${id}/cancel`, { body: request, idempotent: true });
  }
}

export class Batches extends Resource {
  list(query: BatchQuery = {}): Promise<Page<ListedBatch>> {
    return this.http.json("GET", "/v1/batches", { query });
  }

  get(id: string): Promise<Progress> {
    return this.http.json("GET", path`/v1/batches/${id}`);
  }

  /** It also holds for events that are recorded in this batch later. */
  cancel(id: string, request: Approval = {}): Promise<CancelledBatch> {
    return this.http.json("POST", path`/v1/batches/${id}/cancel`, { body: request, idempotent: true });
  }
}
