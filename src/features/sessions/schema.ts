import { z } from "zod";
import { time } from "../../http/common/schemas.js";
import { SCOPES } from "../keys/schema.js";

export const signInRequest = z.strictObject({ key: z.string().trim().min(1).max(1_000) });

export const session = z.object({
  keyName: z.string(),
  person: z.string().nullable().describe("Who signed in by OIDC. Null for a key"),
  scope: z.enum(SCOPES),
  tenant: z.string().nullable().describe("The tenant that the key is bound to, or null for the whole installation"),
  manyTenants: z.boolean().describe("The caller can choose between tenants. Always false for a bound key"),
  guard: z.boolean().describe("A guard is on, so only those on its allow-list are sent to"),
  expiresAt: time.nullable().describe("Null when the request carried a key instead of a cookie"),
  version: z.string().describe("The server's"),
});
export type Session = z.infer<typeof session>;

export const signInMethods = z.object({
  oidc: z
    .object({ url: z.string().describe("Where a browser goes to sign in"), issuer: z.string().describe("Its host") })
    .nullable(),
});
export type SignInMethods = z.infer<typeof signInMethods>;

export const signedOut = z.object({ ended: z.int().describe("How many sessions") });
export type SignedOut = z.infer<typeof signedOut>;
