import { setTimeout as sleep } from "node:timers/promises";
import { bar, count, table } from "../../cli/common/output.js";
import { isOpen, STATES } from "../../ledger/model/states.js";
import type { Progress, State } from "../../sdk/index.js";

const FIRST_WAIT_MS = 100;
const LAST_WAIT_MS = 2_000;

function totals(counts: Partial<Record<State, number>>): { closed: number; all: number } {
  const sum = (states: readonly State[]): number => states.reduce((total, state) => total + (counts[state] ?? 0), 0);
  return { closed: sum(STATES.filter((state) => !isOpen(state))), all: sum(STATES) };
}

/** A bar for each channel. Unexpanded recipients count as a task to come on each. */
export function progressBars({ counts, unexpanded }: Progress): string {
  const lines = Object.entries(counts)
    .sort()
    .map(([channel, byState]) => {
      const { closed, all } = totals(byState);
      const open = STATES.filter((state) => isOpen(state) && byState[state]);
      const waiting = open.map((state) => `${count(byState[state] ?? 0)} ${state}`).join(", ");
      const total = all + unexpanded;
      return `${channel.padEnd(5)} ${bar(closed, total)} ${count(closed)}/${count(total)}  ${waiting}`.trimEnd();
    });
  if (unexpanded > 0) lines.push(`${count(unexpanded)} not yet expanded`);
  return lines.join("\n") || "No recipients yet";
}

export function progressTable({ reasons }: Progress): string {
  const ordered = reasons.toSorted(
    (a, b) => a.channel.localeCompare(b.channel) || STATES.indexOf(a.state) - STATES.indexOf(b.state),
  );
  return table(
    ["channel", "state", "reason", "tasks"],
    ordered.map(({ channel, state, reason, count }) => [channel, state, reason, count]),
  );
}

/**
 * Yields snapshots until the work is done, asking less often while nothing moves. One that is older than the last
 * is dropped, so that time never runs backwards.
 */
export async function* follow<Snapshot extends Progress>(
  read: () => Promise<Snapshot>,
): AsyncGenerator<{ snapshot: Snapshot; stillForMs: number }> {
  let latest = "";
  let shape = "";
  let movedAt = "";
  for (let waitMs = FIRST_WAIT_MS; ; waitMs = Math.min(LAST_WAIT_MS, waitMs * 1.5)) {
    const snapshot = await read();
    if (snapshot.snapshotAt >= latest) {
      latest = snapshot.snapshotAt;
      const nextShape = `${snapshot.unexpanded} ${progressTable(snapshot)}`;
      if (nextShape !== shape) [shape, movedAt, waitMs] = [nextShape, latest, FIRST_WAIT_MS];
      yield { snapshot, stillForMs: Date.parse(latest) - Date.parse(movedAt) };
      if (snapshot.done) return;
    }
    await sleep(waitMs);
  }
}
