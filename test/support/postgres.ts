// Benchmarks and the chaos run use this too, so it must not import vitest.
import { type ChildProcess, execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import pg from "pg";
import { requireProgram } from "./find-program.js";
import { freePort } from "./free-port.js";

/** `fast` disconnects clients and checkpoints; `immediate` is a crash, with recovery at the next start. */
export type ShutdownMode = "fast" | "immediate";

export interface PostgresOptions {
  /** Off by default. Benchmarks turn it on. */
  fsync?: boolean;
  /** Without one, every role is trusted. */
  password?: string;
  /** A certificate and its key, in PEM. */
  tls?: { cert: string; key: string };
  /** Further server settings, such as `{ shared_buffers: "1GB" }`. */
  settings?: Record<string, string | number>;
  /** The URL of a primary to copy, and then to follow as its standby. */
  standbyOf?: string;
}

export interface TestPostgres {
  url: string;
  port: number;
  dataFolder: string;
  certificateFile: string;
  /** Takes the server down and keeps its data, until `resume`. */
  halt(mode?: ShutdownMode): Promise<void>;
  resume(): Promise<void>;
  restart(mode?: ShutdownMode): Promise<void>;
  /** Ends the server and deletes its data. */
  stop(): Promise<void>;
}

export interface TestPgBouncer {
  url: string;
  stop(): Promise<void>;
}

const START_TIMEOUT_MS = 120_000;

/** Runs SQL on a connection of its own. */
export async function query(url: string, sql: string, parameters?: unknown[]): Promise<Record<string, string>[]> {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(sql, parameters).finally(() => client.end())).rows;
}

export async function startPostgres(options: PostgresOptions = {}): Promise<TestPostgres> {
  const folder = serverFolder("postgres");
  const data = join(folder, "data");
  const passwordFile = join(folder, "password");
  if (options.password) writeFileSync(passwordFile, options.password);
  const auth = options.password ? ["--auth=scram-sha-256", `--pwfile=${passwordFile}`] : ["--auth=trust"];
  const [program, ...args] = options.standbyOf
    ? ["pg_basebackup", `--dbname=${options.standbyOf}`, "--write-recovery-conf", "--checkpoint=fast"]
    : ["initdb", "--username=postgres", "--encoding=UTF8", "--locale=C", ...auth];
  await promisify(execFile)(requireProgram(program), [`--pgdata=${data}`, "--no-sync", ...args], {
    ...serverUser(),
    cwd: folder,
  });

  const certificateFile = join(data, "server.crt");
  if (options.tls) {
    writeServerFile(certificateFile, options.tls.cert);
    writeServerFile(join(data, "server.key"), options.tls.key);
  }

  const port = await freePort();
  const url = `postgres://postgres${options.password ? `:${options.password}` : ""}@127.0.0.1:${port}/postgres`;
  const settings = Object.entries({
    port,
    listen_addresses: "127.0.0.1",
    unix_socket_directories: "",
    max_connections: 300,
    fsync: options.fsync ? "on" : "off",
    ssl: options.tls ? "on" : "off",
    ...options.settings,
  }).flatMap(([name, value]) => ["-c", `${name}=${value}`]);
  const start = (): Promise<ChildProcess> => startServer("postgres", ["-D", data, ...settings], folder, url);

  let server = await start();
  const halt = (mode: ShutdownMode = "fast"): Promise<void> => end(server, mode === "fast" ? "SIGINT" : "SIGQUIT");
  const resume = async (): Promise<void> => {
    server = await start();
  };
  return {
    url,
    port,
    dataFolder: data,
    certificateFile,
    halt,
    resume,
    async restart(mode) {
      await halt(mode);
      await resume();
    },
    async stop() {
      await halt("immediate");
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** PgBouncer in transaction mode. It hands out its server connections in turn, so reliance on a session shows. */
export async function startPgBouncer(postgres: { url: string }): Promise<TestPgBouncer> {
  const folder = serverFolder("pgbouncer");
  const url = new URL(postgres.url);
  const port = await freePort();
  const config = join(folder, "pgbouncer.ini");
  writeFileSync(
    config,
    `[databases]
* = host=${url.hostname} port=${url.port} user=${url.username}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 8
max_client_conn = 300
server_round_robin = 1
server_login_retry = 1
`,
  );
  url.port = String(port);
  const server = await startServer("pgbouncer", [config], folder, url.href);
  return {
    url: url.href,
    async stop() {
      await end(server, "SIGKILL");
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Both servers refuse to run as root. */
function serverUser(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string): number => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return { uid: id("-u"), gid: id("-g") };
}

function writeServerFile(path: string, content: string): void {
  writeFileSync(path, content, { mode: 0o600 });
  const user = serverUser();
  if (user) chownSync(path, user.uid, user.gid);
}

function serverFolder(program: string): string {
  const folder = mkdtempSync(join(tmpdir(), `counterfoil-${program}-`));
  const user = serverUser();
  if (user) chownSync(folder, user.uid, user.gid);
  return folder;
}

async function startServer(program: string, args: string[], folder: string, url: string): Promise<ChildProcess> {
  const logFile = join(folder, "server.log");
  const log = openSync(logFile, "a");
  const server = spawn(requireProgram(program), args, { ...serverUser(), cwd: folder, stdio: ["ignore", log, log] });
  closeSync(log);
  const abandon = (): boolean => server.kill("SIGQUIT");
  process.on("exit", abandon);
  server.once("exit", () => process.off("exit", abandon));

  const deadline = Date.now() + START_TIMEOUT_MS;
  while (!(await answers(url))) {
    if (hasEnded(server) || Date.now() > deadline) {
      abandon();
      throw new Error(`${program} did not start:\n${readFileSync(logFile, "utf8").slice(-2000)}`);
    }
    await sleep(25);
  }
  return server;
}

async function answers(url: string): Promise<boolean> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 5000 }).on("error", () => {});
  try {
    await client.connect();
    await client.query("select 1");
    return true;
  } catch {
    return false;
  } finally {
    await client.end();
  }
}

function hasEnded(server: ChildProcess): boolean {
  return server.exitCode !== null || server.signalCode !== null;
}

async function end(server: ChildProcess, signal: NodeJS.Signals): Promise<void> {
  if (hasEnded(server)) return;
  server.kill(signal);
  await once(server, "exit");
}
