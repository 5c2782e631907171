import { forgetLapsedSmsUsage } from "../../channels/sms/caps.js";
import type { Command } from "../../ledger/model/commands.js";
import { LANES } from "../../ledger/model/states.js";
import type { Task } from "../../ledger/model/task.js";
import { queryTasks, TASK_COLUMNS } from "../../ledger/store/reader.js";
import { CHANNELS } from "../../providers/adapter.js";
import type { Services } from "../../services.js";

// None of these looks at a pause: a task must reach its outcome whatever is switched off.

const PAGE_SIZE = 500;

const EXPIRED_LEASES = `
  select ${TASK_COLUMNS} from counterfoil.task_states s
  where state = 'in_flight' and next_at <= counterfoil.now() order by next_at limit $1 for update skip locked`;

const EXPIRED_EVENTS = `
  select ${TASK_COLUMNS} from counterfoil.task_states s
  where state in ('queued', 'retry_wait') and expires_at <= counterfoil.now()
  order by expires_at limit $1 for update skip locked`;

const UNSENT_AT_HORIZON = `
  select ${TASK_COLUMNS} from counterfoil.task_states s
  where state in ('queued', 'retry_wait') and channel = $2 and lane = $3
    and waiting_since <= counterfoil.now() - $4 * interval '1 millisecond'
  order by waiting_since limit $1 for update skip locked`;

const UNCONFIRMED_AT_HORIZON = `
  select ${TASK_COLUMNS} from counterfoil.task_states s
  where state in ('accepted', 'uncertain') and channel = $2 and lane = $3
    and waiting_since <= counterfoil.now() - $4 * interval '1 millisecond'
  order by waiting_since limit $1 for update skip locked`;

const PARKED_IN_RESUMED_BATCH = `
  select ${TASK_COLUMNS} from counterfoil.task_states s
  where reason = 'batch_paused' and batch = (select batch from counterfoil.resumed_batches limit 1)
  limit $1 for update skip locked`;

const FORGET = `
  with bounces as (delete from counterfoil.soft_bounces where at < counterfoil.now() - $1 * interval '1 millisecond'),
    lapsed as (delete from counterfoil.suppressions where expires_at < counterfoil.now())
  delete from counterfoil.workers where alive_until < counterfoil.now() - interval '1 day'`;

/** Gives how many tasks it changed. */
async function sweepPage(
  { db, ledger }: Services,
  sql: string,
  parameters: unknown[],
  commandFor: (task: Task) => Command,
): Promise<number> {
  const changes = await db.transaction(
    async (tx) => {
      const tasks = await queryTasks(tx, sql, [PAGE_SIZE, ...parameters]);
      return ledger.apply(
        tx,
        tasks.map((task) => ({ task, commands: [commandFor(task)] })),
      );
    },
    { byIndex: true },
  );
  return changes.length;
}

// Each sweep does a page, and says whether there may be more.

export async function sweepLeases(services: Services): Promise<boolean> {
  const tasks = await sweepPage(services, EXPIRED_LEASES, [], ({ attempts }) => ({
    kind: "crash",
    attemptId: attempts.at(-1)?.id ?? "",
    reason: "lease_expired",
  }));
  if (tasks > 0) services.log.warn({ tasks }, "Leases ran out; their tasks are uncertain until they are reconciled");
  return tasks === PAGE_SIZE;
}

export async function sweepExpiry(services: Services): Promise<boolean> {
  return (await sweepPage(services, EXPIRED_EVENTS, [], () => ({ kind: "withdraw", reason: "expired" }))) === PAGE_SIZE;
}

export async function sweepHorizon(services: Services): Promise<boolean> {
  let more = false;
  for (const channel of CHANNELS) {
    const { horizon } = services.ledger.settings.policies[channel];
    for (const lane of LANES) {
      for (const sql of [UNSENT_AT_HORIZON, UNCONFIRMED_AT_HORIZON]) {
        const closed = await sweepPage(services, sql, [channel, lane, horizon], () => ({ kind: "horizon" }));
        more ||= closed === PAGE_SIZE;
      }
    }
  }
  return more;
}

export async function sweepResumedBatches(services: Services): Promise<boolean> {
  return (
    (await sweepPage(services, PARKED_IN_RESUMED_BATCH, [], () => ({ kind: "release", reason: "batch_resumed" }))) > 0
  );
}

/** Deletes the bookkeeping whose time has passed. */
export async function forgetLapsed({ db, ledger }: Services): Promise<void> {
  const windows = CHANNELS.map((channel) => ledger.settings.policies[channel].softBounces.limit.windowMs);
  await db.query(FORGET, [Math.max(...windows)]);
  await forgetLapsedSmsUsage(db);
}
