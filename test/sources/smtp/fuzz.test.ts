// For a longer run: FUZZ_RUNS=50000 FUZZ_SEED=2 npx vitest run test/sources/smtp/fuzz --testTimeout 0
import fc from "fast-check";
import { simpleParser } from "mailparser";
import MailComposer from "nodemailer/lib/mail-composer";
import { expect, it } from "vitest";
import { email as emailRules } from "../../../src/channels/email/index.js";
import { senderDomain } from "../../../src/channels/email/sender.js";
import { makeSafe } from "../../../src/providers/email.js";
import { composeMime } from "../../../src/providers/mime.js";
import { readReport } from "../../../src/sources/bounces/report.js";
import { readMessage } from "../../../src/sources/smtp/message.js";
import { SmtpRefusal } from "../../../src/sources/smtp/refusal.js";
import { ATTEMPT, complaint, notice } from "../bounces/reports.js";
import { mail, multipart, part } from "./support.js";

const RUNS = Number(process.env.FUZZ_RUNS ?? 200);
const seed = Number(process.env.FUZZ_SEED ?? 1);

const PIECES = [
  "\r\n",
  "\n",
  "\r",
  "\r\n\r\n",
  "\r\n ",
  "\0",
  ":",
  ";",
  ",",
  '"',
  "\\",
  "<",
  ">",
  "(",
  "@",
  "--",
  "=",
  "\xff",
];
const WORDS = [
  "=?utf-8?Q?=0D=0ABcc:_x@y.example?=",
  "=?utf-16be?B?2AA=?=",
  "__proto__",
  "cid:",
  "x@bank.example",
  "*0*=",
];
const edits = fc.array(fc.tuple(fc.nat(), fc.nat(12), fc.constantFrom("", ...PIECES, ...WORDS)), {
  minLength: 1,
  maxLength: 5,
});

function damaged(...originals) {
  return fc.tuple(fc.constantFrom(...originals), edits).map(([original, changes]) => {
    let text = original;
    for (const [place, cut, piece] of changes) {
      const at = place % text.length;
      text = text.slice(0, at) + piece + text.slice(at + cut);
    }
    return text;
  });
}

/** What an SMTP provider would send for it, as another parser reads that. Undefined if the adapter refuses it. */
async function sentOn({ subject, text = "", html, email, attachments }) {
  const files = attachments.map((file) => ({ ...file, content: Buffer.from(file.content, "base64") }));
  const attempt = { id: ATTEMPT, from: email.from };
  const safe = makeSafe(emailRules.message({ subject, text, html, ...email }, "to@example.com", attempt, files));
  return safe.status
    ? undefined
    : simpleParser(await composeMime(safe, safe.shown), { keepCidLinks: true, skipHtmlToText: true });
}

it("reads or refuses any damaged message, and never lets it gain a Bcc or another sender", async () => {
  const html = multipart(
    "related",
    part("text/html; charset=utf-8", '<img src="cid:a">'),
    part("image/png", "x", "Content-ID: <a>"),
  );
  const forms = multipart(
    "alternative",
    part("text/plain", "Hi"),
    html.part,
    part("text/calendar; method=REQUEST", "X"),
  );
  const file = part(
    "application/pdf",
    "AAEC",
    "Content-Transfer-Encoding: base64",
    "Content-Disposition: attachment; filename*=utf-8''%C3%A4",
  );
  const mixed = multipart("mixed", forms.part, file);
  const headers = {
    Cc: 'Team: "A, B" <a@example.com>;',
    "Reply-To": "=?utf-8?Q?H=C3=A4?= <h@acme.example>",
    "X-Tag": "a",
  };
  const outcomes = { sent: 0, refused: 0 };
  const property = fc.asyncProperty(
    damaged(mail(headers), mail({ ...headers, ...mixed.headers }, mixed.body)),
    async (raw) => {
      const message = await readMessage(Buffer.from(raw, "latin1")).catch((error) => {
        expect(error).toBeInstanceOf(SmtpRefusal);
        expect(error.message).toMatch(/^[ -~]{1,400}$/);
        outcomes.refused++;
      });
      if (!message || senderDomain(message.email.from) !== "acme.example") return;
      const sent = await sentOn(message);
      if (!sent) return;
      outcomes.sent++;
      expect(sent.headers.has("bcc")).toBe(false);
      expect(sent.from.value.map(({ address }) => address.split("@").at(-1).toLowerCase())).toEqual(["acme.example"]);
    },
  );
  await fc.assert(property, { seed, numRuns: RUNS });
  expect(Math.min(outcomes.sent, outcomes.refused)).toBeGreaterThan(RUNS / 10);
});

it("sends on any names, words and files as another parser reads them in the original", async () => {
  const unit = fc.constantFrom(..."aZ 09.,;:'\"\\<>()@=?_-äß李🎉");
  const words = fc.string({ unit, minLength: 1, maxLength: 90 }).map((text) => `a${text}z`);
  const mailbox = (address) => words.map((name) => ({ name, address }));
  const file = fc.record({
    filename: words.map((name) => `${name.replaceAll("\\", "")}.pdf`),
    content: fc.uint8Array({ minLength: 1 }).map((bytes) => Buffer.from(bytes)),
  });
  const messages = fc.record({
    from: mailbox("shop@acme.example"),
    to: fc.array(mailbox("to@example.com"), { minLength: 1, maxLength: 1 }),
    cc: mailbox("cc@example.com"),
    replyTo: mailbox("help@acme.example"),
    subject: words,
    text: fc.array(words, { minLength: 1, maxLength: 3 }).map((lines) => lines.join("\n")),
    html: words,
    attachments: fc.array(file, { maxLength: 2 }),
    textEncoding: fc.constantFrom("base64", "quoted-printable"),
  });
  const seen = ({ from, to, cc, replyTo, subject, text, html, attachments }) => ({
    people: [from, to, cc, replyTo].map(({ value }) => value),
    words: [subject, text, html],
    files: attachments.map(({ filename, content }) => [filename, content]),
  });
  const property = fc.asyncProperty(messages, async (message) => {
    const raw = await new MailComposer(message).compile().build();
    expect(seen(await sentOn(await readMessage(raw)))).toEqual(seen(await simpleParser(raw, { skipHtmlToText: true })));
  });
  await fc.assert(property, { seed, numRuns: RUNS / 4 });
});

it("reads any damaged report, and finds no attempt or failure that it did not hold", async () => {
  const dead = notice({ Status: "5.1.1", "Diagnostic-Code": "smtp; 550 No such user" });
  const delayed = notice({ Action: "delayed", Status: "4.4.1" });
  const statuses = new Set();
  const property = fc.asyncProperty(damaged(dead, delayed, complaint({ "Feedback-Type": "abuse" })), async (raw) => {
    const { ignored, verdict, attemptIds = [] } = await readReport(Buffer.from(raw, "latin1"));
    statuses.add(ignored ?? verdict.status);
    expect(attemptIds.filter((id) => id !== ATTEMPT)).toEqual([]);
    if (verdict?.status === "failed") expect(raw).toContain("failed");
    if (verdict?.class === "recipient") expect(raw).toContain("5.1.1");
  });
  await fc.assert(property, { seed, numRuns: RUNS });
  expect([...statuses]).toEqual(expect.arrayContaining(["failed", "delayed", "complained", "unreadable"]));
});
