import { randomUUID } from "node:crypto";
import type { Server, Socket } from "node:net";
import { SMTPServer, type SMTPServerSession } from "smtp-server";
import type { Callback } from "./callbacks.js";
import { type Fault, type RequestFault, type Scripted, takeScripted } from "./faults.js";
import { readMime } from "./mime.js";
import { SimulatedProvider } from "./provider.js";
import type { Simulator, SimulatorOptions, SmtpRefusal, SmtpSimulator } from "./types.js";

const USER = "simulated";
const PASSWORD = "simulated-smtp-password";
const BAD_CREDENTIALS = "535 5.7.8 Authentication credentials invalid";
const UNVERIFIED_SENDER = "550 The from address does not match a verified Sender Identity";
const NO_MAILBOX = "550 5.1.1 No such mailbox";

const RCPT_REPLIES: Partial<Record<Fault, string>> = {
  unavailable: "451 4.3.0 Temporary system problem",
  throttle: "421 4.7.0 Too many messages, slow down",
  over_quota: "452 4.3.1 Sending quota used up",
  reject_sender: "553 5.1.8 Sender address rejected",
  reject: "550 5.7.1 Content refused by policy",
  blocked: "554 5.7.1 Blocked as spam",
  unknown_refusal: "554 5.9.9 Refused under a new rule",
  invalid_address: "501 5.1.3 Bad recipient address syntax",
  hard_bounce: NO_MAILBOX,
  soft_bounce: "552 5.2.2 Mailbox full",
};

/** SMTP has no unexplained error: its nearest thing to a 500 is a dropped connection. */
const DOT_REPLIES: Partial<Record<Fault, string>> = {
  accept_then_hang: "hang",
  accept_then_reset: "drop",
  accept_then_500: "drop",
  accept_then_garble: "100 Please wait",
  hang: "hang",
  reset: "drop",
  error_500: "drop",
  // Microsoft 365's words for when the mailbox that is full is the sender's own.
  account_blocked: "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException",
};

type Done = (error?: Error | null) => void;

export class SmtpServerSimulator extends SimulatedProvider implements SmtpSimulator {
  readonly channel = "email";
  connections = 0;
  protected readonly server: Server;
  private readonly smtp: SMTPServer;
  private readonly certificate: SimulatorOptions["certificate"];
  private refusals: Scripted<SmtpRefusal>[] = [];
  /** The fault of each session's present transaction, chosen at RCPT TO and injected after the final dot. */
  private readonly pending = new Map<string, RequestFault | undefined>();

  constructor(options: SimulatorOptions) {
    super(options);
    this.certificate = options.certificate;
    const smtp = new SMTPServer({
      name: "simulator.test",
      key: this.certificate?.key,
      cert: this.certificate?.cert,
      secure: this.certificate?.implicitTls,
      disabledCommands: this.certificate ? [] : ["STARTTLS"],
      allowInsecureAuth: !this.certificate,
      authOptional: true,
      disableReverseLookup: true,
      size: 25 * 2 ** 20,
      socketTimeout: 600_000,
      onConnect: (session, done) => {
        this.connections++;
        this.answer(session, this.scripted("greeting"), done);
      },
      onAuth: ({ username, password }, session, done) => {
        const isKnown = !this.revoked && username === USER && password === PASSWORD;
        const reply = this.scripted("auth") ?? (isKnown ? undefined : BAD_CREDENTIALS);
        this.answer(session, reply, (error) => done(error ?? null, { user: USER }));
      },
      onMailFrom: (_address, session, done) => {
        this.tally.requests++;
        this.answer(session, this.revoked ? "530 5.7.0 Authentication required" : this.scripted("mail"), done);
      },
      onRcptTo: ({ address }, session, done) => this.answer(session, this.judgeRecipient(address, session), done),
      onData: (stream, session, done) => {
        const chunks: Buffer[] = [];
        stream.on("data", (chunk: Buffer) => chunks.push(chunk));
        stream.on("end", () => {
          if (stream.sizeExceeded) this.answer(session, "552 5.3.4 Message too big", done);
          else this.receive(Buffer.concat(chunks), session, done).catch(done);
        });
      },
      onClose: (session) => this.pending.delete(session.id),
    });
    // Clients that drop their connection are expected, so the error is ignored.
    smtp.on("error", () => {});
    this.smtp = smtp;
    this.server = smtp.server;
  }

  get settings(): Simulator["settings"] {
    const url = `${this.certificate?.implicitTls ? "smtps" : "smtp"}://${USER}:${PASSWORD}@${this.authority}`;
    return { type: "smtp", url, ...(this.certificate && { ca: this.certificate.cert }) };
  }

  refuse(refusal: SmtpRefusal): void {
    this.refusals.push({ item: refusal, times: refusal.times ?? (refusal.to ? Number.POSITIVE_INFINITY : 1) });
  }

  override clearFaults(): void {
    super.clearFaults();
    this.refusals = [];
  }

  override stop(): Promise<void> {
    // Destroying the plain socket beneath a TLS handshake can crash Node, and only this map has the TLS socket.
    const { _pendingSockets: handshakes } = this.smtp as unknown as { _pendingSockets?: Map<Socket, Socket> };
    for (const socket of handshakes?.values() ?? []) socket.destroy();
    return super.stop();
  }

  protected callbacksFor(): Callback[] {
    return [];
  }

  private scripted(stage: SmtpRefusal["stage"], recipient?: string): string | undefined {
    const fits = (refusal: SmtpRefusal): boolean =>
      refusal.stage === stage && (!refusal.to || refusal.to.toLowerCase() === recipient?.toLowerCase());
    return takeScripted(this.refusals, fits)?.reply;
  }

  private judgeRecipient(to: string, session: SMTPServerSession): string | undefined {
    const scripted = this.scripted("rcpt", to);
    if (scripted) return scripted;
    if (this.suppressions().has(to.toLowerCase())) return NO_MAILBOX;
    const requestFault = this.drawRequestFault([to]);
    this.pending.set(session.id, requestFault);
    const refusal = requestFault && RCPT_REPLIES[requestFault];
    if (refusal) return refusal;
    const messageFault = this.drawMessageFault(to);
    return messageFault && RCPT_REPLIES[messageFault];
  }

  private async receive(
    raw: Buffer,
    session: SMTPServerSession,
    done: (error?: Error | null, message?: string) => void,
  ): Promise<void> {
    const recipients = session.envelope.rcptTo.map(({ address }) => address);
    const fault = this.pending.get(session.id);
    const refusal = this.scripted("data", recipients[0]);
    const reply = refusal ?? (fault && DOT_REPLIES[fault]);
    if (refusal || (fault && !fault.startsWith("accept_then"))) return this.answer(session, reply, done);
    const content = await readMime(raw, this.keepBodies);
    if (this.isRefusedSender(content.from)) return this.answer(session, UNVERIFIED_SENDER, done);
    const [, attemptId] = /^<([0-9a-f-]{36})@/.exec(content.headers?.["message-id"] ?? "") ?? [];
    const queueId = randomUUID().replaceAll("-", "").toUpperCase();
    const taken = recipients.map((to) => this.take(queueId, { ...content, attemptId, to }));
    await this.answerAndDeliver(taken, () =>
      this.answer(session, reply, (error) => done(error, `2.0.0 Ok: queued as ${queueId}`)),
    );
  }

  /** Gives the reply, or the stage's usual success when there is none. */
  private answer(session: SMTPServerSession, reply: string | undefined, done: Done): void {
    if (reply === undefined) done();
    else if (reply === "drop") [...this.sockets].find(({ remotePort }) => remotePort === session.remotePort)?.destroy();
    else if (reply !== "hang")
      done(Object.assign(new Error(reply.slice(4)), { responseCode: Number(reply.slice(0, 3)) }));
  }
}
