// Loads a source that a user wrote, and checks what it returns before any of it is stored.

import { pathToFileURL } from "node:url";
import { z } from "zod";
import { describeIssues, invalidConfig } from "../config/config.js";
import { unstorable } from "../db/json.js";
import { identifier } from "../http/common/schemas.js";
import { IGNORE_CAUSES } from "../pipeline/record/causes/shops.js";
import type { IgnoreCause, Reading, Source } from "./source.js";

const MAX_EVENTS = 1_000;

const signature = z.enum(["valid", "ping", "unsigned", "bad_signature", "stale_signature"]);
const ignored = z.enum(Object.keys(IGNORE_CAUSES) as IgnoreCause[]).optional();
const data = z.record(z.string(), z.unknown()).optional();
const time = z.iso.datetime({ offset: true }).optional();
const detail = z.string().optional();
const flag = z.boolean().optional();

const reading = z
  .strictObject({
    order: z
      .strictObject({
        id: identifier,
        number: identifier.optional(),
        receiptId: identifier,
        // The rest of a recipient is judged when the event is recorded.
        buyer: z.looseObject({ id: identifier, email: z.string().max(500).nullish() }).optional(),
        partial: flag,
        test: flag,
        updatedAt: time,
        data,
      })
      .optional(),
    events: z
      .array(
        z.strictObject({ id: identifier, type: identifier, occurredAt: time, data, ignored, detail, undated: flag }),
      )
      .max(MAX_EVENTS)
      .optional(),
    ignored,
    detail,
  })
  .refine(({ order, events }) => order || !events?.length, { path: ["order"], error: "is needed beside events" });

/** The error is a plain one, so that it is not taken for a fault in the webhook's body. */
function checked<Schema extends z.ZodType>(schema: Schema, value: unknown, method: string): z.output<Schema> {
  const parsed = schema.safeParse(value);
  const found = parsed.success ? unstorable(parsed.data, method) : undefined;
  if (parsed.success && !found) return parsed.data;
  const [problem] = parsed.error ? describeIssues(parsed.error, [method]) : [`${found?.field}: ${found?.problem}`];
  throw new Error(`The source returned something invalid. ${problem}`);
}

export async function loadCustomSource(name: string, module: string): Promise<Source> {
  const { default: source }: { default?: Source } = await import(pathToFileURL(module).href).catch((error: Error) => {
    throw invalidConfig([`sources.${name}.module: cannot be loaded: ${error.message}`]);
  });
  if (typeof source?.verify !== "function" || typeof source.read !== "function") {
    throw invalidConfig([`sources.${name}.module: must export as its default an object with verify and read`]);
  }
  return {
    verify: async (webhook, settings) => checked(signature, await source.verify(webhook, settings), "verify"),
    read: async (webhook, settings): Promise<Reading> => checked(reading, await source.read(webhook, settings), "read"),
    withoutBuyer: source.withoutBuyer,
  };
}
