import type { Routes } from "../app.js";
import { auditRoutes } from "./audit.js";
import { batchRoutes } from "./batches.js";
import { callbackRoutes } from "./callbacks.js";
import { consoleRoutes } from "./console.js";
import { defaultsRoutes } from "./defaults.js";
import { eventRoutes } from "./events.js";
import { exportRoutes } from "./export.js";
import { healthRoutes } from "./health.js";
import { keyRoutes } from "./keys.js";
import { leverRoutes } from "./levers.js";
import { metricsRoutes } from "./metrics.js";
import { pipelineRoutes } from "./pipeline.js";
import { preferenceRoutes } from "./preferences.js";
import { privacyRoutes } from "./privacy.js";
import { progressRoutes } from "./progress.js";
import { recipientRoutes } from "./recipients.js";
import { repairRoutes } from "./repairs.js";
import { rolloutRoutes } from "./rollout.js";
import { sessionRoutes } from "./session.js";
import { stripeRoutes } from "./stripe.js";
import { supportRoutes } from "./support.js";
import { suppressionRoutes } from "./suppressions.js";
import { taskRoutes } from "./tasks.js";
import { templateRoutes } from "./templates.js";
import { verifyRoutes } from "./verify.js";
import { webhookRoutes } from "./webhooks.js";

/** Served by every process, whatever its roles. */
export const WORKER_ROUTES: Routes[] = [healthRoutes, metricsRoutes];

/** These may use the connections that other requests must leave free. Readiness stands for a checkout. */
export const CHECKOUT_ROUTES: Routes[] = [eventRoutes, healthRoutes];

export const API_ROUTES: Routes[] = [
  eventRoutes,
  progressRoutes,
  pipelineRoutes,
  leverRoutes,
  supportRoutes,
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
  webhookRoutes,
  stripeRoutes,
  keyRoutes,
  auditRoutes,
  verifyRoutes,
  callbackRoutes,
  batchRoutes,
  sessionRoutes,
  consoleRoutes,
];
