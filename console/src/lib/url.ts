import { useSearchParams } from "react-router";
import { BASE_PATH, CHOSEN_TENANT } from "./api";

type Parameters = Record<string, string | number | null | undefined>;

function withQuery(path: string, parameters: Parameters): string {
  const given = Object.entries(parameters).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** A URL within the chosen tenant. Ids go in the query, never the path: they may hold slashes and percent signs. */
export function to(path: string, parameters: Parameters = {}): string {
  return withQuery(path, { ...parameters, tenant: CHOSEN_TENANT });
}

/** A URL within any tenant. It is for a plain `<a>`, because the page has to be loaded again. */
export function inTenant(tenant: string, path: string, parameters: Parameters = {}): string {
  return BASE_PATH + withQuery(path, { ...parameters, tenant: tenant === "default" ? undefined : tenant });
}

export function storyOf(of: { eventId: string; recipientId: string }): string {
  return to("/story", { event: of.eventId, recipient: of.recipientId });
}

/** A screen's filters, kept in its URL so that it can be shared. The server checks their values. */
export function useFilters<Filters extends object>(
  ...names: (keyof Filters & string)[]
): [Partial<Filters>, (change: { [Name in keyof Filters]?: string }) => void] {
  const [search, setSearch] = useSearchParams();
  const filters = Object.fromEntries(names.flatMap((name) => (search.get(name) ? [[name, search.get(name)]] : [])));
  return [
    filters as Partial<Filters>,
    (change) => setSearch(to("", { ...filters, within: search.get("within"), ...change })),
  ];
}
