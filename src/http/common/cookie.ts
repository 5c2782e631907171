import { parse, serialize } from "cookie";
import type { FastifyRequest } from "fastify";
import type { Config } from "../../config/config.js";
import { Refused } from "../../refused.js";

const COOKIE = "counterfoil_session";
const CONSOLE_HEADER = "x-counterfoil-console";

export function sessionToken(request: FastifyRequest): string | undefined {
  return parse(request.headers.cookie ?? "")[COOKIE] || undefined;
}

/**
 * An empty token removes the cookie. Set by `/v1/session` with no Path, it covers `/v1` under whatever prefix a proxy
 * adds. A deeper route has to give that address as `api`.
 */
export function sessionCookie(request: FastifyRequest, { http }: Config, token: string, api?: URL): string {
  return serialize(COOKIE, token, {
    httpOnly: true,
    sameSite: "strict",
    path: api?.pathname,
    // Behind a proxy that terminates TLS the request looks like plain HTTP, but Origin still has the browser's scheme.
    secure: (api?.origin ?? request.headers.origin)?.startsWith("https:") ?? request.protocol === "https",
    maxAge: token ? Math.ceil(http.sessionLifetime / 1000) : 0,
  });
}

/**
 * SameSite still lets a sibling subdomain or another port use the cookie. So a change also needs a header, which
 * another origin cannot add without a CORS preflight that this server never grants.
 */
export function refuseCrossSite({ method, headers }: FastifyRequest): void {
  const site = headers["sec-fetch-site"];
  if (site !== undefined && site !== "same-origin" && site !== "none") {
    throw new Refused("forbidden", "cross_site", "The console's sign-in cannot be used from another site");
  }
  if (method !== "GET" && method !== "HEAD" && headers[CONSOLE_HEADER] === undefined) {
    throw new Refused("forbidden", "cross_site", `Without an API key, this needs the header ${CONSOLE_HEADER}`);
  }
}
