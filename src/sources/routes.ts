import type { FastifyRequest } from "fastify";
import { z } from "zod";
import { webhookSources } from "../config/sources.js";
import { MEGABYTE, type Routes } from "../http/common/app.js";
import { keepRawBodies, rawBody } from "../http/common/raw-body.js";
import { DropCounter } from "../pipeline/record/drops.js";
import { notFound } from "../refused.js";
import { answer, Receiver } from "./receive.js";
import { openSource, SIGNATURE_HEADERS } from "./registry.js";
import type { Webhook } from "./source.js";

/** Shopify repeats an order's items in each of its shipments and refunds. */
const BODY_LIMIT = 5 * MEGABYTE;

const SENDERS = { stripe: "Stripe", shopify: "Shopify", woocommerce: "WooCommerce" } as const;
const BUILT_IN = Object.keys(SENDERS) as (keyof typeof SENDERS)[];

function webhookOf({ body, headers }: FastifyRequest): Webhook {
  const joined = Object.entries(headers).map(([name, value]) => [
    name,
    Array.isArray(value) ? value.join(", ") : value,
  ]);
  return { body: rawBody(body), headers: Object.fromEntries(joined), receivedAt: Date.now() };
}

export const sourceRoutes: Routes = (app, services) => {
  const receivers = new Map<string, Receiver>();
  // A module that cannot be loaded stops the start.
  app.register(async () => {
    for (const [name, settings] of webhookSources(services.config.sources)) {
      receivers.set(name, new Receiver(services, await openSource(name, settings)));
    }
  });
  // A shop's webhook to a source that is not configured is counted under that shop, so that `doctor` can name it.
  const unconfigured = BUILT_IN.map((type) => ({
    header: SIGNATURE_HEADERS[type],
    drops: new DropCounter(services, type),
  }));

  const receive = async (name: string, request: FastifyRequest): ReturnType<Receiver["receive"]> => {
    const receiver = receivers.get(name);
    if (receiver) return receiver.receive(webhookOf(request));
    const path = /^[\w-]{1,40}$/.test(name) ? `/sources/${name}` : undefined;
    await unconfigured.find(({ header }) => request.headers[header])?.drops.count("not_configured", path);
    throw notFound(path ? `source named ${name}: set sources.${name}.secret` : "such source");
  };

  const post = (
    path: string,
    summary: string,
    nameOf: (request: FastifyRequest) => string,
    params?: z.ZodType,
  ): void => {
    app.post(
      path,
      {
        config: { access: "public" },
        bodyLimit: BODY_LIMIT,
        schema: { summary, tags: ["callbacks"], ...(params && { params }), response: { 200: answer } },
        onError: async (request, _reply, { code }) => {
          if (code === "FST_ERR_CTP_BODY_TOO_LARGE") await receivers.get(nameOf(request))?.count("too_large");
        },
      },
      (request) => receive(nameOf(request), request),
    );
  };

  keepRawBodies(app);
  for (const type of BUILT_IN) {
    post(`/sources/${type}`, `A ${SENDERS[type]} webhook, authenticated by its signature`, () => type);
  }
  post(
    "/sources/:name",
    "A webhook for the source of this name, authenticated by its signature",
    ({ params }) => (params as { name: string }).name,
    z.object({ name: z.string() }),
  );
};
