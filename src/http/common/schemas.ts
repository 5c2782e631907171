import { z } from "zod";
import { REASON_CODES } from "../../ledger/model/reasons.js";
import { LANES, STATES } from "../../ledger/model/states.js";
import { CHANNELS } from "../../providers/adapter.js";

export const MAX_LIST_LIMIT = 1_000;
export const MAX_BULK_ITEMS = 1_000;

export const identifier = z
  .string()
  .min(1)
  .max(200)
  .regex(/^[ -~\u0080-\uffff]*$/, "must have no control characters")
  .refine((id) => id !== "." && id !== "..", "cannot be named in a URL");

/** Fit for a header and a URL as it is. */
export const tenantId = z
  .string()
  .regex(/^[A-Za-z0-9][\w.-]{0,63}$/, "must be up to 64 letters, digits and . _ -, starting with a letter or digit");

/** On an item of a list. */
export const listedTenant = z.string().optional().describe("Given when the request is for the tenant `*`");

export const time = z.string().meta({ format: "date-time" });
export const channel = z.enum(CHANNELS);
export const priority = z.enum(LANES);
export const state = z.enum(STATES);
export const reason = z.enum(REASON_CODES);
export const note = z.string().trim().min(1).max(500);
export const rowId = z.coerce.number().int().min(1);

export const idParams = z.object({ id: identifier });

/** Who decided, and why. */
export const approval = z.strictObject({
  approvedBy: note.optional().describe("The person who decided, for the audit log"),
  reason: note.optional().describe("Why, for the audit log"),
});
export type Approval = z.infer<typeof approval>;

export const listQuery = z.strictObject({
  limit: z.coerce.number().int().min(1).max(MAX_LIST_LIMIT).default(100),
  cursor: z
    .string()
    .regex(/^\d{1,15}$/, "must be the nextCursor of an earlier page")
    .optional(),
});

export interface ListQuery {
  limit?: number;
  cursor?: string;
}

export interface Page<Item> {
  items: Item[];
  nextCursor: string | null;
}

export function pageOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ items: z.ZodArray<Item>; nextCursor: z.ZodNullable<z.ZodString> }> {
  return z.object({ items: z.array(item), nextCursor: z.string().nullable() });
}

/** Lists run from the newest id down: this is the id that a page starts below. */
export function idBefore(cursor: string | undefined): number {
  return cursor === undefined ? Number.MAX_SAFE_INTEGER : Number(cursor);
}

/** Makes a page of rows that were read with a limit of one more than was asked for. */
export function toPage<Item extends { id: number }>(rows: Item[], limit: number): Page<Item> {
  const items = rows.slice(0, limit);
  return { items, nextCursor: rows.length > limit ? String(items.at(-1)?.id) : null };
}

/** An answer's type as the database gives it, with these fields as Dates instead of ISO strings. */
export type Dated<Shape, Keys extends keyof Shape> = Omit<Shape, Keys> & {
  [Key in Keys]: null extends Shape[Key] ? Date | null : Date;
};

export function iso(moment: number | Date): string;
export function iso(moment: number | Date | null | undefined): string | null;
export function iso(moment: number | Date | null | undefined): string | null {
  return moment === null || moment === undefined ? null : new Date(moment).toISOString();
}

export const problem = z
  .looseObject({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: z.string().describe("The cause, for programs"),
    detail: z.string(),
    field: z.string().optional().describe("The part of the request that is at fault"),
  })
  .describe("An RFC 9457 problem document");
export type Problem = z.infer<typeof problem>;
