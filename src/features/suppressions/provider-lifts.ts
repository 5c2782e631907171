// A provider refuses an address that is on its own list, whatever ours says. So a lift is made there too.

import type { Queryable } from "../../db/database.js";
import type { Provider } from "../../provider-state/providers.js";
import { configuredStreams, noteLift, withdrawLift } from "../../provider-state/suppression-lists.js";
import type { Channel, ListEntry, ProviderLiftResult } from "../../providers/adapter.js";
import { notLifted } from "../../providers/lifts.js";
import type { ActiveSuppression } from "../../recipients/suppressions.js";
import type { Services } from "../../services.js";
import type { ProviderLift } from "./schema.js";

export interface Lift {
  channel: Channel;
  address: string;
  addressHash: Buffer;
  lifted: ActiveSuppression[];
}

/**
 * The entries of a provider's list that these suppressions may stand for. A refused send does not say which kind of
 * bounce put the address there. A complaint or an opt-out is taken off only when that very thing was lifted.
 */
function entriesFor(lifted: ActiveSuppression[]): ListEntry[] {
  return lifted.flatMap(({ reason, stream }): ListEntry[] => {
    if (reason === "manual") return [];
    const scope = { stream: stream || undefined };
    if (reason === "complaint" || reason === "opted_out") return [{ reason, ...scope }];
    return [{ reason: "hard_bounce" }, { reason: "provider_list", ...scope }];
  });
}

function providersWithLists({ providers }: Pick<Services, "providers">, channel: Channel): Provider[] {
  return [...providers.values()].filter(
    ({ adapter }) => adapter.channels.includes(channel) && (adapter.liftSuppression || adapter.listSuppressions),
  );
}

/** Call it in the transaction that lifts, so that no sync can put the suppression back before the provider is told. */
export async function announceLift(services: Pick<Services, "providers">, tx: Queryable, lift: Lift): Promise<void> {
  const reasons = entriesFor(lift.lifted).map(({ reason }) => reason);
  if (reasons.length === 0) return;
  for (const { name } of providersWithLists(services, lift.channel))
    await noteLift(tx, name, lift.addressHash, reasons);
}

/** Asks each of the channel's providers, outside any transaction. A provider's failure is a result, not an error. */
export function liftAtProviders(
  services: Pick<Services, "providers" | "config" | "db">,
  { channel, address, addressHash, lifted }: Lift,
): Promise<ProviderLift[]> {
  const request = { address, entries: entriesFor(lifted), streams: configuredStreams(services.config) };
  const providers = request.entries.length > 0 ? providersWithLists(services, channel) : [];
  return Promise.all(
    providers.map(async ({ name, adapter }): Promise<ProviderLift> => {
      let result: ProviderLiftResult;
      try {
        result = (await adapter.liftSuppression?.(request)) ?? notLifted("Its adapter cannot change its list");
      } catch (error) {
        result = notLifted(error instanceof Error ? error.message : String(error));
      }
      if (result.status === "lifted") return { provider: name, ...result, message: `${name} does not list it now.` };
      await withdrawLift(services.db, name, addressHash);
      const outlook = "While it is listed there, messages to it are refused, and it may be suppressed here again";
      const message = `Not lifted at ${name}: ${result.problem.replace(/\.$/, "")}. ${outlook}.`;
      return { provider: name, status: result.status, message };
    }),
  );
}

/** The results for a lift that the providers are not asked to make. */
export function withheldLifts(
  services: Pick<Services, "providers">,
  { channel, lifted }: Lift,
  cause: string,
): ProviderLift[] {
  if (entriesFor(lifted).length === 0) return [];
  return providersWithLists(services, channel).map(({ name }) => ({
    provider: name,
    status: "not_lifted",
    message: `Not lifted at ${name}: ${cause}. If it is listed there, messages to it are refused, and it may be suppressed here again.`,
  }));
}
