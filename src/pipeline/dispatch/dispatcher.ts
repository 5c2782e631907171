import type { Queryable, Transaction } from "../../db/database.js";
import { together } from "../../db/together.js";
import type { Lane } from "../../ledger/model/states.js";
import { type Backlog, readBacklog } from "../../ledger/store/due-tasks.js";
import type { HeldQueue } from "../../ledger/store/held-tasks.js";
import { type ProviderState, readProviderStates } from "../../provider-state/pauses.js";
import type { Provider } from "../../provider-state/providers.js";
import { type Budget, refundBudget, takeBudget } from "../../provider-state/rate-limits.js";
import { holdOn, type SenderState, senderOf } from "../../provider-state/senders.js";
import type { Channel } from "../../providers/adapter.js";
import type { Services } from "../../services.js";
import { LaneTurns } from "../shared/lane-turns.js";
import { type Call, send } from "./call.js";
import { HealthRecorder } from "./health-recorder.js";
import { type Leased, type LeaseResult, type LeaseServices, lease } from "./lease.js";
import type { Room } from "./packing.js";
import { renewLeases } from "./renew.js";
import { Results } from "./results.js";
import { Slots } from "./slots.js";

export type DispatchServices = LeaseServices & Pick<Services, "providers">;

/** Keeps a lease's transaction short, since a receipt may be waiting behind it. */
const MAX_TASKS_PER_LEASE = 500;

function budgetOf(provider: Provider, state: ProviderState): Budget | undefined {
  const perSecond = state.ratePerSecond ?? provider.ratePerSecond;
  return perSecond ? { provider: provider.name, kind: "send", perSecond } : undefined;
}

/** Free calls, held while a transaction leases tasks for them. */
export interface Reservation extends Room {
  /** Whether the provider holds the sender of this category. */
  holds(category: string): boolean;
  /** Makes these calls, and frees the rest. */
  use(calls: Leased[][], deadline: number): void;
}

/** Sends one channel's due tasks, through the first of its providers that is working. */
export class Dispatcher {
  private readonly running: Set<Call> = new Set();
  private readonly slots: Slots = new Slots();
  private readonly turns: LaneTurns = new LaneTurns();
  /** Apart, so that a receipt's call does not hold its slot behind a page of bulk results. */
  private readonly results: Record<Lane, Results>;
  private readonly recorders: Map<Provider, HealthRecorder> = new Map();

  /** Once `stopping` fires, results that cannot be stored are left to the expiry of their leases. */
  constructor(
    private readonly services: DispatchServices,
    readonly channel: Channel,
    private readonly stopping: AbortSignal,
  ) {
    this.results = { transactional: new Results(services, stopping), bulk: new Results(services, stopping) };
  }

  /** Starts what there is room for, and says whether there may be more to start at once. */
  async pass(): Promise<boolean> {
    const { db } = this.services;
    let { due, held } = await readBacklog(db, this.channel);
    if (due.length === 0 && held.length === 0) return false;
    let progressed = false;
    for (const [provider, state] of await this.readProviders(db)) {
      if (state.paused) continue;
      const refused = held.filter(({ category }) => this.holdFor(state, category));
      const own = { due, held: held.filter((queue) => !refused.includes(queue)) };
      const started =
        !state.held && ((await this.probeSender(provider, state, refused)) || (await this.fill(provider, state, own)));
      progressed ||= started;
      // Work waits for a provider that is merely busy or slowed. It fails over only from one that is stopped,
      // or that holds its sender.
      if (state.status !== "ok" && !started) continue;
      due = [];
      held = refused;
      if (held.length === 0) break;
    }
    return progressed;
  }

  /** Room for new tasks, if they would overtake nothing and the first provider needs no probe, pause or budget. */
  async reserve(tx: Transaction, lane: Lane, tasks: number): Promise<Reservation | undefined> {
    const [{ due, held }, providers] = await together([readBacklog(tx, this.channel), this.readProviders(tx)]);
    if (due.includes(lane) || due.includes("transactional")) return undefined;
    const [provider, state] = providers[0] ?? [];
    if (!provider || state?.status !== "ok" || state.paused || state.held || budgetOf(provider, state))
      return undefined;
    const released = held.filter(({ category }) => !this.holdFor(state, category));
    if (released.some((queue) => queue.lane === lane || queue.lane === "transactional")) return undefined;

    const isBulksTurn = due.includes("bulk") && this.turns.order()[0] === "bulk";
    if (isBulksTurn && this.slots.free(provider, state, "bulk") > 0) return undefined;
    const maxCalls = Math.min(this.slots.free(provider, state, lane), Math.ceil(tasks / provider.batchSize));
    if (maxCalls < 1 || this.stopping.aborted) return undefined;
    this.turns.served(lane);
    return this.hold(provider, state, lane, maxCalls);
  }

  renew(): Promise<void> {
    return renewLeases(this.services, this.running);
  }

  /** Resolves when every call has returned and its results are stored. */
  drain(): Promise<void> {
    return this.slots.allReleased();
  }

  private async readProviders(db: Queryable): Promise<[Provider, ProviderState][]> {
    const { config, providers } = this.services;
    const states = await readProviderStates(db, config.channels[this.channel]?.providers ?? [], this.channel);
    return states.map((state) => [providers.get(state.name) as Provider, state]);
  }

  private holdFor({ senders }: ProviderState, category: string): SenderState | undefined {
    return senders.length > 0 ? holdOn(senders, senderOf(this.services.config, this.channel, category)) : undefined;
  }

  /** Tries one held sender whose probe is due, with the least tried of its messages, and a receipt before bulk. */
  private async probeSender(provider: Provider, state: ProviderState, refused: HeldQueue[]): Promise<boolean> {
    const [queue] = refused
      .filter(({ category }) => this.holdFor(state, category)?.probeDue)
      .sort((a, b) => a.fewestAttempts - b.fewestAttempts || Number(a.lane === "bulk") - Number(b.lane === "bulk"));
    // It takes any free call, or another sender's bulk could keep it waiting.
    if (!queue || this.slots.free(provider, state, "transactional") < 1) return false;
    return (await this.leaseInto(this.hold(provider, state, queue.lane, 1), state, queue.lane, queue)) === "progressed";
  }

  private async fill(provider: Provider, state: ProviderState, { due, held }: Backlog): Promise<boolean> {
    for (const lane of this.turns.order()) {
      const maxCalls = this.slots.free(provider, state, lane);
      if (maxCalls < 1) continue;
      // Tasks that were held have waited longest, so they go first. A probe must not be confined to them.
      const queues = [...held.filter((queue) => queue.lane === lane), ...(due.includes(lane) ? [undefined] : [])];
      if (state.status !== "ok") queues.reverse();
      if (queues.length === 0) this.turns.served(lane);
      for (const queue of queues) {
        const outcome = await this.leaseInto(this.hold(provider, state, lane, maxCalls), state, lane, queue);
        if (outcome !== "found_nothing") return outcome === "progressed";
      }
    }
    return false;
  }

  private async leaseInto(
    { provider, maxCalls, use }: Reservation,
    state: ProviderState,
    lane: Lane,
    heldQueue: HeldQueue | undefined,
  ): Promise<"progressed" | "found_nothing" | "budget_spent"> {
    const { services, channel } = this;
    const budget = budgetOf(provider, state);
    const probe = state.status !== "ok";
    const probedSender = heldQueue && this.holdFor(state, heldQueue.category);
    const wanted = probe || probedSender ? 1 : Math.min(maxCalls * provider.batchSize, MAX_TASKS_PER_LEASE);
    const deadline = performance.now() + services.config.lease;
    let maxTasks = 0;
    let leased: LeaseResult = { calls: [], changed: 0 };
    try {
      maxTasks = budget ? await takeBudget(services.db, budget, wanted) : wanted;
      if (maxTasks === 0) return "budget_spent";
      this.turns.served(lane);
      const { senders } = state;
      leased = await lease(services, {
        channel,
        lane,
        provider,
        maxTasks,
        maxCalls,
        heldQueue,
        senders,
        probe,
        probedSender,
      });
    } finally {
      use(leased.calls, deadline);
    }
    if (budget) await refundBudget(services.db, budget, maxTasks - leased.calls.flat().length);
    return leased.changed > 0 ? "progressed" : "found_nothing";
  }

  private hold(provider: Provider, state: ProviderState, lane: Lane, maxCalls: number): Reservation {
    const { channel } = this;
    const release = this.slots.hold(provider, lane, maxCalls);
    const use: Reservation["use"] = (calls, deadline) => {
      for (const items of calls) this.start({ channel, provider, items, deadline }, lane, state);
      release();
    };
    return { provider, maxCalls, use, holds: (category) => this.holdFor(state, category) !== undefined };
  }

  private start(call: Call, lane: Lane, state: ProviderState): void {
    const { log, signals } = this.services;
    const { channel, provider, items } = call;
    const release = this.slots.hold(provider, lane, 1);
    this.running.add(call);
    signals.emit("leased", { channel, lane, provider: provider.name, tasks: items.length });
    void this.complete(call, lane, state)
      .catch((error: unknown) => {
        const eventIds = [...new Set(items.map(({ eventId }) => eventId))];
        log.error({ err: error, eventIds }, "Could not store the results of sending; they will be reconciled");
      })
      .finally(() => {
        this.running.delete(call);
        release();
        signals.emit("work", `dispatch:${channel}`);
      });
  }

  private async complete(call: Call, lane: Lane, state: ProviderState): Promise<void> {
    const { services, channel } = this;
    const { provider } = call;
    const verdicts = await send(services, call);
    const recorded = this.recorderOf(provider).record(call, state, verdicts);
    // Only a refusal can be changed by what is recorded, so other results need not wait for that.
    const judged = verdicts?.some(({ status }) => status === "failed") ? await recorded : verdicts;
    await Promise.all([this.results[lane].store(call, judged), recorded]);
    services.signals.emit("completed", { channel, provider: provider.name, tasks: call.items.length });
    if (services.ledger.settings.policies[channel].poll.first === 0) {
      services.signals.emit("work", `confirm:${provider.name}`);
    }
  }

  private recorderOf(provider: Provider): HealthRecorder {
    const recorder = this.recorders.get(provider) ?? new HealthRecorder(this.services, provider);
    this.recorders.set(provider, recorder);
    return recorder;
  }
}
