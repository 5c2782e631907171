// What every peer does for an order, as a team would write it for itself: decide, render, hash, lease, accept and
// deliver, with history. It uses Counterfoil's own renderer and compact payloads, so that only the pipelines differ.

import { randomUUID } from "node:crypto";
import pg from "pg";
import { hashAddress } from "../../dist/channels/address.js";
import { CHANNEL_RULES } from "../../dist/channels/index.js";
import { compileTemplate } from "../../dist/templates/compile.js";
import { readBuiltInTemplates } from "../../dist/templates/folder.js";
import { contentOf, hashContent } from "../../dist/templates/payload.js";

const SCHEMA = `
  create table events (id text collate "C" primary key, occurred_at timestamptz not null default now(), body jsonb not null);
  create table preferences (recipient_id text collate "C" primary key, channels_off text[] not null);
  create table suppressions (address_hash bytea primary key);
  create table tasks (
    id bigint generated always as identity primary key, event_id text collate "C" not null,
    recipient_id text collate "C" not null, channel text not null, address text, state text not null,
    payload_hash bytea, attempt_id uuid, provider_id text, lease_until timestamptz,
    unique (event_id, recipient_id, channel));
  create table payloads (task_id bigint primary key, body text not null);
  create table history (task_id bigint not null, at timestamptz not null default now(), state text not null);
  create index on history (task_id);`;

export const RECORD = `
  insert into events (id, body) select body ->> 'id', body from jsonb_array_elements($1::jsonb) body
  on conflict do nothing returning id`;

const READ_EVENTS = `
  select e.id, occurred_at, body, channels_off from unnest($1::text[]) wanted (id) join events e using (id)
  left join preferences on recipient_id = body -> 'recipients' -> 0 ->> 'id'`;

const SUPPRESSED = "select address_hash from suppressions where address_hash = any($1::bytea[])";

const CREATE = `
  with given as (
    select * from rows from (unnest($1::text[]), unnest($2::text[]), unnest($3::text[]), unnest($4::text[]),
      unnest($5::text[]), unnest($6::bytea[]), string_to_table($7, E'\\n'))
      as given (event_id, recipient_id, channel, address, state, payload_hash, body)
  ), numbered as materialized (select nextval('tasks_id_seq') as id, * from given
  ), created as (
    insert into tasks (id, event_id, recipient_id, channel, address, state, payload_hash) overriding system value
    select id, event_id, recipient_id, channel, address, state, payload_hash from numbered
  ), stored as (insert into payloads select id, body from numbered
  ), noted as (insert into history (task_id, state) select id, state from numbered)
  select id from numbered where state = 'queued'`;

const ACCEPT = `
  with moved as (
    update tasks set state = 'accepted', provider_id = answer.provider_id, lease_until = null
    from unnest($1::bigint[], $2::text[]) as answer (id, provider_id)
    where tasks.id = answer.id and state = 'in_flight' returning tasks.id)
  insert into history (task_id, state) select id, 'accepted' from moved`;

/** `which` selects the ids. */
export const leaseSql = (which: string): string => `
  with moved as (
    update tasks set state = 'in_flight', attempt_id = gen_random_uuid(), lease_until = now() + interval '30 seconds'
    where id = any(${which}) and state = 'queued' returning id, channel, address, payload_hash
  ), noted as (insert into history (task_id, state) select id, 'in_flight' from moved)
  select id, channel, address, payload_hash, body from moved join payloads on task_id = id`;

export const deliverSql = (which: string): string => `
  with moved as (update tasks set state = 'delivered' where id = any(${which}) and state = 'accepted' returning id)
  insert into history (task_id, state) select id, 'delivered' from moved`;

export const BY_IDS = "$1::bigint[]";

type Db = Pick<pg.Pool, "query">;

const template = compileTemplate((await readBuiltInTemplates()).get("order.settled"));

export async function openLedger(connectionString: string): Promise<pg.Pool> {
  // The same planner settings as Counterfoil's, since these tables too outgrow their statistics.
  const options = "-c jit=off -c enable_seqscan=off -c enable_bitmapscan=off";
  const pool = new pg.Pool({ connectionString, max: 26, options });
  await pool.query(SCHEMA);
  return pool;
}

/** Gives the ids of the tasks to send. */
export async function expand(db: Db, eventIds: string[]): Promise<string[]> {
  const { rows } = await db.query(READ_EVENTS, [eventIds]);
  const drafts = rows.flatMap(({ id, occurred_at, body: { type, data, recipients }, channels_off }) => {
    const [recipient] = recipients;
    const event = { id, type, occurredAt: occurred_at.toISOString() };
    const context = { data, recipient, event, brand: {}, links: {}, locale: "en", timeZone: "UTC" };
    return (["email", "sms"] as const).map((channel) => {
      const rules = CHANNEL_RULES[channel];
      const { address } = rules.normalizeAddress(recipient[rules.addressField]);
      const payload = channel === "email" ? template.renderEmail(context) : template.renderSms(context);
      const hash = hashContent(contentOf(payload, template.fragments));
      const state = channels_off?.includes(channel) ? "skipped" : "queued";
      return { id, recipient: recipient.id, channel, address, addressHash: hashAddress(address), state, hash, payload };
    });
  });
  const suppressed = await db.query(SUPPRESSED, [drafts.map(({ addressHash }) => addressHash)]);
  for (const { address_hash } of suppressed.rows) {
    for (const draft of drafts) if (draft.addressHash.equals(address_hash)) draft.state = "skipped";
  }
  const columns = (["id", "recipient", "channel", "address", "state", "hash"] as const).map((key) =>
    drafts.map((draft) => draft[key]),
  );
  const created = await db.query(CREATE, [...columns, drafts.map(({ payload }) => JSON.stringify(payload)).join("\n")]);
  return created.rows.map(({ id }) => id);
}

interface LeasedTask {
  id: string;
  channel: string;
  address: string;
  content: ReturnType<typeof contentOf>;
}

export async function lease(db: Db, sql: string, parameters: unknown[]): Promise<LeasedTask[]> {
  return (await db.query(sql, parameters)).rows.map(({ id, channel, address, body, payload_hash }) => {
    const content = contentOf(JSON.parse(body), template.fragments);
    if (!hashContent(content).equals(payload_hash)) throw new Error("A wrong hash");
    return { id, channel, address, content };
  });
}

export async function accept(db: Db, tasks: LeasedTask[], providerIds: string[]): Promise<void> {
  if (tasks.length > 0) await db.query(ACCEPT, [tasks.map(({ id }) => id), providerIds]);
}

/** Leases, builds each message for a provider that does nothing, and stores its answers. Gives the ids. */
export async function send(db: Db, sql: string, parameters: unknown[]): Promise<string[]> {
  const tasks = await lease(db, sql, parameters);
  await accept(
    db,
    tasks,
    tasks.map(() => randomUUID()),
  );
  return tasks.map(({ id }) => id);
}

export async function inTransaction<Result>(
  pool: pg.Pool,
  work: (client: pg.PoolClient) => Promise<Result>,
): Promise<Result> {
  const client = await pool.connect();
  await client.query("begin");
  const result = await work(client);
  await client.query("commit");
  client.release();
  return result;
}

/** A pipeline that is running, and takes orders a thousand at a time. */
export type Peer = (
  pool: pg.Pool,
  onDelivered: (tasks: number) => void,
) => Promise<(orders: unknown[]) => Promise<unknown>>;
