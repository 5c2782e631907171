import { type Recipient, readRecipientPage, readStrayPending } from "../../ledger/store/verify-counts.js";
import type { Part } from "./part.js";
import type { Imbalance } from "./schema.js";

const PAGE_SIZE = 1_000;
const ATTACHMENTS_PER_PAGE = 20;

const READ_ATTACHMENTS = `
  select tenant, event_id as "eventId", position, sha256(content) = sha256 as intact from counterfoil.all_attachments
  where (tenant, event_id, position) > ($1, $2, $3::bigint) order by 1, 2, 3 limit $4`;

function imbalanceOf({ hasEvent, pending, tasks, expected }: Recipient): Imbalance | undefined {
  if (!hasEvent) return { kind: "orphan", problem: "the recipient's event is missing" };
  if (pending && tasks > 0) return { kind: "outcomes", problem: "it has tasks, and also waits to be expanded" };
  if (!pending && tasks === 0)
    return { kind: "outcomes", problem: "it has no task, and is not waiting to be expanded" };
  if (!pending && tasks !== expected) return { kind: "outcomes", problem: `it has ${tasks} of its ${expected} tasks` };
  return undefined;
}

export const checkRecipients: Part = async (tx, [tenant = "", eventId = "", recipientId = ""]) => {
  const page = await readRecipientPage(tx, { tenant, eventId, recipientId }, PAGE_SIZE);
  const imbalances = page.flatMap((recipient): Imbalance[] => {
    const found = imbalanceOf(recipient);
    return found
      ? [{ ...found, tenant: recipient.tenant, eventId: recipient.eventId, recipientId: recipient.recipientId }]
      : [];
  });
  const last = page[PAGE_SIZE - 1];
  if (last) return { checked: page.length, imbalances, next: [last.tenant, last.eventId, last.recipientId] };
  for (const stray of await readStrayPending(tx, PAGE_SIZE)) {
    imbalances.push({
      ...stray,
      kind: "orphan",
      problem: "it waits to be expanded, and is not in the event's audience",
    });
  }
  return { checked: page.length, imbalances };
};

export const checkAttachments: Part = async (tx, [afterTenant = "", afterEvent = "", afterPosition = "0"]) => {
  const page = await tx.query<{ tenant: string; eventId: string; position: number; intact: boolean }>(
    READ_ATTACHMENTS,
    [afterTenant, afterEvent, afterPosition, ATTACHMENTS_PER_PAGE],
  );
  const last = page[ATTACHMENTS_PER_PAGE - 1];
  return {
    checked: page.length,
    imbalances: page.flatMap(({ tenant, eventId, position, intact }): Imbalance[] =>
      intact ? [] : [{ kind: "hash", tenant, eventId, problem: `attachment ${position} does not match its hash` }],
    ),
    next: last && [last.tenant, last.eventId, String(last.position)],
  };
};
