import { alertRoutes } from "../features/alerts/routes.js";
import { auditRoutes } from "../features/audit/routes.js";
import { batchRoutes } from "../features/batches/routes.js";
import { bounceRoutes } from "../features/bounces/routes.js";
import { brandRoutes } from "../features/brands/routes.js";
import { callbackRoutes } from "../features/callbacks/routes.js";
import { cancelRoutes } from "../features/cancel/routes.js";
import { capacityRoutes } from "../features/capacity/routes.js";
import { compareRoutes } from "../features/compare/routes.js";
import { consoleRoutes } from "../features/console/routes.js";
import { deliverabilityRoutes } from "../features/deliverability/routes.js";
import { pipelineRoutes } from "../features/doctor/routes.js";
import { eventRoutes } from "../features/events/routes.js";
import { supportRoutes } from "../features/explain/routes.js";
import { exportRoutes } from "../features/export/routes.js";
import { failureRoutes } from "../features/failures/routes.js";
import { healthRoutes } from "../features/health/routes.js";
import { defaultsRoutes } from "../features/imports/routes.js";
import { keyRoutes } from "../features/keys/routes.js";
import { leverRoutes } from "../features/levers/routes.js";
import { metricsRoutes } from "../features/metrics/routes.js";
import { preferenceRoutes } from "../features/preferences/routes.js";
import { privacyRoutes } from "../features/privacy/routes.js";
import { recipientRoutes } from "../features/recipients/routes.js";
import { reconcileRoutes } from "../features/reconcile/routes.js";
import { repairRoutes } from "../features/repairs/routes.js";
import { rolloutRoutes } from "../features/rollout/routes.js";
import { searchRoutes } from "../features/search/routes.js";
import { sessionRoutes } from "../features/sessions/routes.js";
import { progressRoutes } from "../features/status/routes.js";
import { suppressionRoutes } from "../features/suppressions/routes.js";
import { taskRoutes } from "../features/tasks/routes.js";
import { templateRoutes } from "../features/templates/routes.js";
import { tenantRoutes } from "../features/tenants/routes.js";
import { verifyRoutes } from "../features/verify/routes.js";
import { webhookRoutes } from "../features/webhooks/routes.js";
import { sourceRoutes } from "../sources/routes.js";
import type { Routes } from "./common/app.js";

/** Served by every process, whatever its roles. */
export const WORKER_ROUTES: Routes[] = [healthRoutes, metricsRoutes];

/** These may use the connections that are reserved for checkouts. So may the readiness check, which tries to record. */
export const CHECKOUT_ROUTES: Routes[] = [eventRoutes, healthRoutes];

export const API_ROUTES: Routes[] = [
  eventRoutes,
  progressRoutes,
  cancelRoutes,
  pipelineRoutes,
  capacityRoutes,
  alertRoutes,
  reconcileRoutes,
  leverRoutes,
  supportRoutes,
  searchRoutes,
  failureRoutes,
  deliverabilityRoutes,
  repairRoutes,
  taskRoutes,
  exportRoutes,
  defaultsRoutes,
  recipientRoutes,
  privacyRoutes,
  preferenceRoutes,
  suppressionRoutes,
  templateRoutes,
  rolloutRoutes,
  compareRoutes,
  webhookRoutes,
  sourceRoutes,
  tenantRoutes,
  brandRoutes,
  keyRoutes,
  auditRoutes,
  verifyRoutes,
  callbackRoutes,
  bounceRoutes,
  batchRoutes,
  sessionRoutes,
  consoleRoutes,
];
