import { z } from "zod";
import { personNamedBy } from "../../audit.js";
import type { Routes } from "../../http/common/app.js";
import { refuseCrossSite, sessionCookie, sessionToken } from "../../http/common/cookie.js";
import { iso } from "../../http/common/schemas.js";
import { DropCounter, isCauseOf } from "../../pipeline/record/drops.js";
import { Refused } from "../../refused.js";
import type { Services } from "../../services.js";
import { VERSION } from "../../version.js";
import type { Caller } from "../keys/keys.js";
import { SCOPES } from "../keys/schema.js";
import { signPersonOut } from "./oidc/people.js";
import { oidcRoutes, oidcStartUrl } from "./oidc/routes.js";
import { type Session, session, signedOut, signInMethods, signInRequest } from "./schema.js";
import { seesManyTenants, signIn, signOut } from "./sessions.js";
import { clientOf } from "./tries.js";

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
    person: personNamedBy(keyName) ?? null,
    scope,
    tenant,
    manyTenants,
    guard: config.guard !== undefined,
    expiresAt: iso(expiresAt),
    version: VERSION,
  };
}

export const sessionRoutes: Routes = (app, services) => {
  const fromConsole = { config: { access: "public" }, bodyLimit: SIGN_IN_BODY_BYTES } as const;
  const failures = new DropCounter(services, "sign_in", "key_sign_in");
  const countFailure = async (error: unknown): Promise<never> => {
    if (error instanceof Refused && isCauseOf("sign_in", error.code)) await failures.count(error.code);
    throw error;
  };

  oidcRoutes(app, services);

  app.get(
    "/v1/session/methods",
    {
      config: { access: "public" },
      schema: { summary: "How people can sign in, beside with a key", tags, response: { 200: signInMethods } },
    },
    () => {
      const { oidc } = services.config.http;
      return { oidc: oidc ? { url: oidcStartUrl(services.config), issuer: new URL(oidc.issuer).host } : null };
    },
  );

  app.post(
    "/v1/session/sign-out",
    {
      config: { access: ["admin"] },
      schema: {
        summary: "End every session of a person who signed in by OIDC",
        tags,
        body: z.strictObject({ person: z.string().min(1).max(200) }),
        response: { 200: signedOut },
      },
    },
    async ({ body, caller }) => ({ ended: await signPersonOut(services.db, body.person, caller) }),
  );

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
      const signedIn = await signIn(services, request.body.key, clientOf(request.ip)).catch(countFailure);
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
