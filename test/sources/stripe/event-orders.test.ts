// Stripe delivers a payment's events in any order, days apart and more than once.
import { expect, it } from "vitest";
import { range } from "../../support/shop.js";
import { charge, intent, invoice, link, openStripeShop, session } from "./shop.js";

const SEED = Number(process.env.SEED ?? 1);
const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
/** The time after each round of deliveries. Together they cross every wait that the source has. */
const DELAYS = [5_000, 20 * MINUTE, 2 * HOUR, 4 * DAY, 5_000];

const lines = { data: [{ description: "Pro plan", quantity: 1, amount: 4200 }] };
const billed = (id, fields) => invoice(id, { customer: `cus_${id}`, total: 4200, lines, ...fields });
/** A saved card has no address of its own, so only the invoice gives one. */
const renewed = (id, fields) => [
  intent(id, { customer: `cus_${id}`, ...fields }),
  charge(id, { customer: `cus_${id}`, billing_details: {}, ...fields }),
];
const subscribed = (id) => session(id, { payment_intent: null, invoice: `in_${id}`, customer: `cus_${id}` });
const oldShape = (id) => [...renewed(id, { invoice: `in_${id}` }), billed(id, { payment_intent: `pi_${id}` })];
const newShape = (id, fields) => [...renewed(id, fields), billed(id), link(id)];

const ITEMISED = {
  oldRenewal: oldShape,
  oldFirstPayment: (id) => [...oldShape(id), subscribed(id)],
  renewal: (id) => newShape(id, { description: "Subscription update" }),
  renewalWithoutSigns: newShape,
  firstPayment: (id) => [
    ...newShape(id, { description: "Subscription creation", receipt_email: `${id}@example.com` }),
    subscribed(id),
  ],
  renewalWithoutLink: (id) => [...renewed(id), billed(id)],
  invoiceAndLinkOnly: (id) => [billed(id), link(id)],
};
const OTHERS = {
  oneOff: (id) => [intent(id), charge(id), session(id)],
  oneOffWithInvoice: (id) => [intent(id), charge(id), session(id, { invoice: `in_${id}` }), billed(id), link(id)],
  capturedLater: (id) => [
    session(id, { payment_status: "unpaid" }),
    charge(id, { captured: false, amount_captured: 0, billing_details: {} }),
    charge(id, { billing_details: {} }, "charge.captured"),
    intent(id),
  ],
};

it(`makes one receipt of each payment with the default settings, whatever the order and delays (seed ${SEED})`, async () => {
  let state = SEED;
  const below = (limit) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
  const { shop, post, finish } = await openStripeShop();
  const rounds = DELAYS.map(() => []);
  const [ids, mustBeItemised] = [[], []];
  for (const [name, eventsOf] of Object.entries({ ...ITEMISED, ...OTHERS })) {
    for (const n of range(1, 8)) {
      const id = `${name.toLowerCase()}${n}`;
      // The first few have all their events within seconds, as is usual.
      const prompt = n <= 3;
      ids.push(id);
      if (prompt && name in ITEMISED) mustBeItemised.push(id);
      for (const event of eventsOf(id)) {
        const deliveries = [below(prompt ? 2 : rounds.length), ...(below(3) === 0 ? [below(rounds.length)] : [])];
        for (const round of deliveries) rounds[round].splice(below(rounds[round].length + 1), 0, event);
      }
    }
  }

  for (const [round, events] of rounds.entries()) {
    while (events.length > 0) {
      const answers = await Promise.all(events.splice(0, 4).map((event) => post(event)));
      expect(answers.filter((answer) => typeof answer !== "string")).toEqual([]);
    }
    await finish(DELAYS[round]);
  }
  await finish(2 * HOUR);
  const received = await finish(31 * DAY);

  expect(received.map(({ to }) => to).sort()).toEqual(ids.map((id) => `${id}@example.com`).sort());
  expect(received.filter(({ text }) => !text.includes("Total paid: $42.00"))).toEqual([]);
  const textOf = (id) => shop.postmark.receivedBy(`${id}@example.com`)[0].text;
  expect(mustBeItemised.filter((id) => !textOf(id).includes("Pro plan × 1: $42.00"))).toEqual([]);
  expect(await shop.db.query("select event_id from counterfoil.stripe_payments")).toEqual([]);
  expect(shop.logs.filter(({ level }) => level === "error")).toEqual([]);
});

it("tells apart a customer's payments of the same amount at the same moment", async () => {
  const { post, finish } = await openStripeShop();
  const same = { customer: "cus_1" };
  const bill = (id) => billed(id, { ...same, number: id });
  const signs = { ...same, description: "Subscription update" };
  for (const event of [bill("a"), ...renewed("b", signs), charge("c", same), session("c", same)]) await post(event);
  await finish(MINUTE);
  for (const event of [bill("b"), ...renewed("a", signs), link("a"), link("b")]) await post(event);
  expect((await finish()).map(({ to, subject }) => `${to} ${subject}`).sort()).toEqual([
    "a@example.com Your receipt for order a",
    "b@example.com Your receipt for order b",
    "c@example.com Your receipt for order 1001",
  ]);
});

it("gives no second receipt to a payment that an earlier version recorded, or was gathering", async () => {
  const { shop, post, finish } = await openStripeShop();
  const money = { currency: "USD", total: 4200 };
  const recorded = (id, name) => ({
    id,
    type: "order.settled",
    recipients: [{ id: `cus_${name}`, email: `${name}@example.com` }],
    data: { orderId: name, ...money },
  });
  await shop.record(recorded("stripe-pi_a", "a"), recorded("stripe-pi_b", "b"), recorded("stripe-in_c", "c"));
  const accounts = { session: { settledAt: 1_772_366_400, money, orderId: "old-7", email: "d@example.com" } };
  await shop.db.query("insert into counterfoil.stripe_payments values ($1, $2::text::jsonb, counterfoil.now())", [
    "stripe-pi_d",
    JSON.stringify(accounts),
  ]);
  await finish();
  for (const event of [...oldShape("a"), ...newShape("b"), ...newShape("c"), charge("d")]) await post(event);
  await finish(2 * HOUR);
  expect((await finish(2 * HOUR)).map(({ subject }) => subject.split(" ").at(-1)).sort()).toEqual([
    "a",
    "b",
    "c",
    "old-7",
  ]);
});

it("sends nothing late to someone who was erased, or for an event that was cancelled", async () => {
  const { shop, post, finish } = await openStripeShop();
  await shop.client.recipients.put("cus_waiting", { name: "Ada" });
  for (const event of [...renewed("erased"), ...renewed("cancelled"), billed("waiting")]) await post(event);
  await finish(2 * HOUR);
  const by = { approvedBy: "Sam", reason: "Asked to" };
  for (const id of ["cus_erased", "cus_waiting"]) await shop.client.recipients.erase(id, by);
  await shop.client.events.cancel("stripe-pi_cancelled", by);
  for (const id of ["erased", "cancelled"]) for (const event of [billed(id), link(id)]) await post(event);
  await post(link("waiting"));
  expect(await finish(2 * HOUR)).toEqual([]);
  expect(JSON.stringify(await shop.db.query("select * from counterfoil.stripe_invoices"))).not.toContain("@");
});
