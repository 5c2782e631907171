// Removes a tenant's rows from every table that has a `tenant` column. The tables are read from Postgres's catalogue, so
// that a new table cannot be forgotten.
import type { Queryable } from "../../db/database.js";

const OWNED_TABLES = `
  select c.relname as name, c.oid::regclass::text as sql from pg_class c join pg_attribute a on a.attrelid = c.oid
  where c.relnamespace = (select relnamespace from pg_class where oid = 'counterfoil.tenants'::regclass)
    and c.relkind = 'r' and a.attname = 'tenant' and not a.attisdropped
  order by c.relname`;

// These rows have no `tenant` of their own, and can be found only while the tenant's other rows are there.
const REMOVE_REFERENCES = `
  with sessions as (
    delete from counterfoil.sessions where key_id in (select id from counterfoil.api_keys where tenant = counterfoil.tenant())
  ), refused_senders as (
    delete from counterfoil.senders
    where from_address in (select unnest(array[fields ->> 'from', granted_sms_from]) from counterfoil.brands)
      and not exists (
        select from counterfoil.all_brands
        where tenant <> counterfoil.tenant() and from_address in (fields ->> 'from', granted_sms_from)))
  update counterfoil.suppressions set note = null, noted_by = null, source = 'installation'
  where noted_by = counterfoil.tenant()`;

export interface OwnedTable {
  name: string;
  /** Its name as Postgres quotes it for a statement. */
  sql: string;
}

/** One statement asks all the tables, so a row cannot be missed by moving from one to another meanwhile. */
export async function tablesWithRows(tx: Queryable): Promise<OwnedTable[]> {
  const tables = await tx.query<OwnedTable>(OWNED_TABLES);
  const checks = tables.map(({ sql }) => `exists (select from ${sql} where tenant = $1)`);
  const [row] = await tx.query<{ found: boolean[] }>(`select array[${checks.join(", ")}] as found`, [tx.tenant]);
  return tables.filter((_, index) => row?.found[index]);
}

/** Gives how many it removed. */
export async function removeRows(tx: Queryable, { sql }: OwnedTable, limit: number): Promise<number> {
  const statement = `
    delete from ${sql} where ctid = any(array(select ctid from ${sql} where tenant = $1 limit $2)) and tenant = $1 returning 1`;
  return (await tx.query(statement, [tx.tenant, limit])).length;
}

export async function removeReferences(tx: Queryable): Promise<void> {
  await tx.query(REMOVE_REFERENCES);
}
