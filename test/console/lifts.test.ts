import { chromium } from "playwright-core";
import { expect, it, onTestFinished } from "vitest";
import { describeWith, requireProgram } from "../support/programs.js";
import { ADMIN_KEY, emailOf, openShop } from "../support/shop.js";

describeWith("chromium", "the console", () => {
  it("tells support when a provider would not lift a suppression", async () => {
    const shop = await openShop({ sms: false });
    shop.postmark.suppress(emailOf(1), "complaint");
    await shop.client.suppressions.add({ channel: "email", address: emailOf(1), reason: "complaint" });
    const browser = await chromium.launch({ executablePath: requireProgram("chromium") });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(shop.url);
    await page.getByLabel("API key").fill(ADMIN_KEY);
    await page.keyboard.press("Enter");

    await page.getByRole("link", { name: "Suppressions" }).click();
    await page.getByRole("button", { name: "Lift" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Lift" }).click();
    await expect.poll(() => page.getByRole("main").innerText()).toMatch(/Not lifted at postmark: .*required authority/);
  });
});
