import { compose, planFor } from "../compose/compose.js";
import type { Draft } from "../compose/draft.js";
import type { Handover, ReadyTask } from "../compose/handover.js";
import { loadSubjects, type Subject } from "../compose/subjects.js";
import type { Services } from "../controls/services.js";
import type { Transaction } from "../db/database.js";
import type { PlannedTask } from "../ledger/ledger.js";
import type { Lane } from "../ledger/states.js";
import { TallyDeltas, unexpanded } from "../ledger/tallies.js";
import type { Change } from "../ledger/writer.js";
import { CHANNELS } from "../providers/adapter.js";
import { insertTasks } from "./insert.js";

interface Pending {
  row: string;
  eventId: string;
  recipientId: string;
  recordedAt: number;
  dueAt: number;
}

// Always from the head: a stored cursor would miss an event that commits late or is backdated.
const LOCK_PAGE = `
  select ctid::text as row, event_id as "eventId", recipient_id as "recipientId",
    counterfoil.to_ms(recorded_at) as "recordedAt", counterfoil.to_ms(due_at) as "dueAt"
  from counterfoil.pending where lane = $1
  order by occurred_at, event_id, recipient_id limit $2 for update skip locked`;

const DELETE_PENDING = "delete from counterfoil.pending where ctid = any($1::tid[])";

function talliedEventOf({ event }: Subject): string | null {
  return event.tallied ? event.id : null;
}

async function writePage(
  services: Services,
  tx: Transaction,
  page: Draft<Pending & Subject>[][],
  handover: Handover | undefined,
): Promise<Change[]> {
  const tasks = await insertTasks(tx, page);
  const planned = tasks.map(({ id, draft, fallbackTaskId }): PlannedTask => {
    const { event, dueAt, recordedAt } = draft.subject;
    const { lane, batch, expiresAt } = event;
    const talliedEvent = talliedEventOf(draft.subject);
    return {
      origin: { id, channel: draft.channel, lane, batch, talliedEvent, dueAt, expiresAt, fallbackTaskId },
      plan: planFor(draft, recordedAt, tx.now, services.config),
    };
  });
  const ready: ReadyTask[] = [];
  for (const [index, { id, draft }] of tasks.entries()) {
    const { plan } = planned[index] as PlannedTask;
    if (plan.reason === "ready" && plan.sendAt <= tx.now) ready.push({ id, draft, sendAt: plan.sendAt });
  }
  return services.ledger.create(tx, planned, await handover?.offer(tx, ready));
}

async function removePending(tx: Transaction, done: (Pending & Subject)[]): Promise<void> {
  const deltas = new TallyDeltas();
  for (const subject of done) {
    const { lane, batch } = subject.event;
    deltas.move(unexpanded({ lane, batch, talliedEvent: talliedEventOf(subject), dueAt: subject.dueAt }), null);
  }
  await deltas.write(tx);
  await tx.query(DELETE_PENDING, [done.map(({ row }) => row)]);
}

interface Page {
  drafts: Draft[][];
  created: Change[];
}

/** Turns one page of a lane's pending recipients into tasks, and gives how many recipients it took. */
export async function expandPage(services: Services, lane: Lane, handover?: Handover): Promise<number> {
  const { db, config, signals, log } = services;
  const startedAt = performance.now();
  const expand = async (tx: Transaction): Promise<Page | undefined> => {
    const pending = await tx.query<Pending>(LOCK_PAGE, [lane, config.expand.pageSize]);
    if (pending.length === 0) return undefined;
    signals.emit("locked", { stage: "expand", waitMs: performance.now() - startedAt });
    const subjects = await loadSubjects(tx, pending);
    const drafts = await compose(services, tx, subjects);
    await removePending(tx, subjects.slice(0, drafts.length));
    return { drafts, created: await writePage(services, tx, drafts, handover) };
  };
  let page: Page | undefined;
  try {
    page = await db.transaction(expand, { byIndex: true });
  } finally {
    handover?.finish(page?.created ?? []);
  }
  if (!page) return 0;

  const { drafts, created } = page;
  for (const { subject, channel, refusal } of drafts.flat()) {
    log.debug({ eventId: subject.event.id, channel, reason: refusal?.reason }, "Decided a task");
  }
  const durationMs = performance.now() - startedAt;
  signals.emit("expanded", { lane, recipients: drafts.length, tasks: created.length, durationMs });
  for (const channel of CHANNELS) {
    if (created.some(({ after }) => after.channel === channel && after.state === "queued")) {
      signals.emit("work", `dispatch:${channel}`);
    }
  }
  return drafts.length;
}
