import { asAttemptId } from "../callbacks.js";

/** The `client-ref`, of at most 40 characters. It tells any process how many receipts make a delivery. */
export function writeReference(attemptId: string, segments: number): string {
  return `${attemptId}.${segments}`;
}

export function readReference(reference = ""): { attemptId: string; segments: number } | undefined {
  const [id, count] = reference.split(".");
  const attemptId = asAttemptId(id);
  return attemptId && Number(count) >= 1 ? { attemptId, segments: Number(count) } : undefined;
}
