import { once } from "node:events";
import { createServer } from "node:net";
import { beforeAll, describe, expect, it } from "vitest";
import { PROVIDER_TYPES } from "../../src/providers/registry.js";
import { describeWith } from "../support/programs.js";
import { makeDkim, verifyDkim } from "./dkim.js";
import { connect, EVERY_BYTE, email, gist, makeCertificate, openAdapter } from "./support.js";

describe("the pool", () => {
  it("carries 40 messages, four at a time, on four connections", async () => {
    const { simulator, adapter } = await connect("smtp");
    const worker = async () => {
      for (let n = 0; n < 10; n++) await adapter.sendOne(email());
    };
    await Promise.all([worker(), worker(), worker(), worker()]);
    expect(new Set(simulator.received.map(({ attemptId }) => attemptId)).size).toBe(40);
    expect([simulator.received.length, simulator.connections]).toEqual([40, 4]);
  });

  it.each(["rcpt", "data"])("keeps its connection after a refusal at %s", async (stage) => {
    const { simulator, adapter } = await connect("smtp");
    simulator.refuse({ stage, reply: "550 5.7.1 No" });
    expect(gist(await adapter.sendOne(email()))).toBe("unknown blocked");
    expect(gist(await adapter.sendOne(email()))).toBe("handed_off");
    expect([simulator.received.length, simulator.connections]).toEqual([1, 1]);
  });

  it.each(["drop", "421 4.4.2 Idle too long"])("replaces a stale connection (%s) unnoticed", async (reply) => {
    const { simulator, adapter } = await connect("smtp");
    await adapter.sendOne(email());
    simulator.refuse({ stage: "mail", reply });
    expect(gist(await adapter.sendOne(email()))).toBe("handed_off");
    expect([simulator.received.length, simulator.connections]).toEqual([2, 2]);
  });

  it("does not send again when a kept connection drops after the dot", async () => {
    const { simulator, adapter } = await connect("smtp");
    await adapter.sendOne(email());
    simulator.failNext("accept_then_reset");
    expect(gist(await adapter.sendOne(email()))).toBe("uncertain connection_lost");
    expect([simulator.received.length, simulator.connections]).toEqual([2, 1]);
  });
});

describe("whether the body had left", () => {
  it.each(["drop", "hang"])("a %s at any stage before the dot is an ordinary retry", async (reply) => {
    const failAt = async (stage) => {
      const { simulator, adapter } = await connect("smtp", { context: { timeoutMs: 1000 } });
      simulator.refuse({ stage, reply });
      return [gist(await adapter.sendOne(email())), simulator.received];
    };
    const results = await Promise.all(["greeting", "auth", "mail", "rcpt"].map(failAt));
    expect(results).toEqual(Array(4).fill(["transient_provider provider_unreachable", []]));
  });

  it.each([
    ["drop", "uncertain connection_lost"],
    ["451 4.3.0 Try later", "transient_provider provider_unavailable"],
    ["554 5.6.0 Bad content", "message message_rejected"],
  ])("%j after the dot is %s", async (reply, expected) => {
    const { simulator, adapter } = await connect("smtp");
    simulator.refuse({ stage: "data", reply });
    expect(gist(await adapter.sendOne(email()))).toBe(expected);
  });

  it("withholds the dot when the lease runs out during the dialogue", async () => {
    const { simulator, adapter } = await connect("smtp");
    const untilMailFrom = { stillLeased: () => simulator.counts.requests === 0 };
    expect(gist(await adapter.sendOne(email({ subject: "Late" }), untilMailFrom))).toBe(
      "transient_message lease_lapsed",
    );
    await adapter.sendOne(email({ subject: "Next" }));
    expect(simulator.received.map(({ subject }) => subject)).toEqual(["Next"]);
  });
});

describeWith("openssl", "TLS", () => {
  let certificate: ReturnType<typeof makeCertificate>;
  let otherHost: typeof certificate;
  beforeAll(() => {
    certificate = makeCertificate();
    otherHost = makeCertificate("DNS:other.example");
  });

  async function sendWith(options, settings) {
    const { simulator, adapter } = await connect("smtp", { options, settings });
    return { verdict: await adapter.sendOne(email()), transactions: simulator.counts.requests };
  }

  describe.each([false, true])("implicit: %s", (implicitTls) => {
    it("sends to a server that it trusts", async () => {
      const { verdict } = await sendWith({ certificate: { ...certificate, implicitTls } });
      expect(gist(verdict)).toBe("handed_off");
    });

    it("sends nothing to one that it does not trust", async () => {
      const result = await sendWith(
        { certificate: { ...certificate, implicitTls } },
        { ca: undefined, startTls: true },
      );
      const verdict = { class: "transient_provider", detail: expect.stringMatching(/self.signed/) };
      expect(result).toMatchObject({ verdict, transactions: 0 });
    });

    it("sends nothing to one whose certificate names another host", async () => {
      const result = await sendWith({ certificate: { ...otherHost, implicitTls } });
      const verdict = { class: "transient_provider", detail: expect.stringContaining("altnames") };
      expect(result).toMatchObject({ verdict, transactions: 0 });
    });
  });

  it.each(["smtps", "smtp"])("hangs up on an %s server that stalls in the handshake, and may retry", async (scheme) => {
    const dialogue = { EHLO: "250-relay.test\r\n250 STARTTLS\r\n", STAR: "220 Go ahead\r\n" };
    const server = createServer((socket) => {
      if (scheme === "smtp") socket.write("220 relay.test\r\n");
      socket.on("error", () => {}).on("data", (line) => socket.write(dialogue[line.toString("latin1", 0, 4)] ?? ""));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const url = `${scheme}://127.0.0.1:${server.address().port}`;
    const adapter = await openAdapter({ type: "smtp", url, startTls: true }, { timeoutMs: 300 });
    expect(gist(await adapter.sendOne(email()))).toBe("transient_provider provider_unreachable");
    // The server closes only once its connections have.
    await once(server.close(), "close");
  });

  it("does not fall back to plain text", async () => {
    const { verdict, transactions } = await sendWith({}, { startTls: true });
    expect([verdict.status, verdict.detail, transactions]).toEqual(["failed", expect.stringContaining("STARTTLS"), 0]);
  });
});

describe("DKIM", () => {
  const { dkim, publicKey } = makeDkim();

  it("signs what the server receives, the unsubscribe headers included", async () => {
    const { simulator, adapter } = await connect("smtp", { settings: { dkim } });
    await adapter.sendOne(
      email({
        subject: `Grüße ${"und mehr ".repeat(20)}`,
        text: ".\n..\nline  \r\n\n\n",
        html: "<p>李</p>\n",
        headers: {
          "List-Unsubscribe": "<https://acme.example/u/1>",
          "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
        attachments: [{ filename: "a.pdf", contentType: "application/pdf", content: EVERY_BYTE }],
      }),
    );
    const raw = simulator.received[0].raw.toString();
    expect(verifyDkim(raw, publicKey)).toEqual({
      domain: "acme.example",
      selector: "s1",
      headers: expect.arrayContaining(["from", "to", "subject", "list-unsubscribe", "list-unsubscribe-post"]),
    });
    expect(verifyDkim(raw.replace("/u/1", "/u/2"), publicKey)).toBeUndefined();
    expect(verifyDkim(raw.replace("line", "lime"), publicKey)).toBeUndefined();
  });

  it.each(["one line", "a\nb\n", "a\rb", "trailing \n\n", "space ", "a\r", "李\r李 ", "\0"])(
    "signs the single part %j",
    async (text) => {
      const { simulator, adapter } = await connect("smtp", { settings: { dkim } });
      await adapter.sendOne(email({ text }));
      expect(verifyDkim(simulator.received[0].raw.toString(), publicKey)).toBeDefined();
    },
  );
});

it.each([
  [{ url: "mail.example.com:587" }, "url"],
  [{ url: "smtp://user:p#ss@mail.example.com" }, "url"],
  [{ url: "smtp://127.0.0.1?secure=true" }, "url"],
  [{ ca: "/etc/ssl/ca.pem" }, "ca"],
  [{ dkim: { domain: "acme.example", selector: "s1", privateKey: "./key.pem" } }, "dkim.privateKey"],
])("refuses the setting %j by name", async (settings, name) => {
  const { error } = (await PROVIDER_TYPES.smtp()).settings.safeParse({ url: "smtp://127.0.0.1", ...settings });
  expect(error.issues.map(({ path }) => path.join("."))).toEqual([name]);
});
