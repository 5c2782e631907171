import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";
import { Counterfoil, CounterfoilError, type Session } from "../../../src/sdk/index.js";

export type * from "../../../src/sdk/index.js";

/** Every screen is one segment deep, so whatever comes before it is a proxy's prefix. */
export const BASE_PATH = location.pathname.replace(/\/[^/]*$/, "");
export const SERVER_URL = location.origin + BASE_PATH;

/**
 * The tenant that the URL names, so that a link can be shared. Changing it loads the page again, and so nothing that
 * was read or typed for one tenant can be shown or saved for another.
 */
export const CHOSEN_TENANT: string | undefined = new URLSearchParams(location.search).get("tenant") || undefined;

/** A client that names no tenant. With a key that is bound to a tenant, the server uses that key's tenant. */
export const installation = new Counterfoil({ url: SERVER_URL, headers: { "x-counterfoil-console": "1" }, retries: 1 });

export const api: Counterfoil = CHOSEN_TENANT ? installation.forTenant(CHOSEN_TENANT) : installation;

/** Query options for data that moves while it is watched. A hidden tab does not poll. */
export const LIVE = { refetchInterval: 2_000 };

export function hasStatus(error: unknown, status: number): error is CounterfoilError {
  return error instanceof CounterfoilError && error.status === status;
}

export function nullIfMissing(error: unknown): null {
  if (hasStatus(error, 404)) return null;
  throw error;
}

/** Drops all that was read under the last sign-in. */
export function setSession(session: Session | null): void {
  queries.setQueryData(["session"], session);
  queries.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== "session" });
}

function onError(error: Error): void {
  if (hasStatus(error, 401)) setSession(null);
}

export const queries: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError }),
  mutationCache: new MutationCache({ onError }),
  // By default an offline browser holds a change back and makes it later, when nobody expects it.
  defaultOptions: { queries: { retry: false, networkMode: "always" }, mutations: { networkMode: "always" } },
});
