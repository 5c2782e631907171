// Making an embedded database takes six seconds of CPU and opening one takes under one, so tests copy one that is empty.
import { cpSync, existsSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { inject, onTestFinished } from "vitest";

/** Made by the first test of the run that asks, for all of them. */
async function emptyData() {
  const data = join(inject("sharedFolder"), "pgdata");
  if (existsSync(data)) return data;
  const draft = mkdtempSync(`${data}-`);
  await (await PGlite.create(draft)).close();
  // Another worker may have finished first.
  try {
    renameSync(draft, data);
  } catch (error) {
    if (!existsSync(data)) throw error;
  }
  return data;
}

/** Puts an empty database where the setting `database.dir: dir` finds it, and gives the folder that PGlite opens. */
export async function makeEmbedded(dir) {
  const data = join(dir, "pgdata");
  cpSync(await emptyData(), data, { recursive: true });
  return data;
}

/** A `database.dir` that is removed when the test ends. */
export async function embeddedDir() {
  const dir = mkdtempSync(join(tmpdir(), "counterfoil-embedded-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  await makeEmbedded(dir);
  return dir;
}
