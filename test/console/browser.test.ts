import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { SCOPE_MEANINGS } from "../../src/features/keys/scopes.js";
import { describeWith } from "../support/programs.js";
import { customer, emailOf, openShop, order, range } from "../support/shop.js";
import { button, DESKTOP, openScreen, seriousViolations, withBrowser } from "./browser.js";

const SCRIPT = `<img src=x onerror="top.hacked=1"><script>top.hacked=1</script>`;
const APPROVAL = { approvedBy: SCRIPT, reason: SCRIPT };

const PHONE = { width: 360, height: 740 };
/** The rules of axe whose verdict can change with the colours, or with what a narrow screen hides. */
const BY_APPEARANCE = [
  "color-contrast",
  "link-in-text-block",
  "scrollable-region-focusable",
  "link-name",
  "button-name",
];

describeWith("chromium", "the console", () => {
  const signIn = withBrowser();
  let shop;

  describe("with providers that confirm", () => {
    beforeAll(async () => {
      shop = await openShop({ keep: true });
    });
    afterAll(() => shop?.close());

    it("shows how to send a first receipt, and offers a reader no change", async () => {
      const page = await signIn(shop, "read");
      await page.getByText("counterfoil send --email").waitFor();
      await shop.record(order(0));
      await page.getByRole("list", { name: "Email today" }).getByText("1 Delivered").waitFor();
      for (const [path, shown] of [
        ["/story?event=order-0&recipient=cus_0", "was delivered"],
        ["/suppressions", "No suppressions"],
        ["/keys", "needs an admin key"],
        ["/providers", "postmark"],
      ]) {
        await openScreen(page, path);
        const main = page.getByRole("main");
        await main.getByText(shown).first().waitFor();
        expect(await main.getByRole("button", { name: /Send|Pause|Limits|Suppress|Create/ }).count()).toBe(0);
      }
    });

    it("lets support find an order by a mistyped email, and send it to the right one", async () => {
      shop.postmark.failRecipient("ada@exmaple.com", "hard_bounce");
      await shop.record(order(1, { recipients: [customer(1, { email: "ada@exmaple.com" })] }), order(2));
      await shop.settled();
      const page = await signIn(shop, "support", { path: "/tasks" });

      await page.keyboard.press("/");
      await page.keyboard.type("Ada@exmaple.com\n");
      await page.waitForURL(/search/);
      await expect.poll(() => page.getByRole("link", { name: "order-1" }).count()).toBe(1);
      await page.getByRole("link", { name: "order-1" }).press("Enter");
      const answer = page.getByRole("listitem").filter({ hasText: "The email to" });
      await answer.getByText(/failed at .*the address does not exist/).waitFor();
      await page.frameLocator("iframe").getByText("Pro plan").waitFor();
      expect(await answer.getByRole("link", { name: "See the suppression" }).getAttribute("href")).toBe(
        "/suppressions?channel=email&address=ada%40exmaple.com",
      );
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
      await page.getByLabel("Email version").selectOption("Earlier message 1");
      await page.getByText("To ada@exmaple.com, attempt 1", { exact: true }).waitFor();
      expect(shop.postmark.receivedBy("ada@example.com")).toHaveLength(1);
      expect((await shop.client.audit.list({ action: "task.replay" })).items).toMatchObject([
        { keyName: "support", approvedBy: "Sam" },
      ]);
      expect(page.troubles).toEqual([]);
    });

    it("says what a cancel stopped, and when a provider would not lift a suppression", async () => {
      const sendAt = new Date(Date.now() + 3_600_000).toISOString();
      const news = { batch: "news", channels: ["email"] };
      await shop.record(range(11, 13).map((n) => order(n, { ...news, ...(n > 11 && { sendAt }) })));
      const page = await signIn(shop, undefined, { path: "/batch?id=news" });
      await page.locator(".badge", { hasText: "Scheduled" }).waitFor();
      await button(page, "Cancel").click();
      const dialog = page.getByRole("dialog");
      await dialog.getByRole("textbox").fill("Sent by mistake");
      await button(dialog, "Cancel the batch").click();
      await page.getByText("Cancelled news: 2 tasks stopped, 1 had already left").waitFor();
      expect((await shop.client.batches.get("news")).counts).toEqual({ email: { delivered: 1, cancelled: 2 } });
      // The button that opened the dialog goes, and the focus must not go with it.
      await button(page, "Cancel").waitFor({ state: "detached" });
      expect(await page.evaluate(() => document.activeElement.closest("main") !== null)).toBe(true);

      shop.postmark.suppress(emailOf(14), "complaint");
      await shop.client.suppressions.add({ channel: "email", address: emailOf(14), reason: "complaint" });
      await openScreen(page, "/suppressions?reason=complaint");
      await button(page, "Lift").click();
      await button(dialog, "Lift").click();
      await page.getByText(/Not lifted at postmark: .*required authority/).waitFor();
    });

    it("lets the on-call see what a pause holds, resume it, and change a limit beside a colleague", async () => {
      const sentBefore = shop.postmark.received.length;
      await shop.client.levers.pause({ scope: "provider", key: "postmark", reason: "maintenance" });
      await shop.client.alerts.silence({ duration: "1h", reason: "maintenance" });
      await shop.record(range(101, 151).map((n) => order(n, { channels: ["email"] })));
      const page = await signIn(shop);
      await page.getByText("All alerts are silenced").waitFor();
      const queue = page.getByRole("listitem", { name: "Dispatch Email" });
      await queue.getByText("not moving").waitFor();
      await queue.getByRole("link", { name: "51 waiting" }).click();
      await button(page, "Show more").click();
      await page.getByText("These rows no longer refresh").waitFor();
      await expect.poll(() => page.locator("tbody tr").count()).toBe(51);

      await openScreen(page, "/providers");
      await page.getByRole("region", { name: "postmark" }).getByText("Paused by an operator").waitFor();

      await openScreen(page, "/");
      await page.getByText("An operator paused the provider postmark").waitFor();
      // It is visible only if the finding's details start open.
      await page.getByText("counterfoil resume provider postmark").waitFor();
      await button(page, "Resume").click();
      const dialog = page.getByRole("dialog");
      await button(dialog, "Resume").click();
      await queue.getByText("0 waiting", { exact: true }).waitFor();
      await page.getByText("Healthy").waitFor();
      await shop.settled();
      expect(shop.postmark.received).toHaveLength(sentBefore + 51);

      await openScreen(page, "/providers");
      await button(page.getByRole("region", { name: "postmark" }), "Limits").click();
      await dialog.getByLabel("Requests at once").fill("3");
      await shop.client.levers.limit("postmark", { ratePerSecond: 0.04 });
      await button(dialog, "Change").click();
      await page.getByText("Changed the limits").waitFor();
      await page.getByText("0.04/s", { exact: true }).waitFor();
      const [postmark] = (await shop.client.levers.get()).providers;
      expect(postmark).toMatchObject({ ratePerSecond: { value: 0.04 }, concurrency: { value: 3 } });
      expect(page.troubles).toEqual([]);
    });
  });

  describe("with a mail server", () => {
    beforeAll(async () => {
      shop = await openShop({ email: ["smtp"], keep: true });
    });
    afterAll(() => shop?.close());

    it("resolves a held task, from a count and through a filter that is kept in the URL", async () => {
      shop.smtp.failRecipient(emailOf(2), "accept_then_reset");
      await shop.record(range(1, 3).map((n) => order(n, { batch: "a/b 100%", channels: ["email"] })));
      await shop.until("order-2", "email", { reason: "held_for_operator" });
      const page = await signIn(shop, "support", { path: "/batches" });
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

    it("does not resolve an attempt that a colleague made while the dialog was open", async () => {
      shop.smtp.failNext("accept_then_reset", 2);
      await shop.record(order(4, { channels: ["email"] }));
      const { id } = await shop.until("order-4", "email", { reason: "held_for_operator" });
      const page = await signIn(shop, undefined, { path: "/story?event=order-4&recipient=cus_4" });
      await button(page, "Resolve").click();
      // As in a tab that is hidden, the page learns nothing until the second attempt is uncertain too.
      let show;
      const shown = new Promise((resolve) => (show = resolve));
      await page.route("**/v1/events/**", (route) => shown.then(() => route.continue()));
      await shop.client.support.resolve(id, { as: "resend", attempt: 1, approvedBy: "Sam", reason: "not in the log" });
      await shop.until("order-4", "email", { reason: "held_for_operator", attempts: 2 });
      show();
      await page.getByText("Possible duplicate", { exact: true }).waitFor();
      const [answer] = await Promise.all([page.waitForResponse("**/resolve"), button(page, "Settle as sent").click()]);
      expect((await answer.json()).code).toBe("stale_attempt");
      await page.unrouteAll();
      await shop.client.support.resolve(id, { as: "sent", attempt: 2 });
    });

    it("shows script as text on every screen, and passes axe in light on a desktop and in dark on a phone", {
      timeout: 300_000,
    }, async () => {
      const { client } = shop;
      const recipient = customer(8, { id: SCRIPT, name: SCRIPT });
      shop.smtp.refuse({ stage: "rcpt", to: emailOf(8), reply: `550 5.1.1 ${SCRIPT}` });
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
      await client.keys.create({ name: "checkout", scope: "ingest" });
      const page = await signIn(shop);

      const id = encodeURIComponent(SCRIPT);
      const plain = [
        "/",
        "/providers",
        "/batches",
        "/tasks",
        "/failures",
        "/deliverability?by=template",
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
        const heading = await page.getByRole("heading", { level: 1 }).elementHandle();
        await openScreen(page, path);
        if (path !== "/") await heading.waitForElementState("hidden");
        await page
          .getByRole("main")
          .getByText(path === "/keys" ? SCOPE_MEANINGS.ingest : SCRIPT)
          .first()
          .waitFor();
        await expect.poll(() => page.getByRole("status", { name: "Loading" }).count()).toBe(0);
        for (const [colorScheme, viewport, rules] of [
          ["light", DESKTOP],
          ["dark", PHONE, BY_APPEARANCE],
        ]) {
          await page.emulateMedia({ colorScheme });
          await page.setViewportSize(viewport);
          const seen = () =>
            page.evaluate(() => ({
              injected: document.querySelectorAll("main img, main script").length,
              width: document.documentElement.scrollWidth,
            }));
          await expect.poll(seen, { message: path }).toEqual({ injected: 0, width: viewport.width });
          expect(await seriousViolations(page, rules)).toEqual([]);
        }
      }
      // The template lets the data in unescaped, so here only the frame stands in its way.
      await page.frameLocator("iframe").getByText(SCRIPT).waitFor();
      expect(await page.frameLocator("iframe").locator("img").count()).toBe(1);
      expect(await page.evaluate(() => window.hacked)).toBeUndefined();
      expect(page.troubles.filter((trouble) => !/img-src|inline event handler/.test(trouble))).toEqual([]);
    });

    it("does not let a new rollout rule replace one that is there", async () => {
      const page = await signIn(shop, undefined, { path: "/rollout" });
      await button(page, "Add a rule").click();
      const dialog = page.getByRole("dialog");
      await dialog.getByLabel("Event type").fill(SCRIPT);
      await dialog.getByLabel("Percent").fill("5");
      await dialog.getByText(/already a rule .* at 50%/).waitFor();
      expect(await button(dialog, "Set").isDisabled()).toBe(true);
      await dialog.getByLabel("Event type").fill("order.settled");
      await dialog.getByText("order.settled by Email: from 100% to 5%").waitFor();
    });

    it("opens the rows behind a bounce count, and is not healthy in shadow or once the server is gone", async () => {
      const page = await signIn(shop, undefined, { path: "/deliverability" });
      await page
        .getByRole("row")
        .filter({ hasText: "example.com" })
        .getByRole("link", { name: "1", exact: true })
        .click();
      await page.getByRole("table", { name: "Tasks" }).getByText(emailOf(8)).waitFor();
      expect(await page.locator("tbody tr").count()).toBe(1);

      await shop.client.levers.resume({ scope: "batch", key: SCRIPT });
      await shop.client.rollout.shadow();
      await openScreen(page, "/");
      await page.getByText("In shadow: sending nothing").waitFor();
      await shop.server.stop();
      await page.getByText("Not updated since").first().waitFor();
      await page.getByText("Not known: no answer").waitFor();
    });
  });
});
