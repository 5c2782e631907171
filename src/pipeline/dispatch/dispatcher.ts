import { setImmediate } from "node:timers/promises";
import type { Queryable, Transaction } from "../../db/database.js";
import { restAfter } from "../../db/pacing.js";
import { together } from "../../db/together.js";
import type { Lane } from "../../ledger/model/states.js";
import { limitsOf, readBacklog } from "../../ledger/store/waiting-tenants.js";
import { type ProviderState, readProviderStates } from "../../provider-state/pauses.js";
import type { Provider } from "../../provider-state/providers.js";
import { type Budget, refundBudget, takeBudget } from "../../provider-state/rate-limits.js";
import {
  addSenderStates,
  holdOn,
  type SenderChoice,
  type SenderState,
  senderOf,
} from "../../provider-state/senders.js";
import { TenantRates } from "../../provider-state/tenant-rates.js";
import type { Channel } from "../../providers/adapter.js";
import type { Services } from "../../services.js";
import { LaneTurns } from "../common/lane-turns.js";
import type { Call } from "./call.js";
import { type Leased, type LeaseResult, type LeaseServices, lease } from "./lease.js";
import type { Room } from "./packing.js";
import { ProviderCalls } from "./provider-calls.js";
import { type Queue, Queues } from "./queues.js";
import { renewLeases } from "./renew.js";
import { Results } from "./results.js";

export type DispatchServices = LeaseServices & Pick<Services, "providers">;

/** Keeps a lease's transaction short, since a receipt may be waiting behind it. */
const MAX_TASKS_PER_LEASE = 500;

function budgetOf(provider: Provider, state: ProviderState): Budget | undefined {
  const perSecond = state.ratePerSecond ?? provider.ratePerSecond;
  return perSecond ? { provider: provider.name, kind: "send", perSecond } : undefined;
}

/** Free calls, held while a transaction leases tasks for them. */
export interface Reservation extends Room {
  /** Makes these calls, and frees the rest. */
  use(calls: Leased[][], deadline: number): void;
}

/** A reservation for new tasks, which expansion leases without their waiting in the queue. */
export interface HandoverReservation extends Reservation {
  /** False for a tenant that has a pause, a rate or providers of its own, and for a sender that is held. */
  takes(tenant: string, task: SenderChoice): boolean;
}

/** A provider, with its state as one pass read it, and the states of all the channel's providers by name. */
interface ProviderInPass {
  provider: Provider;
  state: ProviderState;
  states: Map<string, ProviderState>;
}

/** Sends one channel's due tasks, each through the first of its tenant's providers that is working. */
export class Dispatcher {
  private readonly running: Set<Call> = new Set();
  private readonly laneTurns: Map<Provider, LaneTurns> = new Map();
  /** Each lane writes its own results, so that a receipt's call does not keep its slot while bulk results are written. */
  private readonly results: Record<Lane, Results>;
  private readonly calls: Map<Provider, ProviderCalls> = new Map();
  private leasedInPass: number = 0;
  /** Settles when the latest pass has finished leasing, which is before the pause that may follow it. */
  private leasing: Promise<boolean> | undefined;
  private readonly queues: Queues;
  private readonly rates: TenantRates;
  /** The order of failover for a tenant that has none of its own. */
  private readonly defaultOrder: string[];
  /** The providers of `defaultOrder`, and then the others that a tenant could choose. */
  private readonly providerNames: string[];

  /** Once `stopping` fires, results that cannot be stored are left to the expiry of their leases. */
  constructor(
    private readonly services: DispatchServices,
    readonly channel: Channel,
    private readonly stopping: AbortSignal,
  ) {
    this.results = { transactional: new Results(services, stopping), bulk: new Results(services, stopping) };
    this.queues = new Queues(services.db, services.config, channel);
    this.rates = new TenantRates(services.db, channel);
    this.defaultOrder = services.config.channels[channel]?.providers ?? [];
    const able = [...services.providers.values()].filter(({ adapter }) => adapter.channels.includes(channel));
    this.providerNames = [...new Set([...this.defaultOrder, ...able.map(({ name }) => name)])];
  }

  /** Starts what there is room for, and says whether there may be more to start at once. */
  async pass(): Promise<boolean> {
    const startedAt = performance.now();
    this.leasedInPass = 0;
    this.leasing = this.leaseFromQueues();
    const progressed = await this.leasing;
    if (this.leasedInPass < MAX_TASKS_PER_LEASE / 2) await restAfter(startedAt);
    return progressed;
  }

  private async leaseFromQueues(): Promise<boolean> {
    const queues = await this.queues.read();
    if (queues.length === 0) return false;
    const providers = await this.readProviders(this.services.db);
    const states = new Map(providers.map(([, state]) => [state.name, state]));
    const held = queues.flatMap((queue) => queue.held ?? []);
    for (const [, state] of providers) await this.addSenders(this.services.db, state, held);
    let progressed = false;
    for (const [provider, state] of providers) {
      if (state.paused || state.held) continue;
      const current = { provider, state, states };
      const refused = queues.filter((queue) => this.holdOnQueue(state, queue));
      const others = queues.filter((queue) => !refused.includes(queue));
      if ((await this.probeSender(current, refused)) || (await this.fill(current, others))) progressed = true;
    }
    return progressed;
  }

  /**
   * Reserves calls for these tenants' new tasks. It gives nothing if they would overtake waiting tasks, or if the first
   * provider is stopped, slowed, paused or has a rate limit.
   */
  async reserve(
    tx: Transaction,
    lane: Lane,
    tasks: SenderChoice[],
    tenants: string[],
  ): Promise<HandoverReservation | undefined> {
    const [backlog, providers] = await together([readBacklog(tx, this.channel, tenants), this.readProviders(tx)]);
    const { held, limits } = backlog;
    const due = backlog.due.filter((each) => !this.queues.hasOnlyPausedTenants(each));
    if (due.includes(lane) || due.includes("transactional")) return undefined;
    const [provider, state] = providers[0] ?? [];
    if (!provider || state?.status !== "ok" || state.paused || state.held || budgetOf(provider, state))
      return undefined;
    await this.addSenders(tx, state, tasks, held);
    const released = held.filter((queue) => !this.holdFor(state, queue));
    if (released.some((queue) => queue.lane === lane || queue.lane === "transactional")) return undefined;

    const isBulksTurn = due.includes("bulk") && this.laneTurnsOf(provider).order()[0] === "bulk";
    if (isBulksTurn && this.callsTo(provider).slots.free(state, "bulk") > 0) return undefined;
    const maxCalls = Math.min(
      this.callsTo(provider).slots.free(state, lane),
      Math.ceil(tasks.length / provider.batchSize),
    );
    if (maxCalls < 1 || this.stopping.aborted) return undefined;
    this.laneTurnsOf(provider).served(lane);
    return {
      ...this.hold(provider, state, lane, maxCalls),
      takes: (tenant, task) => !limitsOf(limits, tenant) && !this.holdFor(state, task),
    };
  }

  renew(): Promise<void> {
    return renewLeases(this.services, this.running);
  }

  /**
   * Resolves once the results that are now being written have freed their calls, and a pass has leased into those. It
   * never waits for a provider.
   */
  async caughtUp(lane: Lane): Promise<void> {
    await Promise.allSettled([this.results[lane].allStored(), this.leasing]);
    // A freed call starts the next pass.
    await setImmediate();
    await Promise.allSettled([this.leasing]);
  }

  /** Resolves when every call has returned and its results are stored. */
  async drain(): Promise<void> {
    await Promise.all([...this.calls.values()].map(({ slots }) => slots.allReleased()));
  }

  private async readProviders(db: Queryable): Promise<[Provider, ProviderState][]> {
    const { providers } = this.services;
    const states = await readProviderStates(db, this.providerNames, this.channel);
    return states.map((state) => [providers.get(state.name) as Provider, state]);
  }

  private addSenders(db: Queryable, { name, senders }: ProviderState, ...choices: SenderChoice[][]): Promise<void> {
    const { config } = this.services;
    return addSenderStates(db, name, senders, () => choices.flat().map((each) => senderOf(config, this.channel, each)));
  }

  private holdFor({ senders }: ProviderState, choice: SenderChoice): SenderState | undefined {
    return senders.length > 0 ? holdOn(senders, senderOf(this.services.config, this.channel, choice)) : undefined;
  }

  private holdOnQueue(state: ProviderState, { held }: Queue): SenderState | undefined {
    return held && this.holdFor(state, held);
  }

  /**
   * Whether this provider may now send the tenant's tasks from this queue. Work waits for an earlier provider that is
   * merely busy or slowed. It fails over only from one that is paused or stopped, or that holds its sender.
   */
  private serves({ provider, states }: ProviderInPass, queue: Queue, tenant: string): boolean {
    const limits = queue.tenants.limitsOf(tenant);
    if (limits && (limits.paused || this.rates.isSpent(tenant))) return false;
    for (const name of limits?.providers ?? this.defaultOrder) {
      if (name === provider.name) return true;
      const earlier = states.get(name);
      if (earlier?.status === "ok" && !earlier.paused && !this.holdOnQueue(earlier, queue)) return false;
    }
    return false;
  }

  /** Tries one held sender whose probe is due, with the least tried of its messages, and a receipt before bulk. */
  private async probeSender(current: ProviderInPass, refused: Queue[]): Promise<boolean> {
    const attemptsOf = ({ held }: Queue): number => held?.fewestAttempts ?? 0;
    const queues = refused
      .filter((queue) => this.holdOnQueue(current.state, queue)?.probeDue)
      .sort((a, b) => attemptsOf(a) - attemptsOf(b) || Number(a.lane === "bulk") - Number(b.lane === "bulk"));
    // A probe asks for a call as if it were transactional, or another sender's bulk calls could keep it waiting.
    for (const queue of queues) {
      const outcome = await this.takeFrom(current, queue, "transactional");
      if (outcome !== "found_nothing") return outcome === "progressed";
    }
    return false;
  }

  private async fill(current: ProviderInPass, queues: Queue[]): Promise<boolean> {
    const { provider, state } = current;
    const turns = this.laneTurnsOf(provider);
    for (const lane of turns.order()) {
      if (this.callsTo(provider).slots.free(state, lane) < 1) continue;
      const ordered = this.queues.inOrder(provider.name, lane, queues);
      // A stopped provider is probed with a due task if there is one, since the held ones have been refused before.
      if (state.status !== "ok") ordered.sort((a, b) => Number(a.held !== undefined) - Number(b.held !== undefined));
      for (const queue of ordered) {
        const outcome = await this.takeFrom(current, queue, lane);
        if (outcome === "budget_spent") return false;
        if (outcome === "found_nothing") continue;
        turns.served(lane, this.callsTo(provider).slots.roundsHeld(lane));
        return true;
      }
      turns.served(lane);
    }
    return false;
  }

  /** Leases from one queue, for the tenants whose turn it is, into the calls that are free for `lane`. */
  private async takeFrom(
    current: ProviderInPass,
    queue: Queue,
    lane: Lane,
  ): Promise<"progressed" | "found_nothing" | "budget_spent"> {
    const { services, channel } = this;
    const { provider, state } = current;
    await this.queues.listTenants(queue);
    const probe = state.status !== "ok";
    const probedSender = this.holdOnQueue(state, queue);
    const maxCalls = Math.min(
      this.callsTo(provider).slots.free(state, lane),
      probedSender ? 1 : Number.POSITIVE_INFINITY,
    );
    const wanted = probe || probedSender ? 1 : Math.min(maxCalls * provider.batchSize, MAX_TASKS_PER_LEASE);
    // One more than can be served, to learn whether others are waiting.
    const waiting = queue.tenants.next(provider.name, wanted + 1, (tenant) => this.serves(current, queue, tenant));
    if (maxCalls < 1 || waiting.length === 0) return "found_nothing";

    const { use } = this.hold(provider, state, queue.lane, maxCalls);
    const budget = budgetOf(provider, state);
    const deadline = performance.now() + services.config.lease;
    let maxTasks = 0;
    let tokens: Map<string, number>;
    let leased: LeaseResult = { calls: [], changed: 0, last: undefined, emptied: [] };
    try {
      maxTasks = budget ? await takeBudget(services.db, budget, wanted) : wanted;
      if (maxTasks === 0) return "budget_spent";
      const tenants = waiting.slice(0, maxTasks);
      tokens = await this.rates.take(
        tenants.filter((tenant) => queue.tenants.limitsOf(tenant)?.ratePerSecond),
        maxTasks,
      );
      const turns = tenants
        .map((tenant) => ({ tenant, allowance: tokens.get(tenant) ?? maxTasks }))
        .filter(({ allowance }) => allowance > 0);
      if (turns.length > 0) {
        const source = { channel, lane: queue.lane, essential: queue.essential, heldQueue: queue.held, turns };
        leased = await lease(services, {
          ...source,
          provider,
          maxTasks,
          maxCalls,
          senders: state.senders,
          probe,
          probedSender,
        });
      }
    } finally {
      use(leased.calls, deadline);
    }
    this.leasedInPass += leased.changed;
    queue.tenants.served(provider.name, leased);
    if (leased.changed > 0) this.queues.served(provider.name, queue);
    const tasks = leased.calls.flat().map(({ task }) => task);
    if (budget) await refundBudget(services.db, budget, maxTasks - tasks.length);
    await this.rates.refund(tokens, tasks);

    // A tenant that turned out to have no tasks or no tokens is left out of the next pass, which goes on to the others.
    const someLeftOut = leased.emptied.length > 0 || [...tokens.values()].includes(0);
    return leased.changed > 0 || (someLeftOut && waiting.length > maxTasks) ? "progressed" : "found_nothing";
  }

  private laneTurnsOf(provider: Provider): LaneTurns {
    const turns = this.laneTurns.get(provider) ?? new LaneTurns();
    this.laneTurns.set(provider, turns);
    return turns;
  }

  private hold(provider: Provider, state: ProviderState, lane: Lane, maxCalls: number): Reservation {
    const { channel } = this;
    const release = this.callsTo(provider).slots.hold(lane, maxCalls);
    const use: Reservation["use"] = (calls, deadline) => {
      for (const items of calls) this.start({ channel, provider, items, deadline }, lane, state);
      release();
    };
    return { provider, maxCalls, use };
  }

  private start(call: Call, lane: Lane, state: ProviderState): void {
    const { log, signals } = this.services;
    const { channel, provider, items } = call;
    const release = this.callsTo(provider).slots.hold(lane, 1);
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
    await this.callsTo(provider).make(call, lane, state, (verdicts) => this.results[lane].store(call, verdicts));
    services.signals.emit("completed", { channel, provider: provider.name, tasks: call.items.length });
    if (services.ledger.settings.policies[channel].poll.first === 0) {
      services.signals.emit("work", `confirm:${provider.name}`);
    }
  }

  private callsTo(provider: Provider): ProviderCalls {
    const calls = this.calls.get(provider) ?? new ProviderCalls(this.services, provider);
    this.calls.set(provider, calls);
    return calls;
  }
}
