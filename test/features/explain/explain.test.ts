import { expect, it } from "vitest";
import { customer, emailOf, openShop, order, range } from "../../support/shop.js";

it("says in words what happened and what comes next, then gives the evidence", async () => {
  const shop = await openShop({ config: { channels: { sms: { retry: { base: "1h", cap: "1h" } } } } });
  shop.twilio.failNext("throttle");
  await shop.record(order(1));
  await shop.until("order-1", "sms", { state: "retry_wait" });
  await shop.until("order-1", "email", { state: "delivered" });
  const [{ providerId, text }] = shop.postmark.received;

  const { code, stdout } = await shop.cli(["explain", "order-1"]);
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /The email to customer1@example.com was delivered: postmark confirmed it at .*\nNext: Nothing more is sent./,
  );
  expect(stdout).toMatch(
    /The text to \+12022000001 has not gone out after 1 attempt.*\nNext: .*It is tried again at .* \(in \d+m/,
  );
  for (const evidence of [providerId, shop.server.services.worker, text.split("\n")[0], "provider_throttled"]) {
    expect(stdout).toContain(evidence);
  }
  const { tasks } = await shop.client.support.explain("order-1", "cus_1");
  expect(tasks[0].history.map(({ state }) => state)).toEqual(["queued", "in_flight", "accepted", "delivered"]);
  expect(tasks[0].message.text).toBe(text);
});

it("finds a recipient by whatever support has to hand, before expansion too", async () => {
  const shop = await openShop();
  await shop.record(order(1), order(2), order(3, { recipients: [customer(1)] }));
  await shop.settled();
  await shop.restart({ roles: ["api"] });
  await shop.record(order(4, { recipients: [customer(1)] }));
  const find = async (q) => (await shop.client.support.search({ q })).items.map(({ eventId }) => eventId);
  const { providerId, attemptId } = shop.postmark.receivedBy(emailOf(2))[0];

  for (const q of ["cus_1", " Customer1@Example.COM", "(202) 200-0001"]) {
    expect(await find(q)).toEqual(["order-4", "order-3", "order-1"]);
  }
  for (const q of ["order-2", "2", "#2", providerId, attemptId]) expect(await find(q)).toEqual(["order-2"]);
  expect(await find("%")).toEqual([]);
  expect((await shop.cli(["explain", emailOf(1), "--brief"])).stdout).toMatch(
    /^Event order-4.*no tasks yet.*Also matching.*order-3.*order-1/s,
  );
  expect((await shop.cli(["explain", "order-3", emailOf(1), "--brief"])).stdout).toContain(
    "Event order-3, recipient cus_1",
  );
});

it("pages through a search with no gap or repeat", async () => {
  const shop = await openShop({ email: ["sandbox"], sms: ["sandbox"] });
  await shop.record(range(1, 25).map((n) => order(n, { recipients: [customer(1)] })));
  await shop.settled();
  const found = [];
  let cursor;
  do {
    const page = await shop.client.support.search({ q: "cus_1", limit: 4, cursor });
    found.push(...page.items.map(({ eventId }) => eventId));
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  expect(found.sort()).toEqual(
    range(1, 25)
      .map((n) => `order-${n}`)
      .sort(),
  );
});

it("says why there is nothing to explain", async () => {
  const shop = await openShop();
  await shop.record(order(1));
  await shop.client.events.recordMany([order(2, { sendAt: "tomorrow" })]);
  const errorOf = async (...args) => (await shop.cli(["explain", ...args])).stderr;
  expect(await errorOf("order-2")).toMatch(/was refused at .*sendAt must be an RFC 3339 time/);
  expect(await errorOf("order-1", "cus_9")).toContain("There is no recipient cus_9 in event order-1");
  expect(await errorOf("nobody@example.com")).toContain("No event, order, recipient, address or provider id matches");
});

it("lists failures by reason, with the provider's words, and keeps them from driving the terminal", async () => {
  const shop = await openShop({ email: ["smtp"], sms: false });
  shop.smtp.refuse({ stage: "rcpt", to: emailOf(1), reply: "550 5.1.1 No such user" });
  await shop.record(order(1), order(2, { data: {} }), order(3, { data: {} }), order(4, { recipients: [{ id: "x" }] }));
  await shop.record(order(5, { recipients: [customer(5, { name: "\u001b[2JAda" })] }));
  await shop.settled();
  const groups = async (query) =>
    (await shop.client.support.failures(query)).items.map(({ reason, count }) => [reason, count]);
  expect(await groups()).toEqual([
    ["missing_variable", 2],
    ["hard_bounce", 1],
  ]);
  expect(await groups({ event: "order-4", skipped: true })).toEqual([["no_address", 1]]);
  expect((await shop.cli(["failures"])).stdout).toMatch(/No such user.*counterfoil explain order-1 cus_1/s);
  expect((await shop.cli(["explain", "order-5"])).stdout).not.toContain("\u001b");
});
