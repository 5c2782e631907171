import { type ClientFlags, type Commands, clientCommand, connect, withPaging } from "../../cli/shared/options.js";
import { pageTable, show } from "../../cli/shared/output.js";
import type { AuditQuery } from "../../sdk/index.js";

export const auditCommands: Commands = (program) => {
  withPaging(clientCommand(program, "audit", "list what operators have done, newest first"))
    .option("--event <id>", "about this event")
    .option("--action <action>", "such as event.cancel")
    .action(async (flags: ClientFlags & AuditQuery) => {
      const { event, action, limit, cursor } = flags;
      const page = await connect(flags).audit.list({ event, action, limit, cursor });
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
