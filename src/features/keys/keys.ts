import { createHmac, randomBytes } from "node:crypto";
import { type Actor, audit } from "../../audit.js";
import { Batcher } from "../../db/batcher.js";
import { ALL_TENANTS, type Database, type Queryable } from "../../db/database.js";
import { type Dated, iso } from "../../http/common/schemas.js";
import { sameSecret } from "../../providers/callbacks.js";
import { notFound, Refused } from "../../refused.js";
import type { Services } from "../../services.js";
import { sha256 } from "../../sha256.js";
import { tenantExists, unknownTenant } from "../../tenants/tenants.js";
import type { ApiKey, KeyInput, NewKey, Scope } from "./schema.js";

/** The key from the configuration has a name that no stored key can have. */
export const CONFIGURED_KEY = "(configured)";

const KEY_BYTES = 24;
const MAX_LOOK_UP_WAIT_MS = 250;

export interface Caller {
  keyName: string;
  scope: Scope;
  /** The tenant that the key is bound to, or null for a key of the whole installation. */
  tenant: string | null;
}

/** `index` is its place among the keys that were asked for. */
type FoundKey = Omit<Caller, "keyName"> & { index: number; name: string };

type KeyRow = Dated<ApiKey, "createdAt" | "revokedAt">;

const COLUMNS = `id, name, scope, tenant, created_at as "createdAt", revoked_at as "revokedAt"`;

const CREATE = `
  insert into counterfoil.api_keys (name, scope, key_hash, created_at, tenant)
  select $1, $2, $3, counterfoil.now(), $5 where not ($4 and exists (select from counterfoil.api_keys))
  on conflict do nothing returning ${COLUMNS}`;

const READ_SECRET = "select value from counterfoil.secrets where name = 'keys'";

const FIND_JUST_CREATED = `
  select ${COLUMNS} from counterfoil.api_keys
  where key_hash = $1 and revoked_at is null and created_at > counterfoil.now() - interval '1 hour'`;

// Locked, so that two admins who revoke each other's keys cannot both succeed.
const LOCK_ADMIN_KEYS = `
  select name from counterfoil.api_keys where scope = 'admin' and tenant is null and revoked_at is null
  order by id for update`;

const LIST = `
  select ${COLUMNS} from counterfoil.api_keys where id < $1 and ($3::text is null or tenant = $3) order by id desc limit $2`;

const REVOKE = `
  update counterfoil.api_keys set revoked_at = counterfoil.now()
  where name = $1 and tenant is not distinct from $2 and revoked_at is null
  returning ${COLUMNS}`;

/**
 * The condition under which a row of `api_keys` authenticates a request or a session. A tenant's keys stop working when
 * its erasure begins.
 */
export const KEY_IS_LIVE = `
  revoked_at is null
  and (tenant is null or (select erasing_since is null from counterfoil.tenants where tenants.id = api_keys.tenant))`;

const FIND = `
  select array_position($1::bytea[], key_hash) - 1 as index, name, scope, tenant from counterfoil.api_keys
  where key_hash = any($1::bytea[]) and ${KEY_IS_LIVE}`;

/** A key is 192 random bits, so a fast hash is enough. */
export function hashKey(key: string): Buffer {
  return sha256(key);
}

function viewOf(row: KeyRow): ApiKey {
  return { ...row, createdAt: iso(row.createdAt), revokedAt: iso(row.revokedAt) };
}

function keyOf(bytes: Buffer): string {
  return `cf_${bytes.toString("hex", 0, KEY_BYTES)}`;
}

/** Only a key's hash is stored, so the way to show it again after a lost answer is to derive it from the request. */
async function keyForRequest(db: Queryable, request: (string | undefined)[]): Promise<string> {
  const [secret] = (await db.query(READ_SECRET)) as [{ value: string }];
  return keyOf(createHmac("sha256", secret.value).update(JSON.stringify(request)).digest());
}

async function insertKey(
  db: Queryable,
  { name, scope, tenant }: KeyInput,
  key: string,
  onlyIfFirst: boolean,
): Promise<NewKey | undefined> {
  const [row] = await db.query<KeyRow>(CREATE, [name, scope, hashKey(key), onlyIfFirst, tenant]);
  return row && { ...viewOf(row), key };
}

export function createKey(db: Database, input: KeyInput, actor: Actor, requestId?: string): Promise<NewKey> {
  return db.transaction(async (tx) => {
    const { tenant, ...details } = input;
    if (tenant !== undefined && !(await tenantExists(tx, tenant))) throw unknownTenant(tenant);
    const { name, scope } = input;
    const key = requestId
      ? await keyForRequest(tx, [requestId, actor.keyName, name, scope, tenant])
      : keyOf(randomBytes(KEY_BYTES));
    const created = await insertKey(tx, input, key, false);
    if (!created) {
      const [repeated] = await tx.query<KeyRow>(FIND_JUST_CREATED, [hashKey(key)]);
      if (repeated) return { ...viewOf(repeated), key };
      const message = `A key named ${name} exists; revoke it, or choose another name. It cannot be shown again, so revoke it if nobody saw it`;
      throw new Refused("conflict", "name_taken", message);
    }
    await audit(tx, actor, { action: "key.create", tenant: tenant ?? ALL_TENANTS, details });
    return created;
  });
}

/** Makes an admin key for a database that has never had any key. */
export async function createFirstKey(db: Database): Promise<string | undefined> {
  return (await insertKey(db, { name: "first", scope: "admin" }, keyOf(randomBytes(KEY_BYTES)), true))?.key;
}

/** Lists one tenant's keys or, with no tenant, every key. */
export async function listKeys(
  db: Queryable,
  tenant: string | undefined,
  before: number,
  limit: number,
): Promise<ApiKey[]> {
  return (await db.query<KeyRow>(LIST, [before, limit, tenant])).map(viewOf);
}

async function refuseLastAdminKey(tx: Queryable, name: string): Promise<void> {
  const admins = await tx.query<{ name: string }>(LOCK_ADMIN_KEYS);
  if (admins.length !== 1 || admins[0]?.name !== name) return;
  throw new Refused(
    "conflict",
    "last_admin_key",
    `${name} is the last admin key, and the settings have none. Create another first, or force it. After that, the way back in is to start the server with COUNTERFOIL_API_KEY set to any secret`,
  );
}

/** With no tenant, the name is that of a key of the whole installation. */
export function revokeKey(
  { db, config }: Pick<Services, "db" | "config">,
  { tenant, name, force }: { tenant?: string; name: string; force?: boolean },
  actor: Actor,
): Promise<ApiKey> {
  return db.transaction(async (tx) => {
    if (tenant === undefined && !force && !config.http.adminKey) await refuseLastAdminKey(tx, name);
    const [row] = await tx.query<KeyRow>(REVOKE, [name, tenant]);
    if (!row) throw notFound(`live key named ${name}${tenant ? ` in the tenant ${tenant}` : ""}`);
    await audit(tx, actor, { action: "key.revoke", tenant: tenant ?? ALL_TENANTS, details: { name, force } });
    return viewOf(row);
  });
}

export type CallerFinder = (key: string) => Promise<Caller | undefined>;

/** Asks the database every time, so that a revocation holds at once on every server. Concurrent requests share a query. */
export function callerFinder({ db, config }: Pick<Services, "db" | "config">): CallerFinder {
  const { adminKey } = config.http;
  const lookUp = async (keys: string[]): Promise<(Caller | undefined)[]> => {
    const distinct = [...new Set(keys)];
    const rows = await db.query<FoundKey>(FIND, [distinct.map(hashKey)]);
    const callers = new Map(
      rows.map(({ index, name, scope, tenant }) => [distinct[index], { keyName: name, scope, tenant }]),
    );
    return keys.map((key) => callers.get(key));
  };
  const lookUps = new Batcher<string, Caller | undefined>(lookUp, { maxWaitMs: MAX_LOOK_UP_WAIT_MS });
  return async (key) =>
    adminKey && sameSecret(key, adminKey)
      ? { keyName: CONFIGURED_KEY, scope: "admin", tenant: null }
      : lookUps.add(key);
}

export function findCaller(services: Pick<Services, "db" | "config">, key: string): Promise<Caller | undefined> {
  return callerFinder(services)(key);
}
