import { randomBytes } from "node:crypto";
import pg from "pg";
import { inject } from "vitest";

/**
 * An empty database on the shared server. It is for a test that looks at every transaction of its database, or that runs
 * pg_dump, which reads the catalog of every other test's schema.
 */
export async function ownDatabase() {
  const url = new URL(inject("postgresUrl"));
  const admin = new pg.Client(url.href);
  await admin.connect();
  url.pathname = `/own_${randomBytes(6).toString("hex")}`;
  await admin.query(`create database ${url.pathname.slice(1)}`).finally(() => admin.end());
  return url.href;
}
