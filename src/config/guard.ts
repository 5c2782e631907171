import { z } from "zod";
import { normalizeEmail } from "../channels/email/address.js";
import { normalizePhone } from "../channels/sms/address.js";

function readEmail(text: string): string | undefined {
  const parsed = normalizeEmail(text);
  return parsed.ok ? parsed.address : undefined;
}

function readPhone(text: string): string | undefined {
  const parsed = normalizePhone(text);
  return parsed.ok ? parsed.address : undefined;
}

function readAllowed(text: string): string | undefined {
  if (text.startsWith("@")) return readEmail(`a${text}`)?.slice(1);
  return text.includes("@") ? readEmail(text) : readPhone(text);
}

/** Gives the setting in the form that tasks' addresses have, so that the two can be compared as text. */
function normalized(read: (text: string) => string | undefined, expected: string) {
  return z
    .string(`must be ${expected}, in quotes`)
    .refine((text) => read(text.trim()) !== undefined, `must be ${expected}`)
    .transform((text) => read(text.trim()) as string);
}

export const guard = z.strictObject({
  allow: z
    .array(
      normalized(readAllowed, 'a domain such as "@shop.example", an email address, or a number such as "+12025550123"'),
    )
    .default([])
    .describe("For staging: the only @domains, email addresses and phone numbers that may be sent to"),
  redirect: z
    .strictObject({
      email: normalized(readEmail, "one email address").optional().describe("Gets the emails of everyone else"),
      sms: normalized(readPhone, 'a number such as "+12025550123"')
        .optional()
        .describe("Gets the texts of everyone else"),
    })
    .prefault({}),
});

export type Guard = z.output<typeof guard>;
