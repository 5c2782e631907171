import type { Transaction } from "../../db/database.js";
import type { Task } from "../../ledger/model/task.js";
import type { AddressBlock } from "../../recipients/blocks.js";
import type { Preferences } from "../../recipients/consent.js";
import type { ReadyTask } from "../shared/handover.js";

/** What can have changed since a task was decided. */
interface News {
  cancelled: "event_cancelled" | "batch_cancelled" | null;
  batchPaused: boolean;
  optedIn: boolean;
  preferences: Preferences | null;
  blocks: AddressBlock[] | null;
  /** The stored recipient's address as written, or empty if they have none. Null unless the task may have to follow it. */
  storedAddress: string | null;
}

/** All that the last check before a lease looks at. */
export interface Standing extends News, Pick<Task, "channel" | "waitingSince" | "expiresAt"> {
  category: string;
  address: string | null;
  timeZone: string | null;
  erased: boolean;
}

const ADDRESS_FIELD = "case t.channel when 'email' then 'email' else 'phone' end";

/** The select list that reads the `News` of a task `t`, whose stored recipient is `r`. */
export const NEWS_COLUMNS = `
  (select scope || '_cancelled' from counterfoil.cancellations
      where scope = 'event' and key = t.event_id and at >= coalesce(t.replayed_at, at)
    union all
    select scope || '_cancelled' from counterfoil.cancellations
      where scope = 'batch' and key = t.batch and at >= coalesce(t.replayed_at, at)
    limit 1) as cancelled,
  t.batch is not null and exists (select from counterfoil.pauses where scope = 'batch' and key = t.batch) as "batchPaused",
  not t.needs_stored_opt_in or coalesce(r.profile -> 'optIn' ? t.channel, false) as "optedIn", r.preferences,
  case when r.id is not null and t.replayed_at is null and r.profile ->> ${ADDRESS_FIELD} is distinct from t.address then (
    select coalesce(r.profile ->> ${ADDRESS_FIELD}, '') from counterfoil.event_recipients given
    where given.event_id = t.event_id and given.recipient_id = t.recipient_id
      and given.fields is not null and given.fields ->> ${ADDRESS_FIELD} is null) end as "storedAddress",
  (select json_agg(json_build_object('reason', reason, 'stream', stream, 'category', category))
    from counterfoil.address_blocks
    where address_hash = any(array[t.address_hash, counterfoil.other_spelling_hash(t.address)])) as blocks`;

const READ_NEWS = `
  select * from (
    select t.id, ${NEWS_COLUMNS}
    from counterfoil.tasks t left join counterfoil.recipients r on r.id = t.recipient_id
    where t.id = any($1::bigint[])) news
  where cancelled is not null or "batchPaused" or not "optedIn" or preferences <> '{}' or blocks is not null
    or "storedAddress" is not null`;

const NO_NEWS: News = {
  cancelled: null,
  batchPaused: false,
  optedIn: true,
  preferences: null,
  blocks: null,
  storedAddress: null,
};

function standingOf({ draft, sendAt }: ReadyTask, news: News): Standing {
  const { channel, category, address, timeZone, recipient } = draft;
  const { cancelled, batchPaused, optedIn, preferences, blocks, storedAddress } = news;
  const { expiresAt } = recipient.event;
  return {
    channel,
    category,
    address,
    timeZone,
    erased: false,
    waitingSince: sendAt,
    expiresAt,
    cancelled,
    batchPaused,
    optedIn,
    preferences,
    blocks,
    storedAddress,
  };
}

/** For tasks that are not committed yet. An erasure waits for their page, so none of them is erased. */
export async function readStandings(tx: Transaction, tasks: ReadyTask[]): Promise<(task: ReadyTask) => Standing> {
  const rows = await tx.query<News & { id: number }>(READ_NEWS, [tasks.map(({ id }) => id)]);
  const news = new Map(rows.map((row) => [row.id, row]));
  return (task) => standingOf(task, news.get(task.id) ?? NO_NEWS);
}
