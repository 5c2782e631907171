import { useInfiniteQuery } from "@tanstack/react-query";
import { type Key, type ReactElement, type ReactNode, useEffect } from "react";
import { LIVE, type Page, queries } from "../lib/api";
import { useIsStale } from "../lib/clock";
import { Loaded } from "./states";

const PAGE_SIZE = 50;

export interface Column<Row> {
  name: string;
  cell: (row: Row) => ReactNode;
  kind?: "number" | "actions" | "wide" | "short";
}

interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  keyOf: (row: Row) => Key;
  empty: ReactNode;
}

/** On a phone each row becomes a small card, labelled from `data-label`. */
export function Table<Row>({ label, columns, rows, keyOf, empty }: TableProps<Row> & { rows: Row[] }): ReactNode {
  if (rows.length === 0) return empty;
  return (
    <table aria-label={label}>
      <thead>
        <tr>
          {columns.map(({ name, kind }) => (
            <th key={name} scope="col" className={kind}>
              <span className={kind === "actions" ? "unseen" : undefined}>{name}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={keyOf(row)}>
            {columns.map(({ name, kind, cell }) => (
              <td key={name} className={kind} data-label={name}>
                <div>{cell(row)}</div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface PagedProps<Row, Filter> extends TableProps<Row> {
  filter: Filter;
  list: (query: Filter & { limit: number; cursor?: string }) => Promise<Page<Row>>;
}

/** Rows must not move from under a pointer, a keyboard or an open dialog. */
function isInUse(): boolean {
  const pointed = matchMedia("(hover: hover)").matches && document.querySelector("tbody:hover");
  return document.hidden || Boolean(pointed || document.querySelector("tbody :focus-visible, dialog[open]"));
}

/** A table that loads further pages on request. It refreshes itself only until a second page is loaded. */
export function PagedTable<Row, Filter>({ filter, list, ...table }: PagedProps<Row, Filter>): ReactElement {
  const queryKey = ["list", table.label, filter];
  const query = useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam }) => list({ ...filter, limit: PAGE_SIZE, cursor: pageParam }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ nextCursor }) => nextCursor,
  });
  const { refetch } = query;
  const isStale = useIsStale(query);
  const isLive = (query.data?.pages.length ?? 1) === 1;
  useEffect(() => {
    if (!isLive) return;
    const timer = setInterval(() => isInUse() || refetch({ cancelRefetch: false }), LIVE.refetchInterval);
    return () => clearInterval(timer);
  }, [isLive, refetch]);
  return (
    <Loaded query={query}>
      {({ pages }) => (
        <>
          <Table {...table} rows={pages.flatMap(({ items }) => items)} />
          {(!isLive || isStale) && !query.error && (
            <p className="card-foot stale-rows">
              {isLive
                ? "These rows may be out of date: they hold still while in use."
                : "These rows no longer refresh by themselves."}{" "}
              <button type="button" onClick={() => queries.resetQueries({ queryKey })}>
                Show the latest
              </button>
            </p>
          )}
          {query.hasNextPage && (
            <footer className="card-foot">
              <button type="button" onClick={() => query.fetchNextPage()}>
                {query.isFetchingNextPage ? "Loading…" : "Show more"}
              </button>
            </footer>
          )}
        </>
      )}
    </Loaded>
  );
}
