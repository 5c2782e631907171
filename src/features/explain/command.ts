import { type ClientFlags, type Commands, clientCommand, connect, wholeNumber } from "../../cli/shared/options.js";
import { paragraphs, show, table, UsageError } from "../../cli/shared/output.js";
import type { Counterfoil } from "../../sdk/index.js";
import { command } from "../../words.js";
import type { SearchHit, SearchResult } from "../search/schema.js";
import { describeExplanation } from "./print.js";

interface Flags extends ClientFlags {
  brief?: boolean;
  limit: number;
}

function nothingFound(query: string, { refusals: [refusal], batch, event, partial }: SearchResult): UsageError {
  if (event) return new UsageError(`Event ${query} has no recipients, or retention has removed them`);
  if (refusal) return new UsageError(`Event ${query} was refused at ${refusal.at}: ${refusal.description}`);
  if (batch) return new UsageError(`${query} is a batch. See: ${command("status --batch", query)}`);
  const unsearched = partial
    ? ". Some recipients that are not yet expanded were not searched, or, for a phone number, older orders that were only emailed"
    : "";
  return new UsageError(`No event, order, recipient, address or provider id matches ${query}${unsearched}`);
}

function othersTable(hits: SearchHit[], more: boolean): string {
  const rows = hits.map(({ eventId, recipientId, occurredAt, tasks }) => [
    eventId,
    recipientId,
    occurredAt,
    tasks.map(({ channel, state }) => `${channel} ${state}`).join(", ") || "not yet expanded",
  ]);
  return `Also matching${more ? " (raise --limit for more)" : ""}:\n${table(["event", "recipient", "occurred", "tasks"], rows)}`;
}

async function find(client: Counterfoil, what: string, recipient: string | undefined, limit: number) {
  const found = await client.support.search({ q: recipient ?? what, event: recipient && what, limit });
  if (found.items.length > 0) return found;
  if (recipient === undefined) throw nothingFound(what, found);
  // The explanation's own error says whether it is the event or the recipient that is unknown.
  return { items: [{ eventId: what, recipientId: recipient }] as SearchHit[], nextCursor: null };
}

export const explainCommands: Commands = (program) => {
  clientCommand(program, "explain <event> [recipient]", "say what happened to a recipient, and what happens next")
    .option("--brief", "only the answer, without its evidence")
    .option("--limit <count>", "how many other matches to list", wholeNumber, 20)
    .addHelpText(
      "after",
      `
In place of the event, give an order id, a recipient id, an email address, a phone number or a provider's message
id: the newest match is explained, and the others are listed. The recipient may be an address too.`,
    )
    .action(async (what: string, recipient: string | undefined, flags: Flags) => {
      const client = connect(flags);
      const { items, nextCursor } = await find(client, what, recipient, flags.limit + 1);
      const first = items.find(({ recipientId }) => recipientId === recipient) ?? (items[0] as SearchHit);
      const others = items.filter((hit) => hit !== first);
      const explanation = await client.support.explain(first.eventId, first.recipientId);
      show(flags, { ...explanation, others }, () =>
        paragraphs([
          describeExplanation(explanation, flags),
          others.length > 0 && othersTable(others, nextCursor !== null),
        ]),
      );
    });
};
