-- For trying a draft on the latest events of its type. An event leaves this index when its content is purged.
create index concurrently events_by_type on counterfoil.all_events (tenant, type, recorded_at)
  where purged = 'nothing';
