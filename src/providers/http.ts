import { type Dispatcher, Pool } from "undici";
import type { SendContext } from "./adapter.js";
import { failure, LEASE_LAPSED } from "./outcomes.js";
import type { Verdict } from "./verdict.js";

export interface HttpRequest {
  method: string;
  /** With its query string. It is added to the base URL's own path. */
  path: string;
  headers?: Record<string, string>;
  body?: string | Uint8Array;
}

export interface HttpResponse {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  text: string;
}

/** The provider's answer; or, when there was none, what that means for the messages in the request. */
export type Exchange = { response: HttpResponse } | { response?: undefined; verdict: Verdict };

const MAX_RESPONSE_BYTES = 256 * 2 ** 20;

/** Makes each request once, and tracks whether it was written. One that was not is safe to retry. */
export class HttpClient {
  private readonly pool: Pool;
  private readonly basePath: string;

  constructor(
    baseUrl: string,
    private readonly timeoutMs: number,
    private readonly headers: Record<string, string> = {},
  ) {
    const { origin, pathname } = new URL(baseUrl);
    this.basePath = pathname.replace(/\/$/, "");
    // No limit on connections, so nothing queues here. One deadline, below, covers the whole exchange.
    this.pool = new Pool(origin, { connectTimeout: timeoutMs, headersTimeout: 0, bodyTimeout: 0 });
  }

  exchange(request: HttpRequest, context?: SendContext): Promise<Exchange> {
    return new Promise((resolve) => {
      let onWire: Dispatcher.DispatchController | undefined;
      let isOver = false;
      let head: Omit<HttpResponse, "text"> = { status: 0, headers: {} };
      let bytes = 0;
      const chunks: Buffer[] = [];

      const finish = (exchange: Exchange): void => {
        isOver = true;
        clearTimeout(deadline);
        resolve(exchange);
      };
      const giveUp = (reason: "request_timeout" | "connection_lost" | "unreadable_response", error: Error): void => {
        if (isOver) return;
        const evidence = { code: (error as NodeJS.ErrnoException).code, detail: error.message };
        const verdict: Verdict = onWire
          ? { status: "uncertain", reason, ...evidence }
          : { ...failure("transient_provider", "provider_unreachable"), ...evidence };
        finish({ verdict });
        onWire?.abort(error);
      };
      const deadline = setTimeout(
        () => giveUp("request_timeout", new Error(`No answer within ${this.timeoutMs} ms`)),
        this.timeoutMs,
      );

      this.pool.dispatch(
        {
          method: request.method,
          path: this.basePath + request.path,
          headers: { "user-agent": "counterfoil", ...this.headers, ...request.headers },
          body: request.body,
        },
        {
          // Called on a connected socket, in the same tick as the first byte is written.
          onRequestStart: (controller) => {
            if (!isOver && context?.stillLeased() === false) finish({ verdict: LEASE_LAPSED });
            if (isOver) controller.abort(new Error("Withdrawn before it left"));
            else onWire = controller;
          },
          onResponseStart: (_controller, status, headers) => {
            head = { status, headers };
          },
          onResponseData: (_controller, chunk) => {
            bytes += chunk.length;
            if (bytes > MAX_RESPONSE_BYTES) giveUp("unreadable_response", new Error("The answer is too large"));
            else chunks.push(chunk);
          },
          onResponseEnd: () => finish({ response: { ...head, text: Buffer.concat(chunks).toString() } }),
          onResponseError: (_controller, error) => giveUp("connection_lost", error),
        },
      );
    });
  }

  /** Makes a GET, and throws when it gets no answer. Errors hold no path or body, which may name a recipient. */
  get(path: string): Promise<HttpResponse> {
    return this.ask({ method: "GET", path });
  }

  /** As `get`, for any request that is not a send. */
  async ask(request: HttpRequest): Promise<HttpResponse> {
    const exchange = await this.exchange(request);
    if (exchange.response) return exchange.response;
    throw new Error(`The provider could not be asked: ${exchange.verdict.detail || exchange.verdict.code}`);
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}

export function basicAuthorization(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}`;
}
