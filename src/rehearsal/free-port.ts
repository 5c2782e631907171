import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";

/** Below the range that systems hand out, where any new connection could take the port before its server starts. */
const [FIRST_PORT, END_PORT] = [10_100, 32_768];

/** For a server whose address is needed before it starts, as callbacks need it. */
export async function freePort(nextCandidate = (): number => randomInt(FIRST_PORT, END_PORT)): Promise<number> {
  for (;;) {
    const port = nextCandidate();
    const probe = createServer().listen(port, "127.0.0.1");
    try {
      await once(probe, "listening");
      await once(probe.close(), "close");
      return port;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE") throw error;
    }
  }
}
