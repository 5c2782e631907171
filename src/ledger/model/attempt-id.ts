// An attempt's id is a version 8 UUID. It opens with its task's id, so that a callback finds the task with no index.
// The other 74 bits are random, so that a restored database cannot give out the same id again.
import { randomUUID } from "node:crypto";

const VERSION_AT = 14;

export function newAttemptId(taskId: number): string {
  const hex = taskId.toString(16).padStart(12, "0");
  // `join` makes one string, where a template would keep the two dozen pieces that `randomUUID` put together.
  return [hex.slice(0, 8), hex.slice(8), `8${randomUUID().slice(VERSION_AT + 1)}`].join("-");
}

/** The id of the attempt's task. Undefined for the version 7 UUIDs that release 0.1 made, which do not hold one. */
export function taskIdIn(attemptId: string): number | undefined {
  return attemptId[VERSION_AT] === "8"
    ? Number.parseInt(attemptId.slice(0, 8) + attemptId.slice(9, 13), 16)
    : undefined;
}
