import { type ClientFlags, type Commands, clientCommand, connect, withPaging } from "../../cli/common/options.js";
import { pageTable, show } from "../../cli/common/output.js";
import type { ListQuery, Scope } from "../../sdk/index.js";
import { amount } from "../../words.js";
import { SCOPE_MEANINGS } from "./scopes.js";

const SCOPES_HELP = Object.entries(SCOPE_MEANINGS).map(([scope, meaning]) => `  ${scope.padEnd(9)}${meaning}`);

export const keyCommands: Commands = (program) => {
  const keys = program.command("keys").description("create, list and revoke API keys");

  clientCommand(keys, "create <name>", "create a key, and show it this once; --tenant binds it to that tenant")
    .requiredOption("--scope <scope>", "ingest, read, support or admin")
    .addHelpText("after", `\nScopes:\n${SCOPES_HELP.join("\n")}`)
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

  clientCommand(keys, "revoke <name>", "revoke a key, at once")
    .option("--force", "even if it is the last admin key")
    .action(async (name: string, flags: ClientFlags & { force?: boolean }) => {
      show(flags, await connect(flags).keys.revoke(name, { force: flags.force }), () => `Revoked ${name}.`);
    });

  clientCommand(keys, "sign-out <person>", "end every session of a person who signed in by OIDC").action(
    async (person: string, flags: ClientFlags) => {
      const result = await connect(flags).session.signOutPerson(person);
      show(
        flags,
        result,
        ({ ended }) => `Ended ${amount(ended, "session")}. Remove them at the issuer too, or they can sign in again.`,
      );
    },
  );
};
