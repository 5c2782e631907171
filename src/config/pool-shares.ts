import type { Role } from "./roles.js";

/** The most connections that each kind of work may hold at once. They overlap, but none can take the whole pool. */
export interface PoolShares {
  workers: number;
  requests: number;
  /** How many of the `requests` connections may be held by requests that do not record events. */
  otherRequests: number;
}

function allBut(connections: number, share: number): number {
  return Math.max(1, connections - Math.max(1, Math.floor(connections * share)));
}

export function poolShares(poolSize: number, roles: readonly Role[]): PoolShares {
  // A process without the api role still answers health checks, and one with no other role still sweeps.
  const workers = allBut(poolSize, roles.includes("api") ? 1 / 3 : 0);
  const requests = allBut(poolSize, roles.some((role) => role !== "api") ? 1 / 3 : 1 / 6);
  return { workers, requests, otherRequests: allBut(requests, 1 / 4) };
}
