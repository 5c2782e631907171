import { expect } from "vitest";
import { customer, emailOf } from "../support/shop.js";

export const HOUR = 3_600_000;

export const activity = (digest = { window: "1h" }, fields = {}) => ({
  digest,
  email: { subject: "{{digest.count}} updates", text: "{{#digest.events}}[{{data.note}}]{{/digest.events}}" },
  ...fields,
});

/** An event for customer `n`, whose note is its id. */
export const note = (id, n, fields = {}) => ({
  id,
  type: "activity",
  recipients: [customer(n)],
  data: { note: id },
  ...fields,
});

export function helpersFor(shop) {
  const notesIn = ({ text }) => [...text.matchAll(/\[(.*?)\]/g)].map(([, found]) => found);
  const received = (n) => shop.postmark.receivedBy(emailOf(n)).map(notesIn);
  const explain = (id, n) => shop.client.support.explain(id, `cus_${n}`);
  return {
    explain,
    /** The notes in each email that customer `n` has had. */
    received,
    receives: (n, expected) => expect.poll(() => received(n).sort()).toEqual(expected),
    /** Records events, and waits until each has its tasks. */
    async gather(...events) {
      await shop.record(...events);
      for (const { id } of events.flat()) await shop.until(id, "email", { id: expect.any(Number) });
    },
    /** Waits until the event's digest has a task, and gives the digest's id. */
    async digestOf(id, n) {
      await expect.poll(async () => (await explain(id, n)).tasks[0].digest?.task).toBeTruthy();
      return (await explain(id, n)).tasks[0].digest.eventId;
    },
  };
}
