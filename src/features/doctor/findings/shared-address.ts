import { CHANNEL_RULES } from "../../../channels/index.js";
import { readLatestTasks } from "../../../ledger/store/troubled-tasks.js";
import { tenantCommand } from "../../../words.js";
import { DAY_MS } from "../evidence.js";
import type { Cause, Facts } from "./facts.js";
import { commonest, groupBy, namedTenant, ofTenant } from "./wording.js";

const MIN_RECIPIENTS = 20;

/** Finds one address given for many customers. Copies and redirected messages share an address on purpose, and are left out. */
export async function addressShared({ tx, now }: Facts): Promise<Cause[]> {
  const recent = (await readLatestTasks(tx)).filter(
    ({ at, addressHash, isCopy, redirected }) => now - at < DAY_MS && addressHash && !isCopy && !redirected,
  );
  return groupBy(recent, ({ tenant, channel }) => [tenant, channel]).flatMap((tasks): Cause[] => {
    const recipients = groupBy(tasks, ({ recipientId }) => [recipientId]).map(([latest]) => latest);
    const sharing = commonest(recipients, ({ addressHash }) => [addressHash]);
    if (!sharing || sharing.length < MIN_RECIPIENTS || sharing.length <= recipients.length / 2) return [];
    const [{ tenant, channel, eventId, recipientId }] = sharing;
    return [
      {
        code: "address_shared",
        key: channel,
        tenant: namedTenant(tenant),
        channel,
        severity: "warning",
        cause: `${sharing.length} different recipients${ofTenant(tenant)} have one and the same ${CHANNEL_RULES[channel].nouns.address}`,
        evidence: [`That is of the latest ${recipients.length}, so their messages have probably not reached them`],
        advice:
          "Correct the caller, which may be sending a placeholder or its own address. Then send each message to its customer with counterfoil replay, --address and --allow-duplicate. This shows the address.",
        command: tenantCommand(tenant, "explain", eventId, recipientId),
      },
    ];
  });
}
