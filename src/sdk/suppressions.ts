import type { ItemResult } from "../features/recipients/schema.js";
import type {
  LiftRequest,
  LiftResult,
  Suppression,
  SuppressionInput,
  SuppressionQuery,
} from "../features/suppressions/schema.js";
import type { Page } from "../http/common/schemas.js";
import { Resource } from "./transport.js";

export class Suppressions extends Resource {
  list(query: SuppressionQuery = {}): Promise<Page<Suppression>> {
    return this.http.json("GET", "/v1/suppressions", { query });
  }

  add(suppression: SuppressionInput): Promise<Suppression> {
    return this.http.json("POST", "/v1/suppressions", { body: suppression, idempotent: true });
  }

  /** Up to 1,000. */
  addMany(suppressions: SuppressionInput[]): Promise<{ items: ItemResult[] }> {
    return this.http.json("POST", "/v1/suppressions/bulk", { body: { suppressions }, idempotent: true });
  }

  lift(request: LiftRequest): Promise<LiftResult> {
    return this.http.json("DELETE", "/v1/suppressions", { body: request });
  }
}
