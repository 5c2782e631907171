import type { Transaction } from "../db/database.js";
import { together } from "../db/together.js";
import type { Channel } from "../providers/adapter.js";
import type { Suppressions } from "../recipients/suppressions.js";
import { suppressionsCausedBy } from "./effects.js";
import { fallbackCommands } from "./fallback.js";
import type { Command, Decision, Plan } from "./model/commands.js";
import type { ChannelPolicy, DecisionContext, ProviderTraits } from "./model/context.js";
import { create, decide, type TaskOrigin } from "./model/decide.js";
import type { Task } from "./model/task.js";
import { readWaitingMemberIds } from "./store/digest-members.js";
import { lockTasks } from "./store/reader.js";
import { RecentTasks } from "./store/recent-tasks.js";
import { appendEvidence, type Change, insertStates, updateStates } from "./store/writer.js";

/** The commands for one task, in order. A task appears once in a write. */
export interface Step {
  task: Task;
  commands: Command[];
}

export interface PlannedTask {
  origin: TaskOrigin;
  plan: Plan;
}

export interface LedgerSettings {
  worker: string;
  random: () => number;
  policies: Record<Channel, ChannelPolicy>;
  traitsOf: (provider: string) => ProviderTraits;
  suppressions: Suppressions;
}

/** Runs inside the transaction that made the changes. */
export type ChangeListener = (tx: Transaction, changes: Change[]) => Promise<void>;

/** Decides and writes changes to tasks, a page at a time. */
export class Ledger {
  readonly recent: RecentTasks = new RecentTasks();
  private readonly listeners: ChangeListener[] = [];

  constructor(readonly settings: LedgerSettings) {}

  onChange(listener: ChangeListener): void {
    this.listeners.push(listener);
  }

  /** Creates the tasks. `following` has, by task id, a command such as a lease to apply in the same write. */
  async create(tx: Transaction, planned: PlannedTask[], following?: ReadonlyMap<number, Command>): Promise<Change[]> {
    const changes = this.createAll(planned, following, tx.now);
    tx.beforeCommit(together([insertStates(tx, changes), appendEvidence(tx, changes, this.settings.worker)]));
    await this.followUp(tx, changes);
    return changes;
  }

  /**
   * The tasks need not be locked, nor even fresh: one that has changed since it was read is locked,
   * read again and decided again.
   */
  async apply(tx: Transaction, steps: Step[]): Promise<Change[]> {
    const decided = this.decideAll(steps, tx.now);
    if (decided.length === 0) return [];
    const written = await updateStates(tx, decided);
    const changes = decided.filter(({ after }) => written.has(after.id));
    if (changes.length < decided.length) {
      const stale = new Map(
        steps.filter(({ task }) => !written.has(task.id)).map((step) => [step.task.id, step.commands]),
      );
      const fresh = await lockTasks(tx, [...stale.keys()]);
      const again = this.decideAll(
        fresh.map((task) => ({ task, commands: stale.get(task.id) ?? [] })),
        tx.now,
      );
      if (again.length > 0) await updateStates(tx, again);
      changes.push(...again);
    }
    tx.beforeCommit(appendEvidence(tx, changes, this.settings.worker));
    await this.followUp(tx, changes);
    return changes;
  }

  /** Locks the tasks, and applies to each the commands that `commandsFor` gives. */
  async applyTo(tx: Transaction, ids: readonly number[], commandsFor: (task: Task) => Command[]): Promise<Change[]> {
    if (ids.length === 0) return [];
    const tasks = await lockTasks(tx, ids);
    return this.apply(
      tx,
      tasks.map((task) => ({ task, commands: commandsFor(task) })),
    );
  }

  /** Releases, withdraws or holds the text that is each email's fallback. */
  async settleFallbacks(tx: Transaction, emails: Task[]): Promise<void> {
    if (emails.length === 0) return;
    const commands = await fallbackCommands(tx, emails, tx.now);
    await this.applyTo(tx, [...commands.keys()], ({ id }) => [commands.get(id) as Command]);
  }

  private createAll(
    planned: PlannedTask[],
    following: ReadonlyMap<number, Command> | undefined,
    now: number,
  ): Change[] {
    const contexts = this.contextsAt(now);
    return planned.map(({ origin, plan }) => {
      const created = create(origin, plan, contexts[origin.channel]);
      const command = following?.get(origin.id);
      const next = command && decide(created.task, command, contexts[origin.channel]);
      return { before: null, after: (next ?? created).task, decisions: next ? [created, next] : [created] };
    });
  }

  private decideAll(steps: Step[], now: number): Change[] {
    const contexts = this.contextsAt(now);
    const changes: Change[] = [];
    for (const { task, commands } of steps) {
      let after = task;
      let decisions: Decision[] = [];
      for (const command of commands) {
        const decision = decide(after, command, contexts[task.channel]);
        if (!decision) continue;
        after = decision.task;
        // `push` would reserve spare room in each list, and a page holds a thousand lists.
        decisions = decisions.concat(decision);
      }
      if (after !== task) changes.push({ before: task, after, decisions });
    }
    return changes;
  }

  private async followUp(tx: Transaction, changes: Change[]): Promise<void> {
    await this.settings.suppressions.add(tx, await suppressionsCausedBy(tx, changes, this.settings.policies));
    for (const listener of this.listeners) await listener(tx, changes);

    // A fallback text is affected only when its email closes, reopens, or changes while closed.
    const emails = changes.filter(
      ({ before, after }) => after.fallbackTaskId !== null && (after.closedAt ?? before?.closedAt ?? null) !== null,
    );
    await this.settleFallbacks(
      tx,
      emails.map(({ after }) => after),
    );
    await this.closeDigestMembers(tx, changes);
  }

  /** The tasks of a digest's events stay open, and so can be cancelled, until the digest is leased or has closed. */
  private async closeDigestMembers(tx: Transaction, changes: Change[]): Promise<void> {
    const digests = changes.filter(
      ({ before, after }) =>
        after.digestSize !== null && after.state !== "queued" && (before?.state ?? "queued") === "queued",
    );
    if (digests.length === 0) return;
    const members = await readWaitingMemberIds(
      tx,
      digests.map(({ after }) => after.id),
    );
    await this.applyTo(tx, members, ({ reason }) =>
      reason === "awaiting_digest" ? [{ kind: "withdraw", reason: "digested" }] : [],
    );
  }

  private contextsAt(now: number): Record<Channel, DecisionContext> {
    const { worker, random, policies, traitsOf } = this.settings;
    return {
      email: { now, worker, random, traitsOf, policy: policies.email },
      sms: { now, worker, random, traitsOf, policy: policies.sms },
    };
  }
}
