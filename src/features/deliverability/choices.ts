// These are apart from the schema so that the command line can start without loading zod.
export const DIMENSIONS = ["provider", "sender", "template", "domain"] as const;
export const RANGES = ["day", "week", "month"] as const;
