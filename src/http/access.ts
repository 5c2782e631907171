import type { FastifyRequest } from "fastify";
import { ALL_TENANTS, DEFAULT_TENANT } from "../db/database.js";
import { type Caller, findCaller } from "../features/keys/keys.js";
import type { Scope } from "../features/keys/schema.js";
import { findSession } from "../features/sessions/sessions.js";
import { Refused } from "../refused.js";
import type { Services } from "../services.js";
import type { App } from "./shared/app.js";
import { refuseCrossSite, sessionToken } from "./shared/cookie.js";

export function mayCall(scope: Scope, access: readonly Scope[]): boolean {
  return scope === "admin" || access.includes(scope) || (scope === "support" && access.includes("read"));
}

async function authenticate(services: Services, request: FastifyRequest): Promise<Caller> {
  const key = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1];
  const token = key ? undefined : sessionToken(request);
  if (token) {
    refuseCrossSite(request);
    const signedIn = await findSession(services, token);
    if (!signedIn) throw new Refused("unauthenticated", "signed_out", "The sign-in has ended. Sign in again");
    return signedIn;
  }
  if (!key) throw new Refused("unauthenticated", "no_key", "Send an API key, as Authorization: Bearer KEY");
  const caller = await findCaller(services, key);
  if (!caller) throw new Refused("unauthenticated", "bad_key", "The API key is unknown or revoked");
  return caller;
}

/** Checks the key before the body is read, so that a stranger cannot make the server parse anything. */
export function guardRoutes(app: App, services: Services): void {
  app.decorateRequest("caller");
  app.decorateRequest("tenant", ALL_TENANTS);
  app.addHook("onRoute", ({ method, url, config }) => {
    if (!config?.access) throw new Error(`${method} ${url} does not say who may call it`);
  });
  app.addHook("onRequest", async (request, reply) => {
    const { access = "public", perTenant } = request.routeOptions.config;
    if (perTenant) request.tenant = DEFAULT_TENANT;
    if (access === "public") return;
    // A cookie, unlike Authorization, does not keep an answer out of shared caches.
    if (request.headers.cookie) reply.headers({ "cache-control": "no-store", "x-content-type-options": "nosniff" });
    request.caller = await authenticate(services, request);
    const { scope } = request.caller;
    if (mayCall(scope, access)) return;
    const needed = [...new Set([...access, "admin"])].join(" or ");
    throw new Refused(
      "forbidden",
      "wrong_scope",
      `This needs a key with the scope ${needed}, and this key has ${scope}`,
    );
  });
}
