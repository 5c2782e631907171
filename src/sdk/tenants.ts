import type { TenantInput, TenantRecord, TenantWithFigures } from "../features/tenants/schema.js";
import type { Approval, ListQuery, Page } from "../http/common/schemas.js";
import { path, Resource } from "./transport.js";

export class Tenants extends Resource {
  /** Creates the tenant, or replaces all of its settings. */
  put(id: string, settings: TenantInput = {}): Promise<TenantRecord> {
    return this.http.json("PUT", path`/v1/tenants/${id}`, { body: settings });
  }

  get(id: string): Promise<TenantWithFigures> {
    return this.http.json("GET", path`/v1/tenants/${id}`);
  }

  /** Begins to erase the tenant and all its data, for good. `get` shows the progress, and fails with 404 at the end. */
  delete(id: string, approval: Approval = {}): Promise<TenantRecord> {
    return this.http.json("DELETE", path`/v1/tenants/${id}`, { body: approval });
  }

  list(query: ListQuery = {}): Promise<Page<TenantWithFigures>> {
    return this.http.json("GET", "/v1/tenants", { query });
  }
}
