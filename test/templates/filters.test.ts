import currencyCodes from "currency-codes";
import { describe, expect, it } from "vitest";
import { compileTemplate } from "../../src/templates/compile.js";
import { context, render, thrown } from "./support.js";

const spaced = (text: string) => text.replace(/\s/g, " ");

describe("money", () => {
  it.each([
    [4200, "USD", "en", "$42.00"],
    [4200, "usd", "en", "$42.00"],
    ["4200", "USD", "en", "$42.00"],
    [0, "USD", "en", "$0.00"],
    [-5, "USD", "en", "-$0.05"],
    [4200, "JPY", "en", "¥4,200"],
    [4200, "KWD", "en", "KWD 4.200"],
    [4200, "ISK", "en", "ISK 4,200"],
    [4250, "HUF", "en", "HUF 42.50"],
    [15000000, "IDR", "en", "IDR 150,000.00"],
    [123456, "EUR", "de", "1.234,56 €"],
    [123456, "EUR", "de_AT", "€ 1.234,56"],
    [Number.MAX_SAFE_INTEGER, "USD", "en", "$90,071,992,547,409.91"],
  ])("shows %j %s in %s as %s", (total, currency, locale, expected) => {
    expect(spaced(render("{{data.total|money}}", { total, currency }, { locale }))).toBe(expected);
  });

  it("takes the currency from its argument, the item, or the order", () => {
    const data = { currency: "USD", fee: "GBP", n: 100, items: [{ n: 1 }, { n: 2, currency: "EUR" }] };
    const source = "{{#data.items}}{{n|money}} {{/data.items}}{{data.n | money: data.fee}} {{data.n|money:JPY}}";
    expect(render(source, data)).toBe("$0.01 €0.02 £1.00 ¥100");
  });

  it("writes one value in each currency and locale that asks for it, however many there are", () => {
    const source = "{{data.n|money}} {{data.n|money:JPY}} {{data.n|money:KWD}} {{data.n|number}} {{data.n|deduction}}";
    const shown = (locale) => spaced(render(source, { n: 1234, currency: "USD" }, { locale }));
    for (const _ of [1, 2]) {
      expect(shown("en")).toBe("$12.34 ¥1,234 KWD 1.234 1,234 -$12.34");
      expect(shown("de")).toBe("12,34 $ 1.234 ¥ 1,234 KWD 1.234 -12,34 $");
      expect(shown("es")).toBe("12,34 US$ 1234 JPY 1,234 KWD 1234 -12,34 US$");
    }
  });

  it("shows a deduction as negative whichever sign it has, and zero as zero", () => {
    const source = "{{#data.all}}{{.|deduction}} {{/data.all}}";
    expect(render(source, { currency: "USD", all: [500, -500, 0] })).toBe("-$5.00 -$5.00 $0.00 ");
  });

  it.each([
    [{ total: 42.5, currency: "USD" }, "data.total must be a whole number of minor units"],
    [{ total: "42.00", currency: "USD" }, "data.total must be a whole number of minor units"],
    [{ total: 2 ** 53, currency: "USD" }, "data.total must be a whole number of minor units"],
    [{ total: 1, currency: "dollars" }, "the currency of data.total must be an ISO 4217 code"],
    [{ total: 1 }, "data.currency is missing"],
  ])("does not guess at %j", (data, message) => {
    expect(() => render("{{data.total|money}}", data)).toThrow(message);
  });
});

describe("dates", () => {
  it.each([
    ["date", "2026-03-01T23:30:00Z", "de", "Europe/Vienna", "2. März 2026"],
    ["date:short", "2026-03-01T23:30:00.123456+00:00", "en-GB", "UTC", "01/03/2026"],
    ["date", "2026-03-01", "en", "America/Los_Angeles", "March 1, 2026"],
    ["time", "2026-03-29T00:30:00Z", "de", "Europe/Berlin", "01:30"],
    ["time", "2026-03-29 01:30:00z", "de", "Europe/Berlin", "03:30"],
    ["datetime", "2026-03-01T12:00:00Z", "ja", "Asia/Tokyo", "2026年3月1日 21:00"],
  ])("formats %s of %s in %s, %s", (filter, at, locale, timeZone, expected) => {
    expect(render(`{{data.at|${filter}}}`, { at }, { locale, timeZone })).toBe(expected);
  });

  it.each(["2026-02-30", "2026-03-01T12:00:00", "03/01/2026", 1772366400])("does not guess at %j", (at) => {
    expect(thrown(() => render("{{data.at|date}}", { at }))).toMatchObject({ reason: "render_failed" });
  });
});

it("formats numbers without rounding them", () => {
  expect(render("{{data.a|number}} {{data.b|number}}", { a: 1234.56789, b: "0.5" }, { locale: "de" })).toBe(
    "1.234,56789 0,5",
  );
  expect(() => render("{{data.a|number}}", { a: "many" })).toThrow("data.a must be a number");
});

it("has defaults, checks links and encodes parts of a URL", () => {
  expect(render("{{recipient.name|default:dear customer}} {{data.n|number|default:-}}", { n: 0 })).toBe(
    "dear customer 0",
  );
  expect(render("?q={{data.q|urlencode}}", { q: "a&b #1" })).toBe("?q=a%26b%20%231");
  expect(() => render("{{data.url|link}}", { url: "javascript:alert(1)" })).toThrow("must be an http or https URL");
});

describe("in an SMS", () => {
  const sms = (text: string, data: Record<string, unknown>, locale: string) =>
    compileTemplate({ sms: { text } }).renderSms(context({ data, locale }));

  it.each([
    ["EUR", "fr", "1 234,56 €"],
    ["JPY", "ja", "¥123,456"],
    ["INR", "en-IN", "INR 1,234.56"],
    ["PLN", "pl", "1234,56 PLN"],
  ])("writes %s plainly in %s", (currency, locale, text) => {
    expect(sms("{{data.n|money}}", { n: 123456, currency }, locale)).toEqual({ text, encoding: "gsm7", segments: 1 });
  });

  it("writes a date in figures only when its words need UCS-2", () => {
    expect(sms("{{data.at|date}}", { at: "2026-03-01" }, "fr").text).toBe("1 mars 2026");
    expect(sms("{{data.at|date}}", { at: "2026-08-01" }, "fr").text).toBe("01/08/2026");
  });

  it.each("en de-CH fr es ja ko zh-TW ar-EG fa he hi bn th ru bg sv tr my".split(" "))(
    "keeps every currency, number and date to GSM-7 in %s",
    (locale) => {
      const text =
        "{{#data.all}}{{n|money}}{{/data.all}} {{data.n|number}} {{#event.occurredAt}}{{.|date:full}} {{.|time}} {{.|datetime}}{{/event.occurredAt}}";
      const all = currencyCodes.codes().map((currency) => ({ currency, n: -123456789 }));
      expect(sms(text, { all, n: -12345.6 }, locale).encoding).toBe("gsm7");
    },
  );

  it("leaves the user's own text as it is", () => {
    const name = "李\u00a0￥₹";
    expect(sms("{{data.name}} {{data.n|money:INR}}", { name, n: 100 }, "en").text).toBe(`${name} INR 1.00`);
  });
});
