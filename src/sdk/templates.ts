import type {
  PreviewRequest,
  RollbackRequest,
  SavedTemplate,
  TemplateDetail,
  TemplatePreview,
  TemplateRevision,
} from "../features/templates/schema.js";
import type { ListQuery, Page } from "../http/shared/schemas.js";
import type { TemplateDefinition } from "../templates/definition.js";
import { path, Resource } from "./transport.js";

export class Templates extends Resource {
  /** The latest revision of each type, in name order. */
  list(query: ListQuery = {}): Promise<Page<TemplateRevision>> {
    return this.http.json("GET", "/v1/templates", { query });
  }

  get(type: string, revision?: number): Promise<TemplateDetail> {
    return this.http.json("GET", path`/v1/templates/${type}`, { query: { revision } });
  }

  /** Newest first. */
  revisions(type: string, query: ListQuery = {}): Promise<Page<TemplateRevision>> {
    return this.http.json("GET", path`/v1/templates/${type}/revisions`, { query });
  }

  put(type: string, definition: TemplateDefinition): Promise<SavedTemplate> {
    return this.http.json("PUT", path`/v1/templates/${type}`, { body: definition });
  }

  /** Renders a stored revision or a draft. Nothing is stored or sent. */
  preview(type: string, request: PreviewRequest = {}): Promise<TemplatePreview> {
    return this.http.json("POST", path`/v1/templates/${type}/preview`, { body: request, idempotent: true });
  }

  /** Stores a copy of an earlier revision as the latest. */
  rollback(type: string, request: RollbackRequest): Promise<SavedTemplate> {
    return this.http.json("POST", path`/v1/templates/${type}/rollback`, { body: request, idempotent: true });
  }
}
