// Each request is within its limits, but many at once could still exhaust the heap. So a request is charged for the
// memory that it is about to take, and is turned away when the requests in flight have taken their share.
import { getHeapStatistics } from "node:v8";
import type { FastifyReply, FastifyRequest, RouteHandlerMethod } from "fastify";
import { Refused } from "../refused.js";
import type { App } from "./common/app.js";

/** Large requests have a budget apart from the others, so that a checkout gets in beside a flood of them. */
const LARGE_REQUEST_BYTES = 1024 * 1024;
const SHARES_OF_HEAP = { ordinary: 0.1, large: 0.2 };
/** A body is held as it came, as parsed strings, and as the parameter of a statement. */
const COPIES_OF_A_BODY = 4;
/** A parsed object or array, with the copy that validation makes. */
const BYTES_PER_VALUE = 120;

type Size = keyof typeof SHARES_OF_HEAP;

interface Charge {
  bytes: number;
  isBeingHandled: boolean;
}

function sizeOf(bytes: number): Size {
  return bytes > LARGE_REQUEST_BYTES ? "large" : "ordinary";
}

export class RequestMemory {
  private readonly heapBytes: number = getHeapStatistics().heap_size_limit;
  private readonly charges: Map<FastifyRequest, Charge> = new Map();
  private readonly inFlightBytes: Record<Size, number> = { ordinary: 0, large: 0 };

  /** Call it after the hook that checks keys. */
  watch(app: App): void {
    app.addHook("onRequest", (request, reply, done) => {
      this.chargeInAdvance(request, reply);
      done();
    });
    app.addHook("preHandler", (request, _reply, done) => {
      if (Buffer.isBuffer(request.body)) this.charge(request, request.body.length * COPIES_OF_A_BODY);
      done();
    });
    app.addHook("onError", async (request) => this.release(request));
    app.addHook("onRoute", (route) => {
      if (route.method !== "GET" && route.method !== "HEAD") route.handler = this.releasingAfter(route.handler);
    });
  }

  /** Call it before parsing JSON with this many values. */
  chargeValues(request: FastifyRequest, values: number): void {
    this.charge(request, values * BYTES_PER_VALUE);
  }

  private chargeInAdvance(request: FastifyRequest, reply: FastifyReply): void {
    const { "content-length": declared = "0", "transfer-encoding": isChunked } = request.headers;
    if (declared === "0" && !isChunked) return;
    // A handler keeps running after its client disconnects, so in that case the handler releases the memory.
    reply.raw.on("close", () => this.charges.get(request)?.isBeingHandled || this.release(request));
    // Anyone could declare a large body and never send it, so only a caller with a key is charged in advance.
    const { config, bodyLimit } = request.routeOptions;
    if (config.access === "public" || Number(declared) > bodyLimit || request.raw.destroyed) return;
    this.charge(request, (isChunked ? bodyLimit : Number(declared)) * COPIES_OF_A_BODY);
  }

  private charge(request: FastifyRequest, more: number): void {
    if (more === 0) return;
    const bytes = (this.charges.get(request)?.bytes ?? 0) + more;
    const size = sizeOf(bytes);
    this.release(request);
    const others = this.inFlightBytes[size];
    // A request is always admitted when no other is in flight, or a small heap would refuse it for ever.
    if (others > 0 && others + bytes > this.heapBytes * SHARES_OF_HEAP[size]) {
      throw new Refused("unavailable", "overloaded", "The server has no memory for one more request now. Try again");
    }
    this.inFlightBytes[size] += bytes;
    this.charges.set(request, { bytes, isBeingHandled: false });
  }

  private release(request: FastifyRequest): void {
    const bytes = this.charges.get(request)?.bytes ?? 0;
    this.inFlightBytes[sizeOf(bytes)] -= bytes;
    this.charges.delete(request);
  }

  private releasingAfter(handler: RouteHandlerMethod): RouteHandlerMethod {
    return async (request, reply) => {
      const charge = this.charges.get(request);
      if (charge) charge.isBeingHandled = true;
      try {
        return await handler.call(request.server, request, reply);
      } finally {
        this.release(request);
      }
    };
  }
}
