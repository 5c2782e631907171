import { afterAll, beforeAll, expect, it } from "vitest";
import { Counterfoil } from "../../../src/sdk/index.js";
import { openShop, order } from "../../support/shop.js";

let shop, admin;
const withKey = (apiKey, options) => new Counterfoil({ url: shop.url, apiKey, ...options });
beforeAll(async () => {
  shop = await openShop({ email: ["sandbox"], sms: false, roles: false, keep: true });
  delete shop.config.http.adminKey;
  admin = withKey((await shop.start()).firstKey);
});
afterAll(() => shop.close());

it("shows the key when the first answer was lost, and makes only one", async () => {
  let answers = 0;
  const losesFirstAnswer = async (...request) => {
    const response = await fetch(...request);
    if (answers++ === 0) throw new Error("The connection was reset");
    return response;
  };
  const { key } = await withKey(shop.server.firstKey, { fetch: losesFirstAnswer }).keys.create({
    name: "checkout",
    scope: "ingest",
  });
  expect(answers).toBe(2);
  expect((await withKey(key).session.get()).keyName).toBe("checkout");
  expect((await admin.audit.list({ action: "key.create" })).items).toHaveLength(1);
  await expect(admin.keys.create({ name: "checkout", scope: "ingest" })).rejects.toMatchObject({ code: "name_taken" });
});

it("makes one audit entry of a double click, and another of a later cancel", async () => {
  await admin.events.record(order(1, { sendAt: "2100-01-01T00:00:00Z" }));
  await Promise.all([1, 2].map(() => admin.events.cancel("order-1", { approvedBy: "Sam Ray" })));
  expect((await admin.audit.list({ event: "order-1" })).items).toHaveLength(1);
  await admin.events.cancel("order-1", { approvedBy: "Kim" });
  expect((await admin.audit.list({ event: "order-1" })).items).toHaveLength(2);
});

it("shows a key again only to the same caller, and for an hour", async () => {
  const [input, requestId] = [{ name: "ops", scope: "admin" }, "r".repeat(32)];
  const [one, two] = await Promise.all([1, 2].map(() => admin.keys.create(input, { requestId })));
  expect(two).toEqual(one);
  await expect(withKey(one.key).keys.create(input, { requestId })).rejects.toMatchObject({ code: "name_taken" });
  await shop.advance(2 * 86_400_000);
  await expect(admin.keys.create(input, { requestId })).rejects.toMatchObject({ code: "name_taken" });
  await admin.keys.revoke("ops");
});

it("filters the audit log by who and by when", async () => {
  const actions = async (query) => (await admin.audit.list(query)).items.map(({ action }) => action);
  const [{ at }] = (await admin.audit.list()).items;
  const day = at.slice(0, 10);
  expect(await actions({ by: "sam r" })).toEqual(["event.cancel"]);
  expect(await actions({ by: "%" })).toEqual([]);
  expect(await actions({ by: "first", since: day, until: day })).toEqual(["key.revoke"]);
  expect(await actions({ since: at, until: at })).toEqual(["key.revoke"]);
  expect(await actions({ until: new Date(Date.parse(at) - 1).toISOString() })).not.toContain("key.revoke");
  await expect(actions({ since: "2026-02-30" })).rejects.toThrow("since: must be a day");
});

it("names each revoked key that a checkout still uses, among refusals that come together", async () => {
  const keys = ["made-up"];
  for (const name of ["old-till", "old-site"]) {
    keys.push((await admin.keys.create({ name, scope: "ingest" })).key);
    await admin.keys.revoke(name);
  }
  const used = [0, 1, 2, 0, 1, 0].map((index) => withKey(keys[index]));
  await Promise.allSettled(used.map((client) => client.events.record(order(1))));
  const counted =
    "select subject, sum(count) from counterfoil.hourly_drops where cause = 'bad_key' group by 1 order by 2";
  await expect
    .poll(() => shop.db.query(counted))
    .toEqual([
      { subject: "The revoked key old-site", sum: 1 },
      { subject: "The revoked key old-till", sum: 2 },
      { subject: "", sum: 3 },
    ]);
});

it("keeps the last admin key unless forced, and the documented way back in works", async () => {
  const second = withKey((await admin.keys.create({ name: "second", scope: "admin" })).key);
  const both = await Promise.allSettled([admin.keys.revoke("first"), second.keys.revoke("second")]);
  expect(both.map(({ reason }) => reason?.code).sort()).toEqual(["last_admin_key", undefined]);
  const [name, { reason }] = both[0].reason ? ["first", both[0]] : ["second", both[1]];
  expect(reason.message).toContain("COUNTERFOIL_API_KEY");
  await { first: admin, second }[name].keys.revoke(name, { force: true });

  await shop.restart({ config: { http: { adminKey: "way-back" } } });
  await withKey("way-back").keys.create({ name: "new", scope: "admin" });
  expect((await withKey("way-back").keys.revoke("new")).revokedAt).not.toBeNull();
});
