import type { Queryable } from "../../db/database.js";
import { searchedTenants } from "../../db/searched-tenants.js";
import { type Dated, iso } from "../../http/common/schemas.js";
import type { EventRefusal } from "./schema.js";

const READ_REFUSALS = `
  select case when $2 = '*' then refusal.tenant end as tenant, at, status, concat_ws(' ', field, problem) as description
  from ${searchedTenants("$2")},
    lateral (select * from counterfoil.all_refusals where tenant = owner.tenant and event_id = $1 offset 0) refusal
  order by id desc limit 5`;

/** The latest times that an event with this id was refused. */
export async function readRefusals(db: Queryable, eventId: string): Promise<EventRefusal[]> {
  const rows = await db.query<Dated<EventRefusal, "at">>(READ_REFUSALS, [eventId, db.tenant]);
  return rows.map((row) => ({ ...row, tenant: row.tenant ?? undefined, at: iso(row.at) }));
}
