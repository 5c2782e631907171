import { DatabaseUnavailableError } from "../../db/database.js";
import { SingletonJob } from "../../db/singleton-job.js";
import type { Step } from "../../ledger/ledger.js";
import { type Command, reportCommand } from "../../ledger/model/commands.js";
import type { Lane } from "../../ledger/model/states.js";
import { type Attempt, type Task, unresolvedAttempt } from "../../ledger/model/task.js";
import { readDueForCheck } from "../../ledger/store/overdue.js";
import { readProviderStates } from "../../provider-state/pauses.js";
import type { Provider } from "../../provider-state/providers.js";
import { type Budget, refundBudget, takeBudget } from "../../provider-state/rate-limits.js";
import type { Services } from "../../services.js";
import { LaneTurns } from "../common/lane-turns.js";
import type { Repeat } from "../common/repeats.js";
import { pauseForAccountFaults } from "./account-faults.js";
import { type CheckResult, type LookUpPass, lookUp, NO_NEWS } from "./look-up.js";

const MAX_CHECKS_PER_PASS = 2_000;
const MAX_REQUESTS_PER_PASS = 200;
const REQUESTS_AT_ONCE = 16;

interface Check {
  task: Task;
  attempt: Attempt;
}

/** One request to the provider, which spends one unit of the poll budget. */
interface StatusRequest {
  kind: "poll" | "look_up";
  checks: Check[];
}

function addSteps(steps: Step[], checks: Check[], results: CheckResult[], askedAt: number): void {
  for (const [index, { task, attempt }] of checks.entries()) {
    const { reports, result } = results[index] ?? NO_NEWS;
    const checked: Command = { kind: "checked", attemptId: attempt.id, result, askedAt };
    // Spreading would reserve spare room in each list, and a pass holds thousands of lists.
    steps.push({ task, commands: (reports as Command[]).concat(checked) });
  }
}

/** Asks one provider about its unresolved attempts, most overdue first. */
export class Poller {
  private readonly job: SingletonJob;
  private readonly turns: LaneTurns = new LaneTurns();

  constructor(
    private readonly services: Pick<Services, "db" | "ledger" | "templates" | "config" | "worker" | "signals" | "log">,
    private readonly provider: Provider,
    private readonly repeatsForPass: () => Repeat | undefined,
  ) {
    this.job = new SingletonJob(services, `poll:${provider.name}`);
  }

  /** Says whether there may be more to do at once. */
  async pass(): Promise<boolean> {
    if (!(await this.job.isMine())) return false;
    const { db } = this.services;
    const [state] = await readProviderStates(db, [this.provider.name]);
    const perSecond = state?.pollsPerSecond ?? this.provider.pollsPerSecond;
    const budget: Budget = { provider: this.provider.name, kind: "poll", perSecond };
    let left = await takeBudget(db, budget, MAX_REQUESTS_PER_PASS);
    let checked = 0;
    for (const lane of this.turns.order()) {
      if (left === 0 || checked > 0) break;
      this.turns.served(lane);
      const done = await this.checkLane(lane, left);
      left -= done.requests;
      checked = done.checked;
    }
    await refundBudget(db, budget, left);
    return checked > 0;
  }

  release(): Promise<void> {
    return this.job.release();
  }

  private async checkLane(lane: Lane, maxRequests: number): Promise<{ checked: number; requests: number }> {
    const { db, ledger } = this.services;
    const limit = Math.min(MAX_CHECKS_PER_PASS, maxRequests * (this.provider.adapter.maxPollSize ?? 1));
    const { due, askedAt } = await db.transaction(
      async (tx) => ({
        due: await readDueForCheck(tx, { provider: this.provider.name, lane, limit }, ledger.recent),
        askedAt: tx.now,
      }),
      { byIndex: true },
    );
    if (due.length === 0) return { checked: 0, requests: 0 };

    const steps: Step[] = [];
    const note = (checks: Check[], results: CheckResult[] = []): void => addSteps(steps, checks, results, askedAt);
    const { questions, unaskable } = this.planRequests(due);
    note(unaskable);
    const pass: LookUpPass = { askedAt, claimed: new Set(), repeat: this.repeatsForPass() };
    const requests = await this.askAll(questions.slice(0, maxRequests), pass, note);
    const changes = await db.transaction((tx) => ledger.apply(tx, steps), { byIndex: true });
    await pauseForAccountFaults(this.services, this.provider, changes);
    return { checked: changes.length, requests };
  }

  private planRequests(due: Task[]): { questions: StatusRequest[]; unaskable: Check[] } {
    const { traits, adapter } = this.provider;
    const questions: StatusRequest[] = [];
    const unaskable: Check[] = [];
    let filling: StatusRequest | undefined;
    for (const task of due) {
      const attempt = unresolvedAttempt(task);
      if (!attempt) continue;
      const check = { task, attempt };
      if (attempt.status === "accepted" && attempt.providerId && traits.canPoll) {
        if (!filling || filling.checks.length === (adapter.maxPollSize ?? 1)) {
          filling = { kind: "poll", checks: [] };
          questions.push(filling);
        }
        filling.checks.push(check);
      } else if (traits.canLookUp) questions.push({ kind: "look_up", checks: [check] });
      else unaskable.push(check);
    }
    return { questions, unaskable };
  }

  /**
   * Gives how many requests it made. After a failure it makes no more, so that a dead provider costs one timeout a
   * pass.
   */
  private async askAll(
    questions: StatusRequest[],
    pass: LookUpPass,
    note: (checks: Check[], results?: CheckResult[]) => void,
  ): Promise<number> {
    const { signals, log } = this.services;
    const provider = this.provider.name;
    let asked = 0;
    let failing = false;
    const askInTurn = async (): Promise<void> => {
      while (!failing && asked < questions.length) {
        const question = questions[asked++] as StatusRequest;
        const startedAt = performance.now();
        const results = await this.ask(question, pass).catch((error: unknown) => {
          if (!failing) log.warn({ err: error, provider, kind: question.kind }, "Could not ask a provider for status");
          failing = true;
          if (error instanceof DatabaseUnavailableError) throw error;
        });
        signals.emit("checked", {
          provider,
          kind: question.kind,
          durationMs: performance.now() - startedAt,
          failed: !results,
        });
        note(question.checks, results ?? undefined);
      }
    };
    await Promise.all(Array.from({ length: Math.min(REQUESTS_AT_ONCE, questions.length) }, askInTurn));
    return asked;
  }

  private async ask({ kind, checks }: StatusRequest, pass: LookUpPass): Promise<CheckResult[]> {
    if (kind === "look_up") return [await lookUp(this.services, this.provider, checks[0] as Check, pass)];
    const verdicts = await this.provider.adapter.poll?.(
      checks.map(({ attempt }) => ({ attemptId: attempt.id, providerId: attempt.providerId as string })),
    );
    return checks.map(({ attempt }, index) => {
      const verdict = verdicts?.[index];
      return verdict ? { reports: [reportCommand(attempt.id, verdict, "poll")], result: "no_news" } : NO_NEWS;
    });
  }
}
