/** Faults of a whole send request; for SMTP, of one transaction. */
export const REQUEST_FAULTS = [
  // The message is taken, and the sender is not told so.
  "accept_then_hang",
  "accept_then_reset",
  "accept_then_500",
  "accept_then_garble",
  // The request is read in full and nothing is taken, which the sender cannot tell from the above.
  "hang",
  "reset",
  "error_500",
  // Plain refusals: 503 (SMTP 451), 429 with Retry-After (SMTP 421), out of quota (SMTP 452), unknown sender.
  "unavailable",
  "throttle",
  "over_quota",
  "reject_sender",
  // The account is paused or set up wrongly. Where the provider has one, the reply looks like a refusal of the message.
  "account_blocked",
] as const;

/** Faults of one message, which leave the rest of its batch alone. */
export const MESSAGE_FAULTS = [
  // Refused in the answer to the send, and so never in `received`. Only `invalid_address` is the address's fault.
  "reject",
  "invalid_address",
  // Refused with a code that is in no table of the adapter's.
  "unknown_refusal",
  // Taken, and then not simply delivered. SMTP has no later word, so it refuses the first three at RCPT TO.
  "hard_bounce",
  "soft_bounce",
  "blocked",
  "bounce_after_delivery",
  "complaint",
  "stuck",
] as const;

/** Faults of all the callbacks about one message. An early one is answered before the send is. */
export const CALLBACK_FAULTS = ["callback_early", "callback_doubled", "callback_reordered", "callback_lost"] as const;

/** A poll, a search or a read of the suppression list answers 500. */
export const QUERY_FAULTS = ["query_error"] as const;

export const FAULTS = [...REQUEST_FAULTS, ...MESSAGE_FAULTS, ...CALLBACK_FAULTS, ...QUERY_FAULTS] as const;

export type RequestFault = (typeof REQUEST_FAULTS)[number];
export type MessageFault = (typeof MESSAGE_FAULTS)[number];
export type CallbackFault = (typeof CALLBACK_FAULTS)[number];
export type Fault = (typeof FAULTS)[number];

export interface Faults {
  /** The chance of each fault, from 0 to 1: per request, per message or per query, as its kind is. */
  rates: Partial<Record<Fault, number>>;
  /** The wait before a send is answered. The message is taken first. */
  latencyMs: number;
  /** How long a message stays out of searches. A change applies to messages already taken. */
  searchLagMs: number;
  /** The time from acceptance to the outcome and its callbacks. */
  deliveryDelayMs: number;
  /** The `Retry-After` of a `throttle`. */
  retryAfterSeconds: number;
  /** Requests are refused as `over_quota` while `received` holds this many. */
  quota: number;
}

const NO_FAULTS: Faults = {
  rates: {},
  latencyMs: 0,
  searchLagMs: 0,
  deliveryDelayMs: 0,
  retryAfterSeconds: 1,
  quota: Number.POSITIVE_INFINITY,
};

export interface Scripted<Item> {
  item: Item;
  times: number;
}

/** Uses up one turn of the first scripted item that fits. */
export function takeScripted<Item>(script: Scripted<Item>[], fits: (item: Item) => boolean): Item | undefined {
  const index = script.findIndex(({ item }) => fits(item));
  const entry = script[index];
  if (entry && --entry.times <= 0) script.splice(index, 1);
  return entry?.item;
}

/** A linear congruential generator: ample for choosing faults, and repeatable from its seed. */
function seededRandom(seed: number): () => number {
  let state = Math.imul(seed, 0x9e3779b1);
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Decides which fault comes next: a recipient's own script first, then the general script, then the rates. */
export class FaultPlan {
  settings: Faults = NO_FAULTS;
  readonly injected: Partial<Record<Fault, number>> = {};
  private readonly random: () => number;
  private next: Scripted<Fault>[] = [];
  private readonly byRecipient = new Map<string, Scripted<Fault>[]>();

  constructor(seed: number) {
    this.random = seededRandom(seed);
  }

  set(faults: Partial<Faults>): void {
    for (const [fault, rate] of Object.entries(faults.rates ?? {})) {
      assertKnown(fault);
      if (!(rate >= 0 && rate <= 1)) throw new RangeError(`The rate of ${fault} must be from 0 to 1, not ${rate}`);
    }
    this.settings = { ...this.settings, ...faults };
  }

  script(fault: Fault, times: number, recipient?: string): void {
    assertKnown(fault);
    if (times <= 0) return;
    const entry = { item: fault, times };
    if (recipient === undefined) this.next.push(entry);
    else this.byRecipient.set(recipient, [...(this.byRecipient.get(recipient) ?? []), entry]);
  }

  clear(): void {
    this.settings = NO_FAULTS;
    this.next = [];
    this.byRecipient.clear();
  }

  draw<Kind extends Fault>(kinds: readonly Kind[], recipients: string[] = []): Kind | undefined {
    const fault = this.scripted(kinds, recipients) ?? this.byChance(kinds);
    if (fault) this.injected[fault] = (this.injected[fault] ?? 0) + 1;
    return fault as Kind | undefined;
  }

  private scripted(kinds: readonly Fault[], recipients: string[]): Fault | undefined {
    const fits = (fault: Fault): boolean => kinds.includes(fault);
    for (const recipient of recipients) {
      const script = this.byRecipient.get(recipient);
      const fault = script && takeScripted(script, fits);
      if (fault) return fault;
    }
    return takeScripted(this.next, fits);
  }

  private byChance(kinds: readonly Fault[]): Fault | undefined {
    let roll = this.random();
    return kinds.find((kind) => {
      roll -= this.settings.rates[kind] ?? 0;
      return roll < 0;
    });
  }
}

function assertKnown(fault: string): void {
  if (!FAULTS.some((known) => known === fault)) {
    throw new RangeError(`Unknown fault "${fault}". The faults are: ${FAULTS.join(", ")}`);
  }
}
