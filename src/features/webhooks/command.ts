import { type ClientFlags, type Commands, connect, installationCommand } from "../../cli/common/options.js";
import { pageTable, show } from "../../cli/common/output.js";
import { amount } from "../../words.js";

export const webhookCommands: Commands = (program) => {
  const webhooks = program.command("webhooks").description("show, test and retry outbound webhooks");
  installationCommand(webhooks, "list", "show each endpoint, and what waits for it", { isDefault: true }).action(
    async (flags: ClientFlags) => {
      show(flags, await connect(flags).webhooks.list(), (page) =>
        pageTable(
          page,
          "No endpoint is configured.",
          ["endpoint", "origin", "status", "waiting", "oldest", "failed", "last error"],
          (each) => [
            each.name,
            each.origin,
            each.status,
            each.waiting,
            each.oldestWaitingAt,
            each.failed,
            each.lastError,
          ],
        ),
      );
    },
  );
  const actions = [
    ["test", "send an endpoint a webhook.test message"],
    ["retry", "enable an endpoint, and send all its undelivered messages now"],
  ] as const;
  for (const [verb, description] of actions) {
    installationCommand(webhooks, `${verb} <endpoint>`, description).action(
      async (name: string, flags: ClientFlags) => {
        show(flags, await connect(flags).webhooks[verb](name), ({ queued }) => `Queued ${amount(queued, "message")}.`);
      },
    );
  }
};
