// Announces that the database cannot be used, from this process's memory. The workers cannot agree on anything without
// the database, so the one that was making the announcements when it failed makes this one too.
import type { Config } from "../../config/config.js";
import { claimTurn } from "../../db/singleton-job.js";
import type { Services } from "../../services.js";
import { sha256 } from "../../sha256.js";
import { type Alert, decideAlert, type Observation } from "./decide.js";
import { type Destination, retryDelayMs } from "./destination.js";
import { recordOutcome } from "./health.js";
import { type AlertMessage, contentOf, messageOf } from "./message.js";
import type { Silence } from "./schema.js";
import { isSilenced } from "./silences.js";

type Parts = Pick<Services, "db" | "config" | "worker" | "log">;

/** What this process last read from the database. */
export interface LastContact {
  /** The worker that was making the announcements. */
  announcer: string;
  silences: Silence[];
  /** How far the database's clock was ahead of this process's. */
  clockAheadMs: number;
}

/** The other workers wait this many leases before they page too, in case the announcer died with the database. */
const LEASES_BEFORE_BACKUP = 4;
const MAX_WAITING = 100;
const STAND_IN_TURN_MS = 600_000;

const IS_ALIVE = "select from counterfoil.workers where id = $1 and alive_until > counterfoil.now()";

function observationOf(config: Config, worker: string, error: Error): Observation {
  const content = contentOf(config, {
    code: "database_unavailable",
    severity: "critical",
    cause: "Counterfoil cannot use its database",
    evidence: [error.message, `Seen by the process ${worker}`],
    advice:
      "Without it, no event is recorded and no message is sent. Check Postgres, and the network to it. What was recorded is safe, and workers resume by themselves. If you restore a backup, start paused.",
    command: 'pg_isready -d "$DATABASE_URL"',
  });
  return { severity: content.severity, content };
}

/** One destination's messages about the database, in order. */
export class OutageQueue {
  private readonly waiting: AlertMessage[] = [];
  private attempts: number = 0;
  private dueAt: number = 0;

  constructor(
    private readonly parts: Pick<Services, "db" | "log">,
    readonly destination: Destination,
  ) {}

  add(message: AlertMessage): void {
    if (this.waiting.length < MAX_WAITING) this.waiting.push(message);
  }

  /** Says whether there may be another to post at once. */
  async sendNext(): Promise<boolean> {
    const { destination, parts } = this;
    const [message] = this.waiting;
    if (!message || performance.now() < this.dueAt || destination.heldForMs() > 0) return false;
    const failure = await destination.send(message);
    if (failure) parts.log.warn({ destination: destination.name, cause: failure.error }, "An alert was not taken");
    if (failure && !failure.isFinal) {
      this.dueAt = performance.now() + retryDelayMs(++this.attempts);
    } else {
      this.waiting.shift();
      this.attempts = 0;
    }
    // If the newest message is a resolution, the database is back, so the request's outcome can be stored.
    if ((this.waiting.at(-1) ?? message).kind === "resolved") await recordOutcome(parts.db, destination, failure);
    return !failure;
  }
}

export class OutageAlerts {
  private contact: LastContact | undefined;
  private alert: Alert | undefined;
  /** Who announces the outage that `alert` is about, and which destinations this process has told of it. */
  private announcer: string = "";
  private readonly told: Set<OutageQueue> = new Set();

  constructor(
    private readonly parts: Parts,
    private readonly queues: OutageQueue[],
  ) {}

  /** `triedAt` is when the failed try began, since one that gets no answer takes long to fail. */
  failed(error: Error, triedAt: number): void {
    const { config, worker } = this.parts;
    const observation = observationOf(config, worker, error);
    if (this.alert?.endedAt !== null) {
      this.announcer = this.contact?.announcer ?? worker;
      this.told.clear();
      this.alert = this.decide(observation, triedAt).alert;
    }
    const now = Date.now();
    const alert = this.decide(observation, now).alert;
    this.alert = alert;
    if (!alert?.content) return;
    // PagerDuty joins triggers that have one key, so a second process can repeat one there and nobody is paged twice.
    const isBackupDue = now - alert.startedAt >= config.lease * LEASES_BEFORE_BACKUP;
    for (const queue of this.queues) {
      const isMine = this.announcer === worker || (isBackupDue && queue.destination.settings.type === "pagerduty");
      if (!isMine || this.told.has(queue)) continue;
      this.told.add(queue);
      queue.add(messageOf(config, "triggered", { ...alert, content: alert.content }, now));
    }
  }

  async answered(contact: LastContact): Promise<void> {
    this.contact = contact;
    const now = Date.now();
    const { alert, announce } = this.decide(undefined, now);
    if (alert && announce) {
      const ending = messageOf(this.parts.config, "resolved", { ...alert, content: announce.content }, now);
      for (const queue of (await this.mustStandIn()) ? this.queues : this.told) queue.add(ending);
    }
    this.alert = alert;
  }

  /** If the announcer did not outlive the outage, one of the others announces the end in its place. */
  private async mustStandIn(): Promise<boolean> {
    const { db, worker } = this.parts;
    if (this.announcer === worker || (await db.query(IS_ALIVE, [this.announcer])).length > 0) return false;
    return claimTurn(this.parts, "alerts:outage", STAND_IN_TURN_MS);
  }

  private decide(observation: Observation | undefined, now: number): ReturnType<typeof decideAlert> {
    const { alertAfter, resolveAfter } = this.parts.config.monitoring;
    const { silences = [], clockAheadMs = 0 } = this.contact ?? {};
    return decideAlert(this.alert, observation, {
      now,
      minSeverity: "critical",
      alertAfter,
      resolveAfter,
      isSilenced: (code) => isSilenced(silences, code, now + clockAheadMs),
      // Every process knows who the announcer was, so all of them arrive at this same id.
      newId: () => `database-${sha256(this.announcer).toString("hex", 0, 8)}`,
    });
  }
}
