import { type ClientFlags, type Commands, clientCommand, connect, withPaging } from "../../cli/shared/options.js";
import { pageTable, show } from "../../cli/shared/output.js";
import type { ListQuery, Scope } from "../../sdk/index.js";

export const keyCommands: Commands = (program) => {
  const keys = program.command("keys").description("create, list and revoke API keys");

  clientCommand(keys, "create <name>", "create a key, and show it this once; --tenant binds it to that tenant")
    .requiredOption("--scope <scope>", "ingest (record events), read, support (read, replay, suppress) or admin")
    .action(async (name: string, flags: ClientFlags & { scope: Scope }) => {
      const created = await connect(flags).keys.create({ name, scope: flags.scope });
      show(
        flags,
        created,
        ({ key, scope, tenant }) =>
          `Key ${name}, with the scope ${scope}${tenant ? ` in the tenant ${tenant}` : ""}. It is shown only this once:\n\n  ${key}`,
      );
    });

  withPaging(clientCommand(keys, "list", "list keys")).action(async (flags: ClientFlags & ListQuery) => {
    const page = await connect(flags).keys.list({ limit: flags.limit, cursor: flags.cursor });
    const anyBound = page.items.some(({ tenant }) => tenant !== null);
    show(flags, page, () =>
      pageTable(
        page,
        "There are no stored keys.",
        ["name", "scope", "created", "revoked", ...(anyBound ? ["tenant"] : [])],
        (key) => [key.name, key.scope, key.createdAt, key.revokedAt, ...(anyBound ? [key.tenant] : [])],
      ),
    );
  });

  clientCommand(keys, "revoke <name>", "revoke a key, at once").action(async (name: string, flags: ClientFlags) => {
    show(flags, await connect(flags).keys.revoke(name), () => `Revoked ${name}.`);
  });
};
