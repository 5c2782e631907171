import { type Actor, actorName, audit } from "../../audit.js";
import { unresolvedAttempt } from "../../ledger/model/task.js";
import { lockTasks } from "../../ledger/store/reader.js";
import { readTaskRows, type TaskRow } from "../../ledger/store/task-rows.js";
import { invalid, notFound, Refused } from "../../refused.js";
import type { Services } from "../../services.js";
import type { Task as TaskView } from "../tasks/schema.js";
import { viewOf } from "../tasks/view.js";
import type { ResolveRequest } from "./schema.js";

/** An operator settles an uncertain task as sent, or as to be sent again. */
export async function resolveTask(
  { db, ledger }: Pick<Services, "db" | "ledger">,
  id: number,
  request: ResolveRequest,
  actor: Actor,
): Promise<TaskView> {
  const { as } = request;
  if (as === "resend" && !actor.approvedBy)
    throw invalid("approvedBy", "is needed to send again what may have arrived");
  return db.transaction(
    async (tx) => {
      const [task] = await lockTasks(tx, [id]);
      // Task ids are unique across tenants, so the id alone could name another tenant's task.
      if (task?.tenant !== tx.tenant) throw notFound(`task ${id}`);
      const unresolved = task.state === "uncertain" && unresolvedAttempt(task);
      if (!unresolved)
        throw new Refused("conflict", "not_uncertain", `Task ${id} is ${task.state}, so there is nothing to settle`);
      const attempt = task.attempts.indexOf(unresolved) + 1;
      if (attempt !== (request.attempt ?? attempt)) {
        throw new Refused(
          "conflict",
          "stale_attempt",
          `It is now attempt ${attempt} that is uncertain. Look at it afresh`,
        );
      }
      const command = { kind: "resolve", as, actor: actorName(actor), detail: actor.reason } as const;
      await ledger.apply(tx, [{ task, commands: [command] }]);
      const [row] = (await readTaskRows(tx, [id])) as [TaskRow];
      const { eventId, recipientId, channel } = row;
      await audit(tx, actor, {
        action: "task.resolve",
        eventId,
        recipientId,
        details: { taskId: id, channel, attempt, as },
      });
      return viewOf(row);
    },
    { byIndex: true },
  );
}
