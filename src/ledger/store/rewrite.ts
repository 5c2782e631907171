import type { Transaction } from "../../db/database.js";
import type { Draft } from "../../messages/draft.js";
import type { Task } from "../model/task.js";

/** The parts of a task that a replay or a re-decision may change. */
export type StoredMessage = Pick<
  Draft,
  | "category"
  | "templateRevision"
  | "address"
  | "addressHash"
  | "timeZone"
  | "needsStoredOptIn"
  | "payload"
  | "payloadHash"
  | "sizeBytes"
>;

// Both parts see the table as it was, so the copy is of the old values.
const REWRITE = `
  with new as (
    select * from unnest($1::bigint[], $2::int[], $3::int[], $4::text[], $5::int[], $6::text[], $7::bytea[], $8::text[],
      $9::boolean[], $10::text[], $11::bytea[], $12::int[])
      as new (id, version, attempts, category, template_revision, address, address_hash, time_zone, needs_stored_opt_in,
        payload, payload_hash, size_bytes)
  ), kept as (
    insert into counterfoil.superseded_messages
    select id, new.version, new.attempts, t.template_revision, t.address, t.address_hash, t.payload, t.payload_hash
    from new join counterfoil.tasks t using (id)
    where t.address <> new.address or t.payload_hash is distinct from coalesce(new.payload_hash, '') and t.payload_hash is not null)
  update counterfoil.tasks t
  set category = new.category, template_revision = new.template_revision, address = new.address,
    address_hash = new.address_hash, time_zone = new.time_zone, needs_stored_opt_in = new.needs_stored_opt_in,
    payload = new.payload, payload_hash = new.payload_hash, size_bytes = new.size_bytes,
    replayed_at = case when $13 then counterfoil.now() else replayed_at end
  from new where t.id = new.id`;

/** Keeps what each task held before. The tasks must be locked. */
export async function rewriteTasks(
  tx: Transaction,
  changes: { task: Task; stored: StoredMessage }[],
  { isReplay }: { isReplay: boolean },
): Promise<void> {
  const keys = [
    "category",
    "templateRevision",
    "address",
    "addressHash",
    "timeZone",
    "needsStoredOptIn",
    "payload",
    "payloadHash",
    "sizeBytes",
  ] as const;
  await tx.query(REWRITE, [
    changes.map(({ task }) => task.id),
    changes.map(({ task }) => task.version),
    changes.map(({ task }) => task.attempts.length),
    ...keys.map((key) => changes.map(({ stored }) => stored[key])),
    isReplay,
  ]);
}
