// Consent and personal data follow the person, who may have several ids or be given somebody else's address.
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { customer, emailOf, order, phoneOf } from "../../support/shop.js";
import { expectBalanced, notice, openNoticeShop, unsubscribeLink } from "./support.js";

let shop;
let events = 0;
beforeAll(async () => {
  shop = await openNoticeShop({ keep: true });
});
afterAll(() => shop.close());

/** Records one event for the recipient, and gives its task on the channel once all has settled. */
async function send(fields, { type = "notice", channel = "email" } = {}) {
  const recipient = { name: "Pat", ...fields };
  const id = `event-${++events}`;
  await shop.record(type === "notice" ? notice(id, [recipient]) : order(events, { id, recipients: [recipient] }));
  await shop.settled();
  return shop.task(id, channel);
}
const reasonOf = async (...args) => (await send(...args)).reason;
const TEXT = { type: "order", channel: "sms" };

const post = (url, form) => fetch(url, { method: "POST", body: new URLSearchParams(form), redirect: "manual" });
const linkTo = (email) => unsubscribeLink(shop.postmark.receivedBy(email).at(-1));
const pageOf = (link) => link.replace("/unsubscribe/", "/preferences/");
const suppressionsOf = async (address) => (await shop.client.suppressions.list({ address })).items;

function replay({ eventId, recipientId, version }, fields) {
  const request = { channel: "email", version, approvedBy: "Sam", reason: "Asked", allowDuplicate: true, ...fields };
  return shop.client.support.replay(eventId, recipientId, request).then(() => shop.settled());
}

describe("an unsubscribe", () => {
  it("holds for every id with that address, when waiting or replayed too, until its owner takes it back", async () => {
    const email = "guest@example.com";
    const earlier = await send({ id: "guest-0", email });
    await send({ id: "guest-1", email });
    const link = linkTo(email);
    await shop.client.levers.pause({ scope: "channel", key: "email" });
    await shop.record(notice("waiting", [{ id: "guest-2", name: "Pat", email: "Guest@Example.com" }]));
    await shop.until("waiting", "email", { state: "queued" });
    await post(link);
    await shop.client.levers.resume({ scope: "channel", key: "email" });

    expect(await reasonOf({ id: "guest-3", email })).toBe("category_off");
    expect((await shop.task("waiting")).reason).toBe("category_off");
    await expect(replay(earlier)).rejects.toThrow("turned this category off");
    expect(shop.postmark.receivedBy(email)).toHaveLength(2);
    expect(await reasonOf({ id: "guest-3", email }, { type: "order" })).toBe("delivered");

    const { warnings } = await shop.client.recipients.setPreferences("guest-3", { categories: { news: true } });
    expect(warnings).toEqual([expect.stringContaining("under another id")]);
    const otherPage = pageOf(unsubscribeLink(shop.postmark.receivedBy(email)[0]));
    expect(await (await fetch(otherPage)).text()).toContain('name="was-off" value="category:news"');
    await post(otherPage, "was-off=category:news&on=category:news");
    expect(await reasonOf({ id: "guest-4", email })).toBe("delivered");
  });

  it("holds for the address that the link went to, and ends when the shop turns that id's preference on", async () => {
    await send({ id: "mover", email: "old@example.com" });
    await send({ id: "mover", email: "new@example.com" });
    await post(linkTo("old@example.com"));
    expect(await reasonOf({ id: "at-old", email: "old@example.com" })).toBe("category_off");
    expect(await reasonOf({ id: "at-new", email: "new@example.com" })).toBe("delivered");
    await shop.client.recipients.setPreferences("mover", { categories: { news: true } });
    expect(await reasonOf({ id: "mover", email: "old@example.com" })).toBe("delivered");
  });

  it("works from a link that gained a final slash", async () => {
    await send(customer(1));
    const link = `${linkTo(emailOf(1))}/`;
    const page = await (await fetch(link)).text();
    expect(page).toContain("Stop receiving");
    const manage = new URL(/href="(\.[^"]+)"/.exec(page)[1].replaceAll("&#x2F;", "/"), link);
    for (const url of [manage, `${manage}/`]) expect(await (await fetch(url)).text()).toContain("Save preferences");
    expect(await (await fetch(`${link}more`)).text()).toContain("This link does not work");
    expect((await post(link, "List-Unsubscribe=One-Click")).status).toBe(200);
    expect(await reasonOf(customer(1))).toBe("category_off");
  });
});

describe("the preference page's box for texts", () => {
  const boxAt = async (url) => /<label><input[^>]*value="sms".*<\/label>/.exec(await (await fetch(url)).text())?.[0];
  async function pageFor(n, fields) {
    await send(customer(n, fields));
    return pageOf(linkTo(emailOf(n)));
  }

  it("is there when the opt-in came with an event, turns texts off for the number, and never on", async () => {
    const page = await pageFor(2);
    expect(await boxAt(page)).toContain(" checked");
    await post(page, "was-on=sms");
    expect(await reasonOf(customer(2, { id: "same-phone" }), TEXT)).toBe("preference_off");
    expect(await boxAt(page)).toMatch(/"sms" disabled.*turned off/);
    await post(page, "was-off=sms&on=sms");
    expect(await reasonOf(customer(2), TEXT)).toBe("preference_off");
    expect(shop.twilio.receivedBy(phoneOf(2))).toEqual([]);
  });

  it("shows a STOP, and is missing for someone who never agreed", async () => {
    const page = await pageFor(3);
    await send(customer(3), TEXT);
    await shop.twilio.reply(phoneOf(3), "STOP");
    expect(await boxAt(page)).toMatch(/"sms" disabled.*Reply START/);
    await shop.twilio.reply(phoneOf(3), "START");
    expect(await boxAt(page)).toContain(" checked");
    expect(await boxAt(await pageFor(4, { optIn: [] }))).toBeUndefined();
  });
});

describe("an order with someone else's address", () => {
  const CASES = {
    "was sent again to the right one": (ada, wrong) => replay(wrong, { address: ada.email }),
    "was followed by an order with her own": (ada, _wrong, bob) => send(ada).then(() => send(bob)),
    "is all that is known of her": (_ada, _wrong, bob) => send(bob),
  };

  it.each([...Object.keys(CASES).entries()])(
    "case %i, which %s, gives away and loses nothing of his",
    async (n, what) => {
      const ada = { id: `ada-${n}`, name: "Ada Byron", email: `ada${n}@example.com` };
      const bob = { id: `bob-${n}`, name: "Bob Stone", email: `bob${n}@example.com` };
      const note = `His lawyer wrote from ${bob.email}`;
      await CASES[what](ada, await send({ ...ada, email: bob.email }), bob);
      await shop.client.suppressions.add({ channel: "email", address: bob.email, reason: "complaint", note });

      const exported = await shop.client.recipients.export(ada.id);
      expect(exported.suppressions).toEqual([]);
      expect(exported.audit.filter(({ action }) => action.startsWith("suppression"))).toEqual([]);
      for (const _time of [1, 2]) expect((await shop.client.recipients.erase(ada.id)).suppressions).toBe(0);
      expect(await suppressionsOf(bob.email)).toMatchObject([{ address: bob.email, note }]);
    },
  );

  it("does not keep the address's owner from being erased", async () => {
    await shop.client.recipients.put("owner", { email: "owner@example.com" });
    await send({ id: "mistaken", email: "owner@example.com" });
    await shop.client.suppressions.add({ channel: "email", address: "owner@example.com", note: "Asked" });
    await shop.client.recipients.erase("owner");
    expect(await suppressionsOf("owner@example.com")).toMatchObject([{ address: null, note: null }]);
  });
});

describe("export and erasure", () => {
  it("name the other ids with an address however it was written, and the last erasure removes it", async () => {
    await shop.client.recipients.put("twin-1", { phone: "+12025550190" });
    await shop.client.recipients.put("twin-2", { phone: "(202) 555-0190" });
    await shop.client.suppressions.add({ channel: "sms", address: "+12025550190" });
    expect(await shop.client.recipients.export("twin-1")).toMatchObject({
      sharesAddressWith: ["twin-2"],
      suppressions: [{ reason: "manual" }],
    });
    expect((await shop.client.recipients.erase("twin-1")).sharesAddressWith).toEqual(["twin-2"]);
    await shop.client.recipients.erase("twin-2");
    expect(await suppressionsOf("+12025550190")).toMatchObject([{ address: null }]);
  });

  it("keep the opt-out of someone whose id is their email", async () => {
    const kit = { id: "kit@example.com", email: "kit@example.com" };
    await shop.client.recipients.setPreferences(kit.id, { categories: { news: false } });
    await shop.client.recipients.erase(kit.id);
    expect(await reasonOf(kit)).toBe("category_off");
    expect(await reasonOf(kit, { type: "order" })).toBe("delivered");
  });

  it("take the person's name out of the history of their own tasks and of others'", async () => {
    const tasks = [await send({ id: "vera", name: "Vera Quill", email: "vera@example.com" }), await send(customer(5))];
    for (const task of tasks) await replay(task, { approvedBy: "Vera Quill", reason: "Vera Quill asked" });
    await shop.client.recipients.erase("vera");
    for (const { eventId } of tasks) {
      const { history } = await shop.task(eventId);
      expect(history.find(({ reason }) => reason === "replayed").actor).toMatch(/^\[erased\] \(key /);
      expect(JSON.stringify(history)).not.toContain("Quill");
    }
    await expect(shop.db.query("update counterfoil.history_groups set actor = 'Mallory'")).rejects.toThrow(
      "append-only",
    );
    await expectBalanced(shop);
  });
});

it("lifts one stream's suppression and leaves the others", async () => {
  const address = "streams@example.com";
  for (const stream of ["news", "offers", undefined])
    await shop.client.suppressions.add({ channel: "email", address, stream });
  expect((await shop.cli(["suppressions", "lift", address, "--stream", "news"])).code).toBe(0);
  await shop.client.suppressions.lift({ channel: "email", address, stream: "" });
  expect(await suppressionsOf(address)).toMatchObject([{ stream: "offers" }]);
});

it("warns of a category that nothing else has", async () => {
  const { stdout } = await shop.cli(["recipients", "set", "typo", "--category", "nwes=off"]);
  expect(stdout).toMatch(/Warning: .*"nwes".*back_in_stock, news, receipt/);
  const put = (category) => shop.client.templates.put("other", { category, email: { subject: "Hi", text: "Hi" } });
  expect((await put("news")).warnings).toBeUndefined();
  expect((await put("shipping")).warnings).toEqual([expect.stringContaining('"shipping" is not in the settings')]);
  const categories = { shipping: false, receipt: false, news: false };
  expect((await shop.client.recipients.setPreferences("typo", { categories })).warnings).toBeUndefined();
});
