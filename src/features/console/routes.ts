import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import fastifyStatic from "@fastify/static";
import type { FastifyReply } from "fastify";
import type { Routes } from "../../http/common/app.js";
import { Refused } from "../../refused.js";

/** The same folder from `src/` and from `dist/`. */
const BUILT = new URL("../../../dist/console/", import.meta.url);

const CONSOLE_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "font-src 'self'",
  "connect-src 'self'",
  "frame-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

/** An email needs its inline styles. It runs no script. A real one fetches no image, so viewing it counts as no open. */
const framePolicy = (imageSources: string): string =>
  [
    "sandbox allow-same-origin",
    "default-src 'none'",
    "style-src 'unsafe-inline'",
    `img-src ${imageSources}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'self'",
  ].join("; ");

function sendPage(reply: FastifyReply, policy: string, html: string): FastifyReply {
  return reply
    .type("text/html; charset=utf-8")
    .headers({ "content-security-policy": policy, "cache-control": "no-cache" })
    .send(html);
}

async function sendConsole(reply: FastifyReply): Promise<FastifyReply> {
  const html = await readFile(new URL("index.html", BUILT), "utf8").catch(() => {
    throw new Refused("not_found", "console_not_built", "The console has not been built: run npm run build");
  });
  return sendPage(reply, CONSOLE_POLICY, html);
}

export const consoleRoutes: Routes = (app) => {
  const page = { config: { access: "public" }, schema: { hide: true } } as const;

  app.register(fastifyStatic, { root: fileURLToPath(new URL("assets", BUILT)), serve: false });
  app.addHook("onRequest", async (_request, reply) => {
    reply.headers({
      "x-content-type-options": "nosniff",
      "referrer-policy": "same-origin",
      "cross-origin-resource-policy": "same-origin",
    });
  });

  app.get("/", page, (_request, reply) => sendConsole(reply));

  // Screens are one segment deep, so the page's relative links also work under a proxy's prefix.
  app.get("/:screen", page, (request, reply) =>
    request.headers.accept?.includes("text/html") ? sendConsole(reply) : reply.callNotFound(),
  );

  // The page's relative links would break under a trailing slash. The redirect is relative too, to keep a proxy's prefix.
  app.get<{ Params: { screen: string } }>("/:screen/", page, ({ headers, params, url }, reply) =>
    headers.accept?.includes("text/html")
      ? reply.redirect(`../${encodeURIComponent(params.screen)}${/\?.*/.exec(url)?.[0] ?? ""}`)
      : reply.callNotFound(),
  );

  // Empty: the console fills it. A srcdoc frame would inherit the console's policy, and lose the email's styles.
  app.get<{ Querystring: { images?: string } }>("/message-frame", page, ({ query }, reply) =>
    sendPage(reply, framePolicy(query.images === "true" ? "data: https: http:" : "data:"), "<!doctype html>"),
  );

  // Their names hold a hash of their content.
  app.get<{ Params: { file: string } }>("/assets/:file", page, ({ params: { file } }, reply) =>
    /^\w[\w.-]{0,100}$/.test(file) ? reply.sendFile(file, { immutable: true, maxAge: "1y" }) : reply.callNotFound(),
  );
};
