import type { SourceType } from "../registry.js";

/** A source's settings, as far as they bear on what it records. It is stored with whatever waits, so it has no secret. */
export interface Origin {
  name: string;
  type: SourceType;
  tenant: string;
  brand?: string;
  events: string[];
  /** Whether each order's buyer is stored, because a type in `events` may come without its buyer. */
  keepsOrders: boolean;
  /** In milliseconds. */
  waitForOrder: number;
}

/** What became of one event of a webhook. */
export interface Outcome {
  id: string;
  type: string;
  status: "recorded" | "duplicate" | "waiting" | "ignored";
  /** Why it waits or was ignored. */
  cause?: string;
  detail?: string;
}
