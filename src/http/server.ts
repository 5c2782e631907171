import type { AddressInfo } from "node:net";
import Fastify, {
  type FastifyBaseLogger,
  type FastifyError,
  type FastifyReply,
  type FastifyRequest,
  LogController,
} from "fastify";
import { serializerCompiler } from "fastify-type-provider-zod";
import type { z } from "zod";
import { poolShares } from "../config/pool-shares.js";
import type { Role } from "../config/roles.js";
import { DropCounter, isCauseOf } from "../pipeline/record/drops.js";
import { notFound } from "../refused.js";
import { forTenant, type Services } from "../services.js";
import { guardRoutes } from "./access.js";
import { CheckoutDrops } from "./checkout-drops.js";
import { type App, MEGABYTE } from "./common/app.js";
import { refuseUnstorable } from "./common/bulk.js";
import { refusalOf, sendProblem } from "./common/problems.js";
import { parseJsonBodies } from "./json-body.js";
import { RequestMemory } from "./memory.js";
import { describeRoutes } from "./openapi.js";
import { API_ROUTES, CHECKOUT_ROUTES, WORKER_ROUTES } from "./routes.js";

const REQUEST_TIMEOUT_MS = 120_000;
/** Long enough for an id of 200 characters, percent-encoded. */
const MAX_PARAM_LENGTH = 2_400;

function checkInput(app: App): void {
  app.setValidatorCompiler<z.ZodType>(({ schema, httpPart = "body" }) => (input) => {
    // A missing body is read as an empty object, so that every field takes its default.
    const parsed = schema.safeParse(input ?? {});
    return parsed.success ? { value: parsed.data } : { error: refusalOf(parsed.error, httpPart) };
  });
  app.addHook("preValidation", ({ body, query, params, routeOptions }, _reply, done) => {
    refuseUnstorable(params, "url");
    refuseUnstorable(query, "url");
    if (!routeOptions.config.checksOwnBody && !Buffer.isBuffer(body)) refuseUnstorable(body, "body");
    done();
  });
}

function logAnswers(app: App): void {
  app.addHook("onResponse", async ({ method, routeOptions, log }, { statusCode, elapsedTime }) => {
    log.debug(
      { method, route: routeOptions.url, status: statusCode, ms: Math.round(elapsedTime) },
      "Answered a request",
    );
  });
}

/** `ownKey` is an admin key for a client in this same process. */
export async function buildApp(services: Services, roles: readonly Role[], ownKey?: string): Promise<App> {
  // Reports and callbacks can wait on locks, so they leave some of the connections to checkouts.
  const shares = poolShares(services.config.database.poolSize, roles);
  const forCheckouts = { ...services, db: services.db.limitedTo(shares.requests) };
  const forOthers = { ...services, db: forCheckouts.db.limitedTo(shares.otherRequests) };
  const memory = new RequestMemory();
  const drops = new DropCounter(forOthers, "api");
  const checkoutDrops = new CheckoutDrops(forOthers);
  const answerError = (error: FastifyError, request: FastifyRequest, reply: FastifyReply): void => {
    const problem = sendProblem(error, request, reply);
    const { status, code } = problem;
    void checkoutDrops.refused(request, problem);
    if (status === 503) services.signals.emit("turnedAway", { code });
    if (code === "wrong_tenant" || code === "unknown_tenant") {
      const { keyName, tenant } = request.caller ?? {};
      request.log.warn({ code, keyName, tenant, route: request.routeOptions.url }, "Refused a request for its tenant");
    }
    if (isCauseOf("api", code)) void drops.count(code);
  };
  const app: App = Fastify({
    loggerInstance: services.log as FastifyBaseLogger,
    // Fastify's own lines quote the URL, whose query may hold an address.
    logController: new LogController({ disableRequestLogging: true }),
    bodyLimit: MEGABYTE,
    trustProxy: services.config.http.trustedProxies,
    requestTimeout: REQUEST_TIMEOUT_MS,
    routerOptions: { maxParamLength: MAX_PARAM_LENGTH },
    frameworkErrors: answerError,
  }).withTypeProvider();
  parseJsonBodies(app, memory);
  app.setSerializerCompiler(serializerCompiler);
  app.setErrorHandler(answerError);
  app.setNotFoundHandler(() => {
    throw notFound(roles.includes("api") ? "such route" : "such route here: this process does not have the api role");
  });
  if (services.log.isLevelEnabled("debug")) logAnswers(app);
  guardRoutes(app, forCheckouts, ownKey);
  memory.watch(app);
  checkInput(app);

  if (roles.includes("api")) await describeRoutes(app);
  for (const routes of roles.includes("api") ? [...WORKER_ROUTES, ...API_ROUTES] : WORKER_ROUTES) {
    // Each feature gets a Fastify scope of its own, so that its body parsers and hooks do not apply to another's routes.
    const own = CHECKOUT_ROUTES.includes(routes) ? forCheckouts : forOthers;
    await app.register(async (scope: App) => {
      scope.decorateRequest("services", {
        getter() {
          return forTenant(own, this.tenant);
        },
      });
      if (own === forCheckouts) checkoutDrops.watch(scope);
      routes(scope, own);
    });
  }
  return app;
}

export async function listen(
  services: Services,
  roles: readonly Role[],
): Promise<{ url: string; close: () => Promise<void> }> {
  const { host, port } = services.config.http;
  const app = await buildApp(services, roles);
  await app.listen({ host, port, listenTextResolver: (address) => `Listening on ${address}` });
  const reachable = { "0.0.0.0": "127.0.0.1", "::": "[::1]" }[host] ?? (host.includes(":") ? `[${host}]` : host);
  return { url: `http://${reachable}:${(app.server.address() as AddressInfo).port}`, close: async () => app.close() };
}
