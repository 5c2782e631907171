// Proves what can be proved of each provider from the configuration alone. It needs no server and no database.
import { CHANNEL_RULES } from "../../channels/index.js";
import { type Config, configuredChannels, configuredSender } from "../../config/config.js";
import type { Provider } from "../../provider-state/providers.js";
import type { Adapter, Channel, Proof, SenderToCheck } from "../../providers/adapter.js";
import { disproved, NO_LEASE_NEEDED, proofOfSend, proved, unproved } from "../../providers/proofs.js";
import type { Verdict } from "../../providers/verdict.js";

export interface CheckLine extends Proof {
  check: "credentials" | "sender" | "suppressions" | "callbacks" | "test_message";
  /** The sender or address that it is about, if any. */
  subject?: string;
}

export interface CheckWishes {
  /** Senders that the configuration does not have, such as a brand's. */
  extraSenders: SenderToCheck[];
  /** Where a real test message goes, on each channel. */
  to: Partial<Record<Channel, string>>;
}

const NO_CHECK = unproved("Its adapter has no check for this");

/** The channel's own sender, and then each different one that a category has. */
function configuredSenders(config: Config, channel: Channel): SenderToCheck[] {
  const categories = [undefined, ...Object.keys(config.categories)];
  const senders = categories.map((category) => ({ channel, ...configuredSender(config, channel, category) }));
  return [...new Map(senders.map((sender) => [JSON.stringify(sender), sender])).values()];
}

/** An adapter throws when it gets no answer, and nothing would be sent through it then either. */
async function tried(check: () => Promise<Proof> | undefined): Promise<Proof> {
  try {
    return (await check()) ?? NO_CHECK;
  } catch (error) {
    return disproved((error as Error).message);
  }
}

async function readsSuppressions(adapter: Adapter): Promise<Proof> {
  try {
    for await (const _first of adapter.listSuppressions?.([]) ?? []) break;
    return proved("Its suppression list can be read");
  } catch (error) {
    return disproved(`${(error as Error).message}. Allow reading the list, or set syncSuppressionsEvery: false`);
  }
}

/** Only the provider can call back, so this can only say what is set up here. */
function describeCallbacks({ name, adapter, traits }: Provider, publicUrl: string | undefined): Proof {
  if (!traits.confirmsDelivery) return unproved("No word of delivery will come, so tasks end as handed_off");
  if (traits.expectsCallbacks && publicUrl) {
    return unproved(`They must reach ${publicUrl}/callbacks/${name}. Only a message sent by the server can show that`);
  }
  if (adapter.poll) return unproved("None are set up, so delivery is learned by polling");
  return unproved(`Only a callback can confirm delivery. Set http.publicUrl, and give the provider /callbacks/${name}`);
}

async function sendTestMessage(adapter: Adapter, sender: SenderToCheck, to: string): Promise<Proof> {
  const message = CHANNEL_RULES[sender.channel].testMessage(sender, to);
  const [verdict] = (await adapter.send([message], NO_LEASE_NEEDED)) as [Verdict];
  const id = verdict.providerId ? ` as ${verdict.providerId}` : "";
  return proofOfSend(verdict, `The provider took it${id}. See that it arrives, and not as spam`);
}

/** One request at a time, since a provider may allow only a few a second. */
export async function checkProvider(config: Config, provider: Provider, wishes: CheckWishes): Promise<CheckLine[]> {
  const { name, type, adapter } = provider;
  const lines: CheckLine[] = [{ check: "credentials", ...(await tried(() => adapter.checkCredentials?.())) }];
  const able = configuredChannels(config).filter((channel) => adapter.channels.includes(channel));
  // A provider that is in no channel's list is there for tenants to choose, and they send from the same senders.
  const listed = able.filter((channel) => config.channels[channel]?.providers.includes(name));
  const channels = listed.length > 0 ? listed : able;

  for (const channel of channels) {
    const extra = wishes.extraSenders.filter((sender) => sender.channel === channel);
    const senders = [...configuredSenders(config, channel), ...extra];
    for (const sender of senders) {
      const subject = sender.stream ? `${sender.from} on the stream ${sender.stream}` : sender.from;
      lines.push({ check: "sender", subject, ...(await tried(() => adapter.checkSender?.(sender))) });
    }
    const to = wishes.to[channel];
    if (!to) continue;
    const sender = extra[0] ?? (senders[0] as SenderToCheck);
    const proof =
      type === "sandbox"
        ? unproved("The sandbox sends nothing")
        : await tried(() => sendTestMessage(adapter, sender, to));
    lines.push({ check: "test_message", subject: to, ...proof });
  }
  if (adapter.listSuppressions && provider.syncSuppressionsEvery && lines[0]?.status !== "failed") {
    lines.push({ check: "suppressions", ...(await readsSuppressions(adapter)) });
  }
  if (type !== "sandbox") lines.push({ check: "callbacks", ...describeCallbacks(provider, config.http.publicUrl) });
  return lines;
}
