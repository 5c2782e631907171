import { setTimeout as sleep } from "node:timers/promises";
import { Batcher } from "../../db/batcher.js";
import { DatabaseUnavailableError } from "../../db/database.js";
import type { Step } from "../../ledger/ledger.js";
import type { Command } from "../../ledger/model/commands.js";
import type { Verdict } from "../../providers/verdict.js";
import type { Services } from "../../services.js";
import type { Call } from "./call.js";

const OUTAGE_RETRY_MS = 250;

function stepsOf({ items, provider }: Call, verdicts: Verdict[] | undefined): Step[] {
  const mayBeRepeated = provider.adapter.idempotency !== undefined;
  return items.map(({ task, message: { attemptId } }, index) => {
    const verdict = verdicts?.[index];
    const command: Command = verdict
      ? { kind: "report", attemptId, verdict, source: "send", mayBeRepeated }
      : { kind: "crash", attemptId, reason: "adapter_failed" };
    return { task, commands: [command] };
  });
}

/** The ledger takes one step for each task, and a worker that was frozen can have results for two attempts of one. */
function merged(steps: Step[]): Step[] {
  const byTask = new Map<number, Step>();
  for (const step of steps) {
    const other = byTask.get(step.task.id);
    const task = other && other.task.version > step.task.version ? other.task : step.task;
    byTask.set(task.id, other ? { task, commands: [...other.commands, ...step.commands] } : step);
  }
  return [...byTask.values()];
}

/** Stores what providers answered, several calls to a write when they come quickly. */
export class Results {
  private readonly batcher: Batcher<Step[]>;
  private latest: Promise<void> = Promise.resolve();

  constructor(
    private readonly services: Pick<Services, "db" | "ledger">,
    private readonly abandon: AbortSignal,
  ) {
    this.batcher = new Batcher((steps) => this.write(merged(steps.flat())), { rests: true });
  }

  store(call: Call, verdicts: Verdict[] | undefined): Promise<void> {
    this.latest = this.batcher.add(stepsOf(call, verdicts));
    return this.latest;
  }

  /** Settles when all the results given so far have been written. Writes go in order, so it need only wait for the latest. */
  allStored(): Promise<void> {
    return this.latest;
  }

  /**
   * Retries through a database outage, because only this process has the provider's answer. A repeated write is
   * harmless.
   */
  private async write(steps: Step[]): Promise<void> {
    const { db, ledger } = this.services;
    for (;;) {
      try {
        const changes = await db.transaction((tx) => ledger.apply(tx, steps), { byIndex: true });
        for (const { after } of changes) ledger.recent.remember(after);
        return;
      } catch (error) {
        if (!(error instanceof DatabaseUnavailableError) || this.abandon.aborted) throw error;
      }
      await sleep(OUTAGE_RETRY_MS);
    }
  }
}
