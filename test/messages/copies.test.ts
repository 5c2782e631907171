import { afterAll, beforeAll, expect, it } from "vitest";
import { runInProcess } from "../../src/cli/in-process.js";
import { expectBalanced, purge } from "../features/privacy/support.js";
import { ADMIN_KEY, customer, emailOf, openShop, order, phoneOf } from "../support/shop.js";

const APPROVAL = { approvedBy: "Ada", reason: "asked" };
const DAY = 86_400_000;

let shop;
beforeAll(async () => {
  const config = { http: { publicUrl: "http://127.0.0.1:1" }, categories: { news: { optional: true } } };
  shop = await openShop({ keep: true, config });
  await shop.client.templates.put("news", {
    category: "news",
    email: { subject: "News", text: "Hello, {{recipient.id}}. {{links.preferences}}", html: "<p>News</p>" },
  });
});
afterAll(() => shop.close());

const sentTo = (address) => shop.postmark.receivedBy(address);
const storyOf = async (n) => (await shop.client.support.explain(`order-${n}`, `cus_${n}`)).tasks;
const everythingStored = async () =>
  JSON.stringify(
    await shop.db.query(`
      select e::text from counterfoil.events e union all select t::text from counterfoil.tasks t
      union all select s::text from counterfoil.task_states s`),
  );

it("sends each copy alone, without the recipient's links, once for each recipient and mailbox", async () => {
  const email = { cc: ["Boss <boss1@example.com>", emailOf(1)], bcc: ["BOSS1@example.com", "books1@example.com"] };
  await shop.record(order(1, { type: "news", recipients: [customer(1), customer(2)], email }));
  await shop.settled();
  const [own, copyOfOthers] = sentTo(emailOf(1)).toSorted((a, b) => a.text.localeCompare(b.text));
  expect(own.headers["list-unsubscribe"]).toContain("/unsubscribe/");
  expect(JSON.stringify(own)).not.toMatch(/boss1|books1/i);
  expect(copyOfOthers.text).toBe("Hello, cus_2. ");
  for (const address of ["boss1@example.com", "books1@example.com"]) {
    expect(
      sentTo(address)
        .map(({ text }) => text)
        .toSorted(),
    ).toEqual(["Hello, cus_1. ", "Hello, cus_2. "]);
    expect(JSON.stringify(sentTo(address))).not.toMatch(/unsubscribe|preferences/i);
  }
  expect(JSON.stringify(sentTo("boss1@example.com"))).not.toContain("books1");
  expect((await storyOf(1)).map(({ copy }) => copy)).toEqual([
    undefined,
    { as: "cc", of: "cus_1" },
    { as: "bcc", of: "cus_1" },
  ]);
  expect(JSON.stringify(await shop.client.recipients.export("cus_1"))).not.toMatch(/boss1|books1/i);
  await expectBalanced(shop);
});

it("keeps a copy's bounce or bad address to itself, and replays one copy to a corrected address", async () => {
  shop.postmark.failRecipient("gone3@example.com", "hard_bounce");
  await shop.record(order(3, { channels: ["email"], email: { cc: ["gone3@example.com", "not an address"] } }));
  await shop.settled();
  const story = await storyOf(3);
  expect(story.map(({ reason }) => reason)).toEqual(["delivered", "hard_bounce", "invalid_address"]);
  expect(story[1].happened).toContain("The copy (cc) to gone3@example.com failed");
  expect(await shop.db.query("select address from counterfoil.suppressions")).toEqual([
    { address: "gone3@example.com" },
  ]);

  const { recipientId, version } = story[2];
  await shop.client.recipients.setPreferences("cus_3", { email: false });
  await shop.client.support.replay("order-3", recipientId, {
    channel: "email",
    version,
    address: "right3@example.com",
    ...APPROVAL,
  });
  await shop.settled();
  expect(sentTo("right3@example.com")).toMatchObject([{ subject: sentTo(emailOf(3))[0].subject }]);
  expect(sentTo("right3@example.com")[0].html).not.toContain("/preferences/");
  expect(sentTo(emailOf(3))).toHaveLength(1);
});

it("sends the copy when the customer's email is skipped, and cancels it with its event", async () => {
  await shop.client.recipients.setPreferences("cus_4", { email: false });
  const sendAt = new Date(Date.now() + DAY).toISOString();
  await shop.record(
    order(4, { email: { bcc: "books4@example.com" } }),
    order(5, { sendAt, email: { bcc: "books5@example.com" } }),
  );
  await expect.poll(() => storyOf(5)).toHaveLength(3);
  await shop.client.events.cancel("order-5");
  await shop.settled();
  expect((await storyOf(4)).map(({ state }) => state)).toEqual(["skipped_preference", "delivered", "delivered"]);
  expect((await storyOf(5)).map(({ state }) => state)).toEqual(["cancelled", "cancelled", "cancelled"]);
});

it("explains an order by its customer, and by a copy only when that alone was asked for", async () => {
  await shop.record(order(40, { channels: ["email"], email: { cc: ["boss40@example.com"] } }));
  await shop.settled();
  const explain = async (what) =>
    JSON.stringify(await runInProcess(["explain", what, "--brief"], { url: shop.url, key: ADMIN_KEY }));
  const toCustomer = `The email to ${emailOf(40)} was delivered`;
  const toBoss = "The copy (cc) to boss40@example.com was delivered";
  expect(await explain("order-40")).toContain(toCustomer);
  expect(await explain("order-40")).toContain(toBoss);
  expect(await explain("boss40@example.com")).toContain(toBoss);
  expect(await explain("boss40@example.com")).not.toContain(toCustomer);
});

it("refuses a recipient whose id could be a copy's", async () => {
  await shop.record(order(6, { open: true, recipients: [] }));
  const recipients = [{ id: (await storyOf(4))[2].recipientId }];
  expect((await shop.request("POST", "/v1/events/order-6/recipients", { recipients })).status).toBe(400);
});

it("sends content as it was written, within the limits, and again on a replay", async () => {
  const content = { email: { subject: "Hi\r\n{{x}}", html: "<p>{{x}} & {{#y}}</p>" }, sms: { text: "{{x}}" } };
  await shop.record(
    order(7, { type: "order.settled", category: "news", content, email: { headers: { "X-Note": "a\u2028b" } } }),
    order(8, { type: "no.template", content: { sms: { text: "x".repeat(1000) } } }),
  );
  await shop.settled();
  expect(shop.twilio.receivedBy(phoneOf(7))).toMatchObject([{ text: "{{x}}" }]);
  expect(await storyOf(8)).toMatchObject([{ channel: "sms", reason: "too_many_segments" }]);

  const [{ version, templateRevision }] = await storyOf(7);
  expect(templateRevision).toBeNull();
  await shop.client.support.replay("order-7", "cus_7", {
    channel: "email",
    version,
    rerender: true,
    allowDuplicate: true,
    ...APPROVAL,
  });
  await shop.settled();
  const headers = { "x-note": "a b", "list-unsubscribe": expect.stringContaining("/unsubscribe/") };
  expect(sentTo(emailOf(7))).toMatchObject(Array(2).fill({ subject: "Hi {{x}}", html: content.email.html, headers }));
});

it("erases the copies of a customer's email, and retention removes the rest", async () => {
  const content = { email: { subject: "Order", text: "Quillfeather's order" } };
  const event = (n, fields) => ({
    ...order(n),
    content,
    email: { cc: "boss9@example.com", replyTo: "home9@example.com" },
    ...fields,
  });
  const recipients = [customer(9, { id: emailOf(9) })];
  await shop.record(
    event(9, { recipients }),
    event(10, { recipients, sendAt: new Date(Date.now() + DAY).toISOString() }),
  );
  await expect.poll(async () => (await shop.tasks({ event: "order-9", state: "delivered" })).length).toBe(2);
  expect(await shop.client.recipients.erase(emailOf(9), APPROVAL)).toMatchObject({ tasks: 4, cancelled: 2 });
  expect(await everythingStored()).not.toMatch(/Quillfeather|boss9|home9|customer9@/);
  await expectBalanced(shop);

  expect(await everythingStored()).toMatch(/books1/);
  await shop.settled();
  for (const _ of ["content", "history"]) {
    await shop.advance(800 * DAY);
    await purge(shop);
  }
  expect(await everythingStored()).not.toMatch(/books1|\{\{x\}\}/);
  expect(await shop.tasks()).toEqual([]);
  await expectBalanced(shop);
});

it.each(["postmark", "sendgrid", "ses", "smtp"])(
  "gives %s an event's headers, Reply-To and HTML alone",
  async (type) => {
    const own = await openShop({ email: [type], sms: false });
    const email = { replyTo: "bob@example.com", headers: { "X-Order": "1001", "In-Reply-To": "<a@example.com>" } };
    await own.record(order(1, { email, content: { email: { subject: "Hello", html: "<p>Hello</p>" } } }));
    await expect
      .poll(() => own[type].received)
      .toMatchObject([
        {
          html: expect.stringContaining("<p>Hello</p>"),
          replyTo: "bob@example.com",
          headers: { "x-order": "1001", "in-reply-to": "<a@example.com>" },
        },
      ]);
  },
);
