import { z } from "zod";
import { tenantId, time } from "../../http/common/schemas.js";

export const SCOPES = ["ingest", "read", "support", "admin"] as const;
export type Scope = (typeof SCOPES)[number];

export const keyName = z.string().regex(/^[A-Za-z0-9][\w.@-]{0,63}$/, "must be up to 64 letters, digits and . _ @ -");

export const keyInput = z.strictObject({
  name: keyName,
  scope: z.enum(SCOPES),
  tenant: tenantId.optional().describe("Binds the key to this tenant. The header Counterfoil-Tenant does the same"),
});
export type KeyInput = z.infer<typeof keyInput>;

// Both ignore unknown query parameters, to stay compatible with 0.1.
export const createKeyQuery = z.object({
  requestId: z
    .string()
    .regex(/^[\w-]{32,64}$/, "must be 32 to 64 random letters, digits, _ and -")
    .optional()
    .describe("Random. The same caller repeating the request with it, within an hour, is shown the same key"),
});

export const revokeKeyQuery = z.object({
  force: z
    .stringbool({ truthy: ["true"], falsy: ["false"] })
    .optional()
    .describe("Revoke even the last admin key"),
});

export const apiKey = z.object({
  id: z.int(),
  ...keyInput.shape,
  tenant: z.string().nullable().describe("Null for a key of the whole installation"),
  createdAt: time,
  revokedAt: time.nullable(),
});
export type ApiKey = z.infer<typeof apiKey>;

export const newKey = apiKey.extend({ key: z.string().describe("Shown this once: only its hash is stored") });
export type NewKey = z.infer<typeof newKey>;
