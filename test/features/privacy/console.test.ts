import { chromium } from "playwright-core";
import { expect, it, onTestFinished } from "vitest";
import { describeWith, requireProgram } from "../../support/programs.js";
import { ADMIN_KEY, openShop } from "../../support/shop.js";

describeWith("chromium", "consent in the console", () => {
  it("warns of an unknown category, names ids that share an address, and lifts an erased suppression", async () => {
    const shop = await openShop({ roles: ["api"] });
    const address = "ada@example.com";
    for (const id of ["ada", "guest-7"]) await shop.client.recipients.put(id, { email: address });
    for (const stream of ["offers", "news"]) await shop.client.suppressions.add({ channel: "email", address, stream });
    const browser = await chromium.launch({ executablePath: requireProgram("chromium") });
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ baseURL: shop.url });
    const dialog = page.getByRole("dialog");
    const press = (within, name) => within.getByRole("button", { name, exact: true }).click();
    await page.goto("/recipient?id=ada");
    await page.getByLabel("API key").fill(ADMIN_KEY);
    await page.keyboard.press("Enter");

    await press(page, "Change preferences");
    await dialog.getByLabel("Category", { exact: true }).fill("nwes");
    await dialog.getByLabel("That category").selectOption("off");
    await press(dialog, "Save");
    await dialog.getByText(/No setting or template has the category "nwes"/).waitFor();
    await press(dialog, "Back");

    await press(page, "Erase");
    await dialog.getByRole("link", { name: "guest-7" }).waitFor();
    expect((await shop.client.recipients.get("ada")).erasedAt).toBeNull();

    for (const id of ["ada", "guest-7"]) await shop.client.recipients.erase(id);
    await page.goto("/suppressions");
    await press(page.getByRole("row").filter({ hasText: "Stream news" }), "Lift");
    await dialog.getByLabel(/Why|Reason/).fill("She asked");
    await dialog.getByLabel("The address that was erased").fill("bob@example.com");
    await press(dialog, "Lift");
    await dialog.getByText("This suppression is not for that address").waitFor();
    await dialog.getByLabel("The address that was erased").fill("Ada@example.com");
    await press(dialog, "Lift");
    await page.getByText("Lifted the suppression").waitFor();
    expect((await shop.client.suppressions.list()).items).toMatchObject([{ address: null, stream: "offers" }]);
  });
});
