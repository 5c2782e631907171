// What the run records. Every tenant uses the same ids, and only the addresses and the content tell them apart.
import { customer, customerIdOf, emailOf, numbers, order, orderIdOf, phoneOf } from "../../dist/rehearsal/orders.js";

export const TENANTS = ["default", "north", "south"];

/** One order in this many has a cc and a bcc, and another comes with notes for a digest. */
const SPECIAL_EVERY = 20;
const NOTES = 3;
/** A reader's notes come with several orders, so that some of their digests stay open across a blow. */
const ORDERS_A_READER = 180;

export const DIGEST_TEMPLATE = {
  digest: { window: "2s", maxEvents: 4 },
  // The simulator keeps only the subject.
  email: { subject: "Notes: {{#digest.events}}{{data.note}} {{/digest.events}}", text: "{{digest.count}} notes" },
};

/** Order `n` and what comes with it: the events, and the messages that must arrive. `mark` is in the content of each. */
function unit(n) {
  const tenant = TENANTS[n % TENANTS.length];
  const shared = Math.floor(n / TENANTS.length);
  const mark = `${tenant}~${n}~`;
  const [eventId, recipientId] = [orderIdOf(shared), customerIdOf(shared)];
  const receipt = order(n, { tenant, id: eventId, recipients: [{ ...customer(n), id: recipientId }] });
  receipt.data.orderId = mark;
  const events = [receipt];
  const messages = [
    { channel: "email", address: emailOf(n) },
    { channel: "sms", address: phoneOf(n) },
  ];
  if (n % SPECIAL_EVERY === 0) {
    receipt.email = { cc: `cc${n}@example.com`, bcc: `bcc${n}@example.com` };
    messages.push(...Object.values(receipt.email).map((address) => ({ channel: "email", address })));
  }
  for (const index of n % SPECIAL_EVERY === 1 ? numbers(NOTES) : []) {
    const reader = `reader${Math.floor(n / ORDERS_A_READER)}`;
    const [id, note, address] = [`note-${shared}-${index}`, `${mark}${index}~`, `${reader}.${tenant}@example.com`];
    events.push({ tenant, id, type: "note.added", recipients: [{ id: reader, email: address }], data: { note } });
    messages.push({ channel: "email", address, eventId: id, mark: note, isDigested: true });
  }
  return { events, messages: messages.map((message) => ({ tenant, eventId, mark, ...message })) };
}

export const eventsOf = (orders) => orders.flatMap((n) => unit(n).events);

export const messagesOf = (orders) => orders.flatMap((n) => unit(n).messages);

/** Every mark in a message that a simulator took. */
export const marksIn = ({ subject, text }) => (subject ?? text).match(/[a-z]+~\d+~(\d~)?/g) ?? [];
