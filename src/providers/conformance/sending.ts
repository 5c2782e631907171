import assert from "node:assert/strict";
import type { FailureClass, Verdict } from "../verdict.js";
import { needs, type Rig } from "./rig.js";
import type { ConformanceFault } from "./subject.js";

export interface Check {
  name: string;
  /** The adapter's timeout, for a check that waits it out. */
  timeoutMs?: number;
  run(rig: Rig): Promise<void>;
}

function assertFailed(verdict: Verdict | undefined, ...classes: FailureClass[]): void {
  assert.ok(
    verdict?.status === "failed" && classes.includes(verdict.class),
    `expected a failure of class ${classes.join(" or ")}, and got ${JSON.stringify(verdict)}`,
  );
}

function uncertainAfter(fault: ConformanceFault): Check["run"] {
  return async (rig) => {
    rig.inject(fault);
    const verdict = await rig.send();
    assert.equal(verdict.status, "uncertain", `a message that was taken was reported as ${JSON.stringify(verdict)}`);
    assert.equal(rig.standIn.received.length, 1, "the request must not be repeated");
    await rig.sendTaken(rig.message());
  };
}

export const SENDING_CHECKS: Check[] = [
  {
    name: "sends a message once, with its text unchanged",
    async run(rig) {
      const message = rig.message();
      const verdict = await rig.sendTaken(message);
      if (rig.adapter.poll) assert.ok(verdict.providerId, "a message cannot be polled without a provider id");
      const received = rig.standIn.received.map(({ to, text }) => ({ to, text: text?.trimEnd() }));
      assert.deepEqual(received, [{ to: message.to, text: message.text }]);
      if (message.channel === "email") assert.equal(rig.standIn.received[0]?.subject, message.subject);
    },
  },
  {
    name: "gives each message of a batch its own verdict, in order",
    async run(rig) {
      const messages = Array.from({ length: Math.min(rig.adapter.maxBatchSize, 5) }, () => rig.message());
      rig.inject("reject");
      const verdicts = await rig.sendAll(messages);
      assert.equal(rig.standIn.received.length, messages.length - 1);
      for (const [index, { to }] of messages.entries()) {
        if (rig.standIn.received.some((received) => received.to === to)) rig.assertTaken(verdicts[index]);
        else assertFailed(verdicts[index], "message", "unknown");
      }
    },
  },
  {
    name: "sends nothing once the lease has run out",
    async run(rig) {
      const verdict = await rig.send(rig.message(), false);
      assert.equal(verdict.status === "failed" && verdict.reason, "lease_lapsed");
      assertFailed(verdict, "transient_message", "transient_provider");
      await rig.sendTaken(rig.message());
      assert.equal(rig.standIn.received.length, 1);
    },
  },
  {
    name: "knows that nothing left when it cannot connect",
    async run(rig) {
      await rig.standIn.close();
      assertFailed(await rig.send(), "transient_provider");
    },
  },
  {
    name: "is uncertain when the provider never answers",
    timeoutMs: 1000,
    async run(rig) {
      rig.inject("accept_then_hang");
      let verdict = await rig.send();
      // On a busy machine the short timeout can run out before the request has left.
      for (let tries = 0; tries < 5 && verdict.status === "failed" && rig.standIn.received.length === 0; tries++) {
        verdict = await rig.send();
      }
      assert.equal(verdict.status, "uncertain", `a message that was taken was reported as ${JSON.stringify(verdict)}`);
      assert.ok(rig.standIn.received.length <= 1, "the request must not be repeated");
    },
  },
  { name: "is uncertain when the connection drops after the request", run: uncertainAfter("accept_then_reset") },
  { name: "is uncertain after an unexplained error", run: uncertainAfter("accept_then_500") },
  { name: "is uncertain after an answer that it cannot read", run: uncertainAfter("accept_then_garble") },
  {
    name: "leaves the retry after throttling to the dispatcher",
    async run(rig) {
      rig.inject("throttle");
      assertFailed(await rig.send(), "transient_provider");
      assert.equal(rig.standIn.received.length, 0);
    },
  },
  {
    name: "blames the account for revoked credentials",
    async run(rig) {
      needs(rig.standIn.revokeCredentials);
      rig.standIn.revokeCredentials();
      assertFailed(await rig.send(), "account");
    },
  },
  {
    name: "never blames the recipient for a refused sender",
    async run(rig) {
      rig.inject("reject_sender");
      assertFailed(await rig.send(), "sender", "unknown", "account", "transient_message", "message");
    },
  },
  {
    name: "carries headers, and every byte value in an attachment",
    async run(rig) {
      const content = Buffer.from([...Array(256).keys(), 13, 10, 46, 13, 10]);
      const attachments = [
        { filename: "Rechnung März.pdf", contentType: "application/pdf", content },
        { filename: "lines.txt", contentType: "text/plain", content },
      ];
      const link = `<https://acme.example/unsubscribe/${"t0k-_".repeat(30)}?a=1&b=2>`;
      await rig.sendTaken(rig.email({ attachments, html: "<p>Paid</p>", headers: { "List-Unsubscribe": link } }));
      const [received] = rig.standIn.received;
      assert.equal(received?.headers?.["list-unsubscribe"], link);
      assert.deepEqual(
        received.attachments?.map((file) => [file.filename, file.content]),
        attachments.map((file) => [file.filename, file.content]),
      );
    },
  },
  {
    name: "lets no value add a header or a recipient",
    async run(rig) {
      const extra = "\r\nX-Injected: yes\r\nBcc: other@example.com";
      const file = { filename: "a.pdf", contentType: "application/pdf", content: Buffer.from("a") };
      const messages = [
        rig.email({ subject: `Paid${extra}` }),
        rig.email({ headers: { "X-Order": `1${extra}` } }),
        rig.email({ headers: { [`X-Order: 1${extra}`]: "1" } }),
        rig.email({ headers: { Bcc: "other@example.com" } }),
        rig.email({ from: `receipts@acme.example${extra}` }),
        rig.email({ replyTo: `help@acme.example${extra}` }),
        rig.email({ to: `ada@example.com${extra}` }),
        rig.email({ to: "ada@example.com, other@example.com" }),
        rig.email({ attachments: [{ ...file, filename: `a.pdf${extra}` }] }),
      ];
      for (const message of messages) {
        const verdict = await rig.send(message);
        if (verdict.status !== "failed") rig.assertTaken(verdict);
      }
      for (const { to, subject = "", headers = {}, attachments = [] } of rig.standIn.received) {
        assert.doesNotMatch(to, /other@/);
        assert.ok(!("x-injected" in headers || "bcc" in headers), "a header was added");
        const values = [subject, ...Object.entries(headers).flat(), ...attachments.map(({ filename }) => filename)];
        for (const value of values) assert.doesNotMatch(value, /[\r\n]/);
      }
    },
  },
];
