import { z } from "zod";
import type { StripeSource } from "../../config/sources.js";
import { parseOrRefuse } from "../../http/common/bulk.js";
import type { CauseOf } from "../../pipeline/record/drops.js";
import { readJson } from "../../providers/answers.js";
import { invalid } from "../../refused.js";
import type { BuiltInReading } from "../registry.js";
import type { Source, Webhook } from "../source.js";
import { KINDS_OF_EVENT, readEvent } from "./accounts.js";
import { FOLLOW_UPS, orderOf } from "./follow-ups.js";
import { gather } from "./gather.js";
import { stripeEnvelope, stripePayment } from "./payload.js";
import { signatureProblem } from "./signature.js";

function read({ body, receivedAt }: Webhook, settings: StripeSource): BuiltInReading {
  const json = readJson(body.toString(), z.looseObject({}));
  const { type, object, livemode, account } = parseOrRefuse(stripeEnvelope, json, "body");
  const kind = KINDS_OF_EVENT.get(type);
  const followUp = FOLLOW_UPS.get(type);
  // A payment that is ignored is noted under its order, so that support can find out why.
  const ignoring = (ignored: CauseOf<"stripe">): BuiltInReading => {
    const payment = kind && stripePayment.safeParse(json).data?.data.object;
    return { ignored, order: payment && orderOf(payment, settings) };
  };

  if (livemode !== undefined && livemode !== (settings.livemode ?? livemode)) {
    return ignoring(livemode ? "live_event" : "test_event");
  }
  if (object === "v2.core.event") return { ignored: "thin_event" };
  if (!kind && !followUp) return { ignored: "other_type" };
  if (account && !settings.accounts.includes(account)) return ignoring("connected_account");
  const event = parseOrRefuse(stripePayment, json, "body");
  if (!kind) return followUp?.(event, settings) ?? {};
  // A payment is gathered for its refund's sake too, since a refund does not name the buyer.
  if (!settings.events.some((each) => each === "order.settled" || each === "order.refunded")) {
    return ignoring("not_listed");
  }
  const reading = readEvent(kind, event, settings, receivedAt);
  if (!reading) throw invalid("data.object", "has no amount or no currency");
  const { ignored } = reading;
  return {
    // Under `receiptsFor: invoices` the payment's invoice makes the receipt, so there is nothing to explain.
    ...(ignored && (ignored === "not_an_invoice" ? { ignored } : ignoring(ignored))),
    gather: (db, origin) => gather(db, settings, origin, reading),
  };
}

export const stripe: Source<StripeSource, BuiltInReading> = {
  verify: ({ body, headers, receivedAt }, { secret }) =>
    signatureProblem(body, headers["stripe-signature"] ?? "", secret, receivedAt) ?? "valid",
  read,
  withoutBuyer: ["order.refunded"],
};
