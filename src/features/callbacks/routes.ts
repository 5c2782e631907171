import { z } from "zod";
import { MEGABYTE, type Routes } from "../../http/common/app.js";
import { strippedPrefix } from "../../http/common/mount.js";
import { keepRawBodies, rawBody } from "../../http/common/raw-body.js";
import { Callbacks } from "../../pipeline/confirm/callbacks.js";
import { CallbackDrops } from "./drops.js";

export const callbackRoutes: Routes = (app, services) => {
  const callbacks = new Callbacks(services);
  const drops = new CallbackDrops(services);
  keepRawBodies(app);
  for (const method of ["POST", "GET"] as const) {
    app.route({
      method,
      url: "/callbacks/:provider",
      bodyLimit: 2 * MEGABYTE,
      exposeHeadRoute: false,
      config: { access: "public" },
      schema: {
        summary: "A provider's callback, authenticated the provider's way",
        tags: ["callbacks"],
        params: z.object({ provider: z.string() }),
        response: { 200: z.string().optional().describe("Stored. The body is empty, unless the provider needs one") },
      },
      async handler(request, reply) {
        // Signatures cover the URL that the provider called, which a proxy will have changed.
        const origin =
          services.config.http.publicUrl ?? `${request.protocol}://${request.host}${strippedPrefix(request.raw)}`;
        // Node gives a list only for Set-Cookie, which is no header of a request.
        const headers = request.headers as Record<string, string | undefined>;
        const body = rawBody(request.body);
        const { provider } = request.params;
        const received = callbacks.receive(provider, { method, url: origin + request.url, headers, body });
        // A crawler, or a provider that checks whether the URL exists, sends nothing, and is no sign of a mistake.
        await (body.length > 0 || request.url.includes("?") ? drops.counting(provider, received) : received);
        const answer = services.providers.get(provider)?.adapter.callbackAnswer;
        if (answer) reply.type(answer.contentType);
        return reply.code(200).send(answer?.body);
      },
    });
  }
};
