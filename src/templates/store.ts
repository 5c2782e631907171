import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { DEFAULT_TENANT, type Queryable, type Transaction } from "../db/database.js";
import { compileTemplate } from "./compile.js";
import { InvalidTemplateError, type TemplateDefinition } from "./definition.js";
import type { Template } from "./template.js";

const CACHED_REVISIONS = 200;
const CACHED_TYPES = 50_000;
/** How long after a save another process may still take the revision before it for the latest. */
const LATEST_FOR_MS = 2_000;

const SAVE_FRAGMENTS = `
  insert into counterfoil.fragment_sets (id, fragments, tenant) values ($1, $2::text::jsonb, $3)
  on conflict do nothing returning id`;

const READ_FRAGMENTS = "select fragments from counterfoil.fragment_sets where id = $1";

const READ_DEFINITION = `
  select definition from counterfoil.all_template_revisions where tenant = $1 and type = $2 and revision = $3`;

const FIND_OWN = `
  select tenant, type, revision, counterfoil.to_ms(created_at) as "createdAt"
  from unnest($1::text[], $2::text[], $3::int[]) as wanted (tenant, type, revision)
  join counterfoil.all_template_revisions using (tenant, type, revision)`;

const FIND_LATEST = `
  select wanted.tenant, wanted.type, found.* from unnest($1::text[], $2::text[]) as wanted (tenant, type), lateral (
    select tenant as owner, revision, counterfoil.to_ms(created_at) as "createdAt" from counterfoil.all_template_revisions r
    where r.tenant in (wanted.tenant, 'default') and r.type = wanted.type
      and r.revision = (select counterfoil.latest_revision(wanted.tenant, wanted.type))
    order by r.tenant = 'default' limit 1) found`;

/** Identifies one stored revision. `createdAt` tells it from that of a deleted tenant with the same id. */
interface StoredKey {
  owner: string;
  type: string;
  revision: number;
  createdAt: number | null;
}

export interface LoadedTemplate {
  template: Template;
  revision: number;
  fragmentSet: string;
  /** The tenant that stored the revision. */
  owner: string;
}

/** A revision as an event or a task names it. `tenant` is the event's, which may only have inherited the revision. */
export interface RevisionKey {
  tenant: string;
  type: string;
  revision: number;
}

function keyText({ tenant, type, revision }: RevisionKey): string {
  return `${tenant} ${revision} ${type}`;
}

/** Compiled revisions and fragment sets. Both are immutable, so a cached one is never stale. */
export class TemplateStore {
  private readonly revisions: LRUCache<string, LoadedTemplate> = new LRUCache({ max: CACHED_REVISIONS });
  private readonly fragmentSets: LRUCache<string, readonly string[]> = new LRUCache({ max: CACHED_REVISIONS });
  private readonly latestKeys: LRUCache<string, { key?: StoredKey }> = new LRUCache({
    max: CACHED_TYPES,
    ttl: LATEST_FOR_MS,
    noDeleteOnStaleGet: true,
  });
  private readonly committed: Set<string> = new Set();
  private readonly uncommitted: WeakMap<Transaction, Set<string>> = new WeakMap();
  /**
   * When a tenant's own revision was stored, or null for an inherited one. It is asked anew in each transaction, because
   * a tenant can be deleted and another made with its id, which must not get the first one's templates from the cache.
   */
  private readonly ownedSince: WeakMap<Transaction, Map<string, number | null>> = new WeakMap();

  /** Finds in one query whose revisions these are, where `load` would ask once for each tenant of a page. */
  async prefetch(tx: Transaction, keys: readonly RevisionKey[]): Promise<void> {
    const known = this.ownedSince.get(tx) ?? new Map<string, number | null>();
    const wanted = keys.filter((key) => key.tenant !== DEFAULT_TENANT && !known.has(keyText(key)));
    if (wanted.length === 0) return;
    const columns = (["tenant", "type", "revision"] as const).map((column) => wanted.map((key) => key[column]));
    const own = await tx.query<RevisionKey & { createdAt: number }>(FIND_OWN, columns);
    for (const key of wanted) known.set(keyText(key), null);
    for (const row of own) known.set(keyText(row), row.createdAt);
    this.ownedSince.set(tx, known);
  }

  /**
   * The tenant's revision of that number, or else the default tenant's. It also stores the revision's fragments, which
   * the payloads written in `tx` will name.
   */
  async load(tx: Transaction, tenant: string, type: string, revision: number): Promise<LoadedTemplate | undefined> {
    const key = { tenant, type, revision };
    await this.prefetch(tx, [key]);
    const ownedSince = this.ownedSince.get(tx)?.get(keyText(key)) ?? null;
    const owner = ownedSince === null ? DEFAULT_TENANT : tenant;
    const loaded = await this.compiled(tx, { owner, type, revision, createdAt: ownedSince });
    if (loaded) await this.saveFragments(tx, loaded);
    return loaded;
  }

  /**
   * For each, the template that a new event would get, or undefined if there is none that compiles. The answer may be
   * a moment old unless it is `fresh`, so that recording an event does not cost a query.
   */
  async latest(
    db: Queryable,
    wanted: readonly { tenant: string; type: string }[],
    { fresh }: { fresh: boolean },
  ): Promise<(Template | undefined)[]> {
    // The length tells where the tenant ends, since these come from a request and may hold any character.
    const nameOf = ({ tenant, type }: { tenant: string; type: string }): string => `${tenant.length} ${tenant}${type}`;
    const distinct = new Map(wanted.map((each) => [nameOf(each), each]));
    const known = new Map([...distinct.keys()].map((name) => [name, fresh ? undefined : this.latestKeys.get(name)]));
    const unknown = [...distinct].filter(([name]) => !known.get(name)).map(([, each]) => each);
    if (unknown.length > 0) {
      // The stale answer is renewed first, so that requests during this query use it instead of each asking again.
      for (const name of unknown.map(nameOf))
        this.latestKeys.set(name, this.latestKeys.peek(name, { allowStale: true }));
      const columns = [unknown.map(({ tenant }) => tenant), unknown.map(({ type }) => type)];
      const found = await db.query<StoredKey & { tenant: string }>(FIND_LATEST, columns);
      for (const each of unknown) known.set(nameOf(each), {});
      for (const key of found) known.set(nameOf(key), { key });
      for (const each of unknown) this.latestKeys.set(nameOf(each), known.get(nameOf(each)));
    }
    const templates = new Map<string, Template | undefined>();
    for (const [name, { key } = {}] of known) {
      try {
        templates.set(name, key && (await this.compiled(db, key))?.template);
      } catch (error) {
        if (!(error instanceof InvalidTemplateError)) throw error;
      }
    }
    return wanted.map((each) => templates.get(nameOf(each)));
  }

  /** After a save, so that this process checks the very next event against the new revision. */
  forgetLatest(): void {
    this.latestKeys.clear();
  }

  async fragments(db: Queryable, id: string): Promise<readonly string[] | undefined> {
    const known = this.fragmentSets.get(id);
    if (known) return known;
    const [stored] = await db.query<{ fragments: string[] }>(READ_FRAGMENTS, [id]);
    if (stored) this.fragmentSets.set(id, stored.fragments);
    return stored?.fragments;
  }

  private async compiled(
    db: Queryable,
    { owner, type, revision, createdAt }: StoredKey,
  ): Promise<LoadedTemplate | undefined> {
    const cacheKey = `${owner === DEFAULT_TENANT ? "" : createdAt} ${keyText({ tenant: owner, type, revision })}`;
    const cached = this.revisions.get(cacheKey);
    if (cached) return cached;
    const [stored] = await db.query<{ definition: TemplateDefinition }>(READ_DEFINITION, [owner, type, revision]);
    if (!stored) return undefined;
    // Concurrent requests all miss the cache, and another may have compiled the revision during the query.
    const meanwhile = this.revisions.get(cacheKey);
    if (meanwhile) return meanwhile;
    const template = compileTemplate(stored.definition);
    // A tenant's fragments are erased with it, so no other tenant, nor a later one with its id, may share the set.
    const salt = owner === DEFAULT_TENANT ? "" : cacheKey;
    const digest = createHash("sha256")
      .update(salt + JSON.stringify(template.fragments))
      .digest("base64url");
    const loaded = { template, revision, owner, fragmentSet: digest.slice(0, 16) };
    this.revisions.set(cacheKey, loaded);
    return loaded;
  }

  private async saveFragments(tx: Transaction, { fragmentSet, template, owner }: LoadedTemplate): Promise<void> {
    const insertedHere = this.uncommitted.get(tx) ?? new Set<string>();
    if (this.committed.has(fragmentSet) || insertedHere.has(fragmentSet)) return;
    const inserted = await tx.query(SAVE_FRAGMENTS, [fragmentSet, JSON.stringify(template.fragments), owner]);
    // The transaction that inserts a set may yet roll back, so the set counts as stored only once a later one finds it.
    if (inserted.length > 0) this.uncommitted.set(tx, insertedHere.add(fragmentSet));
    else this.committed.add(fragmentSet);
  }
}
