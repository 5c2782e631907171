import { domainToASCII } from "node:url";
import { z } from "zod";
import { DEFAULT_TENANT } from "../../db/database.js";
import { oneLine, readMailbox } from "../../providers/email.js";
import type { SenderRules } from "../channel.js";

const DOMAIN = /^(?=.{1,253}$)([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]*$/;

export const emailSender = z
  .string()
  .regex(
    /^(?:[^\s<>@,;]+@[^\s<>@,;]+|[^\r\n<>]*<[^\s<>@,;]+@[^\s<>@,;]+>)$/,
    'must be an address, such as "Acme <receipts@acme.example>"',
  );

/** A domain in the form that is stored and compared, lower-case ASCII, or undefined for any other text. */
export function readDomain(text: string): string | undefined {
  const ascii = /^[\p{L}\p{M}\p{N}.-]{1,253}$/u.test(text) ? domainToASCII(text) : "";
  return DOMAIN.test(ascii) ? ascii : undefined;
}

/** Reads the address as the providers' adapters do, so that the domain which is checked is the one which is sent. */
export function senderDomain(from: string): string | undefined {
  return readMailbox(from)?.address.split("@")[1]?.toLowerCase();
}

export const emailSenderRules: SenderRules = {
  senderSchema: emailSender,
  hasStreams: true,

  sender: ({ channels: { email } }, category) => ({
    from: category?.from ?? email?.from ?? "",
    replyTo: category?.replyTo ?? email?.replyTo,
    stream: category?.stream,
  }),

  ownSender({ email }, brand, configured) {
    const ownFrom = email?.from ?? brand.from ?? null;
    // Replies to a brand that has its own From must not go to another brand's mailbox, which is what the settings name.
    const keepsConfiguredReplyTo = ownFrom !== null && !brand.from;
    const replyTo = email?.replyTo ?? brand.replyTo ?? (keepsConfiguredReplyTo ? configured.replyTo : undefined);
    const headers =
      email?.headers &&
      Object.fromEntries(Object.entries(email.headers).map(([name, value]) => [name, oneLine(value)]));
    const displayHeaders = email?.displayHeaders;
    const isPlain = replyTo === undefined && !headers && !displayHeaders;
    return { ownFrom, envelope: isPlain ? undefined : { replyTo, headers, displayHeaders } };
  },

  grantNeededFor: senderDomain,

  isGranted(domain, tenant, { channels, categories }) {
    if (tenant.senderDomains.includes(domain)) return true;
    if (tenant.brands.some(({ grantedDomain }) => grantedDomain === domain)) return true;
    const configured = tenant.id === DEFAULT_TENANT ? [channels.email, ...Object.values(categories)] : [];
    return configured.some((settings) => settings?.from !== undefined && senderDomain(settings.from) === domain);
  },
};
