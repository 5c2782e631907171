// Makes each digest that is due into an event, which is then expanded and sent like any other. The tasks of its events
// stay open until that event's task is leased or closed: see `Ledger`.
import { DEFAULT_TENANT, type Transaction } from "../../db/database.js";
import { together } from "../../db/together.js";
import { REFUSALS } from "../../ledger/model/reasons.js";
import { removeMembers } from "../../ledger/store/digest-members.js";
import {
  lockDueDigests,
  markDigestsMade,
  type OpenDigest,
  type Rescheduled,
  readWaitingMembers,
  rescheduleDigests,
  type WaitingMember,
} from "../../ledger/store/open-digests.js";
import { lockTasks } from "../../ledger/store/reader.js";
import { readTemplateRevisions } from "../../ledger/store/tasks-table.js";
import { newDigestId } from "../../messages/digests.js";
import { type DraftServices, draftMessages } from "../../messages/draft-messages.js";
import { type EventRecipient, loadEventRecipients, PAGE_BYTES } from "../../messages/event-recipients.js";
import { CHANNELS } from "../../providers/adapter.js";
import type { Services } from "../../services.js";
import { dataBytesOf, groupByEvent, planDigest, type WaitingEvent } from "./digest-plan.js";

const PAGE_DIGESTS = 200;
const PAGE_EVENTS = 2_000;
/**
 * The wait for a digest that has only events of paused batches left. It is long, because resuming a batch wakes its
 * digests anyway.
 */
const LOOK_AGAIN_MS = 3_600_000;
const RETRY_MS = 60_000;

// The brand and the sender are part of a digest's key, so its latest event has those of all the others.
const RECORD = `
  select counterfoil.store_events(jsonb_agg(
    new.body || jsonb_strip_nulls(jsonb_build_object('brand', e.brand, 'email', e.email)) order by n)) as verdicts
  from rows from (jsonb_to_recordset($1::text::jsonb) as (body jsonb, latest text)) with ordinality as new (body, latest, n),
    lateral (select brand, email from counterfoil.all_events where tenant = body ->> 'tenant' and id = latest offset 0) e`;

// Each event names its own tenant, but the recording function also needs the transaction to have one.
const SET_TENANT = "select set_config('counterfoil.tenant', $1, true)";

type Parts = DraftServices & Pick<Services, "db" | "signals">;
type Loaded = WaitingEvent & EventRecipient;

/** A due digest that this pass makes into an event with this `id`. */
interface Closing {
  /** What to store for the open digest afterwards, including when to look at it again. */
  next: Rescheduled;
  id: string;
  events: Loaded[];
}

/** Enough for one more event than fits, which shows that every channel of the last one has been read. */
function membersToRead({ maxEvents }: OpenDigest): number {
  return (maxEvents + 1) * CHANNELS.length;
}

function taskIdsOf(events: WaitingEvent[]): number[] {
  return events.flatMap(({ tasks }) => tasks.map(({ taskId }) => taskId));
}

/** Locks as many due digests as fit a page. The others stay due. */
async function lockPage(tx: Transaction): Promise<OpenDigest[]> {
  let events = 0;
  return (await lockDueDigests(tx, PAGE_DIGESTS)).filter((digest) => {
    const fits = events < PAGE_EVENTS;
    events += Math.min(digest.events, digest.maxEvents);
    return fits;
  });
}

function plan(digest: OpenDigest, members: WaitingMember[], now: number): { next: Rescheduled; due: WaitingEvent[] } {
  const waiting = groupByEvent(members);
  const next = { ...digest, dueAt: now, events: waiting.length, dataBytes: dataBytesOf(waiting) };
  // Cancelled, erased or expired members filled the read, so some waiting ones may not have been read. This pass
  // removes the former, and the next one sees the rest.
  if (members.length === membersToRead(digest) && waiting.length <= digest.maxEvents) return { next, due: [] };
  const { events = [], dueAt = now + LOOK_AGAIN_MS } = planDigest(waiting, digest.maxEvents, now) ?? {};
  // Whatever is left after a digest has been made is looked at again at once.
  return dueAt <= now ? { next, due: events } : { next: { ...next, dueAt }, due: [] };
}

/** The tasks are locked before their recipient is read, so an erasure comes either before this or after the commit. */
async function load(tx: Transaction, plans: { next: Rescheduled; due: WaitingEvent[] }[]): Promise<Closing[]> {
  let bytes = 0;
  const fitting = plans.filter(({ due }) => {
    bytes += dataBytesOf(due);
    return due.length > 0 && bytes < PAGE_BYTES;
  });
  if (fitting.length === 0) return [];
  const taskIds = fitting.flatMap(({ due }) => taskIdsOf(due));
  const locked = await lockTasks(tx, taskIds);
  const waiting = new Set(locked.filter(({ reason }) => reason === "awaiting_digest").map(({ id }) => id));
  const revisions = await readTemplateRevisions(tx, taskIds);
  const closings = fitting
    .filter(({ due }) => taskIdsOf(due).every((id) => waiting.has(id)))
    .map(({ next, due }) => ({ next, due, id: newDigestId(), events: [] as Loaded[] }));
  const keys = closings.flatMap(({ next, due, events }) =>
    due.map((event) => ({ ...event, tenant: next.tenant, into: events })),
  );
  for (const loaded of await loadEventRecipients(tx, keys)) {
    // A task that was decided again has a later revision than its event.
    const templateRevision = revisions.get(taskIdsOf([loaded])[0] as number) ?? null;
    loaded.into.push({ ...loaded, event: { ...loaded.event, templateRevision } });
  }
  return closings.filter(({ next, events }) => {
    events.sort((a, b) => a.event.occurredAt - b.event.occurredAt);
    // An event has no owner while its tenant is being erased, which will cancel it.
    const isErasing = events.some(({ event }) => !event.owner);
    if (isErasing) next.dueAt = tx.now + RETRY_MS;
    return events.length > 0 && !isErasing;
  });
}

/** The digest as expansion will see it. Who it is for is taken from its latest event. */
function recipientOf({ id, events }: Closing): EventRecipient {
  const latest = events.at(-1) as Loaded;
  const carried = events.flatMap(({ tasks, event }) =>
    tasks.map(({ channel }) => ({ channel, id: event.id, occurredAt: event.occurredAt, data: event.data ?? {} })),
  );
  const channels = CHANNELS.filter((channel) => carried.some((event) => event.channel === channel));
  const own = { id, carried, channels, shadowChannels: [], cancelled: null, sendAt: null, expiresAt: null };
  return { ...latest, event: { ...latest.event, ...own } };
}

/**
 * Each event has been rendered by itself, but together they may be too long for an email or a text. Such a digest is
 * halved until it renders, and the events that it loses begin the next one.
 */
async function shrinkToFit(services: DraftServices, tx: Transaction, closings: Closing[]): Promise<void> {
  let untried = closings.filter(({ events }) => events.length > 1);
  while (untried.length > 0) {
    const page = await draftMessages(services, tx, untried.map(recipientOf));
    untried = untried.filter((closing, index) => {
      const drafts = page[index];
      if (!drafts) return true;
      if (!drafts.some(({ refusal }) => refusal && REFUSALS[refusal.reason] === "failed_terminal")) return false;
      closing.events = closing.events.slice(0, Math.ceil(closing.events.length / 2));
      return closing.events.length > 1;
    });
  }
}

function bodyOf(closing: Closing): { body: Record<string, unknown>; latest: string | undefined } {
  const { event, recipientId, given } = recipientOf(closing);
  const { tenant, id, type, channels } = event;
  const priority = closing.events.every((each) => each.event.lane === "bulk") ? "bulk" : "transactional";
  const recipients = [{ ...given, id: recipientId }];
  return { body: { tenant, id, type, channels, priority, recipients }, latest: closing.events.at(-1)?.eventId };
}

async function record({ log }: Pick<Services, "log">, tx: Transaction, closings: Closing[]): Promise<void> {
  if (closings.length === 0) return;
  type Verdict = { status: string; field?: string; problem?: string };
  const [, [row]] = await together([
    tx.query(SET_TENANT, [DEFAULT_TENANT]),
    tx.query<{ verdicts: Verdict[] }>(RECORD, [JSON.stringify(closings.map(bodyOf))]),
    tx.query(SET_TENANT, [tx.tenant]),
  ]);
  const recorded = closings.filter(({ next, events }, index) => {
    const { status, field, problem } = row?.verdicts[index] ?? {};
    if (status === "created") return true;
    // It must not keep the other digests waiting.
    log.warn({ eventId: events[0]?.eventId, field, problem }, "A digest could not be recorded, and is tried again");
    next.dueAt = tx.now + RETRY_MS;
    return false;
  });
  await markDigestsMade(
    tx,
    recorded.map(({ next, id, events }) => ({
      tenant: next.tenant,
      eventId: id,
      templateRevision: (events[0] as Loaded).event.templateRevision,
      dataBytes: dataBytesOf(events),
      taskIds: taskIdsOf(events),
    })),
  );
}

/** Looks at a page of every tenant's due digests in one transaction, and says whether there may be more. */
export async function sweepDigests(services: Parts): Promise<boolean> {
  const { looked, made } = await services.db.transaction(
    async (tx) => {
      const digests = await lockPage(tx);
      if (digests.length === 0) return { looked: 0, made: 0 };
      const members = await readWaitingMembers(tx, digests, membersToRead);
      const plans = digests.map((digest, index) => plan(digest, members[index] ?? [], tx.now));
      const closings = await load(tx, plans);
      await shrinkToFit(services, tx, closings);
      await record(services, tx, closings);
      await removeMembers(
        tx,
        members.flat().flatMap(({ taskId, isWaiting }) => (isWaiting ? [] : [taskId])),
      );
      await rescheduleDigests(
        tx,
        plans.map(({ next }) => next),
      );
      return { looked: digests.length, made: closings.length };
    },
    { byIndex: true },
  );
  if (made > 0) for (const lane of ["transactional", "bulk"]) services.signals.emit("work", `expand:${lane}`);
  return looked > 0;
}
