import type { Queryable } from "../../db/database.js";
import { type Dated, iso } from "../../http/shared/schemas.js";
import type { EventRefusal } from "./schema.js";

const READ_REFUSALS = `
  select at, status, concat_ws(' ', field, problem) as description from counterfoil.refusals
  where event_id = $1 order by id desc limit 5`;

/** The latest times that an event with this id was refused. */
export async function readRefusals(db: Queryable, eventId: string): Promise<EventRefusal[]> {
  const rows = await db.query<Dated<EventRefusal, "at">>(READ_REFUSALS, [eventId]);
  return rows.map((row) => ({ ...row, at: iso(row.at) }));
}
