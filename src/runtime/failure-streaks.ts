// Tells the doctor of background work that keeps failing, which otherwise only this process's log would show.

import { DatabaseUnavailableError } from "../db/database.js";
import { STATEMENT_TIMED_OUT, sqlState } from "../db/outage.js";
import { type CauseOf, DropCounter } from "../pipeline/record/drops.js";
import type { Services } from "../services.js";
import type { Job } from "./loop.js";

const MIN_FAILURES = 3;

type Parts = Pick<Services, "db" | "log" | "signals">;

/** Writes nothing while all is well, or for a failure or two. */
class FailureStreak<Kind extends "jobs" | "polls"> {
  private length: number = 0;

  constructor(
    private readonly counter: DropCounter<Kind>,
    private readonly cause: CauseOf<Kind>,
    /** The next success is written down, since it ends a streak. */
    private isReported: boolean = false,
  ) {}

  async failed(subject?: string): Promise<void> {
    if (++this.length < MIN_FAILURES) return;
    this.isReported = true;
    await this.counter.count(this.cause, subject);
  }

  worked(): void {
    if (this.isReported) void this.counter.accepted();
    this.isReported = false;
    this.length = 0;
  }
}

/** The error's own message may quote a row, so only its kind is kept. */
function kindOf(error: unknown): string {
  const state = sqlState(error);
  if (state === STATEMENT_TIMED_OUT) return "a statement that outlasts database.queryTimeout";
  return state ? `the Postgres error ${state}` : `the error ${(error as Error).name}`;
}

/**
 * A database that cannot be used is not the job's fault. A timeout is reported in the same way, but counts, since one slow
 * statement can time out on every try.
 */
function countsAgainstJob(error: unknown): boolean {
  return !(error instanceof DatabaseUnavailableError) || sqlState(error) === STATEMENT_TIMED_OUT;
}

export function countingFailures(services: Parts, job: Job): Job {
  const streak = new FailureStreak(new DropCounter(services, "jobs", job.name), "pass_failed");
  const run = job.run.bind(job);
  // The job is changed in place, because some work out `everyMs` each time that it is read.
  job.run = async () => {
    try {
      const more = await run();
      streak.worked();
      return more;
    } catch (error) {
      if (countsAgainstJob(error)) await streak.failed(kindOf(error));
      throw error;
    }
  };
  return job;
}

export function countFailedPolls(services: Parts): void {
  const streaks = new Map<string, FailureStreak<"polls">>();
  services.signals.on("checked", ({ provider, failed }) => {
    // It starts as reported, so that the first success after a restart ends a streak that the previous process left.
    const streak =
      streaks.get(provider) ?? new FailureStreak(new DropCounter(services, "polls", provider), "poll_failed", true);
    streaks.set(provider, streak);
    if (failed) void streak.failed();
    else streak.worked();
  });
}
