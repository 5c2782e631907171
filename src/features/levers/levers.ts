import { type Actor, actorName, audit } from "../../audit.js";
import { configuredChannels } from "../../config/config.js";
import type { Queryable, Transaction } from "../../db/database.js";
import { channelsOf, readStates } from "../../monitoring/providers.js";
import { type PauseScope, pause } from "../../provider-state/pauses.js";
import type { Provider } from "../../provider-state/providers.js";
import { probeSendersNow } from "../../provider-state/senders.js";
import { invalid, notFound } from "../../refused.js";
import type { Services } from "../../services.js";
import { batchStatus } from "../status/status.js";
import { readPauses } from "./pauses.js";
import type { LeverResult, LeverState, LimitsRequest, PauseRequest } from "./schema.js";

type Parts = Pick<Services, "db" | "config" | "providers">;

const RESUME = "delete from counterfoil.pauses where scope = $1 and key = $2 returning scope";

const PROBE_NOW = `
  update counterfoil.provider_states set hold_until = counterfoil.now()
  where name = $1 and (status <> 'ok' or hold_until > counterfoil.now()) returning name`;

const SET_LIMITS = `
  with wanted as (
    select case when $2 then $3::float8 else rate_per_second end as rate,
      case when $4 then $5::int else concurrency end as calls,
      case when $6 then $7::float8 else polls_per_second end as polls
    from counterfoil.provider_states where name = $1 for update)
  update counterfoil.provider_states set rate_per_second = rate, concurrency = calls, polls_per_second = polls
  from wanted where name = $1 and (rate_per_second, concurrency, polls_per_second) is distinct from (rate, calls, polls)
  returning name`;

function limitOf(
  override: number | null,
  configured: number | undefined,
): LeverState["providers"][number]["concurrency"] {
  return { value: override ?? configured ?? null, configured: configured ?? null, overridden: override !== null };
}

export async function readLevers(db: Queryable, services: Parts): Promise<LeverState> {
  const pauses = await readPauses(db);
  return {
    pauses,
    providers: (await readStates(db, services)).map(({ name, status, ratePerSecond, concurrency, pollsPerSecond }) => {
      const provider = services.providers.get(name) as Provider;
      return {
        name,
        channels: channelsOf(services.config, name),
        status,
        paused: pauses.some(({ scope, key }) => scope === "provider" && key === name),
        ratePerSecond: limitOf(ratePerSecond, provider.ratePerSecond),
        concurrency: limitOf(concurrency, provider.concurrency),
        pollsPerSecond: limitOf(pollsPerSecond, provider.pollsPerSecond),
      };
    }),
  };
}

function keyOf({ scope, key }: PauseRequest): string {
  if (scope === "dispatch" && key !== undefined) throw invalid("key", "is left out when the scope is dispatch");
  if (scope !== "dispatch" && key === undefined) throw invalid("key", `must name the ${scope}`);
  return key ?? "";
}

/** A mistyped name must not look like a pause that worked. */
async function requireKnown({ db, config, providers }: Parts, scope: PauseScope, key: string): Promise<void> {
  if (scope === "batch") await batchStatus(db, key);
  if (scope !== "channel" && scope !== "provider") return;
  const known: string[] = scope === "channel" ? configuredChannels(config) : [...providers.keys()];
  if (!known.includes(key)) throw notFound(`${scope} ${key}. This server has ${known.join(", ")}`);
}

/** Only a change is audited, so that repeating a request is harmless. */
async function applyChange(
  services: Parts,
  actor: Actor,
  entry: { action: string; details: Record<string, unknown> },
  change: (tx: Transaction) => Promise<boolean>,
): Promise<LeverResult> {
  return services.db.transaction(async (tx) => {
    const changed = await change(tx);
    if (changed) await audit(tx, actor, entry);
    return { ...(await readLevers(tx, services)), changed };
  });
}

function entryFor(verb: string, scope: PauseScope, key: string): { action: string; details: Record<string, string> } {
  return { action: `${scope}.${verb}`, details: key ? { [scope]: key } : {} };
}

export async function pauseSending(services: Parts, request: PauseRequest, actor: Actor): Promise<LeverResult> {
  const { scope } = request;
  const key = keyOf(request);
  await requireKnown(services, scope, key);
  return applyChange(services, actor, entryFor("pause", scope, key), (tx) =>
    pause(tx, { scope, key, actor: actorName(actor), reason: actor.reason }),
  );
}

export async function resumeSending(services: Parts, request: PauseRequest, actor: Actor): Promise<LeverResult> {
  const { scope } = request;
  const key = keyOf(request);
  const result = await applyChange(services, actor, entryFor("resume", scope, key), async (tx) => {
    const resumed = await tx.query(RESUME, [scope, key]);
    const probing = scope === "provider" ? await tx.query(PROBE_NOW, [key]) : [];
    const probingSenders = scope === "provider" && (await probeSendersNow(tx, key));
    return resumed.length + probing.length > 0 || probingSenders;
  });
  // Afterwards, so that a pause can still be lifted once its provider has left the configuration.
  if (!result.changed) await requireKnown(services, scope, key);
  return result;
}

export async function setLimits(
  services: Parts,
  provider: string,
  request: LimitsRequest,
  actor: Actor,
): Promise<LeverResult> {
  await requireKnown(services, "provider", provider);
  const { ratePerSecond, concurrency, pollsPerSecond } = request;
  const values = [ratePerSecond, concurrency, pollsPerSecond].flatMap((limit) => [limit !== undefined, limit]);
  const entry = { action: "provider.limit", details: { provider, ratePerSecond, concurrency, pollsPerSecond } };
  return applyChange(
    services,
    actor,
    entry,
    async (tx) => (await tx.query(SET_LIMITS, [provider, ...values])).length > 0,
  );
}
