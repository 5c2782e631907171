import fc from "fast-check";
import { expect, it } from "vitest";
import { hashAddress } from "../../src/channels/address.js";
import { otherSpelling } from "../../src/recipients/spellings.js";
import { openShop } from "../support/shop.js";

it("finds the same other spelling of a number in SQL as in TypeScript, and each leads back to the other", async () => {
  const shop = await openShop({ roles: ["api"] });
  const numbers = fc.sample(fc.stringMatching(/^\+(1|52|54|549[1-3]|55\d\d9?)\d{8,10}$/), { seed: 1, numRuns: 3000 });
  const rows = await shop.db.query(
    "select counterfoil.other_spelling_hash(number) as hash from unnest($1::text[]) number",
    [numbers],
  );
  const others = numbers.map(otherSpelling);
  expect(rows.map(({ hash }) => hash?.toString("hex"))).toEqual(
    others.map((other) => other && hashAddress(other).toString("hex")),
  );

  const paired = numbers.filter((_, index) => others[index]);
  expect(paired.length).toBeGreaterThan(100);
  expect(paired.map(otherSpelling).map(otherSpelling)).toEqual(paired);
});
