// A step that waits until the transactions that were open at its start have ended. It takes no lock, so it holds up nobody.
import type { Queryable } from "../database.js";
import type { Step } from "./files.js";
import { markApplied, readProgress, saveProgress } from "./journal.js";
import type { Outcome } from "./outcome.js";

// Every transaction locks its own virtual id, and any role may see that. Autovacuum is left out by having no user.
const OPEN_TRANSACTIONS = `
  select l.virtualxid as id, l.pid from pg_locks l join pg_stat_activity a on a.pid = l.pid
  where l.locktype = 'virtualxid' and l.mode = 'ExclusiveLock' and l.pid <> pg_backend_pid()
    and a.datname = current_database() and a.usesysid is not null`;

export async function checkOlderTransactions(tx: Queryable, step: Step): Promise<Outcome> {
  const awaited = (await readProgress(tx, step))?.cursor?.split(" ");
  const open = await tx.query<{ id: string; pid: number }>(OPEN_TRANSACTIONS);
  const left = open.filter(({ id }) => awaited?.includes(id) ?? true);
  if (left.length === 0) {
    await tx.query(markApplied(step));
    return { finished: "here" };
  }
  await saveProgress(tx, step, left.map(({ id }) => id).join(" "));
  // Most of those that the first look finds end within moments, and are not worth naming.
  return { waitingFor: awaited ? left.map(({ pid }) => pid) : [] };
}
