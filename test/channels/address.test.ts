import fc from "fast-check";
import { getCountries, getExampleNumber, parsePhoneNumberFromString } from "libphonenumber-js";
import examples from "libphonenumber-js/mobile/examples";
import { describe, expect, it } from "vitest";
import { hashAddress } from "../../src/channels/address.js";
import { normalizeEmail } from "../../src/channels/email/address.js";
import { normalizePhone } from "../../src/channels/sms/address.js";

describe("an email address", () => {
  it.each([
    [" Ann@Example.COM\n", "ann@example.com"],
    ["o'brien+shop@mail.example.co.uk", "o'brien+shop@mail.example.co.uk"],
    ["ann@Bücher.example", "ann@xn--bcher-kva.example"],
    ["ann@example.рф", "ann@example.xn--p1ai"],
    ["\u202aann@example.com\u202c", "ann@example.com"],
  ])("%j is %s", (raw, address) => expect(normalizeEmail(raw)).toEqual({ ok: true, address }));

  it.each([
    ["", "empty"],
    ["ann.example.com", "no @"],
    ["ann@a@example.com", "more than one @"],
    ["@example.com", "nothing before"],
    ["ann@example.com\r\nBcc: bob@example.com", "line break"],
    ["ann@example.com,bob@example.com", "comma"],
    ["Ann <ann@example.com>", "bare address"],
    ["mailto:ann@example.com", "colon"],
    ["ann lee@example.com", "space"],
    ["ann..lee@example.com", "misplaced dot"],
    ["=?utf-8?q?ann?=@example.com", "symbol"],
    ["\u212Aann@example.com", "outside ASCII"],
    ["ann@example", "domain"],
    ["ann@127.0.0.1", "domain"],
    ["ann@example.com/x", "domain"],
    ["ann@ex%61mple.com", "domain"],
    ["ann@example.com，b.example", "domain"],
    [`${"ann".repeat(22)}@example.com`, "too long"],
  ])("%j is refused: %s", (raw, cause) => {
    const result = normalizeEmail(raw);
    expect(result).toEqual({ ok: false, problem: expect.stringContaining(cause) });
    expect(JSON.stringify(result)).not.toContain("ann");
  });
});

describe("a phone number", () => {
  it.each([
    ["07123 456700", "GB", "+447123456700", "GB"],
    ["7123456700", "GB", "+447123456700", "GB"],
    ["447123456700", "GB", "+447123456700", "GB"],
    ["+44 7123 456700", "US", "+447123456700", "GB"],
    ["(+44) 7123-456700", undefined, "+447123456700", "GB"],
    ["+44 (0)7123 456700", undefined, "+447123456700", "GB"],
    ["+4407123456700", undefined, "+447123456700", "GB"],
    ["(202) 555-0123", "us", "+12025550123", "US"],
    ["+12025550123", undefined, "+12025550123", "US"],
    ["+15005550006", undefined, "+15005550006", "US"],
    ["+15555550123", undefined, "+15555550123", "US"],
    ["+14165550123", undefined, "+14165550123", "CA"],
    ["+18765550123", undefined, "+18765550123", "JM"],
  ])("%s in %s is %s", (raw, region, address, country) => {
    expect(normalizePhone(raw, region)).toEqual({ ok: true, address, country });
  });

  it.each([
    ["4.47123E+11", "GB", "scientific notation"],
    ["4,47123e11", undefined, "scientific notation"],
    ["712345670.0", "GB", "decimal number"],
    ["07123 456700", undefined, "default region"],
    ["+1202555012", undefined, "wrong number of digits"],
    ["+99912345678", undefined, "country code"],
    ["+12025550123 x4", undefined, "extension"],
    ["n/a", "GB", "letters"],
    ["-", "GB", "not a number"],
  ])("%s in %s is refused: %s", (raw, region, cause) => {
    expect(normalizePhone(raw, region)).toEqual({ ok: false, problem: expect.stringContaining(cause) });
  });

  it("gets the library's answer, whichever neighbours were seen before it", () => {
    const seeds = getCountries().flatMap((country) => getExampleNumber(country, examples)?.number ?? []);
    const digits = fc.stringMatching(/^\d{1,7}$/);
    fc.assert(
      fc.property(fc.constantFrom(...seeds), digits, (seed, tail) => {
        const raw = seed.slice(0, -tail.length) + tail;
        const parsed = parsePhoneNumberFromString(raw);
        const country = parsed?.country ? { country: parsed.country } : {};
        expect(normalizePhone(raw)).toMatchObject(
          parsed?.isPossible() ? { ok: true, address: parsed.number, ...country } : { ok: false },
        );
      }),
      { seed: 1, numRuns: Number(process.env.RUNS ?? 5000) },
    );
  });
});

it("hashes an address with SHA-256", () => {
  expect(hashAddress("abc").toString("hex")).toBe("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
});
