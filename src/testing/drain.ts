// Runs a server's own jobs, one at a time and only when asked, in place of the loops that would run them on timers.
import { ROLES } from "../config/roles.js";
import { jobsFor } from "../runtime/jobs.js";
import type { Services } from "../services.js";

/** These ask the database which of the others have work. */
const POLLERS = ["poll:work", "poll:sweeps"];
/** No poller announces work for these, but a test can see their effects, so they run at the end of every drain. */
const UNANNOUNCED = ["sweep:wipes", "sweep:tenants"];
/**
 * Paused work stays due, so a drain ends after this many rounds without progress. One is too few, because a dispatcher
 * may need a pass to drop a stale list of tenants.
 */
const IDLE_ROUNDS = 2;

/** Gives a function that resolves when nothing more can be done at the present time. */
export function drainer(services: Services): () => Promise<void> {
  const { work } = jobsFor(services, ROLES, new AbortController().signal);
  const dispatchers = work.filter(({ name }) => name.startsWith("dispatch:"));
  const due = new Set<string>();
  let progressed = false;
  const noteProgress = (): void => {
    progressed = true;
  };
  services.signals.on("work", (queue) => due.add(queue));
  services.signals.on("expanded", ({ recipients }) => recipients > 0 && noteProgress());
  services.signals.on("completed", noteProgress);

  const run = async (names: string[]): Promise<void> => {
    for (const name of names) {
      const job = work.find((each) => each.name === name);
      while ((await job?.run()) === true) noteProgress();
      // Sending goes on after the pass that began it.
      for (const dispatcher of dispatchers) await dispatcher.finish?.();
    }
  };

  return async () => {
    for (let idleRounds = 0; idleRounds < IDLE_ROUNDS; ) {
      progressed = false;
      await run(POLLERS);
      const names = [...due];
      if (names.length === 0) break;
      due.clear();
      await run(names);
      idleRounds = progressed ? 0 : idleRounds + 1;
    }
    await run(UNANNOUNCED);
  };
}
