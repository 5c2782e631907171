import { randomBytes } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Role } from "../config/roles.js";
import { openConfiguredDatabase } from "../runtime/services.js";
import { Counterfoil } from "../sdk/index.js";
import { type Config, type ConfigInput, parseConfig, type Server, startServer } from "../server.js";
import { type Simulator, startSimulator } from "../simulator/index.js";
import { freePort } from "./free-port.js";
import { connectSimulators, type Tuning } from "./settings.js";

const WAIT_TIMEOUT_MS = 120_000;
/** Most conditions hold almost at once. The rest are read less and less often, since reading slows what is waited for. */
const POLL_MS = { first: 10, growth: 1.5, longest: 300 };

/** Where a rehearsal runs. It reads no configuration file and no environment, so it cannot meet a live provider. */
export interface ScratchOptions {
  /** A Postgres server to make a scratch schema in. Without it, the embedded database in a scratch folder. */
  databaseUrl?: string;
  port?: number;
  seed?: number;
  /** How long to wait for any one condition. */
  patienceMs?: number;
  /** Ends the rehearsal early. */
  signal: AbortSignal;
}

export interface Setup extends Omit<Tuning, "publicUrl"> {
  callbacks?: boolean;
  roles?: readonly Role[];
  config?: ConfigInput;
}

/** A whole installation that lasts for one rehearsal. */
export interface Scratch {
  server: Server;
  key: string;
  client: Counterfoil;
  postmark: Simulator;
  twilio: Simulator;
  signal: AbortSignal;
  /** Starts the server again on the same database and port, with `change` applied to its first settings. */
  restart(change?: (settings: ConfigInput) => ConfigInput, roles?: readonly Role[]): Promise<void>;
  /** Adds a clean-up step. The steps run in reverse order of adding. */
  atEnd(step: () => Promise<unknown>): void;
  /** Reads until `isReached`, and gives that reading. `what` completes "Gave up waiting for". */
  until<Value>(what: string, read: () => Promise<Value>, isReached: (value: Value) => boolean): Promise<Value>;
}

async function dropSchema(config: Config): Promise<void> {
  const db = await openConfiguredDatabase(config);
  await db.query(`drop schema if exists ${db.schema} cascade`).finally(() => db.close());
}

function waiter(signal: AbortSignal, patienceMs: number): Scratch["until"] {
  return async (what, read, isReached) => {
    let waitMs = POLL_MS.first;
    for (const giveUpAt = performance.now() + patienceMs; performance.now() < giveUpAt; ) {
      const value = await read();
      if (isReached(value)) return value;
      await sleep(waitMs, undefined, { signal });
      waitMs = Math.min(POLL_MS.longest, waitMs * POLL_MS.growth);
    }
    throw new Error(`Gave up waiting for ${what}`);
  };
}

/** A step that fails must not hold up the rest, since a simulator left open would keep the process alive. */
async function undoAll(steps: (() => Promise<unknown>)[]): Promise<void> {
  const failures: unknown[] = [];
  for (const step of steps.toReversed()) await step().catch((error: unknown) => failures.push(error));
  if (failures.length > 0) throw failures[0];
}

/** Sets up, runs `rehearse`, and removes everything again, however it ends. */
export async function inScratch<Result>(
  { databaseUrl, port: wantedPort, seed = 1, patienceMs = WAIT_TIMEOUT_MS, signal }: ScratchOptions,
  setup: Setup,
  rehearse: (scratch: Scratch) => Promise<Result>,
): Promise<Result> {
  const undo: (() => Promise<unknown>)[] = [];
  try {
    const postmark = await startSimulator("postmark", { seed, keepBodies: false });
    const twilio = await startSimulator("twilio", { seed: seed + 1 });
    const closeSimulators = (): Promise<unknown> => Promise.all([postmark.close(), twilio.close()]);
    undo.push(closeSimulators);

    const dir = databaseUrl ? undefined : await mkdtemp(join(tmpdir(), "counterfoil-rehearsal-"));
    if (dir) undo.push(() => rm(dir, { recursive: true, force: true }));
    const schema = `counterfoil_rehearsal_${randomBytes(6).toString("hex")}`;
    const port = wantedPort || (await freePort());
    const publicUrl = setup.callbacks ? `http://127.0.0.1:${port}` : undefined;
    const key = `rehearsal_${randomBytes(16).toString("hex")}`;
    const settings: ConfigInput = {
      ...setup.config,
      ...connectSimulators([postmark, twilio], { ...setup, publicUrl }),
      database: dir ? { dir: join(dir, "data") } : { url: databaseUrl, schema, poolSize: 6 },
      http: { port, publicUrl, adminKey: key },
      brand: { name: "Acme" },
      log: { level: "silent" },
    };
    const config = parseConfig(settings);
    if (databaseUrl) undo.push(() => dropSchema(config));

    let server = await startServer(config, { roles: setup.roles });
    // Together, so that the server does not wait on a request that a simulator is holding.
    undo.push(() => Promise.all([closeSimulators(), server.stop()]));
    const client = new Counterfoil({ url: server.url, apiKey: key });
    return await rehearse({
      get server() {
        return server;
      },
      async restart(change = (same) => same, roles = setup.roles) {
        await server.stop();
        server = await startServer(parseConfig(change(settings)), { roles });
      },
      key,
      client,
      postmark,
      twilio,
      signal,
      until: waiter(signal, patienceMs),
      atEnd: (step) => void undo.push(step),
    });
  } finally {
    await undoAll(undo);
  }
}
