// One slow event, one flood of requests, or one process that is set up differently stops nothing else.
import { expect, it } from "vitest";
import { describeWith } from "../../support/programs.js";
import { ADMIN_KEY, customer, emailOf, openShop, order, phoneOf, range } from "../../support/shop.js";
import { folderOf } from "../../templates/support.js";

describeWith("postgres", "beside a slow event", () => {
  it.each([100, 1000])("a receipt goes while most of its %i recipients still wait", async (count) => {
    const shop = await openShop({ sms: false });
    const text = "{{#data.rows}}{{#data.days}}{{.|datetime}}{{/data.days}}{{/data.rows}}{{data.missing}}";
    await shop.client.templates.put("slow", { email: { subject: "Slow", text } });
    const days = range(1, 5000).map((n) => new Date(n * 86_400_000).toISOString());
    const recipients = range(1, count).map((n) => customer(n));
    await shop.record(
      order("slow", { type: "slow", priority: "transactional", recipients, data: { rows: [1, 2, 3, 4], days } }),
    );
    await expect.poll(async () => (await shop.counts()).email?.failed_terminal).toBeGreaterThan(0);

    await shop.record(order(5000));
    await expect.poll(() => shop.postmark.received.map(({ to }) => to)).toEqual([emailOf(5000)]);
    expect((await shop.client.events.get("order-slow")).unexpanded).toBeGreaterThan(count / 2);
  });
});

describeWith("postgres", "a process with a small heap", () => {
  it("turns away the large requests that it has no memory for, and takes an order beside them", async () => {
    const shop = await openShop({ sms: false, roles: false });
    const server = await shop.spawn({ nodeArgs: ["--max-old-space-size=300"] });
    const headers = { authorization: `Bearer ${ADMIN_KEY}`, "content-type": "application/json" };
    const post = async (body) => {
      const response = await fetch(`${server.url}/v1/events`, { method: "POST", headers, body });
      const { status, code } = await response.json();
      return code ?? status;
    };
    const large = `{"id":"large","type":"t","recipients":[{"id":"a"}],"data":{"list":[${"{},".repeat(700_000)}{}]}}`;
    const answers = await Promise.all([...range(1, 16).map(() => post(large)), post(JSON.stringify(order(1)))]);
    expect(answers.pop()).toBe("created");
    expect(new Set(answers)).toEqual(new Set(["invalid", "overloaded"]));
    expect(await post(large)).toBe("invalid");
    await expect.poll(() => shop.postmark.received.length).toBe(1);
    const pipeline = await (await fetch(`${server.url}/v1/pipeline`, { headers })).json();
    expect(pipeline.findings.map(({ cause }) => cause)).toContainEqual(expect.stringContaining("share of memory"));
  });
});

describeWith("postgres", "processes that are set up differently", () => {
  const withoutSms = { channels: { sms: undefined } };

  it("leave expansion to the one that has every channel", async () => {
    const shop = await openShop();
    await shop.start({ config: withoutSms });
    for (const n of range(1, 20))
      await shop.db.query("select counterfoil.record_event($1::text)", [JSON.stringify(order(n))]);
    expect(await shop.settled()).toEqual({ email: { delivered: 20 }, sms: { delivered: 20 } });
    expect(shop.twilio.received.map(({ to }) => to).sort()).toEqual(range(1, 20).map(phoneOf));
  });

  it("record a skip for a channel that only another has, which can be decided again", async () => {
    const shop = await openShop({ roles: ["api", "dispatch", "confirm"] });
    const other = await shop.start({ roles: ["expand"], config: withoutSms });
    await shop.record(order(1));
    expect(await shop.settled()).toEqual({ email: { delivered: 1 }, sms: { skipped_policy: 1 } });
    expect(await shop.task("order-1", "sms")).toMatchObject({ reason: "channel_not_configured" });
    await other.stop();
    const redecide = ["redecide", "--task-reason", "channel_not_configured", "--json"];
    const { token } = JSON.parse((await shop.cli(redecide)).stdout);
    expect(
      await shop.cli([...redecide, "--confirm", token, "--approved-by", "Sam", "--reason", "Mended"]),
    ).toMatchObject({ code: 0 });
    await expect.poll(() => shop.twilio.received.map(({ to }) => to)).toEqual([phoneOf(1)]);
  });

  it("make no task for a channel that was removed on purpose", async () => {
    const shop = await openShop();
    await shop.restart({ config: withoutSms });
    await shop.record(order(1));
    expect(await shop.settled()).toEqual({ email: { delivered: 1 } });
  });

  it("send the text of the templates that the live ones have, and audit each change", async () => {
    const saying = (text) => folderOf({ "shipped/subject.txt": "Shipped", "shipped/email.txt": text });
    const [unknown, old, current] = [await saying("Unknown"), await saying("Old"), await saying("Current")];
    const shop = await openShop({ sms: false, config: { lease: "3s", templates: old } });
    await shop.restart({ config: { templates: current } });
    const latest = async () => (await shop.client.templates.get("shipped")).definition.email.text;

    const stale = await shop.start({ config: { templates: old } });
    expect(await latest()).toBe("Current");
    expect((await shop.client.pipeline.get()).findings).toMatchObject([
      { code: "settings_differ", evidence: [expect.stringMatching(/^templates\.shipped: /)] },
    ]);
    await stale.stop();

    await (await shop.start({ config: { templates: unknown } })).stop();
    await expect.poll(latest).toBe("Current");
    await shop.record(order(1, { type: "shipped" }));
    await shop.settled();
    expect(shop.postmark.received.map(({ text }) => text)).toEqual(["Current"]);
    const { items } = await shop.client.audit.list({ action: "template.install" });
    expect(items.map(({ details }) => details.revision)).toEqual([4, 3, 2]);

    // A deploy that goes back on purpose wins once the last process with the newer files has gone.
    const first = shop.server;
    const back = await shop.start({ config: { templates: old } });
    await first.stop();
    const revisions =
      "select definition #>> '{email,text}' as text from counterfoil.template_revisions where type = 'shipped' order by revision desc limit 1";
    await expect.poll(() => shop.db.query(revisions)).toEqual([{ text: "Old" }]);
    await back.stop();
  });
});
