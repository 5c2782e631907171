import type { Queryable } from "./db/database.js";

/** Who did it: the authenticated key, and the person and reason that the request named. */
export interface Actor {
  keyName: string;
  approvedBy?: string;
  reason?: string;
}

export interface AuditEntry {
  /** Like `event.cancel` or `suppression.lift`. */
  action: string;
  /** Whose log it goes in, when that is not the transaction's tenant. `ALL_TENANTS` is the installation's own log. */
  tenant?: string;
  eventId?: string;
  recipientId?: string;
  /** Never an address or a body: the log outlives erasure. */
  details?: Record<string, unknown>;
}

const APPEND = `
  insert into counterfoil.all_audit_log
    (at, action, key_name, approved_by, reason, event_id, recipient_id, details, tenant)
  values (counterfoil.now(), $1, $2, $3, $4, $5, $6, $7::text::jsonb, $8)`;

/** Call it in the transaction that makes the change, so that neither is committed without the other. */
export async function audit(tx: Queryable, actor: Actor, entry: AuditEntry): Promise<void> {
  const { action, tenant = tx.tenant, eventId, recipientId, details = {} } = entry;
  const { keyName, approvedBy, reason } = actor;
  await tx.query(APPEND, [action, keyName, approvedBy, reason, eventId, recipientId, JSON.stringify(details), tenant]);
}

/** The actor as a task's history names it. */
export function actorName({ keyName, approvedBy }: Actor): string {
  return approvedBy ? `${approvedBy} (key ${keyName})` : `key ${keyName}`;
}
