import { audit } from "./audit.js";
import type { Config } from "./config/config.js";
import { poolShares } from "./config/pool-shares.js";
import { ROLES, type Role } from "./config/roles.js";
import { createFirstKey } from "./features/keys/keys.js";
import { TemplateFiles } from "./features/processes/template-files.js";
import { listen } from "./http/server.js";
import { pause } from "./provider-state/pauses.js";
import { announcePresence } from "./runtime/presence.js";
import { closeServices, openServices, type ServiceOptions } from "./runtime/services.js";
import { startWorkers } from "./runtime/workers.js";
import type { Services } from "./services.js";

export interface ServerOptions extends ServiceOptions {
  /** All of them, unless set. */
  roles?: readonly Role[];
  /** Pauses dispatch, for every worker, before anything is sent. For the first start after a restore. */
  paused?: boolean;
}

export interface Server {
  url: string;
  /** An admin key, made when the database has never had a key and the configuration gives none. */
  firstKey: string | undefined;
  /** @internal */
  services: Services;
  /** Stops taking work, and resolves once what was in flight is stored. */
  stop(): Promise<void>;
}

function pauseDispatch({ db }: Services): Promise<void> {
  const actor = { keyName: "(start-up)", reason: "started with dispatch paused" };
  return db.transaction(async (tx) => {
    const paused = await pause(tx, { scope: "dispatch", key: "", actor: actor.keyName, reason: actor.reason });
    if (paused) await audit(tx, actor, { action: "dispatch.pause" });
  });
}

/** Migrates, and runs one process's share of Counterfoil. */
export async function startServer(config: Config, options: ServerOptions = {}): Promise<Server> {
  const { roles = ROLES } = options;
  const services = await openServices(config, options);
  let leave: (() => Promise<void>) | undefined;
  let http: Awaited<ReturnType<typeof listen>> | undefined;
  try {
    if (options.paused) await pauseDispatch(services);
    const templateFiles = await TemplateFiles.read(config.templates, services.worker);
    // Before the first request, which would otherwise be told that no worker is alive.
    leave = await announcePresence(services, roles, templateFiles);
    await templateFiles.install(services);
    http = await listen(services, roles);
    // After listening, so that a port in use cannot swallow the one showing of the key.
    const firstKey = roles.includes("api") && !config.http.adminKey ? await createFirstKey(services.db) : undefined;
    const shares = poolShares(config.database.poolSize, roles);
    const stopWorkers = startWorkers({ ...services, db: services.db.limitedTo(shares.workers) }, roles);
    const { url, close } = http;
    services.log.info({ url, roles, database: services.db.kind }, "Started");

    let stopped: Promise<void> | undefined;
    const stop = async (): Promise<void> => {
      await Promise.all([close(), stopWorkers()]);
      await leave?.();
      await closeServices(services);
      services.log.info("Stopped");
    };
    return { url, firstKey, services, stop: () => (stopped ??= stop()) };
  } catch (error) {
    await http?.close();
    await leave?.();
    await closeServices(services);
    throw error;
  }
}

export { type Config, ConfigError, type ConfigInput, parseConfig } from "./config/config.js";
export { loadConfig } from "./config/load.js";
export type { Role } from "./config/roles.js";
