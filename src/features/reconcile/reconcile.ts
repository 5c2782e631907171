// Compares the shop's own payments with the events, to find the receipts that checkout never asked for.
import type { ReconcileConfig } from "../../config/reconcile.js";
import type { Queryable } from "../../db/database.js";
import { claimTurn } from "../../db/singleton-job.js";
import { identifier } from "../../http/common/schemas.js";
import type { Services } from "../../services.js";
import { readTenants } from "../../tenants/tenants.js";
import { amount } from "../../words.js";
import { redactor } from "../alerts/redact.js";
import { type Payment, type Period, QueryFailure, readPayments } from "./payments.js";
import {
  changeMissing,
  type EventKey,
  findUnrecorded,
  forgetOtherQuery,
  type LastRun,
  MAX_LISTED,
  readLastRun,
  readStillMissing,
  storeRun,
} from "./store.js";

type Parts = Pick<Services, "db" | "config">;

const IDS_A_STATEMENT = 5_000;
const TURN_MS = 10_000;

const nameOf = ({ tenant, eventId }: EventKey): string => JSON.stringify([tenant, eventId]);

/**
 * The last `lookBack` before the grace. After a gap, it is the period of that length that starts where checking stopped.
 * It never starts so early that retention may have forgotten an event's id, which would then look missing.
 */
export function periodToAsk(
  now: number,
  { grace, lookBack }: Pick<ReconcileConfig, "grace" | "lookBack">,
  idsKeptMs: number,
  checkedUntil: number = now,
): Period {
  const latest = now - grace;
  // An event may be recorded a little before its payment's time, and is then forgotten that much sooner.
  const from = Math.max(Math.min(latest - lookBack, checkedUntil), now - idsKeptMs * 0.9);
  return { from, to: Math.min(latest, from + lookBack) };
}

/** The payments that have no event, and what is wrong with the rows that cannot be looked up. */
async function compare(db: Queryable, payments: Payment[]): Promise<{ missing: EventKey[]; problems: string[] }> {
  const named = new Set(payments.map(({ tenant }) => tenant));
  const tenants = await readTenants(db, named);
  const withId = payments.filter(({ id }) => identifier.safeParse(id).success);
  const keys = withId.flatMap(({ id, tenant }) => (tenants.has(tenant) ? [{ tenant, eventId: id as string }] : []));
  const missing = new Map<string, EventKey>();
  for (let start = 0; start < keys.length; start += IDS_A_STATEMENT) {
    for (const key of await findUnrecorded(db, keys.slice(start, start + IDS_A_STATEMENT)))
      missing.set(nameOf(key), key);
  }

  const problems: string[] = [];
  const withoutId = payments.length - withId.length;
  if (withoutId > 0) problems.push(`In ${amount(withoutId, "row")} the id is null, empty or over 200 characters`);
  const unknown = [...named].filter((tenant) => !tenants.has(tenant)).map((tenant) => JSON.stringify(tenant));
  if (unknown.length > 0) {
    problems.push(`It names ${amount(unknown.length, "unknown tenant")}: ${unknown.slice(0, 5).join(", ")}`);
  }
  return { missing: [...missing.values()], problems };
}

/** Says whether there are later payments still to compare. */
async function reconcilePeriod(
  { db, config }: Parts,
  settings: ReconcileConfig,
  last: LastRun | undefined,
  stopping?: AbortSignal,
): Promise<boolean> {
  const now = await db.transaction(async (tx) => tx.now);
  const period = periodToAsk(now, settings, config.retention.idempotencyKeys, last?.checkedUntil?.getTime());
  if (period.from >= period.to) throw new QueryFailure("reconcile.grace is too long for retention.idempotencyKeys");
  const payments = await readPayments(settings, period, stopping);
  const isCutShort = payments.length > settings.maxRows;
  const { missing, problems } = await compare(db, payments);
  if (isCutShort) {
    const limit = amount(settings.maxRows, "row");
    problems.unshift(`It gives over ${limit}: shorten reconcile.lookBack, or raise reconcile.maxRows`);
  }

  // A missing receipt that the query no longer gives has either grown too old for the period, and is still owed, or has
  // stopped being a payment. Asking about the stretch of time that the period has just left behind tells which.
  const known = await readStillMissing(db);
  const given = new Set(missing.map(nameOf));
  const gone = isCutShort ? [] : known.filter((each) => each.inPeriod && !given.has(nameOf(each)));
  const leftBehind = { from: last?.from?.getTime() ?? period.from, to: period.from };
  const older =
    gone.length > 0 && leftBehind.from < leftBehind.to ? await readPayments(settings, leftBehind, stopping) : [];
  const stillOwed = new Set(older.map(({ tenant, id }) => nameOf({ tenant, eventId: id ?? "" })));
  const isAged = (key: EventKey): boolean => older.length > settings.maxRows || stillOwed.has(nameOf(key));

  const knownNames = new Set(known.map(nameOf));
  const found = missing.filter((key) => !knownNames.has(nameOf(key)));
  const room = Math.max(0, MAX_LISTED - known.filter(({ dismissed }) => !dismissed).length);
  // The period does not move on past payments that could not be read or listed.
  const isComplete = !isCutShort && found.length <= room;
  await db.transaction(async (tx) => {
    await storeRun(tx, settings, {
      period,
      checkedUntil: isComplete ? period.to : period.from,
      payments: Math.min(payments.length, settings.maxRows),
      problem: problems.length > 0 ? redactor(config)(problems.join(". ")) : undefined,
    });
    const withdrawn = gone.filter((key) => !isAged(key));
    await changeMissing(tx, { found: found.slice(0, room), aged: gone.filter(isAged), withdrawn });
  });
  return isComplete && period.to < now - settings.grace;
}

/** Compares every payment since the last run. A query that fails is stored as the run's problem. */
export async function runReconcile(parts: Parts, given: ReconcileConfig, stopping?: AbortSignal): Promise<void> {
  const { db, config } = parts;
  const settings = { ...given, url: given.url ?? config.database.url };
  await forgetOtherQuery(db, settings);
  try {
    let isBehind = true;
    while (isBehind && !stopping?.aborted) {
      isBehind = await reconcilePeriod(parts, settings, await readLastRun(db, settings), stopping);
    }
  } catch (error) {
    if (!(error instanceof QueryFailure)) throw error;
    if (!stopping?.aborted) await storeRun(db, settings, { problem: redactor(config)(error.message).slice(0, 500) });
  }
}

/** How often each process asks whether a run is due. */
export function reconcileTurnMs({ every }: ReconcileConfig): number {
  return Math.min(every, TURN_MS);
}

/** Runs in one process, when `every` has passed since the last run. A changed query has no last run, so it runs at once. */
export async function reconcileIfDue(
  parts: Parts & Pick<Services, "worker">,
  settings: ReconcileConfig,
  stopping: AbortSignal,
): Promise<void> {
  const ageMs = await parts.db.transaction(
    async (tx) => tx.now - ((await readLastRun(tx, settings))?.ranAt.getTime() ?? 0),
  );
  if (ageMs < settings.every) return;
  if (await claimTurn(parts, "reconcile", Math.min(settings.every, settings.timeout)))
    await runReconcile(parts, settings, stopping);
}
