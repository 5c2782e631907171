// A call to an outside monitor, which raises its own alarm when the calls stop.
import type { Config } from "../../config/config.js";
import type { Queryable } from "../../db/database.js";
import { STAGES } from "../../monitoring/schema.js";
import { aliveWith } from "../../monitoring/workers.js";
import type { Pipeline } from "../doctor/schema.js";
import { type Failure, type Target, targetOf } from "./destination.js";
import { readDestinations } from "./health.js";
import { requestOnce } from "./request.js";

const TIMEOUT_MS = 10_000;

/** The brackets keep its record apart from that of any destination. */
export function heartbeatTarget(url: string): Target {
  return targetOf("(heartbeat)", url);
}

export async function callHeartbeat(url: string): Promise<Failure | undefined> {
  const answer = await requestOnce(url, { method: "GET" }, TIMEOUT_MS);
  if (typeof answer === "string") return { error: answer };
  return answer.status < 300 ? undefined : { error: `HTTP ${answer.status}` };
}

/** Why the heartbeat must not be called now, if it must not. */
export async function whatHasStopped(
  db: Queryable,
  config: Config,
  { workers, queues }: Pick<Pipeline, "workers" | "queues">,
): Promise<string | undefined> {
  const missingRole = STAGES.find((role) => aliveWith(workers, role) === 0);
  if (missingRole) return `No worker is alive with the role ${missingRole}`;
  const stalled = queues.find(
    ({ stage, lane, lagMs, warnAfterMs, ratePerSecond }) =>
      stage !== "confirm" && lane === "transactional" && lagMs > warnAfterMs && ratePerSecond === 0,
  );
  if (stalled) return `The stage ${stalled.stage} is behind and not moving`;
  // When every destination is failing, stopping the heartbeat is the only way left to alert anyone.
  const destinations = await readDestinations(db, config);
  const isCutOff = destinations.length > 0 && destinations.every(({ status }) => status === "failing");
  return isCutOff ? "Every alert destination is failing" : undefined;
}
