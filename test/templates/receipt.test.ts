import { readFileSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import { chromium } from "playwright-core";
import { expect, it, onTestFinished } from "vitest";
import { compileTemplate } from "../../src/templates/compile.js";
import { readBuiltInTemplates } from "../../src/templates/folder.js";
import { describeWith, requireProgram } from "../support/programs.js";
import { context, email } from "./support.js";

const definition = (await readBuiltInTemplates()).get("order.settled") ?? {};
const receipt = compileTemplate(definition);
const full = JSON.parse(readFileSync("templates/order.settled/sample.json", "utf8")).data;
const least = { orderId: "1001", currency: "USD", total: 4200 };
const brand = { name: "Acme Coffee", color: "#ffd400", supportEmail: "help@acme.example" };
const LOCALES = ["en", "de", "es", "fr", "ja"];

it("writes a whole receipt as plain text", () => {
  expect(email(receipt, { data: full, brand, recipient: { id: "1", name: "Ada" } }).text).toBe(`Hello Ada,

Thank you for your order. We have received your payment.

Order: 1001
Date: March 1, 2026
Payment method: Visa 4242

Pour-over kettle × 1: €59.00
House blend, 250 g × 2: €24.00

Subtotal: €83.00
Discount: -€8.00
Shipping: €0.00
Tax: €14.25
Total paid: €89.25

View receipt online: https://shop.example/orders/1001

Questions about your order? Write to help@acme.example

Acme Coffee
`);
});

const business = JSON.parse(readFileSync("templates/order.settled/sample.business.json", "utf8")).data;

it("writes a receipt that a business can file", () => {
  const { text, html } = email(receipt, { data: business, locale: "de", brand: { legal: "USt-IdNr. DE999" } });
  expect(text.replaceAll("\u00a0", " ")).toContain(`Datum: 1. März 2026
Rechnungsnummer: 2026-0042
Ihre Steuer-ID: DE123456789

Pour-over kettle, Black, 0.9 l × 1: 59,50 €
House blend, 250 g × 2 (je 10,70 €): 21,40 €

Gesamt: 80,90 €
Enthält 10,90 € Steuer
VAT 19 %: 9,50 €
VAT 7 %: 1,40 €

Rechnungsadresse
Example Café GmbH
Musterstraße 12
10115 Berlin
Germany

Lieferadresse
Ada Lindqvist
`);
  for (const shown of ["2026-0042", "DE123456789", "Black, 0.9 l", "je 10,70", "9,50", "10115 Berlin", "DE999"]) {
    expect(html).toContain(shown);
  }
});

it("shows tax lines in place of the tax that is added to the prices", () => {
  const { text, html } = email(receipt, { data: { ...least, tax: 700, taxLines: [{ name: "GST", amount: 700 }] } });
  expect(text).toMatch(/\n\nGST: \$7.00\nTotal paid/);
  expect(html.match(/\$7\.00/g)).toHaveLength(1);
});

it("reads as before with an address in a shape that it does not know", () => {
  const data = { ...full, billingAddress: "1 Main St", shippingAddress: { street: "1 Main St", city: "Portland" } };
  expect(email(receipt, { data })).toEqual(email(receipt, { data: full }));
});

it("turns round for a right-to-left translation, and not for a reader who gets the English", () => {
  const hebrew = compileTemplate({ ...definition, locales: { he: { phrases: { title: "הקבלה שלך" } } } });
  const layoutOf = ({ html }) => /<html lang="(\w+)" dir="(\w+)".*<th scope="row" align="(\w+)"/s.exec(html).slice(1);
  expect(layoutOf(email(hebrew, { data: full, locale: "he-IL" }))).toEqual(["he", "rtl", "right"]);
  expect(layoutOf(email(hebrew, { data: full, locale: "ar" }))).toEqual(["en", "ltr", "left"]);
});

it.each([undefined, null, []])("needs no brand, name or items (%j)", (items) => {
  const sent = email(receipt, { data: { ...least, total: 0, items } });
  expect(sent.subject).toBe("Your receipt for order 1001");
  expect(sent.text).toMatch(/^Hello,\n.*2026\n\nTotal paid: \$0.00\n$/s);
  expect(sent.html).toContain("<b>$0.00</b>");
});

it.each(["name", "amount"])("does not show an outer %s for an item that lacks one", (field) => {
  const items = [{ name: "Kettle", quantity: 1, amount: 1, [field]: undefined }];
  const data = JSON.parse(JSON.stringify({ ...least, name: "Outer", amount: 9, items }));
  expect(() => email(receipt, { data, brand, recipient: { id: "1", name: "Ada" } })).toThrow(
    `${field} (in data.items) is missing`,
  );
});

it("translates every phrase, over one copy of the markup", () => {
  expect(receipt.locales).toEqual(LOCALES);
  for (const variant of Object.values(definition.locales ?? {})) {
    expect(Object.keys(variant)).toEqual(["phrases"]);
    expect(Object.keys({ ...variant.phrases, colon: "" })).toEqual(Object.keys(definition.phrases ?? {}));
  }
});

it.each(LOCALES)("fits a UUID order id in one SMS segment, and stays compact, in %s", (locale) => {
  const orderId = "3f2b8c1e-7a4d-4e6f-9b0a-5c1d2e3f4a5b";
  const given = context({ data: { ...full, orderId, currency: locale === "ja" ? "JPY" : "INR" }, brand, locale });
  expect(receipt.renderSms(given)).toEqual({
    text: expect.stringContaining(orderId),
    encoding: locale === "ja" ? "ucs2" : "gsm7",
    segments: 1,
  });
  expect(Buffer.byteLength(email(receipt, given).html)).toBeLessThan(4096);
  expect(Buffer.byteLength(JSON.stringify(receipt.renderEmail(given).html))).toBeLessThan(512);
});

describeWith("chromium", "the receipt in a browser", () => {
  it("fits a phone and a desktop in each language, keeps text as text, and is accessible", async () => {
    const browser = await chromium.launch({ executablePath: requireProgram("chromium") });
    onTestFinished(() => browser.close());
    const page = await (await browser.newContext()).newPage();
    const name = `<img src=x> "O'Brien" & ${"Sons".repeat(30)}`;
    const data = { ...full, orderId: "x".repeat(80), items: [{ name, quantity: 1, amount: 1 }] };
    for (const locale of LOCALES) {
      await page.setContent(email(receipt, { data, brand, locale, links: { unsubscribe: "https://a.example" } }).html);
      for (const width of [320, 1280]) {
        await page.setViewportSize({ width, height: 800 });
        expect(await page.evaluate("document.documentElement.scrollWidth"), locale).toBe(width);
      }
      expect(await page.locator("html").getAttribute("lang")).toBe(locale);
      expect(await page.locator("body").innerText()).toContain(name);
    }
    const { violations } = await new AxeBuilder({ page }).withTags(["wcag2a", "wcag2aa"]).analyze();
    expect(violations.map(({ id }) => id)).toEqual([]);
  });
});
