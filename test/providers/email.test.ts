import fc from "fast-check";
import { simpleParser } from "mailparser";
import { describe, expect, it } from "vitest";
import { makeSafe } from "../../src/providers/email.js";
import { composeMime } from "../../src/providers/mime.js";
import { connect, EVERY_BYTE, email } from "./support.js";

describe.each(["postmark", "smtp", "ses", "sendgrid"])("%s", (type) => {
  it.each(["application/pdf", "text/plain; charset=utf-8", "text/html", "message/rfc822", "multipart/mixed"])(
    "carries every byte value as %s, across a retry",
    async (contentType) => {
      const { simulator, adapter } = await connect(type);
      const content = Buffer.concat([EVERY_BYTE, Buffer.from("\n.\n\r\n.\r\n"), EVERY_BYTE]);
      const message = email({ attachments: [{ filename: "請求書 1.bin", contentType, content }] });
      simulator.failNext("throttle");
      expect((await adapter.sendOne(message)).status).toBe("failed");
      await adapter.sendOne(message);
      expect(simulator.received).toMatchObject([{ attachments: [{ filename: "請求書 1.bin", content }] }]);
    },
  );

  it("carries names, both bodies, and an international domain in its ASCII form", async () => {
    const { simulator, adapter } = await connect(type);
    const content = { text: `Grüße ${"x".repeat(2000)}`, html: `<p>李 ${"y".repeat(2000)}</p>` };
    const from = "Müller <receipts@acme.example>";
    await adapter.sendOne(email({ ...content, from, replyTo: "help@acme.example", to: "ada@bücher.example" }));
    const [received] = simulator.received;
    expect(received).toMatchObject({ from, replyTo: "help@acme.example" });
    // The SMTP simulator's server decodes the envelope's domain.
    expect(received.headers.to ?? received.to).toBe("ada@xn--bcher-kva.example");
    expect({ text: received.text.trimEnd(), html: received.html.trimEnd() }).toEqual(content);
  });
});

describe("a display name with punctuation", () => {
  const NAMES = ["Teapots, Inc.", "Teapots: the shop", "Teapots (UK); Ltd"];

  it.each(["smtp", "ses", "sendgrid"])("reaches %s whole", async (type) => {
    const { simulator, adapter } = await connect(type);
    const senders = NAMES.map((name) => `${name} <shop@acme.example>`);
    for (const from of senders) await adapter.sendOne(email({ from }));
    expect(simulator.received.map(({ from }) => from)).toEqual(senders);
  });

  it.each([
    ...NAMES.map((name) => [name, `"${name}"`]),
    ['"Teapots, \\"the\\" shop"', '"Teapots, \\"the\\" shop"'],
    ["Teapots\\", '"Teapots"'],
  ])("is quoted for Postmark: %s", async (name, quoted) => {
    const { simulator, adapter } = await connect("postmark");
    await adapter.sendOne(email({ from: `${name} <shop@acme.example>`, replyTo: `${name} <help@acme.example>` }));
    expect(simulator.received).toMatchObject([
      { from: `${quoted} <shop@acme.example>`, replyTo: `${quoted} <help@acme.example>` },
    ]);
  });
});

it("writes the same header names, parts and recipient whatever the values hold", async () => {
  const pieces = [
    "\r",
    "\n",
    "\r\n",
    "\0",
    "\u0085",
    "\u2028",
    "\ud800",
    "Bcc: x@y.example",
    '"',
    ";",
    "\\",
    "李",
    " ",
    "=?utf-8?Q?=0D=0A?=",
    "a".repeat(90),
  ];
  const value = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => `v${parts.join("")}`);
  const shapeOf = async ([subject, order, filename, parameter]) => {
    const attachments = [{ filename, contentType: `application/pdf; a=${parameter}`, content: EVERY_BYTE }];
    const mime = await composeMime(makeSafe(email({ subject, headers: { "X-Order": order }, attachments })));
    const parsed = await simpleParser(mime);
    return {
      headers: parsed.headerLines.map(({ key }) => key),
      to: parsed.to.text,
      files: parsed.attachments.map(({ headers, content }) => [[...headers.keys()], content]),
      hasBareLineEnd: /\r(?!\n)|(?<!\r)\n/.test(mime.toString()),
    };
  };
  const plain = await shapeOf(["v", "v", "v", "v"]);
  await fc.assert(
    fc.asyncProperty(fc.tuple(value, value, value, value), async (values) => {
      expect(await shapeOf(values)).toEqual(plain);
    }),
    { seed: 1, numRuns: 150 },
  );
});
