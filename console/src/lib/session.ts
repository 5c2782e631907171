import { createContext, useContext } from "react";
import { CHOSEN_TENANT, type Scope, type Session } from "./api";

const RANK: Record<Scope, number> = { ingest: 0, read: 1, support: 2, admin: 3 };

export const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  return useContext(SessionContext) as Session;
}

/** The tenant whose data the screens show. */
export function useTenant(): string {
  return useSession().tenant ?? CHOSEN_TENANT ?? "default";
}

/** Decides only what is offered. The server decides what is allowed. */
export function useMay(): (needs: Scope) => boolean {
  const { scope } = useSession();
  return (needs) => RANK[scope] >= RANK[needs];
}
