import { z } from "zod";
import { identifier, type ListQuery, listQuery } from "../../http/shared/schemas.js";

export const batchQuery = listQuery.extend({
  contains: identifier.optional().describe("A part of the batch's id, in any case"),
  cursor: z
    .string()
    .regex(/^\d{1,16}:.{1,200}$/su, "must be the nextCursor of an earlier page")
    .optional(),
});
export type BatchQuery = { contains?: string } & ListQuery;
