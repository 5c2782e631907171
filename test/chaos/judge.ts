// Holds every message that should have gone against what the simulators really took, a page of orders at a time.
import { marksIn, orderWith, pagesOfOrders } from "./workload.js";

const MAX_SAMPLES = 10;

/** Each task of these events, and for one that went in a digest, that digest's task as its carrier. */
const READ_TASKS = `
  select own.tenant, own.event_id as "eventId", own.address, own_state.reason as "ownReason", carrier.*
  from unnest($1::text[], $2::text[]) as wanted (tenant, event_id)
  cross join lateral (
    select * from counterfoil.all_tasks t where (t.tenant, t.event_id) = (wanted.tenant, wanted.event_id) offset 0) own
  cross join lateral (select reason from counterfoil.all_task_states where id = own.id offset 0) own_state
  left join lateral (
    select t.id from counterfoil.all_digest_members m
    join counterfoil.all_tasks t on (t.tenant, t.event_id) = (m.tenant, m.digest_event_id)
    where m.task_id = own.id offset 0) digest on true
  cross join lateral (
    select id, state, reason, closed_at is not null as "isClosed", possible_duplicate as "possibleDuplicate"
    from counterfoil.all_task_states where id = coalesce(digest.id, own.id) offset 0) carrier`;

const COUNT_TASKS = `
  select count(*)::int as tasks, count(*) filter (where event_id like 'digest-%')::int as digests,
    count(*) filter (where address is null)::int as "withoutAddress"
  from counterfoil.all_tasks`;

const READ_HISTORY = "select reason from counterfoil.all_history where task_id = $1 order by version";

const keyOf = ({ tenant, eventId, address }) => `${tenant} ${eventId} ${address}`;

async function readTasks(db, messages) {
  const { rows } = await db.query(READ_TASKS, [messages.map((m) => m.tenant), messages.map((m) => m.eventId)]);
  return new Map(rows.map((task) => [keyOf(task), task]));
}

export function copiesOf(simulators, { address, mark }) {
  return simulators.flatMap((each) => each.receivedBy(address)).filter((copy) => marksIn(copy).includes(mark));
}

/** It holds what was meant for another address, and so perhaps for another tenant's customer, or nothing. */
function isMisdelivered(received) {
  const marks = marksIn(received);
  const isOwn = (mark) => orderWith(mark).messages.some((each) => each.mark === mark && each.address === received.to);
  return marks.length === 0 || !marks.every(isOwn);
}

function factsOf(simulators, message, task) {
  const copies = copiesOf(simulators, message);
  const held = task?.reason === "held_for_operator";
  const arrived = copies.some(({ outcomes }) => outcomes.at(-1) === "delivered");
  const hasBounced = (simulator) =>
    simulator.receivedBy(message.address).some(({ outcomes }) => outcomes.includes("hard_bounce"));
  // Once one of a reader's digests has bounced, the later ones are rightly not sent.
  const suppressed = /suppressed/.test(task?.reason) && simulators.some(hasBounced);
  const cancelled = task?.ownReason === "event_cancelled";
  return {
    lost: !task || (copies.length === 0 && !held && !suppressed),
    open: task && ((!task.isClosed && !held) || (message.reader && task.ownReason === "awaiting_digest")),
    held,
    cancelledUnsent: cancelled && copies.length === 0,
    // With two copies, the ledger may know the fate of only one.
    misreported:
      task?.isClosed &&
      !cancelled &&
      copies.length === 1 &&
      arrived !== (task.state === "delivered") &&
      !task.possibleDuplicate,
    twice: copies.length > 1,
    // Only the digest that carries an event may be repeated: the event must never be in two different ones.
    twiceUnmarked:
      copies.length > 1 && (!task?.possibleDuplicate || new Set(copies.map(({ subject }) => subject)).size > 1),
    marked: task?.possibleDuplicate,
    copies: message.copy,
    digested: task?.ownReason === "digested",
  };
}

export async function judge(db, simulators, orders) {
  const found = { messages: 0, byWay: {} };
  const samples = [];
  for (const page of pagesOfOrders(orders)) {
    const messages = page.flatMap((order) => order.messages);
    const tasks = await readTasks(db, messages);
    for (const message of messages) {
      const task = tasks.get(keyOf(message));
      const facts = factsOf(simulators, message, task);
      found.messages++;
      found.byWay[message.way] = (found.byWay[message.way] ?? 0) + 1;
      for (const [name, holds] of Object.entries(facts)) found[name] = (found[name] ?? 0) + (holds ? 1 : 0);
      const wrong = ["lost", "open", "held", "misreported", "twiceUnmarked"].filter((name) => facts[name]);
      if (wrong.length === 0 || samples.length >= MAX_SAMPLES) continue;
      const history = task ? (await db.query(READ_HISTORY, [task.id])).rows.map(({ reason }) => reason) : ["none"];
      samples.push(`${wrong}: ${keyOf(message)} by ${message.way}, task ${task?.id}: ${history.join(" > ")}`);
    }
  }
  const [counts] = (await db.query(COUNT_TASKS)).rows;
  return {
    ...counts,
    ...found,
    received: Object.fromEntries(simulators.map(({ settings, received }) => [settings.type, received.length])),
    misdelivered: simulators.reduce((sum, { received }) => sum + received.filter(isMisdelivered).length, 0),
    unexpected: Math.max(0, counts.tasks - counts.digests - counts.withoutAddress - found.messages),
    samples,
  };
}

/** What breaks a promise. Only a run outside settleTime may send twice, or leave a task to an operator. */
export function failuresOf(result) {
  const counted = [
    "lost",
    "open",
    "misreported",
    "twiceUnmarked",
    "misdelivered",
    "unexpected",
    ...(result.mode === "outside" ? [] : ["twice", "held"]),
  ];
  return [
    ...counted.filter((name) => result[name] > 0),
    ...["crashes", "leaks"].filter((name) => result[name].length > 0),
    ...(result.balanced ? [] : ["unbalanced"]),
  ];
}
