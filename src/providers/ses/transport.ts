import type { SendContext } from "../adapter.js";
import { type Exchange, HttpClient } from "../http.js";

/**
 * Passed to the SDK as a request option of a send. The transport fills in `exchange` with what happened on the wire.
 */
export interface Trace {
  context: SendContext;
  exchange?: Exchange;
}

interface SignedRequest {
  protocol: string;
  hostname: string;
  port?: number;
  method: string;
  path: string;
  query?: Record<string, string | string[] | null>;
  headers: Record<string, string>;
  body?: string | Uint8Array;
}

interface SdkResponse {
  statusCode: number;
  headers: Record<string, string>;
  body: Uint8Array;
}

/** The SDK's request handler. The SDK's own cannot say whether a request left, nor hold one back at the last moment. */
export class SdkTransport {
  /** By origin: the SDK also comes here to fetch credentials. */
  private readonly clients = new Map<string, HttpClient>();

  constructor(private readonly timeoutMs: number) {}

  async handle(request: SignedRequest, options?: { trace?: Trace }): Promise<{ response: SdkResponse }> {
    const { protocol, hostname, port, method, headers, body } = request;
    const trace = options?.trace;
    if (!trace && request.path.endsWith("/outbound-emails")) throw new Error("The SDK dropped the trace of a send");
    const origin = `${protocol}//${hostname}${port ? `:${port}` : ""}`;
    const client = this.clients.get(origin) ?? new HttpClient(origin, this.timeoutMs);
    this.clients.set(origin, client);
    const query = Object.entries(request.query ?? {})
      .flatMap(([name, values]) => [values].flat().map((value) => `${name}=${encodeURIComponent(value ?? "")}`))
      .join("&");
    const path = query ? `${request.path}?${query}` : request.path;
    const exchange = await client.exchange({ method, path, headers, body }, trace?.context);
    if (trace) trace.exchange = exchange;
    const { response } = exchange;
    if (!response) throw new Error(`Amazon could not be asked: ${exchange.verdict.detail || exchange.verdict.code}`);
    const flat = Object.fromEntries(Object.entries(response.headers).map(([name, value]) => [name, String(value)]));
    return { response: { statusCode: response.status, headers: flat, body: Buffer.from(response.text) } };
  }

  async close(): Promise<void> {
    await Promise.all([...this.clients.values()].map((client) => client.close()));
  }
}
