import type { Transaction } from "../../db/database.js";
import type { Command } from "../../ledger/model/commands.js";
import { lockTasks } from "../../ledger/store/reader.js";
import type { Change } from "../../ledger/store/writer.js";
import { asAttemptId } from "../../providers/callbacks.js";
import type { Verdict } from "../../providers/verdict.js";
import type { Services } from "../../services.js";

export interface IncomingReport {
  provider: string;
  attemptId?: string | null;
  verdict: Verdict;
}

// By provider id only when there is no attempt id: an unknown attempt belongs to some other installation.
const FIND_ATTEMPTS = `
  select wanted.n, found.task_id as "taskId", found.attempt
  from unnest($1::uuid[], $2::text[]) with ordinality as wanted (attempt_id, provider_id, n), lateral (
    select task_id, attempt from counterfoil.history where attempt_id = wanted.attempt_id
    union all
    select task_id, attempt from counterfoil.history where provider_id = wanted.provider_id and wanted.attempt_id is null
  ) found
  order by wanted.n`;

/** Merges each report into its attempt, and gives back those that name none. */
export async function applyReports<Report extends IncomingReport>(
  { ledger }: Services,
  tx: Transaction,
  reports: Report[],
): Promise<{ changes: Change[]; unmatched: Report[] }> {
  if (reports.length === 0) return { changes: [], unmatched: [] };
  const found = await tx.query<{ n: number; taskId: number; attempt: number }>(FIND_ATTEMPTS, [
    reports.map(({ attemptId }) => asAttemptId(attemptId)),
    reports.map(({ verdict }) => verdict.providerId),
  ]);
  const locked = await lockTasks(tx, [...new Set(found.map(({ taskId }) => taskId))]);
  const steps = new Map(locked.map((task) => [task.id, { task, commands: [] as Command[] }]));
  const matched = new Set<Report>();
  for (const { n, taskId, attempt: number } of found) {
    const report = reports[n - 1] as Report;
    const step = steps.get(taskId);
    const attempt = step?.task.attempts[number - 1];
    // One provider's credentials give no say over another's messages.
    if (!step || attempt?.provider !== report.provider) continue;
    step.commands.push({ kind: "report", attemptId: attempt.id, verdict: report.verdict, source: "callback" });
    matched.add(report);
  }
  const changes = await ledger.apply(tx, [...steps.values()]);
  return { changes, unmatched: reports.filter((report) => !matched.has(report)) };
}
