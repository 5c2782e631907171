import type { ListQuery, Page, Problem } from "../http/common/schemas.js";

// Nothing under sdk/ imports anything but types from the server, and it also runs in a browser.

const FIRST_RETRY_MS = 200;

export interface ClientOptions {
  url: string;
  apiKey?: string;
  /** The tenant to work for, or `*` to search and list across all. Unless set, it is the key's own, or else `default`. */
  tenant?: string;
  /** For each try. 30 seconds unless set. */
  timeoutMs?: number;
  /** Further tries of a request that is safe to repeat, when the server is unreachable or unavailable. 2 unless set. */
  retries?: number;
  headers?: Record<string, string>;
  fetch?: typeof fetch;
}

export interface RequestOptions {
  query?: object;
  body?: unknown;
  /** In place of `body`, sent as it is, with its own type. */
  file?: Blob;
  /** Safe to repeat. GET and PUT always are. */
  idempotent?: boolean;
  /** Replaces the client's timeout; 0 means none. */
  timeoutMs?: number;
}

/** The server refused a request, or could not be reached; then `status` is 0 and `code` is `unreachable`. */
export class CounterfoilError extends Error {
  override readonly name: string = "CounterfoilError";
  readonly status: number;
  readonly code: string;

  constructor(
    readonly problem: Problem,
    options?: ErrorOptions,
  ) {
    super(problem.detail, options);
    this.status = problem.status;
    this.code = problem.code;
  }
}

/** Builds a path, escaping each value. */
export function path(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

function failure(status: number, code: string, detail: string, cause?: unknown): CounterfoilError {
  return new CounterfoilError({ type: "about:blank", title: code, status, code, detail }, { cause });
}

export class Transport {
  constructor(private readonly options: ClientOptions) {}

  async json<Result>(method: string, route: string, request: RequestOptions = {}): Promise<Result> {
    const response = await this.send(method, route, request);
    return (await response.json().catch((cause: unknown) => {
      throw failure(response.status, "unreadable", `The answer from ${this.options.url} is not whole JSON`, cause);
    })) as Result;
  }

  /** Gives a successful response with its body unread. */
  async send(method: string, route: string, request: RequestOptions = {}): Promise<Response> {
    const repeatable = request.idempotent ?? (method === "GET" || method === "PUT");
    const retries = repeatable ? (this.options.retries ?? 2) : 0;
    for (let tries = 0; ; tries++) {
      try {
        return await this.sendOnce(method, route, request);
      } catch (error) {
        const isTransient = error instanceof CounterfoilError && [0, 502, 503, 504].includes(error.status);
        if (!isTransient || tries >= retries) throw error;
      }
      await new Promise((resolve) => setTimeout(resolve, FIRST_RETRY_MS * 2 ** tries));
    }
  }

  /** Every item of a list, a page at a time. */
  async *all<Item>(route: string, query: ListQuery): AsyncGenerator<Item> {
    let { cursor } = query;
    do {
      const page = await this.json<Page<Item>>("GET", route, { query: { limit: 1_000, ...query, cursor } });
      yield* page.items;
      cursor = page.nextCursor ?? undefined;
    } while (cursor);
  }

  private async sendOnce(method: string, route: string, request: RequestOptions): Promise<Response> {
    const { url, apiKey, tenant, headers, fetch: send = fetch } = this.options;
    const { query = {}, body, timeoutMs = this.options.timeoutMs ?? 30_000 } = request;
    const given = Object.entries(query).filter(([, value]) => value !== undefined);
    const search = given.length > 0 ? `?${new URLSearchParams(given)}` : "";
    const response = await send(url.replace(/\/+$/, "") + route + search, {
      method,
      headers: {
        ...headers,
        ...(apiKey && { authorization: `Bearer ${apiKey}` }),
        ...(tenant !== undefined && { "counterfoil-tenant": tenant }),
        ...(body !== undefined && { "content-type": "application/json" }),
      },
      body: body === undefined ? request.file : JSON.stringify(body),
      signal: timeoutMs > 0 ? AbortSignal.timeout(timeoutMs) : undefined,
    }).catch((cause: Error) => {
      const why = (cause.cause as Error | undefined)?.message || cause.message;
      throw failure(0, "unreachable", `Cannot reach Counterfoil at ${url}: ${why}`, cause);
    });
    if (response.ok) return response;
    const problem = (await response.json().catch(() => undefined)) as Problem | undefined;
    if (typeof problem?.detail === "string") throw new CounterfoilError(problem);
    throw failure(response.status, "unreadable", `${url} answered ${response.status}, with no problem document`);
  }
}

/** One group of routes. */
export class Resource {
  constructor(protected readonly http: Transport) {}
}
