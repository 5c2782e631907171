lock table counterfoil.events, counterfoil.all_events in access exclusive mode;

-- An event names its tenant, its brand, its email's envelope and, in place of a template, its content.
alter table counterfoil.all_events
  add column brand text collate "C",
  -- {from, replyTo, cc, bcc, headers}, each only if it was given. `cc` and `bcc` are always lists here.
  add column email jsonb,
  add column content jsonb,
  add column category text;
call counterfoil.create_tenant_view('events');

-- Checking ------------------------------------------------------------------------------------
-- Only shapes and limits are checked here. A bad address, sender or brand fails only the task that it touches.

create function counterfoil.tenant_of(event jsonb) returns text language sql stable as $$
  select coalesce(event ->> 'tenant', counterfoil.tenant())
$$;

-- Counterfoil never writes to `tenants` in a serializable transaction, so this read cannot make a checkout abort.
create function counterfoil.tenant_problem(event jsonb) returns text[] language plpgsql stable as $$
declare
  is_erasing boolean;
begin
  if jsonb_typeof(event -> 'tenant') not in ('string', 'null') then
    return array['tenant', 'must be a string'];
  elsif counterfoil.tenant_of(event) = 'default' then
    return null;
  end if;
  select erasing_since is not null into is_erasing from counterfoil.tenants where id = counterfoil.tenant_of(event);
  return case
    when is_erasing is null then array['tenant', 'is not a known tenant; create it first']
    when is_erasing then array['tenant', 'is being erased'] end;
end $$;

-- The first key of an object that is not among the known ones, cut to a length that is safe to repeat.
create function counterfoil.unknown_field(object jsonb, known text[]) returns text language sql immutable as $$
  select left(min(key), 60) from jsonb_object_keys(object - known) key
$$;

create function counterfoil.headers_problem(headers jsonb) returns text[] language plpgsql immutable as $$
declare
  header record;
  field text;
begin
  -- PHP writes an empty map as [].
  if headers = '[]' then
    return null;
  elsif jsonb_typeof(headers) <> 'object' then
    return array['email.headers', 'must be an object of names and values'];
  elsif (select count(*) from jsonb_object_keys(headers)) > 20 then
    return array['email.headers', 'has more than 20 headers'];
  end if;
  for header in select key collate "C" as name, value from jsonb_each(headers) loop
    field := 'email.headers.' || left(header.name, 60);
    if header.name !~ '^[A-Za-z0-9][A-Za-z0-9_-]{0,75}$' then
      return array['email.headers', 'has a name that is not 1 to 76 letters, digits, - and _'];
    -- The last group are commands to a provider, some of which add recipients or change the sender.
    elsif header.name ~* ('^(to|cc|bcc|from|sender|reply-to|subject|date|message-id|mime-version|return-path|received'
      || '|dkim-signature|authentication-results|list-unsubscribe(-post)?|(content|resent|arc|x-counterfoil)-.*'
      || '|x-smtpapi|x-(ses|pm|sg|mailgun)-.*)$') then
      return array[field, 'is set by Counterfoil or its provider, and cannot be replaced'];
    elsif jsonb_typeof(header.value) <> 'string' or octet_length(header.value #>> '{}') > 900
      or header.value #>> '{}' ~ '[\x01-\x1f\x7f]' then
      return array[field, 'must be a string of at most 900 bytes, with no line break or other control character'];
    end if;
  end loop;
  return null;
end $$;

create function counterfoil.email_problem(email jsonb) returns text[] language plpgsql immutable as $$
declare
  name text;
begin
  if email = '[]' then
    return null;
  elsif jsonb_typeof(email) <> 'object' then
    return array['email', 'must be an object with any of from, replyTo, cc, bcc and headers'];
  end if;
  name := counterfoil.unknown_field(email, '{from,replyTo,cc,bcc,headers}');
  if name is not null then
    return array['email.' || name, 'is not one of from, replyTo, cc, bcc and headers'];
  end if;
  foreach name in array '{from,replyTo}'::text[] loop
    if jsonb_typeof(email -> name) not in ('string', 'null') or length(email ->> name) > 500 then
      return array['email.' || name, 'must be a string of at most 500 characters'];
    end if;
  end loop;
  foreach name in array '{cc,bcc}'::text[] loop
    continue when not counterfoil.is_given(email -> name);
    if (select count(*) > 20 or bool_or(jsonb_typeof(address) <> 'string' or length(address #>> '{}') > 500)
      from jsonb_array_elements('[]' || (email -> name)) address) then
      return array['email.' || name, 'must be an address or a list of at most 20, each of at most 500 characters'];
    end if;
  end loop;
  return case when counterfoil.is_given(email -> 'headers') then counterfoil.headers_problem(email -> 'headers') end;
end $$;

create function counterfoil.content_problem(content jsonb) returns text[] language plpgsql immutable as $$
declare
  email jsonb := nullif(content -> 'email', 'null');
  sms jsonb := nullif(content -> 'sms', 'null');
begin
  if jsonb_typeof(content) <> 'object' or coalesce(email, sms) is null then
    return array['content', 'must be an object with email, sms or both'];
  elsif content - '{email,sms}'::text[] <> '{}' then
    return array['content.' || counterfoil.unknown_field(content, '{email,sms}'), 'is neither email nor sms'];
  elsif octet_length(content::text) > 1048576 then
    return array['content', 'is larger than 1 MB'];
  elsif jsonb_typeof(email) <> 'object' then
    return array['content.email', 'must be an object with subject, and text, html or both'];
  elsif jsonb_typeof(sms) <> 'object' then
    return array['content.sms', 'must be an object with text'];
  end if;
  if email is not null then
    if email - '{subject,text,html}'::text[] <> '{}' then
      return array['content.email.' || counterfoil.unknown_field(email, '{subject,text,html}'),
        'is not one of subject, text and html'];
    elsif jsonb_typeof(email -> 'subject') is distinct from 'string' or length(email ->> 'subject') > 998 then
      return array['content.email.subject', 'must be a string of at most 998 characters'];
    elsif jsonb_typeof(email -> 'text') not in ('string', 'null') then
      return array['content.email.text', 'must be a string'];
    elsif jsonb_typeof(email -> 'html') not in ('string', 'null') then
      return array['content.email.html', 'must be a string'];
    elsif coalesce(email ->> 'text', '') = '' and coalesce(email ->> 'html', '') = '' then
      return array['content.email', 'needs text, html or both'];
    end if;
  end if;
  if sms is not null then
    if sms - 'text' <> '{}' then
      return array['content.sms.' || counterfoil.unknown_field(sms, '{text}'), 'is not a field of an SMS, which has only text'];
    elsif jsonb_typeof(sms -> 'text') is distinct from 'string' or sms ->> 'text' = '' then
      return array['content.sms.text', 'must be a string that is not empty'];
    end if;
  end if;
  return null;
end $$;

-- The fields that say how a message looks and whom it is from.
create function counterfoil.message_problem(event jsonb) returns text[] language plpgsql immutable as $$
begin
  if counterfoil.is_given(event -> 'brand') and not counterfoil.is_identifier(event -> 'brand') then
    return array['brand', 'must be a string of 1 to 200 characters, with no control characters'];
  elsif counterfoil.is_given(event -> 'category') then
    if jsonb_typeof(event -> 'category') <> 'string' or (event ->> 'category') collate "C" !~ '^[A-Za-z][A-Za-z0-9_-]{0,63}$' then
      return array['category', 'must be a name of up to 64 letters, digits, _ and -'];
    elsif not counterfoil.is_given(event -> 'content') then
      return array['category', 'goes only with content, because a template names its own category'];
    end if;
  end if;
  return coalesce(
    case when counterfoil.is_given(event -> 'email') then counterfoil.email_problem(event -> 'email') end,
    case when counterfoil.is_given(event -> 'content') then counterfoil.content_problem(event -> 'content') end);
end $$;

create or replace function counterfoil.event_problem(event jsonb) returns text[] language plpgsql stable as $$
declare
  unknown jsonb;
  name text;
  problem text[];
begin
  if jsonb_typeof(event) is distinct from 'object' then
    return array['event', 'must be a JSON object'];
  elsif not counterfoil.is_identifier(event -> 'id') then
    return array['id', 'must be a string of 1 to 200 characters, with no control characters'];
  elsif not counterfoil.is_identifier(event -> 'type') then
    return array['type', 'must name a template, such as "order.settled"'];
  elsif jsonb_typeof(event -> 'data') not in ('object', 'null') then
    return array['data', 'must be an object'];
  end if;

  if counterfoil.tenant_of(event) <> 'default' or event ? 'tenant' then
    problem := counterfoil.tenant_problem(event);
    if problem is not null then
      return problem;
    end if;
  end if;

  unknown := event - '{id,type,data,recipients,tenant}'::text[];
  if unknown <> '{}' then
    unknown := unknown - '{occurredAt,sendAt,expiresAt,batch,channels,priority,open,attachments}'::text[]
      - '{brand,email,content,category}'::text[];
    if unknown <> '{}' then
      return array[left((select min(key) from jsonb_object_keys(unknown) key), 60), 'is not a field of an event'];
    end if;
    foreach name in array '{occurredAt,sendAt,expiresAt}'::text[] loop
      if counterfoil.is_given(event -> name) and not counterfoil.is_time(event -> name) then
        return array[name, 'must be an RFC 3339 time with a zone, such as 2026-03-01T12:00:00Z'];
      end if;
    end loop;
    if (event ->> 'expiresAt')::timestamptz <= (event ->> 'sendAt')::timestamptz then
      return array['expiresAt', 'must be later than sendAt'];
    elsif counterfoil.is_given(event -> 'batch') and not counterfoil.is_identifier(event -> 'batch') then
      return array['batch', 'must be a string of 1 to 200 characters, with no control characters'];
    elsif counterfoil.is_given(event -> 'channels')
      and (not counterfoil.is_channel_list(event -> 'channels') or event -> 'channels' = '[]') then
      return array['channels', 'must list "email", "sms" or both'];
    elsif event -> 'priority' not in ('"transactional"', '"bulk"', 'null') then
      return array['priority', 'must be "transactional" or "bulk"'];
    elsif jsonb_typeof(event -> 'open') not in ('boolean', 'null') then
      return array['open', 'must be true or false'];
    end if;
    problem := counterfoil.message_problem(event);
    if problem is not null then
      return problem;
    end if;
  end if;

  if (not counterfoil.is_given(event -> 'recipients') or event -> 'recipients' = '[]')
    and event -> 'open' is distinct from 'true' then
    return array['recipients', 'must list at least one recipient, unless the event is open'];
  end if;
  return coalesce(
    counterfoil.shape_problem(event),
    case when octet_length(event ->> 'data') > 262144 then array['data', 'is larger than 256 KB'] end,
    case when counterfoil.is_given(event -> 'recipients') then counterfoil.recipients_problem(event -> 'recipients') end,
    case when counterfoil.is_given(event -> 'attachments') then counterfoil.attachments_problem(event -> 'attachments') end);
end $$;

-- The stored row ------------------------------------------------------------------------------

-- The tenant is part of an event's key and not of its content, so it makes no difference how it was named.
create function counterfoil.event_hash(event jsonb) returns bytea language sql immutable as $$
  select counterfoil.content_hash(case when event ? 'tenant' then event - 'tenant' else event end)
$$;

create function counterfoil.stored_email(email jsonb) returns jsonb language plpgsql immutable strict as $$
begin
  return nullif(jsonb_strip_nulls(jsonb_build_object(
    'from', email -> 'from', 'replyTo', email -> 'replyTo',
    'cc', nullif('[]' || nullif(email -> 'cc', 'null'), '[]'), 'bcc', nullif('[]' || nullif(email -> 'bcc', 'null'), '[]'),
    'headers', nullif(nullif(email -> 'headers', '[]'), '{}'))), '{}');
end $$;

-- The row that a valid event is stored as. It returns a set so that Postgres inlines it into each insert.
create or replace function counterfoil.event_row(body jsonb, moment timestamptz, in_rollout boolean)
returns setof counterfoil.all_events language sql stable as $$
  select body ->> 'id', body ->> 'type', counterfoil.event_hash(body),
    coalesce(date_trunc('milliseconds', (body ->> 'occurredAt')::timestamptz), moment), moment,
    date_trunc('milliseconds', (body ->> 'sendAt')::timestamptz),
    date_trunc('milliseconds', (body ->> 'expiresAt')::timestamptz),
    body ->> 'batch', coalesce(body ->> 'priority', case when is_large then 'bulk' else 'transactional' end),
    case when body -> 'channels' <> 'null' then array_remove(array[
      case when body -> 'channels' ? 'email' then 'email' end, case when body -> 'channels' ? 'sms' then 'sms' end], null) end,
    case when in_rollout then counterfoil.shadow_channels(body ->> 'id', body ->> 'type', revision) else '{}' end,
    revision, coalesce(body -> 'open' = 'true', false), is_large,
    coalesce(jsonb_array_length(nullif(body -> 'attachments', 'null')), 0)::smallint,
    coalesce(pg_column_size(body -> 'data'), 0) + coalesce(pg_column_size(body -> 'email'), 0)
      + coalesce(pg_column_size(body -> 'content'), 0),
    coalesce(nullif(body -> 'data', 'null'), '{}'),
    'nothing', null::timestamptz, null, false, counterfoil.tenant_of(body),
    body ->> 'brand', counterfoil.stored_email(body -> 'email'), jsonb_strip_nulls(nullif(body -> 'content', 'null')),
    body ->> 'category'
  from (
    -- With content of its own, an event's type is only a label.
    select case when not counterfoil.is_given(body -> 'content') then coalesce(max(revision), (
        select max(revision) from counterfoil.all_template_revisions where tenant = 'default' and type = body ->> 'type'))
      end as revision,
      coalesce(body -> 'open' = 'true', false) or body -> 'recipients' -> 100 is not null as is_large
    from counterfoil.all_template_revisions where tenant = counterfoil.tenant_of(body) and type = body ->> 'type') derived
$$;

-- Looking up an id, and refusing -------------------------------------------------------------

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
      on conflict (tenant, id) do update set type = stored.type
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
create or replace function counterfoil.refuse_invalid(event jsonb, problem text[]) returns jsonb language plpgsql as $$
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

-- Gives the verdicts of a list of events, in order. It only inserts, so producers share no row.
create or replace function counterfoil.store_events(events jsonb) returns jsonb language plpgsql
  set plan_cache_mode = force_generic_plan set enable_seqscan = off set enable_hashagg = off set jit = off as $$
declare
  moment timestamptz := counterfoil.now();
  in_rollout boolean := exists (select from counterfoil.rollout_rules);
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
      shadow_channels, attachment_count
  ), judged as materialized (
    -- A full join can only be hashed or merged, so the plan that is kept stays linear for a long list.
    select created.*, valid.n from valid full join created on created.tenant = valid.tenant and created.id = valid.id
  ), audience as materialized (
    select tenant, id, recipient ->> 'id' as recipient_id, recipient - 'id' as fields, occurred_at, due_at, batch, lane, tallied
    from judged, lateral (select distinct jsonb_array_elements(nullif(events -> n -> 'recipients', 'null')) as recipient) listed
    where id is not null
  ), stored_recipients as (
    insert into counterfoil.all_event_recipients (event_id, recipient_id, fields, tenant)
    select id, recipient_id, fields, tenant from audience
  ), stored_pending as (
    insert into counterfoil.all_pending (lane, occurred_at, event_id, recipient_id, recorded_at, due_at, tenant)
    select lane, occurred_at, id, recipient_id, moment, due_at, tenant from audience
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
    insert into counterfoil.all_attachments (event_id, position, filename, content_type, sha256, content, tenant)
    select events -> n ->> 'id', position, file ->> 'filename', coalesce(file ->> 'contentType', 'application/octet-stream'),
      sha256(bytes), bytes, counterfoil.tenant_of(events -> n)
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
      when stored.content_hash = counterfoil.event_hash(event) then
        jsonb_build_object('id', event ->> 'id', 'status', 'duplicate', 'senders', counterfoil.senders(stored.shadow_channels))
      else counterfoil.refuse_event(counterfoil.tenant_of(event), event ->> 'id', 'conflict',
        array['id', 'was already recorded with other content'], stored.shadow_channels)
      end;
  end loop;
  return to_jsonb(verdicts);
end $$;

-- A checkout's usual event is new, valid and for one person. Plain inserts store it for less than it costs to start a
-- list's plan, and outside any subtransaction. Gives null for any other event.
create or replace function counterfoil.store_usual_event(event jsonb) returns jsonb language plpgsql as $$
declare
  recipient jsonb := event -> 'recipients' -> 0;
  in_rollout boolean;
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

  in_rollout := exists (select from counterfoil.rollout_rules);
  insert into counterfoil.all_events select * from counterfoil.event_row(event, counterfoil.now(), in_rollout)
  where not exists (
    select from counterfoil.all_events known where known.tenant = counterfoil.tenant_of(event) and known.id = event ->> 'id')
  on conflict do nothing
  returning tenant, id, occurred_at, recorded_at, greatest(occurred_at, recorded_at, send_at) as due_at, batch, lane, tallied,
    shadow_channels
  into created;
  if not found then
    return null;
  end if;
  insert into counterfoil.all_event_recipients (event_id, recipient_id, fields, tenant)
  values (created.id, recipient ->> 'id', recipient - 'id', created.tenant);
  insert into counterfoil.all_pending (lane, occurred_at, event_id, recipient_id, recorded_at, due_at, tenant)
  values (created.lane, created.occurred_at, created.id, recipient ->> 'id', created.recorded_at, created.due_at, created.tenant);
  insert into counterfoil.tally_deltas
    (batch, tallied_event, channel, lane, state, reason, due_second, met_objective, entered, departed, tenant)
  values (created.batch, case when created.tallied then created.id end, '', created.lane, 'unexpanded', '',
    date_trunc('second', created.due_at), false, 1, 0, created.tenant);
  return jsonb_build_object('id', created.id, 'status', 'created', 'senders', counterfoil.senders(created.shadow_channels));
end $$;

-- For the readiness check: records an event and takes it back, so it fails where a checkout's would.
create or replace function counterfoil.probe_recording() returns void language plpgsql as $$
begin
  perform counterfoil.store_events(jsonb_build_array(jsonb_build_object(
    'tenant', 'default', 'id', gen_random_uuid(), 'type', 'readiness', 'recipients', '[{"id": "readiness"}]'::jsonb)));
  raise sqlstate 'CF001';
exception when sqlstate 'CF001' then
  return;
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
