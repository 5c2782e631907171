// What each release stored must open, whole, in this one. `stored/make.ts` keeps a release's database.
import { hash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import pg from "pg";
import { describe, expect, inject, it, onTestFinished } from "vitest";
import { targetOf } from "../../src/features/alerts/destination.js";
import { STATES } from "../../src/ledger/model/states.js";
import { Counterfoil } from "../../src/sdk/index.js";
import { parseConfig } from "../../src/server.js";
import { fromShopify, post } from "../sources/webhooks.js";
import { embeddedDir } from "../support/embedded.js";
import { merge } from "../support/merge.js";
import { openShop } from "../support/shop.js";
import {
  MERCHANT,
  MERCHANT_DOMAIN,
  merchantSettings,
  orderOf,
  readMerchant,
  startPager,
  WAITING_CODE,
  WAITING_REFUND,
} from "./stored/merchant.js";
import { readEverything, SETTINGS } from "./stored/shop.js";

const HOUR = 3_600_000;
const versions = readdirSync("test/release/stored").filter((name) => name.startsWith("version-"));
const read = (version, file) => readFileSync(`test/release/stored/${version}/${file}`, "utf8");

/** With the clock stopped where it was, since by now the horizon and retention would have come. */
async function restore(version, { at, merchant }) {
  const pager = await startPager();
  onTestFinished(pager.close);
  const shop = await openShop({ roles: false, config: merge(SETTINGS, merchant ? merchantSettings(pager) : {}) });
  const client = new pg.Client(inject("postgresUrl"));
  await client.connect();
  await client
    .query(read(version, "database.sql").replace(/\bcounterfoil(?=[.;])/g, shop.schema))
    .finally(() => client.end());
  await shop.db.query(`create or replace function counterfoil.now() returns timestamptz language sql stable
    as $$ select timestamptz '${at}' $$`);
  if (merchant) {
    // The pager has another port now, and a destination whose address has changed is shown as untested.
    const { target } = targetOf("oncall", parseConfig(shop.config).alerts.oncall);
    await shop.db.query("update counterfoil.alert_destinations set target = $1", [target]);
  }
  return shop;
}

describe.each(versions)("the database of %s", (version) => {
  const kept = JSON.parse(read(version, "kept.json"));

  it("was made by migrations that have not been edited since", () => {
    const names = Object.keys(kept.migrations);
    const hashes = names.map((name) => [name, hash("sha256", readFileSync(`migrations/${name}`))]);
    expect(Object.fromEntries(hashes)).toEqual(kept.migrations);
  });

  it("has a task in every state", () => {
    expect(new Set(kept.shown.tasks.map(({ state }) => state))).toEqual(new Set(STATES));
  });

  it("shows all that it showed, and keeps its keys, ids and links", async () => {
    const shop = await restore(version, kept);
    await shop.start({ roles: ["api"] });
    const client = new Counterfoil({ url: shop.url, apiKey: kept.key });

    // A start may add to the audit log, as when it installs a newer built-in template. The newest entries come first.
    const shown = await readEverything(client, kept.eventIds);
    const audit = shown.audit.filter(({ id }) => id <= kept.shown.audit[0].id);
    expect({ ...shown, audit }).toMatchObject(kept.shown);
    expect((await client.books.verify()).imbalances).toEqual([]);
    expect((await client.events.record(kept.repeat)).status).toBe("duplicate");
    await fetch(shop.url + new URL(kept.unsubscribe).pathname, { method: "POST" });
    expect((await client.recipients.get("news")).preferences).toEqual({ categories: { news: false } });
  });

  it("goes on with its open work, and sends the bytes that it stored", async () => {
    const shop = await restore(version, kept);
    await shop.advance(Date.parse(kept.at) - Date.now());
    await shop.start();
    await shop.client.levers.resume({ scope: "batch", key: "paused" });
    await shop.advance(HOUR);
    await shop.until("retrying", "sms", { state: "delivered" });
    await shop.until("in-flight", "email", { state: "uncertain" });
    await shop.advance(HOUR);
    for (const id of ["uncertain", "in-flight"]) {
      await shop.until(id, "email", { state: "delivered", attempts: 2, possibleDuplicate: true });
    }
    await shop.advance(24 * HOUR);
    await shop.until("scheduled", "email", { state: "delivered" });
    await shop.advance(72 * HOUR);
    await shop.settled();

    const sentTo = (domain) =>
      shop.postmark.received.flatMap(({ to }) => (to.endsWith(domain) ? to.replace(domain, "") : [])).sort();
    expect(sentTo("@example.com")).toEqual(["in-flight", "open", "scheduled", "uncertain", "unexpanded"]);
    expect(shop.twilio.received.map(({ to }) => to)).toEqual(["+12025550125"]);
    const { subject, text, html } = kept.shown.tasks.find(({ eventId }) => eventId === "scheduled").message;
    const attachments = [{ filename: "invoice.txt", content: Buffer.from("Paid") }];
    expect(shop.postmark.receivedBy("scheduled@example.com")).toMatchObject([{ subject, text, html, attachments }]);
    expect((await shop.client.books.verify()).imbalances).toEqual([]);
    if (!kept.merchant) return;

    // A refund was waiting to learn its buyer, a digest was gathering, and a code had yet to be sent.
    await post(shop, fromShopify("orders/create", orderOf(WAITING_REFUND, { financial_status: "pending" })));
    await expect.poll(() => sentTo(MERCHANT_DOMAIN)).toEqual([`buyer${WAITING_REFUND}`, "gathering", "waiting-code"]);
    const textTo = (name) => shop.postmark.receivedBy(name + MERCHANT_DOMAIN)[0].text;
    expect(textTo("gathering")).toContain("Three");
    expect(textTo("waiting-code")).toContain(WAITING_CODE);
  });

  it.runIf(kept.merchant)(
    "shows its second tenant and its alerts, and keeps that tenant's key, ids and links",
    async () => {
      const shop = await restore(version, kept);
      await shop.start({ roles: ["api"] });
      expect(await readMerchant(shop.client)).toMatchObject(kept.merchant.shown);

      const merchant = new Counterfoil({ url: shop.url, apiKey: kept.merchant.key });
      expect((await merchant.events.record(kept.merchant.repeat)).status).toBe("duplicate");
      await expect(merchant.events.get("texted")).rejects.toMatchObject({ status: 404 });
      await fetch(shop.url + new URL(kept.merchant.unsubscribe).pathname, { method: "POST" });
      const { preferences } = await shop.client.forTenant(MERCHANT).recipients.get("delivered");
      expect(preferences).toEqual({ categories: { news: false } });
    },
  );
});

it("embeds the same major version of Postgres, since no other opens an embedded database's files", async () => {
  const embedded = await PGlite.create(join(await embeddedDir(), "pgdata"));
  const { rows } = await embedded.query("show server_version_num").finally(() => embedded.close());
  expect(Math.floor(rows[0].server_version_num / 10_000)).toBe(19);
});

it("lifts the pauses that version 6 left on cancelled batches, but not one that holds a replayed task", async () => {
  const shop = await restore("version-6", JSON.parse(read("version-6", "kept.json")));
  // The task of the batch `paused` is newer than its cancel, as a replayed one is.
  await shop.db.transaction((tx) =>
    tx.query(`
      insert into counterfoil.pauses select scope, 'over', at, actor, reason from counterfoil.pauses;
      insert into counterfoil.cancellations select 'batch', key, at - interval '1 day', actor from counterfoil.pauses`),
  );
  await shop.start({ roles: ["api"] });
  expect(await shop.db.query("select scope, key from counterfoil.pauses")).toEqual([{ scope: "batch", key: "paused" }]);
});
