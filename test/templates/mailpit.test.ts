import { spawn } from "node:child_process";
import { afterAll, beforeAll, expect, it } from "vitest";
import { freePort } from "../support/free-port.js";
import { describeWith, requireProgram } from "../support/programs.js";
import { customer, openShop, order } from "../support/shop.js";

const LOCALES = ["en", "de", "es", "fr", "ja"];

describeWith("mailpit", "a real Mailpit", () => {
  let [mailpit, web, shop] = [];
  beforeAll(async () => {
    const smtp = `127.0.0.1:${await freePort()}`;
    web = `127.0.0.1:${await freePort()}`;
    const flags = ["--smtp", smtp, "--listen", web, "--disable-version-check", "--smtp-disable-rdns"];
    mailpit = spawn(requireProgram("mailpit"), flags, { stdio: "ignore" });
    const config = {
      providers: { mailpit: { type: "smtp", url: `smtp://${smtp}` } },
      channels: { email: { providers: ["mailpit"] } },
      categories: { auth: { essential: true, sensitive: true } },
      brand: { name: "Acme Coffee" },
    };
    shop = await openShop({ email: ["sandbox"], sms: false, config, keep: true });
  });
  afterAll(async () => {
    await shop?.close();
    mailpit?.kill();
  });
  const read = async (path) => (await fetch(`http://${web}/api/v1/${path}`)).json();

  it("receives the receipt over SMTP, as it was rendered", async () => {
    await shop.record(order(1, { recipients: [customer(1, { name: "李", locale: "ja" })] }));
    const { message } = await shop.until("order-1", "email", { state: "handed_off" });

    const received = await read("message/latest");
    const lines = (text) => text.replaceAll("\r\n", "\n").trim();
    expect(received).toMatchObject({
      Subject: message.subject,
      To: [{ Address: "customer1@example.com" }],
      From: { Name: "Acme" },
    });
    expect([lines(received.Text), lines(received.HTML)]).toEqual([lines(message.text), lines(message.html)]);
    expect(received.Text).toContain("李");
  });

  it("shows an inline image in an email that was written only as HTML", async () => {
    await shop.client.templates.put("ticket", { email: { subject: "Ticket", html: '<p>Row 7</p><img src="cid:qr">' } });
    const attachments = [
      { filename: "qr.png", contentId: "qr", content: "AA==" },
      { filename: "terms.pdf", content: "AA==" },
    ];
    await shop.record(order(2, { type: "ticket", attachments }));
    await shop.until("order-2", "email", { state: "handed_off" });
    expect(await read("message/latest")).toMatchObject({
      Text: expect.stringMatching(/^Row 7\s*$/),
      Inline: [{ ContentID: "qr", ContentType: "image/png" }],
      Attachments: [{ FileName: "terms.pdf" }],
    });
  });

  it("receives every starter in every language, and none before it is added", async () => {
    const { items: starters } = (await shop.request("GET", "/v1/starters")).body;
    expect(starters.map(({ added }) => added)).toEqual(Array(8).fill(false));
    for (const { type } of starters) {
      const { definition } = (await shop.request("GET", `/v1/starters/${type}`)).body;
      const digest = definition.digest && { ...definition.digest, maxEvents: 1 };
      const saved = await shop.request("PUT", `/v1/templates/${type}?check=true`, { ...definition, digest });
      expect(saved, type).toMatchObject({ status: 200 });
      const recipients = LOCALES.map((locale) => ({ id: locale, email: `${locale}@${type}.example`, locale }));
      await shop.record({ id: type, type, recipients, data: definition.samples.default.data });
    }
    await expect.poll(async () => (await read("search?query=to:.example")).messages_count).toBe(40);
    const { messages } = await read("search?query=to:.example");
    const texts = new Set();
    for (const { ID, To } of messages) {
      const { Subject, Text, HTML } = await read(`message/${ID}`);
      expect(Subject).toContain("Acme Coffee");
      expect(HTML.match(/<html lang="\w+"/g)).toEqual([`<html lang="${To[0].Address.slice(0, 2)}"`]);
      texts.add(Text);
    }
    expect(texts.size).toBe(40);
  });
});
