// Checks events against their templates' schemas before they are stored. An event that is recorded by SQL, or that
// slips past while a schema is new, is checked when it is expanded instead.
import type { Queryable } from "../../db/database.js";
import { Pacer } from "../../db/pacing.js";
import { isObject } from "../../templates/data-schema/resolve.js";
import type { TemplateStore } from "../../templates/store.js";
import type { DataProblem } from "../../templates/template.js";

const MAX_ID_LENGTH = 400;

const ALREADY_STORED = `
  select n - 1 as index from unnest($1::text[], $2::text[]) with ordinality as wanted (tenant, id, n)
  where exists (select from counterfoil.all_events e where e.tenant = wanted.tenant and e.id = wanted.id)`;

interface Candidate {
  /** Its place in the request. */
  position: number;
  tenant: string;
  type: string;
  id: string;
  data: Record<string, unknown>;
}

function isName(value: unknown): value is string {
  return typeof value === "string" && value.length <= MAX_ID_LENGTH;
}

/** Leaves out an event with content of its own, and one so malformed that the database has a better answer for it. */
function candidateOf(event: unknown, position: number, ownTenant: string): Candidate[] {
  if (!isObject(event) || (event.content ?? null) !== null) return [];
  const { id, type } = event;
  const tenant = event.tenant ?? ownTenant;
  // The database takes [] as an empty map too, which is how PHP writes one.
  const data = Array.isArray(event.data) && event.data.length === 0 ? {} : (event.data ?? {});
  return isName(id) && isName(type) && isName(tenant) && isObject(data) ? [{ position, tenant, type, id, data }] : [];
}

async function failing(
  { db, templates }: { db: Queryable; templates: TemplateStore },
  candidates: Candidate[],
  fresh: boolean,
): Promise<(Candidate & { found: DataProblem })[]> {
  const latest = await templates.latest(db, candidates, { fresh });
  const failed: (Candidate & { found: DataProblem })[] = [];
  const pacer = new Pacer();
  for (const [index, candidate] of candidates.entries()) {
    const found = latest[index]?.checkData?.(candidate.data);
    if (found) failed.push({ ...candidate, found });
    await pacer.giveWay();
  }
  return failed;
}

/** By position, the events whose data their schema refuses. Those that are undefined in `events` are not looked at. */
export async function findInvalidData(
  services: { db: Queryable; templates: TemplateStore },
  events: readonly unknown[],
): Promise<Map<number, DataProblem>> {
  const candidates = events.flatMap((event, position) => candidateOf(event, position, services.db.tenant));
  const suspected = await failing(services, candidates, false);
  if (suspected.length === 0) return new Map();

  // The cache may be a moment old, and a refusal by a schema that has since been replaced would lose a message.
  const failed = await failing(services, suspected, true);
  // A repeat must still be answered as one, although the schema has become stricter since the event was stored.
  const ids = [failed.map(({ tenant }) => tenant), failed.map(({ id }) => id)];
  const stored = new Set((await services.db.query<{ index: number }>(ALREADY_STORED, ids)).map(({ index }) => index));
  return new Map(failed.filter((_, index) => !stored.has(index)).map(({ position, found }) => [position, found]));
}
