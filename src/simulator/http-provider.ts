import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import { QUERY_FAULTS } from "./faults.js";
import { SimulatedProvider, type Taken } from "./provider.js";

export interface Incoming {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

export interface Reply {
  status: number;
  headers?: Record<string, string>;
  /** A string goes as it is, and anything else as JSON. */
  body?: unknown;
}

/** A send request that has been read, and not yet acted on. */
export interface Submission {
  recipients: string[];
  /** Takes what it can, adding each message to `taken`, and gives the answer that is sent when no fault is injected. */
  process(taken: Taken[]): Reply;
}

/** The provider's own way to refuse a whole request. */
export type Refusals = Record<
  | "unauthorized"
  | "malformed"
  | "not_found"
  | "error_500"
  | "unavailable"
  | "throttle"
  | "over_quota"
  | "reject_sender"
  | "account_blocked",
  Reply
>;

const GARBLED: Reply = { status: 200, headers: { "content-type": "text/html" }, body: "<html>Please wait</html>" };

export function basicAuth(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}`;
}

/** Serves a provider's HTTP API, and injects the faults that are the same for all of them. */
export abstract class SimulatedHttpProvider extends SimulatedProvider {
  protected readonly server = createServer({ keepAliveTimeout: 60_000, requestTimeout: 0 }, (request, response) => {
    const chunks: Buffer[] = [];
    request.on("data", (chunk: Buffer) => chunks.push(chunk));
    request.on("end", () => {
      // A route throws when it cannot parse the request.
      this.serve(request, Buffer.concat(chunks), response).catch(() => write(response, this.refusals.malformed));
    });
  });

  protected abstract readonly refusals: Refusals;
  protected abstract route(request: Incoming): Reply | Submission | Promise<Reply | Submission>;

  protected get baseUrl(): string {
    return `http://${this.authority}`;
  }

  /** Answers a poll, search or list, unless a `query_error` is due. */
  protected query(answer: () => Reply): Reply {
    return this.plan.draw(QUERY_FAULTS) ? this.refusals.error_500 : answer();
  }

  private async serve(request: IncomingMessage, body: Buffer, response: ServerResponse): Promise<void> {
    const url = new URL(request.url ?? "/", this.baseUrl);
    const routed = await this.route({ method: request.method ?? "GET", url, headers: request.headers, body });
    if ("status" in routed) return write(response, routed);
    const taken: Taken[] = [];
    const answer = this.submit(routed, taken);
    await this.answerAndDeliver(taken, () => {
      if (answer === "reset") request.socket.resetAndDestroy();
      else if (answer !== "hang") write(response, answer);
    });
  }

  private submit(submission: Submission, taken: Taken[]): Reply | "hang" | "reset" {
    const fault = this.drawRequestFault(submission.recipients);
    switch (fault) {
      case "hang":
      case "reset":
        return fault;
      case "throttle": {
        const { headers, ...reply } = this.refusals.throttle;
        return { ...reply, headers: { ...headers, "retry-after": String(this.plan.settings.retryAfterSeconds) } };
      }
      case "error_500":
      case "unavailable":
      case "over_quota":
      case "reject_sender":
      case "account_blocked":
        return this.refusals[fault];
    }
    const usualReply = submission.process(taken);
    switch (fault) {
      case "accept_then_hang":
        return "hang";
      case "accept_then_reset":
        return "reset";
      case "accept_then_500":
        return this.refusals.error_500;
      case "accept_then_garble":
        return GARBLED;
      default:
        return usualReply;
    }
  }
}

function write(response: ServerResponse, { status, headers, body }: Reply): void {
  if (response.headersSent) return;
  const text = typeof body === "string" ? body : (JSON.stringify(body) ?? "");
  response.writeHead(status, {
    "content-type": "application/json",
    "content-length": Buffer.byteLength(text),
    ...headers,
  });
  response.end(text);
}
