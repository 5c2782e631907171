import { expect, it } from "vitest";
import { charge, intent, invoice, openStripeShop as openWith, session } from "./shop.js";

const PERMUTATIONS = ["012", "021", "102", "120", "201", "210"];

const openStripeShop = (settings = {}) => openWith({ wait: "10m", ...settings });

it("makes the same one receipt of a payment's events in any order, repeated, at once or late", async () => {
  const { shop, post, finish } = await openStripeShop();
  const eventsOf = (id) => [intent(id), charge(id), session(id)];
  for (const id of PERMUTATIONS) for (const index of id + id) expect(await post(eventsOf(id)[index])).toBe("accepted");
  await Promise.all([...eventsOf("atonce"), ...eventsOf("atonce"), invoice("atonce")].map((event) => post(event)));
  const received = await finish();
  expect(await post(charge("012", {}, "charge.captured"))).toBe("duplicate");
  await finish();

  expect(received.map(({ to }) => to).sort()).toEqual([...PERMUTATIONS, "atonce"].map((id) => `${id}@example.com`));
  expect(new Set(received.map(({ text }) => text)).size).toBe(1);
  expect(received[0].text).toMatch(
    /Ada.*1001.*March 1, 2026.*Visa 4242.*Subtotal: \$40.00\nTax: \$2.00\nTotal[^$]*\$42.00/s,
  );
  // A phone number is not consent.
  expect((await shop.counts()).sms).toEqual({ skipped_preference: 7 });
});

it("makes none for a payment that is unpaid, uncaptured or failed, until it settles", async () => {
  const { post, finish } = await openStripeShop({ livemode: true });
  const unsettled = [
    session("a", { payment_status: "unpaid" }),
    session("b", { payment_status: "no_payment_required", amount_total: 0 }),
    session("c", { payment_status: "unpaid" }, "checkout.session.async_payment_failed"),
    charge("d", { captured: false, amount_captured: 0 }),
    charge("e", { paid: false }, "charge.failed"),
    ["payment_intent.payment_failed", intent("f")[1]],
    ["customer.created", { id: "cus_1" }],
  ];
  for (const event of unsettled) expect(await post(event)).toBe("ignored");
  expect(await post(charge("g"), { livemode: false })).toBe("ignored");
  expect(await finish(7_200_000)).toEqual([]);
  await post(session("a", {}, "checkout.session.async_payment_succeeded"));
  await post(charge("d", { amount_captured: 1000 }, "charge.captured"));
  expect((await finish()).map(({ to, text }) => [to, /Total.*(\$.*)/.exec(text)[1]]).sort()).toEqual([
    ["a@example.com", "$42.00"],
    ["d@example.com", "$10.00"],
  ]);
});

it("shows the amount that was paid, in any currency", async () => {
  const { shop, post, finish } = await openStripeShop();
  const totals = {
    jpy: [4200, "¥4,200"],
    kwd: [4200, "KWD 4.200"],
    isk: [420_000, "ISK 4,200"],
    ugx: [500, "UGX 5"],
    mga: [4200, "MGA 4,200.00"],
    huf: [420_000, "HUF 4,200.00"],
  };
  for (const [currency, [amount_captured]] of Object.entries(totals))
    await post(charge(currency, { currency, amount_captured }));
  await post(session("shown", { presentment_details: { presentment_amount: 6300, presentment_currency: "jpy" } }));
  await finish();
  for (const [id, [, total]] of Object.entries({ ...totals, shown: [0, "¥6,300"] })) {
    expect(/Total.*: (.*)/.exec(shop.postmark.receivedBy(`${id}@example.com`)[0].text)[1].replace(/\s/g, " ")).toBe(
      total,
    );
  }
});

it("waits longer for an event with an address, across a restart, and in the end records that there was none", async () => {
  const { shop, post, finish } = await openStripeShop();
  await shop.client.recipients.put("cus_9", { email: "stored@example.com" });
  for (const event of [intent("late"), intent("never"), intent("known", { customer: "cus_9" })]) await post(event);
  await shop.restart();
  expect(await finish()).toMatchObject([{ to: "stored@example.com" }]);
  await post(charge("late", { metadata: { sms_opt_in: "true" } }));
  expect((await finish())[1]).toMatchObject({ to: "late@example.com" });
  expect(shop.twilio.received).toMatchObject([{ to: "+12025550123" }]);
  await finish(3_600_000);
  expect(await shop.task("stripe-pi_never")).toMatchObject({ state: "skipped_no_address" });
});

it("makes receipts of invoices instead, when told to", async () => {
  const { post, finish } = await openStripeShop({ receiptsFor: "invoices" });
  const answers = [await post(charge("a")), await post(invoice("a")), await post(invoice("free", { amount_paid: 0 }))];
  expect(answers).toEqual(["ignored", "accepted", "ignored"]);
  expect(await finish()).toMatchObject([{ to: "a@example.com", subject: expect.stringContaining("A-7") }]);
});

it("refuses what Stripe did not sign, or signed long ago, and names what it cannot read", async () => {
  const { post, finish } = await openStripeShop();
  expect([
    await post(charge("a"), { secret: "whsec_other" }),
    await post(charge("a"), { timestamp: Math.floor(Date.now() / 1000) - 400 }),
    await post(charge("a"), { tamper: (body) => body.replace("4200", "4201") }),
    await post(charge("a", { currency: null })),
    await post(charge("a", { amount_captured: "all" })),
    await post(charge("b", { billing_details: { email: "b@example.com", name: "Nul\0" } }), { secret: "whsec_old" }),
  ]).toEqual([401, 401, 401, 400, 400, "accepted"]);
  expect(await finish()).toMatchObject([{ to: "b@example.com" }]);
});
