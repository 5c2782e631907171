// Findings about what became of messages, and about what was refused before it was one.

import { expect, it } from "vitest";
import { takeSample } from "../../../src/features/doctor/sampler.js";
import { describeWith } from "../../support/programs.js";
import { expectFindings, HOUR, MINUTE, open, orders, pass, run, sharedShop } from "./support.js";

describeWith("postgres", "doctor, of outcomes", () => {
  const shop = sharedShop({ callbacks: true, config: { sources: { stripe: { secret: "whsec_wrong" } } } });

  it("warns of a template that cannot render, names what is missing, and never pages for it", async () => {
    await shop.record(shop.orders(10, { data: {} }));
    await shop.settled();
    const [finding] = await expectFindings(shop, "template_failing warning");
    expect(finding).toMatchObject({ id: "template_failing:order.settled", symptoms: [{ code: "failures_rising" }] });
    expect(finding.evidence[0]).toMatch(/orderId|currency|total|items/);
    await pass(shop, 2 * HOUR);
    await expectFindings(shop, "template_failing notice");
  });

  it.each([
    ["complaint", 1, "complaint_rate warning"],
    ["hard_bounce", 12, "bounce_rate warning"],
  ])("holds the rate of %s against its limit", async (fault, times, finding) => {
    shop.postmark.failNext(fault, times);
    await shop.record(shop.orders(200));
    await shop.settled();
    await expectFindings(shop, finding);
  });

  it("takes a flood of opt-outs for a notice", async () => {
    const events = shop.orders(150);
    await shop.client.recipients.mergeMany(
      events.slice(50).map(({ recipients }) => ({ ...recipients[0], optOut: ["email"] })),
    );
    await shop.record(events);
    await shop.settled();
    await expectFindings(shop, "suppressions_rising notice");
    await shop.advance(11 * MINUTE);
    await expectFindings(shop, "suppressions_rising notice");
    const { status, objectives } = await shop.client.pipeline.get();
    expect([status, objectives[0].periods["1h"]]).toMatchObject(["ok", { eligible: 50, good: 50, burnRate: 0 }]);
  });

  it("warns of a source's wrong secret, for as long as nothing gets through", async () => {
    await shop.request("POST", "/sources/stripe", {}, { key: null, headers: { "stripe-signature": "t=1,v1=00" } });
    const [{ advice }] = await expectFindings(shop, "source_misconfigured warning");
    expect(advice).toContain("sources.stripe.secret");
    await shop.advance(61 * MINUTE);
    const [{ id }] = await expectFindings(shop, "source_misconfigured warning");
    expect(id).toBe("source_misconfigured:stripe:bad_signature");
  });

  it("pages when most events are refused, and quotes no address", async () => {
    await shop.client.events.recordMany(shop.orders(6, { "ada@example.com": true }));
    const findings = await expectFindings(shop, "events_refused critical");
    expect(findings[0].cause).toBe("6 events could not be recorded: (address) is not a field of an event");
    expect(JSON.stringify(findings)).not.toContain("ada@");
  });

  it("names a receiving domain that alone is failing", async () => {
    const refused = shop.orders(20).map((event) => {
      const email = `${event.id}@refusing.example`;
      shop.postmark.failRecipient(email, "hard_bounce");
      return { ...event, recipients: [{ ...event.recipients[0], email }] };
    });
    await shop.record(shop.orders(20), refused);
    const [finding] = await expectFindings(shop, "domain_failing warning", "suppressions_rising notice");
    expect(finding.id).toBe("domain_failing:refusing.example");
    expect(JSON.parse(await run(shop, { command: `${finding.command} --json` })).items).toHaveLength(20);
  });

  it("judges skips against what is usual here", async () => {
    const withoutEmail = (count) => shop.orders(count).map((event) => ({ ...event, recipients: [{ id: event.id }] }));
    await shop.record(shop.orders(90), withoutEmail(10));
    await shop.settled();
    await pass(shop, 2 * HOUR);
    await expectFindings(shop);
    await shop.record(shop.orders(10), withoutEmail(20));
    await shop.settled();
    const [{ id, evidence }] = await expectFindings(shop, "skips_unusual warning");
    expect([id, evidence[1]]).toEqual(["skips_unusual:email:no_address", "Before that it was 10%"]);
  });
});

describeWith("postgres", "doctor, of a provider's list", () => {
  it("says that a provider's suppression list cannot be read, until it can", async () => {
    const shop = await open({ config: { providers: { postmark: { syncSuppressionsEvery: "50ms" } } } });
    shop.postmark.setFaults({ rates: { query_error: 1 } });
    await expect
      .poll(() => shop.db.query("select from counterfoil.hourly_drops where source = 'jobs'"))
      .not.toEqual([]);
    await expectFindings(shop, "suppression_sync notice");
    shop.postmark.clearFaults();
    await expectFindings(shop);
  });
});

it("counts a complaint against email alone", async () => {
  const shop = await open({ sms: ["twilio"], callbacks: true });
  await takeSample(shop.server.services, 0);
  shop.postmark.failNext("complaint", 1);
  await shop.record(orders(1, 2));
  await shop.settled();
  const complaints = async () =>
    (await shop.client.pipeline.get()).reputation.map(({ channel, complaints }) => [channel, complaints]);
  await expect.poll(complaints).toEqual([
    ["email", 1],
    ["sms", 0],
  ]);
});
