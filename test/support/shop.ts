// A shop's whole installation: simulators, a schema of its own, and servers in this process or in others.
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, inject, onTestFailed, onTestFinished, vi } from "vitest";
import { openDatabase } from "../../src/db/open.js";
import { Counterfoil } from "../../src/sdk/index.js";
import { parseConfig, startServer } from "../../src/server.js";
import { startSimulator } from "../../src/simulator/index.js";
import { makeEmbedded } from "./embedded.js";
import { freePort } from "./free-port.js";
import { merge } from "./merge.js";
import { runCli, spawnServer } from "./processes.js";
import { dropSchema, loadSchema } from "./schema-copy.js";

export const ADMIN_KEY = "test-admin-key";

/** Order `n`, for a customer with both addresses and an SMS opt-in. */
export function order(n, fields = {}) {
  return {
    id: `order-${n}`,
    type: "order.settled",
    recipients: [customer(n)],
    data: { orderId: `${n}`, currency: "USD", total: 4200, items: [{ name: "Pro plan", quantity: 1, amount: 4200 }] },
    ...fields,
  };
}

export function customer(n, fields = {}) {
  return { id: `cus_${n}`, name: "Ada", email: emailOf(n), phone: phoneOf(n), optIn: ["sms"], ...fields };
}

export const emailOf = (n) => `customer${n}@example.com`;
export const phoneOf = (n) => `+1202${2_000_000 + n}`;
export const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

const QUICK = { retry: { base: "20ms", cap: "200ms" }, poll: { first: "20ms", cap: "200ms" } };
const SENDERS = {
  email: { from: "Acme <receipts@acme.example>" },
  sms: { from: "+15005550006", defaultRegion: "US", allowCountries: ["US", "CA"], limits: false },
};

/**
 * Options:
 * - `email`, `sms`: the provider types in order of failover, each a simulator's or `sandbox`; false for no channel.
 *   Postmark and Twilio unless set. `shop.postmark`, `shop.twilio` and so on are the simulators.
 * - `callbacks`: the simulators call back, to the first server. Otherwise only polling confirms.
 * - `config`: merged over the configuration. `roles`: those of the first server, or false to start none.
 * - `databaseUrl`: in place of the shared Postgres; null for the embedded database, which is also the fallback.
 * - `keep`: the caller closes it. Otherwise it closes when the test ends.
 */
export async function openShop(options = {}) {
  const { email = ["postmark"], sms = ["twilio"], callbacks = false, databaseUrl = inject("postgresUrl") } = options;
  const folder = mkdtempSync(join(tmpdir(), "counterfoil-"));
  const { schema = `shop_${randomBytes(6).toString("hex")}` } = options;
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const simulators = {};
  const providers = {};
  const channels = {};
  for (const [channel, types] of Object.entries({ email, sms })) {
    if (!types) continue;
    channels[channel] = { ...SENDERS[channel], ...QUICK, providers: types };
    for (const type of types) {
      if (type !== "sandbox") simulators[type] = await startSimulator(type);
      const settings = { type, ...simulators[type]?.settings, pollsPerSecond: 2000, breaker: { probeEvery: "200ms" } };
      if (callbacks) simulators[type]?.setCallbackUrl(`${url}/callbacks/${type}`);
      else delete settings.callbackPassword;
      providers[type] = settings;
    }
  }
  const database = databaseUrl ? { url: databaseUrl, schema, poolSize: 6 } : { dir: join(folder, "data"), schema };
  if (!databaseUrl) await makeEmbedded(database.dir);
  const http = { port, adminKey: ADMIN_KEY, ...(callbacks && { publicUrl: url }) };
  const config = merge({ database, http, providers, channels }, options.config ?? {});

  const isNewSharedSchema = databaseUrl && databaseUrl === inject("postgresUrl") && !options.schema;
  // A test that starts no server here may be about the first start, which migrates.
  if (isNewSharedSchema && options.roles !== false) await loadSchema(databaseUrl, schema, inject("schemaDump"));

  const running = new Set();
  let skewMs = 0;
  let ownDb = databaseUrl && (await openDatabase({ ...database, poolSize: 2, idleTransactionMs: 60_000 }));

  const shop = {
    ...simulators,
    url,
    schema,
    folder,
    config,
    client: new Counterfoil({ url, apiKey: ADMIN_KEY }),
    /** The parsed log lines of the servers in this process. */
    logs: [],
    /** The server that has `url`. */
    server: undefined,
    get db() {
      return ownDb || shop.server.services.db.forTenant("default");
    },

    /** Starts a server in this process. One with the api role takes `url`, if that is free. */
    async start({ roles, config: change = {}, ...rest } = {}) {
      const first = !running.has(shop.server) && (roles?.includes("api") ?? true);
      const parsed = parseConfig(merge(merge(config, first ? {} : { http: { port: 0 } }), change));
      const logTo = { write: (line) => shop.logs.push(JSON.parse(line)) };
      const started = await startServer(parsed, { roles, logTo, ...rest });
      const server = { ...started, stop: () => started.stop().finally(() => running.delete(server)) };
      running.add(server);
      if (first) shop.server = server;
      return server;
    },

    async restart(startOptions) {
      await shop.server.stop();
      return shop.start(startOptions);
    },

    /** Starts the built CLI's `serve` as a real process, on a port of its own. */
    async spawn({ roles, config: change = {}, nodeArgs } = {}) {
      const server = await spawnServer(merge(merge(config, { http: { port: 0 } }), change), {
        roles,
        folder,
        nodeArgs,
      });
      running.add(server);
      return server;
    },

    cli: (args, cliOptions = {}) =>
      runCli(args, {
        cwd: folder,
        ...cliOptions,
        env: { COUNTERFOIL_URL: url, COUNTERFOIL_API_KEY: ADMIN_KEY, ...cliOptions.env },
      }),

    /** Moves the database's clock, which decides every deadline, ahead. It goes on ticking. */
    async advance(ms) {
      skewMs += ms;
      await shop.db.query(`
        create or replace function counterfoil.now() returns timestamptz language sql stable
        as $$ select date_trunc('milliseconds', statement_timestamp()) + interval '${skewMs} milliseconds' $$`);
    },

    /** A raw request. An object body is sent as JSON; `key: null` sends no key. */
    async request(method, path, body, { key = ADMIN_KEY, headers } = {}) {
      const response = await fetch(url + path, {
        method,
        headers: {
          ...(key && { authorization: `Bearer ${key}` }),
          ...(body !== undefined && { "content-type": "application/json" }),
          ...headers,
        },
        body: typeof body === "object" && !Buffer.isBuffer(body) ? JSON.stringify(body) : body,
      });
      const text = await response.text();
      const isJson = text !== "" && response.headers.get("content-type")?.includes("json");
      return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
    },

    /** Records events, and expects each to be new. */
    async record(...events) {
      const all = events.flat();
      for (let start = 0; start < all.length; start += 1000) {
        const { items } = await shop.client.events.recordMany(all.slice(start, start + 1000));
        expect(items.filter(({ status }) => status !== "created")).toEqual([]);
      }
    },

    async tasks(filter = {}) {
      const tasks = [];
      for await (const task of shop.client.tasks.all(filter)) tasks.push(task);
      return tasks.reverse();
    },

    /** One task with its history, or undefined before it exists. */
    async task(event, channel = "email", recipient = undefined) {
      const [found] = await shop.tasks({ event, channel, recipient });
      return found && shop.client.tasks.get(found.id);
    },

    /** Waits until the task has these fields, and gives it. */
    async until(event, channel, fields) {
      let task = {};
      await expect.poll(async () => (task = await shop.task(event, channel))).toMatchObject(fields);
      return task;
    },

    /** Tasks by channel and state, from the rows themselves. */
    async counts() {
      const counts = {};
      const sql = "select channel, state, count(*) as n from counterfoil.task_states group by 1, 2";
      for (const { channel, state, n } of await shop.db.query(sql))
        counts[channel] = { ...counts[channel], [state]: n };
      return counts;
    },

    /** Waits until nothing is pending or open, and gives `counts`. */
    async settled(timeout = Number(process.env.POLL_TIMEOUT_MS ?? 60_000)) {
      const sql = `
        select (select count(*) from counterfoil.pending)
          + (select count(*) from counterfoil.task_states where closed_at is null) as open`;
      // Not expect.poll, which cannot be used in a hook.
      await vi.waitFor(async () => expect((await shop.db.query(sql))[0].open).toBe(0), { timeout, interval: 100 });
      return shop.counts();
    },

    async close() {
      // First, so that no server waits on a request that a simulator is holding.
      await Promise.all(Object.values(simulators).map((simulator) => simulator.close()));
      await Promise.all([...running].map((server) => (server.kill ?? server.stop)()));
      if (ownDb) await ownDb.close();
      ownDb = undefined;
      if (isNewSharedSchema) await dropSchema(databaseUrl, schema);
      rmSync(folder, { recursive: true, force: true });
    },
  };
  if (!options.keep) {
    onTestFinished(() => shop.close());
    onTestFailed(() => console.error(shop.logs.filter(({ level }) => level === "error").slice(0, 5)));
  }
  if (options.roles !== false) await shop.start({ roles: options.roles });
  return shop;
}
