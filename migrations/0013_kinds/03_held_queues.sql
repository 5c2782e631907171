-- Up to `most` of the held queues of senders that events and brands gave, each with its tenants. `after` is the From,
-- category and lane of the queue before the first, or null.
create function counterfoil.own_held_queues(wanted_channel text, after text[], most integer) returns json language plpgsql
set enable_seqscan = off set enable_bitmapscan = off set enable_sort = off set jit = off
set plan_cache_mode = force_generic_plan as $$
declare
  head record;
  queues json[] := '{}';
begin
  -- This sorts after the queues of the configured senders, whose From is empty, and before all others.
  after := coalesce(after, array[chr(1), '', '']);
  for n in 1 .. most loop
    select own_from, category, lane, attempts into head from counterfoil.held_tasks
    where channel = wanted_channel and (own_from, category, lane) > (after[1], after[2], after[3])
    order by own_from, category, lane, tenant, attempts limit 1;
    exit when not found;
    after := array[head.own_from, head.category, head.lane];
    queues := queues || json_build_object('ownFrom', head.own_from, 'category', head.category, 'lane', head.lane,
      'fewestAttempts', head.attempts,
      'tenants', counterfoil.held_tenants(wanted_channel, head.own_from, head.category, head.lane));
  end loop;
  return to_json(queues);
end $$;
