import type { Role } from "../../config/roles.js";
import { DEFAULT_TENANT, type Transaction } from "../../db/database.js";
import { isUnsent } from "../../ledger/model/states.js";
import type { Task } from "../../ledger/model/task.js";
import { readStates } from "../../monitoring/providers.js";
import type { HeldSender } from "../../monitoring/schema.js";
import { describeHold, readHeldSenders } from "../../monitoring/senders.js";
import { aliveWith, readWorkers } from "../../monitoring/workers.js";
import type { PauseScope } from "../../provider-state/pause-scopes.js";
import { isSameSender, type Sender, type SenderChoice, senderOf } from "../../provider-state/senders.js";
import type { Services } from "../../services.js";
import { readTenant, type Tenant } from "../../tenants/tenants.js";
import { command, inWords, tenantCommand, when } from "../../words.js";
import type { Obstacle } from "./schema.js";

export type ObstacleServices = Pick<Services, "config" | "providers" | "worker">;

// Pauses of the whole installation are stored under the default tenant.
const READ_PAUSES = `
  select scope, key, actor, reason from counterfoil.pauses
  where tenant = 'default' and scope in ('dispatch', 'channel', 'provider')
  union all
  select scope, key, actor, reason from counterfoil.pauses
  where tenant = counterfoil.tenant() and (scope, key) in (('tenant', counterfoil.tenant()), ('batch', $1))`;

interface Pause {
  scope: string;
  key: string;
  actor: string;
  reason: string | null;
}

/** Finds what is holding up open work: a pause, a stopped provider or a missing worker. It reads them all once. */
export class Obstacles {
  private constructor(
    private readonly services: ObstacleServices,
    private readonly now: number,
    private readonly tenant: Tenant,
    private readonly isBoundKey: boolean,
    private readonly pauses: Pause[],
    private readonly states: Awaited<ReturnType<typeof readStates>>,
    private readonly heldSenders: Map<string, HeldSender[]>,
    private readonly workers: Awaited<ReturnType<typeof readWorkers>>,
  ) {}

  static async read(
    tx: Transaction,
    services: ObstacleServices,
    batch: string | null,
    isBoundKey: boolean,
  ): Promise<Obstacles> {
    const tenant = await readTenant(tx);
    const pauses = await tx.query<Pause>(READ_PAUSES, [batch]);
    const states = await readStates(tx, services);
    const heldSenders = await readHeldSenders(tx, services.config);
    return new Obstacles(
      services,
      tx.now,
      tenant,
      isBoundKey,
      pauses,
      states,
      heldSenders,
      await readWorkers(tx, services.worker, []),
    );
  }

  toExpansion(): Obstacle[] {
    return this.missingWorker("expand");
  }

  toTask({ state, channel, batch, nextAt, category, ownFrom }: Task & SenderChoice): Obstacle[] {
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
      ...this.paused("tenant", this.tenant.id),
      ...(nextAt !== null && nextAt <= this.now ? this.tenantRate() : []),
      ...(batch === null ? [] : this.paused("batch", batch)),
      ...this.toProviders(
        this.tenant.providers[channel] ?? providers,
        senderOf(this.services.config, channel, { category, ownFrom }),
      ),
    ];
  }

  private tenantRate(): Obstacle[] {
    const { id, ratePerSecond } = this.tenant;
    if (ratePerSecond === null) return [];
    const description = `The tenant ${id} sends at most ${ratePerSecond} a second, and this waits for its turn`;
    return [
      {
        code: "tenant_rate_limited",
        description,
        command: this.forOperators(`${command("tenants set", id)} --rate-per-second N`),
      },
    ];
  }

  /** A stopped provider, or one that holds the sender, is no obstacle while a later one takes its work. */
  private toProviders(names: string[], sender: Sender): Obstacle[] {
    const found: Obstacle[] = [];
    for (const name of names) {
      const state = this.states.find((each) => each.name === name);
      const paused = this.paused("provider", name);
      found.push(...paused);
      if (!state) {
        const description = `The tenant's provider ${name} is no longer configured`;
        found.push({
          code: "provider_not_configured",
          description,
          command: this.forOperators(command("tenants set", this.tenant.id)),
        });
      }
      if (!state || paused.length > 0) continue;
      const hold = this.heldSenders.get(name)?.find((held) => isSameSender(held, sender));
      if (hold) {
        const description = `${describeHold(name, hold)}. The next probe is due ${when(this.now, Date.parse(hold.probeAt))}`;
        found.push({ code: "sender_held", description, command: this.forOperators("counterfoil doctor") });
        continue;
      }
      const until = state.heldUntil ? when(this.now, state.heldUntil.getTime()) : "now";
      const fault = inWords(state.faultReason ?? "provider_unavailable");
      if (state.status === "ok") {
        const description = `Sending through ${name} is held until ${until}, because ${fault}`;
        return state.heldUntil ? [{ code: "provider_slowed", description, command: null }] : [];
      }
      const description = `Sending through ${name} has stopped, because ${fault}. The next probe is due ${until}`;
      found.push({ code: state.status, description, command: this.forOperators("counterfoil doctor") });
    }
    return found;
  }

  private paused(scope: PauseScope, key: string): Obstacle[] {
    const pause = this.pauses.find((each) => each.scope === scope && each.key === key);
    if (!pause) return [];
    const { tenant, isBoundKey } = this;
    // What an operator wrote about a pause of the whole installation may name another tenant.
    const showsWho = scope === "batch" || scope === "tenant" || (tenant.id === DEFAULT_TENANT && !isBoundKey);
    const who = showsWho ? `${pause.actor}${pause.reason ? `: ${pause.reason}` : ""}` : "an operator";
    const resume = key ? command(`resume ${scope}`, key) : "counterfoil resume dispatch";
    return [
      {
        code: `${scope}_paused`,
        description: `${key ? `The ${scope} ${key}` : "All dispatch"} was paused by ${who}`,
        command: scope === "batch" ? tenantCommand(tenant.id, "resume batch", key) : this.forOperators(resume),
      },
    ];
  }

  /** A key that is bound to a tenant cannot run a command of the whole installation, so it is offered none. */
  private forOperators(suggestion: string): string | null {
    return this.isBoundKey ? null : suggestion;
  }

  private missingWorker(role: Role): Obstacle[] {
    if (aliveWith(this.workers, role) > 0) return [];
    const description = `No worker with the role ${role} is alive`;
    return [{ code: "no_worker", description, command: this.forOperators(`counterfoil serve --roles ${role}`) }];
  }
}
