import { createHmac, randomBytes } from "node:crypto";
import { audit } from "../../audit.js";
import { ALL_TENANTS, type Database, type Queryable } from "../../db/database.js";
import { Refused } from "../../refused.js";
import type { Services } from "../../services.js";
import { type Caller, CONFIGURED_KEY, findCaller, hashKey, KEY_IS_LIVE } from "../keys/keys.js";

const MAX_FAILURES = 10;
const FAILURE_WINDOW_MS = 5 * 60_000;

export interface SignedIn extends Caller {
  expiresAt: Date;
}

const FORGET = `
  with sessions as (delete from counterfoil.sessions where expires_at <= counterfoil.now())
  delete from counterfoil.sign_in_failures where forgiven_at <= counterfoil.now()`;

const CHARGE = `
  insert into counterfoil.sign_in_failures as known values ($1, 1, counterfoil.now() + $2 * interval '1 millisecond')
  on conflict (client) do update set failures = known.failures + 1 where known.failures < $3
  returning failures`;

const REFUND = "update counterfoil.sign_in_failures set failures = greatest(failures - 1, 0) where client = $1";

const WAIT = `
  select ceil(date_part('epoch', forgiven_at - counterfoil.now()))::integer as seconds
  from counterfoil.sign_in_failures where client = $1`;

const OPEN = `
  insert into counterfoil.sessions values ($1, (select id from counterfoil.api_keys where key_hash = $2), $3,
    counterfoil.now() + $4 * interval '1 millisecond')
  returning expires_at as "expiresAt"`;

const FIND = `
  select coalesce(name, $3) as "keyName", coalesce(scope, 'admin') as scope, tenant, expires_at as "expiresAt"
  from counterfoil.sessions left join counterfoil.api_keys on api_keys.id = key_id and ${KEY_IS_LIVE}
  where token_hash = $1 and expires_at > counterfoil.now() and (api_keys.id is not null or key_proof = $2)`;

const HAS_TENANTS = "select from counterfoil.tenants where id <> 'default' limit 1";

const CLOSE = "delete from counterfoil.sessions where token_hash = $1";

function proofOf(token: string, key: string): Buffer {
  return createHmac("sha256", token).update(key).digest();
}

/** An attempt counts as a failure until its key proves right, so that parallel attempts cannot all pass the limit. */
async function chargeTry(db: Database, client: string): Promise<void> {
  await db.query(FORGET);
  if ((await db.query(CHARGE, [client, FAILURE_WINDOW_MS, MAX_FAILURES])).length > 0) return;
  const retryAfter = Math.max((await db.query<{ seconds: number }>(WAIT, [client]))[0]?.seconds ?? 1, 1);
  const wait = retryAfter > 60 ? `${Math.ceil(retryAfter / 60)} minutes` : "a minute";
  throw new Refused("too_many", "too_many_tries", `Too many failed sign-ins. Try again in ${wait}`, { retryAfter });
}

/** `client` is the network address that failed tries are counted against. */
export async function signIn(
  services: Pick<Services, "db" | "config">,
  key: string,
  client: string,
): Promise<SignedIn & { token: string }> {
  const { db, config } = services;
  await chargeTry(db, client);
  const caller = await findCaller(services, key);
  if (!caller) throw new Refused("unauthenticated", "bad_key", "The API key is unknown or revoked");
  await db.query(REFUND, [client]);
  if (caller.scope === "ingest") {
    throw new Refused(
      "forbidden",
      "wrong_scope",
      "An ingest key only records events. Use a read, support or admin key",
    );
  }
  const token = randomBytes(32).toString("base64url");
  const tie = caller.keyName === CONFIGURED_KEY ? [null, proofOf(token, key)] : [hashKey(key), null];
  return db.transaction(async (tx) => {
    const [opened] = await tx.query<{ expiresAt: Date }>(OPEN, [hashKey(token), ...tie, config.http.sessionLifetime]);
    await audit(tx, caller, { action: "console.sign_in", tenant: caller.tenant ?? ALL_TENANTS });
    return { ...caller, token, expiresAt: opened?.expiresAt as Date };
  });
}

/** Asks about the key every time, so that revoking or replacing a key ends its sessions at once. */
export async function findSession(
  { db, config }: Pick<Services, "db" | "config">,
  token: string,
): Promise<SignedIn | undefined> {
  const { adminKey } = config.http;
  const proof = adminKey ? proofOf(token, adminKey) : null;
  return (await db.query<SignedIn>(FIND, [hashKey(token), proof, CONFIGURED_KEY]))[0];
}

/** A bound key is not told whether other tenants exist. */
export async function seesManyTenants(db: Queryable, caller: Caller): Promise<boolean> {
  return caller.tenant === null && (await db.query(HAS_TENANTS)).length > 0;
}

export async function signOut(db: Database, token: string): Promise<void> {
  await db.query(CLOSE, [hashKey(token)]);
}
