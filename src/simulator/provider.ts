import { once } from "node:events";
import type { AddressInfo, Server, Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { type Callback, CallbackSender } from "./callbacks.js";
import {
  CALLBACK_FAULTS,
  type CallbackFault,
  type Fault,
  FaultPlan,
  type Faults,
  MESSAGE_FAULTS,
  type MessageFault,
  REQUEST_FAULTS,
  type RequestFault,
} from "./faults.js";
import type {
  MessageContent,
  Outcome,
  ReceivedMessage,
  Simulator,
  SimulatorCounts,
  SimulatorOptions,
  SuppressionReason,
} from "./types.js";

/** A message that was just taken, with what is going to become of it. */
export interface Taken {
  message: ReceivedMessage;
  plannedOutcomes: Outcome[];
  callbackFault?: CallbackFault;
}

export interface Suppression {
  address: string;
  reason: SuppressionReason;
  at: number;
}

const OUTCOMES_OF_FAULT: Partial<Record<MessageFault | "suppressed", Outcome[]>> = {
  hard_bounce: ["hard_bounce"],
  soft_bounce: ["soft_bounce"],
  blocked: ["blocked"],
  suppressed: ["suppressed"],
  bounce_after_delivery: ["delivered", "hard_bounce"],
  complaint: ["delivered", "complaint"],
  stuck: [],
};

const LOOPBACK_HOSTS = ["127.0.0.1", "[::1]", "localhost"];
export const DEFAULT_STREAM = "outbound";

/** Without a display name or a plus sign, which providers differ in passing on. */
function bareSender(sender: string): string {
  return (/<([^<>]*)>$/.exec(sender)?.[1] ?? sender).replace(/^\+/, "").toLowerCase();
}

/** What all simulators share: the records, the faults, each message's outcomes, and the listening socket. */
export abstract class SimulatedProvider implements Simulator {
  abstract readonly channel: "email" | "sms";
  abstract readonly settings: Simulator["settings"];
  readonly received: ReceivedMessage[] = [];
  port: number;

  protected abstract readonly server: Server;
  protected readonly host: string;
  protected readonly keepBodies: boolean;
  protected readonly plan: FaultPlan;
  protected readonly callbacks: CallbackSender;
  protected readonly tally = { requests: 0, polls: 0, lookUps: 0 };
  protected readonly byProviderId = new Map<string, ReceivedMessage>();
  protected readonly sockets = new Set<Socket>();
  protected callbackUrl: string | undefined;
  protected revoked = false;

  private readonly refusedSenders = new Set<string>();
  private readonly byAddress = new Map<string, ReceivedMessage[]>();
  private readonly suppressionsByStream = new Map<string, Map<string, Suppression>>();

  constructor(options: SimulatorOptions) {
    this.host = options.host ?? "127.0.0.1";
    this.port = options.port ?? 0;
    this.callbacks = new CallbackSender(options.callbackConcurrency);
    this.keepBodies = options.keepBodies ?? true;
    this.callbackUrl = options.callbackUrl;
    this.plan = new FaultPlan(options.seed ?? 1);
    this.plan.set(options.faults ?? {});
  }

  /** The callbacks that tell of one step in a message's life. `accepted` comes first, once. */
  protected abstract callbacksFor(message: ReceivedMessage, step: "accepted" | Outcome): Callback[];

  get counts(): SimulatorCounts {
    const { answered, failed } = this.callbacks;
    return { ...this.tally, callbacks: answered, callbacksFailed: failed, faults: { ...this.plan.injected } };
  }

  receivedBy(address: string): readonly ReceivedMessage[] {
    return this.byAddress.get(address.toLowerCase()) ?? [];
  }

  setFaults(faults: Partial<Faults>): void {
    this.plan.set(faults);
  }

  failNext(fault: Fault, times = 1): void {
    this.plan.script(fault, times);
  }

  failRecipient(address: string, fault: Fault, times = Number.POSITIVE_INFINITY): void {
    this.plan.script(fault, times, address.toLowerCase());
  }

  refuseSender(sender: string): void {
    this.refusedSenders.add(bareSender(sender));
  }

  clearFaults(): void {
    this.refusedSenders.clear();
    this.plan.clear();
  }

  revokeCredentials(): void {
    this.revoked = true;
  }

  restoreCredentials(): void {
    this.revoked = false;
  }

  conclude(message: ReceivedMessage, outcome: Outcome): void {
    void this.callbacks.send(this.applyOutcome(message, outcome));
  }

  suppress(address: string, reason: SuppressionReason = "hard_bounce", stream?: string): void {
    this.suppressions(stream).set(address.toLowerCase(), { address, reason, at: Date.now() });
  }

  unsuppress(address: string, stream?: string): void {
    this.suppressions(stream).delete(address.toLowerCase());
  }

  setCallbackUrl(url: string | undefined): void {
    this.callbackUrl = url;
  }

  get callbacksWaiting(): number {
    return this.callbacks.waiting;
  }

  callbacksSettled(): Promise<void> {
    return this.callbacks.settled();
  }

  async start(): Promise<void> {
    if (this.server.listening) return;
    this.server.off("connection", this.track).on("connection", this.track);
    await once(this.server.listen(this.port, this.host), "listening");
    this.port = (this.server.address() as AddressInfo).port;
  }

  async stop(): Promise<void> {
    if (!this.server.listening) return;
    const closed = once(this.server.close(), "close");
    for (const socket of this.sockets) socket.destroy();
    await closed;
  }

  async close(): Promise<void> {
    await Promise.all([this.stop(), this.callbacks.close()]);
  }

  protected get authority(): string {
    return `${this.host.includes(":") ? `[${this.host}]` : this.host}:${this.port}`;
  }

  /** The provider's suppression list, by lower-case address. */
  protected suppressions(stream = DEFAULT_STREAM): Map<string, Suppression> {
    const list = this.suppressionsByStream.get(stream) ?? new Map<string, Suppression>();
    this.suppressionsByStream.set(stream, list);
    return list;
  }

  protected isRefusedSender(sender: string): boolean {
    return this.refusedSenders.has(bareSender(sender));
  }

  protected drawRequestFault(recipients: string[]): RequestFault | undefined {
    if (this.received.length >= this.plan.settings.quota) return "over_quota";
    return this.plan.draw(
      REQUEST_FAULTS,
      recipients.map((recipient) => recipient.toLowerCase()),
    );
  }

  protected drawMessageFault(to: string): MessageFault | undefined {
    return this.plan.draw(MESSAGE_FAULTS, [to.toLowerCase()]);
  }

  protected take(providerId: string, content: MessageContent, fault?: MessageFault | "suppressed"): Taken {
    const { attemptId, from, to, subject, stream } = content;
    const kept = this.keepBodies || this.channel === "sms" ? content : { attemptId, from, to, subject, stream };
    const message = { ...kept, providerId, acceptedAt: Date.now(), outcomes: [], polls: 0, lookUps: 0 };
    const address = to.toLowerCase();
    this.received.push(message);
    this.byProviderId.set(providerId, message);
    const earlier = this.byAddress.get(address);
    if (earlier) earlier.push(message);
    else this.byAddress.set(address, [message]);
    const plannedOutcomes = (fault && OUTCOMES_OF_FAULT[fault]) ?? ["delivered"];
    return { message, plannedOutcomes, callbackFault: this.plan.draw(CALLBACK_FAULTS, [address]) };
  }

  /** Answers a send, and starts the outcomes and callbacks of its messages. Only early callbacks precede the answer. */
  protected async answerAndDeliver(taken: Taken[], answer: () => void): Promise<void> {
    const { latencyMs, deliveryDelayMs } = this.plan.settings;
    const early = taken.filter(({ callbackFault }) => callbackFault === "callback_early");
    if (early.length > 0) await Promise.all(early.map((one) => this.playOut(one)));
    if (latencyMs > 0) await sleep(latencyMs, undefined, { ref: false });
    answer();
    if (deliveryDelayMs > 0) await sleep(deliveryDelayMs, undefined, { ref: false });
    for (const one of taken) if (one.callbackFault !== "callback_early") void this.playOut(one);
  }

  protected isSearchable(message: ReceivedMessage): boolean {
    return Date.now() - message.acceptedAt >= this.plan.settings.searchLagMs;
  }

  /** A rehearsal must not call a real site just because the sender's public URL names one. */
  protected mayCall(url: string): boolean {
    if (!URL.canParse(url)) return false;
    const { hostname, origin } = new URL(url);
    return LOOPBACK_HOSTS.includes(hostname) || (!!this.callbackUrl && origin === new URL(this.callbackUrl).origin);
  }

  private playOut({ message, plannedOutcomes, callbackFault }: Taken): Promise<void> | undefined {
    const series = [
      ...this.callbacksFor(message, "accepted"),
      ...plannedOutcomes.flatMap((outcome) => this.applyOutcome(message, outcome)),
    ];
    if (series.length === 0 || callbackFault === "callback_lost") return;
    if (callbackFault === "callback_reordered") series.reverse();
    return this.callbacks.send(callbackFault === "callback_doubled" ? [...series, ...series] : series);
  }

  private applyOutcome(message: ReceivedMessage, outcome: Outcome): Callback[] {
    message.outcomes.push(outcome);
    if (this.channel === "email" && (outcome === "hard_bounce" || outcome === "complaint")) {
      this.suppress(message.to, outcome, message.stream);
    }
    return this.callbacksFor(message, outcome);
  }

  private readonly track = (socket: Socket): void => {
    this.sockets.add(socket);
    socket.once("close", () => this.sockets.delete(socket));
  };
}
