import type { Transaction } from "../../db/database.js";
import { iso } from "../../http/common/schemas.js";
import type { Reason } from "../../ledger/model/reasons.js";
import { isOpen } from "../../ledger/model/states.js";
import { mayHaveBeenReceived } from "../../ledger/model/task.js";
import { readSupersededMessages } from "../../ledger/store/repairs.js";
import { readCopies, readSiblings, type TaskRow } from "../../ledger/store/task-rows.js";
import { notFound, Refused } from "../../refused.js";
import type { Services } from "../../services.js";
import { readContent } from "../../templates/payload.js";
import { readRevision } from "../../templates/revisions.js";
import { tenantCommand, when } from "../../words.js";
import { type EventRow, readEvent } from "../status/status.js";
import type { TaskDetail } from "../tasks/schema.js";
import { detailOf } from "../tasks/view.js";
import { carriageOf } from "./carried.js";
import { readDigestEvents, withDigest } from "./digests.js";
import { type ObstacleServices, Obstacles } from "./obstacles.js";
import { readRefusals } from "./refusals.js";
import type { ExplainedTask, Explanation, Obstacle } from "./schema.js";
import { horizonOf, sentence, whatHappened, whatIsNext } from "./story.js";

const IS_NAMED = "select from counterfoil.event_recipients where event_id = $1 and recipient_id = $2";

type Superseded = ExplainedTask["superseded"][number];

async function readSuperseded(
  { templates }: Pick<Services, "templates">,
  tx: Transaction,
  task: TaskDetail,
): Promise<Superseded[]> {
  const found: Superseded[] = [];
  for (const row of await readSupersededMessages(tx, [task.id])) {
    const { version, lastAttempt, address, templateRevision } = row;
    const message = (await readContent(tx, templates, row)) ?? null;
    found.push({
      version,
      lastAttempt,
      address,
      templateRevision,
      payloadHash: row.payloadHash?.toString("hex") ?? null,
      message,
      carriage: carriageOf(task, found.at(-1)?.lastAttempt ?? 0, lastAttempt),
    });
  }
  return found;
}

const RENDER_FAULTS: readonly Reason[] = ["invalid_data", "missing_variable", "render_failed", "unknown_template"];

/** The same data would fail again with the same revision, so after such a fault there is no replay until a newer one. */
async function replayFlags(tx: Transaction, task: TaskRow): Promise<string | undefined> {
  if (task.reason === "no_address" || task.reason === "invalid_address") return " --address ADDRESS";
  if (!RENDER_FAULTS.includes(task.reason)) return mayHaveBeenReceived(task) ? " --allow-duplicate" : "";
  const latest = await readRevision(tx, (await readEvent(tx, task.eventId)).type);
  return latest && latest.revision !== task.templateRevision ? " --rerender" : undefined;
}

async function actionsFor(tx: Transaction, task: TaskRow): Promise<ExplainedTask["actions"]> {
  const { tenant, id, state, channel, version, eventId, recipientId } = task;
  if (state === "uncertain")
    return [{ action: "resolve", command: `${tenantCommand(tenant, "resolve", id)} --as sent` }];
  if (isOpen(state) || task.erasedAt || task.sensitive) return [];
  const extra = await replayFlags(tx, task);
  if (extra === undefined) return [];
  const flags = `--channel ${channel} --task-version ${version} --approved-by NAME --reason WHY${extra}`;
  const replay = tenantCommand(tenant, `replay ${flags}`, eventId, recipientId);
  return [{ action: "replay", command: replay }];
}

const SUPPRESSING: readonly Reason[] = ["hard_bounce", "recipient_opted_out", "provider_suppressed"];

function suppressionsCommand({ tenant, channel, state, reason, address }: TaskRow): string | undefined {
  if (!address || (state !== "skipped_suppression" && !SUPPRESSING.includes(reason))) return undefined;
  return tenantCommand(tenant, `suppressions list --channel ${channel}`, address);
}

async function explainTask(
  services: Pick<Services, "ledger" | "templates">,
  tx: Transaction,
  task: TaskRow,
  obstacles: Obstacle[],
): Promise<ExplainedTask> {
  const { policies, traitsOf } = services.ledger.settings;
  const context = { now: tx.now, policy: policies[task.channel], traitsOf };
  const detail = await detailOf(services, tx, task);
  const changed = detail.history.some(({ reason }) =>
    ["replayed", "redecided", "address_changed", "redirected", "digest_changed"].includes(reason),
  );
  const superseded = changed ? await readSuperseded(services, tx, detail) : [];
  return {
    ...detail,
    carriage: carriageOf(detail, superseded.at(-1)?.lastAttempt ?? 0),
    suppressionsCommand: suppressionsCommand(task),
    happened: whatHappened(task, detail.history, context),
    next: withObstacles(whatIsNext(task, context), obstacles),
    obstacles,
    horizonAt: iso(horizonOf(task, context.policy)),
    mayHaveArrived: mayHaveBeenReceived(task),
    actions: await actionsFor(tx, task),
    superseded,
  };
}

function withObstacles(next: string, obstacles: Obstacle[]): string {
  return [...obstacles.map(({ description }) => sentence(description)), next].join(" ");
}

function beforeExpansion({ recordedAt, cancelledAt }: EventRow, obstacles: Obstacle[], now: number): string {
  const next = cancelledAt
    ? "The event has been cancelled, so nothing will be sent."
    : "Expansion comes next: it decides each channel, and queues the messages.";
  return `The event was recorded at ${when(now, recordedAt.getTime())}, and this recipient has no tasks yet. ${withObstacles(next, obstacles)}`;
}

async function requireNamed(tx: Transaction, eventId: string, recipientId: string, event: EventRow): Promise<void> {
  if ((await tx.query(IS_NAMED, [eventId, recipientId])).length > 0) return;
  if (event.purged !== "history") throw notFound(`recipient ${recipientId} in event ${eventId}`);
  const detail = `Event ${eventId} was recorded at ${iso(event.recordedAt)}, and retention has since removed its history`;
  throw new Refused("not_found", "history_removed", detail);
}

/** What happened to one recipient of one event, and what will happen next. */
export function explain(
  services: ObstacleServices & Pick<Services, "db" | "ledger" | "templates">,
  eventId: string,
  recipientId: string,
  { isBoundKey }: { isBoundKey: boolean },
): Promise<Explanation> {
  return services.db.transaction(
    async (tx) => {
      const event = await readEvent(tx, eventId);
      const rows = await readSiblings(tx, eventId, recipientId);
      rows.push(...(await readCopies(tx, eventId, recipientId)));
      const expanded = rows.length > 0;
      if (!expanded) await requireNamed(tx, eventId, recipientId, event);
      const settled = expanded && !rows.some(({ state, reason }) => isOpen(state) || reason === "digested");
      const blocking = settled ? undefined : await Obstacles.read(tx, services, event.batch, isBoundKey);
      const tasks: ExplainedTask[] = [];
      const tell = (row: TaskRow): Promise<ExplainedTask> =>
        explainTask(services, tx, row, blocking?.toTask(row) ?? []);
      for (const row of rows) tasks.push(await withDigest(tx, row, await tell(row), tell));
      const all = expanded ? tasks.flatMap((task) => task.obstacles) : (blocking?.toExpansion() ?? []);
      const obstacles = [...new Map(all.map((obstacle) => [obstacle.description, obstacle])).values()];
      return {
        eventId,
        recipientId,
        snapshotAt: iso(tx.now),
        summary: expanded
          ? tasks.map(({ happened, next }) => `${happened} ${next}`).join("\n")
          : beforeExpansion(event, obstacles, tx.now),
        expanded,
        obstacles,
        event: {
          type: event.type,
          batch: event.batch,
          priority: event.lane,
          occurredAt: iso(event.occurredAt),
          recordedAt: iso(event.recordedAt),
          sendAt: iso(event.sendAt),
          expiresAt: iso(event.expiresAt),
          cancelledAt: iso(event.cancelledAt),
        },
        refusals: await readRefusals(tx, eventId),
        tasks,
        digestEvents: await readDigestEvents(tx, eventId),
      };
    },
    { snapshot: true, byIndex: true },
  );
}
