import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Queryable, Transaction } from "../db/database.js";
import { compileTemplate } from "./compile.js";
import { readRevision } from "./revisions.js";
import type { Template } from "./template.js";

const CACHED_REVISIONS = 200;

const SAVE_FRAGMENTS = `
  insert into counterfoil.fragment_sets values ($1, $2::text::jsonb) on conflict do nothing returning id`;

const READ_FRAGMENTS = "select fragments from counterfoil.fragment_sets where id = $1";

export interface LoadedTemplate {
  template: Template;
  revision: number;
  fragmentSet: string;
}

/** Compiled revisions and fragment sets. Both are immutable, so a cached one is never stale. */
export class TemplateStore {
  private readonly revisions: LRUCache<string, LoadedTemplate> = new LRUCache({ max: CACHED_REVISIONS });
  private readonly fragmentSets: LRUCache<string, readonly string[]> = new LRUCache({ max: CACHED_REVISIONS });
  private readonly committed: Set<string> = new Set();
  private readonly uncommitted: WeakMap<Transaction, Set<string>> = new WeakMap();

  /** Also stores its fragments, which the payloads written in `tx` will name. */
  async load(tx: Transaction, type: string, revision: number): Promise<LoadedTemplate | undefined> {
    const key = `${revision} ${type}`;
    let loaded = this.revisions.get(key);
    if (!loaded) {
      const stored = await readRevision(tx, type, { revision });
      if (!stored) return undefined;
      const template = compileTemplate(stored.definition);
      const digest = createHash("sha256").update(JSON.stringify(template.fragments)).digest("base64url");
      loaded = { template, revision, fragmentSet: digest.slice(0, 16) };
      this.revisions.set(key, loaded);
    }
    await this.saveFragments(tx, loaded);
    return loaded;
  }

  async fragments(db: Queryable, id: string): Promise<readonly string[] | undefined> {
    const known = this.fragmentSets.get(id);
    if (known) return known;
    const [stored] = await db.query<{ fragments: string[] }>(READ_FRAGMENTS, [id]);
    if (stored) this.fragmentSets.set(id, stored.fragments);
    return stored?.fragments;
  }

  private async saveFragments(tx: Transaction, { fragmentSet, template }: LoadedTemplate): Promise<void> {
    const insertedHere = this.uncommitted.get(tx) ?? new Set<string>();
    if (this.committed.has(fragmentSet) || insertedHere.has(fragmentSet)) return;
    const inserted = await tx.query(SAVE_FRAGMENTS, [fragmentSet, JSON.stringify(template.fragments)]);
    // The transaction that inserts a set may yet roll back, so only a later one can vouch for it.
    if (inserted.length > 0) this.uncommitted.set(tx, insertedHere.add(fragmentSet));
    else this.committed.add(fragmentSet);
  }
}
