import { hashAddress } from "../../channels/address.js";
import { parseAddress } from "../../channels/index.js";
import type { Config } from "../../config/config.js";
import { ALL_TENANTS, type Queryable } from "../../db/database.js";
import { idBefore, type Page, toPage } from "../../http/common/schemas.js";
import { listTaskIds } from "../../ledger/store/task-lists.js";
import { readTaskRows } from "../../ledger/store/task-rows.js";
import { CHANNELS } from "../../providers/adapter.js";
import { invalid } from "../../refused.js";
import type { Services } from "../../services.js";
import { OUTCOME_FILTERS, type TaskFilter, type Task as TaskView } from "./schema.js";
import { viewOf } from "./view.js";

/** Every hash under which what was typed could have been stored. */
export function addressHashes(written: string, config: Config): Buffer[] {
  const usable = CHANNELS.map((channel) => parseAddress(channel, written, config));
  return [written.trim().toLowerCase(), ...usable.flatMap((found) => (found.ok ? [found.address] : []))].map(
    hashAddress,
  );
}

/** The ids of up to `limit` matching tasks below `before`, newest first. */
export function findTaskIds(
  db: Queryable,
  { address, ...filter }: TaskFilter,
  before: number,
  limit: number,
  config: Config,
): Promise<number[]> {
  const stray = filter.outcome ? undefined : OUTCOME_FILTERS.find((name) => filter[name] !== undefined);
  if (stray) throw invalid(stray, "narrows an outcome, so give an outcome too");
  const hashes = address === undefined ? undefined : addressHashes(address, config);
  return listTaskIds(db, { ...filter, addressHashes: hashes }, before, limit);
}

/** Newest first. */
export function listTasks(
  { db, config }: Pick<Services, "db" | "config">,
  { limit, cursor, ...filter }: TaskFilter & { limit: number; cursor?: string },
): Promise<Page<TaskView>> {
  return db.transaction(
    async (tx) => {
      const found = await findTaskIds(tx, filter, idBefore(cursor), limit + 1, config);
      const rows = await readTaskRows(tx, found);
      return toPage(
        rows.map((row) => (tx.tenant === ALL_TENANTS ? { ...viewOf(row), tenant: row.tenant } : viewOf(row))),
        limit,
      );
    },
    { snapshot: true, byIndex: true },
  );
}
