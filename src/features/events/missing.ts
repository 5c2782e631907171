import type { Queryable } from "../../db/database.js";

const MISSING = `
  select wanted.id from unnest($1::text[]) with ordinality as wanted (id, position)
  where not exists (select from counterfoil.events where events.id = wanted.id collate "C")
  order by position`;

/** The ids that no event has. A purged event keeps its id, so it is not missing. */
export async function missingEvents(db: Queryable, ids: string[]): Promise<string[]> {
  return (await db.query<{ id: string }>(MISSING, [ids])).map(({ id }) => id);
}
