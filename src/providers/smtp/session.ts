import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { Readable } from "node:stream";
import SMTPConnection from "nodemailer/lib/smtp-connection";
import type { SendContext } from "../adapter.js";
import { failure, LEASE_LAPSED } from "../outcomes.js";
import type { Verdict } from "../verdict.js";
import { classifyReply, type Stage } from "./replies.js";

export interface Relay {
  host: string;
  port: number;
  tls: "implicit" | "starttls" | "none";
  ca?: string;
  credentials?: { user: string; pass: string };
  clientName?: string;
  timeoutMs: number;
}

export interface Mail {
  attemptId: string;
  from: string;
  to: string;
  mime: Buffer;
}

export interface Transaction {
  verdict: Verdict;
  /** The connection ended before the server spoke about this message, as one that has gone stale does. */
  wasCutOff: boolean;
}

type SmtpError = Error & { code?: string; command?: string; response?: string };

const CHUNK_BYTES = 65_536;
/** The relay's queue id, as Postfix and Exim write it. An operator can search the relay's log for it. */
const QUEUE_ID = /\b(?:queued as |id=)([\w-]+)/;
const STAGES: Record<string, Stage> = { AUTH: "auth", MAIL: "mail", RCPT: "rcpt", DATA: "data" };
const isRefusal = (reply: string | undefined): reply is string => /^[45]\d\d\b/.test(reply ?? "");

/** The verdict on a failure that came before the final dot, when the server cannot have taken the message. */
export function verdictBeforeDot({ code, command = "", response, message }: SmtpError): Verdict {
  if (command === "STARTTLS" && isRefusal(response)) {
    const detail = `The relay refused STARTTLS, which is required: ${response}`;
    return { ...failure("transient_provider", "provider_unreachable"), code, detail };
  }
  const stage = STAGES[command.slice(0, 4)] ?? "connect";
  if (isRefusal(response)) return classifyReply(stage, response);
  const evidence = { code, detail: message };
  // Nodemailer itself refuses a message that is larger than the size that the server announced.
  if (code === "EMESSAGE" && stage === "mail") return { ...failure("message", "message_too_large"), ...evidence };
  if (code === "EAUTH") return { ...failure("account", "bad_credentials"), ...evidence };
  return { ...failure("transient_provider", "provider_unreachable"), ...evidence };
}

function verdictAfterDot({ code, command, response, message }: SmtpError): Verdict {
  if (command === "DATA" && isRefusal(response)) return classifyReply("data", response);
  const silence = code === "ETIMEDOUT" ? "request_timeout" : "connection_lost";
  return { status: "uncertain", reason: response ? "unreadable_response" : silence, code, detail: message };
}

/** One connection to the relay, which carries one message at a time. */
export class Session {
  private readonly socket: Socket;
  private readonly smtp: SMTPConnection;
  private clientOwnsSocket = false;
  private interrupt: (error: SmtpError) => void = () => {};

  constructor(private readonly relay: Relay) {
    const { host, port, tls, ca, clientName, timeoutMs } = relay;
    // A socket of our own resolves names as the system does, and can be cut at once.
    this.socket = connect({ host, port }).on("error", () => {});
    this.smtp = new SMTPConnection({
      connection: this.socket,
      host,
      port,
      name: clientName,
      secure: tls === "implicit",
      requireTLS: tls === "starttls",
      ignoreTLS: tls === "none",
      tls: ca ? { ca } : {},
      connectionTimeout: timeoutMs,
      greetingTimeout: timeoutMs,
      socketTimeout: timeoutMs,
      socketCloseTimeout: 0,
    });
    this.smtp.on("error", (error) => this.interrupt(error));
    // Deferred, because the client announces the end just before it gives the server's reason for it.
    this.smtp.once("end", () => setImmediate(() => this.interrupt(new Error("The connection was closed"))));
  }

  get isOpen(): boolean {
    return !this.smtp.destroyed && !this.socket.destroyed;
  }

  async open(): Promise<void> {
    await once(this.socket, "connect", { signal: AbortSignal.timeout(this.relay.timeoutMs) });
    this.clientOwnsSocket = true;
    await this.step((done) => this.smtp.connect(done));
    const { credentials } = this.relay;
    if (credentials) await this.step((done) => this.smtp.login({ ...credentials }, done));
  }

  async send({ attemptId, from, to, mime }: Mail, context: SendContext): Promise<Transaction> {
    let hasLapsed = false;
    let dotHasLeft = false;
    // The client reads this only after the server's 354, and writes the dot only after its end.
    function* chunks(): Generator<Buffer> {
      for (let at = 0; at < mime.length; at += CHUNK_BYTES) yield mime.subarray(at, at + CHUNK_BYTES);
      hasLapsed = !context.stillLeased();
      if (hasLapsed) throw new Error("The lease ran out");
    }
    const body = Readable.from(chunks(), { objectMode: false }).once("end", () => {
      dotHasLeft = true;
    });
    const envelope = { from, to: [to], size: mime.length, dsn: { id: attemptId } };
    try {
      const sent = await this.step<{ response: string; serverMessageId?: string }>((done) =>
        this.smtp.send(envelope, body, done),
      );
      const verdict: Verdict = {
        status: "handed_off",
        code: "250",
        providerId: sent?.serverMessageId ?? QUEUE_ID.exec(sent?.response ?? "")?.[1],
        detail: sent?.response,
      };
      return { verdict, wasCutOff: false };
    } catch (thrown) {
      const error = thrown as SmtpError;
      const wasRefused = !hasLapsed && isRefusal(error.response);
      if (wasRefused && this.isOpen) await this.step((done) => this.smtp.reset(done)).catch(() => this.close());
      else this.close();
      if (hasLapsed) return { verdict: LEASE_LAPSED, wasCutOff: false };
      if (dotHasLeft) return { verdict: verdictAfterDot(error), wasCutOff: false };
      const serverIsClosing = error.command !== "RCPT TO" && error.response?.startsWith("421") === true;
      const wasDropped = !error.response && error.code !== "ETIMEDOUT" && error.code !== "EMESSAGE";
      return { verdict: verdictBeforeDot(error), wasCutOff: serverIsClosing || wasDropped };
    }
  }

  /** Says QUIT, and does not wait for the answer. */
  quit(): void {
    if (this.isOpen) this.smtp.quit();
    this.close();
  }

  close(): void {
    this.smtp.close();
    // The client destroys its outermost socket. Destroying the one beneath a TLS socket can crash Node.
    if (!this.clientOwnsSocket) this.socket.destroy();
  }

  /** Runs one exchange. The client reports some failures to the callback, and others only as events. */
  private step<Result>(
    begin: (done: (error?: SmtpError | null, result?: Result) => void) => void,
  ): Promise<Result | undefined> {
    return new Promise((resolve, reject) => {
      this.interrupt = reject;
      begin((error, result) => (error ? reject(error) : resolve(result)));
    });
  }
}
