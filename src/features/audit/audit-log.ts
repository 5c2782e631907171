import { personNamedBy } from "../../audit.js";
import { ALL_TENANTS, type Queryable } from "../../db/database.js";
import type { Dated } from "../../http/common/schemas.js";
import { idBefore, iso, type Page, toPage } from "../../http/common/schemas.js";
import type { AuditQuery, AuditRecord } from "./schema.js";

export const AUDIT_COLUMNS = `
  id, at, nullif(tenant, '*') as tenant, action, key_name as "keyName", approved_by as "approvedBy", reason, event_id as "eventId",
  recipient_id as "recipientId", details`;

const MATCHES = `
  id < $1 and ($3::text is null or action = $3) and ($4::text is null or event_id = $4)
  and ($5::text is null or strpos(lower(key_name), lower($5)) > 0 or strpos(lower(approved_by), lower($5)) > 0)
  and ($6::bigint is null or counterfoil.to_ms(at) >= $6) and ($7::bigint is null or counterfoil.to_ms(at) <= $7)`;

const LIST_ALL = `select ${AUDIT_COLUMNS} from counterfoil.all_audit_log where ${MATCHES} order by id desc limit $2`;

// Each tenant's newest entries are read from the index in order, and then merged.
const LIST = `
  select entry.* from unnest($8::text[]) as shown (owner), lateral (
    select ${AUDIT_COLUMNS} from counterfoil.all_audit_log where tenant = shown.owner and ${MATCHES}
    order by id desc limit $2) entry
  order by id desc limit $2`;

/** Runs a statement that selects `AUDIT_COLUMNS`. */
export async function queryAudit(db: Queryable, sql: string, parameters: unknown[]): Promise<AuditRecord[]> {
  const rows = await db.query<Dated<AuditRecord, "at">>(sql, parameters);
  return rows.map((row) => ({ ...row, at: iso(row.at), person: personNamedBy(row.keyName) ?? null }));
}

function lastMomentOf(dayOrTime: string): number {
  return Date.parse(dayOrTime.includes("T") ? dayOrTime : `${dayOrTime}T23:59:59.999Z`);
}

/** Lists the entries of the tenant that `db` works for, and the installation's own too if asked. */
export async function listAudit(
  db: Queryable,
  query: AuditQuery & { limit: number },
  { withInstallation }: { withInstallation: boolean },
): Promise<Page<AuditRecord>> {
  const { cursor, limit, action, event, by, since, until } = query;
  const filter = [
    idBefore(cursor),
    limit + 1,
    action,
    event,
    by,
    since && Date.parse(since),
    until && lastMomentOf(until),
  ];
  if (db.tenant === ALL_TENANTS) return toPage(await queryAudit(db, LIST_ALL, filter), limit);
  const owners = withInstallation ? [db.tenant, ALL_TENANTS] : [db.tenant];
  return toPage(await queryAudit(db, LIST, [...filter, owners]), limit);
}
