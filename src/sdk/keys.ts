import type { ApiKey, KeyInput, NewKey } from "../features/keys/schema.js";
import type { ListQuery, Page } from "../http/shared/schemas.js";
import { path, Resource } from "./transport.js";

export class Keys extends Resource {
  create(key: KeyInput): Promise<NewKey> {
    return this.http.json("POST", "/v1/keys", { body: key });
  }

  list(query: ListQuery = {}): Promise<Page<ApiKey>> {
    return this.http.json("GET", "/v1/keys", { query });
  }

  revoke(name: string): Promise<ApiKey> {
    return this.http.json("DELETE", path`/v1/keys/${name}`);
  }
}
