import { sha256 } from "../sha256.js";

const LENGTH = 16;

/** JSON that is the same for any order of keys, since Postgres stores them in an order of its own. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_, inner: unknown) =>
    typeof inner === "object" && inner !== null && !Array.isArray(inner)
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
      : inner,
  );
}

/** Names a definition by its content, so that it is the same in every installation. */
export function fingerprintOf(definition: object): string {
  return sha256(canonicalJson(definition)).toString("hex").slice(0, LENGTH);
}
