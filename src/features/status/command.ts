import { Option } from "commander";
import { type ClientFlags, type Commands, clientCommand, connect, durationMs } from "../../cli/common/options.js";
import { LiveText, print, show } from "../../cli/common/output.js";
import type { Counterfoil, Progress } from "../../sdk/index.js";
import { follow, progressBars, progressTable } from "./print.js";

interface Flags extends ClientFlags {
  batch?: boolean;
  watch?: boolean;
  stallAfter: number;
}

function reader(client: Counterfoil, id: string, batch: boolean | undefined): () => Promise<Progress> {
  if (batch) return () => client.batches.get(id);
  // An id that names no event may name a batch. If it names neither, the event's error says more.
  return () =>
    client.events.get(id).catch((error: { status?: number }) => {
      if (error.status !== 404) throw error;
      return client.batches.get(id).catch(() => Promise.reject(error));
    });
}

function describeStatus({ status, done, pause, scheduledFor }: Progress): string {
  const paused =
    pause && `paused since ${pause.at}${pause.scope === "batch" ? "" : `, by a pause of the scope ${pause.scope}`}`;
  if (status === "cancelled") return done ? "done, cancelled" : "cancelled, and still settling";
  if (status === "done") return paused ? `done, and ${paused}` : "done";
  if (status === "scheduled") return `scheduled for ${scheduledFor}`;
  return paused ?? (status === "open" ? "open for more recipients" : "in progress");
}

function heading(progress: Progress): string {
  return `${"type" in progress ? "Event" : "Batch"} ${progress.id}: ${describeStatus(progress)}`;
}

export function describeProgress(progress: Progress): string {
  const rows = progress.reasons.length > 0 ? `\n\n${progressTable(progress)}` : "";
  return `${heading(progress)}, as of ${progress.snapshotAt}\n${progressBars(progress)}${rows}`;
}

async function watch(read: () => Promise<Progress>, flags: Flags): Promise<void> {
  const live = new LiveText();
  let movedAt = "";
  for await (const { snapshot, stillForMs } of follow(read)) {
    if (stillForMs === 0) movedAt = snapshot.snapshotAt;
    const stalled = stillForMs >= flags.stallAfter && !snapshot.done && snapshot.status !== "scheduled";
    if (flags.json) {
      print(JSON.stringify({ ...snapshot, stalled }));
      continue;
    }
    // Away from a terminal each different text is printed, so the time moves only when something else does.
    const time = process.stdout.isTTY ? snapshot.snapshotAt : movedAt;
    const warning = stalled ? `\nWarning: nothing has moved since ${movedAt}. To see why: counterfoil doctor` : "";
    live.update(
      snapshot.done
        ? describeProgress(snapshot)
        : `${heading(snapshot)}, as of ${time}\n${progressBars(snapshot)}${warning}`,
    );
  }
}

export const statusCommands: Commands = (program) => {
  clientCommand(program, "status <id>", "count an event's or a batch's tasks by state")
    .option("--batch", "the id is a batch's, even if an event has it too")
    .option("-w, --watch", "follow it until it is done; with --json, a line for each snapshot")
    .addOption(
      new Option("--stall-after <duration>", "warn when nothing has moved for this long")
        .argParser(durationMs)
        .default(30_000, "30s"),
    )
    .action(async (id: string, flags: Flags) => {
      const read = reader(connect(flags), id, flags.batch);
      if (flags.watch) await watch(read, flags);
      else show(flags, await read(), describeProgress);
    });
};
