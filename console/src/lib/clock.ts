import { useSyncExternalStore } from "react";

/** A live query whose answer is this old has missed several refreshes. */
const STALE_AFTER_MS = 10_000;

export function everySecond(tick: () => void): () => void {
  const timer = setInterval(tick, 1_000);
  return () => clearInterval(timer);
}

/** Whether a live query's answer can no longer be trusted. A server that hangs gives no error, so age counts too. */
export function useIsStale({ error, dataUpdatedAt }: { error: Error | null; dataUpdatedAt: number }): boolean {
  const isOld = useSyncExternalStore(
    everySecond,
    () => dataUpdatedAt > 0 && Date.now() - dataUpdatedAt > STALE_AFTER_MS,
  );
  return error !== null || isOld;
}
