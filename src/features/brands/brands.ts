import { audit } from "../../audit.js";
import { senderDomain } from "../../channels/email/sender.js";
import { CHANNEL_RULES } from "../../channels/index.js";
import type { Config } from "../../config/config.js";
import type { Queryable } from "../../db/database.js";
import type { Page } from "../../http/common/schemas.js";
import { notFound, Refused } from "../../refused.js";
import type { Services } from "../../services.js";
import { DEFAULT_BRAND, initialBrand } from "../../tenants/brands.js";
import { maySendAs } from "../../tenants/senders.js";
import { type Brand, readTenant, type StoredBrand, type Tenant } from "../../tenants/tenants.js";
import type { Caller } from "../keys/keys.js";
import { type BrandInput, type BrandRecord, MAX_BRANDS } from "./schema.js";

type Parts = Pick<Services, "db" | "config">;

// Changes to one tenant's brands run one at a time, so that each is judged by what the one before it left.
const LOCK_TENANT = "select from counterfoil.tenants where id = counterfoil.tenant() for no key update";

const PUT = `
  insert into counterfoil.brands (id, fields, granted_domain, granted_sms_from, updated_at)
  values ($1, $2::text::jsonb, $3, $4, counterfoil.now())
  on conflict (tenant, id) do update set fields = excluded.fields, granted_domain = excluded.granted_domain,
    granted_sms_from = excluded.granted_sms_from, updated_at = excluded.updated_at`;

const DELETE = "delete from counterfoil.brands where id = $1";

const SENDER_FIELDS = { from: "email", smsFrom: "sms" } as const;
type SenderField = keyof typeof SENDER_FIELDS;

export function givenFields(input: BrandInput): Brand {
  return Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null && value !== undefined));
}

function notAllowed(field: SenderField): string {
  return field === "from"
    ? "from: is not on a domain that this tenant has been given; the installation's admin can add it to senderDomains"
    : "smsFrom: is not a sender that this tenant has been given; the installation's admin can store it in a brand";
}

function viewOf(config: Config, tenant: Tenant, id: string): BrandRecord {
  const stored = tenant.brands.find((brand) => brand.id === id);
  if (!stored && id !== DEFAULT_BRAND) throw notFound(`brand ${id}`);
  const fields = stored?.fields ?? initialBrand(config, tenant);
  const warnings = (["from", "smsFrom"] as const)
    .filter((field) => fields[field] !== undefined && !maySendAs(config, tenant, SENDER_FIELDS[field], fields[field]))
    .map(notAllowed);
  return { id, ...fields, stored: stored !== undefined, warnings };
}

export async function getBrand({ db, config }: Parts, id: string): Promise<BrandRecord> {
  return viewOf(config, await readTenant(db), id);
}

export async function listBrands({ db, config }: Parts, after: string, limit: number): Promise<Page<BrandRecord>> {
  const tenant = await readTenant(db);
  const ids = [...new Set([DEFAULT_BRAND, ...tenant.brands.map(({ id }) => id)])].filter((id) => id > after).sort();
  const items = ids.slice(0, limit).map((id) => viewOf(config, tenant, id));
  return { items, nextCursor: ids.length > limit ? (items.at(-1)?.id ?? null) : null };
}

async function lockTenant(tx: Queryable): Promise<Tenant> {
  await tx.query(LOCK_TENANT);
  return readTenant(tx);
}

/**
 * Decides what storing a sender in a brand gives the tenant: a domain, an SMS sender, or null for nothing. Only the
 * installation's admin can grant one, and only by storing a new sender that the tenant's settings do not cover. So an
 * edit that keeps the sender, such as a new colour, does not restore a domain that was taken away.
 */
function grantFor(
  field: SenderField,
  change: { config: Config; tenant: Tenant; before: StoredBrand | undefined; fields: Brand; caller: Caller },
): string | null {
  const { config, tenant, before, fields, caller } = change;
  const channel = SENDER_FIELDS[field];
  const grantOf = (sender: string | undefined): string | undefined =>
    sender === undefined ? undefined : CHANNEL_RULES[channel].grantNeededFor(sender);
  const sender = fields[field];
  if (sender === undefined) return null;
  if (before && grantOf(before.fields[field]) === grantOf(sender)) {
    return field === "from" ? before.grantedDomain : before.grantedSmsFrom;
  }
  if (caller.tenant === null) {
    // Other brands are left out, so that this one keeps its sender when they are deleted.
    return maySendAs(config, { ...tenant, brands: [] }, channel, sender) ? null : (grantOf(sender) ?? null);
  }
  if (maySendAs(config, tenant, channel, sender)) return null;
  throw new Refused("forbidden", "sender_not_allowed", notAllowed(field), { field });
}

/** Creates the brand, or replaces all of its fields. */
export function putBrand(
  { db, config }: Parts,
  id: string,
  input: BrandInput,
  caller: Caller,
): Promise<{ brand: BrandRecord; created: boolean }> {
  const fields = givenFields(input);
  return db.transaction(async (tx) => {
    const tenant = await lockTenant(tx);
    const before = tenant.brands.find((brand) => brand.id === id);
    if (!before && tenant.brands.length >= MAX_BRANDS) {
      throw new Refused("conflict", "too_many_brands", `A tenant has at most ${MAX_BRANDS} brands; delete one first`);
    }
    const change = { config, tenant, before, fields, caller };
    const [grantedDomain, grantedSmsFrom] = [grantFor("from", change), grantFor("smsFrom", change)];
    await tx.query(PUT, [id, JSON.stringify(fields), grantedDomain, grantedSmsFrom]);
    const details = { brand: id, senderDomain: fields.from && senderDomain(fields.from), smsFrom: fields.smsFrom };
    await audit(tx, caller, { action: "brand.put", details });
    return { brand: viewOf(config, await readTenant(tx), id), created: !before };
  });
}

/** Answers with the brand as it was. The brand `default` still exists afterwards, with its initial fields. */
export function deleteBrand({ db, config }: Parts, id: string, caller: Caller): Promise<BrandRecord> {
  return db.transaction(async (tx) => {
    const brand = viewOf(config, await lockTenant(tx), id);
    if (!brand.stored) return brand;
    await tx.query(DELETE, [id]);
    await audit(tx, caller, { action: "brand.delete", details: { brand: id } });
    return brand;
  });
}
