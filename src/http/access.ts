import type { FastifyRequest } from "fastify";
import { ALL_TENANTS, DEFAULT_TENANT, type Queryable } from "../db/database.js";
import { type Caller, type CallerFinder, callerFinder } from "../features/keys/keys.js";
import type { Scope } from "../features/keys/schema.js";
import { findSession } from "../features/sessions/sessions.js";
import { sameSecret } from "../providers/callbacks.js";
import { invalid, Refused } from "../refused.js";
import type { Services } from "../services.js";
import { tenantExists, unknownTenant, wrongTenant } from "../tenants/tenants.js";
import type { App } from "./common/app.js";
import { refuseCrossSite, sessionToken } from "./common/cookie.js";

export const TENANT_HEADER = "Counterfoil-Tenant";

const SLOW_REQUEST_MS = 500;
/** The client that `createCounterfoil` gives. No stored key can have this name. */
const IN_PROCESS: Caller = { keyName: "(in-process)", scope: "admin", tenant: null };

export function mayCall(scope: Scope, access: readonly Scope[]): boolean {
  return scope === "admin" || access.includes(scope) || (scope === "support" && access.includes("read"));
}

async function authenticate(services: Services, findCaller: CallerFinder, request: FastifyRequest): Promise<Caller> {
  const key = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1];
  const token = key ? undefined : sessionToken(request);
  if (token) {
    refuseCrossSite(request);
    const signedIn = await findSession(services, token);
    if (!signedIn) throw new Refused("unauthenticated", "signed_out", "The sign-in has ended. Sign in again");
    return signedIn;
  }
  if (!key) throw new Refused("unauthenticated", "no_key", "Send an API key, as Authorization: Bearer KEY");
  const caller = await findCaller(key);
  if (!caller) throw new Refused("unauthenticated", "bad_key", "The API key is unknown or revoked");
  return caller;
}

function checkScope({ scope }: Caller, access: readonly Scope[]): void {
  if (mayCall(scope, access)) return;
  const needed = [...new Set([...access, "admin"])].join(" or ");
  throw new Refused("forbidden", "wrong_scope", `This needs a key with the scope ${needed}, and this key has ${scope}`);
}

function takeTenantOfLink(request: FastifyRequest): string | undefined {
  if (!request.routeOptions.config.isDownload) return undefined;
  const { tenant, ...others } = request.query as Record<string, unknown>;
  request.query = others;
  return tenant?.toString();
}

/** The tenant that a bound key or the header names. A route of the whole installation has none, whatever the header. */
async function findNamedTenant(db: Queryable, request: FastifyRequest): Promise<string | undefined> {
  const { perTenant } = request.routeOptions.config;
  const header = request.headers["counterfoil-tenant"]?.toString() ?? takeTenantOfLink(request);
  const boundTo = request.caller.tenant;
  if (boundTo !== null) {
    if (!perTenant) {
      const message = `This route belongs to the whole installation, and this key is bound to the tenant ${boundTo}`;
      throw new Refused("forbidden", "installation_only", message);
    }
    if (header !== undefined && header !== boundTo) throw wrongTenant(boundTo);
    return boundTo;
  }
  if (!perTenant || header === undefined) return undefined;
  if (header === ALL_TENANTS) {
    if (perTenant === "or_all") return header;
    throw invalid("tenant", "must name one tenant here, because * only searches and lists");
  }
  // An empty header is refused too. It is usually an unset variable, and must not quietly mean the default tenant.
  if (!(await tenantExists(db, header))) throw unknownTenant(header);
  return header;
}

/** Checks the key before the body is read, so that a stranger cannot make the server parse anything. */
export function guardRoutes(app: App, services: Services, ownKey?: string): void {
  const findByKey = callerFinder(services);
  const findCaller: CallerFinder = ownKey
    ? async (key) => (sameSecret(key, ownKey) ? IN_PROCESS : findByKey(key))
    : findByKey;
  app.decorateRequest("caller");
  app.decorateRequest("tenant", ALL_TENANTS);
  app.decorateRequest("namedTenant");
  app.addHook("onRoute", ({ method, url, config }) => {
    if (!config?.access) throw new Error(`${method} ${url} does not say who may call it`);
  });
  const admit = async (request: FastifyRequest, access: readonly Scope[]): Promise<void> => {
    request.caller = await authenticate(services, findCaller, request);
    checkScope(request.caller, access);
    request.namedTenant = await findNamedTenant(services.db, request);
    request.tenant = request.namedTenant ?? request.tenant;
  };
  app.addHook("onRequest", (request, reply, done) => {
    const { access = "public", perTenant } = request.routeOptions.config;
    if (perTenant) request.tenant = DEFAULT_TENANT;
    if (access === "public") return done();
    // A cookie, unlike Authorization, does not keep an answer out of shared caches.
    if (request.headers.cookie) reply.headers({ "cache-control": "no-store", "x-content-type-options": "nosniff" });
    admit(request, access).then(() => done(), done);
  });
  // While a slow body was arriving, its tenant may have been erased. Storing it then would leave rows that nobody owns.
  app.addHook("preHandler", ({ tenant }, reply, done) => {
    if (tenant === DEFAULT_TENANT || tenant === ALL_TENANTS || reply.elapsedTime < SLOW_REQUEST_MS) return done();
    tenantExists(services.db, tenant).then((exists) => done(exists ? undefined : unknownTenant(tenant)), done);
  });
}
