import { randomBytes } from "node:crypto";
import { inject } from "vitest";
import { query } from "./postgres.js";

/**
 * An empty database on the shared server. It is for a test that looks at every transaction of its database, or that runs
 * pg_dump, which reads the catalog of every other test's schema.
 */
export async function ownDatabase() {
  const name = `own_${randomBytes(6).toString("hex")}`;
  await query(inject("postgresUrl"), `create database ${name}`);
  return new URL(name, inject("postgresUrl")).href;
}
