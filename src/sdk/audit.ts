import type { AuditQuery, AuditRecord } from "../features/audit/schema.js";
import type { Page } from "../http/common/schemas.js";
import { Resource } from "./transport.js";

export class Audit extends Resource {
  list(query: AuditQuery = {}): Promise<Page<AuditRecord>> {
    return this.http.json("GET", "/v1/audit", { query });
  }
}
