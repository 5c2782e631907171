-- Recording runs inside a checkout's transaction, under that connection's isolation level and settings. The public
-- functions at the end of this file shield the checkout from all of them; the functions above do the work.
--
-- Checkouts call these functions while the later steps run. So they may use only what the earlier steps have made, and
-- must work with the old primary keys as well as the new ones: no `on conflict` here lists columns.

-- Input ---------------------------------------------------------------------------------------

-- PHP writes an empty map as [], and a customer's id as a number. Both are taken as what they mean.
create function counterfoil.normalize_data(owner jsonb) returns jsonb language sql immutable as $$
  select case when owner -> 'data' = '[]' then owner || '{"data": {}}' else owner end
$$;

create function counterfoil.normalize_recipients(recipients jsonb) returns jsonb language sql immutable as $$
  select case
    when recipients @? 'strict $[*] ? (@.id.type() == "number" || @.data.type() == "array")' then (
      select jsonb_agg(counterfoil.normalize_data(case
        when recipient @? 'strict $.id ? (@ == @.floor() && @.abs() <= 9007199254740991)'
        then recipient || jsonb_build_object('id', trunc((recipient -> 'id')::numeric)::text)
        else recipient end) order by n)
      from jsonb_array_elements(recipients) with ordinality as listed (recipient, n))
    else recipients end
$$;

create function counterfoil.normalize_events(events jsonb) returns jsonb language sql immutable as $$
  select case
    when events @? 'strict $[*] ? (@.data.type() == "array"
      || exists(@.recipients[*] ? (@.id.type() == "number" || @.data.type() == "array")))' then (
      select jsonb_agg(counterfoil.normalize_data(case
        when event -> 'recipients' is null then event
        else event || jsonb_build_object('recipients', counterfoil.normalize_recipients(event -> 'recipients')) end) order by n)
      from jsonb_array_elements(events) with ordinality as listed (event, n))
    else events end
$$;

create or replace function counterfoil.attachments_problem(attachments jsonb) returns text[] language plpgsql immutable as $$
declare
  attachment jsonb;
  content text;
  field text;
  total_bytes bigint := 0;
begin
  if jsonb_typeof(attachments) <> 'array' or jsonb_array_length(attachments) > 10 then
    return array['attachments', 'must be a list of at most 10 files'];
  end if;
  for n in 0 .. jsonb_array_length(attachments) - 1 loop
    attachment := attachments -> n;
    field := 'attachments[' || n || ']';
    if jsonb_typeof(attachment) <> 'object' or attachment - '{filename,contentType,content,contentId}'::text[] <> '{}' then
      return array[field, 'must be an object with filename, content and, if known, contentType'];
    elsif not counterfoil.is_identifier(attachment -> 'filename') or attachment ->> 'filename' ~ '[/\\]' then
      return array[field || '.filename', 'must be a file name of 1 to 200 characters, with no path'];
    elsif length(attachment ->> 'contentType') > 200
      or attachment ->> 'contentType' !~ '^[A-Za-z0-9.+_-]+/[A-Za-z0-9.+_-]+(; ?[A-Za-z0-9-]+=[A-Za-z0-9._-]+)*$' then
      return array[field || '.contentType', 'must be a media type, such as application/pdf'];
    elsif jsonb_typeof(attachment -> 'contentId') not in ('string', 'null') or attachment ->> 'contentId' !~ '^[A-Za-z0-9._@+=-]{1,127}$' then
      return array[field || '.contentId', 'must be 1 to 127 letters, digits and . _ @ + = -, with no "cid:" or brackets'];
    elsif jsonb_typeof(attachment -> 'content') is distinct from 'string' then
      return array[field || '.content', 'must be base64'];
    end if;
    -- The base64 command and Postgres's own encode() both wrap their lines.
    content := replace(replace(attachment ->> 'content', E'\n', ''), E'\r', '');
    total_bytes := total_bytes + octet_length(rtrim(content, '=')) * 3::bigint / 4;
    if total_bytes > 5242880 then
      return array[field || '.content', 'takes the attachments past 5 MB in all'];
    elsif content = '' or octet_length(content) % 4 <> 0 or content !~ '^[A-Za-z0-9+/]+={0,2}$' then
      return array[field || '.content', 'must be base64'];
    end if;
  end loop;
  return null;
end $$;

-- Looking up an id ----------------------------------------------------------------------------

-- What is stored under an id, or nulls. In a serializable transaction a plain read takes a predicate lock on a whole
-- index page, and two checkouts that then insert there abort each other. An upsert takes no such lock, so that is how
-- such a transaction reads; the upsert is rolled back at once.
create function counterfoil.stored_event(wanted_tenant text, wanted_id text, out content_hash bytea, out shadow_channels text[])
language plpgsql set lock_timeout = '100ms' as $$
begin
  if wanted_id is null then
    return;
  elsif current_setting('transaction_isolation') = 'serializable' then
    begin
      insert into counterfoil.all_events as stored
      select * from counterfoil.event_row(
        jsonb_build_object('tenant', wanted_tenant, 'id', wanted_id, 'type', ''), counterfoil.now(), false)
      on conflict on constraint events_pkey do update set type = stored.type
      -- No real event has an empty type.
      returning case when stored.type <> '' then stored.content_hash end,
        case when stored.type <> '' then stored.shadow_channels end
      into content_hash, shadow_channels;
      raise sqlstate 'CF001';
    exception
      when sqlstate 'CF001' then return;
      -- Another transaction is writing that row, or has since this one began. Only a plain read gets past it.
      when lock_not_available or serialization_failure or unique_violation then null;
    end;
  end if;
  select stored.content_hash, stored.shadow_channels into content_hash, shadow_channels
  from counterfoil.all_events stored where stored.tenant = wanted_tenant and stored.id = wanted_id;
end $$;

create function counterfoil.refuse_event(tenant text, event_id text, status text, problem text[], shadow_channels text[])
returns jsonb language plpgsql as $$
begin
  insert into counterfoil.all_refusals (tenant, at, event_id, status, field, problem)
  values (tenant, counterfoil.now(), event_id, status, problem[1], problem[2]);
  return jsonb_build_object('id', event_id, 'status', status, 'field', problem[1], 'problem', problem[2],
    'senders', counterfoil.senders(shadow_channels));
end $$;

-- The refusal of an event whose tenant does not exist is kept by the caller's own tenant, where `doctor` finds it.
create function counterfoil.refuse_invalid(event jsonb, problem text[]) returns jsonb language plpgsql as $$
declare
  id text := case when counterfoil.is_identifier(event -> 'id') then event ->> 'id' end;
begin
  if problem[1] = 'tenant' or counterfoil.tenant_problem(event) is not null then
    return counterfoil.refuse_event(counterfoil.tenant(), id, 'invalid', problem, null);
  end if;
  return counterfoil.refuse_event(counterfoil.tenant_of(event), id, 'invalid', problem,
    (counterfoil.stored_event(counterfoil.tenant_of(event), id)).shadow_channels);
end $$;

-- Storing -------------------------------------------------------------------------------------
-- An id is looked up before it is inserted. "On conflict" alone would make a repeat wait for whoever is updating the
-- stored row, such as the purge in a process that has frozen.

-- Gives the verdicts of a list of events, in order. It only inserts, so producers share no row.
create function counterfoil.store_events(events jsonb) returns jsonb language plpgsql
  set plan_cache_mode = force_generic_plan set enable_seqscan = off set enable_hashagg = off set jit = off as $$
declare
  moment timestamptz := counterfoil.now();
  in_rollout boolean := exists (select from counterfoil.rollout_rules);
  any_essential boolean := exists (select from counterfoil.essential_categories);
  is_serializable boolean := current_setting('transaction_isolation') = 'serializable';
  size integer;
  positions integer[];
  results jsonb[];
  with_files integer[];
  verdicts jsonb[];
  event jsonb;
  stored record;
  invalid text[];
begin
  if jsonb_typeof(events) is distinct from 'array' then
    return jsonb_build_array(counterfoil.refuse_invalid(null, array['events', 'must be a list']));
  end if;

  -- A copy in memory: a list that came from a table would be decompressed for each of its events.
  events := events #> '{}';
  events := counterfoil.normalize_events(events);
  size := jsonb_array_length(events);

  -- Only positions pass between the steps, or a long list would pay to copy each event.
  with valid as materialized (
    select distinct on (tenant, id) n, tenant, id
    from (
      select n, body, counterfoil.tenant_of(body) collate "C" as tenant, body ->> 'id' collate "C" as id
      from (select n, events -> n as body from generate_series(0, size - 1) n offset 0) numbered offset 0) listed
    where case
      when counterfoil.event_problem(body) is not null then false
      when is_serializable then (counterfoil.stored_event(tenant, id)).content_hash is null
      else (select true from counterfoil.all_events known where known.tenant = listed.tenant and known.id = listed.id) is null end
    -- In key order, so that two lists that overlap wait for each other instead of deadlocking.
    order by tenant, id, n
  ), created as (
    insert into counterfoil.all_events
    select made.* from (select events -> n as body from valid offset 0) listed, counterfoil.event_row(body, moment, in_rollout) made
    on conflict do nothing
    returning tenant, id, occurred_at, greatest(occurred_at, recorded_at, send_at) as due_at, batch, lane, tallied,
      shadow_channels, attachment_count,
      any_essential and counterfoil.is_essential(tenant, type, template_revision, content is not null, category) as essential
  ), judged as materialized (
    -- A full join can only be hashed or merged, so the plan that is kept stays linear for a long list.
    select created.*, valid.n from valid full join created on created.tenant = valid.tenant and created.id = valid.id
  ), audience as materialized (
    select tenant, id, recipient ->> 'id' as recipient_id, recipient - 'id' as fields, occurred_at, due_at, batch, lane, tallied,
      essential
    from judged, lateral (select distinct jsonb_array_elements(nullif(events -> n -> 'recipients', 'null')) as recipient) listed
    where id is not null
  ), stored_recipients as (
    insert into counterfoil.all_event_recipients (event_id, recipient_id, fields, tenant)
    select id, recipient_id, fields, tenant from audience
  ), stored_pending as (
    insert into counterfoil.all_pending (lane, occurred_at, event_id, recipient_id, recorded_at, due_at, tenant, essential)
    select lane, occurred_at, id, recipient_id, moment, due_at, tenant, essential from audience
  ), stored_counts as (
    insert into counterfoil.tally_deltas
      (batch, tallied_event, channel, lane, state, reason, due_second, met_objective, entered, departed, tenant)
    select batch, case when tallied then id end, '', lane, 'unexpanded', '', date_trunc('second', due_at), false, count(*), 0,
      tenant
    from audience group by 1, 2, 4, 7, tenant
  )
  select array_agg(n), array_agg(jsonb_build_object('id', id, 'status', 'created', 'senders', counterfoil.senders(shadow_channels))),
    array_agg(n) filter (where attachment_count > 0)
  into positions, results, with_files from judged where id is not null;

  if with_files is not null then
    insert into counterfoil.all_attachments (event_id, position, filename, content_type, sha256, content, content_id, tenant)
    select events -> n ->> 'id', position, file ->> 'filename', coalesce(file ->> 'contentType', 'application/octet-stream'),
      sha256(bytes), bytes, file ->> 'contentId', counterfoil.tenant_of(events -> n)
    from unnest(with_files) n, jsonb_array_elements(events -> n -> 'attachments') with ordinality as files (file, position),
      decode(file ->> 'content', 'base64') bytes;
  end if;
  verdicts := array_fill(null::jsonb, array[size]);
  for i in 1 .. coalesce(cardinality(positions), 0) loop
    verdicts[positions[i] + 1] := results[i];
  end loop;

  -- The rest are judged by statements of their own, which see an event that was committed while we waited for it.
  for n in 1 .. cardinality(verdicts) loop
    continue when verdicts[n] is not null;
    event := events -> (n - 1);
    invalid := counterfoil.event_problem(event);
    if invalid is not null then
      verdicts[n] := counterfoil.refuse_invalid(event, invalid);
      continue;
    end if;
    stored := counterfoil.stored_event(counterfoil.tenant_of(event), event ->> 'id');
    verdicts[n] := case
      -- A sensitive event's hash is emptied with its content, so from then on every repeat of its id is a duplicate.
      when stored.content_hash in (counterfoil.event_hash(event), '') then
        jsonb_build_object('id', event ->> 'id', 'status', 'duplicate', 'senders', counterfoil.senders(stored.shadow_channels))
      else counterfoil.refuse_event(counterfoil.tenant_of(event), event ->> 'id', 'conflict',
        array['id', 'was already recorded with other content'], stored.shadow_channels)
      end;
  end loop;
  return to_jsonb(verdicts);
end $$;

-- A checkout's usual event is new, valid and for one person. Plain inserts store it for less than it costs to start a
-- list's plan, and outside any subtransaction. Gives null for any other event.
create function counterfoil.store_usual_event(event jsonb) returns jsonb language plpgsql as $$
declare
  recipient jsonb := event -> 'recipients' -> 0;
  in_rollout boolean;
  any_essential boolean;
  created record;
begin
  if jsonb_typeof(recipient) is distinct from 'object' or event -> 'recipients' -> 1 is not null
    or counterfoil.is_given(event -> 'attachments') or current_setting('transaction_isolation') = 'serializable' then
    return null;
  end if;
  begin
    if counterfoil.event_problem(event) is not null then
      return null;
    end if;
  exception when data_exception or program_limit_exceeded then
    return null;
  end;

  select exists (select from counterfoil.rollout_rules), exists (select from counterfoil.essential_categories)
  into in_rollout, any_essential;
  insert into counterfoil.all_events select * from counterfoil.event_row(event, counterfoil.now(), in_rollout)
  where not exists (
    select from counterfoil.all_events known where known.tenant = counterfoil.tenant_of(event) and known.id = event ->> 'id')
  on conflict do nothing
  returning tenant, id, occurred_at, recorded_at, greatest(occurred_at, recorded_at, send_at) as due_at, batch, lane, tallied,
    shadow_channels,
    any_essential and counterfoil.is_essential(tenant, type, template_revision, content is not null, category) as essential
  into created;
  if not found then
    return null;
  end if;
  insert into counterfoil.all_event_recipients (event_id, recipient_id, fields, tenant)
  values (created.id, recipient ->> 'id', recipient - 'id', created.tenant);
  insert into counterfoil.all_pending (lane, occurred_at, event_id, recipient_id, recorded_at, due_at, tenant, essential)
  values (created.lane, created.occurred_at, created.id, recipient ->> 'id', created.recorded_at, created.due_at, created.tenant,
    created.essential);
  insert into counterfoil.tally_deltas
    (batch, tallied_event, channel, lane, state, reason, due_second, met_objective, entered, departed, tenant)
  values (created.batch, case when created.tallied then created.id end, '', created.lane, 'unexpanded', '',
    date_trunc('second', created.due_at), false, 1, 0, created.tenant);
  return jsonb_build_object('id', created.id, 'status', 'created', 'senders', counterfoil.senders(created.shadow_channels));
end $$;

-- If Postgres refuses data that passed the checks, that one event gets the verdict `invalid`, and nothing is raised.
create function counterfoil.try_event(event jsonb) returns jsonb language plpgsql as $$
begin
  return counterfoil.store_events(jsonb_build_array(event)) -> 0;
exception when data_exception or program_limit_exceeded then
  return counterfoil.refuse_invalid(event, array['event', 'is beyond what Postgres can store (SQLSTATE ' || sqlstate || ')']);
end $$;

create function counterfoil.try_events(events jsonb) returns jsonb language plpgsql as $$
begin
  return counterfoil.store_events(events);
exception when data_exception or program_limit_exceeded then
  return (
    select jsonb_agg(counterfoil.try_event(event) order by n)
    from jsonb_array_elements(events) with ordinality as listed (event, n));
end $$;

-- Counterfoil's own calls ---------------------------------------------------------------------

-- A list may wait for an id that a checkout is inserting, while it holds ids that the same checkout inserts next. The
-- short lock_timeout makes the list give up before Postgres could find that deadlock and abort the checkout.
create function counterfoil.record_events_or_give_way(events jsonb) returns jsonb language plpgsql
  set lock_timeout = '50ms' set plan_cache_mode = force_generic_plan set enable_seqscan = off as $$
declare
  verdict jsonb := case when events -> 1 is null then counterfoil.store_usual_event(events -> 0) end;
begin
  return case when verdict is null then counterfoil.try_events(events) else jsonb_build_array(verdict) end;
end $$;

-- For the readiness check: records an event and takes it back, so it fails where a checkout's would.
create function counterfoil.probe_recording() returns void language plpgsql as $$
begin
  perform counterfoil.store_events(jsonb_build_array(jsonb_build_object(
    'tenant', 'default', 'id', gen_random_uuid(), 'type', 'readiness', 'recipients', '[{"id": "readiness"}]'::jsonb)));
  raise sqlstate 'CF001';
exception when sqlstate 'CF001' then
  return;
end $$;

-- A checkout's calls --------------------------------------------------------------------------

-- A verdict repeats the event's id, and Postgres raises when it cannot give that in the client's encoding.
create function counterfoil.in_client_encoding(verdict jsonb) returns jsonb language plpgsql stable as $$
begin
  perform convert_to(verdict::text, pg_client_encoding());
  return verdict;
exception when untranslatable_character then
  return regexp_replace(verdict::text, '[^ -~]', '?', 'g')::jsonb;
end $$;

create function counterfoil.read_only_verdict(event jsonb) returns jsonb language sql immutable as $$
  select jsonb_build_object('id', case when counterfoil.is_identifier(event -> 'id') then event ->> 'id' end,
    'status', 'invalid', 'field', 'transaction', 'problem', 'is read-only, so nothing can be recorded in it',
    'senders', counterfoil.senders(null))
$$;

-- Records one event or a list, or refuses an event for a problem that is already known.
create function counterfoil.record_for_checkout(given jsonb, is_list boolean, problem text[]) returns jsonb
language plpgsql as $$
declare
  own_lock_timeout text := current_setting('lock_timeout');
  -- Any insert may wait a moment while its table grows, and a very short lock_timeout would make that an error.
  is_impatient boolean := own_lock_timeout <> '0' and own_lock_timeout::interval < interval '5 seconds';
  verdict jsonb;
begin
  if is_impatient then
    perform set_config('lock_timeout', '5s', true);
  end if;
  if current_setting('transaction_read_only') = 'on' then
    -- The refusal cannot be stored, so the server's log has to show it.
    raise warning 'Counterfoil recorded nothing, because the transaction is read-only';
    verdict := case
      when not is_list then counterfoil.read_only_verdict(given)
      when jsonb_typeof(given) is distinct from 'array' then jsonb_build_array(counterfoil.read_only_verdict(null))
      else to_jsonb(array(select counterfoil.read_only_verdict(jsonb_array_elements(given)))) end;
  elsif problem is not null then
    verdict := counterfoil.refuse_invalid(given, problem);
  elsif is_list then
    verdict := counterfoil.try_events(given);
  else
    verdict := coalesce(counterfoil.store_usual_event(given), counterfoil.try_event(given));
  end if;
  if is_impatient then
    perform set_config('lock_timeout', own_lock_timeout, true);
  end if;
  return case when pg_client_encoding() = getdatabaseencoding() then verdict else counterfoil.in_client_encoding(verdict) end;
end $$;

-- The tenant and id in JSON that holds a NUL or half of a surrogate pair, so that its refusal can be looked up.
create function counterfoil.key_of_unstorable(event text) returns jsonb language plpgsql immutable as $$
declare
  parsed jsonb;
begin
  -- An id that is itself at fault gains a control character, and so counts as none.
  parsed := regexp_replace(event, '\\u(0000|d[89a-f]..)', '\\u0001', 'gi')::jsonb;
  return jsonb_build_object('tenant', parsed -> 'tenant', 'id', parsed -> 'id');
exception when data_exception or program_limit_exceeded then
  return null;
end $$;

-- Function bodies are parsed under the caller's settings, and these have backslashes in their patterns.
create or replace function counterfoil.record_events(events jsonb) returns jsonb language plpgsql
  security definer set search_path = pg_catalog, pg_temp set standard_conforming_strings = on as $$
begin
  return counterfoil.record_for_checkout(events, true, null);
end $$;

create or replace function counterfoil.record_event(event jsonb) returns jsonb language plpgsql
  security definer set search_path = pg_catalog, pg_temp set standard_conforming_strings = on
  set plan_cache_mode = force_generic_plan set enable_seqscan = off set jit = off as $$
begin
  return counterfoil.record_for_checkout(event, false, null);
end $$;

-- A cast to jsonb raises in the caller's transaction on bad JSON, a NUL or a lone surrogate. This form does not.
create or replace function counterfoil.record_event(event text) returns jsonb language plpgsql
  security definer set search_path = pg_catalog, pg_temp set standard_conforming_strings = on as $$
declare
  parsed jsonb;
begin
  begin
    parsed := event::jsonb;
  exception when data_exception or program_limit_exceeded then
    return counterfoil.record_for_checkout(counterfoil.key_of_unstorable(event), false,
      array['event', 'is not JSON that Postgres can store: ' || sqlerrm]);
  end;
  return counterfoil.record_event(parsed);
end $$;
