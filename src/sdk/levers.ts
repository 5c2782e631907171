import type { LeverResult, LeverState, LimitsRequest, PauseRequest } from "../features/levers/schema.js";
import type { Page } from "../http/common/schemas.js";
import type { PauseInForce } from "../monitoring/schema.js";
import { path, Resource } from "./transport.js";

/** Each acts on every worker, with no restart. */
export class Levers extends Resource {
  get(): Promise<LeverState> {
    return this.http.json("GET", "/v1/levers");
  }

  /** The pauses of this client's tenant and of its batches. Unlike `get`, it is open to a bound key. */
  pauses(): Promise<Page<PauseInForce>> {
    return this.http.json("GET", "/v1/levers/pauses");
  }

  pause(request: PauseRequest): Promise<LeverResult> {
    return this.http.json("POST", "/v1/levers/pause", { body: request, idempotent: true });
  }

  /** For a provider that has stopped itself, it also brings the next probe forward to now. */
  resume(request: PauseRequest): Promise<LeverResult> {
    return this.http.json("POST", "/v1/levers/resume", { body: request, idempotent: true });
  }

  /** Null returns a limit to the configuration's. */
  limit(provider: string, request: LimitsRequest): Promise<LeverResult> {
    return this.http.json("PATCH", path`/v1/levers/limits/${provider}`, { body: request, idempotent: true });
  }
}
