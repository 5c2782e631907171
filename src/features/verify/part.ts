import type { Transaction } from "../../db/database.js";
import type { TemplateStore } from "../../templates/store.js";
import type { Imbalance } from "./schema.js";

/** The key of the last row checked. It is empty at the start. */
export type Position = string[];

export interface CheckedPage {
  checked: number;
  imbalances: Imbalance[];
  /** Left out at the end. */
  next?: Position;
}

/** Checks one page, in a snapshot. Each rule holds in every snapshot, so pages need not share one. */
export type Part = (tx: Transaction, after: Position, templates: TemplateStore) => Promise<CheckedPage>;
