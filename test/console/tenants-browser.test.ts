import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, it } from "vitest";
import { describeWith } from "../support/programs.js";
import { customer, emailOf, openShop, order } from "../support/shop.js";
import { button, seriousViolations, withBrowser } from "./browser.js";

const SCRIPT = `<img src=x onerror="top.hacked=1">`;

describeWith("chromium", "the console with tenants", () => {
  const signIn = withBrowser();
  let shop;
  beforeAll(async () => {
    shop = await openShop({ sms: false, keep: true, config: { guard: { allow: ["@example.com"] } } });
  });
  afterAll(() => shop?.close());

  it("takes the operator from one tenant to two, and keeps each one's orders apart", async () => {
    const page = await signIn(shop, undefined, { path: "/tasks" });
    const switcher = page.getByRole("navigation", { name: "Tenants" });
    expect(await switcher.count()).toBe(0);
    await page.getByRole("link", { name: "Tenants" }).click();
    await button(page, "Add a tenant").click();
    const dialog = page.getByRole("dialog");
    await dialog.getByLabel("Id", { exact: true }).fill("teapots");
    await dialog.getByLabel("Name").fill(SCRIPT);
    await dialog.getByLabel("Sender domains").fill("teapots.example, mail.teapots.example");
    await button(dialog, "Add").click();
    await page.getByRole("row").filter({ hasText: "teapots" }).getByText(SCRIPT).waitFor();
    expect((await shop.client.tenants.get("teapots")).senderDomains).toHaveLength(2);
    await shop.record(order(1), order(1, { tenant: "teapots", recipients: [customer(1, { email: emailOf(2) })] }));
    await expect.poll(() => shop.postmark.received.length).toBe(2);
    expect(await seriousViolations(page)).toEqual([]);

    await page.getByRole("searchbox", { name: "Search" }).fill("order-1");
    await page.keyboard.press("Enter");
    await expect.poll(() => page.getByRole("table").getByRole("link", { name: "order-1" }).count()).toBe(2);
    await page.getByRole("row").filter({ hasText: "teapots" }).getByRole("link", { name: "order-1" }).click();
    await page.getByText(`The email to ${emailOf(2)}`).waitFor();
    await page.getByRole("link", { name: "Tasks" }).click();
    expect(page.url()).toBe(`${shop.url}/tasks?tenant=teapots`);
    const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Export CSV").click()]);
    expect(readFileSync(await download.path(), "utf8").match(/customer\d@example.com/g)).toEqual([emailOf(2)]);

    await button(switcher, "Tenant: teapots").press("Enter");
    await switcher.getByRole("link", { name: "default" }).waitFor();
    expect(await seriousViolations(page)).toEqual([]);
    await switcher.getByRole("link", { name: "default" }).press("Enter");
    await page.getByRole("table").getByText(emailOf(1)).waitFor();
    expect(await page.getByText(emailOf(2)).count()).toBe(0);
    expect(page.troubles).toEqual([]);
  });

  it("lets a merchant's own key change its brand, and shows it nothing of the installation", async () => {
    await shop.client.tenants.put("kettles", { name: "Kettles", senderDomains: ["kettles.example"] });
    const page = await signIn(shop, "admin", { tenant: "kettles" });
    const refused = [];
    page.on("response", (response) => response.status() === 403 && refused.push(response.url()));
    await page.getByText("kettles.example").waitFor();
    const menu = page.getByRole("navigation", { name: "Screens" }).getByRole("link");
    const screens = (await menu.allInnerTexts()).map((text) => text.trim());
    expect(screens.join()).toBe(
      "Overview,Batches,Tasks,Failures,Deliverability,Search,Suppressions,Templates,Brands,Keys,Audit log",
    );
    for (const name of screens) {
      await menu.filter({ hasText: name }).click();
      await page.getByRole("heading", { name, level: 1 }).waitFor();
      await expect.poll(() => page.getByRole("status", { name: "Loading" }).count()).toBe(0);
      expect(await page.getByRole("main").innerText()).toContain("The guard is on");
      expect(await page.locator("body").innerText()).not.toMatch(/teapots|order-1|postmark/i);
    }
    expect(refused).toEqual([]);

    await menu.filter({ hasText: "Brands" }).click();
    await page.getByLabel("Name").fill("Copper Kettles");
    await page.getByLabel("Legal footer").fill("VAT GB123");
    await page.frameLocator("iframe").getByText("VAT GB123").waitFor();
    await page.getByLabel("From", { exact: true }).fill("orders@teapots.example");
    await button(page, "Save").click();
    await page.locator("form").getByRole("alert").waitFor();
    await page.getByLabel("From", { exact: true }).fill("orders@kettles.example");
    await button(page, "Save").click();
    await page.getByText("Saved the brand default").waitFor();
    expect(await seriousViolations(page)).toEqual([]);
    await shop.record(order(3, { tenant: "kettles" }));
    await expect
      .poll(() => shop.postmark.receivedBy(emailOf(3)))
      .toMatchObject([{ from: "orders@kettles.example", text: expect.stringContaining("Copper Kettles") }]);

    for (const path of ["/providers", "/tasks?tenant=teapots"]) {
      await page.goto(path);
      await page.getByText("Your key is only for the tenant kettles").waitFor();
    }
    expect(page.troubles).toEqual([]);
  });

  it("shows another tenant's refusals and failures, and warns before lifting what holds for all", async () => {
    await shop.client.tenants.put("spoons");
    shop.postmark.failRecipient(emailOf(7), "hard_bounce");
    await shop.record(order(7, { tenant: "spoons" }));
    await shop.client.events.recordMany([order(8, { tenant: "spoons", recipients: "nobody" })]);
    await expect.poll(async () => (await shop.client.suppressions.list()).items).toHaveLength(1);

    const page = await signIn(shop, undefined, { path: "/search?q=order-8" });
    await page.getByText("An event of spoons with this id was refused").waitFor();
    await page.goto("/failures?within=all");
    await page.getByRole("link", { name: "order-7" }).click();
    await page.getByText(`The email to ${emailOf(7)}`).waitFor();
    await page.getByRole("link", { name: "Suppressions", exact: true }).click();
    await button(page, "Lift").click();
    await page.getByRole("dialog").getByText("is lifted for them all").waitFor();
    expect(page.troubles).toEqual([]);
  });

  it("leads from a finding to the tasks that its command lists, in every tenant", async () => {
    const config = { providers: { smtp: { returnPath: "bounces@acme.example" } } };
    const relayed = await openShop({ email: ["smtp"], sms: false, config });
    await relayed.client.tenants.put("forks");
    await relayed.record(order(1), order(2, { tenant: "forks" }), order(3, { recipients: [{ id: "no-address" }] }));
    await relayed.settled();

    const page = await signIn(relayed);
    await page.getByRole("link", { name: "See the tasks" }).click();
    const orders = page.getByRole("link", { name: /^order-/ });
    await expect.poll(async () => (await orders.allInnerTexts()).sort()).toEqual(["order-1", "order-2"]);
    expect(page.troubles).toEqual([]);
  });

  it("pauses a tenant, and erases it once its id has been typed", async () => {
    await shop.client.tenants.put("leaving");
    const page = await signIn(shop, undefined, {
      path: "/tenants?start=leav",
      colorScheme: "dark",
      viewport: { width: 360, height: 740 },
    });
    const dialog = page.getByRole("dialog");
    await button(page, "Pause").click();
    await button(dialog, "Pause").click();
    await button(page, "Resume").waitFor();
    expect((await shop.client.levers.get()).pauses).toMatchObject([{ scope: "tenant", key: "leaving" }]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await button(page, "Erase").click();
    expect(await button(dialog, "Erase for good").isDisabled()).toBe(true);
    await dialog.getByLabel("Type the tenant's id").fill("leaving");
    await button(dialog, "Erase for good").click();
    await expect.poll(async () => (await shop.request("GET", "/v1/tenants/leaving")).status).toBe(404);
  });
});
