// The HTTP routes with no port. Requests come from the shop's own server, or from a client in this process.
import { randomBytes } from "node:crypto";
import type { ServerResponse } from "node:http";
import { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import type { InjectOptions } from "fastify";
import type { Role } from "../config/roles.js";
import type { App } from "../http/common/app.js";
import {
  addressWithSlash,
  type MountedRequest,
  normalPrefix,
  stripPrefix,
  strippedPrefix,
} from "../http/common/mount.js";
import { buildApp } from "../http/server.js";
import { API_CAUSES } from "../pipeline/record/causes/api.js";
import { DropCounter } from "../pipeline/record/drops.js";
import { Counterfoil } from "../sdk/index.js";
import type { Services } from "../services.js";
import { answerProblem } from "./answers.js";

/** How long a stop waits for requests. Their sockets belong to the host's server, so a slow one cannot be cut off. */
const MAX_CLOSING_MS = 30_000;
/** It shows only in errors, as in "Cannot reach Counterfoil at its in-process handler". */
const OWN_URL = "its in-process handler";

function bodyWasRead({ headers, readableDidRead }: MountedRequest): boolean {
  return readableDidRead && (headers["transfer-encoding"] !== undefined || Number(headers["content-length"]) > 0);
}

export class Api {
  private readonly inFlight: Set<Promise<unknown>> = new Set();
  private readonly drops: DropCounter<"api">;
  private readonly publicPath: string | undefined;
  private hasWarnedOfPath: boolean = false;

  private constructor(
    private readonly services: Services,
    private readonly app: App,
    private readonly ownKey: string,
    private readonly prefix: string | undefined,
  ) {
    const { publicUrl } = services.config.http;
    this.publicPath = publicUrl && normalPrefix(new URL(publicUrl).pathname);
    this.drops = new DropCounter(services, "api");
  }

  static async open(services: Services, roles: readonly Role[], prefix?: string): Promise<Api> {
    const ownKey = randomBytes(24).toString("hex");
    const app = await buildApp(services, roles, ownKey);
    await app.ready();
    return new Api(services, app, ownKey, prefix);
  }

  serve(request: MountedRequest, response: ServerResponse): void {
    if (strippedPrefix(request) === "") stripPrefix(request, this.prefix ?? this.publicPath ?? "");
    const location = addressWithSlash(request);
    if (location) response.writeHead(307, { location }).end();
    else if (bodyWasRead(request)) this.refuseReadBody(response);
    else {
      this.checkPublicPath(strippedPrefix(request));
      this.track(finished(response));
      this.app.routing(request, response);
    }
  }

  /** As much of `fetch` as the SDK uses. */
  async fetch(url: string, { method, headers, body, signal }: RequestInit): Promise<Response> {
    const file = body instanceof Blob ? body : undefined;
    const answering = this.app.inject({
      method: method as InjectOptions["method"],
      url,
      headers: {
        ...(headers as Record<string, string>),
        ...(file && { "content-type": file.type }),
        authorization: `Bearer ${this.ownKey}`,
      },
      payload: file ? Buffer.from(await file.arrayBuffer()) : (body as string | undefined),
      signal: signal ?? undefined,
      payloadAsStream: true,
    });
    this.track(answering);
    const answer = await answering;
    const stream = answer.statusCode === 204 ? null : (Readable.toWeb(answer.stream()) as ReadableStream);
    return new Response(stream, { status: answer.statusCode, headers: answer.headers as Record<string, string> });
  }

  async close(): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    const gaveUp = new Promise((resolve) => {
      timer = setTimeout(resolve, MAX_CLOSING_MS);
    });
    await Promise.race([Promise.all(this.inFlight), gaveUp]);
    clearTimeout(timer);
    await this.app.close();
  }

  private track(request: Promise<unknown>): void {
    const forget = (): boolean => this.inFlight.delete(ended);
    const ended: Promise<unknown> = request.then(forget, forget);
    this.inFlight.add(ended);
  }

  /** A parsed body cannot be checked against its signature. The status is 500, so that a provider sends it again. */
  private refuseReadBody(response: ServerResponse): void {
    const { meaning, advice } = API_CAUSES.body_already_read;
    const detail = `${meaning}. ${advice}`;
    this.services.log.error(detail);
    this.track(this.drops.count("body_already_read"));
    answerProblem(response, 500, "body_already_read", detail);
  }

  /** A proxy may add to the front of the path, but a public URL that lacks the prefix makes every link a dead one. */
  private checkPublicPath(prefix: string): void {
    const { publicPath } = this;
    // Express matches a prefix in any case.
    if (this.hasWarnedOfPath || publicPath === undefined || publicPath.toLowerCase().endsWith(prefix.toLowerCase())) {
      return;
    }
    this.hasWarnedOfPath = true;
    const message = "http.publicUrl does not end in the path that Counterfoil is served under, so links may be dead";
    this.services.log.warn({ prefix }, message);
  }
}

/** The SDK, with an admin's rights, for an API in this process. */
export function inProcessClient(open: () => Promise<Api>): Counterfoil {
  return new Counterfoil({
    url: OWN_URL,
    // There is no network to fail, and a 503 comes only after a wait for the database.
    retries: 0,
    fetch: async (url, init = {}) => (await open()).fetch(String(url).slice(OWN_URL.length), init),
  });
}
