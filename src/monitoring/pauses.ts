import type { Queryable } from "../db/database.js";
import { type Dated, iso } from "../http/common/schemas.js";
import type { PauseInForce } from "./schema.js";

const selectPauses = (condition: string): string => `
  select scope, nullif(key, '') as key, at, actor, reason,
    case when scope = 'tenant' or (scope = 'batch' and tenant <> 'default') then tenant end as tenant
  from counterfoil.pauses where ${condition} order by scope = 'batch', scope = 'tenant', at limit $1`;

const READ_ALL = selectPauses("true");
const READ_OWN = selectPauses("tenant = counterfoil.tenant() and scope in ('batch', 'tenant')");

type Row = Dated<Omit<PauseInForce, "tenant">, "at"> & { tenant: string | null };

async function read(db: Queryable, sql: string, limit?: number): Promise<PauseInForce[]> {
  return (await db.query<Row>(sql, [limit])).map((row) => ({
    ...row,
    tenant: row.tenant ?? undefined,
    at: iso(row.at),
  }));
}

/** The installation's own pauses come first, then those of tenants, then those of batches. Each kind is oldest first. */
export function readPauses(db: Queryable, limit?: number): Promise<PauseInForce[]> {
  return read(db, READ_ALL, limit);
}

/** The pause of the handle's tenant, and those of its batches. */
export function readOwnPauses(db: Queryable): Promise<PauseInForce[]> {
  return read(db, READ_OWN);
}
