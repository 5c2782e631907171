import type { Config } from "../config/config.js";
import { DEFAULT_TENANT } from "../db/database.js";
import type { Brand, Tenant } from "./tenants.js";

/** The brand of every event that names no other. */
export const DEFAULT_BRAND = "default";

/** The part of a brand that templates and pages show. */
export type BrandLook = Omit<Brand, "from" | "replyTo" | "smsFrom">;

/** The brand `default` until one is stored. Only the default tenant takes the operator's name and logo. */
export function initialBrand(config: Pick<Config, "brand">, tenant: Pick<Tenant, "id" | "name">): Brand {
  return withTenantName(tenant, tenant.id === DEFAULT_TENANT ? config.brand : {});
}

/** A brand with no name of its own goes by its tenant's. */
export function withTenantName(tenant: Pick<Tenant, "id" | "name">, brand: Brand): Brand {
  const name = brand.name ?? tenant.name ?? (tenant.id === DEFAULT_TENANT ? undefined : tenant.id);
  return name === undefined ? brand : { ...brand, name };
}

/** The brand that a message has, or undefined for an unknown one. Its senders must still pass `maySendAs`. */
export function effectiveBrand(config: Pick<Config, "brand">, tenant: Tenant, id?: string | null): Brand | undefined {
  const wanted = id ?? DEFAULT_BRAND;
  const stored = tenant.brands.find((brand) => brand.id === wanted);
  if (stored) return withTenantName(tenant, stored.fields);
  return wanted === DEFAULT_BRAND ? initialBrand(config, tenant) : undefined;
}

export function lookOf({ from, replyTo, smsFrom, ...look }: Brand): BrandLook {
  return look;
}
