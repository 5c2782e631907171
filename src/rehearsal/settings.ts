import type { ConfigInput } from "../config/config.js";
import type { Channel } from "../providers/adapter.js";
import type { Simulator } from "../simulator/index.js";

type Channels = NonNullable<ConfigInput["channels"]>;

export interface Tuning {
  /** Where the simulators call back. Without it, only polling confirms. */
  publicUrl?: string;
  /** Added to every provider's settings. */
  provider?: Record<string, unknown>;
  email?: Partial<Channels["email"]>;
  sms?: Partial<Channels["sms"]>;
}

const SENDERS = {
  email: { from: "Acme <receipts@acme.example>" },
  // The caps on texts would stop made-up numbers, which all lie close together.
  sms: { from: "+15005550006", defaultRegion: "US", allowCountries: ["US", "CA"], limits: false },
};

/** The providers and channels that send through these simulators, in their order. It also sets their callback URLs. */
export function connectSimulators(simulators: readonly Simulator[], tuning: Tuning = {}): ConfigInput {
  const providers: NonNullable<ConfigInput["providers"]> = {};
  const channels: Partial<Record<Channel, { providers: string[] }>> = {};
  for (const simulator of simulators) {
    const { channel, settings } = simulator;
    providers[settings.type] = { ...settings, ...tuning.provider };
    const earlier = channels[channel]?.providers ?? [];
    channels[channel] = { ...SENDERS[channel], ...tuning[channel], providers: [...earlier, settings.type] };
    if (tuning.publicUrl) simulator.setCallbackUrl(`${tuning.publicUrl}/callbacks/${settings.type}`);
  }
  return { providers, channels: channels as Channels };
}
