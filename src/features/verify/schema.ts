import { z } from "zod";

export const imbalance = z.object({
  kind: z.enum(["outcomes", "orphan", "state", "history", "hash", "counts"]),
  tenant: z.string().optional().describe("Left out for what belongs to the whole installation"),
  taskId: z.int().optional(),
  eventId: z.string().optional(),
  recipientId: z.string().optional(),
  problem: z.string(),
});
export type Imbalance = z.infer<typeof imbalance>;

export const verifyQuery = z.strictObject({
  cursor: z.string().max(4_000).optional().describe("The nextCursor of the step before"),
});

export const verifyStep = z.object({
  checked: z.object({ counts: z.int(), recipients: z.int(), tasks: z.int(), attachments: z.int() }),
  imbalances: z.array(imbalance),
  nextCursor: z.string().nullable().describe("Null once everything has been checked"),
});
export type VerifyStep = z.infer<typeof verifyStep>;

/** Every step, added up. */
export interface Verification {
  balanced: boolean;
  checked: VerifyStep["checked"];
  /** How many were found. `imbalances` holds the first of them. */
  found: number;
  imbalances: Imbalance[];
}
