import type { Explanation } from "../features/explain/schema.js";
import type { Failures, FailuresQuery } from "../features/failures/schema.js";
import type {
  RedecideFilter,
  RedecideRequest,
  Redecision,
  ReplayRequest,
  ReplayResult,
  ResolveRequest,
} from "../features/repairs/schema.js";
import type { SearchQuery, SearchResult } from "../features/search/schema.js";
import type { Task } from "../features/tasks/schema.js";
import { CounterfoilError, path, Resource } from "./transport.js";

export type ReplayPreview = Omit<ReplayRequest, "approvedBy" | "reason" | "dryRun">;

/** Finding out what happened to a recipient, and putting it right. */
export class Support extends Resource {
  /** Throws with the code `event_refused`, and the cause, for an event that was offered and refused. */
  explain(eventId: string, recipientId: string): Promise<Explanation> {
    return this.http.json("GET", path`/v1/events/${eventId}/recipients/${recipientId}`);
  }

  search(query: SearchQuery): Promise<SearchResult> {
    return this.http.json("GET", "/v1/search", { query });
  }

  failures(query: FailuresQuery = {}): Promise<Failures> {
    return this.http.json("GET", "/v1/failures", { query });
  }

  /** Settles an uncertain task. */
  resolve(taskId: number, request: ResolveRequest): Promise<Task> {
    return this.http.json("POST", path`/v1/tasks/${taskId}/resolve`, { body: request });
  }

  /** A refusal throws, with its cause as the code. A repeat is refused as `already_replayed`. */
  replay(eventId: string, recipientId: string, request: ReplayRequest): Promise<ReplayResult> {
    return this.http.json("POST", path`/v1/events/${eventId}/recipients/${recipientId}/replay`, { body: request });
  }

  /** A dry run that gives its checks whether or not they pass: see `allowed`. */
  async previewReplay(eventId: string, recipientId: string, request: ReplayPreview): Promise<ReplayResult> {
    try {
      return await this.replay(eventId, recipientId, { ...request, approvedBy: "-", reason: "-", dryRun: true });
    } catch (error) {
      if (!(error instanceof CounterfoilError && error.problem.checks)) throw error;
      const { type, title, status, code, detail, ...result } = error.problem;
      return result as ReplayResult;
    }
  }

  /** One page. It changes nothing, and gives the token that `redecide` needs. */
  previewRedecide(filter: RedecideFilter = {}): Promise<Redecision> {
    return this.http.json("POST", "/v1/redecide/preview", { body: filter, idempotent: true });
  }

  /** Refused as `preview_stale` when the page is no longer as it was previewed. */
  redecide(request: RedecideRequest): Promise<Redecision> {
    return this.http.json("POST", "/v1/redecide", { body: request });
  }
}
