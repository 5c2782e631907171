// Shows what recording an event would do, by doing it in a transaction that is rolled back.

import { CHANNEL_RULES } from "../../channels/index.js";
import type { Config } from "../../config/config.js";
import type { Transaction } from "../../db/database.js";
import { iso } from "../../http/common/schemas.js";
import type { Plan } from "../../ledger/model/commands.js";
import { isRefusal, REFUSALS } from "../../ledger/model/reasons.js";
import { roleOf } from "../../messages/copies.js";
import type { Draft } from "../../messages/draft.js";
import { type DraftServices, draftMessages, planFor } from "../../messages/draft-messages.js";
import { loadEventRecipients } from "../../messages/event-recipients.js";
import { type RecordOptions, recordInTransaction } from "../../pipeline/record/record.js";
import { senderOf } from "../../provider-state/senders.js";
import type { Services } from "../../services.js";
import { type DryRun, MAX_DRY_RUN_RECIPIENTS } from "./schema.js";

type Decision = DryRun["recipients"][number]["decisions"][number];

const FIRST_RECIPIENTS = `
  select tenant, event_id as "eventId", recipient_id as "recipientId" from counterfoil.all_event_recipients
  where tenant = $1 and event_id = $2 order by recipient_id limit $3`;

/** The caps are only consulted, since it is the lease that charges them. */
async function planWithCaps(tx: Transaction, draft: Draft, config: Config): Promise<Plan> {
  const plan = planFor(draft, tx.now, tx.now);
  const caps = CHANNEL_RULES[draft.channel].caps(config);
  if (plan.reason !== "ready" || !caps || draft.address === null) return plan;
  const { event, recipientId } = draft.recipient;
  const { address, segments } = draft;
  const [overCap] = await caps.check(tx, [{ tenant: event.tenant, recipientId, address, segments }]);
  return overCap ? { reason: overCap } : plan;
}

async function decisionOf(tx: Transaction, draft: Draft, config: Config): Promise<Decision> {
  const plan = await planWithCaps(tx, draft, config);
  const { sensitive } = draft;
  const { copy } = draft.recipient;
  return {
    channel: draft.channel,
    ...(copy && { copy: { as: roleOf(copy.id), to: draft.address } }),
    ...(!draft.refusal && { from: senderOf(config, draft.channel, draft).from }),
    category: draft.category,
    templateRevision: draft.templateRevision,
    state: isRefusal(plan.reason) ? REFUSALS[plan.reason] : "queued",
    reason: plan.reason,
    detail: plan.detail ?? null,
    sendAt: "sendAt" in plan ? iso(plan.sendAt) : null,
    sensitive,
    message: sensitive ? null : (draft.content ?? null),
  };
}

export function dryRunEvent(
  services: DraftServices & Pick<Services, "db">,
  event: unknown,
  options: RecordOptions,
): Promise<DryRun> {
  const { db, config, templates } = services;
  // A real link would let the caller change the recipient's preferences.
  const drafting = { ...services, links: services.links.forPreview() };
  return db.transaction(
    async (tx) => {
      const verdict = await recordInTransaction({ db: tx, templates }, event, options);
      if (verdict.status !== "created") return { ...verdict, dryRun: true, recipients: [], hasMore: false };

      const tenant = (event as { tenant?: string | null }).tenant ?? tx.tenant;
      const keys = await tx.query<{ tenant: string; eventId: string; recipientId: string }>(FIRST_RECIPIENTS, [
        tenant,
        verdict.id,
        MAX_DRY_RUN_RECIPIENTS + 1,
      ]);
      const loaded = await loadEventRecipients(tx, keys.slice(0, MAX_DRY_RUN_RECIPIENTS));
      const recipients: DryRun["recipients"] = [];
      for (const [index, drafts] of (await draftMessages(drafting, tx, loaded)).entries()) {
        const decisions: Decision[] = [];
        for (const draft of drafts) decisions.push(await decisionOf(tx, draft, config));
        recipients.push({ id: loaded[index]?.recipientId as string, decisions });
      }
      return { ...verdict, dryRun: true, recipients, hasMore: recipients.length < keys.length };
    },
    { dryRun: true, byIndex: true },
  );
}
