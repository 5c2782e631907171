import type { ProviderType } from "../adapter.js";

/** What the suite may ask a stand-in to do to the next request or message. */
export const CONFORMANCE_FAULTS = [
  /** Takes the message, and never answers. */
  "accept_then_hang",
  /** Takes the message, and drops the connection. */
  "accept_then_reset",
  /** Takes the message, and answers with an internal error. */
  "accept_then_500",
  /** Takes the message, and answers with nonsense. */
  "accept_then_garble",
  /** Refuses the request as too frequent. */
  "throttle",
  /** Refuses the sender. */
  "reject_sender",
  /** Refuses one message, for a cause that is not its address. */
  "reject",
  /** Takes the message, and never gives it an outcome. */
  "stuck",
  /** Fails the next poll, search or list. */
  "query_error",
] as const;
export type ConformanceFault = (typeof CONFORMANCE_FAULTS)[number];

/** Asked for only with `checksBlame`. It refuses one message with a code that the adapter cannot know. */
export type BlameFault = "unknown_refusal";

export interface StandInMessage {
  /** A bare address, or an E.164 number. */
  to: string;
  text?: string;
  subject?: string;
  /** Names in lower case. */
  headers?: Record<string, string>;
  attachments?: { filename: string; content: Buffer }[];
}

/** A local server in the provider's place. It delivers what it takes at once. */
export interface StandIn {
  /** The adapter's settings for reaching it. A `type` among them is ignored. */
  settings: Record<string, unknown>;
  /** What it really took, oldest first. */
  readonly received: readonly StandInMessage[];
  failNext?(fault: ConformanceFault | BlameFault): void;
  /** From now on refuses this From or number, and no other. */
  refuseSender?(from: string): void;
  revokeCredentials?(): void;
  setCallbackUrl?(url: string): void;
  /** Puts an address on the provider's suppression list. */
  suppress?(address: string): void;
  /** Stops listening. It may be called twice. */
  close(): Promise<void>;
}

export interface ConformanceSubject {
  type: ProviderType;
  /** Starts a fresh stand-in; each check has its own. */
  startStandIn(): Promise<StandIn>;
  /** The faults that `failNext` can inject. Default: all. */
  faults?: readonly ConformanceFault[];
  /** Adds the checks of refused senders and unknown refusals. `failNext` must then know `unknown_refusal` too. */
  checksBlame?: boolean;
}

export interface ConformanceCheck {
  name: string;
  /** Rejects when the adapter is at fault. Not applicable: the adapter or its stand-in lacks what the check needs. */
  run(): Promise<"passed" | "not_applicable">;
}
