import type { NewTaskRow } from "../../ledger/store/tasks-table.js";
import type { Draft } from "../../messages/draft.js";
import type { EventRecipient, StoredEvent } from "../../messages/event-recipients.js";

const MAX_ORDER_ID_LENGTH = 200;

export interface NewTask<Of extends EventRecipient> extends NewTaskRow {
  message: Draft<Of>;
  /** The task that waits on this one's outcome. */
  fallbackTaskId: number | null;
}

/** The order id by which search finds the task. An event with a large audience gets none, whatever its data says. */
function orderIdOf({ data, tallied }: StoredEvent): string | null {
  const given = data?.orderId;
  const orderId = typeof given === "string" || typeof given === "number" ? String(given) : "";
  return orderId && orderId.length <= MAX_ORDER_ID_LENGTH && !tallied ? orderId : null;
}

/** Makes a task of each draft of the page, with these ids in order. */
export function tasksOf<Of extends EventRecipient>(page: Draft<Of>[][], ids: number[], now: number): NewTask<Of>[] {
  const tasks: NewTask<Of>[] = [];
  for (const drafts of page) {
    const first = tasks.length;
    for (const [index, draft] of drafts.entries()) {
      const { event, recipientId, copy } = draft.recipient;
      const fallback = drafts.findIndex(({ fallbackFor, refusal }) => fallbackFor === draft.channel && !refusal);
      tasks.push({
        id: ids[first + index] as number,
        tenant: event.tenant,
        eventId: event.id,
        recipientId: copy?.id ?? recipientId,
        copyOf: copy ? recipientId : null,
        channel: draft.channel,
        siblingCount: drafts.length,
        batch: event.batch,
        tallied: event.tallied,
        orderId: index === 0 && !draft.sensitive ? orderIdOf(event) : null,
        queuedAt: now,
        message: draft,
        fallbackTaskId: fallback >= 0 && !copy ? (ids[first + fallback] as number) : null,
      });
    }
  }
  return tasks;
}
