import { ALL_TENANTS, DEFAULT_TENANT, type Transaction } from "../../db/database.js";
import { iso } from "../../http/common/schemas.js";
import { REASONS, type Reason } from "../../ledger/model/reasons.js";
import { isEligible, isOpen, type State } from "../../ledger/model/states.js";
import type { Count } from "../../ledger/store/progress.js";
import { readTallies } from "../../ledger/store/tallies.js";
import { readLatestReport } from "../../ledger/store/task-rows.js";
import { invalid } from "../../refused.js";
import type { Services } from "../../services.js";
import { tenantCommand } from "../../words.js";
import { countEvent, progressOf, readEvent } from "../status/status.js";
import { findTaskIds } from "../tasks/list.js";
import type { FailureGroup, Failures, FailuresQuery } from "./schema.js";

const TROUBLED: readonly State[] = ["failed_terminal", "unconfirmed", "retry_wait", "uncertain"];

const MEND_TEMPLATE = "Mend the template, then send them with: counterfoil redecide";
const SEND_AGAIN =
  "correct what records the event, and record it again under a new id, since stored data cannot change";
const MEND_DATA_OR_TEMPLATE = `If the value that is named is missing or wrong in the event's data, ${SEND_AGAIN}. If the data is right, mend the template, then send them with: counterfoil redecide`;
const CORRECT_ADDRESS = "Get the right address, and replay with --address.";
const MEND_ACCOUNT = "Put the account or its credentials right. They wait, and go out once a probe succeeds.";
const MEND_SENDER =
  "Put the sender right at the provider or in the configuration. They wait, and go out once a probe succeeds.";
const THEIR_CHOICE = "Nothing to mend: only the recipient can undo this.";

const ADVICE: Partial<Record<Reason, string>> = {
  unknown_template: "Add the template, then send them with: counterfoil redecide",
  invalid_data: `The fault is in the event's data, not in the template: ${SEND_AGAIN}. If the schema is too strict, change it, then: counterfoil redecide --task-reason invalid_data`,
  missing_variable: MEND_DATA_OR_TEMPLATE,
  render_failed: MEND_DATA_OR_TEMPLATE,
  too_many_segments: MEND_TEMPLATE,
  unknown_brand:
    "Create the brand (counterfoil brands set ID), then send them with: counterfoil redecide --task-reason unknown_brand",
  sender_not_allowed:
    "Give the tenant the domain (counterfoil tenants set ID --sender-domains LIST), or correct the brand, then: counterfoil redecide --task-reason sender_not_allowed",
  invalid_reply_to: "Correct the replyTo where the event is made, and record it again with a new id.",
  sensitive_not_copied: "Take the cc and bcc out of these events.",
  sensitive_not_resent: "Nothing is left to send. The recipient must ask for a new one.",
  no_channel: "Configure the channel or add it to the template, then: counterfoil redecide --task-reason no_channel",
  invalid_address: CORRECT_ADDRESS,
  hard_bounce: CORRECT_ADDRESS,
  no_address: CORRECT_ADDRESS,
  recipient_opted_out: THEIR_CHOICE,
  bad_credentials: MEND_ACCOUNT,
  sender_rejected: MEND_SENDER,
  sender_held: MEND_SENDER,
  account_blocked: MEND_ACCOUNT,
  held_for_operator: "Look for each in the provider's own log, then settle it with: counterfoil resolve",
  poison: "Find the crash in the workers' logs before you replay one.",
  payload_corrupt: "Run counterfoil verify, then replay with --rerender.",
};

function adviceFor(state: State, reason: Reason): string {
  if (ADVICE[reason]) return ADVICE[reason];
  if (state === "retry_wait") return "They are tried again by themselves.";
  if (state === "uncertain") return "They are being reconciled with the provider. Do not send them again.";
  if (state === "unconfirmed") return "They may have arrived. Replay one only if its recipient says that it did not.";
  if (!isEligible(state))
    return `A decision, not a fault. If its cause has gone: counterfoil redecide --task-reason ${reason}`;
  return "Read the provider's words, and replay one at a time once the cause is put right.";
}

async function countsFor(tx: Transaction, { event, batch }: FailuresQuery): Promise<Count[]> {
  if (event !== undefined && batch !== undefined) throw invalid("batch", "cannot be given together with event");
  if (tx.tenant === ALL_TENANTS && (event ?? batch) !== undefined) {
    throw invalid("tenant", "must name one tenant when an event or a batch is given");
  }
  if (event !== undefined) return countEvent(tx, event, await readEvent(tx, event));
  return readTallies(tx, batch === undefined ? "all" : "batch", batch);
}

/** What has failed, or is in trouble, grouped by reason. */
export function listFailures({ db, config }: Pick<Services, "db" | "config">, query: FailuresQuery): Promise<Failures> {
  const { event, batch, skipped } = query;
  return db.transaction(
    async (tx) => {
      const { reasons } = progressOf(
        "batch",
        "",
        await countsFor(tx, query),
        { open: false, cancelledAt: null },
        tx.now,
      );
      const items: FailureGroup[] = [];
      for (const { channel, state, reason, count } of reasons) {
        if (channel !== (query.channel ?? channel)) continue;
        if (!TROUBLED.includes(state) && !(skipped && state.startsWith("skipped_"))) continue;
        const filter = { ...(event && { event }), ...(batch && { batch }), channel, state, reason };
        const [id] = await findTaskIds(tx, filter, Number.MAX_SAFE_INTEGER, 1, config);
        const newest = id === undefined ? undefined : await readLatestReport(tx, id);
        items.push({
          channel,
          state,
          reason,
          count,
          description: REASONS[reason],
          open: isOpen(state),
          advice: adviceFor(state, reason).replace("counterfoil redecide", tenantCommand(newest?.tenant, "redecide")),
          newest: newest
            ? { ...newest, tenant: tx.tenant === DEFAULT_TENANT ? undefined : newest.tenant, at: iso(newest.at) }
            : null,
          tasksUrl: `/v1/tasks?${new URLSearchParams(filter)}`,
        });
      }
      return { snapshotAt: iso(tx.now), total: items.reduce((total, { count }) => total + count, 0), items };
    },
    { snapshot: true, byIndex: true },
  );
}
