// A small version of `npm run upgrade`, and the same database upgraded as an embedded one.
import { join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { expect, it } from "vitest";
import { Counterfoil } from "../../src/sdk/index.js";
import { SETTINGS } from "../release/stored/shop.js";
import { describeWith } from "../support/programs.js";
import { openShop } from "../support/shop.js";
import { compareThroughApi } from "./compare.js";
import { KEPT, loadReleasedDatabase, STOP_CLOCK } from "./released-database.js";
import { failuresOf, runUpgrade } from "./run.js";

describeWith("postgres", "a released database on Postgres", () => {
  it("upgrades beside a busy checkout and slow ones, though killed twice, and reads the same", async () => {
    const result = await runUpgrade({ atLeastTasks: 500, lingerMs: 0 });
    expect(failuresOf(result)).toEqual([]);
    expect(result.api.readInFull).toBe(result.tasks);
  });
});

it("upgrades a released embedded database as it starts, and reads the same", async () => {
  const shop = await openShop({ roles: false, databaseUrl: null, schema: "counterfoil", config: SETTINGS });
  const released = await PGlite.create(join(shop.config.database.dir, "pgdata"));
  const tasks = await loadReleasedDatabase(released, (sql) => released.exec(sql), 40);
  await released.exec(STOP_CLOCK);
  await released.close();

  await shop.start({ roles: ["api"] });
  const client = new Counterfoil({ url: shop.url, apiKey: KEPT.key });
  expect(await compareThroughApi(client, tasks)).toEqual({ listed: tasks, readInFull: tasks, differences: [] });
  expect((await client.books.verify()).imbalances).toEqual([]);
  expect((await client.events.record(KEPT.repeat)).status).toBe("duplicate");
});
