import type { Role } from "../config/roles.js";
import type { Queryable } from "../db/database.js";
import { type Dated, iso } from "../http/common/schemas.js";
import type { LeaseGroup } from "../ledger/store/queue-heads.js";
import type { Worker } from "./schema.js";
import { sum } from "./sums.js";

// The process that answers is alive, whatever its last heartbeat says.
const READ_WORKERS = `
  select id, roles, started_at as "startedAt", seen_at as "seenAt",
    case when stopped_at is not null then 'stopped'
      when alive_until > counterfoil.now() or id = $1 then 'alive' else 'lost' end as status
  from counterfoil.workers where alive_until > counterfoil.now() - interval '1 hour' or id = $1
  order by alive_until desc limit 500`;

export async function readWorkers(db: Queryable, self: string, leases: LeaseGroup[]): Promise<Worker[]> {
  const rows = await db.query<Dated<Worker, "startedAt" | "seenAt">>(READ_WORKERS, [self]);
  return rows
    .map((row) => ({
      ...row,
      startedAt: iso(row.startedAt),
      seenAt: iso(row.seenAt),
      leases: sum(leases, ({ worker, held }) => (worker === row.id ? held : 0)),
    }))
    .sort((a, b) => a.status.localeCompare(b.status) || b.startedAt.localeCompare(a.startedAt));
}

export function aliveWith(workers: Worker[], role: Role): number {
  return workers.filter(({ status, roles }) => status === "alive" && roles.includes(role)).length;
}
