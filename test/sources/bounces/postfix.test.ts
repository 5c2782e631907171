import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { parse } from "yaml";
import { startPostfix } from "../../providers/postfix.js";
import { makeCertificate } from "../../providers/support.js";
import { blocksOf, runShell } from "../../support/guide.js";
import { cannotRun, describeWith } from "../../support/programs.js";
import { refusingPort } from "../../support/refusing-port.js";
import { customer, openShop, order, range } from "../../support/shop.js";
import { mail } from "../smtp/support.js";
import { complaint, notice } from "./reports.js";

const isRoot = process.getuid?.() === 0;

// Postfix takes mail for an alias, and finds only afterwards that it cannot be delivered.
const settings = `
recipient_delimiter = +
virtual_alias_maps = inline:{ gone@example.com=nobody@example.com, left@example.com=nobody@example.com, full@example.com=x@full.test, wary@example.com=x@wary.test, slow@example.com=x@slow.test }
transport_maps = inline:{ {full.test = error:5.2.2 Mailbox full}, {wary.test = error:5.7.1 Refused by policy}, {slow.test = retry:4.4.1 No answer} }
delay_warning_time = 1s
queue_run_delay = 1s
minimal_backoff_time = 1s
maximal_backoff_time = 1s
maximal_queue_lifetime = 6s
`;

describeWith(["postfix", "openssl", "curl"], "bounces that Postfix writes", () => {
  if (!isRoot) cannotRun("bounces that Postfix writes", "Postfix runs only as root");

  describe.runIf(isRoot)("on loopback", () => {
    let [postfix, shop, key] = [];
    beforeAll(async () => {
      const certificate = makeCertificate();
      postfix = await startPostfix(certificate, { settings });
      const relay = {
        ...parse(blocksOf("bounces", "yaml")[0]).providers.relay,
        url: postfix.url,
        ca: certificate.cert,
      };
      const config = {
        providers: { relay, tagged: { ...relay, verp: true } },
        channels: { email: { providers: ["relay"] } },
      };
      shop = await openShop({ email: ["sandbox"], sms: false, config, keep: true });
      ({ key } = await shop.client.keys.create({ name: "bounces", scope: "ingest" }));
      const names = ["slow", "gone", "full", "wary", "ada"];
      await shop.record(
        names.map((name, n) => order(n, { id: name, recipients: [customer(n, { email: `${name}@example.com` })] })),
      );
      expect(await shop.settled()).toEqual({ email: { handed_off: 5 } });
    });
    afterAll(async () => {
      await shop?.close();
      await postfix?.stop();
    });

    const noticeFor = (name, action = "failed") =>
      vi.waitUntil(
        () =>
          postfix
            .mailOf("acme")
            .find((raw) => raw.includes(`${name}@example.com`) && raw.includes(`Action: ${action}`)),
        60_000,
      );
    const report = (raw) => shop.client.bounces.report(raw);
    const suppressed = async () =>
      (await shop.client.suppressions.list()).items.map(({ address, reason }) => `${address} ${reason}`).sort();
    const finding = async (code) => (await shop.client.pipeline.get()).findings.find(({ id }) => id.includes(code));
    const idOf = (raw) => /^Message-ID: <([\da-f-]{36})@/im.exec(raw)[1];

    it("has doctor say when the mail does not come, and when none of it names an attempt", async () => {
      await expect
        .poll(() => finding("bounces_not_read"))
        .toMatchObject({ cause: expect.stringContaining("not reaching") });
      const real = await noticeFor("gone");
      for (const n of range(1, 5)) {
        // The guess has the task's number right, which anyone can count up to.
        const guess = real.replaceAll(idOf(real), idOf(real).replace(/.{4}$/, `000${n}`));
        expect(await report(guess)).toMatchObject({ status: "ignored", cause: "unknown_attempt" });
      }
      await expect.poll(() => finding("bounces_not_read")).toMatchObject({ advice: expect.stringContaining("verp") });
      expect(await suppressed()).toEqual([]);
    });

    it("fails and suppresses a dead address through the guide's commands, once", async () => {
      const input = await noticeFor("gone");
      writeFileSync(join(shop.folder, "key"), `${key}\n`);
      writeFileSync(join(shop.folder, "bounce.eml"), input);
      const local = { "/usr/local/bin/": "", "/etc/counterfoil/bounces.": "", "http://127.0.0.1:8080": shop.url };
      const [, pipe] = /"\|(.*)"/.exec(blocksOf("bounces", "text", local)[0]);
      const piped = await runShell(`${pipe} < bounce.eml`, shop.folder);
      const task = await shop.task("gone");
      expect(piped).toBe(`Recorded for task ${task.id}\n`);
      expect(task).toMatchObject({ state: "failed_terminal", reason: "hard_bounce" });
      expect(await runShell(blocksOf("bounces", "sh", local)[0], shop.folder, { KEY: key })).toBe(
        '{"status":"duplicate"}',
      );
      expect(await suppressed()).toEqual(["gone@example.com hard_bounce"]);
      await expect.poll(() => finding("bounces_not_read")).toBeUndefined();
    });

    it.each([
      ["full", "soft_bounce"],
      ["wary", "blocked"],
    ])("fails %s as %s, and suppresses nothing", async (name, reason) => {
      await report(await noticeFor(name));
      expect(await shop.task(name)).toMatchObject({ state: "failed_terminal", reason });
      expect((await suppressed()).join()).not.toContain(name);
    });

    it("changes nothing for an absence note or a stranger, and suppresses for a complaint", async () => {
      const id = idOf(await vi.waitUntil(() => postfix.mailOf("ada")[0], 60_000));
      const before = await shop.task("ada");
      const absence = mail({ "Auto-Submitted": "auto-replied", "In-Reply-To": `<${id}@acme.example>` });
      const byAddress = notice({ "Final-Recipient": "rfc822; ada@example.com", Status: "5.1.1" }, { id: "x" });
      for (const raw of [absence, byAddress, "\0\0"]) expect(await report(raw)).toMatchObject({ status: "ignored" });
      expect(await shop.task("ada")).toEqual(before);
      await report(complaint({ "Feedback-Type": "abuse" }, { id }));
      expect(await shop.task("ada")).toMatchObject({ state: "delivered" });
      expect(await suppressed()).toContain("ada@example.com complaint");
    });

    it("finds the attempt by its return path alone with verp, and takes no report from a tenant's key", async () => {
      await shop.request("PUT", "/v1/tenants/beans", { providers: { email: ["tagged"] } });
      const beans = shop.client.forTenant("beans");
      await beans.events.record(order(9, { recipients: [customer(9, { email: "left@example.com" })] }));
      const raw = (await noticeFor("left")).replace(/^(Message-ID|Original-Envelope-Id|Return-Path):.*\r\n/gim, "");
      const bound = await shop.client.keys.create({ name: "beans", scope: "ingest", tenant: "beans" });
      const headers = { "content-type": "message/rfc822" };
      expect(await shop.request("POST", "/sources/bounces", raw, { key: bound.key, headers })).toMatchObject({
        status: 403,
      });
      await expect.poll(() => finding("bounces:bad_key")).toBeDefined();
      expect(await report(raw)).toMatchObject({ status: "recorded" });
      expect((await beans.tasks.list()).items).toMatchObject([{ state: "failed_terminal", reason: "hard_bounce" }]);
    });

    it("has the mail server keep the mail when the command cannot hand it over", async () => {
      const exitCode = async (args, input = mail()) => (await shop.cli(["bounce", ...args], { input })).code;
      const down = ["--url", `http://127.0.0.1:${await refusingPort()}`];
      const codes = await Promise.all([
        exitCode(down),
        exitCode(["--key", "wrong"]),
        exitCode(["--ulr"]),
        exitCode([], ""),
      ]);
      expect(codes).toEqual([75, 75, 75, 65]);
    });

    it("changes nothing for a delay, and fails the task with no suppression when Postfix gives up", async () => {
      const before = await shop.task("slow");
      expect(await report(await noticeFor("slow", "delayed"))).toMatchObject({ status: "ignored", cause: "delayed" });
      expect(await shop.task("slow")).toEqual(before);
      await report(await noticeFor("slow"));
      expect(await shop.task("slow")).toMatchObject({ state: "failed_terminal", reason: "undelivered" });
      expect((await suppressed()).join()).not.toContain("slow");
    });
  });
});
