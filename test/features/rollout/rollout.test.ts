import { hash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import { describe, expect, it } from "vitest";
import { recordEvent } from "../../../src/sdk/index.js";
import { customer, emailOf, openShop, order, phoneOf, range } from "../../support/shop.js";

const orders = (from, to, fields) => range(from, to).map((n) => order(n, fields));

it("gives every order exactly one receipt, beside an old sender, through 0, 10, 50, 10 and 100% under load", async () => {
  const shop = await openShop({ sms: false });
  const overSql = { query: async (sql, parameters) => ({ rows: await shop.db.query(sql, parameters) }) };
  const oldSender = [];
  let placed = 0;
  let open = true;
  const checkout = async (record) => {
    while (open) {
      const n = ++placed;
      const { senders } = await record(order(n));
      if (senders.email === "legacy") oldSender.push(emailOf(n));
      // A checkout that is retried, perhaps after a change of share, must hear the same.
      if (n > 300 && n % 10 === 0) {
        const legacy = (await record(order(n - 300))).senders.email === "legacy";
        expect(legacy).toBe(oldSender.includes(emailOf(n - 300)));
      }
    }
  };
  await shop.client.rollout.shadow();
  const load = [0, 1].flatMap(() => [
    checkout((event) => shop.client.events.record(event)),
    checkout((event) => recordEvent(overSql, event, { schema: shop.schema })),
  ]);
  const shares = [];
  for (const percent of [0, 10, 50, 10, 100]) {
    await shop.client.rollout.set({ percent });
    const first = placed + 1;
    await expect.poll(() => placed).toBeGreaterThan(first + 310);
    shares.push(range(first, first + 299).filter((n) => !oldSender.includes(emailOf(n))).length / 3);
  }
  open = false;
  await Promise.all(load);

  expect(await shop.settled()).toEqual({ email: { shadowed: oldSender.length, delivered: placed - oldSender.length } });
  expect([...oldSender, ...shop.postmark.received.map(({ to }) => to)].sort()).toEqual(
    range(1, placed).map(emailOf).sort(),
  );
  expect([shares[0], shares[4]]).toEqual([0, 100]);
  expect(shares.slice(1, 4).map((share) => (share > 30 ? "half" : share > 0 ? "some" : "none"))).toEqual([
    "some",
    "half",
    "some",
  ]);
});

it("widens by channel, type and revision, the most specific rule first, and goes back", async () => {
  const shop = await openShop();
  const rollout = async (...args) => (await shop.cli(["rollout", ...args])).stdout;
  let n = 0;
  const senders = async () =>
    Object.entries((await shop.client.events.record(order(++n))).senders)
      .sort()
      .map(([, who]) => who)
      .join();
  expect(await rollout("shadow")).toContain("Shadow:");
  expect(await senders()).toBe("legacy,legacy");
  expect(await shop.until("order-1", "email", { state: "shadowed" })).toMatchObject({
    message: { subject: expect.any(String) },
  });
  await rollout("set", "100%", "--channel", "sms");
  expect(await senders()).toBe("legacy,counterfoil");
  await rollout("set", "100", "--type", "order.settled", "--template-revision", "1");
  expect(await senders()).toBe("counterfoil,counterfoil");
  await shop.client.templates.put("order.settled", { email: { subject: "S", text: "T" }, sms: { text: "T" } });
  expect(await senders()).toBe("legacy,counterfoil");
  expect(await rollout()).toContain("Warning: A rule names an earlier revision");
  await rollout("remove", "--channel", "sms");
  await rollout("remove", "--type", "order.settled", "--template-revision", "1");
  expect(await senders()).toBe("legacy,legacy");
  await expect(shop.client.rollout.remove({})).rejects.toMatchObject({ code: "catch_all" });
  await expect(shop.client.rollout.set({ type: "order.setled", percent: 5 })).rejects.toMatchObject({ status: 404 });
  expect(await rollout("finish")).toContain("Live:");
  expect(await senders()).toBe("counterfoil,counterfoil");
  await shop.settled();
  expect([shop.postmark.received.length, shop.twilio.received.length]).toEqual([2, 4]);
  expect((await shop.client.events.get("order-2")).senders).toEqual({ email: "legacy", sms: "counterfoil" });
});

describe("compare", () => {
  async function shadowed() {
    const shop = await openShop();
    const template = {
      email: { subject: "Order {{data.orderId}}", text: "Thanks,\n{{recipient.name}}" },
      sms: { text: "Paid: {{data.orderId}}" },
    };
    await shop.client.templates.put("order.settled", template);
    await shop.client.rollout.shadow();
    await shop.client.recipients.setPreferences("cus_3", { email: false });
    await shop.client.suppressions.addMany([4, 5].map((n) => ({ channel: "email", address: emailOf(n) })));
    await shop.record(orders(1, 150));
    await shop.settled();
    // The old sender's own rendering and hashes, as the manual describes them.
    const log = range(1, 150).flatMap((n) => [
      {
        order: n,
        to: emailOf(n).toUpperCase(),
        status: "Delivered",
        reason: "",
        hash: hash("sha256", `Order ${n}\0Thanks,\nAda\0`),
        body: "",
      },
      { order: n, to: phoneOf(n).slice(2), status: "sent", reason: "", hash: "", body: `Paid: ${n}` },
    ]);
    const email = (n) => log[2 * n - 2];
    Object.assign(email(3), { status: "skipped", reason: "Unsubscribed" });
    Object.assign(email(4), { status: "skipped" });
    Object.assign(email(5), { status: "suppressed" });
    const compare = async (rows, format = "csv") => {
      const file = join(shop.folder, `log.${format}`);
      writeFileSync(
        file,
        format === "csv" ? stringify(rows, { header: true }) : rows.map((row) => JSON.stringify(row)).join("\n"),
      );
      const { code, stdout, stderr } = await shop.cli(["compare", file, "--json"]);
      return { code, stderr, file, ...JSON.parse(stdout || "{}") };
    };
    return { shop, log, email, compare };
  }

  it("finds no difference in a clean run, from CSV or JSON Lines", async () => {
    const { log, compare } = await shadowed();
    for (const format of ["csv", "jsonl"]) {
      const result = await compare(log, format);
      expect(result).toMatchObject({ code: 0, same: true, rows: 300, renderingsCompared: 297, differences: [] });
      expect(result.counts.map(Object.values)).toEqual([
        ["email", "opted_out", 1, 1],
        ["email", "sent", 147, 147],
        ["email", "suppressed", 2, 2],
        ["sms", "sent", 150, 150],
      ]);
    }
  });

  it("finds each difference that was planted, and no other", async () => {
    const { shop, log, email, compare } = await shadowed();
    await shop.client.rollout.finish();
    await shop.record(order(151), order(152, { recipients: [customer(1), customer(2)] }));
    await shop.settled();
    email(3).status = "sent";
    email(5).status = "no address";
    email(10).hash = "0".repeat(64);
    email(11).to = "other@example.com";
    email(12).status = "failed";
    email(14).status = "maybe";
    log[1].body = "Paid 1";
    log.push(email(20), ...[151, 999].map((n) => ({ ...email(1), order: n, to: emailOf(n) })), {
      ...email(1),
      order: 152,
      to: emailOf(9),
    });
    const { code, differences, problems, file } = await compare(log.filter((row) => row !== email(13)));
    expect(code).toBe(2);
    expect(
      Object.fromEntries(differences.map(({ kind, samples }) => [kind, samples.map(({ eventId }) => eventId).sort()])),
    ).toEqual({
      both_sent: ["order-151"],
      repeated: ["order-20"],
      not_in_log: ["order-13", "order-14"],
      not_recorded: ["order-999"],
      no_task: ["order-152"],
      outcome: ["order-12", "order-3"],
      reason: ["order-5"],
      address: ["order-11"],
      hash: ["order-10"],
      content: ["order-1"],
    });
    expect(problems).toEqual([{ line: 27, problem: expect.stringContaining('"maybe" is not a known status') }]);
    expect((await shop.cli(["compare", file])).stdout).toMatch(/order-1 +cus_1 +sms +text: "Paid 1" +text: "Paid: 1"/);
  });
});
