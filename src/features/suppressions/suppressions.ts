import type { z } from "zod";
import { type Actor, audit } from "../../audit.js";
import type { Config } from "../../config/config.js";
import type { Queryable } from "../../db/database.js";
import type { Dated } from "../../http/shared/schemas.js";
import { idBefore, iso, type Page, toPage } from "../../http/shared/schemas.js";
import type { Channel } from "../../providers/adapter.js";
import { hashAddress, normalizeAddress, normalizePhone } from "../../recipients/address.js";
import { spellingHashes } from "../../recipients/spellings.js";
import { type NewSuppression, SUPPRESSION_REASONS } from "../../recipients/suppressions.js";
import { invalid, notFound } from "../../refused.js";
import type { Services } from "../../services.js";
import { addressHashes } from "../tasks/list.js";
import { announceLift, liftAtProviders } from "./provider-lifts.js";
import type { LiftRequest, LiftResult, Suppression, SuppressionQuery, suppressionInput } from "./schema.js";

export const SUPPRESSION_COLUMNS = `
  id, channel, address, reason, nullif(stream, '') as stream, note, source, created_at as "createdAt",
  expires_at as "expiresAt"`;

const LIST = `
  select ${SUPPRESSION_COLUMNS} from counterfoil.active_suppressions
  where id < $1 and ($3::text is null or channel = $3) and ($4::text is null or reason = $4)
    and ($5::bytea[] is null or address_hash = any($5))
  order by id desc limit $2`;

function addressed(channel: Channel, written: string, config: Config): { address: string; addressHash: Buffer } {
  const normalized = normalizeAddress(channel, written, config.channels.sms?.defaultRegion);
  if (!normalized.ok) throw invalid("address", normalized.problem);
  return { address: normalized.address, addressHash: hashAddress(normalized.address) };
}

/** Throws for an address that cannot be read. */
export function suppressionFrom(
  input: z.output<typeof suppressionInput>,
  config: Config,
  actor: Actor,
): NewSuppression {
  const known = SUPPRESSION_REASONS.find((reason) => reason === input.reason);
  if (input.stream !== undefined && input.channel !== "email") throw invalid("stream", "is only for email");
  return {
    channel: input.channel,
    ...addressed(input.channel, input.address, config),
    reason: known ?? "manual",
    note: known ? input.note : [input.reason, input.note].filter(Boolean).join(": "),
    stream: input.stream ?? "",
    source: `key:${actor.keyName}`,
    expiresAt: input.expiresAt === undefined ? undefined : Date.parse(input.expiresAt),
  };
}

function keyOf({ addressHash, reason, stream }: NewSuppression): string {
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

/** Lifts them here, and then at the channel's providers. */
export async function liftSuppressions(
  services: Pick<Services, "db" | "config" | "suppressions" | "providers">,
  request: LiftRequest,
  actor: Actor,
): Promise<LiftResult> {
  const { channel, only, stream } = request;
  const normalized = normalizeAddress(channel, request.address, services.config.channels.sms?.defaultRegion);
  // An opt-out from an address that cannot be read is stored as it was written.
  const address = normalized.ok ? normalized.address : request.address.trim().toLowerCase();
  const target = { address, addressHash: hashAddress(address) };
  const { reasons, lift } = await services.db.transaction(async (tx) => {
    const lifted = await services.suppressions.lift(tx, {
      channel,
      ...target,
      reason: only,
      stream,
      source: `key:${actor.keyName}`,
    });
    if (lifted.length === 0 && !normalized.ok) throw invalid("address", normalized.problem);
    if (lifted.length === 0 && !request.retryProviders) throw notFound("suppression of that address on that channel");
    const reasons = lifted.map(({ reason }) => reason);
    const details = { channel, reasons, stream, addressHash: target.addressHash.toString("hex") };
    await audit(tx, actor, { action: "suppression.lift", details });
    const wanted = lifted.length > 0 ? lifted : [{ reason: only ?? "hard_bounce", stream: stream ?? "" }];
    const lift = { channel, ...target, lifted: wanted };
    await announceLift(services, tx, lift);
    return { reasons, lift };
  });
  return { lifted: reasons, providers: await liftAtProviders(services, lift) };
}

function hashesOfEverySpelling(written: string, config: Config): Buffer[] {
  const phone = normalizePhone(written, config.channels.sms?.defaultRegion);
  const spellings = phone.ok ? spellingHashes({ address: phone.address, addressHash: hashAddress(phone.address) }) : [];
  return [...addressHashes(written, config), ...spellings];
}

export async function listSuppressions(
  { db, config }: Pick<Services, "db" | "config">,
  { cursor, limit, channel, reason, address }: SuppressionQuery & { limit: number },
): Promise<Page<Suppression>> {
  const hashes = address === undefined ? null : hashesOfEverySpelling(address, config);
  return toPage(await querySuppressions(db, LIST, [idBefore(cursor), limit + 1, channel, reason, hashes]), limit);
}

/** Runs a statement that selects `SUPPRESSION_COLUMNS`. */
export async function querySuppressions(db: Queryable, sql: string, parameters: unknown[]): Promise<Suppression[]> {
  const rows = await db.query<Dated<Suppression, "createdAt" | "expiresAt">>(sql, parameters);
  return rows.map((row) => ({ ...row, createdAt: iso(row.createdAt), expiresAt: iso(row.expiresAt) }));
}
