import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { text } from "node:stream/consumers";
import { type ClientFlags, type Commands, clientCommand, connect } from "../../cli/common/options.js";
import { show, table, UsageError } from "../../cli/common/output.js";
import { REASONS } from "../../ledger/model/reasons.js";
import type { Counterfoil, EventInput, Task } from "../../sdk/index.js";
import { follow } from "../status/print.js";

/** The command stops waiting when no task has changed for this long, since a provider may take minutes to confirm. */
const PATIENCE_MS = 3_000;

interface Flags extends ClientFlags {
  email?: string;
  phone?: string;
  name?: string;
  locale?: string;
  id?: string;
  brand?: string;
  type: string;
  data?: string;
  wait: boolean;
}

function parseJson<Value>(json: string, what: string): Value {
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new UsageError(`${what} is not JSON: ${(error as Error).message}`);
  }
}

async function eventFromFile(file: string): Promise<EventInput> {
  const json = file === "-" ? await text(process.stdin) : new TextDecoder().decode(await readFile(file));
  return parseJson(json, file === "-" ? "The input" : file);
}

function eventFromFlags({ email, phone, name, locale, type, data, brand, ...flags }: Flags): EventInput {
  if (!email && !phone)
    throw new UsageError("Give a file that holds an event, or --email or --phone for a sample receipt");
  const number = randomBytes(3).toString("hex");
  const orderId = flags.id?.replace(/^order-(?=.)/, "") ?? number;
  const items = [
    { name: "Pro plan", quantity: 1, amount: 3600 },
    { name: "Extra seat", quantity: 2, amount: 600 },
  ];
  return {
    id: flags.id ?? `sample-${number}`,
    type,
    brand,
    recipients: [{ id: "sample", name, email, phone, locale, optIn: phone ? ["sms"] : undefined }],
    data: data ? parseJson(data, "--data") : { orderId, currency: "USD", total: 4200, items },
  };
}

/** Undefined for a key that may record events but not read tasks. */
async function outcomes(client: Counterfoil, id: string): Promise<Task[] | undefined> {
  for await (const { stillForMs } of follow(() => client.events.get(id))) if (stillForMs > PATIENCE_MS) break;
  return client.tasks.list({ event: id, limit: 20 }).then(
    ({ items }) => items.reverse(),
    (error: { status?: number }) => (error.status === 403 ? undefined : Promise.reject(error)),
  );
}

export const sendCommands: Commands = (program) => {
  clientCommand(program, "send [file]", "record one event from a JSON file (- for standard input), or a sample receipt")
    .option("--email <address>", "send a sample to this address")
    .option("--phone <number>", "send a sample to this number, as if it had opted in")
    .option("--name <name>", "the recipient's name")
    .option("--locale <tag>", "the recipient's language, such as de")
    .option("--id <id>", "the event's id (default: a new one)")
    .option("--type <type>", "the template", "order.settled")
    .option("--brand <id>", "the brand (default: the tenant's own)")
    .option("--data <json>", "the event's data (default: a sample order)")
    .option("--no-wait", "do not wait for the outcome")
    .action(async (file: string | undefined, flags: Flags) => {
      if (file && (flags.email ?? flags.phone ?? flags.name ?? flags.locale ?? flags.id ?? flags.brand ?? flags.data)) {
        throw new UsageError("Give either a file or the flags that describe a sample, not both");
      }
      const client = connect(flags);
      const event = file ? await eventFromFile(file) : eventFromFlags(flags);
      const result = await client.events.record(event);
      const reader = event.tenant ? client.forTenant(event.tenant) : client;
      const tasks = flags.wait ? await outcomes(reader, result.id as string) : undefined;
      show(flags, { ...result, tasks }, ({ id, status }) => {
        const heading =
          status === "created" ? `Recorded event ${id}.` : `Event ${id} was already recorded; nothing new is sent.`;
        if (!tasks?.length) return heading;
        const rows = tasks.map((task) => [
          task.recipientId,
          task.channel,
          task.address,
          task.state,
          REASONS[task.reason],
        ]);
        return `${heading}\n\n${table(["recipient", "channel", "address", "state", "why"], rows)}`;
      });
    });
};
