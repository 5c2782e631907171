import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** In a process of its own, since reading loads a whole build and watches its metrics library. */
export async function readSurface(packageFolder, databaseUrl) {
  const args = ["--import", "tsx", "test/release/surface/read.ts", packageFolder, databaseUrl];
  return JSON.parse((await promisify(execFile)(process.execPath, args, { maxBuffer: 2 ** 26 })).stdout);
}
