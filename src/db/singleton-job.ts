// Jobs that only one process does at a time. If two briefly overlap, some work is repeated and nothing is harmed.
import type { Queryable } from "./database.js";

interface Process {
  db: Queryable;
  worker: string;
}

const CLAIM = `
  insert into counterfoil.singleton_jobs as job values ($1, $2, counterfoil.now() + $3 * interval '1 millisecond')
  on conflict (name) do update set worker = excluded.worker, held_until = excluded.held_until
  where job.held_until <= counterfoil.now() or ($4 and job.worker = excluded.worker)
  returning name`;

const RELEASE = "delete from counterfoil.singleton_jobs where name = $1 and worker = $2";

/** A job that stays with one process for as long as that process keeps asking whether it has it. */
export class SingletonJob {
  private held: boolean = false;
  private askAgainAt: number = 0;

  constructor(
    private readonly process: Process & { config: { lease: number } },
    private readonly name: string,
  ) {}

  async isMine(): Promise<boolean> {
    if (performance.now() < this.askAgainAt) return this.held;
    const { db, worker, config } = this.process;
    this.held = (await db.query(CLAIM, [this.name, worker, config.lease, true])).length > 0;
    this.askAgainAt = performance.now() + Math.min(config.lease / 3, this.held ? 10_000 : 500);
    return this.held;
  }

  async release(): Promise<void> {
    if (this.held) await this.process.db.query(RELEASE, [this.name, this.process.worker]);
  }
}

/** True for one worker in each period. */
export async function claimTurn({ db, worker }: Process, name: string, periodMs: number): Promise<boolean> {
  return (await db.query(CLAIM, [name, worker, periodMs, false])).length > 0;
}

/**
 * Gives a function that runs these steps, in one worker and once in each period. A step that fails does not hold up the
 * others. It is tried again at every call until it works, so that the doctor sees a run of failures.
 */
export function oncePerPeriod(
  process: Process,
  name: string,
  periodMs: number,
  steps: (() => Promise<unknown>)[],
): () => Promise<void> {
  const failures = new Map<() => Promise<unknown>, unknown>();
  return async () => {
    const due = (await claimTurn(process, name, periodMs)) ? steps : [...failures.keys()];
    failures.clear();
    for (const step of due) await step().catch((error: unknown) => failures.set(step, error));
    if (failures.size > 0) throw failures.values().next().value;
  };
}
