import { domainToASCII } from "node:url";
import type { Config } from "../config/config.js";
import { DEFAULT_TENANT } from "../db/database.js";
import type { Channel } from "../providers/adapter.js";
import { readMailbox } from "../providers/email.js";
import type { Tenant } from "./tenants.js";

export type SenderSettings = Pick<Config, "channels" | "categories">;

const DOMAIN = /^(?=.{1,253}$)([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]*$/;

/** A domain in the form that is stored and compared, lower-case ASCII, or undefined for any other text. */
export function readDomain(text: string): string | undefined {
  const ascii = /^[\p{L}\p{M}\p{N}.-]{1,253}$/u.test(text) ? domainToASCII(text) : "";
  return DOMAIN.test(ascii) ? ascii : undefined;
}

/** Reads the address as the providers' adapters do, so that the domain which is checked is the one which is sent. */
export function senderDomain(from: string): string | undefined {
  return readMailbox(from)?.address.split("@")[1]?.toLowerCase();
}

function mayUseDomain({ channels, categories }: SenderSettings, tenant: Tenant, domain: string): boolean {
  if (tenant.senderDomains.includes(domain)) return true;
  if (tenant.brands.some(({ grantedDomain }) => grantedDomain === domain)) return true;
  const configured = tenant.id === DEFAULT_TENANT ? [channels.email, ...Object.values(categories)] : [];
  return configured.some((settings) => settings?.from !== undefined && senderDomain(settings.from) === domain);
}

function mayUseSmsSender({ channels, categories }: SenderSettings, tenant: Tenant, from: string): boolean {
  if (from === channels.sms?.from || tenant.brands.some(({ grantedSmsFrom }) => grantedSmsFrom === from)) return true;
  return tenant.id === DEFAULT_TENANT && Object.values(categories).some(({ smsFrom }) => smsFrom === from);
}

/**
 * Whether a tenant may send as the `from` of an event, or as the `from` or `smsFrom` of a brand. Only what the
 * installation's admin gave counts: the tenant's `senderDomains`, a sender that the admin stored in one of its brands
 * and, for the default tenant, the settings. So a domain that is taken away also stops the brands that use it.
 */
export function maySendAs(settings: SenderSettings, tenant: Tenant, channel: Channel, from: string): boolean {
  if (channel === "sms") return mayUseSmsSender(settings, tenant, from);
  const domain = senderDomain(from);
  return domain !== undefined && mayUseDomain(settings, tenant, domain);
}
