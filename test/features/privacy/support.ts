import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect } from "vitest";
import { Purger, recordPurger } from "../../../src/features/retention/retention.js";
import { merge } from "../../support/merge.js";
import { requireProgram } from "../../support/programs.js";
import { customer, openShop } from "../../support/shop.js";

export const DAY = 86_400_000;

export const notice = (id, recipients, fields = {}) => ({ id, type: "notice", recipients, data: {}, ...fields });
export const noticeTo = (id, n) => notice(id, [customer(n)]);

/** A shop with links in its messages, two optional categories, and a template in the first. */
export async function openNoticeShop(options = {}) {
  const categories = { news: { optional: true, label: "News & offers" }, back_in_stock: { optional: true } };
  const shop = await openShop({ callbacks: true, ...options, config: merge({ categories }, options.config ?? {}) });
  await shop.client.templates.put("notice", {
    category: "news",
    email: { subject: "News", text: "Hello {{recipient.name}}. {{#data.words}}{{.}}{{/data.words}}" },
  });
  return shop;
}

export const unsubscribeLink = (message) => message.headers["list-unsubscribe"].slice(1, -1);

/** One whole round of the purge, as its jobs run it. */
export async function purge(shop) {
  await shop.db.query("delete from counterfoil.singleton_jobs where name like 'retention%'");
  const purger = new Purger(shop.server.services);
  while (await purger.pass());
  await recordPurger(shop.server.services, new AbortController().signal)();
}

export async function expectBalanced(shop) {
  let cursor;
  do {
    const { status, body } = await shop.request("GET", `/v1/verify${cursor ? `?cursor=${cursor}` : ""}`);
    expect({ status, imbalances: body.imbalances }).toEqual({ status: 200, imbalances: [] });
    cursor = body.nextCursor;
  } while (cursor);
}

export async function dump(shop) {
  const args = ["--data-only", `--schema=${shop.schema}`, shop.config.database.url];
  return (await promisify(execFile)(requireProgram("pg_dump"), args, { maxBuffer: 1 << 26 })).stdout;
}

/** The details that the text holds, in any case, as they are or as the hex of a bytea. */
export function found(details, text) {
  const lower = text.toLowerCase();
  return details.filter(
    (detail) => lower.includes(detail.toLowerCase()) || lower.includes(Buffer.from(detail).toString("hex")),
  );
}
