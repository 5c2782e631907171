import { SingletonJob } from "../../db/singleton-job.js";
import type { Job } from "../../runtime/loop.js";
import type { Services } from "../../services.js";
import type { Pipeline } from "../doctor/schema.js";
import { readSnapshot, type SnapshotParts } from "../doctor/snapshot.js";
import { announce, checksFailing, observationsOf } from "./announce.js";
import { Destination } from "./destination.js";
import { recordOutcome } from "./health.js";
import { callHeartbeat, heartbeatTarget, whatHasStopped } from "./heartbeat.js";
import { type LastContact, OutageAlerts, OutageQueue } from "./outage.js";
import { sendNext } from "./outbox.js";
import { readSilences } from "./silences.js";

type Parts = SnapshotParts & Pick<Services, "log">;

const JOB = "alerts";
const SEND_EVERY_MS = 1_000;
const READ_ANNOUNCER = "select worker from counterfoil.singleton_jobs where name = $1";

/** One process at a time runs the checks and announces them. Every process watches for the loss of the database. */
class Watcher {
  readonly turn: SingletonJob;
  private readonly outage: OutageAlerts;
  /**
   * Set when a check finds the pipeline running, and cleared by the next heartbeat, so each heartbeat needs a fresh
   * check.
   */
  private mayBeat: boolean = false;
  private beatAt: number = Number.NEGATIVE_INFINITY;
  private stoppedFor: string | undefined;

  constructor(
    private readonly parts: Parts,
    private readonly queues: OutageQueue[],
  ) {
    this.turn = new SingletonJob(parts, JOB);
    this.outage = new OutageAlerts(parts, queues);
  }

  /** It has a loop of its own, so that a check that hangs does not put off the news of an outage. */
  async probe(): Promise<void> {
    const triedAt = Date.now();
    try {
      await this.outage.answered(await this.readContact());
    } catch (error) {
      this.mayBeat = false;
      this.outage.failed(error as Error, triedAt);
      throw error;
    }
  }

  async check(): Promise<void> {
    const { config } = this.parts;
    this.mayBeat = false;
    if (!(await this.turn.isMine())) return;
    const snapshot = await readSnapshot(this.parts).catch((error: Error) => error);
    for (const { destination } of this.queues) {
      const observations =
        snapshot instanceof Error
          ? checksFailing(config, snapshot)
          : observationsOf(config, snapshot.findings, destination.name);
      await announce(this.parts, destination, observations);
    }
    if (snapshot instanceof Error) throw snapshot;
    if (config.monitoring.heartbeatUrl) await this.judgeRunning(snapshot);
  }

  async beat(url: string): Promise<void> {
    const { db, config, log } = this.parts;
    if (!this.mayBeat || performance.now() - this.beatAt < config.monitoring.heartbeatEvery) return;
    this.mayBeat = false;
    this.beatAt = performance.now();
    const failure = await callHeartbeat(url);
    if (failure) log.warn({ cause: failure.error }, "The heartbeat was not taken");
    await recordOutcome(db, heartbeatTarget(url), failure);
  }

  private async judgeRunning(pipeline: Pipeline): Promise<void> {
    const { db, config, log } = this.parts;
    const cause = await whatHasStopped(db, config, pipeline);
    if (cause && cause !== this.stoppedFor) log.warn({ cause }, "The heartbeat is held back");
    this.stoppedFor = cause;
    this.mayBeat = cause === undefined;
  }

  private async readContact(): Promise<LastContact> {
    // This is a write, so it also fails on a database that is full or has become read-only.
    await this.turn.isMine();
    return this.parts.db.transaction(async (tx) => {
      const clockAheadMs = tx.now - Date.now();
      const [holder] = await tx.query<{ worker: string }>(READ_ANNOUNCER, [JOB]);
      return { announcer: holder?.worker ?? this.parts.worker, silences: await readSilences(tx), clockAheadMs };
    });
  }
}

/** There are none unless a destination or the heartbeat is configured. */
export function alertJobs(parts: Parts): Job[] {
  const { heartbeatUrl, checkEvery } = parts.config.monitoring;
  const queues = Object.entries(parts.config.alerts).map(
    ([name, settings]) => new OutageQueue(parts, new Destination(name, settings)),
  );
  if (queues.length === 0 && !heartbeatUrl) return [];
  const watcher = new Watcher(parts, queues);
  const everyMs = Math.min(checkEvery, SEND_EVERY_MS);
  const jobs: Job[] = [
    { name: "alerts:check", everyMs: checkEvery, run: () => watcher.check(), finish: () => watcher.turn.release() },
    { name: "alerts:database", everyMs: Math.min(checkEvery, parts.config.lease / 3), run: () => watcher.probe() },
  ];
  for (const queue of queues) {
    const { destination } = queue;
    const send = async (): Promise<boolean> => (await watcher.turn.isMine()) && sendNext(parts, destination);
    jobs.push({ name: `alerts:send:${destination.name}`, everyMs, run: send });
    jobs.push({ name: `alerts:outage:${destination.name}`, everyMs, run: () => queue.sendNext() });
  }
  if (heartbeatUrl) jobs.push({ name: "alerts:heartbeat", everyMs, run: () => watcher.beat(heartbeatUrl) });
  return jobs;
}
