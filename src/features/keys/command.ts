import { type ClientFlags, type Commands, clientCommand, connect, withPaging } from "../../cli/shared/options.js";
import { pageTable, show } from "../../cli/shared/output.js";
import type { AuditQuery, ListQuery, Scope } from "../../sdk/index.js";

export const keyCommands: Commands = (program) => {
  const keys = program.command("keys").description("create, list and revoke API keys");

  clientCommand(keys, "create <name>", "create a key, and show it this once")
    .requiredOption("--scope <scope>", "ingest (record events), read, support (read, replay, suppress) or admin")
    .action(async (name: string, flags: ClientFlags & { scope: Scope }) => {
      const created = await connect(flags).keys.create({ name, scope: flags.scope });
      show(
        flags,
        created,
        ({ key, scope }) => `Key ${name}, with the scope ${scope}. It is shown only this once:\n\n  ${key}`,
      );
    });

  withPaging(clientCommand(keys, "list", "list keys")).action(async (flags: ClientFlags & ListQuery) => {
    const page = await connect(flags).keys.list({ limit: flags.limit, cursor: flags.cursor });
    show(flags, page, () =>
      pageTable(page, "There are no stored keys.", ["name", "scope", "created", "revoked"], (key) => [
        key.name,
        key.scope,
        key.createdAt,
        key.revokedAt,
      ]),
    );
  });

  clientCommand(keys, "revoke <name>", "revoke a key, at once").action(async (name: string, flags: ClientFlags) => {
    show(flags, await connect(flags).keys.revoke(name), () => `Revoked ${name}.`);
  });

  withPaging(clientCommand(program, "audit", "list what operators have done, newest first"))
    .option("--event <id>", "about this event")
    .option("--action <action>", "such as event.cancel")
    .action(async (flags: ClientFlags & AuditQuery) => {
      const { event, action, limit, cursor } = flags;
      const page = await connect(flags).audit.list({ event, action, limit, cursor });
      show(flags, page, () =>
        pageTable(page, "Nothing matches.", ["time", "action", "key", "approved by", "about", "reason"], (entry) => [
          entry.at,
          entry.action,
          entry.keyName,
          entry.approvedBy,
          [entry.eventId, entry.recipientId].filter(Boolean).join(" ") || JSON.stringify(entry.details),
          entry.reason,
        ]),
      );
    });
};
