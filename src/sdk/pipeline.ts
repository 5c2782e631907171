import type { Capacity, CapacityQuery } from "../features/capacity/schema.js";
import type { Pipeline, Series, SeriesQuery } from "../features/doctor/schema.js";
import { Resource } from "./transport.js";

export class PipelineResource extends Resource {
  /** The three stages' clocks, workers, providers, the objective, and what is wrong. */
  get(): Promise<Pipeline> {
    return this.http.json("GET", "/v1/pipeline");
  }

  /** Throughput and lag over the last hour or day. */
  series(query: SeriesQuery = {}): Promise<Series> {
    return this.http.json("GET", "/v1/pipeline/series", { query });
  }

  /** Warning thresholds and poll budgets, proposed from what this installation has measured. */
  capacity(query: CapacityQuery = {}): Promise<Capacity> {
    return this.http.json("GET", "/v1/pipeline/capacity", { query });
  }
}
