import type { Queryable } from "../../db/database.js";
import { type Dated, iso } from "../../http/shared/schemas.js";
import type { PauseInForce } from "./schema.js";

const READ_PAUSES = `
  select scope, nullif(key, '') as key, at, actor, reason from counterfoil.pauses order by scope = 'batch', at limit $1`;

/** The oldest first, with batches last. All of them unless there is a limit. */
export async function readPauses(db: Queryable, limit?: number): Promise<PauseInForce[]> {
  const rows = await db.query<Dated<PauseInForce, "at">>(READ_PAUSES, [limit]);
  return rows.map((row) => ({ ...row, at: iso(row.at) }));
}
