// Unsaved work is kept in the browser's storage, so it outlives navigation, a reload and an expired sign-in.
// Signing out removes it, since the next person at this browser must not find it.
import { useMemo, useSyncExternalStore } from "react";
import { BASE_PATH } from "../../lib/api";
import { useTenant } from "../../lib/session";
import type { Texts } from "./texts";

export interface Draft {
  /** The revision that it was started from; 0 for a new type. */
  revision: number;
  /** That revision's texts, which tell this draft's changes from a colleague's. */
  base: Texts;
  texts: Texts;
}

/** Drafts that the storage refused, as when it is full. They last until the page is loaded again. */
const unstored = new Map<string, string>();
const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  // Another tab may be editing the same draft.
  addEventListener("storage", listener);
  return () => {
    listeners.delete(listener);
    removeEventListener("storage", listener);
  };
}

const PREFIX = `counterfoil.draft ${BASE_PATH} `;

function keyOf(tenant: string, type: string): string {
  return `${PREFIX}${tenant} ${type}`;
}

function read(key: string): string | null {
  return unstored.get(key) ?? localStorage.getItem(key);
}

export function readDraft(tenant: string, type: string): Draft | null {
  return JSON.parse(read(keyOf(tenant, type)) ?? "null");
}

export function writeDraft(tenant: string, type: string, draft: Draft | null): void {
  const key = keyOf(tenant, type);
  unstored.delete(key);
  try {
    if (draft) localStorage.setItem(key, JSON.stringify(draft));
    else localStorage.removeItem(key);
  } catch {
    unstored.set(key, JSON.stringify(draft));
  }
  for (const listener of listeners) listener();
}

export function isDraftStored(tenant: string, type: string): boolean {
  return !unstored.has(keyOf(tenant, type));
}

function keysUnder(prefix: string): string[] {
  return [...new Set([...Object.keys(localStorage), ...unstored.keys()])].filter((key) => key.startsWith(prefix));
}

export function typesWithDrafts(tenant: string): string[] {
  const prefix = keyOf(tenant, "");
  return keysUnder(prefix)
    .map((key) => key.slice(prefix.length))
    .sort();
}

export function hasDrafts(): boolean {
  return keysUnder(PREFIX).length > 0;
}

/** Removes every tenant's drafts. */
export function clearDrafts(): void {
  for (const key of keysUnder(PREFIX)) localStorage.removeItem(key);
  unstored.clear();
}

export function useDraft(type: string): Draft | null {
  const key = keyOf(useTenant(), type);
  const json = useSyncExternalStore(subscribe, () => read(key));
  return useMemo(() => JSON.parse(json ?? "null"), [json]);
}
