// One webhook, from its signature to its answer. Everything that it says is committed before it is answered.

import { z } from "zod";
import { DropCounter, paidOrdersOf } from "../pipeline/record/drops.js";
import { announcePending } from "../pipeline/record/record.js";
import { Refused } from "../refused.js";
import type { Services } from "../services.js";
import { tenantExists } from "../tenants/tenants.js";
import { writeNotes } from "./orders/notes.js";
import type { Outcome } from "./orders/origin.js";
import { storeOrder } from "./orders/store.js";
import { type BuiltInReading, meaningOf, type OpenSource, type SourceType } from "./registry.js";
import { shapeProblem } from "./shops.js";
import type { Webhook } from "./source.js";

export const answer = z.object({
  status: z.enum(["accepted", "duplicate", "ignored"]),
  id: z
    .string()
    .optional()
    .describe("The event that it is, or soon will be, recorded as. The first, if there are several"),
  why: z.string().optional().describe("Why it was ignored"),
  cause: z.string().optional().describe("The same as a code, under which it is counted"),
});
type Answer = z.infer<typeof answer>;

/** For these, `doctor` names the event or the field. */
const NAMED_CAUSES = ["invalid_event", "unreadable", "id_reused"];

export class Receiver {
  private readonly drops: DropCounter<SourceType>;
  private readonly paidOrders: DropCounter<SourceType>;

  constructor(
    private readonly services: Pick<Services, "db" | "log" | "signals" | "templates">,
    private readonly open: OpenSource,
  ) {
    this.drops = new DropCounter(services, open.type, open.origin.name);
    this.paidOrders = new DropCounter(services, open.type, paidOrdersOf(open.origin.name));
  }

  count(cause: string, subject?: string): Promise<void> {
    return this.drops.count(cause as never, subject);
  }

  async receive(webhook: Webhook): Promise<Answer> {
    const { type, source, settings, origin } = this.open;
    const signature = await this.guarded(() => source.verify(webhook, settings));
    if (signature === "ping") return { status: "ignored", why: "A ping only checks the address" };
    if (signature !== "valid") {
      await this.count(signature);
      throw new Refused("unauthenticated", "bad_signature", meaningOf(type, signature));
    }
    if (!(await tenantExists(this.services.db, origin.tenant))) {
      await this.count("unknown_tenant", origin.tenant);
      // The fault is in the settings, so the answer is one that makes the sender try again.
      throw new Refused("unavailable", "source_without_tenant", meaningOf(type, "unknown_tenant"));
    }
    const answered = await this.store(await this.guarded(() => source.read(webhook, settings)));
    await this.drops.accepted();
    return answered;
  }

  /** Runs the source's own code, and counts its failure. */
  private async guarded<Result>(run: () => Result | Promise<Result>): Promise<Result> {
    try {
      return await run();
    } catch (error) {
      const problem = shapeProblem(error);
      await this.count(problem ? "unreadable" : "source_failed", problem?.message);
      throw problem ?? error;
    }
  }

  private async store({ order, events = [], ignored, detail, gather }: BuiltInReading): Promise<Answer> {
    const { origin } = this.open;
    const db = this.services.db.forTenant(origin.tenant);
    const gathered = await gather?.(db, origin);
    if (ignored) {
      const receipt = { type: "order.settled", status: "ignored", cause: ignored, detail } as const;
      if (order) await writeNotes(db, origin, order, [{ id: order.receiptId, ...receipt }]);
      await this.count(ignored, ignored === "unreadable" ? detail : undefined);
      return this.ignoring(ignored, detail);
    }
    if (gathered) {
      await this.paidOrders.accepted();
      return gathered;
    }

    const outcomes = order
      ? await db.transaction((tx) => storeOrder(this.services, tx, origin, order, events), { byIndex: true })
      : [];
    if (outcomes.some(({ status }) => status === "recorded")) announcePending(this.services);
    if (outcomes.some(({ type, status }) => type === "order.settled" && status === "recorded"))
      await this.paidOrders.accepted();
    if (outcomes.length > 0) return this.answerFor(outcomes);
    // It made no event, and its buyer is kept for those that will come.
    if (order?.buyer && origin.keepsOrders) return { status: "accepted" };
    await this.count("other_type");
    return this.ignoring("other_type");
  }

  private async answerFor(outcomes: Outcome[]): Promise<Answer> {
    const ignored = outcomes.filter(({ status }) => status === "ignored");
    await Promise.all(
      ignored.map(({ id, cause = "" }) => this.count(cause, NAMED_CAUSES.includes(cause) ? id : undefined)),
    );
    const taken = outcomes.find(({ status }) => status === "recorded" || status === "waiting");
    if (taken) return { status: "accepted", id: taken.id };
    const repeated = outcomes.find(({ status }) => status === "duplicate");
    if (repeated && !ignored.some(({ cause }) => cause === "id_reused"))
      return { status: "duplicate", id: repeated.id };
    const { cause = "", detail } = ignored.find((each) => each.cause !== "not_listed") ?? (ignored[0] as Outcome);
    return this.ignoring(cause, detail);
  }

  private ignoring(cause: string, detail?: string): Answer {
    return { status: "ignored", why: meaningOf(this.open.type, cause, detail), cause };
  }
}
