import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { Batcher } from "../../db/batcher.js";
import { DatabaseUnavailableError, DEFAULT_TENANT } from "../../db/database.js";
import { unavailable } from "../../db/outage.js";
import type { Routes } from "../../http/common/app.js";

const PROBE = "select counterfoil.probe_recording()";
const PROBE_TIMEOUT_MS = 2_000;
/** The route needs no key and each probe leaves dead rows, so requests that come close together share one probe. */
const MIN_PROBE_GAP_MS = 100;

const response = { 200: z.object({ status: z.literal("ok") }) };
const OK = { status: "ok" } as const;

export const healthRoutes: Routes = (app, { db }) => {
  const config = { access: "public" } as const;
  app.get("/healthz", { config, schema: { summary: "The process is alive", tags: ["health"], response } }, () => OK);
  let probedAt = Number.NEGATIVE_INFINITY;
  const probes = new Batcher<void>(async () => {
    await sleep(Math.max(0, probedAt + MIN_PROBE_GAP_MS - performance.now()));
    probedAt = performance.now();
    await db.forTenant(DEFAULT_TENANT).query(PROBE, [], PROBE_TIMEOUT_MS);
  });
  const schema = { summary: "An event could be recorded now", tags: ["health"], response };
  app.get("/readyz", { config, schema }, async () => {
    await probes.add().catch((error: unknown) => {
      throw error instanceof DatabaseUnavailableError ? error : unavailable(error);
    });
    return OK;
  });
};
