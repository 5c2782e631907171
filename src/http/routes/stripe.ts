import { z } from "zod";
import { invalid, notFound, Refused } from "../../controls/refused.js";
import { KINDS_OF_EVENT, readAccount, stripeEnvelope, stripePayment } from "../../events/stripe/accounts.js";
import { isSigned } from "../../events/stripe/signature.js";
import { gatherAccount } from "../../events/stripe/source.js";
import { readJson } from "../../providers/answers.js";
import type { Routes } from "../app.js";
import { parseOrRefuse } from "../bulk.js";
import { keepRawBodies, rawBody } from "../raw-body.js";

const answer = z.object({
  status: z.enum(["accepted", "duplicate", "ignored"]),
  id: z.string().optional().describe("The event that the payment is, or soon will be, recorded as"),
  why: z.string().optional().describe("Why it was ignored"),
});

const ignored = (why: string): z.infer<typeof answer> => ({ status: "ignored", why });

export const stripeRoutes: Routes = (app, services) => {
  keepRawBodies(app);
  app.post(
    "/sources/stripe",
    {
      config: { access: "public" },
      schema: {
        summary: "A Stripe webhook, authenticated by its signature",
        tags: ["callbacks"],
        response: { 200: answer },
      },
    },
    async ({ body, headers }) => {
      const source = services.config.sources.stripe;
      if (!source) throw notFound("Stripe source: set sources.stripe.secret");
      const bytes = rawBody(body);
      if (!isSigned(bytes, String(headers["stripe-signature"]), source.secret, Date.now())) {
        throw new Refused(
          "unauthenticated",
          "bad_signature",
          "The Stripe-Signature is wrong, or over five minutes old",
        );
      }
      const event = readJson(bytes.toString(), z.looseObject({}));
      const { type, livemode } = parseOrRefuse(stripeEnvelope, event, "body");
      const kind = KINDS_OF_EVENT.get(type);
      if (!kind) return ignored("This type of event settles no payment");
      if (livemode !== (source.livemode ?? livemode)) return ignored("Its livemode is not the one that is configured");
      const reading = readAccount(kind, parseOrRefuse(stripePayment, event, "body"), source, Date.now());
      if (!reading) throw invalid("data.object", "has no amount or no currency");
      return "ignored" in reading ? ignored(reading.ignored) : gatherAccount(services, source, reading);
    },
  );
};
