import { z } from "zod";
import { positiveDuration } from "./duration-schema.js";

const DAY_MS = 86_400_000;
const DEFAULTS = { content: 90 * DAY_MS, history: 400 * DAY_MS, idempotencyKeys: 800 * DAY_MS, audit: 800 * DAY_MS };

const period = z.union([z.literal("forever").transform(() => Number.POSITIVE_INFINITY), positiveDuration]).optional();

/** In milliseconds; infinite for `forever`. */
export type Retention = typeof DEFAULTS;

export const retention = z
  .strictObject({
    content: period.describe(
      "How long a finished event keeps its data, attachments and messages: a duration or forever. Default 90d",
    ),
    history: period.describe("How long a finished event keeps its tasks, their addresses and history. Default 400d"),
    idempotencyKeys: period.describe("How long a finished event's id is still known as a duplicate. Default 800d"),
    audit: period.describe("How long the audit log and revoked keys are kept. Default 800d"),
  })
  .transform((given, context): Retention => {
    // A default period is adjusted to fit the periods that were set, so that shortening one needs no second setting.
    const longest = given.idempotencyKeys ?? Number.POSITIVE_INFINITY;
    const history = given.history ?? Math.min(Math.max(DEFAULTS.history, given.content ?? 0), longest);
    const content = given.content ?? Math.min(DEFAULTS.content, history);
    const idempotencyKeys = given.idempotencyKeys ?? Math.max(DEFAULTS.idempotencyKeys, history);
    if (content > history || history > idempotencyKeys) {
      const message = "content cannot be kept longer than history, nor history longer than idempotencyKeys";
      context.addIssue({ code: "custom", message });
    }
    return { content, history, idempotencyKeys, audit: given.audit ?? DEFAULTS.audit };
  })
  .prefault({});
