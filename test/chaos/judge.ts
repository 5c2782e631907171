import { numbers } from "../../dist/rehearsal/orders.js";
import { marksIn, messagesOf, TENANTS } from "./workload.js";

const keyOf = ({ tenant, eventId, address }) => `${tenant} ${eventId} ${address}`;

/** Every task by its event and address, and for each event that went in a digest, the tasks of those that list it. */
async function readLedger(client) {
  const tasks = new Map();
  const digests = new Map();
  for (const tenant of TENANTS) {
    const own = client.forTenant(tenant);
    for await (const task of own.tasks.all()) {
      tasks.set(keyOf({ ...task, tenant }), task);
      if (!task.eventId.startsWith("digest-")) continue;
      for (const { eventId } of (await own.support.explain(task.eventId, task.recipientId)).digestEvents) {
        digests.set(keyOf({ tenant, eventId, address: task.address }), task);
      }
    }
  }
  return { tasks, digests };
}

/** Messages that hold what was meant for another address, and so perhaps for another tenant's customer, or nothing. */
function countMisdelivered(simulators, expected) {
  const allowed = new Set(expected.map(({ address, mark }) => `${address} ${mark}`));
  const isOwn = (message) => {
    const marks = marksIn(message);
    return marks.length > 0 && marks.every((mark) => allowed.has(`${message.to} ${mark}`));
  };
  return simulators.flatMap(({ received }) => received).filter((message) => !isOwn(message)).length;
}

/** Holds every message that should have gone against what the simulators really took. */
export async function judge(client, [postmark, twilio], orders) {
  const { tasks, digests } = await readLedger(client);
  const expected = messagesOf(numbers(orders));
  const found = { lost: 0, open: 0, held: 0, misreported: 0, twice: 0, twiceUnmarked: 0, marked: 0 };
  const samples = [];
  for (const message of expected) {
    const { tenant, channel, address, mark, isDigested } = message;
    const received = (channel === "email" ? postmark : twilio).receivedBy(address);
    const copies = received.filter((copy) => marksIn(copy).includes(mark));
    const own = tasks.get(keyOf(message));
    const task = isDigested ? digests.get(keyOf(message)) : own;
    const held = task?.reason === "held_for_operator";
    const arrived = copies.some(({ outcomes }) => outcomes.at(-1) === "delivered");
    // Once one of a reader's digests has bounced, the later ones are rightly not sent.
    const suppressed =
      /suppressed/.test(task?.reason) && received.some(({ outcomes }) => outcomes.includes("hard_bounce"));
    const facts = {
      lost: !task || (copies.length === 0 && !held && !suppressed),
      open: (task?.closedAt === null && !held) || (isDigested && own?.reason !== "digested"),
      held,
      // With two copies, the ledger may know the fate of only one.
      misreported:
        task?.closedAt && copies.length === 1 && arrived !== (task.state === "delivered") && !task.possibleDuplicate,
      twice: copies.length > 1,
      // Only the digest that carries an event may be repeated: the event must never be in two different ones.
      twiceUnmarked:
        copies.length > 1 && (!task?.possibleDuplicate || new Set(copies.map(({ subject }) => subject)).size > 1),
      marked: task?.possibleDuplicate,
    };
    for (const [name, holds] of Object.entries(facts)) if (holds) found[name]++;
    const isWrong = facts.lost || facts.open || facts.misreported || facts.twiceUnmarked || held;
    if (isWrong && (task ?? own) && samples.length < 3) {
      const { history } = await client.forTenant(tenant).tasks.get((task ?? own).id);
      samples.push(`${keyOf(message)}, ${copies.length} copies: ${history.map(({ reason }) => reason).join(" > ")}`);
    }
  }
  const digestTasks = new Set(digests.values()).size;
  return {
    tasks: tasks.size,
    copies: [...tasks.values()].filter(({ copy }) => copy).length,
    digested: digests.size,
    digests: digestTasks,
    ...found,
    misdelivered: countMisdelivered([postmark, twilio], expected),
    unexpected: Math.max(0, tasks.size - digestTasks - expected.length),
    balanced: (await client.books.verify()).balanced,
    samples,
  };
}

/** The lines that hold an address, a name, a word of a message, or a secret. */
export function findLeaks(texts, simulators, key) {
  const secrets = simulators.flatMap(({ settings }) => [settings.token, settings.authToken, settings.callbackPassword]);
  const words = [key, ...secrets.filter(Boolean), "example.com", "Bjørn", "Brass pen", "Your receipt", "$14.50"];
  const leaks = (line) =>
    /(\+|%2B)1202\d{7}|[a-z]~\d+~/.test(line) ||
    words.some((word) => line.includes(word) && !line.includes("--email you@"));
  return texts.flatMap((text) => text.split("\n").filter(leaks)).slice(0, 5);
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
