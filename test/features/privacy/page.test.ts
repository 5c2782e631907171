import { AxeBuilder } from "@axe-core/playwright";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, it } from "vitest";
import { describeWith, requireProgram } from "../../support/programs.js";
import { order } from "../../support/shop.js";
import { openNoticeShop } from "./support.js";

const PHONE = { width: 320, height: 640 };

describeWith("chromium", "a recipient's pages in a browser", () => {
  let shop;
  let browser;
  const linksOf = (recipientId) =>
    shop.server.services.links.for({ tenant: "default", recipientId, category: "news" }, true);

  beforeAll(async () => {
    const brand = { name: "O'Brien & Sons <Ltd>", color: "#ffdd00", supportEmail: "help@acme.example" };
    shop = await openNoticeShop({ keep: true, config: { brand } });
    browser = await chromium.launch({ executablePath: requireProgram("chromium") });
    await shop.record(order(1), order(2));
    await shop.settled();
  });
  afterAll(async () => {
    await browser?.close();
    await shop?.close();
  });

  it("unsubscribes and changes preferences by keyboard, on a phone, without JavaScript", async () => {
    const page = await browser.newPage({ viewport: PHONE, javaScriptEnabled: false, locale: "en-GB" });
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await page.goto(linksOf("cus_1").unsubscribe);
    expect(await page.locator("header").textContent()).toBe("O'Brien & Sons <Ltd>");
    await press("Tab", "Enter");
    await page.getByText("You will no longer receive “News & offers”.").waitFor();

    await press("Tab", "Enter");
    await page.waitForURL(/\/preferences\//);
    expect(await page.getByLabel("News & offers").isChecked()).toBe(false);
    await press("Tab", "Space", "Tab", "Tab", "Space", "Tab", "Enter");
    await page.getByRole("status").waitFor();
    expect(await page.getByLabel("Text messages").isChecked()).toBe(false);

    const { consentChanges } = await shop.client.recipients.get("cus_1");
    expect(consentChanges.map(({ source, change }) => [source, change])).toEqual([
      ["preference_page", { sms: false, categories: { news: true } }],
      ["unsubscribe_page", { categories: { news: false } }],
    ]);
  });

  it("passes axe, keeps its styles and never scrolls sideways", async () => {
    const page = await (await browser.newContext({ viewport: PHONE, locale: "de-DE" })).newPage();
    const { preferences, unsubscribe } = linksOf("cus_2");
    for (const url of [`${preferences}?saved`, unsubscribe, `${unsubscribe}x`]) {
      await page.goto(url);
      expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
      const seen = await page.evaluate(() => ({
        width: document.documentElement.scrollWidth,
        stripe: getComputedStyle(document.querySelector("main")).borderTopColor,
      }));
      expect(seen).toEqual({ width: PHONE.width, stripe: "rgb(255, 221, 0)" });
    }
  });
});
