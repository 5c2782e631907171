// Findings about workers, settings and the database. Doctor must name each, and nothing else.

import { expect, it } from "vitest";
import { ownDatabase } from "../../support/own-database.js";
import { describeWith } from "../../support/programs.js";
import { order } from "../../support/shop.js";
import { folderOf } from "../../templates/support.js";
import { expectFindings, holdOpen, MINUTE, open, orders, run } from "./support.js";

describeWith("postgres", "doctor, of processes", () => {
  it("says that no worker is alive for a recorded event, and its command clears it", async () => {
    const shop = await open({ roles: ["api"] });
    await shop.record(order(1));
    const [finding] = await expectFindings(shop, "no_live_worker critical");
    expect(finding).toMatchObject({
      cause: "No worker is alive",
      command: "counterfoil serve --roles expand,dispatch,confirm",
    });
    expect((await shop.client.support.explain("order-1", "cus_1")).summary).toContain("No worker with the role expand");
    expect(await shop.cli(["doctor"])).toMatchObject({
      code: 3,
      stdout: expect.stringContaining(`$ ${finding.command}`),
    });
    await shop.start({ roles: finding.command.split(" ").at(-1).split(",") });
    await shop.settled();
    await expectFindings(shop);
  });

  it("says that a guard is on, and that another process lacks it", async () => {
    const shop = await open({ config: { guard: { allow: ["@shop.example"] } } });
    await expectFindings(shop, "guard_on notice");
    await shop.start({ config: { guard: undefined } });
    await expectFindings(shop, "settings_differ warning", "guard_on notice");
  });

  it("says how two processes differ", async () => {
    const shop = await open({ sms: ["twilio"] });
    const other = await shop.start({ config: { channels: { sms: undefined }, brand: { name: "Other" } } });
    const [finding] = await expectFindings(shop, "settings_differ warning");
    const [first, second] = [shop.server.services.worker, other.services.worker];
    expect(finding.evidence).toEqual([
      `brand.name: not set on ${first}; "Other" on ${second}`,
      `channels.sms: set on ${first}; not set on ${second}`,
    ]);
    await run(shop, finding);
    expect(JSON.stringify(await shop.db.query("select * from counterfoil.workers"))).not.toContain(
      shop.postmark.settings.token,
    );
    await other.stop();
    await expectFindings(shop);
  });

  it("puts a stalled expansion down to the connection that holds its rows", async () => {
    const shop = await open({ roles: ["api", "dispatch", "confirm"] });
    await shop.record(orders(1, 30));
    const { processID } = await holdOpen(shop, `select from ${shop.schema}.pending for update`);
    await shop.start({ roles: ["expand"] });
    await shop.advance(3 * MINUTE);
    expect(await expectFindings(shop, "database_blocked critical")).toMatchObject([
      { id: `database_blocked:${processID}`, symptoms: [{ code: "expansion_behind", severity: "critical" }] },
    ]);
    expect((await shop.request("GET", "/metrics")).body).toContain(
      'counterfoil_findings{code="expansion_behind",severity="critical"} 1',
    );
  });

  it("names a frozen worker's leases", async () => {
    const shop = await open({ roles: ["api", "expand", "confirm"], config: { lease: "30s" } });
    shop.postmark.failNext("accept_then_hang");
    const worker = await shop.spawn({ roles: ["dispatch"] });
    await shop.record(order(1));
    await expect.poll(() => shop.postmark.received.length).toBe(1);
    worker.child.kill("SIGSTOP");
    await shop.start({ roles: ["dispatch"] });
    await shop.advance(22_000);
    const [{ evidence }] = await expectFindings(shop, "leases_not_renewed warning");
    expect(evidence.join()).toContain(worker.worker);
  });

  it("names a transaction that holds back vacuum", async () => {
    const databaseUrl = await ownDatabase();
    const shop = await open({ databaseUrl, config: { monitoring: { longTransaction: "2s" } } });
    const { processID } = await holdOpen(shop, "select pg_current_xact_id()");
    const [{ command }] = await expectFindings(shop, "long_transaction warning");
    expect(command).toContain(`pg_terminate_backend(${processID})`);
  });

  it("names changed template files that would have replaced an edit", async () => {
    const shop = await open();
    await shop.client.templates.put("code", { sms: { text: "Edited" } });
    await shop.restart({ config: { templates: await folderOf({ "code/sms.txt": "From the files" }) } });
    await expectFindings(shop, "template_conflict warning");
    await shop.client.templates.put("code", { sms: { text: "From the files" } });
    await expectFindings(shop);
  });

  it("names a digest that cannot be made while a transaction holds it", async () => {
    const shop = await open();
    await shop.client.templates.put("summary", {
      digest: { window: "1m" },
      email: { subject: "News", text: "{{digest.count}}" },
    });
    await shop.record(order(1, { type: "summary" }));
    await expect.poll(() => shop.db.query("select from counterfoil.all_open_digests")).toHaveLength(1);
    const holder = await holdOpen(shop, `select from ${shop.schema}.all_open_digests for update`);
    await shop.advance(7 * MINUTE);
    // The holder is named once its transaction is two seconds old.
    const [finding] = await expectFindings(shop, "database_blocked warning");
    expect(finding.symptoms).toMatchObject([{ code: "digests_overdue", cause: expect.stringMatching(/^1 digest/) }]);
    await holder.query("rollback");
    await expectFindings(shop);
  });
});
