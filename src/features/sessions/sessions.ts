import { createHmac, randomBytes } from "node:crypto";
import { audit } from "../../audit.js";
import type { Database } from "../../db/database.js";
import { Refused } from "../../refused.js";
import type { Services } from "../../services.js";
import { type Caller, CONFIGURED_KEY, findCaller, hashKey } from "../keys/keys.js";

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
  select coalesce(k.name, $3) as "keyName", coalesce(k.scope, 'admin') as scope, s.expires_at as "expiresAt"
  from counterfoil.sessions s left join counterfoil.api_keys k on k.id = s.key_id and k.revoked_at is null
  where s.token_hash = $1 and s.expires_at > counterfoil.now() and (k.id is not null or s.key_proof = $2)`;

const CLOSE = "delete from counterfoil.sessions where token_hash = $1";

function proofOf(token: string, key: string): Buffer {
  return createHmac("sha256", token).update(key).digest();
}

/** A try is charged before its key is looked at, so that tries made at once cannot all slip under the limit. */
async function chargeTry(db: Database, client: string): Promise<void> {
  await db.query(FORGET);
  if ((await db.query(CHARGE, [client, FAILURE_WINDOW_MS, MAX_FAILURES])).length > 0) return;
  const retryAfter = Math.max((await db.query<{ seconds: number }>(WAIT, [client]))[0]?.seconds ?? 1, 1);
  const wait = retryAfter > 60 ? `${Math.ceil(retryAfter / 60)} minutes` : "a minute";
  throw new Refused("too_many", "too_many_tries", `Too many failed sign-ins. Try again in ${wait}`, { retryAfter });
}

/** `client` is the network address that failed tries are counted against. */
export async function signIn(services: Services, key: string, client: string): Promise<SignedIn & { token: string }> {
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
    await audit(tx, caller, { action: "console.sign_in" });
    return { ...caller, token, expiresAt: opened?.expiresAt as Date };
  });
}

/** Asks about the key every time, so that revoking or replacing a key ends its sessions at once. */
export async function findSession({ db, config }: Services, token: string): Promise<SignedIn | undefined> {
  const { adminKey } = config.http;
  const proof = adminKey ? proofOf(token, adminKey) : null;
  return (await db.query<SignedIn>(FIND, [hashKey(token), proof, CONFIGURED_KEY]))[0];
}

export async function signOut(db: Database, token: string): Promise<void> {
  await db.query(CLOSE, [hashKey(token)]);
}
