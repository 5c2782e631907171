// A task that has had no attempt follows its stored recipient's address, unless its event or a replay gave one.
// Any task goes to a guard's address, if it was queued without that guard: staging is often a copy of production.

import { parseAddress } from "../../channels/index.js";
import { forgetPrecharges } from "../../channels/sms/caps.js";
import type { Config } from "../../config/config.js";
import type { Transaction } from "../../db/database.js";
import { together } from "../../db/together.js";
import type { Step } from "../../ledger/ledger.js";
import type { Command } from "../../ledger/model/commands.js";
import type { DueTask } from "../../ledger/store/due-tasks.js";
import { rewriteTasks } from "../../ledger/store/tasks-table.js";
import { recipientKeyOf } from "../../messages/copies.js";
import type { Draft } from "../../messages/draft.js";
import { type DraftServices, draftMessages } from "../../messages/draft-messages.js";
import { loadEventRecipients } from "../../messages/event-recipients.js";
import { maySend } from "../../policy/may-send.js";
import type { Services } from "../../services.js";

/** Another spelling of the same address is no change. */
export function addressHasChanged(
  { channel, address, storedAddress }: Pick<DueTask, "channel" | "address" | "storedAddress">,
  config: Config,
): boolean {
  if (storedAddress === null) return false;
  const normalized = parseAddress(channel, storedAddress, config);
  return !normalized.ok || normalized.address !== address;
}

function mustMove(task: DueTask, config: Config, now: number): boolean {
  if (task.attempts.length === 0 && !task.cancelled && !task.redirected && addressHasChanged(task, config)) return true;
  if (!config.guard) return false;
  const { objections, redirectTo } = maySend({ ...task, canRedirect: true }, config, now);
  return redirectTo !== undefined && objections.length === 0;
}

function commandsFor(task: DueTask, draft: Draft | undefined): Command[] {
  if (!draft) return [{ kind: "withdraw", reason: "no_channel" }];
  const moved: Command = { kind: draft.redirected || task.attempts.length > 0 ? "redirect" : "readdress" };
  return draft.refusal ? [moved, { kind: "withdraw", ...draft.refusal }] : [moved];
}

/**
 * Decides and renders these tasks again as expansion did, with the revision that each has, since a message may quote its
 * address. Those that may still be sent stay due, as do any that did not fit in memory, and the next lease takes them.
 */
async function readdress(services: DraftServices, tx: Transaction, tasks: DueTask[]): Promise<Step[]> {
  const loaded = await loadEventRecipients(
    tx,
    tasks.map((task) => ({ ...recipientKeyOf(task), task })),
  );
  const recipients = loaded.map((recipient) => ({
    ...recipient,
    event: { ...recipient.event, templateRevision: recipient.task.templateRevision },
  }));
  const page = await draftMessages(services, tx, recipients, {
    wanted: ({ channel, recipient }) => channel === recipient.task.channel,
  });
  const rewrites = page.flat().map((message) => ({ task: message.recipient.task, message }));
  const taskIds = rewrites.map(({ task }) => task.id);
  await together([rewriteTasks(tx, rewrites, { isReplay: false }), forgetPrecharges(tx, taskIds)]);
  return recipients
    .slice(0, page.length)
    .map(({ task }, index) => ({ task, commands: commandsFor(task, page[index]?.[0]) }));
}

/** Moves the due tasks whose address has changed, and gives the others, with the number of tasks that it changed. */
export async function followAddresses(
  services: DraftServices & Pick<Services, "ledger">,
  tx: Transaction,
  due: DueTask[],
): Promise<{ unmoved: DueTask[]; readdressed: number }> {
  const moved = new Set(due.filter((task) => mustMove(task, services.config, tx.now)));
  if (moved.size === 0) return { unmoved: due, readdressed: 0 };
  const changes = await services.ledger.apply(tx, await readdress(services, tx, [...moved]));
  return { unmoved: due.filter((task) => !moved.has(task)), readdressed: changes.length };
}
