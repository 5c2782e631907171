export type { AuditQuery, AuditRecord } from "../api/audit.js";
export type { BatchQuery } from "../api/batches.js";
export type { CancelledBatch, CancelledEvent, CancelOutcome } from "../api/cancel.js";
export type { Capacity, CapacityQuery } from "../api/capacity.js";
export type { Approval, ListQuery, Page, Problem } from "../api/common.js";
export type { Decision, Match, MatchRequest, ShadowedQuery } from "../api/compare.js";
export type { Defaults } from "../api/defaults.js";
export type { AudienceResult, EventInput, EventStatus, Progress, RecordResult } from "../api/events.js";
export type {
  EventRefusal,
  ExplainedTask,
  Explanation,
  Obstacle,
  SearchHit,
  SearchQuery,
  SearchResult,
} from "../api/explain.js";
export type { FailureGroup, Failures, FailuresQuery } from "../api/failures.js";
export type { ApiKey, KeyInput, NewKey, Scope } from "../api/keys.js";
export type { LeverResult, LeverState, LimitsRequest, PauseInForce, PauseRequest } from "../api/levers.js";
export type {
  Finding,
  Objective,
  Pipeline,
  ProviderStatus,
  Queue,
  Series,
  SeriesPoint,
  SeriesQuery,
  Stage,
  Worker,
} from "../api/pipeline.js";
export type { EraseRequest, Erasure, RecipientExport } from "../api/privacy.js";
export type {
  ConsentChange,
  ItemResult,
  Preferences,
  ProfileInput,
  Recipient,
  RecipientDetail,
  RecipientInput,
  RecipientMerge,
} from "../api/recipients.js";
export type {
  RedecideFilter,
  RedecideGroup,
  RedecideRequest,
  Redecision,
  ReplayCheck,
  ReplayRequest,
  ReplayResult,
  ResolveRequest,
} from "../api/repairs.js";
export type { Rollout, RolloutRule, RolloutRuleInput, RolloutScope } from "../api/rollout.js";
export type { Session } from "../api/session.js";
export type {
  LiftRequest,
  LiftResult,
  ProviderLift,
  Suppression,
  SuppressionInput,
  SuppressionQuery,
} from "../api/suppressions.js";
export type { HistoryEntry, Message, Task, TaskCounts, TaskDetail, TaskFilter, TaskQuery } from "../api/tasks.js";
export type {
  PreviewRequest,
  RollbackRequest,
  SavedTemplate,
  TemplateDetail,
  TemplatePreview,
  TemplateRevision,
} from "../api/templates.js";
export type { Imbalance, Verification } from "../api/verify.js";
export type { WebhookEndpoint, WebhooksQueued } from "../api/webhooks.js";
export type { Reason } from "../ledger/reasons.js";
export type { Lane, State } from "../ledger/states.js";
export type { Channel } from "../providers/adapter.js";
export type { TemplateDefinition } from "../templates/definition.js";
export type { Sample } from "../templates/sample.js";
export type { VerifyOptions } from "./books.js";
export { Counterfoil } from "./client.js";
export { recordEvent, type SqlClient } from "./sql.js";
export type { ReplayPreview } from "./support.js";
export { type ClientOptions, CounterfoilError } from "./transport.js";
