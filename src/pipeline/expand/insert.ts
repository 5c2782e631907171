import type { Transaction } from "../../db/database.js";
import { sparse } from "../../db/values.js";
import type { Draft } from "../../messages/draft.js";
import type { EventRecipient } from "../../messages/event-recipients.js";

export interface NewTask<Of extends EventRecipient> {
  id: number;
  draft: Draft<Of>;
  siblingCount: number;
  isFirstSibling: boolean;
  /** For an email: the text that waits on its outcome. */
  fallbackTaskId: number | null;
}

const RESERVE_IDS = `
  select coalesce(json_agg(nextval('counterfoil.task_ids')), '[]') as ids from generate_series(1, $1::int)`;

// No "on conflict": a pending row and its tasks change in one transaction, so a clash is a fault and must be loud.
const INSERT_TASKS = `
  insert into counterfoil.tasks (id, event_id, recipient_id, channel, sibling_count, batch, tallied, category,
    template_revision, address, address_hash, time_zone, needs_stored_opt_in, payload_hash, size_bytes, payload,
    order_id, queued_at)
  select unnest($1::bigint[]), unnest($2::text[]), unnest($3::text[]), unnest($4::text[]), unnest($5::smallint[]),
    unnest($6::text[]), unnest($7::boolean[]), unnest($8::text[]), unnest($9::int[]), unnest($10::text[]),
    unnest($11::bytea[]), unnest($12::text[]), unnest($13::boolean[]), unnest($14::bytea[]), unnest($15::int[]),
    unnest(string_to_array($16, E'\\n', '')), unnest($17::text[]), counterfoil.from_ms($18)`;

const MAX_ORDER_ID_LENGTH = 200;

/** A large event is no order, whatever its data says. */
function orderIdOf({ recipient: { event } }: Draft): string | null {
  const given = event.data?.orderId;
  const orderId = typeof given === "string" || typeof given === "number" ? String(given) : "";
  return orderId && orderId.length <= MAX_ORDER_ID_LENGTH && !event.tallied ? orderId : null;
}

function numbered<Of extends EventRecipient>(page: Draft<Of>[][], ids: number[]): NewTask<Of>[] {
  const tasks: NewTask<Of>[] = [];
  for (const drafts of page) {
    const first = tasks.length;
    const fallback = drafts.findIndex(({ isFallback, refusal }) => isFallback && !refusal);
    for (const [index, draft] of drafts.entries()) {
      tasks.push({
        id: ids[first + index] as number,
        draft,
        siblingCount: drafts.length,
        isFirstSibling: index === 0,
        fallbackTaskId: fallback >= 0 && draft.channel === "email" ? (ids[first + fallback] as number) : null,
      });
    }
  }
  return tasks;
}

/** Gives each draft of the page an id, in order. */
export async function numberTasks<Of extends EventRecipient>(
  tx: Transaction,
  page: Draft<Of>[][],
): Promise<NewTask<Of>[]> {
  const count = page.reduce((sum, drafts) => sum + drafts.length, 0);
  const [reserved] = await tx.query<{ ids: number[] }>(RESERVE_IDS, [count]);
  return numbered(page, reserved?.ids ?? []);
}

/** Stores what was decided for each. */
export async function insertTasks(tx: Transaction, tasks: NewTask<EventRecipient>[]): Promise<void> {
  const drafts = tasks.map(({ draft }) => draft);
  await tx.query(INSERT_TASKS, [
    tasks.map(({ id }) => id),
    drafts.map(({ recipient }) => recipient.event.id),
    drafts.map(({ recipient }) => recipient.recipientId),
    drafts.map(({ channel }) => channel),
    tasks.map(({ siblingCount }) => siblingCount),
    sparse(drafts.map(({ recipient }) => recipient.event.batch)),
    drafts.map(({ recipient }) => recipient.event.tallied),
    drafts.map(({ category }) => category),
    drafts.map(({ templateRevision }) => templateRevision),
    drafts.map(({ address }) => address),
    drafts.map(({ addressHash }) => addressHash),
    drafts.map(({ timeZone }) => timeZone),
    drafts.map(({ needsStoredOptIn }) => needsStoredOptIn),
    drafts.map(({ payloadHash }) => payloadHash),
    drafts.map(({ sizeBytes }) => sizeBytes),
    // A line each: JSON has no raw line breaks, and this spares escaping every quote in it.
    drafts.map(({ payload }) => payload ?? "").join("\n"),
    tasks.map(({ draft, isFirstSibling }) => (isFirstSibling ? orderIdOf(draft) : null)),
    tx.now,
  ]);
}
