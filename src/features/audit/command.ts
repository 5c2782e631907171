import { type ClientFlags, type Commands, clientCommand, connect, withPaging } from "../../cli/common/options.js";
import { pageTable, show } from "../../cli/common/output.js";
import type { AuditQuery } from "../../sdk/index.js";

export const auditCommands: Commands = (program) => {
  withPaging(clientCommand(program, "audit", "list what operators have done, newest first"))
    .option("--event <id>", "about this event")
    .option("--action <action>", "such as event.cancel")
    .option("--by <name>", "part of the name of the person, the key or the approver")
    .option("--since <time>", "from this time, such as 2026-03-01T12:00:00Z, or the start of this day in UTC")
    .option("--until <time>", "up to this time, or the end of this day in UTC")
    .action(async (flags: ClientFlags & AuditQuery) => {
      const { event, action, by, since, until, limit, cursor } = flags;
      const page = await connect(flags).audit.list({ event, action, by, since, until, limit, cursor });
      const acrossTenants = flags.tenant === "*";
      show(flags, page, () =>
        pageTable(
          page,
          "Nothing matches.",
          ["time", ...(acrossTenants ? ["tenant"] : []), "action", "key", "approved by", "about", "reason"],
          (entry) => [
            entry.at,
            ...(acrossTenants ? [entry.tenant] : []),
            entry.action,
            entry.keyName,
            entry.approvedBy,
            [entry.eventId, entry.recipientId].filter(Boolean).join(" ") || JSON.stringify(entry.details),
            entry.reason,
          ],
        ),
      );
    });
};
