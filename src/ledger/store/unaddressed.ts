import { CHANNEL_RULES } from "../../channels/index.js";
import type { Queryable } from "../../db/database.js";
import { CHANNELS } from "../../providers/adapter.js";

/**
 * - `undecided`: it is not expanded yet.
 * - `unaddressed`: nothing was sent, only because there was no address.
 * - `decided`: anything else, which includes a message that was cancelled, erased or left to the old sender.
 */
export type Addressing = "undecided" | "unaddressed" | "decided";

/** A buyer whose details have not arrived has no opt-in either, which is no refusal on these channels. */
const OPT_IN_CHANNELS = CHANNELS.filter((channel) => CHANNEL_RULES[channel].defaults.requireOptIn);

const READ = `
  select e.id, case
    when e.purged <> 'nothing' or e.shadow_channels <> '{}'
      or exists (select from counterfoil.cancellations where scope = 'event' and key = e.id) then 'decided'
    when exists (
      select from counterfoil.pending p
      where (p.lane, p.occurred_at, p.event_id) = (e.lane collate "C", e.occurred_at, e.id)) then 'undecided'
    when (
      select bool_or(s.state = 'skipped_no_address') and bool_and(t.erased_at is null
        and (s.state = 'skipped_no_address' or (s.channel = any($2::text[]) and s.state = 'skipped_preference')))
      from counterfoil.tasks t join counterfoil.task_states s using (id) where t.event_id = e.id) then 'unaddressed'
    else 'decided' end as addressing
  from counterfoil.events e where e.id = any($1::text[])`;

/** For events with one recipient. An id that has not been recorded has no entry. */
export async function readAddressing(db: Queryable, eventIds: string[]): Promise<Map<string, Addressing>> {
  const rows = await db.query<{ id: string; addressing: Addressing }>(READ, [eventIds, OPT_IN_CHANNELS]);
  return new Map(rows.map(({ id, addressing }) => [id, addressing]));
}
