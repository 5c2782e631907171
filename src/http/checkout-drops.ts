// Counts the requests of checkouts that are refused before any event is read. Refused events are stored one by one.

import type { FastifyRequest } from "fastify";
import { Batcher } from "../db/batcher.js";
import { hashKey } from "../features/keys/keys.js";
import { DropCounter, isCauseOf } from "../pipeline/record/drops.js";
import type { Services } from "../services.js";
import type { App } from "./common/app.js";
import type { Problem } from "./common/schemas.js";

const RECORDING_URLS = new Set(["/v1/events", "/v1/events/bulk", "/v1/events/:id/recipients"]);
const UNREADABLE = ["invalid", "too_large", "unsupported_type"];

const NAMES_OF_KEYS = `
  select (select name from counterfoil.api_keys where key_hash = given.hash) as name
  from unnest($1::bytea[]) with ordinality as given (hash, n) order by n`;

function isRecording({ method, routeOptions }: FastifyRequest): boolean {
  return method === "POST" && RECORDING_URLS.has(routeOptions.url ?? "");
}

export class CheckoutDrops {
  private readonly counter: DropCounter<"checkout">;
  /** Batched, because the look-up comes after the 401 is sent, so a flood of bad keys would queue without limit. */
  private readonly keyNames: Batcher<Buffer, { name: string | null }>;

  constructor(services: Pick<Services, "db" | "log">) {
    this.counter = new DropCounter(services, "checkout");
    this.keyNames = new Batcher((hashes) => services.db.query(NAMES_OF_KEYS, [hashes]), { rests: true });
  }

  /** Notes the requests that get through. */
  watch(app: App): void {
    app.addHook("onResponse", (request, { statusCode }, done) => {
      if (statusCode < 300 && isRecording(request)) void this.counter.accepted();
      done();
    });
  }

  /** Never fails. */
  async refused(request: FastifyRequest, problem: Problem): Promise<void> {
    const { code, field } = problem;
    // An answer with `senders` is about an event, whose refusal has been stored. A dry run is someone trying things out.
    if (!isRecording(request) || "senders" in problem || request.url.includes("dryRun=true")) return;
    if (UNREADABLE.includes(code)) return this.counter.count("unreadable", `${field} (${code})`);
    if (!isCauseOf("checkout", code)) return;
    const keyName = code === "bad_key" ? await this.revokedKeyName(request) : request.caller?.keyName;
    return this.counter.count(code, keyName && `The ${code === "bad_key" ? "revoked " : ""}key ${keyName}`);
  }

  private async revokedKeyName({ headers }: FastifyRequest): Promise<string | undefined> {
    const key = headers.authorization?.split(" ").at(-1) ?? "";
    const found = await this.keyNames.add(hashKey(key)).catch(() => undefined);
    return found?.name ?? undefined;
  }
}
