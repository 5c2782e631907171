import type { Queryable } from "../../db/database.js";
import type { Dated } from "../../http/shared/schemas.js";
import { idBefore, iso, type Page, toPage } from "../../http/shared/schemas.js";
import type { AuditQuery, AuditRecord } from "./schema.js";

export const AUDIT_COLUMNS = `
  id, at, action, key_name as "keyName", approved_by as "approvedBy", reason, event_id as "eventId",
  recipient_id as "recipientId", details`;

const LIST = `
  select ${AUDIT_COLUMNS} from counterfoil.audit_log
  where id < $1 and ($3::text is null or action = $3) and ($4::text is null or event_id = $4)
  order by id desc limit $2`;

/** Runs a statement that selects `AUDIT_COLUMNS`. */
export async function queryAudit(db: Queryable, sql: string, parameters: unknown[]): Promise<AuditRecord[]> {
  return (await db.query<Dated<AuditRecord, "at">>(sql, parameters)).map((row) => ({ ...row, at: iso(row.at) }));
}

export async function listAudit(db: Queryable, query: AuditQuery & { limit: number }): Promise<Page<AuditRecord>> {
  const { cursor, limit, action, event } = query;
  return toPage(await queryAudit(db, LIST, [idBefore(cursor), limit + 1, action, event]), limit);
}
