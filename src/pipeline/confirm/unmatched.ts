import type { Transaction } from "../../db/database.js";
import { asAttemptId } from "../../providers/callbacks.js";
import type { Services } from "../../services.js";
import { applyReports, type IncomingReport } from "./match.js";

const PAGE_SIZE = 500;

// Without the provider's words: they may hold an address, and erasure could not tell whose.
const KEEP = `
  insert into counterfoil.unmatched_reports (provider, provider_id, attempt_id, verdict, received_at, retry_at)
  select provider, verdict ->> 'providerId', "attemptId", verdict - 'detail', counterfoil.now(), counterfoil.now()
  from jsonb_to_recordset($1::text::jsonb) as report (provider text, "attemptId" text, verdict jsonb)`;

const LOCK_DUE = `
  select id, provider, attempt_id as "attemptId", verdict from counterfoil.unmatched_reports
  where retry_at <= counterfoil.now() order by retry_at limit $1 for update skip locked`;

// The wait doubles with each try, and a report is dropped after three days.
const SETTLE = `
  with dropped as (
    delete from counterfoil.unmatched_reports
    where id = any($1::bigint[]) and (id <> all($2::bigint[]) or received_at < counterfoil.now() - interval '72 hours'))
  update counterfoil.unmatched_reports
  set retry_at = counterfoil.now() + greatest(counterfoil.now() - received_at, interval '500 milliseconds')
  where id = any($2::bigint[]) and received_at >= counterfoil.now() - interval '72 hours'`;

export async function keepUnmatched(tx: Transaction, reports: IncomingReport[]): Promise<void> {
  const kept = reports.map((report) => ({ ...report, attemptId: asAttemptId(report.attemptId) }));
  if (kept.length > 0) await tx.query(KEEP, [JSON.stringify(kept)]);
}

/** Tries again the callbacks that came before their send's own result. */
export function sweepUnmatched({ db, ledger }: Pick<Services, "db" | "ledger">): Promise<boolean> {
  return db.transaction(
    async (tx) => {
      const due = await tx.query<IncomingReport & { id: number }>(LOCK_DUE, [PAGE_SIZE]);
      const { unmatched } = await applyReports(ledger, tx, due);
      await tx.query(SETTLE, [due.map(({ id }) => id), unmatched.map(({ id }) => id)]);
      return due.length === PAGE_SIZE;
    },
    { byIndex: true },
  );
}
