// A browser is sent to these two routes, so each answers with a redirect, also when it fails.

import type { FastifyReply } from "fastify";
import { z } from "zod";
import type { Config } from "../../../config/config.js";
import type { Routes } from "../../../http/common/app.js";
import { sessionCookie } from "../../../http/common/cookie.js";
import { DropCounter } from "../../../pipeline/record/drops.js";
import { Refused } from "../../../refused.js";
import { chargeTry, clientOf, refundTry } from "../tries.js";
import { pendingCookie, readPending, removePendingCookie } from "./cookie.js";
import { SignInFailure } from "./failure.js";
import { openPersonSession } from "./people.js";

const START = "/v1/session/oidc";
const CALLBACK = "/v1/session/oidc/callback";

const page = { config: { access: "public" }, exposeHeadRoute: false } as const;
const startQuery = z.object({ returnTo: z.string().default("/"), again: z.string().optional() });

/** With `http.oidc` set, the settings are valid only if they have `consoleUrl` or `publicUrl`. */
function consoleUrlOf({ http }: Config): string {
  return (http.consoleUrl ?? http.publicUrl) as string;
}

/** It is absolute, because the sign-in's cookie must be set on the host that the issuer sends the browser back to. */
export function oidcStartUrl(config: Config): string {
  return consoleUrlOf(config) + START;
}

export function oidcCallbackUrl(config: Config): string {
  return consoleUrlOf(config) + CALLBACK;
}

export const oidcRoutes: Routes = (parent, services) => {
  const { db, config, log } = services;
  const { oidc, sessionLifetime } = config.http;
  if (!oidc) return;
  const [consoleUrl, callbackUrl] = [consoleUrlOf(config), oidcCallbackUrl(config)];
  // Two counters, because a successful discovery ends only the failures of discovery, and not those of signing in.
  const discoveries = new DropCounter(services, "sign_in", "oidc_discovery");
  const signIns = new DropCounter(services, "sign_in", "oidc");

  const countFailure = async (counter: typeof signIns, error: unknown): Promise<string> => {
    const failure = error instanceof Refused && error.kind === "too_many" ? new SignInFailure("too_many_tries") : error;
    if (!(failure instanceof SignInFailure)) throw error;
    log.warn({ cause: failure.code, subject: failure.subject }, "Sign-in by OIDC failed");
    await counter.count(failure.code, failure.subject);
    return failure.code;
  };
  const showFailure = (reply: FastifyReply, code: string): FastifyReply =>
    reply.redirect(`${consoleUrl}/?signInFailure=${code}`, 303);

  parent.register(async (app: typeof parent) => {
    const { Issuer } = await import("./issuer.js");
    const issuer = new Issuer(oidc, callbackUrl);

    // A wrong issuer is named by `doctor` before anyone tries to sign in. The start does not wait for the answer.
    const checked = issuer.discover().then(
      () => discoveries.accepted(),
      (error) => countFailure(discoveries, error),
    );
    app.addHook("onClose", async () => void (await checked));
    app.addHook("onRequest", async (_request, reply) => void reply.header("cache-control", "no-store"));

    app.get(START, { ...page, schema: { hide: true, querystring: startQuery } }, async ({ query }, reply) => {
      try {
        const { url, checks } = await issuer.begin(query.again === "true");
        await discoveries.accepted();
        const cookie = pendingCookie(callbackUrl, { ...checks, returnTo: query.returnTo });
        return reply.header("set-cookie", cookie).redirect(url.href, 303);
      } catch (error) {
        return showFailure(reply, await countFailure(discoveries, error));
      }
    });

    app.get(CALLBACK, { ...page, schema: { hide: true } }, async (request, reply) => {
      try {
        const answer = new URL(request.url, callbackUrl).searchParams;
        const pending = readPending(request.headers.cookie, answer.get("state") ?? "");
        if (!pending) throw new SignInFailure("expired");
        reply.header("set-cookie", removePendingCookie(callbackUrl, pending));
        // Counted separately from sign-ins with a key, which must still work after a broken issuer has used up these
        // tries.
        const client = `oidc ${clientOf(request.ip)}`;
        await chargeTry(db, client);
        const token = await openPersonSession(db, oidc, await issuer.finish(answer, pending), sessionLifetime);
        await Promise.all([refundTry(db, client), signIns.accepted()]);
        reply.header("set-cookie", sessionCookie(request, config, token, new URL(`${consoleUrl}/v1`)));
        return reply.redirect(consoleUrl + pending.returnTo, 303);
      } catch (error) {
        return showFailure(reply, await countFailure(signIns, error));
      }
    });
  });
};
