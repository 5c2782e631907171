import { hash } from "node:crypto";
import { withApproval } from "../../cli/common/approval.js";
import { type ClientFlags, type Commands, channelOption, clientCommand, connect } from "../../cli/common/options.js";
import { indent, paragraphs, show, table, UsageError } from "../../cli/common/output.js";
import type { Approval } from "../../http/common/schemas.js";
import type { Counterfoil } from "../../sdk/index.js";
import { amount } from "../../words.js";
import { describeMessage } from "../explain/print.js";
import type { RedecideFilter, RedecideGroup, Redecision } from "./schema.js";

interface Flags extends ClientFlags, Approval, RedecideFilter {
  confirm?: string;
}

interface Preview {
  filter: RedecideFilter;
  page: Redecision;
}

async function previewAll(client: Counterfoil, wanted: RedecideFilter): Promise<Preview[]> {
  const previews: Preview[] = [];
  let cursor: string | undefined;
  do {
    const filter = { ...wanted, cursor };
    const page = await client.support.previewRedecide(filter);
    if (page.matched > 0) previews.push({ filter, page });
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return previews;
}

function mergeGroups(previews: Preview[]): RedecideGroup[] {
  const groups = new Map<string, RedecideGroup>();
  for (const group of previews.flatMap(({ page }) => page.groups)) {
    const key = [group.channel, group.from, group.to, group.templateRevision].join();
    const earlier = groups.get(key);
    groups.set(key, earlier ? { ...earlier, count: earlier.count + group.count } : group);
  }
  return [...groups.values()];
}

function describeGroups(groups: RedecideGroup[]): string {
  const rows = groups.map(({ channel, from, to, state, templateRevision, count, sample }) => [
    channel,
    from,
    `${state} (${to})`,
    templateRevision,
    count,
    sample.detail,
  ]);
  return paragraphs([
    table(["channel", "was", "becomes", "revision", "tasks", "detail"], rows),
    ...groups.map(
      ({ channel, state, sample: { eventId, message } }) =>
        state === "queued" && message && `The ${channel} of ${eventId}:\n${indent(describeMessage(message), "| ")}`,
    ),
  ]);
}

async function redecide(flags: Flags): Promise<void> {
  const { event, batch, type, channel, taskReason, confirm, approvedBy, reason } = flags;
  const client = connect(flags);
  const previews = await previewAll(client, { event, batch, type, channel, taskReason });
  const token = hash("sha256", previews.map(({ page }) => page.token).join()).slice(0, 12);
  const toSend = previews.reduce((sum, { page }) => sum + page.toSend, 0);
  if (confirm !== undefined) {
    if (!approvedBy || !reason) throw new UsageError("--confirm needs --approved-by and --reason");
    if (confirm !== token) throw new UsageError("These tasks are no longer as they were previewed. Preview them again");
    for (const { filter, page } of previews) {
      await client.support.redecide({ ...filter, token: page.token, approvedBy, reason });
    }
  }
  const applied = confirm !== undefined;
  show(flags, { applied, token, toSend, groups: mergeGroups(previews) }, ({ groups }) => {
    if (groups.length === 0) return "No closed task that never had an attempt matches.";
    return paragraphs([
      describeGroups(groups),
      applied
        ? `Done: ${amount(toSend, "task")} queued.`
        : `This would send ${amount(toSend, "message")}. Nothing has changed yet. To go ahead, run it again with:\n  --confirm ${token} --approved-by NAME --reason WHY`,
    ]);
  });
}

export const redecideCommands: Commands = (program) => {
  withApproval(clientCommand(program, "redecide", "after a preview, decide again tasks that never had an attempt"))
    .option("--event <id>", "of this event")
    .option("--batch <id>", "of this batch")
    .option("--type <type>", "of events with this type")
    .addOption(channelOption())
    .option("--task-reason <code>", "with this reason code (default: any failure, and no skip)")
    .option("--confirm <token>", "do what the preview with this token showed")
    .action(redecide);
};
