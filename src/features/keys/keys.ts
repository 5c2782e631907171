import { randomBytes } from "node:crypto";
import { type Actor, audit } from "../../audit.js";
import type { Database, Queryable } from "../../db/database.js";
import { iso } from "../../http/shared/schemas.js";
import { sameSecret } from "../../providers/callbacks.js";
import { notFound, Refused } from "../../refused.js";
import type { Services } from "../../services.js";
import { sha256 } from "../../sha256.js";
import type { ApiKey, KeyInput, NewKey, Scope } from "./schema.js";

/** The key from the configuration has a name that no stored key can have. */
export const CONFIGURED_KEY = "(configured)";

export interface Caller {
  keyName: string;
  scope: Scope;
}

type KeyRow = KeyInput & { id: number; createdAt: Date; revokedAt: Date | null };

const COLUMNS = `id, name, scope, created_at as "createdAt", revoked_at as "revokedAt"`;

const CREATE = `
  insert into counterfoil.api_keys (name, scope, key_hash, created_at)
  select $1, $2, $3, counterfoil.now() where not ($4 and exists (select from counterfoil.api_keys))
  on conflict do nothing returning ${COLUMNS}`;

const LIST = `select ${COLUMNS} from counterfoil.api_keys where id < $1 order by id desc limit $2`;

const REVOKE = `
  update counterfoil.api_keys set revoked_at = counterfoil.now() where name = $1 and revoked_at is null
  returning ${COLUMNS}`;

const FIND = `select name as "keyName", scope from counterfoil.api_keys where key_hash = $1 and revoked_at is null`;

/** A key is 192 random bits, so a fast hash is enough. */
export function hashKey(key: string): Buffer {
  return sha256(key);
}

function viewOf(row: KeyRow): ApiKey {
  return { ...row, createdAt: iso(row.createdAt), revokedAt: iso(row.revokedAt) };
}

async function insertKey(db: Queryable, { name, scope }: KeyInput, onlyIfFirst: boolean): Promise<NewKey | undefined> {
  const key = `cf_${randomBytes(24).toString("hex")}`;
  const [row] = await db.query<KeyRow>(CREATE, [name, scope, hashKey(key), onlyIfFirst]);
  return row && { ...viewOf(row), key };
}

export function createKey(db: Database, input: KeyInput, actor: Actor): Promise<NewKey> {
  return db.transaction(async (tx) => {
    const created = await insertKey(tx, input, false);
    if (!created)
      throw new Refused(
        "conflict",
        "name_taken",
        `A key named ${input.name} exists; revoke it, or choose another name`,
      );
    await audit(tx, actor, { action: "key.create", details: input });
    return created;
  });
}

/** Makes an admin key for a database that has never had any key. */
export async function createFirstKey(db: Database): Promise<string | undefined> {
  return (await insertKey(db, { name: "first", scope: "admin" }, true))?.key;
}

export async function listKeys(db: Database, before: number, limit: number): Promise<ApiKey[]> {
  return (await db.query<KeyRow>(LIST, [before, limit])).map(viewOf);
}

export function revokeKey(db: Database, name: string, actor: Actor): Promise<ApiKey> {
  return db.transaction(async (tx) => {
    const [row] = await tx.query<KeyRow>(REVOKE, [name]);
    if (!row) throw notFound(`live key named ${name}`);
    await audit(tx, actor, { action: "key.revoke", details: { name } });
    return viewOf(row);
  });
}

/** Asks the database every time, so that a revocation holds at once on every server. */
export async function findCaller({ db, config }: Services, key: string): Promise<Caller | undefined> {
  const { adminKey } = config.http;
  if (adminKey && sameSecret(key, adminKey)) return { keyName: CONFIGURED_KEY, scope: "admin" };
  return (await db.query<Caller>(FIND, [hashKey(key)]))[0];
}
