// The one bulk repair: deciding again, with the latest template, tasks that never had an attempt.

import { createHash } from "node:crypto";
import { type Actor, actorName, audit } from "../../audit.js";
import { isEssential } from "../../config/config.js";
import type { Transaction } from "../../db/database.js";
import { idBefore } from "../../http/common/schemas.js";
import type { Plan } from "../../ledger/model/commands.js";
import { isRefusal, REFUSALS } from "../../ledger/model/reasons.js";
import { isOpen } from "../../ledger/model/states.js";
import { markEssential } from "../../ledger/store/due-tasks.js";
import { linkFallbacks } from "../../ledger/store/fallbacks.js";
import { lockTasks } from "../../ledger/store/reader.js";
import { readEmailsOfTexts } from "../../ledger/store/repairs.js";
import { readTaskRows, type TaskRow } from "../../ledger/store/task-rows.js";
import { rewriteTasks } from "../../ledger/store/tasks-table.js";
import { recipientKeyOf } from "../../messages/copies.js";
import { joinDigests } from "../../messages/digests.js";
import type { Draft } from "../../messages/draft.js";
import { type DraftServices, draftMessages, planFor } from "../../messages/draft-messages.js";
import { type EventRecipient, loadEventRecipients, PAGE_BYTES } from "../../messages/event-recipients.js";
import { Refused } from "../../refused.js";
import type { Services } from "../../services.js";
import { readContent } from "../../templates/payload.js";
import { readRevision } from "../../templates/revisions.js";
import { findTaskIds } from "../tasks/list.js";
import type { RedecideFilter, RedecideGroup, RedecideRequest, Redecision } from "./schema.js";

const PAGE_SIZE = 1_000;
const DRAFTED_AT_ONCE = 200;

interface Outcome {
  task: TaskRow;
  /** Undefined when the template no longer has the task's channel. */
  draft: Draft | undefined;
  plan: Plan;
}

interface PageOfOutcomes {
  outcomes: Outcome[];
  /** The ids that were looked at run from `newest` down to `oldest`. */
  newest: number;
  oldest: number;
  more: boolean;
}

/**
 * Drafts in order, until the messages fill a page's memory. `draftMessages` also stops when its time is up, so it is
 * called again for the rest: a preview and its confirmation must end at the same task, however busy the machine is.
 */
async function draftPage(
  services: DraftServices,
  tx: Transaction,
  recipients: (EventRecipient & { task: TaskRow })[],
): Promise<(Draft | undefined)[]> {
  const drafts: (Draft | undefined)[] = [];
  let bytes = 0;
  while (drafts.length < recipients.length) {
    const next = recipients.slice(drafts.length, drafts.length + DRAFTED_AT_ONCE);
    const drafted = await draftMessages(services, tx, next, {
      wanted: ({ channel, recipient }) => channel === recipient.task.channel,
    });
    for (const [draft] of drafted) {
      drafts.push(draft);
      bytes += draft?.payload?.length ?? 0;
      if (bytes > PAGE_BYTES) return drafts;
    }
  }
  return drafts;
}

/** In the order of `tasks`, and cut short if they do not all fit in memory at once. */
async function decideAgain(
  services: DraftServices,
  tx: Transaction,
  tasks: TaskRow[],
  type: string | undefined,
): Promise<{ outcomes: Outcome[]; stoppedAt?: number }> {
  const loaded = await loadEventRecipients(
    tx,
    tasks.map((task) => ({ ...recipientKeyOf(task), task })),
  );
  const unloaded = tasks.findIndex((task, index) => loaded[index]?.task !== task);
  const recipients = loaded
    .slice(0, unloaded < 0 ? undefined : unloaded)
    .filter(({ event, given }) => event.type === (type ?? event.type) && event.data !== null && given !== null);
  const latest = new Map<string, number | null>();
  for (const { event } of recipients) {
    if (!latest.has(event.type)) latest.set(event.type, (await readRevision(tx, event.type))?.revision ?? null);
    event.templateRevision = latest.get(event.type) ?? null;
  }
  const drafts = await draftPage(services, tx, recipients);
  const outcomes = drafts.map((draft, index): Outcome => {
    const { task } = recipients[index] as (typeof recipients)[number];
    return { task, draft, plan: draft ? planFor(draft, tx.now, tx.now) : { reason: "no_channel" } };
  });
  return { outcomes, stoppedAt: (recipients[drafts.length]?.task ?? tasks[unloaded])?.id };
}

async function decidePage(
  services: DraftServices,
  tx: Transaction,
  filter: RedecideFilter,
  before: number,
  downTo = 0,
): Promise<PageOfOutcomes> {
  const { event, batch, channel, taskReason: reason } = filter;
  const wanted = { event, batch, channel, ...(reason ? { reason } : ({ state: "failed_terminal" } as const)) };
  const found = await findTaskIds(tx, wanted, before, PAGE_SIZE + 1, services.config);
  const ids = found.slice(0, PAGE_SIZE).filter((id) => id >= downTo);
  await lockTasks(tx, ids);
  const tasks = (await readTaskRows(tx, ids)).filter(
    ({ state, reason, attempts, erasedAt }) =>
      !isOpen(state) && reason !== "digested" && attempts.length === 0 && !erasedAt,
  );
  const { outcomes, stoppedAt } = await decideAgain(services, tx, tasks, filter.type);
  // Ids have gaps. The page ends at an id that exists, so that reading the same range again gives the same token.
  const oldest = ids.findLast((id) => id > (stoppedAt ?? 0)) ?? 0;
  return { outcomes, newest: ids[0] ?? 0, oldest, more: ids.length > 0 && found.some((id) => id < oldest) };
}

function tokenOf({ outcomes, newest, oldest }: PageOfOutcomes): string {
  const digest = createHash("sha256");
  for (const { task, draft, plan } of outcomes) {
    // A sensitive message has another hash each time that it is rendered.
    const hash = draft?.sensitive ? null : draft?.payloadHash?.toString("hex");
    digest.update(JSON.stringify([task.id, task.version, plan.reason, draft?.address, draft?.ownFrom, hash]));
  }
  return `${newest}.${oldest}.${digest.digest("hex").slice(0, 16)}`;
}

function isChanged({ task, plan }: Outcome): boolean {
  return plan.reason !== task.reason;
}

async function describe(
  { templates }: Pick<Services, "templates">,
  tx: Transaction,
  page: PageOfOutcomes,
  applied: boolean,
): Promise<Redecision> {
  const groups = new Map<string, RedecideGroup>();
  for (const { task, draft, plan } of page.outcomes) {
    const { id: taskId, eventId, recipientId, channel, reason: from } = task;
    const templateRevision = draft?.templateRevision ?? null;
    const key = `${channel} ${from} ${plan.reason} ${templateRevision}`;
    const group = groups.get(key) ?? {
      channel,
      from,
      to: plan.reason,
      state: isRefusal(plan.reason) ? REFUSALS[plan.reason] : "queued",
      templateRevision,
      count: 0,
      sample: {
        taskId,
        eventId,
        recipientId,
        detail: plan.detail ?? null,
        message: (draft && (await readContent(tx, templates, draft))) ?? null,
      },
    };
    groups.set(key, { ...group, count: group.count + 1 });
  }
  return {
    applied,
    token: tokenOf(page),
    matched: page.outcomes.length,
    toSend: page.outcomes.filter(({ plan }) => !isRefusal(plan.reason)).length,
    unchanged: page.outcomes.filter((outcome) => !isChanged(outcome)).length,
    groups: [...groups.values()].sort((a, b) => b.count - a.count),
    nextCursor: page.more ? String(page.oldest) : null,
  };
}

async function write(
  { config, ledger }: Pick<Services, "config" | "ledger">,
  tx: Transaction,
  changed: Outcome[],
  actor: string,
): Promise<void> {
  await rewriteTasks(
    tx,
    changed.flatMap(({ task, draft }) => (draft ? [{ task, message: draft }] : [])),
    { isReplay: false },
  );
  const waiting = changed.filter(({ plan }) => plan.reason === "awaiting_fallback").map(({ task }) => task.id);
  const links = await readEmailsOfTexts(tx, waiting);
  const outcomes = new Map(changed.map((outcome) => [outcome.task.id, outcome]));
  await ledger.applyTo(tx, [...outcomes.keys()], ({ id }) => {
    const { plan, draft } = outcomes.get(id) as Outcome;
    return [{ kind: "redecide", plan, actor, sensitive: draft?.sensitive }];
  });
  const essential = changed.filter(({ draft }) => draft && isEssential(config, draft.category));
  await markEssential(
    tx,
    essential.map(({ task }) => task.id),
  );
  await joinDigests(
    tx,
    changed.flatMap(({ task, draft }) => (draft ? [{ id: task.id, message: draft }] : [])),
  );
  await linkFallbacks(tx, links);
  await ledger.settleFallbacks(
    tx,
    await lockTasks(
      tx,
      links.map(({ emailId }) => emailId),
    ),
  );
}

export function previewRedecision(
  services: DraftServices & Pick<Services, "db">,
  filter: RedecideFilter,
): Promise<Redecision> {
  return services.db.transaction(
    async (tx) => describe(services, tx, await decidePage(services, tx, filter, idBefore(filter.cursor)), false),
    { byIndex: true, dryRun: true },
  );
}

/** Does exactly what the preview showed, or nothing. */
export function redecide(
  services: DraftServices & Pick<Services, "db" | "ledger">,
  request: RedecideRequest,
  actor: Actor,
): Promise<Redecision> {
  const [newest, oldest] = request.token.split(".").map(Number) as [number, number];
  return services.db.transaction(
    async (tx) => {
      const page = await decidePage(services, tx, request, newest + 1, oldest);
      if (tokenOf(page) !== request.token) {
        throw new Refused(
          "conflict",
          "preview_stale",
          "These tasks are no longer as they were previewed. Preview them again",
        );
      }
      const changed = page.outcomes.filter(isChanged);
      const result = await describe(services, tx, page, true);
      if (changed.length === 0) return result;
      await write(services, tx, changed, actorName(actor));
      const { event: eventId, batch, type, channel, taskReason } = request;
      const details = { batch, type, channel, taskReason, tasks: changed.length, toSend: result.toSend };
      await audit(tx, actor, { action: "task.redecide", eventId, details });
      return result;
    },
    { byIndex: true },
  );
}
