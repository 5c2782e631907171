import type { z } from "zod";
import { type Actor, audit } from "../../audit.js";
import { hashAddress } from "../../channels/address.js";
import { CHANNEL_RULES, parseAddress } from "../../channels/index.js";
import { normalizePhone } from "../../channels/sms/address.js";
import type { Config } from "../../config/config.js";
import { ALL_TENANTS, DEFAULT_TENANT, type Queryable } from "../../db/database.js";
import type { Dated } from "../../http/common/schemas.js";
import { idBefore, iso, type Page, toPage } from "../../http/common/schemas.js";
import { wasWrittenTo } from "../../ledger/store/people.js";
import { holdBackSyncs } from "../../provider-state/suppression-lists.js";
import type { Channel } from "../../providers/adapter.js";
import { spellingHashes } from "../../recipients/spellings.js";
import {
  type ActiveSuppression,
  CHOSEN_REASONS,
  type NewSuppression,
  SUPPRESSION_REASONS,
} from "../../recipients/suppressions.js";
import { invalid, notFound, Refused } from "../../refused.js";
import type { Services } from "../../services.js";
import type { Caller } from "../keys/keys.js";
import { addressHashes } from "../tasks/list.js";
import { announceLift, liftAtProviders, withheldLifts } from "./provider-lifts.js";
import type { LiftRequest, LiftResult, Suppression, SuppressionQuery, suppressionInput } from "./schema.js";

export const SUPPRESSION_COLUMNS = `
  id, channel, address, reason, nullif(stream, '') as stream, note, source, created_at as "createdAt",
  expires_at as "expiresAt", nullif(tenant, '*') as tenant`;

const IN_PAGE = `
  id < $1 and ($3::text is null or channel = $3) and ($4::text is null or reason = $4)
  and ($5::bytea[] is null or address_hash = any($5))`;

// Each half reads one range of the index by tenant. Unless $6 is true, a shared entry is listed only for an address
// that the tenant has written to, since the others are other tenants' customers.
const LIST = `
  (select ${SUPPRESSION_COLUMNS} from counterfoil.active_suppressions
    where tenant = counterfoil.tenant() and ${IN_PAGE} order by id desc limit $2)
  union all
  (select ${SUPPRESSION_COLUMNS} from counterfoil.active_suppressions listed
    where tenant = '*' and ${IN_PAGE} and ($6 or ${wasWrittenTo("listed.address_hash")}) order by id desc limit $2)
  order by id desc limit $2`;

const LIST_OF_ALL_TENANTS = `
  select ${SUPPRESSION_COLUMNS} from counterfoil.suppressions
  where coalesce(expires_at > counterfoil.now(), true) and ${IN_PAGE} order by id desc limit $2`;

const SHARED_REASONS_OF = `
  select distinct reason from counterfoil.active_suppressions
  where tenant = '*' and address_hash = any($1::bytea[]) and coalesce(reason = $2, true) and coalesce(stream = $3, true)`;

const CHOICES_IN_FORCE = `
  select reason, stream from counterfoil.suppressions
  where address_hash = any($1::bytea[]) and reason = any($2::text[]) and source like 'provider:%'`;

function addressed(channel: Channel, written: string, config: Config): { address: string; addressHash: Buffer } {
  const normalized = parseAddress(channel, written, config);
  if (!normalized.ok) throw invalid("address", normalized.problem);
  return { address: normalized.address, addressHash: hashAddress(normalized.address) };
}

/** Throws for an address that cannot be read. */
export function suppressionFrom(
  input: z.output<typeof suppressionInput>,
  config: Config,
  tenant: string,
  caller: Caller,
): NewSuppression {
  const known = SUPPRESSION_REASONS.find((reason) => reason === input.reason);
  if (input.stream !== undefined && !CHANNEL_RULES[input.channel].hasStreams) {
    throw invalid("stream", "is only for email");
  }
  return {
    tenant,
    byInstallation: caller.tenant === null,
    channel: input.channel,
    ...addressed(input.channel, input.address, config),
    reason: known ?? "manual",
    note: known ? input.note : [input.reason, input.note].filter(Boolean).join(": "),
    stream: input.stream ?? "",
    source: `key:${caller.keyName}`,
    expiresAt: input.expiresAt === undefined ? undefined : Date.parse(input.expiresAt),
  };
}

function keyOf({ addressHash, reason, stream }: Pick<NewSuppression, "addressHash" | "reason" | "stream">): string {
  return `${addressHash.toString("hex")} ${reason} ${stream}`;
}

/** Says of each whether it was new. */
export function addSuppressions(
  services: Pick<Services, "db" | "suppressions">,
  wanted: NewSuppression[],
  actor: Actor,
): Promise<boolean[]> {
  return services.db.transaction(async (tx) => {
    const added = await services.suppressions.add(tx, wanted);
    const [only] = added;
    if (only) {
      const one = { channel: only.channel, reason: only.reason, addressHash: only.addressHash.toString("hex") };
      await audit(tx, actor, {
        action: "suppression.add",
        details: added.length === 1 ? one : { count: added.length },
      });
    }
    const fresh = new Set(added.map(keyOf));
    return wanted.map((suppression) => fresh.delete(keyOf(suppression)));
  });
}

function isSame(one: ActiveSuppression, other: ActiveSuppression): boolean {
  return one.reason === other.reason && one.stream === other.stream;
}

function sharedSuppression(reasons: string[]): Refused {
  const message = `This suppression (${reasons.join(", ")}) holds for every tenant. Only a key of the whole installation can lift it`;
  return new Refused("forbidden", "shared_suppression", message);
}

/**
 * Lifts them here, and then at the channel's providers. A key that is bound to a tenant lifts only the tenant's own,
 * and nothing at a provider, whose list holds for every tenant.
 */
export async function liftSuppressions(
  services: Pick<Services, "db" | "config" | "suppressions" | "providers">,
  request: LiftRequest,
  actor: Actor,
  { isBoundKey }: { isBoundKey: boolean },
): Promise<LiftResult> {
  const { channel, only, stream } = request;
  const normalized = parseAddress(channel, request.address, services.config);
  // An opt-out from an address that cannot be read is stored as it was written.
  const address = normalized.ok ? normalized.address : request.address.trim().toLowerCase();
  const target = { channel, address, addressHash: hashAddress(address) };
  const hashes = spellingHashes(target);
  const { reasons, stillShared, allowed, withheld } = await services.db.transaction(async (tx) => {
    await holdBackSyncs(tx);
    const which = { ...target, reason: only, stream, source: `key:${actor.keyName}` };
    const rows = await services.suppressions.lift(tx, which, isBoundKey ? [tx.tenant] : [tx.tenant, ALL_TENANTS]);
    const lifted = rows.filter(
      (row) => row.tenant !== ALL_TENANTS || !rows.some((own) => own.tenant !== ALL_TENANTS && isSame(own, row)),
    );
    const shared = await tx.query<ActiveSuppression>(SHARED_REASONS_OF, [hashes, only, stream]);
    const stillShared = shared.map(({ reason }) => reason);
    if (lifted.length === 0 && stillShared.length > 0) throw sharedSuppression(stillShared);
    if (lifted.length === 0 && !normalized.ok) throw invalid("address", normalized.problem);
    if (lifted.length === 0 && !request.retryProviders) throw notFound("suppression of that address on that channel");
    const reasons = lifted.map(({ reason }) => reason);
    const details = { channel, reasons, stream, addressHash: target.addressHash.toString("hex") };
    await audit(tx, actor, { action: "suppression.lift", details });

    const wanted: ActiveSuppression[] =
      lifted.length > 0 ? lifted : [{ reason: only ?? "hard_bounce", stream: stream ?? "" }];
    // Taking a complaint off the provider's list would, at the next sync, lift it for another tenant that has it too.
    const ofOthers = await tx.query<ActiveSuppression>(CHOICES_IN_FORCE, [hashes, CHOSEN_REASONS]);
    const withheld = wanted.filter((one) => isBoundKey || ofOthers.some((other) => isSame(one, other)));
    const allowed = wanted.filter((one) => !withheld.includes(one));
    await announceLift(services, tx, { ...target, lifted: allowed });
    return { reasons, stillShared, allowed, withheld };
  });
  const cause = isBoundKey
    ? "only a key of the whole installation can change its list"
    : "another tenant has the same suppression";
  const providers = [
    ...(await liftAtProviders(services, { ...target, lifted: allowed })),
    ...withheldLifts(services, { ...target, lifted: withheld }, cause),
  ];
  return { lifted: reasons, providers, ...(stillShared.length > 0 && { stillShared }) };
}

function hashesOfEverySpelling(written: string, config: Config): Buffer[] {
  const phone = normalizePhone(written, config.channels.sms?.defaultRegion);
  const spellings = phone.ok ? spellingHashes({ address: phone.address, addressHash: hashAddress(phone.address) }) : [];
  return [...addressHashes(written, config), ...spellings];
}

export async function listSuppressions(
  { db, config }: Pick<Services, "db" | "config">,
  { cursor, limit, channel, reason, address }: SuppressionQuery & { limit: number },
  caller: Pick<Caller, "tenant">,
): Promise<Page<Suppression>> {
  const hashes = address === undefined ? null : hashesOfEverySpelling(address, config);
  const page = [idBefore(cursor), limit + 1, channel, reason, hashes];
  if (db.tenant === ALL_TENANTS) return toPage(await querySuppressions(db, LIST_OF_ALL_TENANTS, page), limit);
  // A marketplace may fetch this list with the installation's key and show it to a merchant. So when a tenant is named,
  // other tenants' customers are hidden whatever the key.
  const seesAllShared = hashes !== null || (db.tenant === DEFAULT_TENANT && caller.tenant === null);
  return toPage(await querySuppressions(db, LIST, [...page, seesAllShared]), limit);
}

/** Runs a statement that selects `SUPPRESSION_COLUMNS`. */
export async function querySuppressions(db: Queryable, sql: string, parameters: unknown[]): Promise<Suppression[]> {
  const rows = await db.query<Dated<Suppression, "createdAt" | "expiresAt">>(sql, parameters);
  return rows.map((row) => ({ ...row, createdAt: iso(row.createdAt), expiresAt: iso(row.expiresAt) }));
}
