import { expect, it } from "vitest";
import { describeWith } from "../support/programs.js";
import { customer, emailOf, openShop, order, range } from "../support/shop.js";
import { button, seriousViolations, withBrowser } from "./browser.js";

const SCRIPT = `<img src=x onerror="top.hacked=1"><script>top.hacked=1</script>`;
const APPROVAL = { approvedBy: SCRIPT, reason: SCRIPT };

describeWith("chromium", "the console", () => {
  const signIn = withBrowser();

  it("lets support find an order by a mistyped email, and send it to the right one", async () => {
    const shop = await openShop();
    shop.postmark.failRecipient("ada@exmaple.com", "hard_bounce");
    await shop.record(order(1, { recipients: [customer(1, { email: "ada@exmaple.com" })] }), order(2));
    await shop.settled();
    const page = await signIn(shop, "support");

    await page.keyboard.press("/");
    await page.keyboard.type("Ada@exmaple.com\n");
    await page.getByRole("link", { name: "order-1" }).press("Enter");
    const answer = page.getByRole("listitem").filter({ hasText: "The email to" });
    await answer.getByText(/failed at .*the address does not exist/).waitFor();
    await page.frameLocator("iframe").getByText("Pro plan").waitFor();
    await button(answer, "Send again").press("Enter");
    const dialog = page.getByRole("dialog");
    await dialog.getByText(/Failed: .*suppressed/).waitFor();
    expect(await button(dialog, "Send").isDisabled()).toBe(true);
    expect(await seriousViolations(page)).toEqual([]);
    await dialog.getByLabel("Send to").fill("ada@example.com");
    await dialog.getByLabel("Approved by").fill("Sam");
    await dialog.getByLabel("Reason").fill("Mistyped at checkout");
    await button(dialog, "Send").click();

    await answer.getByText("The email to ada@example.com was delivered").waitFor();
    expect(shop.postmark.receivedBy("ada@example.com")).toHaveLength(1);
    expect((await shop.client.audit.list({ action: "task.replay" })).items).toMatchObject([
      { keyName: "support", approvedBy: "Sam" },
    ]);
    expect(page.troubles).toEqual([]);
  });

  it("says what a cancel stopped, and what had already left", async () => {
    const shop = await openShop({ sms: false });
    const sendAt = new Date(Date.now() + 3_600_000).toISOString();
    await shop.record(range(1, 3).map((n) => order(n, { batch: "news", ...(n > 1 && { sendAt }) })));
    await expect.poll(() => shop.counts()).toEqual({ email: { delivered: 1, queued: 2 } });
    const page = await signIn(shop);
    await page.goto("/batch?id=news");
    await button(page, "Cancel").click();
    const dialog = page.getByRole("dialog");
    await dialog.getByRole("textbox").fill("Sent by mistake");
    await button(dialog, "Cancel the batch").click();
    await page.getByText("Cancelled news: 2 tasks stopped, 1 had already left").waitFor();
    expect(await shop.counts()).toEqual({ email: { delivered: 1, cancelled: 2 } });
  });

  it("lets the on-call find a paused provider, resume it and watch the queue drain", async () => {
    const shop = await openShop();
    await shop.client.levers.pause({ scope: "provider", key: "postmark", reason: "maintenance" });
    await shop.record(range(1, 50).map((n) => order(n)));
    const page = await signIn(shop);
    const queue = page.getByRole("listitem", { name: "Dispatch Email" });
    await queue.getByText("50 waiting").waitFor();
    await page.getByText("An operator paused the provider postmark").waitFor();

    await button(page, "Resume").click();
    await button(page.getByRole("dialog"), "Resume").click();
    await queue.getByText("0 waiting", { exact: true }).waitFor();
    await page.getByText("Healthy").waitFor();
    await shop.settled();
    expect(shop.postmark.received).toHaveLength(50);
    expect(page.troubles).toEqual([]);
  });

  it("resolves a held task, from a count and through a filter that is kept in the URL", async () => {
    const shop = await openShop({ email: ["smtp"], sms: false });
    shop.smtp.failRecipient(emailOf(2), "accept_then_reset");
    await shop.record(range(1, 3).map((n) => order(n, { batch: "a/b 100%" })));
    await shop.until("order-2", "email", { reason: "held_for_operator" });
    const page = await signIn(shop, "support");
    await page.getByRole("link", { name: "Batches" }).click();
    await page.getByRole("link", { name: "a/b 100%" }).click();
    await page.getByRole("link", { name: "1 Uncertain" }).click();
    await page.reload();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Export CSV" }).click(),
    ]);
    expect((await (await download.createReadStream()).toArray()).join("").trim().split("\n")).toHaveLength(2);
    await button(page, "Resolve").click();
    await button(page, "Settle as sent").click();
    await page.getByText("No task matches").waitFor();
    expect([await shop.counts(), shop.smtp.received.length]).toEqual([{ email: { handed_off: 3 } }, 3]);
  });

  it("shows how to send a first receipt, offers a reader no change, and says when the server is gone", async () => {
    const shop = await openShop();
    const page = await signIn(shop, "read");
    await page.getByText("counterfoil send --email").waitFor();
    await shop.record(order(1));
    await shop.settled();
    for (const [path, shown] of [
      ["/story?event=order-1&recipient=cus_1", "was delivered"],
      ["/suppressions", "No suppressions"],
      ["/keys", "needs an admin key"],
      ["/providers", "postmark"],
    ]) {
      await page.goto(path);
      await page.getByText(shown).first().waitFor();
      expect(
        await page
          .getByRole("main")
          .getByRole("button", { name: /Send|Pause|Limits|Suppress|Create/ })
          .count(),
      ).toBe(0);
    }
    await shop.server.stop();
    await page.getByText("Not updated since").waitFor();
  });

  it.each([
    ["light, on a desktop", { colorScheme: "light" }],
    ["dark, on a phone", { colorScheme: "dark", viewport: { width: 360, height: 740 } }],
  ])("shows script as text on every screen, and passes axe: %s", { timeout: 300_000 }, async (_, options) => {
    const shop = await openShop({ email: ["smtp"] });
    const { client } = shop;
    const recipient = customer(1, { id: SCRIPT, name: SCRIPT });
    shop.smtp.refuse({ stage: "rcpt", to: emailOf(1), reply: `550 5.1.1 ${SCRIPT}` });
    const email = {
      subject: "{{recipient.name}}",
      text: "{{data.note}}",
      html: "<p>{{recipient.name}}</p>{{{data.note}}}",
    };
    await client.templates.put(SCRIPT, { email, sms: { text: "{{data.note}}" } });
    await client.recipients.put(SCRIPT, { name: SCRIPT });
    await shop.record({ id: SCRIPT, type: SCRIPT, batch: SCRIPT, recipients: [recipient], data: { note: SCRIPT } });
    await shop.settled();
    await client.suppressions.add({ channel: "email", address: emailOf(9), reason: SCRIPT });
    await client.levers.pause({ scope: "batch", key: SCRIPT, ...APPROVAL });
    await client.rollout.set({ type: SCRIPT, percent: 50 });
    const page = await signIn(shop, "admin", options);

    const id = encodeURIComponent(SCRIPT);
    const plain = [
      "/",
      "/providers",
      "/batches",
      "/tasks",
      "/failures",
      "/suppressions",
      "/templates",
      "/rollout",
      "/audit",
    ];
    const byId = [
      "/batch?id=",
      "/event?id=",
      "/recipient?id=",
      "/search?q=",
      "/template?type=",
      `/story?event=${id}&recipient=`,
    ];
    for (const path of [...plain, "/keys", ...byId.map((start) => start + id)]) {
      await page.goto(path);
      await page
        .getByRole("main")
        .getByText(path === "/keys" ? "Admin: everything" : SCRIPT)
        .first()
        .waitFor();
      await expect.poll(() => page.getByRole("status", { name: "Loading" }).count()).toBe(0);
      const seen = await page.evaluate(() => ({
        injected: document.querySelectorAll("main img, main script").length,
        width: document.documentElement.scrollWidth,
      }));
      expect({ path, ...seen }).toEqual({ path, injected: 0, width: page.viewportSize().width });
      expect(await seriousViolations(page)).toEqual([]);
    }
    // The template lets the data in unescaped, so here only the frame stands in its way.
    await page.frameLocator("iframe").getByText(SCRIPT).waitFor();
    expect(await page.frameLocator("iframe").locator("img").count()).toBe(1);
    expect(await page.evaluate(() => window.hacked)).toBeUndefined();
    expect(page.troubles.filter((trouble) => !/img-src|inline event handler/.test(trouble))).toEqual([]);
  });
});
