import type { Transaction } from "../../db/database.js";
import type { Command } from "../../ledger/model/commands.js";
import type { Change } from "../../ledger/store/writer.js";
import type { Draft } from "../../messages/draft.js";

/** A task that is about to be created, and is due at once. */
export interface ReadyTask {
  id: number;
  draft: Draft;
  sendAt: number;
}

/**
 * How one page of expansion offers its tasks to dispatch in the same process. What dispatch has room for is leased in
 * the transaction that queues it, which spares reading it back and writing it twice.
 */
export interface Handover {
  /**
   * In the page's transaction, behind the statement that inserts into `tasks`. Gives the lease of each task that is
   * taken, by its id; the rest wait in the queue.
   */
  offer(tx: Transaction, ready: ReadyTask[]): Promise<Map<number, Command>>;
  /** Always called, after the transaction, with the tasks that it is known to have committed. */
  finish(created: Change[]): void;
}
