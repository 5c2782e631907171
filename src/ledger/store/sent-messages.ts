// What a task's attempts carried, and to whom. These span tenants.
import type { Queryable } from "../../db/database.js";

export interface SentMessage {
  address: string | null;
  /** Null unless it was asked for, because it can be large. */
  payload: string | null;
  payloadHash: Buffer | null;
  /** The same words are on their way to the same address, and their provider id is not yet known. */
  twinInFlight: boolean;
}

export interface AddressUsed {
  address: string | null;
  addressHash: Buffer | null;
}

// It starts from the tasks in flight, which are few, because the twin may be another tenant's. A sensitive
// message has a salted hash, so any that is on its way to the same address is taken for a twin.
const READ_SENT = `
  select address, case when $3 then payload end as payload, payload_hash as "payloadHash",
    $2 and exists (
      select from counterfoil.all_task_states s, lateral (
        select from counterfoil.all_tasks twin
        where twin.id = s.id and twin.address_hash = t.address_hash
          and (twin.payload_hash = t.payload_hash or s.sensitive) offset 0) twin
      where s.state = 'in_flight' and s.channel = t.channel
    ) as "twinInFlight"
  from counterfoil.all_tasks t where id = $1`;

const ADDRESSES_USED = `
  select case when old.task_id is null then t.address else old.address end as address,
    case when old.task_id is null then t.address_hash else old.address_hash end as "addressHash"
  from unnest($1::bigint[], $2::int[]) with ordinality as used (task_id, attempt, n)
  left join counterfoil.all_tasks t on t.id = used.task_id
  left join lateral (
    select * from counterfoil.superseded_messages
    where task_id = used.task_id and last_attempt >= used.attempt order by version limit 1) old on true
  order by used.n`;

export async function readSentMessage(
  db: Queryable,
  taskId: number,
  { looksForTwin, withPayload }: { looksForTwin: boolean; withPayload: boolean },
): Promise<SentMessage | undefined> {
  return (await db.query<SentMessage>(READ_SENT, [taskId, looksForTwin, withPayload]))[0];
}

/** In order. A replay may have corrected a task's address since, and a late bounce belongs to the one that was used. */
export function readAddressesOfAttempts(
  db: Queryable,
  attempts: { taskId: number; attemptNumber: number }[],
): Promise<AddressUsed[]> {
  return db.query(ADDRESSES_USED, [
    attempts.map(({ taskId }) => taskId),
    attempts.map(({ attemptNumber }) => attemptNumber),
  ]);
}
