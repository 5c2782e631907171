import { channelOfAddress } from "../../channels/address.js";
import { approvalOf, withApproval } from "../../cli/common/approval.js";
import {
  type ClientFlags,
  type Commands,
  channelOption,
  clientCommand,
  connect,
  withPaging,
} from "../../cli/common/options.js";
import { pageTable, show } from "../../cli/common/output.js";
import type { LiftRequest, LiftResult, SuppressionQuery } from "../../sdk/index.js";

function describeLift({ lifted, providers, stillShared }: LiftResult): string {
  const here = lifted.length > 0 ? `Lifted ${lifted.join(", ")}.` : "It was not suppressed here.";
  const isUnfinished = providers.some(({ status }) => status !== "lifted");
  const advice = isUnfinished ? ["Once the cause is mended, run this again with --retry-providers."] : [];
  const shared = stillShared ? [`It is still suppressed for every tenant: ${stillShared.join(", ")}.`] : [];
  return [here, ...shared, ...providers.map(({ message }) => message), ...advice].join("\n");
}

export const suppressionCommands: Commands = (program) => {
  const suppressions = program.command("suppressions").description("list, add and lift suppressed addresses");

  withPaging(clientCommand(suppressions, "list [address]", "list the suppressions in force, newest first"))
    .addOption(channelOption())
    .option("--reason <reason>", "such as hard_bounce or opted_out")
    .action(async (address: string | undefined, flags: ClientFlags & SuppressionQuery) => {
      const { channel, reason, limit, cursor } = flags;
      const page = await connect(flags).suppressions.list({ address, channel, reason, limit, cursor });
      const namesTenants = flags.tenant !== undefined;
      show(flags, page, () =>
        pageTable(
          page,
          "No suppression matches.",
          [...(namesTenants ? ["tenant"] : []), "address", "reason", "source", "since", "until", "note"],
          (item) => [
            ...(namesTenants ? [item.tenant ?? "(all)"] : []),
            item.address ?? "(erased)",
            item.stream ? `${item.reason} (stream ${item.stream})` : item.reason,
            item.source,
            item.createdAt,
            item.expiresAt,
            item.note,
          ],
        ),
      );
    });

  clientCommand(suppressions, "add <address>", "stop sending to an email address or phone number")
    .option("--reason <reason>", "a reason code such as hard_bounce, or your own words")
    .option("--expires-at <time>", "when it ends by itself")
    .action(async (address: string, flags: ClientFlags & { reason?: string; expiresAt?: string }) => {
      const { reason, expiresAt } = flags;
      const added = await connect(flags).suppressions.add({
        channel: channelOfAddress(address),
        address,
        reason,
        expiresAt,
      });
      show(flags, added, () => `${added.address ?? address} is suppressed on ${added.channel} (${added.reason}).`);
    });

  withApproval(clientCommand(suppressions, "lift <address>", "send to an address again"))
    .option("--only <reason>", "lift the suppression with this reason code, and leave any others")
    .option("--stream <stream>", "lift only the suppression for this stream")
    .option("--retry-providers", "ask the providers to lift it even when it is not suppressed here")
    .action(async (address: string, flags: ClientFlags & Omit<LiftRequest, "channel" | "address">) => {
      const { only, stream, retryProviders } = flags;
      const request = {
        channel: channelOfAddress(address),
        address,
        only,
        stream,
        retryProviders,
        ...approvalOf(flags),
      };
      const result = await connect(flags).suppressions.lift(request);
      show(flags, result, describeLift);
    });
};
