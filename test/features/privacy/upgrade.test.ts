import { readFileSync } from "node:fs";
import pg from "pg";
import { expect, inject, it } from "vitest";
import { SETTINGS } from "../../release/stored/shop.js";
import { openShop } from "../../support/shop.js";

it("extends an unsubscribe that the first release stored under an id to that id's address", async () => {
  const shop = await openShop({ roles: false, config: SETTINGS });
  const stored = readFileSync("test/release/stored/version-6/database.sql", "utf8");
  const client = new pg.Client(inject("postgresUrl"));
  await client.connect();
  await client.query(stored.replace(/\bcounterfoil(?=[.;])/g, shop.schema)).finally(() => client.end());
  await shop.db.query(`
    insert into counterfoil.recipients (id, preferences, updated_at) values ('news', '{"categories":{"news":false}}', now());
    insert into counterfoil.consent_changes (recipient_id, at, source, change)
    values ('news', now(), 'one_click', '{"categories":{"news":false}}')`);
  const [{ type, data, address }] = await shop.db.query(`
    select type, data, address from counterfoil.tasks t join counterfoil.events e on e.id = t.event_id
    where recipient_id = 'news' and channel = 'email'`);

  await shop.start();
  await shop.record({ id: "again", type, data, recipients: [{ id: "guest", name: "Ada", email: address }] });
  await shop.until("again", "email", { reason: "category_off" });
  expect(shop.postmark.receivedBy(address)).toEqual([]);
});
