import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { findProgram } from "./find-program.js";
import { startPostgres } from "./postgres.js";
import { dumpNewSchema } from "./schema-copy.js";

/** This server is never crashed or copied, so it writes as little to its log as it can. */
const DISPOSABLE = { wal_level: "minimal", max_wal_senders: 0, full_page_writes: "off", shared_buffers: "512MB" };

declare module "vitest" {
  interface ProvidedContext {
    /** One server shared by every test file, each in a schema of its own. Undefined without Postgres. */
    postgresUrl: string | undefined;
    /** A newly migrated schema, as SQL. Undefined without Postgres. */
    schemaDump: string | undefined;
    /** For what one test file makes and others reuse. It is removed after the run. */
    sharedFolder: string;
  }
}

export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const postgres = findProgram("postgres") ? await startPostgres({ settings: DISPOSABLE }) : undefined;
  project.provide("postgresUrl", postgres?.url);
  project.provide("schemaDump", postgres && (await dumpNewSchema(postgres.url)));
  const sharedFolder = mkdtempSync(join(tmpdir(), "counterfoil-shared-"));
  project.provide("sharedFolder", sharedFolder);
  return async () => {
    await postgres?.stop();
    rmSync(sharedFolder, { recursive: true, force: true });
  };
}
