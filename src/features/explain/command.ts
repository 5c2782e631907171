import { type ClientFlags, type Commands, clientCommand, connect, wholeNumber } from "../../cli/common/options.js";
import { paragraphs, show, table, UsageError } from "../../cli/common/output.js";
import { ALL_TENANTS } from "../../db/database.js";
import type { Counterfoil } from "../../sdk/index.js";
import { tenantCommand } from "../../words.js";
import type { IgnoredEvent, SearchHit, SearchResult } from "../search/schema.js";
import { describeExplanation } from "./print.js";

interface Flags extends ClientFlags {
  brief?: boolean;
  limit: number;
}

/** An older server leaves `ignored` out of its answer. */
function describeIgnored(ignored: IgnoredEvent[] = []): string {
  const lines = ignored.map(
    ({ tenant, source, orderId, type, eventId, description, at }) =>
      `Order ${orderId}${tenant ? ` of the tenant ${tenant}` : ""}: the source ${source} has not recorded ${type} (${eventId}), as of ${at}. ${description}.`,
  );
  return lines.join("\n");
}

function nothingFound(
  query: string,
  tenant: string | undefined,
  { refusals: [refusal], batch, event, partial, ignored }: SearchResult,
): UsageError {
  if (event) return new UsageError(`Event ${query} has no recipients, or retention has removed them`);
  if (refusal)
    return new UsageError(
      `Event ${query}${refusal.tenant ? ` of the tenant ${refusal.tenant}` : ""} was refused at ${refusal.at}: ${refusal.description}`,
    );
  if (describeIgnored(ignored)) return new UsageError(describeIgnored(ignored));
  if (batch) return new UsageError(`${query} is a batch. See: ${tenantCommand(tenant, "status --batch", query)}`);
  const unsearched = partial
    ? ". Some recipients that are not yet expanded were not searched, or, for a phone number, older orders that were only emailed"
    : "";
  return new UsageError(`No event, order, recipient, address or provider id matches ${query}${unsearched}`);
}

function othersTable(hits: SearchHit[], more: boolean): string {
  const rows = hits.map(({ tenant, eventId, recipientId, occurredAt, tasks }) => [
    ...(tenant ? [tenant] : []),
    eventId,
    recipientId,
    occurredAt,
    tasks.map(({ channel, state }) => `${channel} ${state}`).join(", ") || "not yet expanded",
  ]);
  return `Also matching${more ? " (raise --limit for more)" : ""}:\n${table([...(hits[0]?.tenant ? ["tenant"] : []), "event", "recipient", "occurred", "tasks"], rows)}`;
}

async function find(client: Counterfoil, what: string, recipient: string | undefined, { limit, tenant }: Flags) {
  const found = await client.support.search({ q: recipient ?? what, event: recipient && what, limit: limit + 1 });
  if (found.items.length > 0) return found;
  if (recipient === undefined) throw nothingFound(what, tenant, found);
  if (tenant === ALL_TENANTS) throw new UsageError(`No tenant has an event ${what} with the recipient ${recipient}`);
  // The explanation's own error says whether it is the event or the recipient that is unknown.
  return { items: [{ eventId: what, recipientId: recipient }] as SearchHit[], nextCursor: null, ignored: [] };
}

/** A cc or bcc is newer than the email that it copies, but the customer's story is the one wanted, and includes it. */
function newestHit(hits: SearchHit[]): SearchHit {
  const newest = hits[0] as SearchHit;
  const customerId = newest.tasks[0]?.copy?.of;
  const customer = hits.find(
    ({ tenant, eventId, recipientId }) =>
      tenant === newest.tenant && eventId === newest.eventId && recipientId === customerId,
  );
  return customer ?? newest;
}

export const explainCommands: Commands = (program) => {
  clientCommand(program, "explain <event> [recipient]", "say what happened to a recipient, and what happens next")
    .option("--brief", "only the answer, without its evidence")
    .option("--limit <count>", "how many other matches to list", wholeNumber, 20)
    .addHelpText(
      "after",
      `
In place of the event, give an order id, a recipient id, an email address, a phone number or a provider's message
id: the newest match is explained, and the others are listed. The recipient may be an address too. With
--tenant '*' it searches every tenant.`,
    )
    .action(async (what: string, recipient: string | undefined, flags: Flags) => {
      const client = connect(flags);
      const { items, nextCursor, ignored } = await find(client, what, recipient, flags);
      const first = items.find(({ recipientId }) => recipientId === recipient) ?? newestHit(items);
      const others = items.filter((hit) => hit !== first);
      const explanation = await (first.tenant ? client.forTenant(first.tenant) : client).support.explain(
        first.eventId,
        first.recipientId,
      );
      show(flags, { tenant: first.tenant, ...explanation, others, ignored }, () =>
        paragraphs([
          first.tenant !== undefined && `Tenant ${first.tenant}`,
          describeExplanation(explanation, flags),
          others.length > 0 && othersTable(others, nextCursor !== null),
          describeIgnored(ignored),
        ]),
      );
    });
};
