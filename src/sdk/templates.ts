import type {
  Backtest,
  BacktestRequest,
  InspectRequest,
  PreviewRequest,
  PutOptions,
  RollbackRequest,
  SavedTemplate,
  SaveOptions,
  Starter,
  StarterDetail,
  TemplateDetail,
  TemplateDiff,
  TemplateFailures,
  TemplateInspection,
  TemplatePreview,
  TemplateRevision,
  TemplateSummary,
  TestSend,
  TestSendRequest,
} from "../features/templates/schema.js";
import type { ListQuery, Page } from "../http/common/schemas.js";
import type { TemplateDefinition } from "../templates/definition.js";
import { path, Resource } from "./transport.js";

export class Templates extends Resource {
  /** The latest revision of each type, in name order. */
  list(query: ListQuery = {}): Promise<Page<TemplateSummary>> {
    return this.http.json("GET", "/v1/templates", { query });
  }

  get(type: string, revision?: number): Promise<TemplateDetail> {
    return this.http.json("GET", path`/v1/templates/${type}`, { query: { revision } });
  }

  /** Newest first. */
  revisions(type: string, query: ListQuery = {}): Promise<Page<TemplateRevision>> {
    return this.http.json("GET", path`/v1/templates/${type}/revisions`, { query });
  }

  /** With `check`, it throws `template_fails` (422); with `ifRevision`, `revision_conflict` (409). */
  put(type: string, definition: TemplateDefinition, options: PutOptions = {}): Promise<SavedTemplate> {
    return this.http.json("PUT", path`/v1/templates/${type}`, { query: options, body: definition });
  }

  /** Renders a stored revision or a draft. Nothing is stored or sent. */
  preview(type: string, request: PreviewRequest = {}): Promise<TemplatePreview> {
    return this.http.json("POST", path`/v1/templates/${type}/preview`, { body: request, idempotent: true });
  }

  /** Stores a copy of an earlier revision as the latest. */
  rollback(type: string, request: RollbackRequest, options: SaveOptions = {}): Promise<SavedTemplate> {
    const route = path`/v1/templates/${type}/rollback`;
    return this.http.json("POST", route, { query: options, body: request, idempotent: true });
  }

  /** A draft's problems with their lines, the variables that it can use, and its phrases by language. */
  inspect(type: string, request: InspectRequest = {}): Promise<TemplateInspection> {
    return this.http.json("POST", path`/v1/templates/${type}/inspect`, { body: request, idempotent: true });
  }

  /** Tries a draft on its samples and on the latest real events. Nothing is stored or sent. */
  backtest(type: string, request: BacktestRequest = {}): Promise<Backtest> {
    return this.http.json("POST", path`/v1/templates/${type}/backtest`, { body: request, idempotent: true });
  }

  /** Sends a real message, marked as a test. */
  test(type: string, request: TestSendRequest): Promise<TestSend> {
    return this.http.json("POST", path`/v1/templates/${type}/test`, { body: request });
  }

  /** What differs from revision `from` to revision `to`, or to the latest. */
  diff(type: string, from: number, to?: number): Promise<TemplateDiff> {
    return this.http.json("GET", path`/v1/templates/${type}/diff`, { query: { from, to } });
  }

  /** The tasks that could not be rendered, by revision. `support.previewRedecide({ type })` decides them again. */
  failures(type: string): Promise<TemplateFailures> {
    return this.http.json("GET", path`/v1/templates/${type}/failures`);
  }

  starters(): Promise<{ items: Starter[] }> {
    return this.http.json("GET", "/v1/starters");
  }

  /** To add it, `put` its definition. */
  starter(type: string): Promise<StarterDetail> {
    return this.http.json("GET", path`/v1/starters/${type}`);
  }
}
