import { afterAll, beforeAll, expect, it } from "vitest";
import { customer, emailOf, order } from "../../support/shop.js";
import { noticeTo, openNoticeShop, unsubscribeLink } from "./support.js";

let shop;
beforeAll(async () => {
  shop = await openNoticeShop({ keep: true, config: { log: { level: "debug" } } });
});
afterAll(() => shop.close());

async function linkFor(n) {
  await shop.record(noticeTo(`first-${n}`, n));
  await shop.until(`first-${n}`, "email", { state: "delivered" });
  return unsubscribeLink(shop.postmark.receivedBy(emailOf(n))[0]);
}

const post = (url, body) => fetch(url, { method: "POST", body, redirect: "manual" });
const oneClick = (url) => post(url, new URLSearchParams({ "List-Unsubscribe": "One-Click" }));
const consentOf = async (n) => (await shop.request("GET", `/v1/recipients/cus_${n}`)).body.consentChanges ?? [];
const preferencesLink = (link) => link.replace("/unsubscribe/", "/preferences/");

it("changes nothing on GET, opts out on POST however often, and skips the next notice", async () => {
  const link = await linkFor(1);
  const [first] = shop.postmark.receivedBy(emailOf(1));
  expect(first.headers["list-unsubscribe-post"]).toBe("List-Unsubscribe=One-Click");
  expect(first.text).toContain(link);

  for (const method of ["GET", "HEAD"]) expect((await fetch(link, { method })).status).toBe(200);
  await shop.record(noticeTo("after-get", 1));
  await shop.until("after-get", "email", { state: "delivered" });
  expect(await consentOf(1)).toEqual([]);

  expect([(await oneClick(link)).status, (await oneClick(link)).status]).toEqual([200, 200]);
  const changes = await consentOf(1);
  expect(changes).toMatchObject([{ source: "one_click", change: { categories: { news: false } } }]);
  expect(Math.abs(Date.parse(changes[0].at) - Date.now())).toBeLessThan(60_000);

  await shop.record(noticeTo("after-post", 1));
  await shop.until("after-post", "email", { state: "skipped_preference", reason: "category_off" });
  expect(shop.postmark.receivedBy(emailOf(1))).toHaveLength(2);
  expect(JSON.stringify(shop.logs)).not.toContain(link.split("/").at(-1));
});

it("still sends the next receipt, which has no unsubscribe link, to someone who left the notices", async () => {
  await oneClick(await linkFor(2));
  await shop.record(order(2));
  for (const channel of ["email", "sms"]) await shop.until("order-2", channel, { state: "delivered" });
  expect(shop.postmark.receivedBy(emailOf(2))[1].headers?.["list-unsubscribe"]).toBeUndefined();
});

it("takes one click as a multipart form, and many at once as one change", async () => {
  const link = await linkFor(3);
  const form = new FormData();
  form.set("List-Unsubscribe", "One-Click");
  const answers = await Promise.all([1, 2, 3, 4, 5].map(() => post(link, form)));
  expect(answers.map(({ status }) => status)).toEqual([200, 200, 200, 200, 200]);
  expect(await consentOf(3)).toMatchObject([{ source: "one_click" }]);
});

it("takes a POST with no body", async () => {
  expect((await post(await linkFor(4))).status).toBe(200);
  expect(await consentOf(4)).toMatchObject([{ source: "unsubscribe_page" }]);
});

it("withdraws a notice that was already queued", async () => {
  const link = await linkFor(5);
  await shop.record({ ...noticeTo("later", 5), sendAt: new Date(Date.now() + 60_000).toISOString() });
  await shop.until("later", "email", { state: "queued" });
  await oneClick(link);
  await shop.advance(61_000);
  await shop.until("later", "email", { state: "skipped_preference", attempts: 0 });
});

it("answers a damaged link with a page, and changes nothing", async () => {
  const link = await linkFor(6);
  const signature = link.split(".").at(-1);
  const other = `${Buffer.from("news cus_7").toString("base64url")}.${signature}`;
  const damaged = [link.slice(0, -1), ...[other, "%00", "x"].map((token) => `${shop.url}/unsubscribe/${token}`)];
  for (const url of [...damaged, ...damaged.map(preferencesLink)]) {
    for (const answer of [await fetch(url), await oneClick(url)]) {
      expect(answer.status).toBe(404);
      expect(await answer.text()).toContain("This link does not work");
    }
  }
  expect([...(await consentOf(6)), ...(await consentOf(7))]).toEqual([]);
});

it("lets no link turn off receipts, or make an opt-in to texts", async () => {
  const { preferences } = shop.server.services.links.for(
    { tenant: "default", recipientId: "cus_8", category: "receipt" },
    false,
  );
  expect((await oneClick(preferences.replace("/preferences/", "/unsubscribe/"))).status).toBe(409);
  await post(preferences, new URLSearchParams("was-on=category:receipt&was-on=email&was-off=sms&on=sms"));
  expect(await consentOf(8)).toEqual([]);
});

it("does not let a stale form undo an unsubscribe", async () => {
  const link = await linkFor(9);
  await oneClick(link);
  await post(
    preferencesLink(link),
    new URLSearchParams("was-on=category:news&on=category:news&was-on=category:back_in_stock"),
  );
  const { preferences } = await shop.client.recipients.get("cus_9");
  expect(preferences).toEqual({ categories: { news: false, back_in_stock: false } });
});

it("speaks the browser's language, or else the recipient's, and shows no address", async () => {
  const { id, ...profile } = customer(10, { locale: "ja-JP" });
  await shop.client.recipients.put(id, profile);
  const link = preferencesLink(await linkFor(10));
  const read = async (language) => (await fetch(link, { headers: { "accept-language": language } })).text();
  expect(await read("nl,de-AT;q=0.8,en;q=0.5")).toContain('<html lang="de">');
  for (const language of ["nl", "*", "constructor", ";;,"]) expect(await read(language)).toContain('<html lang="ja">');
  expect(await read("en")).not.toContain(emailOf(10));
});

it("sets and shows preferences from the command line", async () => {
  const set = await shop.cli(["recipients", "set", "cus_11", "--sms", "off", "--category", "news=off"]);
  expect(set).toMatchObject({ code: 0, stdout: "Preferences of cus_11: sms off, news off.\n" });
  expect((await shop.cli(["recipients", "show", "cus_11"])).stdout).toMatch(/Z +key:\S+ +sms off, news off/);
  expect((await shop.cli(["recipients", "show", "nobody"])).stderr).toContain("There is no recipient nobody");
});
