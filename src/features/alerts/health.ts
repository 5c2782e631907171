// How requests to each destination have been going, so that one that fails can be reported by the others.
import type { Config } from "../../config/config.js";
import type { Queryable } from "../../db/database.js";
import { iso } from "../../http/common/schemas.js";
import { type Failure, type Target, targetOf } from "./destination.js";
import type { AlertDestinationStatus } from "./schema.js";

/** One lost request is not worth a finding. */
const FAILURES_REPORTED = 3;

export interface Health {
  isFailing: boolean;
  failingSince: Date | null;
  lastError: string | null;
  lastSuccessAt: Date | null;
  waiting: number;
  open: string[];
}

// When a destination's URL or keys have changed, its record of failures is reset, and all its waiting messages are due
// at once.
const REGISTER = `
  with retried as (
    update counterfoil.alert_messages set next_at = counterfoil.now(), attempts = 0
    where destination = $1 and exists (select from counterfoil.alert_destinations where name = $1 and target <> $2))
  insert into counterfoil.alert_destinations as known (name, target, used_at) values ($1, $2, counterfoil.now())
  on conflict (name) do update set target = $2, used_at = excluded.used_at,
    failures = case when known.target = $2 then known.failures else 0 end,
    failing_since = case when known.target = $2 then known.failing_since end,
    last_error = case when known.target = $2 then known.last_error end,
    last_success_at = case when known.target = $2 then known.last_success_at end`;

const SUCCEEDED = `
  update counterfoil.alert_destinations set failures = 0, failing_since = null, last_success_at = counterfoil.now()
  where name = $1`;

const FAILED = `
  update counterfoil.alert_destinations
  set failures = greatest(failures + 1, $3), failing_since = coalesce(failing_since, counterfoil.now()), last_error = $2
  where name = $1`;

const READ = `
  select failures >= ${FAILURES_REPORTED} or messages.refused > 0 as "isFailing", failing_since as "failingSince",
    last_error as "lastError", last_success_at as "lastSuccessAt", messages.waiting,
    array(
      select state -> 'content' ->> 'code' from counterfoil.alerts
      where destination = $1 and state ->> 'content' is not null and state ->> 'endedAt' is null order by 1) as open
  from counterfoil.alert_destinations, (
    select count(*) as waiting, count(*) filter (where next_at is null) as refused
    from counterfoil.alert_messages where destination = $1) messages
  where name = $1 and target = $2`;

const UNUSED: Health = {
  isFailing: false,
  failingSince: null,
  lastError: null,
  lastSuccessAt: null,
  waiting: 0,
  open: [],
};

/** In a transaction, it also locks the destination against any other process that decides what to tell it. */
export async function register(db: Queryable, { name, target }: Target): Promise<void> {
  await db.query(REGISTER, [name, target]);
}

export async function recordOutcome(db: Queryable, destination: Target, failure: Failure | undefined): Promise<void> {
  await register(db, destination);
  if (failure) await db.query(FAILED, [destination.name, failure.error, failure.isFinal ? FAILURES_REPORTED : 1]);
  else await db.query(SUCCEEDED, [destination.name]);
}

export async function readHealth(db: Queryable, { name, target }: Target): Promise<Health> {
  return (await db.query<Health>(READ, [name, target]))[0] ?? UNUSED;
}

export async function readDestinations(db: Queryable, { alerts }: Config): Promise<AlertDestinationStatus[]> {
  const statuses: AlertDestinationStatus[] = [];
  for (const [name, settings] of Object.entries(alerts)) {
    const { isFailing, lastSuccessAt, lastError, waiting, open } = await readHealth(db, targetOf(name, settings));
    const status = isFailing ? "failing" : lastSuccessAt ? "ok" : "untested";
    const { type, minSeverity } = settings;
    statuses.push({ name, type, minSeverity, status, open, waiting, lastSuccessAt: iso(lastSuccessAt), lastError });
  }
  return statuses;
}
