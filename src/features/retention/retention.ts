import { setTimeout as sleep } from "node:timers/promises";
import { oncePerPeriod, SingletonJob } from "../../db/singleton-job.js";
import type { Services } from "../../services.js";
import { purgeDueEvents, purgeDueKeys, purgeEventEarly } from "./purge-events.js";
import { recordPurges } from "./purge-records.js";

const RECORDS_EVERY_MS = 3_600_000;
const MAX_REST_MS = 1_000;

const MARKED_EVENTS = "select tenant, id from counterfoil.all_events where purge_early";

/** Says whether it may have more to do. */
type Step = () => Promise<boolean>;

/** Resting for as long as the step took leaves sending most of a small machine. */
async function takeAndRest(step: Step): Promise<boolean> {
  const startedAt = performance.now();
  const hasMore = await step();
  if (hasMore) await sleep(Math.min(performance.now() - startedAt, MAX_REST_MS));
  return hasMore;
}

/** Gives the job that purges what belongs to no event, such as the audit log. */
export function recordPurger(
  services: Pick<Services, "db" | "config" | "worker">,
  stopping: AbortSignal,
): () => Promise<void> {
  const toTheEnd = (step: Step) => async (): Promise<void> => {
    while (!stopping.aborted && (await takeAndRest(step)));
  };
  const steps = recordPurges(services.db, services.config.retention).map(toTheEnd);
  return oncePerPeriod(services, "retention:records", RECORDS_EVERY_MS, steps);
}

/** Purges events in rounds, on one worker at a time. */
export class Purger {
  private readonly job: SingletonJob;
  private steps: Step[] = [];

  constructor(private readonly services: Pick<Services, "db" | "config" | "worker">) {
    this.job = new SingletonJob(services, "retention");
  }

  /** Takes one step, and says whether the round goes on. */
  async pass(): Promise<boolean> {
    if (!(await this.job.isMine())) return false;
    if (this.steps.length === 0) this.steps = await this.round();
    const step = this.steps.shift() as Step;
    if (await takeAndRest(step)) this.steps.push(step);
    return this.steps.length > 0;
  }

  release(): Promise<void> {
    return this.job.release();
  }

  private async round(): Promise<Step[]> {
    const { db, config } = this.services;
    const { content, history, idempotencyKeys } = config.retention;
    const marked = await db.query<{ tenant: string; id: string }>(MARKED_EVENTS);
    const steps = marked.map(
      ({ tenant, id }) =>
        () =>
          purgeEventEarly(db.forTenant(tenant), id),
    );
    // Each stage feeds the next, so a later one runs for as long as an earlier one does.
    steps.push(async () => {
      const more = [
        Number.isFinite(content) && (await purgeDueEvents(db, "content", content)),
        Number.isFinite(history) && (await purgeDueEvents(db, "history", history)),
        Number.isFinite(idempotencyKeys) && (await purgeDueKeys(db, idempotencyKeys)),
      ];
      return more.includes(true);
    });
    return steps;
  }
}
