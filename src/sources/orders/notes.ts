// Why a source did not record an event. Each event has only its latest note, which stops showing once it is recorded.

import type { Queryable } from "../../db/database.js";
import { searchedTenants } from "../../db/searched-tenants.js";
import { storableText } from "../../db/text.js";
import { meaningOf, type SourceType } from "../registry.js";
import type { SourceOrder } from "../source.js";
import type { Origin, Outcome } from "./origin.js";

const MAX_DETAIL_LENGTH = 200;
const MAX_NOTES_SHOWN = 20;

const WRITE = `
  insert into counterfoil.all_source_notes as note (event_id, source, source_type, type, order_id, order_number, cause, detail, at)
  select distinct on (id) id, $1, $2, type, $3, $4, cause, detail, counterfoil.now()
  from jsonb_to_recordset($5::text::jsonb) as outcome (id text, type text, cause text, detail text)
  on conflict (tenant, event_id, source) do update
  set cause = excluded.cause, detail = excluded.detail, at = excluded.at,
    order_number = coalesce(excluded.order_number, note.order_number)`;

const NOTED_IDS = "select event_id as id from counterfoil.source_notes where order_id = $2 and source = $1";

// A shop writes the number as #1001, and people who ask leave the sign out.
const FIND = `
  select note.tenant, source, source_type as "sourceType", event_id as "eventId", type,
    coalesce(order_number, order_id) as "orderId", cause, detail, at
  from ${searchedTenants("$2")},
    lateral (select distinct name from unnest($1::text[]) given, unnest(array[given, '#' || given]) name) wanted,
    lateral (
      select * from counterfoil.all_source_notes where tenant = owner.tenant and event_id = name
      union select * from counterfoil.all_source_notes where tenant = owner.tenant and order_id = name
      union select * from counterfoil.all_source_notes where tenant = owner.tenant and order_number = name) note
  where not exists (select from counterfoil.all_events e where e.tenant = note.tenant and e.id = note.event_id offset 0)
  group by 1, 2, 3, 4, 5, 6, 7, 8, 9 order by at desc, event_id limit $3`;

export interface Note {
  tenant: string;
  source: string;
  eventId: string;
  type: string;
  orderId: string;
  cause: string;
  description: string;
  at: Date;
}

export async function writeNotes(
  tx: Queryable,
  { name, type }: Pick<Origin, "name" | "type">,
  order: Pick<SourceOrder, "id" | "number">,
  outcomes: Outcome[],
): Promise<void> {
  const notes = outcomes
    .filter(({ cause }) => cause)
    .map((outcome) => ({ ...outcome, detail: outcome.detail && storableText(outcome.detail, MAX_DETAIL_LENGTH) }));
  if (notes.length > 0) await tx.query(WRITE, [name, type, order.id, order.number, JSON.stringify(notes)]);
}

/** The ids of an order's events that an earlier webhook carried, and that were not recorded then. */
export async function readNotedIds(tx: Queryable, source: string, orderId: string): Promise<Set<string>> {
  return new Set((await tx.query<{ id: string }>(NOTED_IDS, [source, orderId])).map(({ id }) => id));
}

/** The latest notes on events that are still not recorded. Each of `names` may be an event's id, or an order's id or number. */
export async function findNotes(db: Queryable, names: string[]): Promise<Note[]> {
  type Row = Omit<Note, "description"> & { sourceType: SourceType; detail: string | null };
  const rows = await db.query<Row>(FIND, [names, db.tenant, MAX_NOTES_SHOWN]);
  return rows.map(({ sourceType, detail, ...note }) => ({
    ...note,
    description: meaningOf(sourceType, note.cause, detail),
  }));
}
