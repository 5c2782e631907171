import type { Queryable } from "../db/database.js";
import type { FailureReason, UncertainReason, Verdict } from "../providers/verdict.js";
import type { Services } from "../services.js";
import type { Provider } from "./providers.js";

const FIRST_SLOWDOWN_MS = 100;
/** A task waits for the whole of a Retry-After, but the provider is held back by one for at most this long. */
const MAX_HOLD_MS = 900_000;

export interface ProviderFault {
  account: boolean;
  reason: FailureReason | UncertainReason | "adapter_failed";
  code?: string;
  retryAfterMs?: number;
}

const REGISTER = `
  insert into counterfoil.provider_states (name) select unnest($1::text[]) order by 1 on conflict do nothing`;

const RECORD_FAULT = `
  with before as (
    select status, case
        when $2 then 'account_paused'
        when status = 'ok' and failures + 1 >= $3 then 'breaker_open'
        else status end as next_status
    from counterfoil.provider_states where name = $1 for update)
  update counterfoil.provider_states state
  set failures = least(failures + 1, 1000000), status = next_status,
    status_since = case when next_status = before.status then status_since else counterfoil.now() end,
    hold_until = greatest(hold_until, counterfoil.now() + interval '1 millisecond' * greatest($5::float8,
      case when next_status = 'ok' then least($4::float8, $6::float8 * 2 ^ least(failures, 20)) else $4::float8 end)),
    fault_reason = $7, fault_code = $8, fault_at = counterfoil.now()
  from before where name = $1
  returning state.status, state.status <> before.status as changed`;

// Only a probe closes the breaker, because any other success comes from a request that began before it opened.
const RECORD_SUCCESS = `
  update counterfoil.provider_states
  set failures = 0, status = 'ok', hold_until = case when status = 'ok' then hold_until end,
    status_since = case when status = 'ok' then status_since else counterfoil.now() end
  where name = $1 and case when status = 'ok' then failures > 0 else $2 end`;

const CLAIM_PROBE = `
  update counterfoil.provider_states set hold_until = counterfoil.now() + $2 * interval '1 millisecond'
  where name = (
    select name from counterfoil.provider_states
    where name = $1 and status <> 'ok' and hold_until <= counterfoil.now() for update skip locked)
  returning name`;

export async function registerProviders(db: Queryable, names: string[]): Promise<void> {
  await db.query(REGISTER, [names]);
}

/** What one call says of its provider: a fault only if no message in it got an answer of its own. */
export function healthOf(verdicts: Verdict[]): ProviderFault | "working" | undefined {
  let fault: ProviderFault | undefined;
  for (const verdict of verdicts) {
    if (verdict.status === "uncertain") fault ??= { account: false, reason: verdict.reason, code: verdict.code };
    else if (verdict.status !== "failed") return "working";
    else if (verdict.class === "account") fault = { ...verdict, account: true };
    else if (verdict.class === "transient_provider") fault ??= { ...verdict, account: false };
    else if (verdict.reason !== "lease_lapsed") return "working";
  }
  return fault;
}

/** Slows the provider down; opens its breaker when faults persist; pauses it at once for its account. */
export async function recordFault(
  { db, log }: Pick<Services, "db" | "log">,
  provider: Provider,
  fault: ProviderFault,
): Promise<void> {
  const [state] = await db.query<{ status: string; changed: boolean }>(RECORD_FAULT, [
    provider.name,
    fault.account,
    provider.breaker.failures,
    provider.breaker.probeEvery,
    Math.min(fault.retryAfterMs ?? 0, MAX_HOLD_MS),
    FIRST_SLOWDOWN_MS,
    fault.reason,
    fault.code,
  ]);
  if (!state?.changed) return;
  const details = { provider: provider.name, status: state.status, reason: fault.reason, code: fault.code };
  log.error(details, "Stopped sending through a provider, until a probe succeeds");
}

export async function recordSuccess(
  { db, log }: Pick<Services, "db" | "log">,
  provider: Provider,
  wasProbe: boolean,
): Promise<void> {
  await db.query(RECORD_SUCCESS, [provider.name, wasProbe]);
  if (wasProbe) log.info({ provider: provider.name }, "A probe succeeded; sending through the provider again");
}

/** True for the one worker that gets to try a stopped provider now. */
export async function claimProbe(db: Queryable, provider: Provider): Promise<boolean> {
  return (await db.query(CLAIM_PROBE, [provider.name, provider.breaker.probeEvery])).length > 0;
}
