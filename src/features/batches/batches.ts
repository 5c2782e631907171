import { ALL_TENANTS, type Database } from "../../db/database.js";
import type { Page } from "../../http/shared/schemas.js";
import { countBatches, readBatches } from "../../ledger/store/progress.js";
import { progressOf } from "../status/status.js";
import type { BatchQuery, ListedBatch } from "./schema.js";

/** Newest first. */
export function listBatches(db: Database, query: BatchQuery & { limit: number }): Promise<Page<ListedBatch>> {
  const { contains = "", cursor, limit } = query;
  const [, position, name] = /^(\d+):(.*)$/s.exec(cursor ?? "") ?? [];
  return db.transaction(
    async (tx) => {
      const rows = await readBatches(tx, contains, position && name ? { position, name } : undefined, limit + 1);
      const page = rows.slice(0, limit);
      const counts = await countBatches(tx, page);
      const last = page.at(-1);
      return {
        items: page.map((batch, index) => ({
          ...progressOf("batch", batch.id, counts[index] ?? [], batch, tx.now),
          tenant: tx.tenant === ALL_TENANTS ? batch.tenant : undefined,
        })),
        nextCursor: last && rows.length > limit ? `${last.position}:${last.name}` : null,
      };
    },
    { snapshot: true, byIndex: true },
  );
}
