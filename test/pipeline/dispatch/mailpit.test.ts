import { spawn } from "node:child_process";
import { expect, it, onTestFinished } from "vitest";
import { freePort } from "../../../src/rehearsal/free-port.js";
import { describeWith, requireProgram } from "../../support/programs.js";
import { customer, openShop, order } from "../../support/shop.js";

describeWith("mailpit", "a real Mailpit", () => {
  it("receives the receipt over SMTP, as it was rendered", async () => {
    const [smtp, web] = [`127.0.0.1:${await freePort()}`, `127.0.0.1:${await freePort()}`];
    const flags = ["--smtp", smtp, "--listen", web, "--disable-version-check", "--smtp-disable-rdns"];
    const mailpit = spawn(requireProgram("mailpit"), flags, { stdio: "ignore" });
    onTestFinished(() => void mailpit.kill());
    const config = {
      providers: { mailpit: { type: "smtp", url: `smtp://${smtp}` } },
      channels: { email: { providers: ["mailpit"] } },
    };
    const shop = await openShop({ email: ["sandbox"], sms: false, config });
    await shop.record(order(1, { recipients: [customer(1, { name: "李", locale: "ja" })] }));
    const { message } = await shop.until("order-1", "email", { state: "handed_off" });

    const received = await (await fetch(`http://${web}/api/v1/message/latest`)).json();
    const lines = (text) => text.replaceAll("\r\n", "\n").trim();
    expect(received).toMatchObject({
      Subject: message.subject,
      To: [{ Address: "customer1@example.com" }],
      From: { Name: "Acme" },
    });
    expect([lines(received.Text), lines(received.HTML)]).toEqual([lines(message.text), lines(message.html)]);
    expect(received.Text).toContain("李");
  });
});
