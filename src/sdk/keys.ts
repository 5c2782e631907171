import type { ApiKey, KeyInput, NewKey } from "../features/keys/schema.js";
import type { ListQuery, Page } from "../http/common/schemas.js";
import { path, Resource } from "./transport.js";

/** 128 random bits. A browser has `crypto.randomUUID` only over HTTPS. */
export function newRequestId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Keys extends Resource {
  /** If the answer is lost, it asks again and is shown the same key. So is a later call with the same `requestId`. */
  create(key: KeyInput, { requestId = newRequestId() }: { requestId?: string } = {}): Promise<NewKey> {
    return this.http.json("POST", "/v1/keys", { query: { requestId }, body: key, idempotent: true });
  }

  list(query: ListQuery = {}): Promise<Page<ApiKey>> {
    return this.http.json("GET", "/v1/keys", { query });
  }

  /** The last admin key is refused as `last_admin_key`, unless forced or the settings have one. */
  revoke(name: string, { force }: { force?: boolean } = {}): Promise<ApiKey> {
    return this.http.json("DELETE", path`/v1/keys/${name}`, { query: { force } });
  }
}
