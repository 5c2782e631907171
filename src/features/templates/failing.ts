// Which templates are failing, and what they have failed.
import { LRUCache } from "lru-cache";
import { type Database, DEFAULT_TENANT } from "../../db/database.js";
import { iso } from "../../http/common/schemas.js";
import { countRenderFailures } from "../../ledger/store/template-failures.js";
import type { Services } from "../../services.js";
import { readConflicts } from "../../templates/conflicts.js";
import { InvalidTemplateError } from "../../templates/definition.js";
import { fingerprintOf } from "../../templates/fingerprint.js";
import { examplesFor } from "../../templates/folder.js";
import { readDraft, readShop, requireRevision, type Shop } from "./draft.js";
import { sampleProblems } from "./problems.js";
import type { TemplateFailures, TemplateRevision, TemplateSummary } from "./schema.js";

const FAILING_FOR_MS = 86_400_000;

type Needs = Pick<Services, "db" | "config">;

/** A revision never changes, so whether it fails its samples depends only on the settings that it is rendered with. */
const verdicts = new LRUCache<string, boolean>({ max: 10_000 });

async function failsSamples({ db, config }: Needs, listed: TemplateRevision, shop: Shop): Promise<boolean> {
  const { type, revision, createdAt } = listed;
  const key = fingerprintOf([db.schema, db.tenant, type, revision, createdAt, shop]);
  let fails = verdicts.get(key);
  if (fails !== undefined) return fails;
  try {
    const draft = await readDraft(db, type, { revision });
    const { samples } = await examplesFor(type, draft.definition, config.templates);
    fails = (await sampleProblems(draft, samples, shop)).length > 0;
  } catch (error) {
    if (!(error instanceof InvalidTemplateError)) throw error;
    fails = true;
  }
  verdicts.set(key, fails);
  return fails;
}

function countFailures(db: Database): Promise<Awaited<ReturnType<typeof countRenderFailures>> & { now: number }> {
  return db.transaction(async (tx) => ({ ...(await countRenderFailures(tx)), now: tx.now }), {
    snapshot: true,
    byIndex: true,
  });
}

export async function markFailing(services: Needs, latest: readonly TemplateRevision[]): Promise<TemplateSummary[]> {
  const { db, config } = services;
  const shop = await readShop(db, config);
  const { groups, now } = await countFailures(db);
  const conflicts = db.tenant === DEFAULT_TENANT ? await readConflicts(db) : [];
  const marked: TemplateSummary[] = [];
  for (const listed of latest) {
    // Data that its schema refuses is the sender's fault, and not the template's.
    const own = groups.filter(
      ({ type, revision, reason }) => type === listed.type && revision === listed.revision && reason !== "invalid_data",
    );
    const failedLately = own.some(({ lastAt }) => now - lastAt.getTime() < FAILING_FOR_MS);
    marked.push({
      ...listed,
      failing: failedLately || (await failsSamples(services, listed, shop)),
      failedTasks: own.reduce((sum, { count }) => sum + count, 0),
      conflict: conflicts.some(({ type }) => type === listed.type),
    });
  }
  return marked;
}

export async function listTemplateFailures(db: Database, wanted: string): Promise<TemplateFailures> {
  await requireRevision(db, wanted);
  const { groups, isPartial } = await countFailures(db);
  const items = groups
    .filter(({ type }) => type === wanted)
    .map(({ revision, reason, count, lastAt }) => ({ revision, reason, count, lastAt: iso(lastAt) }));
  return { total: items.reduce((sum, { count }) => sum + count, 0), atLeast: isPartial, items };
}
