export type {
  AlertDestinationStatus,
  AlertsStatus,
  AlertTest,
  AlertTestRequest,
  Silence,
  SilenceRequest,
  Unsilenced,
  UnsilenceRequest,
} from "../features/alerts/schema.js";
export type { AuditQuery, AuditRecord } from "../features/audit/schema.js";
export type { BatchQuery, ListedBatch } from "../features/batches/schema.js";
export type { BounceResult } from "../features/bounces/schema.js";
export type { BrandInput, BrandPreview, BrandPreviewRequest, BrandRecord } from "../features/brands/schema.js";
export type { CancelledBatch, CancelledEvent, CancelOutcome } from "../features/cancel/schema.js";
export type { Capacity, CapacityQuery } from "../features/capacity/schema.js";
export type { Decision, Match, MatchRequest, ShadowedQuery } from "../features/compare/schema.js";
export type {
  Deliverability,
  DeliverabilityQuery,
  EmailCounts,
  EmailFigures,
  OutcomesQuery,
  RecentOutcomes,
} from "../features/deliverability/schema.js";
export type {
  Finding,
  Objective,
  Pipeline,
  ProviderStatus,
  Queue,
  Series,
  SeriesPoint,
  SeriesQuery,
} from "../features/doctor/schema.js";
export type {
  AudienceResult,
  DryRun,
  EventContent,
  EventInput,
  EventStatus,
  Progress,
  RecordResult,
} from "../features/events/schema.js";
export type {
  EventRefusal,
  ExplainedTask,
  Explanation,
  Obstacle,
} from "../features/explain/schema.js";
export type { FailureGroup, Failures, FailuresQuery } from "../features/failures/schema.js";
export type { Defaults } from "../features/imports/schema.js";
export type { ApiKey, KeyInput, NewKey, Scope } from "../features/keys/schema.js";
export type { LeverResult, LeverState, LimitsRequest, PauseRequest } from "../features/levers/schema.js";
export type { EraseRequest, Erasure, RecipientExport } from "../features/privacy/schema.js";
export type {
  ConsentChange,
  ItemResult,
  Preferences,
  ProfileInput,
  Recipient,
  RecipientDetail,
  RecipientInput,
  RecipientMerge,
} from "../features/recipients/schema.js";
export type { Dismissed, DismissRequest, MissingReceipt, Reconciliation } from "../features/reconcile/schema.js";
export type {
  RedecideFilter,
  RedecideGroup,
  RedecideRequest,
  Redecision,
  ReplayCheck,
  ReplayRequest,
  ReplayResult,
  ResolveRequest,
} from "../features/repairs/schema.js";
export type { Rollout, RolloutRule, RolloutRuleInput, RolloutScope } from "../features/rollout/schema.js";
export type { SearchHit, SearchQuery, SearchResult } from "../features/search/schema.js";
export type { Session } from "../features/sessions/schema.js";
export type {
  LiftRequest,
  LiftResult,
  ProviderLift,
  Suppression,
  SuppressionInput,
  SuppressionQuery,
} from "../features/suppressions/schema.js";
export type {
  HistoryEntry,
  Message,
  Task,
  TaskCounts,
  TaskDetail,
  TaskFilter,
  TaskQuery,
} from "../features/tasks/schema.js";
export type {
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
  TemplateProblem,
  TemplateRevision,
  TemplateSummary,
  TestSend,
  TestSendRequest,
} from "../features/templates/schema.js";
export type { TenantInput, TenantRecord, TenantWithFigures } from "../features/tenants/schema.js";
export type { Imbalance, Verification } from "../features/verify/schema.js";
export type { WebhookEndpoint, WebhooksQueued } from "../features/webhooks/schema.js";
export type { Approval, ListQuery, Page, Problem } from "../http/common/schemas.js";
export type { Reason } from "../ledger/model/reasons.js";
export type { Lane, State } from "../ledger/model/states.js";
export type { PauseInForce, Stage, TenantFigures, Worker } from "../monitoring/schema.js";
export type { Channel } from "../providers/adapter.js";
export type { TemplateDefinition } from "../templates/definition.js";
export type { Sample } from "../templates/sample-schema.js";
export type { VerifyOptions } from "./books.js";
export { Counterfoil } from "./client.js";
export type { EventTypes, TypedEvent } from "./event-types.js";
export { recordEvent } from "./sql.js";
export type { SqlClient, SqlTransaction } from "./sql-clients.js";
export type { ReplayPreview } from "./support.js";
export { type ClientOptions, CounterfoilError } from "./transport.js";
