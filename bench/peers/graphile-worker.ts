// A job for each task, added a page at a time, with the batching options that its manual gives for speed.

import { Logger, run } from "graphile-worker";
import { BY_IDS, deliverSql, expand, inTransaction, leaseSql, type Peer, RECORD, send } from "./ledger.js";

const CONCURRENT_JOBS = 24;
const PAGE_SIZE = 500;

const ADD_JOBS = `
  select count(*) from graphile_worker.add_jobs(array(
    select ($1, payload, null, null, null, null, null, null)::graphile_worker.job_spec
    from json_array_elements($2::json) payload))`;

export const start: Peer = async (pool, onDelivered) => {
  // Its statements are small and many, so they are prepared once.
  const names = new Map<string, string>();
  const prepared = (db) => ({
    query(text: string, values: unknown[]) {
      if (!names.has(text)) names.set(text, `statement${names.size}`);
      return db.query({ name: names.get(text), text, values });
    },
  });
  await run({
    pgPool: pool,
    logger: new Logger(() => () => {}),
    noHandleSignals: true,
    preset: {
      worker: {
        concurrentJobs: CONCURRENT_JOBS,
        localQueue: { size: 500 },
        completeJobBatchDelay: 50,
        failJobBatchDelay: 50,
      },
    },
    taskList: {
      expand: ({ ids }) =>
        inTransaction(pool, async (client) => {
          const tasks = await expand(client, ids);
          await client.query(ADD_JOBS, ["send", JSON.stringify(tasks.map((id) => ({ id })))]);
        }),
      async send({ id }) {
        const accepted = await send(prepared(pool), leaseSql(BY_IDS), [[id]]);
        onDelivered((await prepared(pool).query(deliverSql(BY_IDS), [accepted])).rowCount);
      },
    },
  });
  return (orders) =>
    inTransaction(pool, async (client) => {
      const { rows } = await client.query(RECORD, [JSON.stringify(orders)]);
      const pages = [];
      while (rows.length > 0) pages.push({ ids: rows.splice(0, PAGE_SIZE).map(({ id }) => id) });
      await client.query(ADD_JOBS, ["expand", JSON.stringify(pages)]);
    });
};
