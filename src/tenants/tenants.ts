import { DEFAULT_TENANT, type Queryable } from "../db/database.js";
import type { Channel } from "../providers/adapter.js";
import { Refused } from "../refused.js";

/** A look and a sender. */
export interface Brand {
  name?: string;
  logoUrl?: string;
  color?: string;
  supportEmail?: string;
  legal?: string;
  from?: string;
  replyTo?: string;
  smsFrom?: string;
}

export interface StoredBrand {
  id: string;
  fields: Brand;
  /** The domain of `from`, if the installation's admin gave it to the tenant by storing this brand. */
  grantedDomain: string | null;
  /** The same, for `smsFrom`. */
  grantedSmsFrom: string | null;
}

/** What sending needs to know of a tenant. Where a setting is null or left out, the installation's own applies. */
export interface Tenant {
  id: string;
  name: string | null;
  locale: string | null;
  timeZone: string | null;
  /** In order of failover. */
  providers: Partial<Record<Channel, string[]>>;
  senderDomains: string[];
  ratePerSecond: number | null;
  brands: StoredBrand[];
}

export const TENANT_COLUMNS = `
  id, name, locale, time_zone as "timeZone", providers, sender_domains as "senderDomains",
  rate_per_second as "ratePerSecond"`;

const READ = `
  select ${TENANT_COLUMNS}, (
    select coalesce(json_agg(json_build_object(
      'id', brand.id, 'fields', fields, 'grantedDomain', granted_domain, 'grantedSmsFrom', granted_sms_from)), '[]')
    from counterfoil.all_brands brand where brand.tenant = tenants.id) as brands
  from counterfoil.tenants where id = any($1::text[]) and erasing_since is null`;

const EXISTS = "select from counterfoil.tenants where id = $1 and erasing_since is null";

/**
 * Reads the tenants of a page of work, with their brands, in one statement. One that is gone or is being erased is left
 * out. Nothing is cached, so that a changed sender or a removal holds at once in every process.
 */
export async function readTenants(db: Queryable, ids: Iterable<string>): Promise<Map<string, Tenant>> {
  const tenants = await db.query<Tenant>(READ, [[...new Set(ids)]]);
  return new Map(tenants.map((tenant) => [tenant.id, tenant]));
}

/** Reads one tenant, by default the one that `db` works for, and refuses one that does not exist. */
export async function readTenant(db: Queryable, id: string = db.tenant): Promise<Tenant> {
  const tenant = (await readTenants(db, [id])).get(id);
  if (!tenant) throw unknownTenant(id);
  return tenant;
}

/** The default tenant cannot be removed, so asking about it costs no query. */
export async function tenantExists(db: Queryable, id: string): Promise<boolean> {
  return id === DEFAULT_TENANT || (await db.query(EXISTS, [id])).length > 0;
}

export function unknownTenant(id: string): Refused {
  const message = `There is no tenant ${JSON.stringify(id.slice(0, 64))}, or it is being erased`;
  return new Refused("invalid", "unknown_tenant", message, { field: "tenant" });
}

export function wrongTenant(boundTo: string, extra: Record<string, unknown> = {}): Refused {
  const message = `This key is bound to the tenant ${boundTo}, and cannot name another`;
  return new Refused("forbidden", "wrong_tenant", message, { ...extra, field: "tenant" });
}
