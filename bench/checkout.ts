// What recording costs a checkout: 16 connections, each doing begin, one statement, commit.

import pg from "pg";
import { order } from "../dist/rehearsal/orders.js";
import { median, query, type Rig, whole, withCounterfoil } from "./rig.js";

const CONNECTIONS = 16;
const ROUNDS = 9;
const ROUND_MS = 2_000;

const STATEMENTS = {
  plain: "insert into orders values ($1::jsonb ->> 'id', $1::jsonb)",
  record: "select counterfoil.record_event($1::jsonb)",
};

export async function checkout(rig: Rig): Promise<void> {
  const connectionString = await rig.freshDatabase();
  await withCounterfoil({ databaseUrl: connectionString }, async () => {});
  await query(connectionString, "create table orders (id text primary key, body jsonb)");
  const clients = Array.from({ length: CONNECTIONS }, () => new pg.Client({ connectionString }));
  await Promise.all(clients.map((client) => client.connect()));
  let placed = 0;
  const rateOf = async (sql: string): Promise<number> => {
    const [before, until] = [placed, performance.now() + ROUND_MS];
    const place = async (client: pg.Client): Promise<void> => {
      while (performance.now() < until) {
        await client.query("begin");
        await client.query(sql, [JSON.stringify(order(++placed))]);
        await client.query("commit");
      }
    };
    await Promise.all(clients.map(place));
    return ((placed - before) * 1_000) / ROUND_MS;
  };
  const rates = { plain: [], record: [] };
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, sql] of Object.entries(STATEMENTS)) rates[name].push(await rateOf(sql));
  }
  await Promise.all(clients.map((client) => client.end()));
  // Within each round first, since the machine's speed drifts between them.
  const cost = median(rates.plain.map((rate, round) => rate / rates.record[round])).toFixed(2);
  const [plain, record] = [median(rates.plain), median(rates.record)];
  console.log(`plain ${whole(plain)}/s, record_event ${whole(record)}/s: ${cost} times the cost`);
}
