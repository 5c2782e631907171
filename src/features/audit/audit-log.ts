import { ALL_TENANTS, type Queryable } from "../../db/database.js";
import type { Dated } from "../../http/shared/schemas.js";
import { idBefore, iso, type Page, toPage } from "../../http/shared/schemas.js";
import type { AuditQuery, AuditRecord } from "./schema.js";

export const AUDIT_COLUMNS = `
  id, at, nullif(tenant, '*') as tenant, action, key_name as "keyName", approved_by as "approvedBy", reason, event_id as "eventId",
  recipient_id as "recipientId", details`;

const MATCHES = "id < $1 and ($3::text is null or action = $3) and ($4::text is null or event_id = $4)";

const LIST_ALL = `select ${AUDIT_COLUMNS} from counterfoil.all_audit_log where ${MATCHES} order by id desc limit $2`;

// Each tenant's newest entries are read from the index in order, and then merged.
const LIST = `
  select entry.* from unnest($5::text[]) as shown (owner), lateral (
    select ${AUDIT_COLUMNS} from counterfoil.all_audit_log where tenant = shown.owner and ${MATCHES}
    order by id desc limit $2) entry
  order by id desc limit $2`;

/** Runs a statement that selects `AUDIT_COLUMNS`. */
export async function queryAudit(db: Queryable, sql: string, parameters: unknown[]): Promise<AuditRecord[]> {
  return (await db.query<Dated<AuditRecord, "at">>(sql, parameters)).map((row) => ({ ...row, at: iso(row.at) }));
}

/** Lists the entries of the tenant that `db` works for, and the installation's own too if asked. */
export async function listAudit(
  db: Queryable,
  query: AuditQuery & { limit: number },
  { withInstallation }: { withInstallation: boolean },
): Promise<Page<AuditRecord>> {
  const { cursor, limit, action, event } = query;
  const filter = [idBefore(cursor), limit + 1, action, event];
  if (db.tenant === ALL_TENANTS) return toPage(await queryAudit(db, LIST_ALL, filter), limit);
  const owners = withInstallation ? [db.tenant, ALL_TENANTS] : [db.tenant];
  return toPage(await queryAudit(db, LIST, [...filter, owners]), limit);
}
