import { type Config, configuredChannels } from "../../config/config.js";
import { DEFAULT_TENANT, type Transaction } from "../../db/database.js";
import { together } from "../../db/together.js";
import type { PlannedTask } from "../../ledger/ledger.js";
import type { Lane } from "../../ledger/model/states.js";
import { TallyDeltas, unexpanded } from "../../ledger/store/tallies.js";
import type { Change } from "../../ledger/store/writer.js";
import type { Draft } from "../../messages/draft.js";
import { draftMessages, planFor } from "../../messages/draft-messages.js";
import { type EventRecipient, loadEventRecipients } from "../../messages/event-recipients.js";
import { CHANNELS, type Channel } from "../../providers/adapter.js";
import type { Services } from "../../services.js";
import type { Handover, ReadyTask } from "../shared/handover.js";
import { insertTasks, type NewTask, numberTasks } from "./insert.js";
import { readOtherProcesses } from "./other-processes.js";

interface Pending {
  row: string;
  occurredAt: number;
  eventId: string;
  recipientId: string;
  recordedAt: number;
  dueAt: number;
}

/** An event's place in the order of its lane. */
export type EventPosition = Pick<Pending, "occurredAt" | "eventId">;

export interface PageResult {
  recipients: number;
  hasMore: boolean;
  /** The event in the middle of which the page ended, if that event took the page's time or all of its rows. */
  unfinished?: EventPosition;
  msPerRecipient: number;
}

const NOTHING: PageResult = { recipients: 0, hasMore: false, msPerRecipient: 0 };

const LOCK_PAGE = `
  select ctid::text as row, counterfoil.to_ms(occurred_at) as "occurredAt", event_id as "eventId",
    recipient_id as "recipientId", counterfoil.to_ms(recorded_at) as "recordedAt", counterfoil.to_ms(due_at) as "dueAt"
  from counterfoil.all_pending
  where lane = $1 and (occurred_at, event_id) > (coalesce(counterfoil.from_ms($3), '-infinity'), coalesce($4, ''))
  order by occurred_at, event_id, recipient_id limit $2 for update skip locked`;

const DELETE_PENDING = "delete from counterfoil.all_pending where ctid = any($1::tid[])";

function talliedEventOf({ event }: EventRecipient): string | null {
  return event.tallied ? event.id : null;
}

function planned(
  { id, draft, fallbackTaskId }: NewTask<Pending & EventRecipient>,
  now: number,
  config: Config,
): PlannedTask {
  const { event, dueAt, recordedAt } = draft.recipient;
  const { lane, batch, expiresAt } = event;
  const talliedEvent = talliedEventOf(draft.recipient);
  return {
    origin: {
      id,
      tenant: DEFAULT_TENANT,
      channel: draft.channel,
      lane,
      batch,
      talliedEvent,
      dueAt,
      expiresAt,
      fallbackTaskId,
    },
    plan: planFor(draft, recordedAt, now, config),
  };
}

function readyAmong(tasks: NewTask<EventRecipient>[], plans: PlannedTask[], now: number): ReadyTask[] {
  const ready: ReadyTask[] = [];
  for (const [index, { id, draft }] of tasks.entries()) {
    const { plan } = plans[index] as PlannedTask;
    if (plan.reason === "ready" && plan.sendAt <= now) ready.push({ id, draft, sendAt: plan.sendAt });
  }
  return ready;
}

function removePending(tx: Transaction, done: (Pending & EventRecipient)[]): Promise<unknown> {
  const deltas = new TallyDeltas();
  for (const recipient of done) {
    const { lane, batch } = recipient.event;
    deltas.move(
      unexpanded({
        tenant: DEFAULT_TENANT,
        lane,
        batch,
        talliedEvent: talliedEventOf(recipient),
        dueAt: recipient.dueAt,
      }),
      null,
    );
  }
  return together([deltas.write(tx), tx.query(DELETE_PENDING, [done.map(({ row }) => row)])]);
}

interface Page {
  drafts: Draft[][];
  created: Change[];
  result: PageResult;
}

function resultOf(pending: Pending[], done: Pending[], pageSize: number, composeMs: number): PageResult {
  const last = done.at(-1);
  const ofLastEvent = (rows: Pending[]): number => rows.filter(({ eventId }) => eventId === last?.eventId).length;
  const isUnfinished = ofLastEvent(done) < ofLastEvent(pending) || ofLastEvent(done) === pageSize;
  return {
    recipients: done.length,
    hasMore: done.length > 0 && (done.length < pending.length || pending.length === pageSize),
    unfinished: last && isUnfinished ? { occurredAt: last.occurredAt, eventId: last.eventId } : undefined,
    msPerRecipient: composeMs / Math.max(1, done.length),
  };
}

async function expand(
  services: Services,
  tx: Transaction,
  pending: Pending[],
  channelsElsewhere: Channel[],
  handover?: Handover,
): Promise<Page> {
  const recipients = await loadEventRecipients(tx, pending);
  const startedAt = performance.now();
  const drafts = await draftMessages(services, tx, recipients, { channelsElsewhere });
  const done = recipients.slice(0, drafts.length);
  const result = resultOf(pending, done, services.config.expand.pageSize, performance.now() - startedAt);
  const [tasks] = await together([numberTasks(tx, drafts), removePending(tx, done)]);
  const plans = tasks.map((task) => planned(task, tx.now, services.config));
  const [, leases] = await together([insertTasks(tx, tasks), handover?.offer(tx, readyAmong(tasks, plans, tx.now))]);
  return { drafts, created: await services.ledger.create(tx, plans, leases), result };
}

function announce({ signals, log }: Services, lane: Lane, { drafts, created }: Page, durationMs: number): void {
  for (const { recipient, channel, refusal } of log.isLevelEnabled("debug") ? drafts.flat() : []) {
    log.debug({ eventId: recipient.event.id, channel, reason: refusal?.reason }, "Decided a task");
  }
  signals.emit("expanded", { lane, recipients: drafts.length, tasks: created.length, durationMs });
  for (const channel of CHANNELS) {
    if (created.some(({ after }) => after.channel === channel && after.state === "queued")) {
      signals.emit("work", `dispatch:${channel}`);
    }
  }
}

/** Turns one page of a lane's pending recipients into tasks: from the head of the lane, or from behind an event. */
export async function expandPage(
  services: Services,
  lane: Lane,
  handover?: Handover,
  after?: EventPosition,
): Promise<PageResult> {
  const { db, config, signals } = services;
  const startedAt = performance.now();
  let page: Page | undefined;
  try {
    page = await db.transaction(
      async (tx) => {
        const others = await readOtherProcesses(tx, services.worker, configuredChannels(config));
        if (others.canTakeOver) return undefined;
        const pending = await tx.query<Pending>(LOCK_PAGE, [
          lane,
          config.expand.pageSize,
          after?.occurredAt,
          after?.eventId,
        ]);
        if (pending.length === 0) return undefined;
        signals.emit("locked", { stage: "expand", waitMs: performance.now() - startedAt });
        return expand(services, tx, pending, others.channels, handover);
      },
      { byIndex: true },
    );
  } finally {
    handover?.finish(page?.created ?? []);
  }
  if (!page) return NOTHING;
  announce(services, lane, page, performance.now() - startedAt);
  return page.result;
}
