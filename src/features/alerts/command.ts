import { approvalOf, withApproval } from "../../cli/common/approval.js";
import { type ClientFlags, type Commands, connect, installationCommand } from "../../cli/common/options.js";
import { paragraphs, show, table } from "../../cli/common/output.js";
import { amount } from "../../words.js";
import type { AlertsStatus, Silence, UnsilenceRequest } from "./schema.js";

function describeSilence({ code, until, actor, reason }: Silence): string {
  return `${code ?? "Every alert"} is silenced until ${until}, by ${actor}${reason ? `: ${reason}` : ""}`;
}

function describeStatus({ destinations, silences }: AlertsStatus): string {
  const rows = destinations.map(({ name, type, minSeverity, status, open, waiting, lastError }) => [
    ...[name, type, minSeverity, status, open.join(", ") || null, waiting],
    status === "failing" || waiting > 0 ? lastError : null,
  ]);
  return paragraphs([
    rows.length > 0
      ? table(["destination", "type", "min severity", "status", "open alerts", "waiting", "error"], rows)
      : "No destination is configured under alerts, so nobody is told of findings.",
    silences.map(describeSilence).join("\n"),
  ]);
}

export const alertCommands: Commands = (program) => {
  const alerts = program.command("alerts").description("show, test and silence the alerts");
  installationCommand(alerts, "list", "show each destination, and the silences", { isDefault: true }).action(
    async (flags: ClientFlags) => show(flags, await connect(flags).alerts.get(), describeStatus),
  );

  installationCommand(alerts, "test [name]", "send a test alert and its end, and call the heartbeat")
    .option("--leave-open", "do not resolve it, so that PagerDuty has time to ring")
    .action(async (name: string | undefined, flags: ClientFlags & { leaveOpen?: boolean }) => {
      const result = await connect(flags).alerts.test({ name, leaveOpen: flags.leaveOpen });
      show(flags, result, ({ items }) =>
        items.map((item) => `${item.name}: ${item.error === null ? "taken" : `FAILED. ${item.error}`}`).join("\n"),
      );
      if (result.items.some(({ error }) => error !== null)) process.exitCode = 1;
    });

  withApproval(installationCommand(alerts, "silence <duration>", "hold back new alerts for a time, such as 2h"))
    .option("--code <code>", "only findings with this code")
    .action(async (duration: string, flags: ClientFlags & UnsilenceRequest) => {
      const request = { duration, code: flags.code, ...approvalOf(flags) };
      show(flags, await connect(flags).alerts.silence(request), describeSilence);
    });

  withApproval(installationCommand(alerts, "unsilence", "end the silences early"))
    .option("--code <code>", "only the silence of this code")
    .action(async (flags: ClientFlags & UnsilenceRequest) => {
      const result = await connect(flags).alerts.unsilence({ code: flags.code, ...approvalOf(flags) });
      show(flags, result, ({ ended }) => `Ended ${amount(ended, "silence")}.`);
    });
};
