import type { Queryable } from "../../db/database.js";

const ADD = `
  with event as (
    select id, lane, batch, occurred_at, greatest(occurred_at, counterfoil.now(), send_at) as due_at,
      counterfoil.is_essential(tenant, type, template_revision, content is not null, category) as essential
    from counterfoil.events where id = $1
  ), added as (
    insert into counterfoil.event_recipients
    select $1, recipient ->> 'id', recipient - 'id'
    from jsonb_array_elements(counterfoil.normalize_recipients($2::text::jsonb)) recipient
    order by recipient ->> 'id' collate "C"
    on conflict do nothing returning recipient_id
  ), queued as (
    insert into counterfoil.pending (lane, occurred_at, event_id, recipient_id, recorded_at, due_at, essential)
    select lane, occurred_at, id, recipient_id, counterfoil.now(), due_at, essential from event, added
  ), counted as (
    insert into counterfoil.tally_deltas
    select batch, id, '', lane, 'unexpanded', '', date_trunc('second', due_at), false, (select count(*) from added), 0
    from event where exists (select from added)
  )
  select count(*) as added from added`;

/** Stores the recipients that an open event does not have yet, queues them for expansion, and gives their number. */
export async function queueRecipients(tx: Queryable, eventId: string, recipientsJson: string): Promise<number> {
  return (await tx.query<{ added: number }>(ADD, [eventId, recipientsJson]))[0]?.added ?? 0;
}
