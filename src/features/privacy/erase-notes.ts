import type { Transaction } from "../../db/database.js";
import { eraseActors, eraseOperatorsWords } from "../../ledger/store/erasure.js";
import { ERASED, type Mentions } from "./mentions.js";
import type { Person } from "./person.js";

// The installation's own log counts as the default tenant's here, as it does when it is read.
const OWN_OR_INSTALLATIONS = "tenant in (counterfoil.tenant(), case counterfoil.tenant() when 'default' then '*' end)";

// The reason of an entry about this person is replaced whole. Other entries lose only the full name and the addresses.
const AUDIT_LOG = `
  with found as (
    select id, coalesce(recipient_id = $1 or (recipient_id is null and event_id = any($2::text[]))
      or details ->> 'addressHash' = any($3::text[]), false) as about_them
    from counterfoil.all_audit_log
    where ${OWN_OR_INSTALLATIONS} and (recipient_id = $1 or event_id = any($2::text[]) or details ->> 'addressHash' = any($3::text[])
      or concat_ws(' ', reason, approved_by, details) ~ $4))
  update counterfoil.all_audit_log entry
  set reason = case when about_them and reason is not null and action <> 'recipient.erase' then $5
      else coalesce(regexp_replace(reason, $4, $5, 'g'), reason) end,
    approved_by = coalesce(
      regexp_replace(approved_by, case when about_them then $6::text else $4 end, $5, 'g'), approved_by),
    details = coalesce((
      select jsonb_object_agg(key, case when value::text ~ $4 then to_jsonb($5::text) else value end)
      from jsonb_each(details)), '{}')
  from found where entry.id = found.id`;

// A refusal keeps no content, but it names the field at fault, and that may be a name that the caller made up.
// Silences are the installation's, like its own log.
const OTHER_NOTES = `
  with refusals as (
    update counterfoil.refusals
    set field = regexp_replace(field, $1, $2, 'g'), problem = regexp_replace(problem, $1, $2, 'g'),
      event_id = regexp_replace(event_id, $1, $2, 'g')
    where concat_ws(' ', field, problem, event_id) ~ $1
  ), pauses as (
    update counterfoil.pauses set reason = regexp_replace(reason, $1, $2, 'g'), actor = regexp_replace(actor, $1, $2, 'g')
    where tenant = counterfoil.tenant() and concat_ws(' ', reason, actor) ~ $1
  ), silences as (
    update counterfoil.alert_silences
    set reason = regexp_replace(reason, $1, $2, 'g'), actor = regexp_replace(actor, $1, $2, 'g')
    where counterfoil.tenant() = 'default' and concat_ws(' ', reason, actor) ~ $1
  ), missing_receipts as (
    delete from counterfoil.missing_receipts where event_id ~ $1
  ), cancellations as (
    update counterfoil.cancellations set actor = regexp_replace(actor, $1, $2, 'g') where actor ~ $1
  ), revisions as (
    update counterfoil.template_revisions set created_by = regexp_replace(created_by, $1, $2, 'g') where created_by ~ $1)
  update counterfoil.suppressions set note = regexp_replace(note, $1, $2, 'g')
  where tenant in (counterfoil.tenant(), '*') and coalesce(noted_by, tenant) = counterfoil.tenant() and note ~ $1`;

// Whatever an operator writes into a task's history is audited too, so the far smaller audit log shows whether the
// history needs searching.
const NAMED_ON_OTHERS_TASKS = `
  select from counterfoil.audit_log
  where concat_ws(' ', approved_by, reason) ~ $2 and recipient_id is distinct from $1
    and action not like 'suppression.%' limit 1`;

/** Removes the person from what operators and callers wrote. */
export async function eraseFromNotes(
  tx: Transaction,
  person: Person,
  ownEventIds: string[],
  { sure, whole }: Mentions,
): Promise<void> {
  if (whole !== null) await eraseActors(tx, person.taskIds, whole, ERASED);
  if (sure !== null && (await tx.query(NAMED_ON_OTHERS_TASKS, [person.id, sure])).length > 0) {
    await eraseOperatorsWords(tx, sure, ERASED);
  }
  const hashes = person.ownHashes.map((hash) => hash.toString("hex"));
  await tx.query(AUDIT_LOG, [person.id, ownEventIds, hashes, sure, ERASED, whole]);
  if (sure !== null) await tx.query(OTHER_NOTES, [sure, ERASED]);
}
