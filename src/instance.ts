// What one process runs, whether it has a port of its own (`server.ts`) or lives in a shop's program (`library/`).

import { audit } from "./audit.js";
import { poolShares } from "./config/pool-shares.js";
import type { Role } from "./config/roles.js";
import { TemplateFiles } from "./features/processes/template-files.js";
import { pause } from "./provider-state/pauses.js";
import { startAlerts } from "./runtime/alerts.js";
import { announcePresence } from "./runtime/presence.js";
import { closeServices } from "./runtime/services.js";
import { startWorkers } from "./runtime/workers.js";
import type { Services } from "./services.js";

type Stop = () => Promise<void>;

function pauseDispatch({ db }: Services): Promise<void> {
  const actor = { keyName: "(start-up)", reason: "started with dispatch paused" };
  return db.transaction(async (tx) => {
    const paused = await pause(tx, { scope: "dispatch", key: "", actor: actor.keyName, reason: actor.reason });
    if (paused) await audit(tx, actor, { action: "dispatch.pause" });
  });
}

/** Call `prepare`, then `startWork`. `stop` undoes as much as has been done, and closes the services. */
export class Instance {
  private readonly running: Stop[] = [];
  private leave: Stop | undefined;
  private stopped: Promise<void> | undefined;

  constructor(
    readonly services: Services,
    readonly roles: readonly Role[],
  ) {}

  /** Joins the list of live workers, and installs this process's templates. Nothing is sent yet. */
  async prepare({ paused }: { paused?: boolean }): Promise<void> {
    const { services } = this;
    if (paused) await pauseDispatch(services);
    const templateFiles = await TemplateFiles.read(services.config.templates, services.worker);
    this.leave = await announcePresence(services, this.roles, templateFiles);
    await templateFiles.install(services);
  }

  async startWork(): Promise<void> {
    const { services, roles } = this;
    const shares = poolShares(services.config.database.poolSize, roles);
    this.onStop(startWorkers({ ...services, db: services.db.limitedTo(shares.workers) }, roles));
    this.onStop(startAlerts(services));
  }

  /** For something that takes requests or does work. All of these are stopped together, before the database closes. */
  onStop(stop: Stop): void {
    this.running.push(stop);
  }

  /** Stops taking work, and resolves once what was in flight is stored. */
  stop(): Promise<void> {
    this.stopped ??= this.stopInOrder();
    return this.stopped;
  }

  private async stopInOrder(): Promise<void> {
    try {
      await Promise.all(this.running.map((stop) => stop()));
      await this.leave?.();
    } finally {
      // An open connection would keep the process alive.
      await closeServices(this.services);
    }
    this.services.log.info("Stopped");
  }
}
