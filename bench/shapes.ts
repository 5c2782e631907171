// Candidate shapes for tasks, attempts and history, on bare SQL. Each takes the same tasks through lease, acceptance
// and delivery, in pages. Usage: npx tsx bench/shapes.ts [--tasks 60000] [--page 1000] [--rounds 3]

import { randomUUID } from "node:crypto";
import { parseArgs } from "node:util";
import pg from "pg";
import { toParameter } from "../src/db/values.js";
import { median, openRig, usageOf } from "./rig.js";

type Step = "in_flight" | "accepted" | "delivered";
type Statement = [sql: string, ...parameters: unknown[]];

interface Page {
  ids: number[];
  channels: string[];
  attemptIds: string[];
  providerIds: string[];
}

/** One part of a shape: its tables, and what it writes at each step. */
interface Part {
  ddl: string;
  write(step: Step, page: Page): Statement[];
}

const WORKER = "worker-1.example:1234:ab12";
const FROM = "receipts@acme.example";
const VERSIONS = { in_flight: 2, accepted: 3, delivered: 4 };

const STATE_COLUMNS = `id bigint primary key, tenant text collate "C" default 'default', version int,
  channel text collate "C", lane text collate "C" default 'transactional', state text collate "C", reason text collate "C",
  provider text collate "C" default 'sandbox', next_at timestamptz, due_at timestamptz default now(), waiting_since timestamptz`;
const ATTEMPT_COLUMNS = `attempt_id uuid, worker text, sender text, started_at timestamptz, attempt_status text,
  attempt_reason text, provider_id text, accepted_at timestamptz, last_report_at timestamptz, reports text[]`;

const queueIndexes = (table: string): string => `
  create index on ${table} (next_at) where state = 'in_flight';
  create index on ${table} (provider, lane, next_at) where state in ('accepted', 'uncertain');
  create index on ${table} (channel, lane, waiting_since) where state in ('accepted', 'uncertain');`;
const BY_HASH =
  "create index on states (((((hashtext(reason) # hashtext(state) # hashtext(channel)) & 1048575)::bigint << 43) + id));";
const BY_REASON = "create index on states (tenant, reason, channel, id);";
const BY_LASTING_REASON =
  "create index on states (tenant, reason, channel, id) where reason not in ('leased', 'accepted');";

function attemptsAsJson(index: string, write: (attempt: Record<string, unknown>) => unknown): Part {
  return {
    ddl: `create table states (${STATE_COLUMNS}, attempts json); ${queueIndexes("states")} ${index}`,
    write(step, { ids, channels, attemptIds, providerIds }) {
      const lines = ids.map((_, n) => {
        const begun = {
          id: attemptIds[n],
          provider: "sandbox",
          worker: WORKER,
          from: FROM,
          startedAt: Date.now(),
          status: step,
          reason: step,
        };
        const answered = {
          providerId: providerIds[n],
          acceptedAt: Date.now(),
          lastReportAt: Date.now(),
          reports: [step],
        };
        return JSON.stringify([write(step === "in_flight" ? begun : { ...begun, ...answered })]);
      });
      const rows = `select unnest($1::bigint[]) id, unnest($2::int[]) version, unnest($3::text[]) state, unnest($3::text[]) reason,
        to_timestamp(unnest($4::bigint[]) / 1000::float8) next_at, to_timestamp(unnest($4::bigint[]) / 1000::float8) waiting_since,
        unnest(string_to_array($5, E'\\n'))::json attempts`;
      const values = [
        ids,
        ids.map(() => VERSIONS[step]),
        ids.map(() => step),
        ids.map(() => Date.now()),
        lines.join("\n"),
      ];
      const columns = "version, state, reason, next_at, waiting_since, attempts";
      return step === "in_flight"
        ? [[`insert into states (id, ${columns}, channel) ${rows}, unnest($6::text[])`, ...values, channels]]
        : [
            [
              `update states s set (${columns}) = (${columns.replace(/\w+/g, "new.$&")}) from (${rows}) new where s.id = new.id`,
              ...values,
            ],
          ];
    },
  };
}

function attemptInColumns(index: string, openTable: "states" | "open_states" = "states"): Part {
  const isSplit = openTable !== "states";
  const columns = `${STATE_COLUMNS}, ${ATTEMPT_COLUMNS}`;
  const changes = (
    step: Step,
  ): string => `version = ${VERSIONS[step]}, state = '${step}', reason = '${step}', next_at = now(),
    waiting_since = now(), attempt_status = '${step}', attempt_reason = '${step}', last_report_at = now(), reports = '{${step}}'`;
  return {
    ddl: `create table states (${columns}); ${isSplit ? `create table open_states (${columns});` : ""} ${queueIndexes(openTable)} ${index}`,
    write(step, { ids, channels, attemptIds, providerIds }) {
      if (step === "in_flight") {
        const sql = `insert into ${openTable} (id, channel, attempt_id, version, state, reason, next_at, waiting_since, worker, sender,
            started_at, attempt_status, attempt_reason)
          select unnest($1::bigint[]), unnest($2::text[]), unnest($3::uuid[]), 2, 'in_flight', 'leased', now(), now(), $4, $5, now(),
            'sending', 'leased'`;
        return [[sql, ids, channels, attemptIds, WORKER, FROM]];
      }
      if (step === "accepted") {
        const sql = `update ${openTable} s set ${changes(step)}, accepted_at = now(), provider_id = new.provider_id
          from (select unnest($1::bigint[]) id, unnest($2::text[]) provider_id) new where s.id = new.id`;
        return [[sql, ids, providerIds]];
      }
      const close = `with closed as (delete from open_states where id = any($1::bigint[]) returning *)
        insert into states select id, tenant, 4, channel, lane, 'delivered', 'delivered', provider, null, due_at, waiting_since,
          attempt_id, worker, sender, started_at, 'delivered', 'delivered', provider_id, accepted_at, now(), '{delivered}' from closed`;
      return [[isSplit ? close : `update states set ${changes(step)} where id = any($1::bigint[])`, ids]];
    },
  };
}

const versionsAt = (step: Step): number[] => (step === "in_flight" ? [1, 2] : [VERSIONS[step]]);

const historyByTask: Part = {
  ddl: `create table history (task_id bigint, version int, at timestamptz, state text, reason text, worker text, attempt int,
      attempt_id uuid, provider_id text collate "C", primary key (task_id, version));
    create index on history (attempt_id) where attempt_id is not null;
    create index on history (provider_id) where provider_id is not null;`,
  write: (step, { ids, attemptIds, providerIds }) =>
    versionsAt(step).map((version) => [
      "insert into history select unnest($1::bigint[]), $2, now(), $3, $3, $4, 1, unnest($5::uuid[]), unnest($6::text[])",
      ...[ids, version, step, WORKER, version === 2 ? attemptIds : [], step === "accepted" ? providerIds : []],
    ]),
};

const historyByWrite: Part = {
  ddl: `create table history (block bigint, version int, at timestamptz, state text, reason text, worker text, attempt int, task_ids bigint[]);
    create index on history (block);
    create table provider_ids (provider_id text collate "C", task_id bigint, attempt int);
    create index on provider_ids (provider_id);`,
  write: (step, { ids, providerIds }) => [
    ...versionsAt(step).map(
      (version): Statement => [
        "insert into history select id / 64, $2, now(), $3, $3, $4, 1, array_agg(id) from unnest($1::bigint[]) id group by 1",
        ...[ids, version, step, WORKER],
      ],
    ),
    ...(step === "accepted"
      ? [["insert into provider_ids select unnest($1::text[]), unnest($2::bigint[]), 1", providerIds, ids] as Statement]
      : []),
  ],
};

const SHAPES: Record<string, Part[]> = {
  "attempts as JSON arrays, a hashed index, a history row for each task": [
    attemptsAsJson(BY_HASH, Object.values),
    historyByTask,
  ],
  "attempts as JSON objects, a plain index": [attemptsAsJson(BY_REASON, (attempt) => attempt), historyByTask],
  "the latest attempt in columns, shared values sent once": [attemptInColumns(BY_REASON), historyByTask],
  "that, and a history row for each write": [attemptInColumns(BY_REASON), historyByWrite],
  "that, with passing states left out of the index": [attemptInColumns(BY_LASTING_REASON), historyByWrite],
  "or with open tasks in a table apart": [attemptInColumns(BY_REASON, "open_states"), historyByWrite],
};

async function measure(url: string, parts: Part[], tasks: number, pageSize: number): Promise<number[]> {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(
    `${parts.map(({ ddl }) => ddl).join("")}; set enable_seqscan = off; set enable_bitmapscan = off; set enable_hashjoin = off; set enable_mergejoin = off; set jit = off`,
  );
  const [{ pid }] = (await client.query("select pg_backend_pid() as pid")).rows;
  const [postgresBefore, nodeBefore] = [usageOf(pid).cpuSeconds, process.cpuUsage()];
  for (let first = 0; first < tasks; first += pageSize) {
    const ids = Array.from({ length: pageSize }, (_, n) => first + n);
    const attemptIds = ids.map((id) => id.toString(16).padStart(8, "0") + randomUUID().slice(8));
    const page = {
      ids,
      attemptIds,
      channels: ids.map((id) => (id % 2 ? "sms" : "email")),
      providerIds: ids.map(() => randomUUID()),
    };
    for (const step of ["in_flight", "accepted", "delivered"] as const) {
      await client.query("begin");
      for (const [sql, ...values] of parts.flatMap((part) => part.write(step, page)))
        await client.query(sql, values.map(toParameter));
      await client.query("commit");
    }
  }
  const { user, system } = process.cpuUsage(nodeBefore);
  const postgresUs = (usageOf(pid).cpuSeconds - postgresBefore) * 1e6;
  const size = "select sum(pg_total_relation_size(relid)) as bytes from pg_stat_user_tables";
  const [{ bytes }] = (await client.query(size).finally(() => client.end())).rows;
  return [postgresUs, user + system, Number(bytes)].map((total) => total / tasks);
}

const defaults = { tasks: "60000", page: "1000", rounds: "3" };
const { values } = parseArgs({
  options: Object.fromEntries(
    Object.entries(defaults).map(([name, value]) => [name, { type: "string", default: value }]),
  ),
});
const rig = await openRig();
try {
  const results = Object.fromEntries(Object.keys(SHAPES).map((name): [string, number[][]] => [name, []]));
  for (let round = 0; round < Number(values.rounds); round++) {
    for (const [name, parts] of Object.entries(SHAPES)) {
      results[name].push(await measure(await rig.freshDatabase(), parts, Number(values.tasks), Number(values.page)));
    }
  }
  console.table(
    Object.entries(results).map(([shape, rounds]) => {
      const [postgres, node, bytes] = [0, 1, 2].map((n) => Math.round(median(rounds.map((round) => round[n]))));
      return { shape, "Postgres µs a task": postgres, "Node µs a task": node, "bytes a task": bytes };
    }),
  );
} finally {
  await rig.stop();
}
