-- Recording runs inside other people's transactions, so bad input is a returned verdict and never an exception.
-- Each `*_problem` function gives null, or {field, problem}. A JSON null counts as a field left out.

create function counterfoil.is_identifier(value jsonb) returns boolean language sql immutable as $$
  -- "." and ".." cannot be named in a URL's path.
  select coalesce(jsonb_typeof(value) = 'string' and length(value #>> '{}') between 1 and 200
    and value #>> '{}' not in ('.', '..') and value #>> '{}' !~ '[\x01-\x1f\x7f]', false)
$$;

create function counterfoil.is_time(value jsonb) returns boolean language plpgsql immutable as $$
declare
  written text := value #>> '{}';
begin
  if jsonb_typeof(value) <> 'string' or length(written) > 40 or written !~
    '^(19[7-9][0-9]|2[0-9]{3})-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])[Tt ]([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](\.[0-9]+)?([Zz]|[+-](0[0-9]|1[0-4]):[0-5][0-9])$'
  then
    return false;
  end if;
  return date_part('month', make_date(substr(written, 1, 4)::int, substr(written, 6, 2)::int, 1)
    + (substr(written, 9, 2)::int - 1)) = substr(written, 6, 2)::int;
end $$;

create function counterfoil.is_channel_list(value jsonb) returns boolean language sql immutable as $$
  select jsonb_typeof(value) = 'array' and value <@ '["email", "sms"]'
$$;

create function counterfoil.is_given(value jsonb) returns boolean language sql immutable as $$
  select coalesce(jsonb_typeof(value) <> 'null', false)
$$;

create function counterfoil.shape_problem(document jsonb) returns text[] language plpgsql immutable as $$
begin
  if document @? 'strict $.**{21}' then
    return array['data', 'is nested more than 20 levels deep'];
  elsif document @? 'strict $.** ? (@.abs() > 9007199254740991)' then
    return array['data', 'holds a number too large to keep exactly; send it as a string'];
  end if;
  return null;
end $$;

create function counterfoil.recipient_problem(recipient jsonb) returns text[] language plpgsql immutable as $$
declare
  name text;
  unknown jsonb;
begin
  if jsonb_typeof(recipient) <> 'object' then
    return array['', 'must be an object'];
  elsif not counterfoil.is_identifier(recipient -> 'id') then
    return array['.id', 'must be a string of 1 to 200 characters, with no control characters'];
  end if;
  unknown := recipient - '{id,name,email,phone,locale,timeZone,optIn,data}'::text[];
  if unknown <> '{}' then
    return array['.' || left((select min(key) from jsonb_object_keys(unknown) key), 60), 'is not a field of a recipient'];
  end if;
  foreach name in array '{name,email,phone,locale,timeZone}'::text[] loop
    if jsonb_typeof(recipient -> name) not in ('string', 'null') or length(recipient ->> name) > 500 then
      return array['.' || name, 'must be a string of at most 500 characters'];
    end if;
  end loop;
  if counterfoil.is_given(recipient -> 'optIn') and not counterfoil.is_channel_list(recipient -> 'optIn') then
    return array['.optIn', 'must be a list of "email" and "sms"'];
  elsif counterfoil.is_given(recipient -> 'data')
    and (jsonb_typeof(recipient -> 'data') <> 'object' or octet_length(recipient ->> 'data') > 16384) then
    return array['.data', 'must be an object of at most 16 KB'];
  end if;
  return null;
end $$;

create function counterfoil.recipients_problem(recipients jsonb) returns text[] language plpgsql immutable as $$
declare
  problem text[];
  size integer;
begin
  if jsonb_typeof(recipients) is distinct from 'array' then
    return array['recipients', 'must be a list'];
  end if;
  size := jsonb_array_length(recipients);
  if size > 10000 then
    return array['recipients', 'has more than 10,000 entries; use an open event, and add them in parts'];
  end if;
  for n in 0 .. size - 1 loop
    problem := counterfoil.recipient_problem(recipients -> n);
    if problem is not null then
      return array['recipients[' || n || ']' || problem[1], problem[2]];
    end if;
  end loop;
  if size > 1 then
    -- An exact repeat is harmless. Two versions of one recipient leave no way to choose.
    select array['recipients[' || max(n) - 1 || '].id', 'repeats an earlier recipient with other fields'] into problem
    from jsonb_array_elements(recipients) with ordinality as listed (recipient, n)
    group by recipient ->> 'id' having count(distinct recipient) > 1 limit 1;
  end if;
  return problem;
end $$;

create function counterfoil.attachments_problem(attachments jsonb) returns text[] language plpgsql immutable as $$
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
    if jsonb_typeof(attachment) <> 'object' or attachment - '{filename,contentType,content}'::text[] <> '{}' then
      return array[field, 'must be an object with filename, content and, if known, contentType'];
    elsif not counterfoil.is_identifier(attachment -> 'filename') or attachment ->> 'filename' ~ '[/\\]' then
      return array[field || '.filename', 'must be a file name of 1 to 200 characters, with no path'];
    elsif length(attachment ->> 'contentType') > 200
      or attachment ->> 'contentType' !~ '^[A-Za-z0-9.+_-]+/[A-Za-z0-9.+_-]+(; ?[A-Za-z0-9-]+=[A-Za-z0-9._-]+)*$' then
      return array[field || '.contentType', 'must be a media type, such as application/pdf'];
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

create function counterfoil.event_problem(event jsonb) returns text[] language plpgsql stable as $$
declare
  unknown jsonb;
  name text;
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

  unknown := event - '{id,type,data,recipients}'::text[];
  if unknown <> '{}' then
    unknown := unknown - '{occurredAt,sendAt,expiresAt,batch,channels,priority,open,attachments}'::text[];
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

-- jsonb settles key order, spacing and exponents, but keeps trailing zeros: 42.50 must equal 42.5.
create function counterfoil.content_hash(event jsonb) returns bytea language plpgsql immutable as $$
declare
  written text := event::text;
begin
  if strpos(written, '0,') + strpos(written, '0}') + strpos(written, '0]') > 0 and written ~ '\.[0-9]*0[,}\]]' then
    written := regexp_replace(written, '("(?:[^"\\]|\\.)*")|(\.[0-9]*[1-9])0*|\.0+', '\1\2', 'g');
  end if;
  return sha256(convert_to(written, 'UTF8'));
end $$;

-- An event's place in the rollout depends on its id alone, so widening only ever adds events.
create function counterfoil.shadow_channels(event_id text, type text, revision integer) returns text[]
language plpgsql stable as $$
begin
  return array(
    select wanted.channel from unnest('{email,sms}'::text[]) wanted (channel)
    where ('x' || encode(substr(sha256(convert_to(event_id, 'UTF8')), 1, 4), 'hex'))::bit(32)::bigint % 10000 >= 100 * (
      select rule.percent from counterfoil.rollout_rules rule
      where coalesce(rule.channel = wanted.channel, true) and coalesce(rule.event_type = type, true)
        and coalesce(rule.template_revision = revision, true)
      order by rule.template_revision is null, rule.event_type is null, rule.channel is null
      limit 1));
end $$;

create function counterfoil.senders(shadow_channels text[]) returns jsonb language sql immutable as $$
  select case
    when shadow_channels = '{}' then '{"email": "counterfoil", "sms": "counterfoil"}'::jsonb
    when shadow_channels = '{email}' then '{"email": "legacy", "sms": "counterfoil"}'
    when shadow_channels = '{sms}' then '{"email": "counterfoil", "sms": "legacy"}'
    else '{"email": "legacy", "sms": "legacy"}' end
$$;

create function counterfoil.refuse_event(event_id text, status text, problem text[], shadow_channels text[])
returns jsonb language plpgsql as $$
begin
  insert into counterfoil.refusals (at, event_id, status, field, problem)
  values (counterfoil.now(), event_id, status, problem[1], problem[2]);
  return jsonb_build_object('id', event_id, 'status', status, 'field', problem[1], 'problem', problem[2],
    'senders', counterfoil.senders(shadow_channels));
end $$;

-- The row that a valid event is stored as. It returns a set so that Postgres inlines it into each insert.
create function counterfoil.event_row(body jsonb, moment timestamptz, in_rollout boolean)
returns setof counterfoil.events language sql stable as $$
  select body ->> 'id', body ->> 'type', counterfoil.content_hash(body),
    coalesce(date_trunc('milliseconds', (body ->> 'occurredAt')::timestamptz), moment), moment,
    date_trunc('milliseconds', (body ->> 'sendAt')::timestamptz),
    date_trunc('milliseconds', (body ->> 'expiresAt')::timestamptz),
    body ->> 'batch', coalesce(body ->> 'priority', case when is_large then 'bulk' else 'transactional' end),
    case when body -> 'channels' <> 'null' then array_remove(array[
      case when body -> 'channels' ? 'email' then 'email' end, case when body -> 'channels' ? 'sms' then 'sms' end], null) end,
    case when in_rollout then counterfoil.shadow_channels(body ->> 'id', body ->> 'type', revision) else '{}' end,
    revision, coalesce(body -> 'open' = 'true', false), is_large,
    coalesce(jsonb_array_length(nullif(body -> 'attachments', 'null')), 0)::smallint,
    coalesce(pg_column_size(body -> 'data'), 0), coalesce(nullif(body -> 'data', 'null'), '{}'),
    'nothing', null::timestamptz, null, false
  from (
    select max(revision) as revision,
      coalesce(body -> 'open' = 'true', false) or body -> 'recipients' -> 100 is not null as is_large
    from counterfoil.template_revisions where type = body ->> 'type') derived
$$;

-- Records a list of events, and gives their verdicts in order. It only inserts, so producers share no row.
create function counterfoil.record_events(events jsonb) returns jsonb language plpgsql
  security definer set search_path = pg_catalog, pg_temp set plan_cache_mode = force_generic_plan
  set enable_seqscan = off set enable_hashagg = off set jit = off as $$
declare
  moment timestamptz := counterfoil.now();
  in_rollout boolean := exists (select from counterfoil.rollout_rules);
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
    return jsonb_build_array(counterfoil.refuse_event(null, 'invalid', array['events', 'must be a list'], null));
  end if;

  -- A copy in memory: a list that came from a table would be decompressed for each of its events.
  events := events #> '{}';
  size := jsonb_array_length(events);

  -- Only positions pass between the steps, or a long list would pay to copy each event.
  with valid as materialized (
    select distinct on (id) n, id
    from (select n, events -> n as body, events -> n ->> 'id' collate "C" as id from generate_series(0, size - 1) n offset 0) listed
    where counterfoil.event_problem(body) is null
    -- In id order, so that two lists that overlap wait for each other instead of deadlocking.
    order by id, n
  ), created as (
    insert into counterfoil.events
    select made.* from (select events -> n as body from valid offset 0) listed, counterfoil.event_row(body, moment, in_rollout) made
    on conflict (id) do nothing
    returning id, occurred_at, greatest(occurred_at, recorded_at, send_at) as due_at, batch, lane, tallied, shadow_channels,
      attachment_count
  ), judged as materialized (
    -- A full join can only be hashed or merged, so the plan that is kept stays linear for a long list.
    select created.*, valid.n from valid full join created on created.id = valid.id
  ), audience as materialized (
    select id, recipient ->> 'id' as recipient_id, recipient - 'id' as fields, occurred_at, due_at, batch, lane, tallied
    from judged, lateral (select distinct jsonb_array_elements(nullif(events -> n -> 'recipients', 'null')) as recipient) listed
    where id is not null
  ), stored_recipients as (
    insert into counterfoil.event_recipients select id, recipient_id, fields from audience
  ), stored_pending as (
    insert into counterfoil.pending select lane, occurred_at, id, recipient_id, moment, due_at from audience
  ), stored_counts as (
    insert into counterfoil.tally_deltas
    select batch, case when tallied then id end, '', lane, 'unexpanded', '', date_trunc('second', due_at), false, count(*), 0
    from audience group by 1, 2, 4, 7
  )
  select array_agg(n), array_agg(jsonb_build_object('id', id, 'status', 'created', 'senders', counterfoil.senders(shadow_channels))),
    array_agg(n) filter (where attachment_count > 0)
  into positions, results, with_files from judged where id is not null;

  if with_files is not null then
    insert into counterfoil.attachments
    select events -> n ->> 'id', position, file ->> 'filename', coalesce(file ->> 'contentType', 'application/octet-stream'),
      sha256(bytes), bytes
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
    select id, content_hash, shadow_channels into stored from counterfoil.events where id = event ->> 'id';
    verdicts[n] := case
      when invalid is not null then counterfoil.refuse_event(
        case when counterfoil.is_identifier(event -> 'id') then event ->> 'id' end, 'invalid', invalid, stored.shadow_channels)
      when stored.content_hash = counterfoil.content_hash(event) then
        jsonb_build_object('id', stored.id, 'status', 'duplicate', 'senders', counterfoil.senders(stored.shadow_channels))
      else counterfoil.refuse_event(
        event ->> 'id', 'conflict', array['id', 'was already recorded with other content'], stored.shadow_channels)
      end;
  end loop;
  return to_jsonb(verdicts);
end $$;

-- A checkout's usual event is new, and for one person. Plain inserts store it for less than it costs to start a list's plan.
create function counterfoil.record_event(event jsonb) returns jsonb language plpgsql
  security definer set search_path = pg_catalog, pg_temp set plan_cache_mode = force_generic_plan as $$
declare
  recipient jsonb := event -> 'recipients' -> 0;
  in_rollout boolean;
  created record;
begin
  if recipient is not null and event -> 'recipients' -> 1 is null and not counterfoil.is_given(event -> 'attachments')
    and counterfoil.event_problem(event) is null then
    in_rollout := exists (select from counterfoil.rollout_rules);
    insert into counterfoil.events select * from counterfoil.event_row(event, counterfoil.now(), in_rollout)
    on conflict (id) do nothing
    returning id, occurred_at, recorded_at, greatest(occurred_at, recorded_at, send_at) as due_at, batch, lane, tallied,
      shadow_channels
    into created;
    if found then
      insert into counterfoil.event_recipients values (created.id, recipient ->> 'id', recipient - 'id');
      insert into counterfoil.pending
      values (created.lane, created.occurred_at, created.id, recipient ->> 'id', created.recorded_at, created.due_at);
      insert into counterfoil.tally_deltas
      values (created.batch, case when created.tallied then created.id end, '', created.lane, 'unexpanded', '',
        date_trunc('second', created.due_at), false, 1, 0);
      return jsonb_build_object('id', created.id, 'status', 'created', 'senders', counterfoil.senders(created.shadow_channels));
    end if;
  end if;
  return counterfoil.record_events(jsonb_build_array(event)) -> 0;
end $$;

-- A cast to jsonb raises in the caller's transaction on bad JSON, a NUL or a lone surrogate. This form does not.
create function counterfoil.record_event(event text) returns jsonb language plpgsql
  security definer set search_path = pg_catalog, pg_temp as $$
declare
  parsed jsonb;
begin
  begin
    parsed := event::jsonb;
  exception when data_exception or program_limit_exceeded then
    return counterfoil.refuse_event(null, 'invalid', array['event', 'is not JSON that Postgres can store: ' || sqlerrm], null);
  end;
  return counterfoil.record_event(parsed);
end $$;

revoke execute on function counterfoil.record_events(jsonb), counterfoil.record_event(jsonb), counterfoil.record_event(text)
  from public;
