import type { Role } from "../../config/roles.js";
import type { Transaction } from "../../db/database.js";
import { isUnsent } from "../../ledger/model/states.js";
import type { Task } from "../../ledger/model/task.js";
import { readStates } from "../../monitoring/providers.js";
import type { HeldSender } from "../../monitoring/schema.js";
import { describeHold, readHeldSenders } from "../../monitoring/senders.js";
import { aliveWith, readWorkers } from "../../monitoring/workers.js";
import { isSameSender, type Sender, senderOf } from "../../provider-state/senders.js";
import type { Services } from "../../services.js";
import { command, inWords, when } from "../../words.js";
import type { Obstacle } from "./schema.js";

const READ_PAUSES = `
  select scope, key, actor, reason from counterfoil.pauses where scope <> 'batch'
  union all
  select scope, key, actor, reason from counterfoil.pauses where scope = 'batch' and key = $1`;

interface Pause {
  scope: string;
  key: string;
  actor: string;
  reason: string | null;
}

/** Finds what is holding up open work: a pause, a stopped provider or a missing worker. It reads them all once. */
export class Obstacles {
  private constructor(
    private readonly services: Services,
    private readonly now: number,
    private readonly pauses: Pause[],
    private readonly states: Awaited<ReturnType<typeof readStates>>,
    private readonly heldSenders: Map<string, HeldSender[]>,
    private readonly workers: Awaited<ReturnType<typeof readWorkers>>,
  ) {}

  static async read(tx: Transaction, services: Services, batch: string | null): Promise<Obstacles> {
    const pauses = await tx.query<Pause>(READ_PAUSES, [batch]);
    const states = await readStates(tx, services);
    const heldSenders = await readHeldSenders(tx, services.config);
    return new Obstacles(services, tx.now, pauses, states, heldSenders, await readWorkers(tx, services.worker, []));
  }

  toExpansion(): Obstacle[] {
    return this.missingWorker("expand");
  }

  toTask({ state, channel, batch, nextAt, category }: Task & { category: string }): Obstacle[] {
    if (state === "accepted" || state === "uncertain") return nextAt === null ? [] : this.missingWorker("confirm");
    if (!isUnsent(state)) return [];
    const providers = this.services.config.channels[channel]?.providers;
    if (!providers) {
      return [{ code: "channel_not_configured", description: `${channel} is no longer configured`, command: null }];
    }
    return [
      ...this.missingWorker("dispatch"),
      ...this.paused("dispatch", ""),
      ...this.paused("channel", channel),
      ...(batch === null ? [] : this.paused("batch", batch)),
      ...this.toProviders(providers, senderOf(this.services.config, channel, category)),
    ];
  }

  /** A stopped provider, or one that holds the sender, is no obstacle while a later one takes its work. */
  private toProviders(names: string[], sender: Sender): Obstacle[] {
    const found: Obstacle[] = [];
    for (const name of names) {
      const state = this.states.find((each) => each.name === name);
      const paused = this.paused("provider", name);
      found.push(...paused);
      if (!state || paused.length > 0) continue;
      const hold = this.heldSenders.get(name)?.find((held) => isSameSender(held, sender));
      if (hold) {
        const description = `${describeHold(name, hold)}. The next probe is due ${when(this.now, Date.parse(hold.probeAt))}`;
        found.push({ code: "sender_held", description, command: "counterfoil doctor" });
        continue;
      }
      const until = state.heldUntil ? when(this.now, state.heldUntil.getTime()) : "now";
      const fault = inWords(state.faultReason ?? "provider_unavailable");
      if (state.status === "ok") {
        const description = `Sending through ${name} is held until ${until}, because ${fault}`;
        return state.heldUntil ? [{ code: "provider_slowed", description, command: null }] : [];
      }
      const description = `Sending through ${name} has stopped, because ${fault}. The next probe is due ${until}`;
      found.push({ code: state.status, description, command: "counterfoil doctor" });
    }
    return found;
  }

  private paused(scope: "dispatch" | "channel" | "provider" | "batch", key: string): Obstacle[] {
    return this.pauses
      .filter((pause) => pause.scope === scope && pause.key === key)
      .map(({ actor, reason }) => ({
        code: `${scope}_paused`,
        description: `${key ? `The ${scope} ${key}` : "All dispatch"} was paused by ${actor}${reason ? `: ${reason}` : ""}`,
        command: key ? command(`resume ${scope}`, key) : "counterfoil resume dispatch",
      }));
  }

  private missingWorker(role: Role): Obstacle[] {
    if (aliveWith(this.workers, role) > 0) return [];
    const description = `No worker with the role ${role} is alive`;
    return [{ code: "no_worker", description, command: `counterfoil serve --roles ${role}` }];
  }
}
