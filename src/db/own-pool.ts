import pg from "pg";
import { type ClientPool, socketOf } from "./postgres.js";
import { parserFor } from "./values.js";

const CLOSE_GRACE_MS = 1_000;

/** Connections that Counterfoil opens for itself, and ends. */
export class OwnClients implements ClientPool {
  private readonly pool: pg.Pool;
  private readonly clients: Set<pg.ClientBase> = new Set();

  constructor(url: string, poolSize: number, connectTimeoutMs: number) {
    this.pool = new pg.Pool({
      connectionString: url,
      max: poolSize,
      connectionTimeoutMillis: connectTimeoutMs,
      fallback_application_name: "counterfoil",
      pipeline: true,
      keepAlive: true,
      keepAliveInitialDelayMillis: 10_000,
      types: { getTypeParser: parserFor },
    });
    // The pool has already dropped the idle connection that failed, and the next caller opens another.
    this.pool.on("error", () => {});
    this.pool.on("connect", (client) => {
      this.clients.add(client);
      // An error can come just before the driver begins to listen, and an unheard one would end the process.
      client.on("error", () => {});
      client.on("end", () => this.clients.delete(client));
    });
  }

  connect(): Promise<pg.PoolClient> {
    return this.pool.connect();
  }

  query(client: pg.PoolClient, sql: string, parameters: (string | null)[]): Promise<pg.QueryResult> {
    return client.query(sql, parameters);
  }

  release(client: pg.PoolClient, isBroken: boolean): void {
    client.release(isBroken);
  }

  async close(): Promise<void> {
    // A silent server never closes its end of a connection, and the open socket would keep the process alive.
    const hangUp = (): void => {
      for (const client of this.clients) socketOf(client).destroy();
    };
    const ended = this.pool.end();
    const whenIdle = setInterval(() => this.pool.totalCount === 0 && hangUp(), CLOSE_GRACE_MS);
    await ended.finally(() => clearInterval(whenIdle));
    setTimeout(hangUp, CLOSE_GRACE_MS).unref();
  }
}
