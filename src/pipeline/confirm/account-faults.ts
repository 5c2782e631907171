import type { Attempt } from "../../ledger/model/task.js";
import type { Change } from "../../ledger/store/writer.js";
import { recordFault } from "../../provider-state/health.js";
import type { Provider } from "../../provider-state/providers.js";
import { holdSender, isSameSender } from "../../provider-state/senders.js";
import { classOf } from "../../providers/blame.js";
import type { FailureReason } from "../../providers/verdict.js";
import type { Services } from "../../services.js";

/**
 * Some providers accept a message, and only later say that the account or the sender may not send. This pauses the
 * provider or holds the sender. A report that repeats what was already known does neither.
 */
export async function pauseForAccountFaults(
  services: Pick<Services, "db" | "log">,
  provider: Provider,
  changes: Change[],
): Promise<void> {
  let accountFault: FailureReason | undefined;
  const refused: Attempt[] = [];
  for (const { before, after } of changes) {
    const attempt = after.attempts.at(-1);
    if (!attempt?.class || attempt.class === before?.attempts.at(-1)?.class) continue;
    if (attempt.provider !== provider.name) continue;
    const reason = attempt.reason as FailureReason;
    const blamed = classOf({ class: attempt.class, reason }, false);
    if (blamed === "account") accountFault ??= reason;
    if (blamed === "sender" && !refused.some((other) => isSameSender(other, attempt))) refused.push(attempt);
  }
  if (accountFault) await recordFault(services, provider, { account: true, reason: accountFault });
  for (const attempt of refused) await holdSender(services, provider, attempt, { reason: attempt.reason });
}
