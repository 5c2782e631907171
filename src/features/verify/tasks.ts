import { hashAddress } from "../../channels/address.js";
import type { Transaction } from "../../db/database.js";
import { isUnsent } from "../../ledger/model/states.js";
import type { Task } from "../../ledger/model/task.js";
import { type Decided, type Line, readTaskPage, type Stored } from "../../ledger/store/verify-tasks.js";
import { readContentToSend } from "../../templates/payload.js";
import type { TemplateStore } from "../../templates/store.js";
import type { Part } from "./part.js";
import { historyProblem, stateProblem } from "./rules.js";
import type { Imbalance } from "./schema.js";

/** What erasure or retention has removed has nothing left to match. */
async function hashProblem(tx: Transaction, templates: TemplateStore, stored: Stored): Promise<string | undefined> {
  const { address, addressHash, payload } = stored;
  if (address !== null && addressHash && !addressHash.equals(hashAddress(address))) {
    return "address does not match its hash";
  }
  return payload === null || (await readContentToSend(tx, templates, stored))
    ? undefined
    : "message does not match its hash";
}

function problemsOf(
  decided: Decided,
  task: Task | undefined,
  history: Line[] = [],
): [Imbalance["kind"], string | undefined][] {
  if (!task) return [["outcomes", "the task has no state"]];
  const unsendable = isUnsent(task.state) && !decided.erased && (decided.payload === null || decided.address === null);
  return [
    ["orphan", decided.inAudience ? undefined : "the task's recipient is not in its event's audience"],
    ["state", unsendable ? `it is ${task.state}, and has no message or no address` : stateProblem(task)],
    ["history", historyProblem(task, history)],
  ];
}

export const checkTasks: Part = async (tx, [after = "0"], templates) => {
  const { tasks, states, superseded, histories, lastId } = await readTaskPage(tx, after);

  const imbalances: Imbalance[] = [];
  const note = (taskId: number, kind: Imbalance["kind"], problem: string | undefined): void => {
    const { tenant, eventId, recipientId } = tasks.get(taskId) ?? {};
    if (problem) imbalances.push({ kind, tenant, taskId, eventId, recipientId, problem });
  };
  for (const [id, decided] of tasks) {
    for (const [kind, problem] of problemsOf(decided, states.get(id), histories.get(id))) note(id, kind, problem);
    const problem = await hashProblem(tx, templates, decided);
    note(id, "hash", problem && `its ${problem}`);
  }
  for (const old of superseded) {
    const problem = await hashProblem(tx, templates, old);
    note(old.id, "hash", problem && `before its replay at version ${old.version}, its ${problem}`);
  }
  for (const id of new Set([...states.keys(), ...histories.keys(), ...superseded.map(({ id }) => id)])) {
    if (!tasks.has(id)) note(id, "orphan", "it has a state or a history, and the task itself is missing");
  }
  return { checked: tasks.size, imbalances, next: lastId ? [String(lastId)] : undefined };
};
