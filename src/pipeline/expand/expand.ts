import { configuredChannels, isEssential } from "../../config/config.js";
import type { Transaction } from "../../db/database.js";
import { together } from "../../db/together.js";
import type { PlannedTask } from "../../ledger/ledger.js";
import type { Command } from "../../ledger/model/commands.js";
import type { Lane } from "../../ledger/model/states.js";
import { markEssential } from "../../ledger/store/due-tasks.js";
import {
  deletePending,
  type EventPosition,
  lockPendingPage,
  type PageStart,
  type PendingRecipient,
} from "../../ledger/store/pending.js";
import { TallyDeltas, unexpanded } from "../../ledger/store/tally-deltas.js";
import { insertTasks, reserveTaskIds } from "../../ledger/store/tasks-table.js";
import type { Change } from "../../ledger/store/writer.js";
import { carriedBy, joinDigests } from "../../messages/digests.js";
import type { Draft } from "../../messages/draft.js";
import { type DraftServices, draftMessages, planFor } from "../../messages/draft-messages.js";
import { type EventRecipient, loadEventRecipients } from "../../messages/event-recipients.js";
import { CHANNELS, type Channel } from "../../providers/adapter.js";
import type { Services } from "../../services.js";
import type { Handover, ReadyTask } from "../common/handover.js";
import { type NewTask, tasksOf } from "./new-tasks.js";
import { readOtherProcesses } from "./other-processes.js";

export type ExpandServices = DraftServices & Pick<Services, "db" | "ledger" | "signals" | "worker">;

type Recipient = PendingRecipient & EventRecipient;

export interface PageResult {
  recipients: number;
  hasMore: boolean;
  /** The last tenant that had a turn, if the page had no room for more. */
  stoppedAtTenant?: string;
  /** The events in the middle of which the page ended, or which took the whole of their tenant's share. */
  unfinished: EventPosition[];
  msPerRecipient: number;
}

interface Page {
  drafts: Draft[][];
  created: Change[];
  result: PageResult;
}

const NOTHING: PageResult = { recipients: 0, hasMore: false, unfinished: [], msPerRecipient: 0 };
const HEAD: PageStart = { afterTenant: "", behind: [], essential: false };

function talliedEventOf({ event }: EventRecipient): string | null {
  return event.tallied ? event.id : null;
}

function planned({ id, channel, message: draft, fallbackTaskId }: NewTask<Recipient>, now: number): PlannedTask {
  const { event, dueAt, recordedAt } = draft.recipient;
  const { tenant, lane, batch, expiresAt } = event;
  const talliedEvent = talliedEventOf(draft.recipient);
  const digestSize = carriedBy(draft)?.length;
  const { sensitive } = draft;
  return {
    origin: { id, tenant, channel, lane, batch, talliedEvent, dueAt, expiresAt, fallbackTaskId, digestSize, sensitive },
    plan: planFor(draft, recordedAt, now),
  };
}

function readyAmong(tasks: NewTask<Recipient>[], plans: PlannedTask[], now: number): ReadyTask[] {
  const ready: ReadyTask[] = [];
  for (const [index, { id, message: draft }] of tasks.entries()) {
    const { plan } = plans[index] as PlannedTask;
    // The write that creates a task can apply only one more command to it. A redirected task needs that command to
    // record the redirect, so it is not offered. Nor is a digest, because only the queue's lease checks its events
    // again.
    if (draft.recipient.event.carried) continue;
    if (plan.reason === "ready" && plan.sendAt <= now && !draft.redirected)
      ready.push({ id, draft, sendAt: plan.sendAt });
  }
  return ready;
}

function removePending(tx: Transaction, done: Recipient[]): Promise<unknown> {
  const deltas = new TallyDeltas();
  for (const recipient of done) {
    const { tenant, lane, batch } = recipient.event;
    deltas.move(
      unexpanded({ tenant, lane, batch, talliedEvent: talliedEventOf(recipient), dueAt: recipient.dueAt }),
      null,
    );
  }
  return together([deltas.write(tx), deletePending(tx, done)]);
}

function isSameEvent(one: EventPosition, other: EventPosition | undefined): boolean {
  return one.eventId === other?.eventId && one.tenant === other.tenant;
}

/** `done` is the start of `pending`, in which each tenant's rows come together. */
function resultOf(pending: PendingRecipient[], done: PendingRecipient[], pageSize: number, ms: number): PageResult {
  const isCut = done.length < pending.length;
  const unfinished: EventPosition[] = [];
  let someShareIsFull = false;
  for (const [index, row] of done.entries()) {
    const { tenant, occurredAt, eventId, share } = row;
    const firstOfShare = done[index + 1 - share];
    someShareIsFull ||= firstOfShare?.tenant === tenant;
    const isCutHere = index === done.length - 1 && isSameEvent(row, pending[index + 1]);
    if (isCutHere || isSameEvent(row, firstOfShare)) unfinished.push({ tenant, occurredAt, eventId });
  }
  const isFull = done.length > 0 && (isCut || pending.length === pageSize);
  return {
    recipients: done.length,
    hasMore: isFull || someShareIsFull,
    stoppedAtTenant: isFull ? done.at(-1)?.tenant : undefined,
    unfinished,
    msPerRecipient: ms / Math.max(1, done.length),
  };
}

async function expand(
  services: ExpandServices,
  tx: Transaction,
  pending: PendingRecipient[],
  channelsElsewhere: Channel[],
  handover?: Handover,
): Promise<Page> {
  const recipients = await loadEventRecipients(tx, pending);
  const startedAt = performance.now();
  const drafts = await draftMessages(services, tx, recipients, { channelsElsewhere });
  const done = recipients.slice(0, drafts.length);
  const result = resultOf(pending, done, services.config.expand.pageSize, performance.now() - startedAt);
  const count = drafts.reduce((sum, { length }) => sum + length, 0);
  const [ids] = await together([reserveTaskIds(tx, count), removePending(tx, done)]);
  const tasks = tasksOf(drafts, ids, tx.now);
  const plans = tasks.map((task) => planned(task, tx.now));
  const [, leases] = await together([insertTasks(tx, tasks), handover?.offer(tx, readyAmong(tasks, plans, tx.now))]);
  const following = leases ?? new Map<number, Command>();
  for (const { id, message } of tasks) if (message.redirected) following.set(id, { kind: "redirect" });
  const created = await services.ledger.create(tx, plans, following);
  await joinDigests(tx, tasks);
  const essential = tasks.filter(({ message }) => isEssential(services.config, message.category));
  await markEssential(
    tx,
    essential.map(({ id }) => id),
  );
  return { drafts, created, result };
}

function announce({ signals, log }: ExpandServices, lane: Lane, { drafts, created }: Page, durationMs: number): void {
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

/** Turns one page of a lane's pending recipients into tasks. A page holds the work of many tenants. */
export async function expandPage(
  services: ExpandServices,
  lane: Lane,
  handover?: Handover,
  start: PageStart = HEAD,
): Promise<PageResult> {
  const { db, config, signals } = services;
  const startedAt = performance.now();
  let page: Page | undefined;
  try {
    page = await db.transaction(
      async (tx) => {
        const others = await readOtherProcesses(tx, services.worker, configuredChannels(config));
        if (others.canTakeOver) return undefined;
        const pending = await lockPendingPage(tx, lane, config.expand.pageSize, start);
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
