import pg from "pg";
import { afterAll, beforeAll, beforeEach, expect, onTestFinished } from "vitest";
import { runInProcess } from "../../../src/cli/in-process.js";
import { takeSample } from "../../../src/features/doctor/sampler.js";
import { ADMIN_KEY, openShop, order, range } from "../../support/shop.js";

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const orders = (from, to, fields) => range(from, to).map((n) => order(n, fields));

/** Moving the clock silences every heartbeat for a moment. A long lease keeps leases out of it. */
export const open = (options = {}) => openShop({ sms: false, ...options, config: { lease: "1h", ...options.config } });

const STILL_ALIVE = `
  update counterfoil.workers set seen_at = counterfoil.now(), alive_until = counterfoil.now() + (alive_until - seen_at)
  where id = $1 and stopped_at is null`;

/** Moves the clock, with the heartbeat and the samples that a server which ran all that time would have. */
export async function pass(shop, ms) {
  await takeSample(shop.server.services, 0);
  await shop.advance(ms);
  await shop.db.query(STILL_ALIVE, [shop.server.services.worker]);
  await takeSample(shop.server.services, 0);
}

/**
 * One shop for several tests, each of which must leave nothing open. Each starts when the last is too old to be
 * remembered. `shop.orders` gives new orders.
 */
export function sharedShop(options) {
  const shop = {};
  let next = 1;
  beforeAll(async () => {
    Object.setPrototypeOf(shop, await open({ ...options, keep: true }));
    shop.orders = (count, fields) => {
      next += count;
      return orders(next - count, next - 1, fields);
    };
  });
  beforeEach(() => pass(shop, 9 * DAY));
  afterAll(() => shop.close());
  return shop;
}

/** Waits until these are the findings, as `code severity`, and gives them. */
export async function expectFindings(shop, ...expected) {
  let findings;
  const read = async () => {
    ({ findings } = await shop.client.pipeline.get());
    return [...new Set(findings.map(({ code, severity }) => `${code} ${severity}`))].sort();
  };
  await expect.poll(read, { interval: 150 }).toEqual(expected.sort());
  return findings;
}

export const countIs = (shop, channel, state, count) =>
  expect.poll(async () => (await shop.counts())[channel]?.[state]).toBe(count);

/** Runs a finding's command, whose words need no quotes but those of the tenant `*`. It throws if that fails. */
export const run = (shop, { command }) =>
  runInProcess(command.replaceAll("'", "").split(" ").slice(1), { url: shop.url, key: ADMIN_KEY });

export async function holdOpen(shop, sql) {
  const client = new pg.Client(shop.config.database.url);
  await client.connect();
  onTestFinished(() => client.end());
  await client.query(`begin; ${sql}`);
  return client;
}
