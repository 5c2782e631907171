// A database of the first release, of any size. It is the one that the release itself wrote (`release/stored`), with
// each event and task copied many times under other ids. So what the release showed of a task also says what it would
// have shown of every copy.
import { readFileSync } from "node:fs";

const read = (file) => readFileSync(new URL(`../release/stored/version-6/${file}`, import.meta.url), "utf8");

export const KEPT = JSON.parse(read("kept.json"));
const DUMP = read("database.sql");
/** Puts the clock back to where it was, since by now the horizon and retention would have come. */
export const STOP_CLOCK = `
  create or replace function counterfoil.now() returns timestamptz language sql stable
  as $$ select timestamptz '${KEPT.at}' $$`;

const ORIGINALS = new Map(KEPT.shown.tasks.map((task) => [task.id, task]));
/** The ids of the original tasks run from 1 to this. */
const TASKS_PER_COPY = ORIGINALS.size;

const renamed = (column) => `${column} || '~' || copy`;
const renumbered = (column) => `${column} + copy * ${TASKS_PER_COPY}`;
const otherUuid = (uuid) => `left(${uuid}, 28) || lpad(to_hex(copy), 8, '0')`;

const OTHER_ATTEMPTS = `(
  select coalesce(json_agg(jsonb_set(jsonb_set(attempt, '{0}', to_jsonb(${otherUuid("attempt ->> 0")})),
    '{7}', coalesce(to_jsonb(${renamed("(attempt ->> 7)")}), 'null')) order by n), '[]')
  from jsonb_array_elements(attempts::jsonb) with ordinality listed (attempt, n))`;

const event_id = renamed("event_id");
const recipient_id = renamed("recipient_id");
const task_id = renumbered("task_id");

/** For each table that is copied, the columns in which a copy differs. */
const DIFFERENCES = {
  events: { id: renamed("id") },
  event_recipients: { event_id, recipient_id },
  attachments: { event_id },
  pending: { event_id, recipient_id },
  tasks: { id: renumbered("id"), event_id, recipient_id, order_id: renamed("order_id") },
  task_states: {
    id: renumbered("id"),
    tallied_event: renamed("tallied_event"),
    fallback_task_id: renumbered("fallback_task_id"),
    attempts: OTHER_ATTEMPTS,
  },
  history: { task_id, attempt_id: `(${otherUuid("attempt_id::text")})::uuid`, provider_id: renamed("provider_id") },
  superseded_messages: { task_id },
};

const COLUMNS = `
  select attname from pg_attribute where attrelid = $1::regclass and attnum > 0 and not attisdropped order by attnum`;

/** `client` is a `pg` client or PGlite, and `exec` runs several statements on it. Gives the number of tasks. */
export async function loadReleasedDatabase(client, exec, atLeastTasks) {
  const sets = Math.ceil(atLeastTasks / TASKS_PER_COPY);
  const copies = `generate_series(1, ${sets - 1}) copy`;
  await exec(DUMP);
  for (const [table, differences] of Object.entries(DIFFERENCES)) {
    const { rows } = await client.query(COLUMNS, [`counterfoil.${table}`]);
    const values = rows.map(({ attname }) => differences[attname] ?? `original.${attname}`);
    // The lateral join keeps each copy's rows together, so that they lie in the table much as real ones would.
    await exec(`
      with originals as materialized (select * from counterfoil.${table})
      insert into counterfoil.${table}
      select ${values.join(", ")} from ${copies}, lateral (select * from originals where copy > 0 offset 0) original`);
  }
  await exec(`
    insert into counterfoil.tallies select scope, ${renamed("key")}, channel, lane, state, reason, entered, departed
    from counterfoil.tallies, ${copies} where scope = 'event';
    update counterfoil.tallies set entered = entered * ${sets}, departed = departed * ${sets} where scope <> 'event';
    update counterfoil.tally_deltas set entered = entered * ${sets}, departed = departed * ${sets};
    update counterfoil.objective_buckets
    set eligible = eligible * ${sets}, good = good * ${sets}, handed_off = handed_off * ${sets}, unsent = unsent * ${sets};
    select setval('counterfoil.task_ids', ${sets * TASKS_PER_COPY})`);
  await exec("vacuum analyze");
  return sets * TASKS_PER_COPY;
}

/** What the release's `GET /v1/tasks/:id` shows for this task. */
export function taskAsReleased(id) {
  const copy = Math.floor((id - 1) / TASKS_PER_COPY);
  const original = ORIGINALS.get(id - copy * TASKS_PER_COPY);
  if (copy === 0) return original;
  const rename = (name) => name && `${name}~${copy}`;
  const [eventId, recipientId] = [rename(original.eventId), rename(original.recipientId)];
  return {
    ...original,
    id,
    eventId,
    recipientId,
    idempotencyKey: [eventId, recipientId, original.channel].join("/"),
    providerId: rename(original.providerId),
    attemptLog: original.attemptLog.map((attempt) => ({
      ...attempt,
      id: attempt.id.slice(0, 28) + copy.toString(16).padStart(8, "0"),
      providerId: rename(attempt.providerId),
    })),
    history: original.history.map((line) => ({ ...line, providerId: rename(line.providerId) })),
  };
}
