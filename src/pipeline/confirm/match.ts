import type { Transaction } from "../../db/database.js";
import { together } from "../../db/together.js";
import type { Ledger } from "../../ledger/ledger.js";
import type { Command } from "../../ledger/model/commands.js";
import { findByAttemptIds, findByProviderIds } from "../../ledger/store/attempt-keys.js";
import { lockTasks } from "../../ledger/store/reader.js";
import type { Change } from "../../ledger/store/writer.js";
import { asAttemptId } from "../../providers/callbacks.js";
import type { Verdict } from "../../providers/verdict.js";

export interface IncomingReport {
  provider: string;
  attemptId?: string | null;
  verdict: Verdict;
}

/** The provider's id is used only when there is no attempt id, because an unknown attempt is another installation's. */
function idsOf({ attemptId, verdict }: IncomingReport): { attemptId?: string; providerId?: string } {
  const ours = asAttemptId(attemptId);
  return ours ? { attemptId: ours } : { providerId: verdict.providerId };
}

/** Merges each report into its attempt, and gives back those that name none. */
export async function applyReports<Report extends IncomingReport>(
  ledger: Ledger,
  tx: Transaction,
  reports: Report[],
): Promise<{ changes: Change[]; unmatched: Report[] }> {
  if (reports.length === 0) return { changes: [], unmatched: [] };
  const wanted = reports.map(idsOf);
  const found = await together([
    findByAttemptIds(tx, [...new Set(wanted.flatMap(({ attemptId }) => attemptId ?? []))]),
    findByProviderIds(tx, [...new Set(wanted.flatMap(({ providerId }) => providerId ?? []))]),
  ]);
  const taskIdsByKey = new Map<string | undefined, Set<number>>();
  for (const { key, taskId } of found.flat()) taskIdsByKey.set(key, (taskIdsByKey.get(key) ?? new Set()).add(taskId));
  const locked = await lockTasks(tx, [...new Set(found.flat().map(({ taskId }) => taskId))]);
  const steps = new Map(locked.map((task) => [task.id, { task, commands: [] as Command[] }]));

  const unmatched = reports.filter(({ provider, verdict }, index) => {
    const { attemptId, providerId } = wanted[index] ?? {};
    let isMatched = false;
    for (const taskId of taskIdsByKey.get(attemptId ?? providerId) ?? []) {
      const step = steps.get(taskId);
      for (const attempt of step?.task.attempts ?? []) {
        // One provider's credentials give no say over another's messages.
        if (attempt.provider !== provider) continue;
        if (attemptId ? attempt.id !== attemptId : attempt.providerId !== providerId) continue;
        step?.commands.push({ kind: "report", attemptId: attempt.id, verdict, source: "callback" });
        isMatched = true;
      }
    }
    return !isMatched;
  });
  return { changes: await ledger.apply(tx, [...steps.values()]), unmatched };
}
