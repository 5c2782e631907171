import { hashAddress } from "../../channels/address.js";
import { normalizeEmail } from "../../channels/email/address.js";
import { type Config, isSensitive } from "../../config/config.js";
import { ALL_TENANTS, type Transaction } from "../../db/database.js";
import { searchedTenants } from "../../db/searched-tenants.js";
import { idBefore, iso } from "../../http/common/schemas.js";
import {
  type ExpandedRecipient,
  type PendingRecipient,
  readPendingRecipients,
  readRecipientsOfTasks,
  tasksOfAttempts,
  tasksOfOrders,
  tasksToAddresses,
} from "../../ledger/store/search.js";
import { readTallies } from "../../ledger/store/tallies.js";
import { readTaskRows } from "../../ledger/store/task-rows.js";
import { asAttemptId } from "../../providers/callbacks.js";
import type { Services } from "../../services.js";
import { findNotes } from "../../sources/orders/notes.js";
import { readRefusals } from "../explain/refusals.js";
import { findTaskIds } from "../tasks/list.js";
import type { TaskFilter } from "../tasks/schema.js";
import { viewOf } from "../tasks/view.js";
import { hasUnsearchedEvents, untextedTasksByPhone } from "./by-phone.js";
import type { SearchHit, SearchQuery, SearchResult } from "./schema.js";
import { isWantedPhone, type Spellings, spellingsOf } from "./spellings.js";

/** Recipients that wait for expansion are not indexed by id or address, so search reads only the newest of each lane. */
const MAX_PENDING_READ = 2_000;

type Matched = SearchHit["matched"];

const IS_EVENT = `
  select from ${searchedTenants("$2")},
    lateral (select from counterfoil.all_events where tenant = owner.tenant and id = $1 offset 0) found limit 1`;

function tenantField(tx: Transaction, tenant: string): { tenant?: string } {
  return tx.tenant === ALL_TENANTS ? { tenant } : {};
}

function pendingMatch(row: PendingRecipient, wanted: Spellings, config: Config): Matched | undefined {
  if (wanted.ids.includes(row.eventId)) return "event";
  const isOrder = row.orderId !== null && wanted.orderIds.includes(row.orderId);
  if (isOrder && !isSensitive(config, row.category)) return "order";
  if (wanted.ids.includes(row.recipientId)) return "recipient";
  if (row.phone && isWantedPhone(row.phone, wanted, config)) return "address";
  if (!row.email || wanted.phones.length > 0) return undefined;
  const normalized = normalizeEmail(row.email);
  const hash = hashAddress(normalized.ok ? normalized.address : row.email.trim().toLowerCase());
  return wanted.addressHashes.some((each) => each.equals(hash)) ? "address" : undefined;
}

async function searchPending(
  tx: Transaction,
  wanted: Spellings,
  limit: number,
  event: string | undefined,
  config: Config,
): Promise<{ hits: SearchHit[]; partial: boolean }> {
  const rows = await readPendingRecipients(tx, event, MAX_PENDING_READ);
  const hits = rows.flatMap((row): SearchHit[] => {
    const matched = pendingMatch(row, wanted, config);
    const { eventId, recipientId, type, occurredAt } = row;
    return matched
      ? [
          {
            ...tenantField(tx, row.tenant),
            matched,
            eventId,
            recipientId,
            type,
            occurredAt: iso(occurredAt),
            tasks: [],
          },
        ]
      : [];
  });
  return { hits: hits.slice(0, limit), partial: rows.length >= MAX_PENDING_READ || hits.length > limit };
}

/** The newest tasks that match in any way. */
async function matchingTasks(
  tx: Transaction,
  { event, cursor }: SearchQuery,
  wanted: Spellings,
  limit: number,
  config: Config,
): Promise<[number, Matched][]> {
  const page = { before: idBefore(cursor), limit, event };
  const found = new Map<number, Matched>();
  const add = (matched: Matched, ids: number[]): void => {
    for (const id of ids) found.set(id, matched);
  };
  const filtered = (filter: TaskFilter): Promise<number[]> => findTaskIds(tx, filter, page.before, limit, config);
  const attemptIds = wanted.ids.flatMap((id) => asAttemptId(id) ?? []);
  add("order", await tasksOfOrders(tx, page, wanted.orderIds));
  add("attempt", await tasksOfAttempts(tx, page, attemptIds));
  for (const id of wanted.ids) add("provider_id", await filtered({ providerId: id, event }));
  add("address", await tasksToAddresses(tx, page, wanted.addressHashes));
  add("address", await untextedTasksByPhone(tx, page, wanted, config));
  for (const id of wanted.ids) {
    add("recipient", await filtered({ recipient: id, event }));
    if ((event ?? id) === id) add("event", await filtered({ event: id }));
  }
  return [...found].sort(([a], [b]) => b - a).slice(0, limit);
}

async function searchTasks(
  tx: Transaction,
  query: SearchQuery & { limit: number },
  wanted: Spellings,
  config: Config,
): Promise<Pick<SearchResult, "items" | "nextCursor">> {
  // A recipient has at most two tasks, so this many reach one recipient past the page.
  const matches = await matchingTasks(tx, query, wanted, query.limit * 2 + 1, config);
  const rows = await readRecipientsOfTasks(
    tx,
    matches.map(([id]) => id),
  );
  const page = new Map<string, ExpandedRecipient & { matched: Matched }>();
  let nextCursor: string | null = null;
  for (const [index, row] of rows.entries()) {
    const [id, matched] = matches[index] as [number, Matched];
    const key = row.taskIds.join();
    if (page.has(key)) continue;
    if (page.size === query.limit) {
      nextCursor = String(id + 1);
      break;
    }
    page.set(key, { ...row, matched });
  }
  const read = await readTaskRows(
    tx,
    [...page.values()].flatMap(({ taskIds }) => taskIds),
  );
  const tasks = new Map(read.map((task) => [task.id, viewOf(task)]));
  const items = [...page.values()].map(({ tenant, taskIds, occurredAt, ...hit }) => ({
    ...tenantField(tx, tenant),
    ...hit,
    occurredAt: iso(occurredAt),
    tasks: taskIds.flatMap((id) => tasks.get(id) ?? []),
  }));
  return { items, nextCursor };
}

/** Finds recipients of events by whatever the person asking has to hand. */
export function search(
  { db, config }: Pick<Services, "db" | "config">,
  query: SearchQuery & { limit: number },
): Promise<SearchResult> {
  const { q, cursor, limit } = query;
  const acrossTenants = db.tenant === ALL_TENANTS;
  const wanted = spellingsOf(q, config, { acrossTenants });
  return db.transaction(
    async (tx) => {
      const isEvent = (await tx.query(IS_EVENT, [q, tx.tenant])).length > 0;
      const pending = cursor
        ? { hits: [], partial: false }
        : await searchPending(tx, wanted, limit, query.event ?? (isEvent ? q : undefined), config);
      const { items, nextCursor } = await searchTasks(tx, query, wanted, config);
      const phoneNotFound = wanted.phones.length > 0 && !query.event && pending.hits.length + items.length === 0;
      const notes = await findNotes(tx, [...wanted.ids, ...wanted.orderIds]);
      return {
        items: [...pending.hits, ...items],
        nextCursor,
        partial: pending.partial || (phoneNotFound && (await hasUnsearchedEvents(tx))),
        event: isEvent ? q : null,
        batch: !acrossTenants && (await readTallies(tx, "batch", q)).length > 0 ? q : null,
        refusals: await readRefusals(tx, q),
        ignored: notes.map(({ tenant, at, ...note }) => ({ ...tenantField(tx, tenant), ...note, at: iso(at) })),
      };
    },
    { snapshot: true, byIndex: true },
  );
}
