import { simpleParser } from "mailparser";
import { afterAll, beforeAll, describe, expect, it, vi } from "vitest";
import { cannotRun, describeWith } from "../support/programs.js";
import { makeDkim, verifyDkim } from "./dkim.js";
import { startPostfix } from "./postfix.js";
import { EVERY_BYTE, email, gist, makeCertificate, openAdapter } from "./support.js";

const isRoot = process.getuid?.() === 0;

describeWith(["postfix", "openssl"], "SMTP against Postfix", () => {
  if (!isRoot) cannotRun("SMTP against Postfix", "Postfix runs only as root");

  describe.runIf(isRoot)("on loopback", () => {
    let postfix: Awaited<ReturnType<typeof startPostfix>>;
    let ca: string;
    beforeAll(async () => {
      const certificate = makeCertificate();
      ca = certificate.cert;
      postfix = await startPostfix(certificate);
    });
    afterAll(() => postfix?.stop());

    const open = (settings) => openAdapter({ type: "smtp", url: postfix.url, ca, ...settings });
    const arrivalOf = ({ attemptId }) =>
      vi.waitUntil(() => postfix.mailOf("ada").find((raw) => raw.includes(attemptId)), 60_000);

    it.each(["url", "tlsUrl"])("delivers by its %s, over TLS, with every byte and a good signature", async (url) => {
      const { dkim, publicKey } = makeDkim();
      const adapter = await open({ url: postfix[url], dkim, returnPath: "bounces@acme.example" });
      const message = email({
        subject: "Grüße an 李",
        text: `.\n..\n${"long ".repeat(400)}end`,
        attachments: [{ filename: "März.pdf", contentType: "application/pdf", content: EVERY_BYTE }],
      });
      const verdict = await adapter.sendOne(message);
      expect(verdict).toMatchObject({ status: "handed_off", providerId: expect.stringMatching(/^\w+$/) });
      const raw = await arrivalOf(message);
      expect(raw).toContain(`with ESMTPS id ${verdict.providerId}`);
      expect(raw).toContain("Return-Path: <bounces@acme.example>");
      expect(verifyDkim(raw, publicKey)).toMatchObject({ domain: "acme.example" });
      expect(await simpleParser(raw)).toMatchObject({
        subject: message.subject,
        text: message.text,
        attachments: [{ filename: "März.pdf", content: EVERY_BYTE }],
      });
    });

    const large = [{ filename: "a.pdf", contentType: "application/pdf", content: Buffer.alloc(600_000) }];
    it.each([
      ["an unknown mailbox", "recipient hard_bounce", { to: "nobody@example.com" }],
      ["a refusal by policy", "unknown blocked", { to: "policy@example.com" }],
      ["greylisting", "transient_message deferred", { to: "grey@example.com" }],
      ["a refusal to relay", "unknown sender_rejected", { to: "ada@elsewhere.test" }],
      ["an unknown sender, told at RCPT TO", "unknown sender_rejected", { from: "nobody@example.com" }],
      ["a refusal after the dot", "unknown blocked", { subject: "Forbidden" }],
      ["a message over its size limit", "message message_too_large", { attachments: large }],
    ])("reads %s as %s, and sends the next", async (_name, expected, overrides) => {
      const adapter = await open();
      const [refused, next] = [email(overrides), email()];
      expect(gist(await adapter.sendOne(refused))).toBe(expected);
      expect(gist(await adapter.sendOne(next))).toBe("handed_off");
      await arrivalOf(next);
      expect(postfix.mailOf("ada").join()).not.toContain(refused.attemptId);
    });

    it("blames the account when Postfix demands TLS and it is off", async () => {
      expect(await (await open({ startTls: false })).sendOne(email())).toMatchObject({ class: "account" });
    });

    it("delivers each message once while Postfix cuts a connection for too many errors", async () => {
      const adapter = await open();
      const wanted = [];
      for (let n = 0; n < 3; n++) {
        // Postfix hangs up after 20 errors with no delivery between them.
        for (let errors = 0; errors < 19 + n; errors++) {
          expect(gist(await adapter.sendOne(email({ to: "nobody@example.com" })))).toBe("recipient hard_bounce");
        }
        const message = email({ to: "bob@example.com" });
        expect(gist(await adapter.sendOne(message))).toBe("handed_off");
        wanted.push(message.attemptId);
      }
      const arrived = () => postfix.mailOf("bob").map((raw) => /^Message-ID: <(.*)@/im.exec(raw)[1]);
      await expect.poll(() => arrived().sort()).toEqual(wanted.sort());
    });
  });
});
