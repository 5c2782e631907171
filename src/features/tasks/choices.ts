// These are apart from the schema so that the command line can start without loading zod.
export const TASK_STAGES = ["dispatch", "confirm"] as const;
export const OUTCOMES = ["failed", "hard_bounce", "soft_bounce", "blocked", "complaint"] as const;
