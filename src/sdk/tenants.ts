import type { TenantInput, TenantRecord, TenantWithFigures } from "../features/tenants/schema.js";
import type { ListQuery, Page } from "../http/shared/schemas.js";
import { path, Resource } from "./transport.js";

export class Tenants extends Resource {
  /** Creates the tenant, or replaces all of its settings. */
  put(id: string, settings: TenantInput = {}): Promise<TenantRecord> {
    return this.http.json("PUT", path`/v1/tenants/${id}`, { body: settings });
  }

  get(id: string): Promise<TenantWithFigures> {
    return this.http.json("GET", path`/v1/tenants/${id}`);
  }

  list(query: ListQuery = {}): Promise<Page<TenantWithFigures>> {
    return this.http.json("GET", "/v1/tenants", { query });
  }
}
