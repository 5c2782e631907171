import type { Logger } from "pino";
import { DatabaseUnavailableError } from "../db/database.js";

const FIRST_RETRY_MS = 100;
const LAST_RETRY_MS = 2_000;
const REPEAT_LOG_AFTER_MS = 60_000;

export interface Job {
  /** The `work` signal with this name wakes it. */
  name: string;
  /** Does one bounded piece, and gives true when there may be more to do at once. */
  run: () => Promise<unknown>;
  /** Also runs at the start, and after this long without work. */
  everyMs?: number;
  /** Leaves out that run at the start. */
  waitsFirst?: boolean;
  /** Runs once the loop has stopped. */
  finish?: () => Promise<void>;
}

/** Runs a job whenever it is woken, one pass at a time. No error stops it. */
export class Loop {
  private woken: boolean;
  private stopping: boolean = false;
  private interrupt: { onWake: boolean; resume: () => void } | undefined;
  private readonly finished: Promise<void>;

  constructor(
    readonly job: Job,
    private readonly log: Logger,
  ) {
    this.woken = job.everyMs !== undefined && !job.waitsFirst;
    this.finished = this.run();
  }

  wake(): void {
    this.woken = true;
    if (this.interrupt?.onWake) this.interrupt.resume();
  }

  async stop(): Promise<void> {
    this.stopping = true;
    this.interrupt?.resume();
    await this.finished;
    await this.job.finish?.().catch((error: unknown) => this.report(error));
  }

  private async run(): Promise<void> {
    let failures = 0;
    let loggedAt = 0;
    for (;;) {
      // The embedded database answers without leaving the process, so a busy loop must let the others in.
      await (this.woken ? new Promise(setImmediate) : this.pause(this.job.everyMs, true));
      if (this.stopping) return;
      this.woken = false;
      try {
        if ((await this.job.run()) === true) this.woken = true;
        failures = 0;
      } catch (error) {
        if (failures === 0 || performance.now() - loggedAt > REPEAT_LOG_AFTER_MS) {
          this.report(error);
          loggedAt = performance.now();
        }
        await this.pause(Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures++), false);
        this.woken = true;
      }
    }
  }

  private pause(ms: number | undefined, onWake: boolean): Promise<void> {
    if (this.stopping) return Promise.resolve();
    return new Promise((resolve) => {
      const resume = (): void => {
        clearTimeout(timer);
        this.interrupt = undefined;
        resolve();
      };
      const timer = ms === undefined ? undefined : setTimeout(resume, ms);
      this.interrupt = { onWake, resume };
    });
  }

  private report(error: unknown): void {
    const job = this.job.name;
    if (error instanceof DatabaseUnavailableError)
      this.log.warn({ job, cause: error.message }, "Waiting for the database");
    else this.log.error({ job, err: error }, "A pass failed, and will be tried again");
  }
}
