import type { Part } from "./part.js";
import type { Imbalance } from "./schema.js";

const PAGE_SIZE = 1_000;
const ATTACHMENTS_PER_PAGE = 20;

const READ_RECIPIENTS = `
  select r.event_id as "eventId", r.recipient_id as "recipientId", e.id is not null as "hasEvent",
    made.tasks, made.expected,
    (select count(*) from counterfoil.pending p
      where (p.lane, p.occurred_at, p.event_id, p.recipient_id) = (e.lane, e.occurred_at, r.event_id, r.recipient_id)
    ) > 0 as pending
  from (
    select event_id, recipient_id from counterfoil.event_recipients
    where (event_id, recipient_id) > ($1, $2) order by 1, 2 limit $3) r
  left join counterfoil.events e on e.id = r.event_id
  cross join lateral (
    select count(*) as tasks, max(sibling_count) as expected from counterfoil.tasks t
    where t.event_id = r.event_id and t.recipient_id = r.recipient_id) made
  order by 1, 2`;

const STRAY_PENDING = `
  select event_id as "eventId", recipient_id as "recipientId" from counterfoil.pending p
  where not exists (
    select from counterfoil.event_recipients r where r.event_id = p.event_id and r.recipient_id = p.recipient_id)
  limit $1`;

const READ_ATTACHMENTS = `
  select event_id as "eventId", position, sha256(content) = sha256 as intact from counterfoil.attachments
  where (event_id, position) > ($1, $2::bigint) order by 1, 2 limit $3`;

interface Recipient {
  eventId: string;
  recipientId: string;
  hasEvent: boolean;
  pending: boolean;
  tasks: number;
  expected: number | null;
}

function imbalanceOf({ hasEvent, pending, tasks, expected }: Recipient): Imbalance | undefined {
  if (!hasEvent) return { kind: "orphan", problem: "the recipient's event is missing" };
  if (pending && tasks > 0) return { kind: "outcomes", problem: "it has tasks, and also waits to be expanded" };
  if (!pending && tasks === 0)
    return { kind: "outcomes", problem: "it has no task, and is not waiting to be expanded" };
  if (!pending && tasks !== expected) return { kind: "outcomes", problem: `it has ${tasks} of its ${expected} tasks` };
  return undefined;
}

export const checkRecipients: Part = async (tx, [eventId = "", recipientId = ""]) => {
  const page = await tx.query<Recipient>(READ_RECIPIENTS, [eventId, recipientId, PAGE_SIZE]);
  const imbalances = page.flatMap((recipient): Imbalance[] => {
    const found = imbalanceOf(recipient);
    return found ? [{ ...found, eventId: recipient.eventId, recipientId: recipient.recipientId }] : [];
  });
  const last = page[PAGE_SIZE - 1];
  if (last) return { checked: page.length, imbalances, next: [last.eventId, last.recipientId] };
  for (const stray of await tx.query<Pick<Recipient, "eventId" | "recipientId">>(STRAY_PENDING, [PAGE_SIZE])) {
    imbalances.push({
      ...stray,
      kind: "orphan",
      problem: "it waits to be expanded, and is not in the event's audience",
    });
  }
  return { checked: page.length, imbalances };
};

export const checkAttachments: Part = async (tx, [afterEvent = "", afterPosition = "0"]) => {
  const page = await tx.query<{ eventId: string; position: number; intact: boolean }>(READ_ATTACHMENTS, [
    afterEvent,
    afterPosition,
    ATTACHMENTS_PER_PAGE,
  ]);
  const last = page[ATTACHMENTS_PER_PAGE - 1];
  return {
    checked: page.length,
    imbalances: page.flatMap(({ eventId, position, intact }): Imbalance[] =>
      intact ? [] : [{ kind: "hash", eventId, problem: `attachment ${position} does not match its hash` }],
    ),
    next: last && [last.eventId, String(last.position)],
  };
};
