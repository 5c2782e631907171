import type { Services } from "../services.js";
import type { Job } from "./loop.js";

const WORK_EVERY_MS = 100;
const SWEEPS_EVERY_MS = 500;
/** Polling is most of what an idle process does, so it slows down after this long without work. */
const IDLE_AFTER_MS = 10_000;
const IDLE_SLOWDOWN = 2;

const DUE_WORK = "select counterfoil.due_work($1) as queues";
const DUE_SWEEPS = "select counterfoil.due_sweeps($1, $2) || counterfoil.due_digests() as queues";

function poller(
  { db, signals }: Pick<Services, "db" | "signals">,
  name: string,
  everyMs: number,
  sql: string,
  parameters: unknown[],
): Job {
  let workedAt = performance.now();
  signals.on("work", () => {
    workedAt = performance.now();
  });
  return {
    name,
    get everyMs() {
      return performance.now() - workedAt < IDLE_AFTER_MS ? everyMs : everyMs * IDLE_SLOWDOWN;
    },
    async run() {
      const [due] = await db.query<{ queues: string[] }>(sql, parameters);
      for (const queue of due?.queues ?? []) signals.emit("work", queue);
    },
  };
}

/** Finds the work that other processes, and the passing of time, have made due. */
export function workPoller(services: Services): Job {
  return poller(services, "poll:work", WORK_EVERY_MS, DUE_WORK, [[...services.providers.keys()]]);
}

export function sweepPoller(services: Services): Job {
  const { email, sms } = services.ledger.settings.policies;
  return poller(services, "poll:sweeps", SWEEPS_EVERY_MS, DUE_SWEEPS, [email.horizon, sms.horizon]);
}
