import type { Database } from "../../db/database.js";
import type { Page } from "../../http/shared/schemas.js";
import { countBatches, readBatches } from "../../ledger/store/progress.js";
import type { Progress } from "../events/schema.js";
import { progressOf } from "../status/status.js";
import type { BatchQuery } from "./schema.js";

/** Newest first. */
export function listBatches(db: Database, query: BatchQuery & { limit: number }): Promise<Page<Progress>> {
  const { contains = "", cursor, limit } = query;
  const [, position, id] = /^(\d+):(.*)$/s.exec(cursor ?? "") ?? [];
  return db.transaction(
    async (tx) => {
      const rows = await readBatches(
        tx,
        contains,
        position === undefined ? undefined : { position, id: id as string },
        limit + 1,
      );
      const page = rows.slice(0, limit);
      const counts = await countBatches(
        tx,
        page.map(({ id }) => id),
      );
      const last = page.at(-1);
      return {
        items: page.map((batch) => progressOf("batch", batch.id, counts.get(batch.id) ?? [], batch, tx.now)),
        nextCursor: last && rows.length > limit ? `${last.position}:${last.id}` : null,
      };
    },
    { snapshot: true, byIndex: true },
  );
}
