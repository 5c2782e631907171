// Apart from `duration.ts`, so that a command that only prints a duration need not load zod.
import { z } from "zod";
import { DURATION, parseDuration } from "../duration.js";

const DURATION_HELP = "must be a duration such as 200ms, 30s, 5m, 72h or 30d";
const RATE_HELP = "must be a count and a duration, such as 10/1h";

/** Written like `30s`, and read as milliseconds. */
export const duration = z
  .string(DURATION_HELP)
  .regex(DURATION, DURATION_HELP)
  .transform((text) => parseDuration(text) ?? 0);

export const positiveDuration = duration.refine((ms) => ms > 0, "must be longer than zero");

export interface Cap {
  count: number;
  windowMs: number;
}

export const cap = z.string(RATE_HELP).transform((text, context): Cap => {
  const [, count, window] = /^(\d+)\/(.+)$/.exec(text) ?? [];
  const windowMs = parseDuration(window ?? "");
  if (!windowMs) context.addIssue({ code: "custom", message: RATE_HELP });
  return { count: Number(count), windowMs: windowMs ?? 0 };
});
