import { type Actor, audit } from "../../audit.js";
import { isSensitive } from "../../config/config.js";
import type { Transaction } from "../../db/database.js";
import type { Dated } from "../../http/common/schemas.js";
import { iso } from "../../http/common/schemas.js";
import { readSupersededMessages } from "../../ledger/store/repairs.js";
import { readTaskRows } from "../../ledger/store/task-rows.js";
import { readConsentChanges } from "../../recipients/store.js";
import type { Services } from "../../services.js";
import { readKeptOrdersOf } from "../../sources/orders/kept.js";
import { readContent } from "../../templates/payload.js";
import { AUDIT_COLUMNS, queryAudit } from "../audit/audit-log.js";
import { querySuppressions, SUPPRESSION_COLUMNS } from "../suppressions/suppressions.js";
import { detailOf } from "../tasks/view.js";
import { TIE } from "./ownership.js";
import { findPerson, idsSharingAddress, type Person } from "./person.js";
import type { RecipientExport } from "./schema.js";

type ExportedEvent = RecipientExport["events"][number];

// What a shared event holds may be about its other recipients. The person's own messages show what they were told.
const EVENTS = `
  select e.id, type, occurred_at as "occurredAt", recorded_at as "recordedAt", shared,
    case when sensitive then given.fields - 'data' else given.fields end as recipient,
    case when not shared and not sensitive then data end as data,
    coalesce((
      select json_agg(json_build_object('filename', filename, 'contentType', content_type,
        'content', translate(encode(content, 'base64'), E'\\n', '')) order by position)
      from counterfoil.attachments where event_id = e.id and not shared and not sensitive), '[]') as attachments
  from counterfoil.events e
  join counterfoil.event_recipients given on given.event_id = e.id and given.recipient_id = $1,
  lateral (select exists (
    select from counterfoil.event_recipients where event_id = e.id and recipient_id <> $1) as shared) audience,
  lateral (select e.id = any($4::text[]) or counterfoil.category_of(
    e.tenant, e.type, e.template_revision, e.content is not null, e.category) = any($3::text[]) as sensitive) kind
  where e.id = any($2::text[]) order by occurred_at, e.id`;

const SUPPRESSIONS = `
  select ${SUPPRESSION_COLUMNS} from counterfoil.active_suppressions where address_hash = any($1::bytea[]) order by id`;

const AUDIT = `
  select ${AUDIT_COLUMNS} from counterfoil.audit_log
  where recipient_id = $1 or (recipient_id is null and event_id = any($2::text[]))
    or details ->> 'addressHash' = any($3::text[])
  order by id`;

async function messagesOf(
  services: Pick<Services, "templates">,
  tx: Transaction,
  { taskIds }: Person,
): Promise<Pick<RecipientExport, "tasks" | "replacedMessages">> {
  const tasks = [];
  for (const row of await readTaskRows(tx, taskIds)) tasks.push(await detailOf(services, tx, row));
  const replacedMessages = [];
  for (const row of await readSupersededMessages(tx, taskIds)) {
    const message = (await readContent(tx, services.templates, row)) ?? null;
    replacedMessages.push({ taskId: row.taskId, address: row.address, message });
  }
  return { tasks, replacedMessages };
}

async function gather(
  services: Pick<Services, "config" | "templates">,
  tx: Transaction,
  id: string,
): Promise<RecipientExport> {
  const person = await findPerson(tx, id, services.config);
  const { stored, eventIds, ownHashes, sharedHashes } = person;
  const consentChanges = await readConsentChanges(tx, id);
  const messages = await messagesOf(services, tx, person);
  const { config } = services;
  const events = await tx.query<Dated<ExportedEvent, "occurredAt" | "recordedAt">>(EVENTS, [
    id,
    eventIds,
    Object.keys(config.categories).filter((name) => isSensitive(config, name)),
    messages.tasks.filter(({ sensitive }) => sensitive).map(({ eventId }) => eventId),
  ]);
  // A shared address's suppression holds for this person too, but its note may be about the other.
  const suppressions = [
    ...(await querySuppressions(tx, SUPPRESSIONS, [ownHashes])),
    ...(await querySuppressions(tx, SUPPRESSIONS, [sharedHashes])).map((shared) => ({ ...shared, note: null })),
  ];
  const ownIds = events.filter(({ shared }) => !shared).map((event) => event.id);
  const audited = await queryAudit(tx, AUDIT, [id, ownIds, ownHashes.map((hash) => hash.toString("hex"))]);
  const kept = await readKeptOrdersOf(tx, id, person.ownAddresses);
  return {
    recipientId: id,
    exportedAt: iso(tx.now),
    stored: stored ? { id, ...stored.profile, preferences: stored.preferences } : null,
    consentChanges: consentChanges.map((change) => ({ ...change, at: iso(change.at) })),
    events: events.map((row) => ({ ...row, occurredAt: iso(row.occurredAt), recordedAt: iso(row.recordedAt) })),
    ...messages,
    keptOrders: kept.map(({ source, details: { id: orderId, number = orderId, buyer, data = {} } }) => ({
      source,
      orderId: number,
      buyer: { ...buyer },
      data,
    })),
    suppressions,
    audit: audited,
    sharesAddressWith: idsSharingAddress(person, TIE.latest),
  };
}

/** Read from one snapshot, and handed over only once the audit entry has been written. */
export async function exportRecipient(
  services: Pick<Services, "db" | "config" | "templates">,
  id: string,
  actor: Actor,
): Promise<RecipientExport> {
  const { db } = services;
  const exported = await db.transaction((tx) => gather(services, tx, id), { snapshot: true, byIndex: true });
  const details = { events: exported.events.length, tasks: exported.tasks.length };
  await audit(db, actor, { action: "recipient.export", recipientId: id, details });
  return exported;
}
