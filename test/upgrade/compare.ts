// Holds an upgraded database against what the release stored and showed.
import { isDeepStrictEqual } from "node:util";
import { taskAsReleased } from "./released-database.js";

/** The released columns, which the views of the same names still have. Attempts changed form, so the API judges those. */
const COLUMNS = {
  events: `id, type, content_hash, occurred_at, recorded_at, send_at, expires_at, batch, lane, channels, shadow_channels,
    template_revision, is_open, tallied, data, purged`,
  tasks: `id, event_id, recipient_id, channel, sibling_count, batch, tallied, order_id, category, template_revision,
    address, address_hash, time_zone, needs_stored_opt_in, payload, payload_hash, size_bytes, queued_at, replayed_at,
    erased_at`,
  task_states: `id, version, channel, lane, batch, tallied_event, state, reason, provider, next_at, due_at, waiting_since,
    expires_at, closed_at, met_objective, possible_duplicate, withdrawn, fallback_task_id, round_start`,
  history: "task_id, version, at, state, reason, worker, attempt, attempt_id, provider_id, source, code, detail, actor",
  superseded_messages:
    "task_id, version, last_attempt, template_revision, address, address_hash, payload, payload_hash",
};

export const CHECKOUT_EVENTS = "id ~ '^(order-|first$)'";

/** For each table, how many rows it has and a sum of their hashes. */
export async function digestOf(client) {
  const digest = {};
  for (const [table, columns] of Object.entries(COLUMNS)) {
    const { rows } = await client.query(`
      select count(*)::int as rows, sum(hashtextextended((${columns})::text, 0))::text as hash
      from counterfoil.${table} ${table === "events" ? `where not ${CHECKOUT_EVENTS}` : ""}`);
    digest[table] = rows[0];
  }
  return digest;
}

/** A later release may add fields. Lists must keep their length. */
function withoutAdditions(actual, expected) {
  if (typeof actual !== "object" || typeof expected !== "object" || !actual || !expected) return actual;
  if (Array.isArray(actual)) return actual.map((item, index) => withoutAdditions(item, expected[index]));
  return Object.fromEntries(Object.keys(expected).map((key) => [key, withoutAdditions(actual[key], expected[key])]));
}

function differencesIn(task, expected) {
  return Object.keys(expected)
    .filter((key) => !isDeepStrictEqual(withoutAdditions(task[key], expected[key]), expected[key]))
    .map((key) => `task ${task.id} has ${key} ${JSON.stringify(task[key])}, not ${JSON.stringify(expected[key])}`);
}

const AT_ONCE = 8;
const MAX_DIFFERENCES = 20;
const TELL_EVERY = 100_000;

/** Lists every task, and then reads each with its attempts, history and message. Their ids run from 1 to `tasks`. */
export async function compareThroughApi(client, tasks, tell = () => {}) {
  const seen = { listed: 0, readInFull: 0, differences: [] };
  const note = (task, expected) => {
    if (seen.differences.length < MAX_DIFFERENCES) seen.differences.push(...differencesIn(task, expected));
  };
  for await (const task of client.tasks.all({ limit: 1_000 })) {
    const { attemptLog, history, message, ...listed } = taskAsReleased(task.id);
    note(task, listed);
    seen.listed++;
  }
  tell(`Listed ${seen.listed} tasks`);

  let nextId = 1;
  const read = async () => {
    while (nextId <= tasks) {
      const id = nextId++;
      note(await client.tasks.get(id), taskAsReleased(id));
      if (++seen.readInFull % TELL_EVERY === 0) tell(`Read ${seen.readInFull} tasks in full`);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, read));
  return seen;
}
