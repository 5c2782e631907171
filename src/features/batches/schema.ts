import { z } from "zod";
import { identifier, type ListQuery, listedTenant, listQuery } from "../../http/common/schemas.js";
import { progress } from "../events/schema.js";

export const batchQuery = listQuery.extend({
  contains: identifier.optional().describe("A part of the batch's id, in any case"),
  cursor: z
    .string()
    .refine((text) => /^\d{1,16}:.{1,300}$/su.test(text), "must be the nextCursor of an earlier page")
    .optional(),
});
export type BatchQuery = { contains?: string } & ListQuery;

export const listedBatch = progress.extend({ tenant: listedTenant });
export type ListedBatch = z.infer<typeof listedBatch>;
