import { Mutex } from "async-mutex";
import { ROLES } from "../config/roles.js";
import { DEFAULT_TENANT } from "../db/database.js";
import { parseDuration } from "../duration.js";
import { TemplateFiles } from "../features/processes/template-files.js";
import { nextDueAt } from "../ledger/store/next-due.js";
import { Api, inProcessClient } from "../library/api.js";
import type { Channel, Message } from "../providers/adapter.js";
import { markAlive } from "../runtime/presence.js";
import { closeServices, openServices } from "../runtime/services.js";
import type { Counterfoil, SqlClient } from "../sdk/index.js";
import { Clock } from "./clock.js";
import { drainer } from "./drain.js";
import { migratedDatabase } from "./image.js";
import { type TestSettings, testConfig } from "./settings.js";

export type { Message, TestSettings };

export interface SentMessage {
  channel: Channel;
  to: string;
  /** Undefined for an SMS. */
  subject: string | undefined;
  text: string;
  /** Undefined for an SMS, and for an email that has only text. */
  html: string | undefined;
}

export interface TestCounterfoil {
  /** The SDK, with an admin's rights. */
  client: Counterfoil;
  /** In place of the shop's transaction, for code that calls `recordEvent`. Each event commits at once. */
  sql: SqlClient;
  /** Does all the work that is due now. Nothing is sent except by this and by `advance`. */
  drain(): Promise<void>;
  /** What has been sent so far, oldest first. */
  sent(): Promise<SentMessage[]>;
  /** The same messages as a provider gets them, with sender, headers and attachments. */
  messages(): Promise<Message[]>;
  /** Moves the clock ahead by a duration such as `2h`, or by milliseconds, and sends what falls due on the way. */
  advance(duration: string | number): Promise<void>;
  /** The time on Counterfoil's clock, which goes on ticking. */
  now(): Promise<Date>;
  close(): Promise<void>;
}

const CENTURY_MS = 100 * 365 * 86_400_000;

function millisecondsOf(duration: string | number): number {
  const ms = typeof duration === "string" ? parseDuration(duration) : duration;
  if (typeof ms === "number" && ms >= 0 && ms <= CENTURY_MS) return Math.round(ms);
  throw new RangeError(`advance takes a duration such as "30s", "2h" or "3d", of up to 100 years, not ${duration}`);
}

/** Requests and queries give way to each other through `setImmediate`, so with a fake one a test would hang. */
function refuseFakeImmediate(): void {
  // The fake timers of Vitest, Jest and Sinon all have this property.
  if (!("clock" in setImmediate)) return;
  throw new Error('Counterfoil needs the real setImmediate. Fake only the others, as with toFake: ["setTimeout"]');
}

function summaryOf(message: Message): SentMessage {
  const { channel, to, text } = message;
  const { subject, html } = message.channel === "email" ? message : { subject: undefined, html: undefined };
  return { channel, to, subject, text, html };
}

/** The real pipeline on a database in memory, for a shop's own tests. It opens no port, and nothing leaves it. */
export async function createTestCounterfoil({ now, ...settings }: TestSettings = {}): Promise<TestCounterfoil> {
  const startAt = now === undefined ? undefined : new Date(now).getTime();
  if (Number.isNaN(startAt)) throw new RangeError("now must be a Date, or a time such as 2030-01-31T22:00:00Z");
  refuseFakeImmediate();
  const config = testConfig(settings);
  const services = await openServices(config, { logTo: process.stdout }, { pglite: await migratedDatabase() });
  try {
    const { db } = services;
    const clock = new Clock(db);
    if (startAt !== undefined) await clock.startAt(startAt);

    const messages: Message[] = [];
    for (const provider of services.providers.values()) {
      const { adapter } = provider;
      provider.adapter = {
        ...adapter,
        async send(batch, context) {
          const verdicts = await adapter.send(batch, context);
          messages.push(...batch.filter((_, index) => verdicts[index]?.status === "accepted"));
          return verdicts;
        },
      };
    }

    const templateFiles = await TemplateFiles.read(config.templates, services.worker);
    // The process is marked alive once, for a century. A heartbeat's timer would keep alive a test run that forgot to
    // close.
    await markAlive(services, ROLES, templateFiles, CENTURY_MS);
    await templateFiles.install(services);
    const api = await Api.open(services, ROLES);
    const drain = drainer(services);

    // The clock stops at each time that work falls due. One jump would take a message past its expiry or its horizon,
    // and it would fail without having been tried.
    const advance = async (ms: number): Promise<void> => {
      let at = await clock.now();
      const end = at + ms;
      await drain();
      while (at < end) {
        at = Math.min(end, (await nextDueAt(db, at)) ?? end);
        await clock.moveAheadTo(at);
        await drain();
      }
    };

    // Calls take turns, so that two at once do not run one job twice, and a close waits for them.
    const turns = new Mutex();
    let closed: Promise<void> | undefined;
    return {
      client: inProcessClient(async () => {
        refuseFakeImmediate();
        return api;
      }),
      sql: { query: async (sql, parameters) => ({ rows: await db.forTenant(DEFAULT_TENANT).query(sql, parameters) }) },
      drain: () => turns.runExclusive(drain),
      sent: async () => messages.map(summaryOf),
      messages: async () => [...messages],
      advance: (duration) => turns.runExclusive(() => advance(millisecondsOf(duration))),
      now: async () => new Date(await clock.now()),
      close: () => (closed ??= turns.runExclusive(() => api.close().finally(() => closeServices(services)))),
    };
  } catch (error) {
    await closeServices(services);
    throw error;
  }
}
