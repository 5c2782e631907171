import ipaddr from "ipaddr.js";
import type { Routes } from "../../http/shared/app.js";
import { refuseCrossSite, sessionCookie, sessionToken } from "../../http/shared/cookie.js";
import { iso } from "../../http/shared/schemas.js";
import type { Services } from "../../services.js";
import { VERSION } from "../../version.js";
import type { Caller } from "../keys/keys.js";
import { SCOPES } from "../keys/schema.js";
import { type Session, session, signInRequest } from "./schema.js";
import { seesManyTenants, signIn, signOut } from "./sessions.js";

const tags = ["session"];
const SIGN_IN_BODY_BYTES = 4_096;

async function viewOf(
  { db, config }: Pick<Services, "db" | "config">,
  caller: Caller & { expiresAt?: Date },
): Promise<Session> {
  const { keyName, scope, tenant, expiresAt } = caller;
  const manyTenants = await seesManyTenants(db, caller);
  return {
    keyName,
    scope,
    tenant,
    manyTenants,
    guard: config.guard !== undefined,
    expiresAt: iso(expiresAt),
    version: VERSION,
  };
}

/** One IPv6 client has a whole /64 to choose from. */
function clientOf(ip: string): string {
  if (!ipaddr.isValid(ip)) return "unknown";
  const address = ipaddr.process(ip);
  return address instanceof ipaddr.IPv6 ? address.parts.slice(0, 4).join(":") : address.toString();
}

export const sessionRoutes: Routes = (app, services) => {
  const fromConsole = { config: { access: "public" }, bodyLimit: SIGN_IN_BODY_BYTES } as const;

  app.post(
    "/v1/session",
    {
      ...fromConsole,
      onRequest: async (request) => refuseCrossSite(request),
      schema: {
        summary: "Sign in: exchange an API key for a cookie",
        description:
          "For the console. This, and every change made with the cookie, needs the header x-counterfoil-console.",
        tags,
        body: signInRequest,
        response: { 201: session },
      },
    },
    async (request, reply) => {
      const signedIn = await signIn(services, request.body.key, clientOf(request.ip));
      reply.header("set-cookie", sessionCookie(request, services.config, signedIn.token));
      return reply.code(201).send(await viewOf(services, signedIn));
    },
  );

  app.get(
    "/v1/session",
    {
      config: { access: SCOPES, perTenant: "or_all" },
      schema: { summary: "The caller's key name, scope and tenant", tags, response: { 200: session } },
    },
    ({ caller }) => viewOf(services, caller),
  );

  app.delete(
    "/v1/session",
    { ...fromConsole, onRequest: async (request) => refuseCrossSite(request), schema: { summary: "Sign out", tags } },
    async (request, reply) => {
      const token = sessionToken(request);
      if (token) await signOut(services.db, token);
      return reply
        .header("set-cookie", sessionCookie(request, services.config, ""))
        .code(204)
        .send();
    },
  );
};
