// An essential event is put at the front of its lane when it is recorded. Recording by SQL cannot see the settings, so
// each process stores the list when it starts. Only the order depends on that copy: the policy reads the settings.
import { type Config, isEssential } from "../config/config.js";
import type { Queryable } from "../db/database.js";

const STORE = `
  with removed as (delete from counterfoil.essential_categories where name <> all($1::text[]))
  insert into counterfoil.essential_categories select unnest($1::text[]) order by 1 on conflict do nothing`;

export async function storeEssentialCategories(db: Queryable, config: Config): Promise<void> {
  await db.query(STORE, [Object.keys(config.categories).filter((name) => isEssential(config, name))]);
}
