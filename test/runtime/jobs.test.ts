import { expect, it } from "vitest";
import { openShop } from "../support/shop.js";

const refuseDeletes = (error) => `
  create function counterfoil.refuse() returns trigger language plpgsql as $$ begin raise ${error}; end $$;
  create trigger refuse before delete on counterfoil.callback_tokens execute function counterfoil.refuse();
  create trigger refuse before delete on counterfoil.address_notices execute function counterfoil.refuse();
  delete from counterfoil.singleton_jobs`;

/** A shop whose tidying jobs fail with this Postgres error. `failing` gives its findings as text. */
async function openFailingShop(error) {
  const shop = await openShop({ sms: false });
  await shop.server.stop();
  await shop.db.transaction((tx) => tx.query(refuseDeletes(error)));
  await shop.start();
  return { shop, failing: async () => JSON.stringify((await shop.client.pipeline.get()).findings) };
}

it("names a job that keeps failing, though its turn comes only once a minute or once an hour", async () => {
  const { failing } = await openFailingShop("insufficient_privilege");
  await expect.poll(failing).toContain("sweep:tidy keeps failing, with the Postgres error 42501");
  await expect.poll(failing).toContain("sweep:old-records keeps failing, with the Postgres error 42501");
});

it("names a job whose statement keeps timing out, until it works again", async () => {
  // This is the error that a statement_timeout raises.
  const { shop, failing } = await openFailingShop("query_canceled");
  await expect
    .poll(failing)
    .toContain("sweep:tidy keeps failing, with a statement that outlasts database.queryTimeout");
  await shop.db.query("drop function counterfoil.refuse() cascade");
  await expect.poll(failing).not.toContain("sweep:tidy");
});
