import { ALL_TENANTS, type Database } from "../../db/database.js";
import type { Page } from "../../http/common/schemas.js";
import { countBatches, readBatches } from "../../ledger/store/progress.js";
import { withActivity } from "../status/activity.js";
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
      const items: ListedBatch[] = [];
      for (const [index, batch] of page.entries()) {
        const { tenant, id } = batch;
        const counted = progressOf("batch", id, counts[index] ?? [], batch, tx.now);
        const progress = await withActivity(tx, counted, { tenant, scope: "batch", batch: id });
        items.push({ ...progress, tenant: tx.tenant === ALL_TENANTS ? tenant : undefined });
      }
      return {
        items,
        nextCursor: last && rows.length > limit ? `${last.position}:${last.name}` : null,
      };
    },
    { snapshot: true, byIndex: true },
  );
}
