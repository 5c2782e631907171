// A step that works through a table in pages. Each page commits with its cursor, so none is lost or done twice.
import type { Queryable } from "../database.js";
import type { Step } from "./files.js";
import { markApplied, readProgress, saveProgress } from "./journal.js";
import type { Outcome } from "./outcome.js";

interface Page {
  cursor: string | number | null;
  percent?: number | null;
}

export async function backfillPage(tx: Queryable, step: Step, sql: string): Promise<Outcome> {
  const saved = await readProgress(tx, step);
  const [page] = await tx.query<Page>(sql, [saved?.cursor ?? null]);
  if (!page || page.cursor === null) {
    await tx.query(markApplied(step));
    return { finished: "here" };
  }
  await saveProgress(tx, step, String(page.cursor));
  return { advanced: typeof page.percent === "number" ? `${Math.floor(page.percent)}% done` : "still working" };
}
