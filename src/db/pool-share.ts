import { Semaphore, withTimeout } from "async-mutex";
import { DatabaseUnavailableError } from "./database.js";
import type { Connection, Driver } from "./driver.js";

/** A view of `driver` whose callers hold at most `connections` at once, so that they cannot starve its other callers. */
export function limitConnections(driver: Driver, connections: number, maxWaitMs: number): Driver {
  const busy = new DatabaseUnavailableError("The database is unavailable: every connection for this work is in use");
  const share = withTimeout(new Semaphore(connections), maxWaitMs, busy);
  return {
    async acquire(limits): Promise<Connection> {
      const [, leave] = await share.acquire();
      const connection = await driver.acquire(limits).catch((error: unknown) => {
        leave();
        throw error;
      });
      return {
        ...connection,
        release(): void {
          connection.release();
          leave();
        },
      };
    },
    close: () => driver.close(),
  };
}
