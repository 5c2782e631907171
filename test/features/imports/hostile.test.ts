// Damaged files, through the readers and into a real server.
import fc from "fast-check";
import { afterAll, beforeAll, expect, it } from "vitest";
import { eventStore } from "../../../src/features/imports/event-store.js";
import { openEvents } from "../../../src/features/imports/events.js";
import { load } from "../../../src/features/imports/load.js";
import { openAudience, openRecipients } from "../../../src/features/imports/people.js";
import { FileError } from "../../../src/features/imports/problems.js";
import { audienceStore, recipientStore, suppressionStore } from "../../../src/features/imports/stores.js";
import { openSuppressions } from "../../../src/features/imports/suppressions.js";
import { customer, openShop, order } from "../../support/shop.js";
import { example, save } from "./support.js";

const OPTIONS = { region: "GB", timeZone: "Europe/London", dateOrder: "dmy", amounts: "major", decimal: "point" };
const ODD_TEXT = [
  ...["", " ", "\0", "a\0b", "\ud800", "x\udfff", "\r", "\n", "a\r\nBcc: b@example.com", "\u0085", "\u2028", "\ufeff"],
  ...['"', ",", ";", "\t", "\\", "\\u0000", "\x1b[2J", "=1+1", "__proto__", "constructor", "..", "😀".repeat(300)],
  ...["0000-00-00", "0000-01-01T00:00:00Z", "9999-12-31T23:59:59-14:00", "2026-02-30", "2026-03-01T24:00:00Z"],
  ...["2016-12-31T23:59:60Z", "2026-03-29 01:30", "2026-10-25 01:30", "2026-03-01T12:00+99:99", "infinity", "now"],
  ...["+275760-09-13T00:00:00Z", "9999999999999", "0000000000", "1/1/1", "31/ 2/26", "1 . 2026", "1e400", "-0", "NaN"],
  ...["9".repeat(40), "+".repeat(20), "a@\ud800.com", "en-\0", "UTC+25"],
];
const oddText = fc.oneof({ arbitrary: fc.constantFrom(...ODD_TEXT), weight: 5 }, fc.string({ unit: "binary" }));
const oddValue = fc.oneof(
  { arbitrary: oddText, weight: 4 },
  fc.jsonValue({ maxDepth: 2 }),
  fc.dictionary(oddText, oddText, { maxKeys: 2 }),
);

let shop: Awaited<ReturnType<typeof openShop>>;
beforeAll(async () => {
  shop = await openShop({ keep: true, email: ["sandbox"], sms: ["sandbox"] });
  await shop.record(order("open", { recipients: [], open: true }));
});
afterAll(() => shop.close());

const person = { ...customer(1), locale: "de", timeZone: "Europe/Berlin", data: { plan: "Pro" } };
const times = { occurredAt: "2026-03-01T12:00:00Z", sendAt: "2026-03-01T12:00:00Z", expiresAt: "2099-01-01T00:00:00Z" };
const flatOrder = { orderId: "1", email: "a@example.com", currency: "USD", total: "4.20", ...times, data: { a: 1 } };
const suppression = { address: "a@example.com", channel: "email", reason: "spam", note: "Asked" };
const IMPORTERS = [
  ["events", openEvents, eventStore, "orders.csv", [order(1, { ...times, recipients: [person] }), flatOrder]],
  ["recipients", openRecipients, recipientStore, "recipients.csv", [person]],
  ["suppressions", openSuppressions, suppressionStore, "suppressions.csv", [suppression]],
  ["audience", openAudience, (client) => audienceStore(client, "order-open"), "audience.csv", [person]],
];

/** The sample with bytes spliced in anywhere. */
function spliced(text) {
  const insert = fc.oneof(oddText, fc.uint8Array({ maxLength: 4 }));
  return fc.tuple(fc.nat(text.length), fc.nat(3), insert).map(([at, cut, bytes]) => {
    const whole = Buffer.from(text);
    return Buffer.concat([whole.subarray(0, at), Buffer.from(bytes), whole.subarray(at + cut)]);
  });
}

/** Well-formed CSV, in which each row has an id of its own and one odd cell. */
function oddCells(text) {
  const [header, ...rows] = text.replace(/"[^"]*"/g, "text").split("\n");
  const row = fc.tuple(fc.nat(), fc.nat(header.split(",").length - 1), oddText).map(([id, at, odd]) => {
    const cells = rows[0].split(",");
    return cells.with(0, `${id}${cells[0]}`).with(at, `"${odd.replaceAll('"', '""')}"`);
  });
  return fc.array(row, { minLength: 8, maxLength: 8 }).map((lines) => [header, ...lines].join("\r\n"));
}

/** JSON Lines, in which each line has one odd value at any depth. Only here can half a character be written. */
function oddLines(objects) {
  const holders = (value) =>
    Object.entries(value).flatMap(([key, inner]) => [
      [value, key],
      ...(typeof inner === "object" ? holders(inner) : []),
    ]);
  const line = fc
    .tuple(fc.constantFrom(...objects), fc.nat(), fc.noBias(fc.nat()), oddValue)
    .map(([base, id, at, odd]) => {
      const object = { ...structuredClone(base), id: `id-${id}` };
      const places = holders(object);
      const [holder, key] = places[at % places.length];
      holder[key] = odd;
      return JSON.stringify(object);
    });
  return fc.array(line, { minLength: 8, maxLength: 8 }).map((lines) => lines.join("\n"));
}

it.each(IMPORTERS)("%s: a file loads, or is refused with a cause", async (_, open, storeOf, sample, objects) => {
  const counts = { loaded: 0, unchanged: 0, refused: 0 };
  const files = fc.oneof(spliced(example(sample)), oddCells(example(sample)), oddLines(objects));
  await fc.assert(
    fc.asyncProperty(files, async (content) => {
      const lines = String(content).split(/\r\n?|\n/).length;
      try {
        const source = await open(save(content), OPTIONS);
        await load(source.entries(), storeOf(shop.client), counts, async (rows) => {
          for (const { line, problem } of rows) {
            expect(line).toBeLessThanOrEqual(lines);
            expect(problem).toMatch(/^(?!undefined)[^\0]+$/);
          }
        });
      } catch (error) {
        if (!(error instanceof FileError)) throw error;
      }
    }),
    { seed: 21, numRuns: 120, endOnFailure: true },
  );
  expect(counts.loaded).toBeGreaterThan(20);
  expect(counts.refused).toBeGreaterThan(20);
  // Whatever was taken must also get through the workers.
  await expect
    .poll(() => shop.db.query("select event_id from counterfoil.pending where due_at < counterfoil.now()"))
    .toEqual([]);
  expect(shop.logs.filter(({ level }) => level === "error")).toEqual([]);
});
