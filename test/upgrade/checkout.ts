// A shop that goes on selling during an upgrade, with only the rights of `deploy/producer-role.sql`.
import pg from "pg";

const EVENTS_PER_SECOND = 50;

function order(id) {
  const data = { orderId: id, currency: "EUR", total: 100, items: [{ name: "Tea", quantity: 1, amount: 100 }] };
  return { id, type: "order.settled", data, recipients: [{ id, email: `${id}@example.com` }] };
}

const ONE = "select counterfoil.record_event($1::jsonb) ->> 'status' as status";
const AS_TEXT = "select counterfoil.record_event($1::text) ->> 'status' as status";
const AS_LIST = "select counterfoil.record_events(jsonb_build_array($1::jsonb)) -> 0 ->> 'status' as status";
const ATTACHMENTS = [{ filename: "invoice.txt", content: btoa("Paid") }];

/** They are used in turn, so that every path through the recording functions meets every step of the upgrade. */
const CALLS = [
  { sql: ONE, status: "created", event: order },
  { sql: AS_TEXT, status: "created", event: order },
  { sql: AS_LIST, status: "created", event: order },
  { sql: ONE, status: "created", event: (id) => ({ ...order(id), batch: "march", attachments: ATTACHMENTS }) },
  { sql: ONE, status: "created", event: order, isolation: "serializable" },
  { sql: ONE, status: "duplicate", event: () => order("first") },
  { sql: ONE, status: "conflict", event: (id) => ({ ...order(id), id: "first" }) },
  { sql: ONE, status: "invalid", event: (id) => ({ id }) },
];

export async function startCheckout(url) {
  const pool = new pg.Pool({ connectionString: url, max: 60, options: "-c role=counterfoil_producer" });
  const seen = { calls: 0, created: 0, longestMs: 0, failures: [] };
  const running = new Set();
  let started = 0;

  async function record(client, { sql, status, event }, id, startedAt = performance.now()) {
    try {
      const { rows } = await client.query(sql, [JSON.stringify(event(id))]);
      if (rows[0].status !== status) seen.failures.push(`${id} was ${rows[0].status}, not ${status}`);
      if (rows[0].status === "created") seen.created++;
    } catch (error) {
      seen.failures.push(`${id}: ${error.message}`);
    }
    seen.calls++;
    seen.longestMs = Math.max(seen.longestMs, Math.round(performance.now() - startedAt));
  }

  async function sell(call, id) {
    const startedAt = performance.now();
    const client = await pool.connect();
    await client.query(`begin isolation level ${call.isolation ?? "read committed"}`);
    await record(client, call, id, startedAt);
    await client.query("commit").catch((error) => seen.failures.push(`the commit of ${id}: ${error.message}`));
    client.release();
  }

  await sell(CALLS[0], "first");
  // Calls start by the clock, and not when the one before has ended, so a stall cannot hide behind fewer calls.
  const startedAt = performance.now();
  const creating = CALLS.filter(({ status }) => status === "created").length;
  const callsPerMs = (EVENTS_PER_SECOND * CALLS.length) / creating / 1_000;
  const timer = setInterval(() => {
    while (started < (performance.now() - startedAt) * callsPerMs) {
      const done = sell(CALLS[started % CALLS.length], `order-${started++}`).finally(() => running.delete(done));
      running.add(done);
    }
  }, 10);

  const held = new Set();
  return {
    seen,
    /** A checkout's transaction that the caller drives, on a connection that has recorded before. */
    async begin(name) {
      const client = await pool.connect();
      held.add(client);
      await record(client, CALLS[0], `order-before-${name}`);
      await client.query("begin");
      return {
        pid: client.processID,
        record: () => record(client, CALLS[0], `order-${name}`),
        commit: () => client.query("commit"),
      };
    },
    async stop() {
      clearInterval(timer);
      for (const client of held) client.release(true);
      await Promise.all(running);
      await pool.end();
    },
  };
}
