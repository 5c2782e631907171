import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import { api, CHOSEN_TENANT } from "../lib/api";
import { useSession } from "../lib/session";
import { Segments } from "../ui/fields";

interface TenantFilter {
  isAcross: boolean;
  client: typeof api;
  /** The switch between the two. An installation with one tenant has none. */
  control: ReactNode;
}

/** Whether a list covers all tenants or the chosen one. */
export function useTenantFilter(byDefault: "one" | "all"): TenantFilter {
  const { manyTenants } = useSession();
  const [search, setSearch] = useSearchParams();
  const within = search.get("within") ?? byDefault;
  const isAcross = manyTenants && within === "all";
  const control = manyTenants && (
    <Segments
      label="Look in"
      options={{ all: "All tenants", one: CHOSEN_TENANT ?? "default" }}
      value={within}
      onChange={(chosen) => setSearch({ ...Object.fromEntries(search), within: chosen })}
    />
  );
  return { isAcross, client: isAcross ? api.forTenant("*") : api, control };
}
