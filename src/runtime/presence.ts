import type { Role } from "../config/roles.js";
import type { Services } from "../controls/services.js";
import { Loop } from "./loop.js";

const MAX_BEAT_MS = 5_000;
const BEATS_MISSED = 3;

const BEAT = `
  insert into counterfoil.workers
  values ($1, $2, counterfoil.now(), counterfoil.now(), counterfoil.now() + $3 * interval '1 millisecond')
  on conflict (id) do update set seen_at = excluded.seen_at, alive_until = excluded.alive_until`;

const LEAVE = `
  update counterfoil.workers set stopped_at = counterfoil.now(), alive_until = counterfoil.now() where id = $1`;

/** Puts this process on the list of live workers, and keeps it there until the function that it gives is called. */
export async function announcePresence(services: Services, roles: readonly Role[]): Promise<() => Promise<void>> {
  const { db, config, worker, log } = services;
  const everyMs = Math.min(MAX_BEAT_MS, config.lease / BEATS_MISSED);
  const beat = (): Promise<unknown> => db.query(BEAT, [worker, roles, everyMs * BEATS_MISSED]);
  const leave = async (): Promise<void> => void (await db.query(LEAVE, [worker]));
  await beat();
  const loop = new Loop({ name: "presence", everyMs, waitsFirst: true, run: beat, finish: leave }, log);
  return () => loop.stop();
}
