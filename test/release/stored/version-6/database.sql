-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE SCHEMA counterfoil;

CREATE FUNCTION counterfoil.attachments_problem(attachments jsonb) RETURNS text[]
    LANGUAGE plpgsql IMMUTABLE
    AS $_$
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
end $_$;

CREATE FUNCTION counterfoil.content_hash(event jsonb) RETURNS bytea
    LANGUAGE plpgsql IMMUTABLE
    AS $$
declare
  written text := event::text;
begin
  if strpos(written, '0,') + strpos(written, '0}') + strpos(written, '0]') > 0 and written ~ '\.[0-9]*0[,}\]]' then
    written := regexp_replace(written, '("(?:[^"\\]|\\.)*")|(\.[0-9]*[1-9])0*|\.0+', '\1\2', 'g');
  end if;
  return sha256(convert_to(written, 'UTF8'));
end $$;

CREATE FUNCTION counterfoil.due_lanes(wanted_channel text) RETURNS text[]
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
begin
  return array(
    select lanes.lane from (values ('transactional'), ('bulk')) lanes (lane), lateral (
      select from counterfoil.task_states s
      where s.state in ('queued', 'retry_wait') and s.channel = wanted_channel and s.lane = lanes.lane
        and s.next_at <= counterfoil.now()
      order by s.next_at limit 1) head);
end $$;

CREATE FUNCTION counterfoil.due_sweeps(email_horizon double precision, sms_horizon double precision) RETURNS text[]
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
begin
  return array(
    with queues as (
      select channel, lane, counterfoil.now() - horizon * interval '1 millisecond' as overdue_before
      from (values ('email', email_horizon), ('sms', sms_horizon)) channels (channel, horizon),
        (values ('transactional'), ('bulk')) lanes (lane))
    (select 'sweep:leases' from counterfoil.task_states
      where state = 'in_flight' and next_at <= counterfoil.now() order by next_at limit 1)
    union all
    (select 'sweep:expiry' from counterfoil.task_states
      where state in ('queued', 'retry_wait') and expires_at <= counterfoil.now() order by expires_at limit 1)
    union all
    select 'sweep:horizon' from queues, lateral (
      (select from counterfoil.task_states s
        where s.state in ('queued', 'retry_wait') and s.channel = queues.channel and s.lane = queues.lane
          and s.waiting_since <= overdue_before order by s.waiting_since limit 1)
      union all
      (select from counterfoil.task_states s
        where s.state in ('accepted', 'uncertain') and s.channel = queues.channel and s.lane = queues.lane
          and s.waiting_since <= overdue_before order by s.waiting_since limit 1)) head
    union all
    (select 'sweep:cancellations' from counterfoil.cancellations where swept_to is not null limit 1)
    union all
    (select 'sweep:resumed' from counterfoil.resumed_batches limit 1)
    union all
    (select 'sweep:unmatched' from counterfoil.unmatched_reports where retry_at <= counterfoil.now() limit 1)
    union all
    (select 'sweep:stripe' from counterfoil.stripe_payments where record_at <= counterfoil.now() limit 1)
    union all
    (select 'sweep:tallies' from counterfoil.tally_deltas limit 1));
end $$;

CREATE FUNCTION counterfoil.due_work(providers text[]) RETURNS text[]
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
begin
  return array(
    with lanes (lane) as (values ('transactional'), ('bulk'))
    select 'expand:' || lane from lanes,
      lateral (select from counterfoil.pending p where p.lane = lanes.lane order by p.occurred_at limit 1) head
    union all
    select 'dispatch:' || channel from unnest('{email,sms}'::text[]) channel where counterfoil.due_lanes(channel) <> '{}'
    union all
    select 'confirm:' || name from unnest(providers) name, lanes,
      lateral (
        select from counterfoil.task_states s
        where s.state in ('accepted', 'uncertain') and s.provider = name and s.lane = lanes.lane
          and s.next_at <= counterfoil.now()
        order by s.next_at limit 1) head);
end $$;

CREATE FUNCTION counterfoil.event_problem(event jsonb) RETURNS text[]
    LANGUAGE plpgsql STABLE
    AS $$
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

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE counterfoil.events (
    id text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL,
    content_hash bytea NOT NULL,
    occurred_at timestamp with time zone NOT NULL,
    recorded_at timestamp with time zone NOT NULL,
    send_at timestamp with time zone,
    expires_at timestamp with time zone,
    batch text COLLATE pg_catalog."C",
    lane text NOT NULL,
    channels text[],
    shadow_channels text[] NOT NULL,
    template_revision integer,
    is_open boolean NOT NULL,
    tallied boolean NOT NULL,
    attachment_count smallint NOT NULL,
    data_bytes integer NOT NULL,
    data jsonb,
    purged text DEFAULT 'nothing'::text NOT NULL,
    active_at timestamp with time zone,
    purged_to text COLLATE pg_catalog."C",
    purge_early boolean DEFAULT false NOT NULL,
    CONSTRAINT events_purged_check CHECK ((purged = ANY (ARRAY['nothing'::text, 'content'::text, 'history'::text])))
);

CREATE FUNCTION counterfoil.event_row(body jsonb, moment timestamp with time zone, in_rollout boolean) RETURNS SETOF counterfoil.events
    LANGUAGE sql STABLE
    AS $$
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

CREATE FUNCTION counterfoil.from_ms(ms double precision) RETURNS timestamp with time zone
    LANGUAGE sql IMMUTABLE
    AS $$ select to_timestamp(ms / 1000) $$;

CREATE FUNCTION counterfoil.is_channel_list(value jsonb) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$
  select jsonb_typeof(value) = 'array' and value <@ '["email", "sms"]'
$$;

CREATE FUNCTION counterfoil.is_given(value jsonb) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$
  select coalesce(jsonb_typeof(value) <> 'null', false)
$$;

CREATE FUNCTION counterfoil.is_identifier(value jsonb) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$
  -- "." and ".." cannot be named in a URL's path.
  select coalesce(jsonb_typeof(value) = 'string' and length(value #>> '{}') between 1 and 200
    and value #>> '{}' not in ('.', '..') and value #>> '{}' !~ '[\x01-\x1f\x7f]', false)
$$;

CREATE FUNCTION counterfoil.is_time(value jsonb) RETURNS boolean
    LANGUAGE plpgsql IMMUTABLE
    AS $_$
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
end $_$;

CREATE FUNCTION counterfoil.now() RETURNS timestamp with time zone
    LANGUAGE sql STABLE
    AS $$ select date_trunc('milliseconds', statement_timestamp()) $$;

CREATE FUNCTION counterfoil.recipient_problem(recipient jsonb) RETURNS text[]
    LANGUAGE plpgsql IMMUTABLE
    AS $$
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

CREATE FUNCTION counterfoil.recipients_problem(recipients jsonb) RETURNS text[]
    LANGUAGE plpgsql IMMUTABLE
    AS $$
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

CREATE FUNCTION counterfoil.record_event(event jsonb) RETURNS jsonb
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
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

CREATE FUNCTION counterfoil.record_event(event text) RETURNS jsonb
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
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

CREATE FUNCTION counterfoil.record_events(events jsonb) RETURNS jsonb
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET enable_hashagg TO 'off'
    SET jit TO 'off'
    AS $$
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

CREATE FUNCTION counterfoil.refuse_event(event_id text, status text, problem text[], shadow_channels text[]) RETURNS jsonb
    LANGUAGE plpgsql
    AS $$
begin
  insert into counterfoil.refusals (at, event_id, status, field, problem)
  values (counterfoil.now(), event_id, status, problem[1], problem[2]);
  return jsonb_build_object('id', event_id, 'status', status, 'field', problem[1], 'problem', problem[2],
    'senders', counterfoil.senders(shadow_channels));
end $$;

CREATE FUNCTION counterfoil.refuse_rewrite() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
  raise exception '% is append-only', tg_table_name;
end $$;

CREATE FUNCTION counterfoil.senders(shadow_channels text[]) RETURNS jsonb
    LANGUAGE sql IMMUTABLE
    AS $$
  select case
    when shadow_channels = '{}' then '{"email": "counterfoil", "sms": "counterfoil"}'::jsonb
    when shadow_channels = '{email}' then '{"email": "legacy", "sms": "counterfoil"}'
    when shadow_channels = '{sms}' then '{"email": "counterfoil", "sms": "legacy"}'
    else '{"email": "legacy", "sms": "legacy"}' end
$$;

CREATE FUNCTION counterfoil.shadow_channels(event_id text, type text, revision integer) RETURNS text[]
    LANGUAGE plpgsql STABLE
    AS $$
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

CREATE FUNCTION counterfoil.shape_problem(document jsonb) RETURNS text[]
    LANGUAGE plpgsql IMMUTABLE
    AS $_$
begin
  if document @? 'strict $.**{21}' then
    return array['data', 'is nested more than 20 levels deep'];
  elsif document @? 'strict $.** ? (@.abs() > 9007199254740991)' then
    return array['data', 'holds a number too large to keep exactly; send it as a string'];
  end if;
  return null;
end $_$;

CREATE FUNCTION counterfoil.standing(reason text, state text, channel text, id bigint) RETURNS bigint
    LANGUAGE sql IMMUTABLE
    AS $$ select (((hashtext(reason) # (hashtext(state) >> 1) # (hashtext(channel) >> 2)) & 1048575)::bigint << 43) + id $$;

CREATE TABLE counterfoil.task_states (
    id bigint NOT NULL,
    version integer NOT NULL,
    channel text NOT NULL COLLATE pg_catalog."C",
    lane text NOT NULL COLLATE pg_catalog."C",
    batch text COLLATE pg_catalog."C",
    tallied_event text COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL COLLATE pg_catalog."C",
    provider text COLLATE pg_catalog."C",
    next_at timestamp with time zone,
    due_at timestamp with time zone,
    waiting_since timestamp with time zone,
    expires_at timestamp with time zone,
    closed_at timestamp with time zone,
    met_objective boolean NOT NULL,
    possible_duplicate boolean NOT NULL,
    withdrawn text,
    fallback_task_id bigint,
    round_start integer NOT NULL,
    attempts json NOT NULL
);

CREATE FUNCTION counterfoil.tasks_standing(reason text, state text, channel text, first bigint, before bigint) RETURNS SETOF counterfoil.task_states
    LANGUAGE sql STABLE
    AS $_$
  select * from counterfoil.task_states s
  where counterfoil.standing(s.reason, s.state, s.channel, s.id) >= counterfoil.standing($1, $2, $3, first)
    and counterfoil.standing(s.reason, s.state, s.channel, s.id) < counterfoil.standing($1, $2, $3, least(before, 8796093022207))
    and concat(s.reason, s.state, s.channel) = concat($1, $2, $3)
  order by counterfoil.standing(s.reason, s.state, s.channel, s.id) desc
$_$;

CREATE FUNCTION counterfoil.to_ms(moment timestamp with time zone) RETURNS double precision
    LANGUAGE sql STABLE
    AS $$ select round(date_part('epoch', moment) * 1000) $$;

CREATE TABLE counterfoil.suppressions (
    id bigint NOT NULL,
    address_hash bytea NOT NULL,
    channel text NOT NULL,
    reason text NOT NULL,
    stream text DEFAULT ''::text NOT NULL,
    address text,
    note text,
    source text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone
);

CREATE VIEW counterfoil.active_suppressions AS
 SELECT suppressions.id,
    suppressions.address_hash,
    suppressions.channel,
    suppressions.reason,
    suppressions.stream,
    suppressions.address,
    suppressions.note,
    suppressions.source,
    suppressions.created_at,
    suppressions.expires_at
   FROM counterfoil.suppressions
  WHERE ((suppressions.expires_at IS NULL) OR (suppressions.expires_at > counterfoil.now()));

CREATE TABLE counterfoil.address_notices (
    id bigint NOT NULL,
    provider text NOT NULL,
    notice_id text,
    address_hash bytea NOT NULL,
    channel text NOT NULL,
    action text NOT NULL,
    reason text NOT NULL,
    at timestamp with time zone NOT NULL
);

ALTER TABLE counterfoil.address_notices ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME counterfoil.address_notices_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE counterfoil.api_keys (
    id bigint NOT NULL,
    name text NOT NULL,
    scope text NOT NULL,
    key_hash bytea NOT NULL,
    created_at timestamp with time zone NOT NULL,
    revoked_at timestamp with time zone,
    CONSTRAINT api_keys_scope_check CHECK ((scope = ANY (ARRAY['ingest'::text, 'read'::text, 'support'::text, 'admin'::text])))
);

ALTER TABLE counterfoil.api_keys ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME counterfoil.api_keys_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE counterfoil.attachments (
    event_id text NOT NULL COLLATE pg_catalog."C",
    "position" smallint NOT NULL,
    filename text NOT NULL,
    content_type text NOT NULL,
    sha256 bytea NOT NULL,
    content bytea NOT NULL
);

CREATE TABLE counterfoil.audit_log (
    id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    action text NOT NULL,
    key_name text NOT NULL,
    approved_by text,
    reason text,
    event_id text COLLATE pg_catalog."C",
    recipient_id text COLLATE pg_catalog."C",
    details jsonb NOT NULL
);

ALTER TABLE counterfoil.audit_log ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME counterfoil.audit_log_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE counterfoil.budgets (
    provider text NOT NULL,
    kind text NOT NULL,
    tokens double precision NOT NULL,
    counted_at timestamp with time zone NOT NULL,
    CONSTRAINT budgets_kind_check CHECK ((kind = ANY (ARRAY['send'::text, 'poll'::text])))
);

CREATE TABLE counterfoil.cancellations (
    scope text NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    at timestamp with time zone NOT NULL,
    actor text NOT NULL,
    swept_to bigint,
    CONSTRAINT cancellations_scope_check CHECK ((scope = ANY (ARRAY['event'::text, 'batch'::text])))
);

CREATE TABLE counterfoil.consent_changes (
    id bigint NOT NULL,
    recipient_id text NOT NULL COLLATE pg_catalog."C",
    at timestamp with time zone NOT NULL,
    source text NOT NULL,
    change jsonb NOT NULL
);

ALTER TABLE counterfoil.consent_changes ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME counterfoil.consent_changes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE counterfoil.duties (
    name text NOT NULL,
    worker text NOT NULL,
    held_until timestamp with time zone NOT NULL
);

CREATE TABLE counterfoil.erased_addresses (
    address_hash bytea NOT NULL
);

CREATE TABLE counterfoil.event_recipients (
    event_id text NOT NULL COLLATE pg_catalog."C",
    recipient_id text NOT NULL COLLATE pg_catalog."C",
    fields jsonb
);

CREATE TABLE counterfoil.fragment_sets (
    id text NOT NULL,
    fragments jsonb NOT NULL
);

CREATE TABLE counterfoil.history (
    task_id bigint NOT NULL,
    version integer NOT NULL,
    at timestamp with time zone NOT NULL,
    state text NOT NULL,
    reason text NOT NULL,
    worker text NOT NULL,
    attempt integer,
    attempt_id uuid,
    provider_id text COLLATE pg_catalog."C",
    source text,
    code text,
    detail text,
    actor text
);

CREATE TABLE counterfoil.objective_buckets (
    due_at timestamp with time zone NOT NULL,
    channel text NOT NULL,
    lane text NOT NULL,
    eligible bigint NOT NULL,
    good bigint NOT NULL,
    handed_off bigint NOT NULL,
    unsent bigint NOT NULL
)
WITH (fillfactor='70');

CREATE TABLE counterfoil.tally_deltas (
    batch text COLLATE pg_catalog."C",
    tallied_event text COLLATE pg_catalog."C",
    channel text NOT NULL,
    lane text NOT NULL,
    state text NOT NULL,
    reason text NOT NULL,
    due_second timestamp with time zone,
    met_objective boolean NOT NULL,
    entered integer NOT NULL,
    departed integer NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='1000');

CREATE VIEW counterfoil.tally_deltas_by_due AS
 SELECT tally_deltas.due_second AS due_at,
    tally_deltas.channel,
    tally_deltas.lane,
    (tally_deltas.entered - tally_deltas.departed) AS eligible,
        CASE
            WHEN tally_deltas.met_objective THEN (tally_deltas.entered - tally_deltas.departed)
            ELSE 0
        END AS good,
        CASE
            WHEN (tally_deltas.met_objective AND (tally_deltas.state = 'handed_off'::text)) THEN (tally_deltas.entered - tally_deltas.departed)
            ELSE 0
        END AS handed_off,
        CASE
            WHEN (tally_deltas.state = ANY (ARRAY['unexpanded'::text, 'queued'::text, 'retry_wait'::text])) THEN (tally_deltas.entered - tally_deltas.departed)
            ELSE 0
        END AS unsent
   FROM counterfoil.tally_deltas
  WHERE ((tally_deltas.due_second IS NOT NULL) AND (tally_deltas.state !~~ 'skipped%'::text) AND (tally_deltas.state <> ALL (ARRAY['shadowed'::text, 'cancelled'::text])));

CREATE VIEW counterfoil.live_objective AS
 SELECT objective_buckets.due_at,
    objective_buckets.channel,
    objective_buckets.lane,
    objective_buckets.eligible,
    objective_buckets.good,
    objective_buckets.handed_off,
    objective_buckets.unsent
   FROM counterfoil.objective_buckets
UNION ALL
 SELECT tally_deltas_by_due.due_at,
    tally_deltas_by_due.channel,
    tally_deltas_by_due.lane,
    tally_deltas_by_due.eligible,
    tally_deltas_by_due.good,
    tally_deltas_by_due.handed_off,
    tally_deltas_by_due.unsent
   FROM counterfoil.tally_deltas_by_due;

CREATE TABLE counterfoil.tallies (
    scope text NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    channel text NOT NULL,
    lane text NOT NULL,
    state text NOT NULL,
    reason text NOT NULL,
    entered bigint NOT NULL,
    departed bigint NOT NULL,
    CONSTRAINT tallies_scope_check CHECK ((scope = ANY (ARRAY['all'::text, 'batch'::text, 'event'::text])))
)
WITH (fillfactor='70');

CREATE VIEW counterfoil.tally_deltas_by_scope AS
 SELECT scoped.scope,
    scoped.key,
    tally_deltas.channel,
    tally_deltas.lane,
    tally_deltas.state,
    tally_deltas.reason,
    tally_deltas.entered,
    tally_deltas.departed
   FROM counterfoil.tally_deltas,
    LATERAL ( VALUES ('all'::text,''::text), ('batch'::text,tally_deltas.batch), ('event'::text,tally_deltas.tallied_event)) scoped(scope, key)
  WHERE (scoped.key IS NOT NULL);

CREATE VIEW counterfoil.live_tallies AS
 SELECT tallies.scope,
    tallies.key,
    tallies.channel,
    tallies.lane,
    tallies.state,
    tallies.reason,
    tallies.entered,
    tallies.departed
   FROM counterfoil.tallies
UNION ALL
 SELECT tally_deltas_by_scope.scope,
    tally_deltas_by_scope.key,
    tally_deltas_by_scope.channel,
    tally_deltas_by_scope.lane,
    tally_deltas_by_scope.state,
    tally_deltas_by_scope.reason,
    tally_deltas_by_scope.entered,
    tally_deltas_by_scope.departed
   FROM counterfoil.tally_deltas_by_scope;

CREATE TABLE counterfoil.migrations (
    name text NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE counterfoil.pauses (
    scope text NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    at timestamp with time zone NOT NULL,
    actor text NOT NULL,
    reason text,
    CONSTRAINT pauses_scope_check CHECK ((scope = ANY (ARRAY['dispatch'::text, 'channel'::text, 'provider'::text, 'batch'::text])))
);

CREATE TABLE counterfoil.pending (
    lane text NOT NULL COLLATE pg_catalog."C",
    occurred_at timestamp with time zone NOT NULL,
    event_id text NOT NULL COLLATE pg_catalog."C",
    recipient_id text NOT NULL COLLATE pg_catalog."C",
    recorded_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone NOT NULL
);

CREATE TABLE counterfoil.provider_states (
    name text NOT NULL,
    status text DEFAULT 'ok'::text NOT NULL,
    status_since timestamp with time zone,
    failures integer DEFAULT 0 NOT NULL,
    hold_until timestamp with time zone,
    fault_reason text,
    fault_code text,
    fault_at timestamp with time zone,
    rate_per_second double precision,
    concurrency integer,
    polls_per_second double precision,
    last_callback_at timestamp with time zone,
    CONSTRAINT provider_states_status_check CHECK ((status = ANY (ARRAY['ok'::text, 'breaker_open'::text, 'account_paused'::text])))
);

CREATE TABLE counterfoil.recipients (
    id text NOT NULL COLLATE pg_catalog."C",
    profile jsonb DEFAULT '{}'::jsonb NOT NULL,
    preferences jsonb DEFAULT '{}'::jsonb NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    erased_at timestamp with time zone
);

CREATE TABLE counterfoil.refusals (
    id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    event_id text COLLATE pg_catalog."C",
    status text NOT NULL,
    field text,
    problem text NOT NULL
);

ALTER TABLE counterfoil.refusals ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME counterfoil.refusals_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE VIEW counterfoil.resumed_batches AS
 WITH RECURSIVE parked(batch) AS (
         SELECT min(task_states.batch) AS min
           FROM counterfoil.task_states
          WHERE (task_states.reason = 'batch_paused'::text)
        UNION ALL
         SELECT ( SELECT min(task_states.batch) AS min
                   FROM counterfoil.task_states
                  WHERE ((task_states.reason = 'batch_paused'::text) AND (task_states.batch > parked_1.batch))) AS min
           FROM parked parked_1
          WHERE (parked_1.batch IS NOT NULL)
        )
 SELECT parked.batch
   FROM parked
  WHERE ((parked.batch IS NOT NULL) AND (NOT (EXISTS ( SELECT
           FROM counterfoil.pauses
          WHERE ((pauses.scope = 'batch'::text) AND (pauses.key = parked.batch))))));

CREATE TABLE counterfoil.rollout_rules (
    channel text,
    event_type text,
    template_revision integer,
    percent numeric(5,2) NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    CONSTRAINT rollout_rules_percent_check CHECK (((percent >= (0)::numeric) AND (percent <= (100)::numeric)))
);

CREATE TABLE counterfoil.samples (
    step_seconds integer NOT NULL,
    slot timestamp with time zone NOT NULL,
    at timestamp with time zone NOT NULL,
    reading jsonb NOT NULL
);

CREATE TABLE counterfoil.secrets (
    name text NOT NULL,
    value text NOT NULL
);

CREATE TABLE counterfoil.sessions (
    token_hash bytea NOT NULL,
    key_id bigint,
    key_proof bytea,
    expires_at timestamp with time zone NOT NULL,
    CONSTRAINT sessions_check CHECK (((key_id IS NULL) <> (key_proof IS NULL)))
);

CREATE TABLE counterfoil.sign_in_failures (
    client text NOT NULL,
    failures integer NOT NULL,
    forgiven_at timestamp with time zone NOT NULL
);

CREATE TABLE counterfoil.sms_usage (
    key text NOT NULL COLLATE pg_catalog."C",
    expires_at timestamp with time zone NOT NULL,
    used integer NOT NULL
);

CREATE TABLE counterfoil.soft_bounces (
    address_hash bytea NOT NULL,
    attempt_id uuid NOT NULL,
    at timestamp with time zone NOT NULL
);

CREATE TABLE counterfoil.stripe_payments (
    event_id text NOT NULL COLLATE pg_catalog."C",
    accounts jsonb NOT NULL,
    record_at timestamp with time zone NOT NULL
);

CREATE TABLE counterfoil.superseded_messages (
    task_id bigint NOT NULL,
    version integer NOT NULL,
    last_attempt integer NOT NULL,
    template_revision integer,
    address text,
    address_hash bytea,
    payload text,
    payload_hash bytea
);

ALTER TABLE counterfoil.suppressions ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME counterfoil.suppressions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE SEQUENCE counterfoil.task_ids
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    MAXVALUE 8796093022206
    CACHE 1;

CREATE TABLE counterfoil.tasks (
    id bigint NOT NULL,
    event_id text NOT NULL COLLATE pg_catalog."C",
    recipient_id text NOT NULL COLLATE pg_catalog."C",
    channel text NOT NULL COLLATE pg_catalog."C",
    sibling_count smallint NOT NULL,
    batch text COLLATE pg_catalog."C",
    tallied boolean NOT NULL,
    order_id text COLLATE pg_catalog."C",
    category text NOT NULL,
    template_revision integer,
    address text,
    address_hash bytea,
    time_zone text,
    needs_stored_opt_in boolean NOT NULL,
    payload text,
    payload_hash bytea,
    size_bytes integer NOT NULL,
    queued_at timestamp with time zone NOT NULL,
    replayed_at timestamp with time zone,
    erased_at timestamp with time zone
);

CREATE TABLE counterfoil.template_revisions (
    type text NOT NULL,
    revision integer NOT NULL,
    definition jsonb NOT NULL,
    source text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    created_by text,
    restored_from integer,
    CONSTRAINT template_revisions_source_check CHECK ((source = ANY (ARRAY['built_in'::text, 'folder'::text, 'api'::text, 'rollback'::text])))
);

CREATE TABLE counterfoil.unmatched_reports (
    id bigint NOT NULL,
    provider text NOT NULL,
    provider_id text COLLATE pg_catalog."C",
    attempt_id text,
    verdict jsonb NOT NULL,
    received_at timestamp with time zone NOT NULL,
    retry_at timestamp with time zone NOT NULL
);

ALTER TABLE counterfoil.unmatched_reports ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME counterfoil.unmatched_reports_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE counterfoil.webhook_holds (
    endpoint text NOT NULL COLLATE pg_catalog."C",
    until timestamp with time zone
);

CREATE TABLE counterfoil.webhook_messages (
    id bigint NOT NULL,
    message_id uuid DEFAULT gen_random_uuid() NOT NULL,
    endpoint text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL,
    data jsonb NOT NULL,
    address text,
    address_hash bytea,
    created_at timestamp with time zone NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    next_at timestamp with time zone,
    last_error text,
    last_error_at timestamp with time zone
);

ALTER TABLE counterfoil.webhook_messages ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME counterfoil.webhook_messages_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE counterfoil.workers (
    id text NOT NULL,
    roles text[] NOT NULL,
    started_at timestamp with time zone NOT NULL,
    seen_at timestamp with time zone NOT NULL,
    alive_until timestamp with time zone NOT NULL,
    stopped_at timestamp with time zone
);

INSERT INTO counterfoil.api_keys OVERRIDING SYSTEM VALUE VALUES (1, 'kept', 'admin', '\x4f9feef472499dd92f9d97e7d25f416c7ce1b4ad7f65df3bb81e41d95a4ec686', '2026-12-26 19:49:47.702+00', NULL);
INSERT INTO counterfoil.api_keys OVERRIDING SYSTEM VALUE VALUES (2, 'revoked', 'read', '\x5ff202d2fbb4dfef9850337ef2435c12ef5ea9942666e1a3eac487744c500edb', '2026-12-26 19:49:47.774+00', '2026-12-26 19:49:47.801+00');

INSERT INTO counterfoil.attachments VALUES ('scheduled', 1, 'invoice.txt', 'text/plain', '\xfb81b961af456e5e748db7e1b1bff9a5e621b62718234c1937738d1adc317a17', '\x50616964');

INSERT INTO counterfoil.audit_log OVERRIDING SYSTEM VALUE VALUES (1, '2026-12-26 19:49:47.716+00', 'key.create', '(configured)', NULL, NULL, NULL, NULL, '{"name": "kept", "scope": "admin"}');
INSERT INTO counterfoil.audit_log OVERRIDING SYSTEM VALUE VALUES (2, '2026-12-26 19:49:47.778+00', 'key.create', '(configured)', NULL, NULL, NULL, NULL, '{"name": "revoked", "scope": "read"}');
INSERT INTO counterfoil.audit_log OVERRIDING SYSTEM VALUE VALUES (3, '2026-12-26 19:49:47.802+00', 'key.revoke', '(configured)', NULL, NULL, NULL, NULL, '{"name": "revoked"}');
INSERT INTO counterfoil.audit_log OVERRIDING SYSTEM VALUE VALUES (4, '2026-12-26 19:49:47.85+00', 'template.put', '(configured)', NULL, NULL, NULL, NULL, '{"type": "news", "revision": 1}');
INSERT INTO counterfoil.audit_log OVERRIDING SYSTEM VALUE VALUES (5, '2026-12-26 19:49:47.873+00', 'template.put', '(configured)', NULL, NULL, NULL, NULL, '{"type": "news", "revision": 2}');
INSERT INTO counterfoil.audit_log OVERRIDING SYSTEM VALUE VALUES (6, '2026-12-26 19:49:47.9+00', 'template.rollback', '(configured)', NULL, NULL, NULL, NULL, '{"type": "news", "revision": 3, "restoredFrom": 1}');
INSERT INTO counterfoil.audit_log OVERRIDING SYSTEM VALUE VALUES (7, '2026-12-26 19:49:47.922+00', 'template.put', '(configured)', NULL, NULL, NULL, NULL, '{"type": "shipped", "revision": 1}');
INSERT INTO counterfoil.audit_log OVERRIDING SYSTEM VALUE VALUES (8, '2026-12-26 19:49:47.936+00', 'template.put', '(configured)', NULL, NULL, NULL, NULL, '{"type": "refunded", "revision": 1}');
INSERT INTO counterfoil.audit_log OVERRIDING SYSTEM VALUE VALUES (9, '2026-12-26 19:49:47.95+00', 'recipient.preferences', '(configured)', NULL, NULL, NULL, 'opted-out', '{}');
INSERT INTO counterfoil.audit_log OVERRIDING SYSTEM VALUE VALUES (10, '2026-12-26 19:49:47.966+00', 'suppression.add', '(configured)', NULL, NULL, NULL, NULL, '{"reason": "manual", "channel": "email", "addressHash": "28005354c3439b3c7c582511b0a248623a3e9dd3900c49987c58b6033da4b0d1"}');
INSERT INTO counterfoil.audit_log OVERRIDING SYSTEM VALUE VALUES (11, '2026-12-26 19:49:47.983+00', 'rollout.set', '(configured)', NULL, NULL, NULL, NULL, '{"type": "refunded", "percent": 0}');
INSERT INTO counterfoil.audit_log OVERRIDING SYSTEM VALUE VALUES (12, '2026-12-26 19:49:54.524+00', 'event.cancel', '(configured)', 'support', 'the customer asked', 'cancelled', NULL, '{}');
INSERT INTO counterfoil.audit_log OVERRIDING SYSTEM VALUE VALUES (13, '2026-12-26 19:49:54.61+00', 'recipient.erase', '(configured)', 'support', 'the customer asked', NULL, 'erased', '{"tasks": 1, "events": 1, "cancelled": 0, "unexpanded": 0, "alreadyLeft": 0, "suppressions": 0}');
INSERT INTO counterfoil.audit_log OVERRIDING SYSTEM VALUE VALUES (14, '2026-12-26 19:49:54.667+00', 'task.replay', '(configured)', 'support', 'the customer asked', 'replayed', 'replayed', '{"taskId": 14, "channel": "email", "version": 1, "newAddress": true, "payloadHash": {"to": "51efd9cfe34f4a67ca015585674f08b05f3c51be6c9f7a6679d0fee82fdf3512", "from": null}, "possibleDuplicate": false}');
INSERT INTO counterfoil.audit_log OVERRIDING SYSTEM VALUE VALUES (15, '2026-12-26 19:49:55.432+00', 'batch.pause', '(configured)', 'support', 'the customer asked', NULL, NULL, '{"batch": "paused"}');

INSERT INTO counterfoil.budgets VALUES ('postmark', 'send', 0, '1970-01-01 00:00:00+00');
INSERT INTO counterfoil.budgets VALUES ('smtp', 'poll', 0, '1970-01-01 00:00:00+00');
INSERT INTO counterfoil.budgets VALUES ('smtp', 'send', 0, '1970-01-01 00:00:00+00');
INSERT INTO counterfoil.budgets VALUES ('twilio', 'send', 0, '1970-01-01 00:00:00+00');
INSERT INTO counterfoil.budgets VALUES ('twilio', 'poll', 19.26, '2026-12-26 19:49:48.497+00');
INSERT INTO counterfoil.budgets VALUES ('postmark', 'poll', 19.12, '2026-12-26 19:49:54.793+00');

INSERT INTO counterfoil.cancellations VALUES ('event', 'cancelled', '2026-12-26 19:49:54.523+00', 'support (key (configured))', NULL);

INSERT INTO counterfoil.consent_changes OVERRIDING SYSTEM VALUE VALUES (1, 'opted-out', '2026-12-26 19:49:47.949+00', 'key:(configured)', '{"email": false, "categories": {"news": false}}');

INSERT INTO counterfoil.duties VALUES ('suppressions:postmark', 'worker:16911:1c7f', '2026-12-26 20:49:47.633+00');
INSERT INTO counterfoil.duties VALUES ('tidy', 'worker:16911:1c7f', '2026-12-26 19:50:47.685+00');
INSERT INTO counterfoil.duties VALUES ('retention:records', 'worker:16911:1c7f', '2026-12-26 20:49:47.714+00');
INSERT INTO counterfoil.duties VALUES ('retention', 'worker:16911:e5d6', '2026-12-26 19:54:55.769+00');

INSERT INTO counterfoil.erased_addresses VALUES ('\xedcec64597f4225a893f8945be98366f6499a843c61745da40967970c6d83b34');

INSERT INTO counterfoil.event_recipients VALUES ('delivered', 'delivered', '{"name": "Zoë", "email": "delivered@example.com"}');
INSERT INTO counterfoil.event_recipients VALUES ('texted', 'texted', '{"name": "Zoë", "email": "texted@example.com", "optIn": ["sms"], "phone": "+12025550123", "locale": "de"}');
INSERT INTO counterfoil.event_recipients VALUES ('news', 'news', '{"name": "Zoë", "email": "news@example.com"}');
INSERT INTO counterfoil.event_recipients VALUES ('bounced', 'bounced', '{"name": "Zoë", "email": "bounced@example.com"}');
INSERT INTO counterfoil.event_recipients VALUES ('no-template', 'no-template', '{"name": "Zoë", "email": "no-template@example.com"}');
INSERT INTO counterfoil.event_recipients VALUES ('stuck', 'stuck', '{"name": "Zoë", "email": "stuck@example.com"}');
INSERT INTO counterfoil.event_recipients VALUES ('opted-out', 'opted-out', '{"name": "Zoë", "email": "opted-out@example.com"}');
INSERT INTO counterfoil.event_recipients VALUES ('suppressed', 'suppressed', '{"name": "Zoë", "email": "suppressed@example.com"}');
INSERT INTO counterfoil.event_recipients VALUES ('no-address', 'no-address', '{"name": "Zoë", "email": null}');
INSERT INTO counterfoil.event_recipients VALUES ('abroad', 'abroad', '{"name": "Zoë", "email": "abroad@example.com", "optIn": ["sms"], "phone": "+447123456700", "locale": "de"}');
INSERT INTO counterfoil.event_recipients VALUES ('shadowed', 'shadowed', '{"name": "Zoë", "email": "shadowed@example.com"}');
INSERT INTO counterfoil.event_recipients VALUES ('cancelled', 'cancelled', '{"name": "Zoë", "email": "cancelled@example.com"}');
INSERT INTO counterfoil.event_recipients VALUES ('erased', 'erased', NULL);
INSERT INTO counterfoil.event_recipients VALUES ('replayed', 'replayed', '{"name": "Zoë", "email": "mistyped@"}');
INSERT INTO counterfoil.event_recipients VALUES ('handed-off', 'handed-off', '{"name": "Zoë", "email": "handed-off@example.com"}');
INSERT INTO counterfoil.event_recipients VALUES ('accepted', 'accepted', '{"name": "Zoë", "email": "accepted@example.com", "optIn": ["sms"], "phone": "+12025550124"}');
INSERT INTO counterfoil.event_recipients VALUES ('uncertain', 'uncertain', '{"name": "Zoë", "email": "uncertain@example.com"}');
INSERT INTO counterfoil.event_recipients VALUES ('retrying', 'retrying', '{"name": "Zoë", "email": "retrying@example.com", "optIn": ["sms"], "phone": "+12025550125", "locale": "de"}');
INSERT INTO counterfoil.event_recipients VALUES ('scheduled', 'scheduled', '{"name": "Zoë", "email": "scheduled@example.com"}');
INSERT INTO counterfoil.event_recipients VALUES ('open', 'open', '{"email": "open@example.com"}');
INSERT INTO counterfoil.event_recipients VALUES ('in-flight', 'in-flight', '{"name": "Zoë", "email": "in-flight@example.com"}');
INSERT INTO counterfoil.event_recipients VALUES ('unexpanded', 'unexpanded', '{"name": "Zoë", "email": "unexpanded@example.com"}');

INSERT INTO counterfoil.events VALUES ('delivered', 'order.settled', '\x603524190187f6ff3f06a9dab61afdac24e1022f21228a61509fdbfafbe44369', '2026-12-26 19:49:47.997+00', '2026-12-26 19:49:47.997+00', NULL, NULL, 'march', 'transactional', '{email}', '{}', 1, false, false, 0, 184, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "delivered", "currency": "EUR"}', 'nothing', NULL, NULL, false);
INSERT INTO counterfoil.events VALUES ('texted', 'order.settled', '\x6b810b7740304ddee1f32ea36b9881a22373e7e54a8c604d23a66229d278d560', '2026-12-26 19:49:48.239+00', '2026-12-26 19:49:48.239+00', NULL, NULL, NULL, 'transactional', '{sms}', '{}', 1, false, false, 0, 181, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "texted", "currency": "EUR"}', 'nothing', NULL, NULL, false);
INSERT INTO counterfoil.events VALUES ('news', 'news', '\xb35855fdd198f28d167ab4c710eed7edcb549564dd9a5d979ed3f144240b8088', '2026-12-26 19:49:48.528+00', '2026-12-26 19:49:48.528+00', NULL, NULL, NULL, 'bulk', '{email}', '{}', 3, false, false, 0, 179, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "news", "currency": "EUR"}', 'nothing', NULL, NULL, false);
INSERT INTO counterfoil.events VALUES ('bounced', 'order.settled', '\x774541a65c43b66e66808ed5ac1bf3e236af75f82ae5b360d8d932ed263c9699', '2026-12-26 19:49:48.611+00', '2026-12-26 19:49:48.611+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 182, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "bounced", "currency": "EUR"}', 'nothing', NULL, NULL, false);
INSERT INTO counterfoil.events VALUES ('no-template', 'missing', '\x25de3956b6d3e418e6e2d6025e74346f9ed5e447fcc86f375b75c0ce943ff5df', '2026-12-26 19:49:48.745+00', '2026-12-26 19:49:48.745+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', NULL, false, false, 0, 186, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "no-template", "currency": "EUR"}', 'nothing', NULL, NULL, false);
INSERT INTO counterfoil.events VALUES ('stuck', 'order.settled', '\xcf693589469def74081ecc6f229a4b6a62f92009d340a6c92f484548b1928c41', '2026-12-26 19:49:48.794+00', '2026-12-26 19:49:48.794+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 180, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "stuck", "currency": "EUR"}', 'nothing', NULL, NULL, false);
INSERT INTO counterfoil.events VALUES ('opted-out', 'order.settled', '\x4c164c34f9868dd279f91cfe400d57bbef7e33aadff534f3605ef242aab0b95f', '2026-12-26 19:49:54.276+00', '2026-12-26 19:49:54.276+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 184, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "opted-out", "currency": "EUR"}', 'nothing', NULL, NULL, false);
INSERT INTO counterfoil.events VALUES ('suppressed', 'order.settled', '\x681d05f1e168fe8f19fba8c4a7ef9957420d401604deecf5b93c8967b3f0b8f1', '2026-12-26 19:49:54.332+00', '2026-12-26 19:49:54.332+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 185, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "suppressed", "currency": "EUR"}', 'nothing', NULL, NULL, false);
INSERT INTO counterfoil.events VALUES ('no-address', 'order.settled', '\x03476797edf73f42c0c3a6b59fb8c173ce8e68e64ff3f5809bcff30a0a6452ec', '2026-12-26 19:49:54.369+00', '2026-12-26 19:49:54.369+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 185, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "no-address", "currency": "EUR"}', 'nothing', NULL, NULL, false);
INSERT INTO counterfoil.events VALUES ('abroad', 'order.settled', '\x2cd6db087d329ac006a5afe514b5478ab8e9e87a8ece427d7f5d527cc01ed02e', '2026-12-26 19:49:54.407+00', '2026-12-26 19:49:54.407+00', NULL, NULL, NULL, 'transactional', '{sms}', '{}', 1, false, false, 0, 181, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "abroad", "currency": "EUR"}', 'nothing', NULL, NULL, false);
INSERT INTO counterfoil.events VALUES ('shadowed', 'refunded', '\xb3d4761a000410da2e9443953fec48be3324646bf95f89867463e4ab1595a6b3', '2026-12-26 19:49:54.449+00', '2026-12-26 19:49:54.449+00', NULL, NULL, NULL, 'transactional', '{email}', '{email,sms}', 1, false, false, 0, 183, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "shadowed", "currency": "EUR"}', 'nothing', NULL, NULL, false);
INSERT INTO counterfoil.events VALUES ('cancelled', 'order.settled', '\x919cd733bda28ac494c9529d2319c48ee8acee49afdf324641f059262e7c23e6', '2026-12-26 19:49:54.483+00', '2026-12-26 19:49:54.483+00', '2026-12-27 19:49:46.947+00', NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 184, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "cancelled", "currency": "EUR"}', 'nothing', NULL, NULL, false);
INSERT INTO counterfoil.events VALUES ('erased', 'order.settled', '\x748d0eda71f7c63e301d0963a562dd214a0c5ee18ebd3334476a0c1bd70e1bf4', '2026-12-26 19:49:54.538+00', '2026-12-26 19:49:54.538+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 181, NULL, 'content', NULL, NULL, false);
INSERT INTO counterfoil.events VALUES ('replayed', 'order.settled', '\x83f463fa917f338b4a71a8d8ea40d9a1f8102344ec30b0befd06040e4bfdcbcc', '2026-12-26 19:49:54.614+00', '2026-12-26 19:49:54.614+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 183, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "replayed", "currency": "EUR"}', 'nothing', NULL, NULL, false);
INSERT INTO counterfoil.events VALUES ('handed-off', 'order.settled', '\xee69329e0e62fd56ba9f456b242d0236bcbacd1491faa92c8b69a53e767bdee8', '2026-12-26 19:49:54.912+00', '2026-12-26 19:49:54.912+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 185, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "handed-off", "currency": "EUR"}', 'nothing', NULL, NULL, false);
INSERT INTO counterfoil.events VALUES ('accepted', 'shipped', '\x1d9f8b27341f3f059dd8e035a3811a7ecbdf436ffcb6f94062127c9c13175b50', '2026-12-26 19:49:55.208+00', '2026-12-26 19:49:55.208+00', NULL, NULL, NULL, 'transactional', '{email,sms}', '{}', 1, false, false, 0, 183, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "accepted", "currency": "EUR"}', 'nothing', NULL, NULL, false);
INSERT INTO counterfoil.events VALUES ('uncertain', 'order.settled', '\x9d0d761cc8b7c64a4ddcc71f63de563fd85b1da2c30ab78e7db88358ce31352a', '2026-12-26 19:49:55.27+00', '2026-12-26 19:49:55.27+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 184, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "uncertain", "currency": "EUR"}', 'nothing', NULL, NULL, false);
INSERT INTO counterfoil.events VALUES ('retrying', 'order.settled', '\x95d667971db14b4e72bbf9d75719e17841c222ef26ebf449152e6d0a9065408f', '2026-12-26 19:49:55.311+00', '2026-12-26 19:49:55.311+00', NULL, NULL, NULL, 'transactional', '{sms}', '{}', 1, false, false, 0, 183, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "retrying", "currency": "EUR"}', 'nothing', NULL, NULL, false);
INSERT INTO counterfoil.events VALUES ('scheduled', 'order.settled', '\x021b42f6f5fa1ab5466c90d319accc0b0dd481ff7c2d7938da6ea300b66eb684', '2026-12-26 19:49:55.375+00', '2026-12-26 19:49:55.375+00', '2026-12-27 19:49:46.947+00', NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 1, 184, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "scheduled", "currency": "EUR"}', 'nothing', NULL, NULL, false);
INSERT INTO counterfoil.events VALUES ('open', 'order.settled', '\xe2cd8bc0b58b3bcf5a5a0135dcbad2527f7a9c625cc89a5d056db2dadebc3046', '2026-12-26 19:49:55.421+00', '2026-12-26 19:49:55.421+00', NULL, NULL, 'paused', 'bulk', '{email}', '{}', 1, true, true, 0, 179, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "open", "currency": "EUR"}', 'nothing', NULL, NULL, false);
INSERT INTO counterfoil.events VALUES ('in-flight', 'order.settled', '\xa72b611b25cc96180f8d4c92283bf01d83e36b9c0a14112e6e2470927f13400d', '2026-12-26 19:49:55.591+00', '2026-12-26 19:49:55.591+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 184, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "in-flight", "currency": "EUR"}', 'nothing', NULL, NULL, false);
INSERT INTO counterfoil.events VALUES ('unexpanded', 'order.settled', '\x22599abdd21b4f776eab3b9207c71662a95eee1f67f93ebd01f8d73cee64a33e', '2026-12-26 19:49:55.821+00', '2026-12-26 19:49:55.821+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 185, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "unexpanded", "currency": "EUR"}', 'nothing', NULL, NULL, false);

INSERT INTO counterfoil.fragment_sets VALUES ('8smtBk0JfoBg08Ud', '["<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width,initial-scale=1\"><title>Your receipt</title></head>\n<body style=\"margin:0;background:#f3f4f6\">\n<div style=\"display:none;max-height:0;overflow:hidden\">Total paid: ", "</div>\n<table role=\"presentation\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" bgcolor=\"#f3f4f6\"><tr><td align=\"center\" style=\"padding:24px 12px\">\n<!--[if mso]><table role=\"presentation\" width=\"560\"><tr><td><![endif]-->\n<table role=\"presentation\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" style=\"max-width:560px;table-layout:fixed\"><tr>\n<td align=\"left\" bgcolor=\"#ffffff\" style=\"padding:28px 24px;border-radius:8px;font:15px/1.5 -apple-system,''Segoe UI'',Roboto,Helvetica,Arial,sans-serif;color:#1f2328;word-break:break-word;border-top:4px solid ", "<img src=\"", "\" alt=\"", "\" height=\"40\" style=\"display:block;max-width:100%;object-fit:contain;margin:0 0 24px;border:0\">\n", "<p style=\"margin:0 0 20px;font-size:17px;font-weight:700\">", "<h1 style=\"margin:0 0 12px;font-size:24px;line-height:1.25\">Your receipt</h1>\n<p style=\"margin:0 0 20px\">Hello", ",<br>Thank you for your order. We have received your payment.</p>\n<table role=\"presentation\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" bgcolor=\"#f6f8fa\" style=\"border-radius:6px\"><tr><td style=\"padding:12px 16px;font-size:14px\">\n<span style=\"color:#57606a\">Order: </span><b>", "</b><br>\n<span style=\"color:#57606a\">Date: </span>", "<br>\n<span style=\"color:#57606a\">Payment method: </span>", "\n</td></tr></table>\n<table width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" style=\"margin-top:12px;border-collapse:collapse;font-size:15px\">\n", "<tr valign=\"top\" style=\"border-bottom:1px solid #e5e7eb\"><td style=\"padding:10px 12px 10px 0\">", " <span style=\"color:#57606a\">×&nbsp;", "</span>", "</td><td align=\"right\" nowrap style=\"padding:10px 0\">", "</td></tr>\n", "<tr><td style=\"padding-top:8px;color:#57606a\">Subtotal</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">Discount</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">Shipping</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">Tax</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><th scope=\"row\" align=\"left\" style=\"padding:14px 12px 0 0;font-size:18px\">Total paid</th><td align=\"right\" nowrap style=\"padding-top:14px;font-size:18px\"><b>", "</b></td></tr>\n</table>\n", "<table role=\"presentation\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" style=\"margin-top:24px\"><tr><td align=\"center\" style=\"border-radius:6px;border:2px solid ", "\"><a href=\"", "\" style=\"display:block;padding:11px;font-size:15px;font-weight:700;color:#1f2328;text-decoration:none\">View receipt online</a></td></tr></table>\n", "<p style=\"margin:24px 0 0;font-size:13px;color:#57606a\">Questions about your order? Write to <a href=\"mailto:", "\" style=\"color:#57606a\">", "</a></p>\n", "</td></tr></table>\n<!--[if mso]></td></tr></table><![endif]-->\n</td></tr></table>\n<p style=\"margin:16px;text-align:center;font:13px Arial,sans-serif\"><a style=\"color:#57606a\" href=\"", "\">Unsubscribe</a></p></body></html>\n", "</td></tr></table>\n<!--[if mso]></td></tr></table><![endif]-->\n</td></tr></table>\n</body></html>\n", "<!doctype html>\n<html lang=\"de\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width,initial-scale=1\"><title>Ihr Zahlungsbeleg</title></head>\n<body style=\"margin:0;background:#f3f4f6\">\n<div style=\"display:none;max-height:0;overflow:hidden\">Gesamt: ", "<h1 style=\"margin:0 0 12px;font-size:24px;line-height:1.25\">Ihr Zahlungsbeleg</h1>\n<p style=\"margin:0 0 20px\">Guten Tag", ",<br>vielen Dank für Ihre Bestellung. Ihre Zahlung ist bei uns eingegangen.</p>\n<table role=\"presentation\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" bgcolor=\"#f6f8fa\" style=\"border-radius:6px\"><tr><td style=\"padding:12px 16px;font-size:14px\">\n<span style=\"color:#57606a\">Bestellung: </span><b>", "</b><br>\n<span style=\"color:#57606a\">Datum: </span>", "<br>\n<span style=\"color:#57606a\">Zahlungsart: </span>", "<tr><td style=\"padding-top:8px;color:#57606a\">Zwischensumme</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">Rabatt</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">Versand</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">Steuer</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><th scope=\"row\" align=\"left\" style=\"padding:14px 12px 0 0;font-size:18px\">Gesamt</th><td align=\"right\" nowrap style=\"padding-top:14px;font-size:18px\"><b>", "\" style=\"display:block;padding:11px;font-size:15px;font-weight:700;color:#1f2328;text-decoration:none\">Beleg online ansehen</a></td></tr></table>\n", "<p style=\"margin:24px 0 0;font-size:13px;color:#57606a\">Fragen zu Ihrer Bestellung? Schreiben Sie an <a href=\"mailto:", "\">Abmelden</a></p></body></html>\n", "<!doctype html>\n<html lang=\"es\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width,initial-scale=1\"><title>Tu recibo</title></head>\n<body style=\"margin:0;background:#f3f4f6\">\n<div style=\"display:none;max-height:0;overflow:hidden\">Total pagado: ", "<h1 style=\"margin:0 0 12px;font-size:24px;line-height:1.25\">Tu recibo</h1>\n<p style=\"margin:0 0 20px\">Hola", ":<br>Gracias por tu pedido. Hemos recibido tu pago.</p>\n<table role=\"presentation\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" bgcolor=\"#f6f8fa\" style=\"border-radius:6px\"><tr><td style=\"padding:12px 16px;font-size:14px\">\n<span style=\"color:#57606a\">Pedido: </span><b>", "</b><br>\n<span style=\"color:#57606a\">Fecha: </span>", "<br>\n<span style=\"color:#57606a\">Método de pago: </span>", "<tr><td style=\"padding-top:8px;color:#57606a\">Descuento</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">Envío</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">Impuestos</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><th scope=\"row\" align=\"left\" style=\"padding:14px 12px 0 0;font-size:18px\">Total pagado</th><td align=\"right\" nowrap style=\"padding-top:14px;font-size:18px\"><b>", "\" style=\"display:block;padding:11px;font-size:15px;font-weight:700;color:#1f2328;text-decoration:none\">Ver el recibo en línea</a></td></tr></table>\n", "<p style=\"margin:24px 0 0;font-size:13px;color:#57606a\">¿Tienes dudas sobre tu pedido? Escribe a <a href=\"mailto:", "\">Darse de baja</a></p></body></html>\n", "<!doctype html>\n<html lang=\"fr\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width,initial-scale=1\"><title>Votre reçu</title></head>\n<body style=\"margin:0;background:#f3f4f6\">\n<div style=\"display:none;max-height:0;overflow:hidden\">Total payé : ", "<h1 style=\"margin:0 0 12px;font-size:24px;line-height:1.25\">Votre reçu</h1>\n<p style=\"margin:0 0 20px\">Bonjour", ",<br>Merci pour votre commande. Nous avons bien reçu votre paiement.</p>\n<table role=\"presentation\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" bgcolor=\"#f6f8fa\" style=\"border-radius:6px\"><tr><td style=\"padding:12px 16px;font-size:14px\">\n<span style=\"color:#57606a\">Commande : </span><b>", "</b><br>\n<span style=\"color:#57606a\">Date : </span>", "<br>\n<span style=\"color:#57606a\">Moyen de paiement : </span>", "<tr><td style=\"padding-top:8px;color:#57606a\">Sous-total</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">Remise</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">Livraison</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">Taxes</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><th scope=\"row\" align=\"left\" style=\"padding:14px 12px 0 0;font-size:18px\">Total payé</th><td align=\"right\" nowrap style=\"padding-top:14px;font-size:18px\"><b>", "\" style=\"display:block;padding:11px;font-size:15px;font-weight:700;color:#1f2328;text-decoration:none\">Voir le reçu en ligne</a></td></tr></table>\n", "<p style=\"margin:24px 0 0;font-size:13px;color:#57606a\">Une question sur votre commande ? Écrivez à <a href=\"mailto:", "\">Se désabonner</a></p></body></html>\n", "<!doctype html>\n<html lang=\"ja\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width,initial-scale=1\"><title>お支払い明細</title></head>\n<body style=\"margin:0;background:#f3f4f6\">\n<div style=\"display:none;max-height:0;overflow:hidden\">お支払い合計：", "<h1 style=\"margin:0 0 12px;font-size:24px;line-height:1.25\">お支払い明細</h1>\n<p style=\"margin:0 0 20px\">", "<br>ご注文ありがとうございます。お支払いを確認いたしました。</p>\n<table role=\"presentation\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" bgcolor=\"#f6f8fa\" style=\"border-radius:6px\"><tr><td style=\"padding:12px 16px;font-size:14px\">\n<span style=\"color:#57606a\">注文番号：</span><b>", "</b><br>\n<span style=\"color:#57606a\">日付：</span>", "<br>\n<span style=\"color:#57606a\">お支払い方法：</span>", "<tr><td style=\"padding-top:8px;color:#57606a\">小計</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">割引</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">送料</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">税額</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><th scope=\"row\" align=\"left\" style=\"padding:14px 12px 0 0;font-size:18px\">お支払い合計</th><td align=\"right\" nowrap style=\"padding-top:14px;font-size:18px\"><b>", "\" style=\"display:block;padding:11px;font-size:15px;font-weight:700;color:#1f2328;text-decoration:none\">明細をオンラインで見る</a></td></tr></table>\n", "<p style=\"margin:24px 0 0;font-size:13px;color:#57606a\">ご注文に関するお問い合わせ：<a href=\"mailto:", "\">配信停止</a></p></body></html>\n"]');
INSERT INTO counterfoil.fragment_sets VALUES ('9OzR9Wunatzz71Uj', '["<p>Hello ", "<p style=\"margin:16px;text-align:center;font:13px Arial,sans-serif\"><a style=\"color:#57606a\" href=\"", "\">Unsubscribe</a></p>"]');
INSERT INTO counterfoil.fragment_sets VALUES ('T1PNoYwrqgwDVLtf', '[]');

INSERT INTO counterfoil.history VALUES (1, 1, '2026-12-26 19:49:48.009+00', 'queued', 'ready', 'worker:16911:1c7f', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (1, 2, '2026-12-26 19:49:48.009+00', 'in_flight', 'leased', 'worker:16911:1c7f', 1, '01a2b3e6-f769-74bf-8d1e-11296fef99df', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (1, 3, '2026-12-26 19:49:48.087+00', 'accepted', 'accepted', 'worker:16911:1c7f', 1, NULL, '465cca81-d764-4cb1-912e-8ff175448529', 'send', NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (1, 4, '2026-12-26 19:49:48.192+00', 'delivered', 'delivered', 'worker:16911:1c7f', 1, NULL, NULL, 'poll', 'Delivered', NULL, NULL);
INSERT INTO counterfoil.history VALUES (2, 1, '2026-12-26 19:49:48.249+00', 'queued', 'ready', 'worker:16911:1c7f', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (2, 2, '2026-12-26 19:49:48.249+00', 'in_flight', 'leased', 'worker:16911:1c7f', 1, '01a2b3e6-f859-7c0e-8c61-16a796f403b3', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (2, 3, '2026-12-26 19:49:48.299+00', 'accepted', 'accepted', 'worker:16911:1c7f', 1, NULL, 'SM57ee7241fe8a40258ff3722603c2a6da', 'send', 'queued', NULL, NULL);
INSERT INTO counterfoil.history VALUES (2, 4, '2026-12-26 19:49:48.49+00', 'delivered', 'delivered', 'worker:16911:1c7f', 1, NULL, NULL, 'poll', 'delivered', NULL, NULL);
INSERT INTO counterfoil.history VALUES (3, 1, '2026-12-26 19:49:48.538+00', 'queued', 'ready', 'worker:16911:1c7f', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (3, 2, '2026-12-26 19:49:48.538+00', 'in_flight', 'leased', 'worker:16911:1c7f', 1, '01a2b3e6-f97a-7be6-ad76-f1e92e0a42d2', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (3, 3, '2026-12-26 19:49:48.56+00', 'accepted', 'accepted', 'worker:16911:1c7f', 1, NULL, 'c66ed339-8771-4cee-a5e9-aa303c55e881', 'send', NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (3, 4, '2026-12-26 19:49:48.593+00', 'delivered', 'delivered', 'worker:16911:1c7f', 1, NULL, NULL, 'poll', 'Delivered', NULL, NULL);
INSERT INTO counterfoil.history VALUES (4, 1, '2026-12-26 19:49:48.614+00', 'queued', 'ready', 'worker:16911:1c7f', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (4, 2, '2026-12-26 19:49:48.614+00', 'in_flight', 'leased', 'worker:16911:1c7f', 1, '01a2b3e6-f9c6-7b71-8e84-296b07d16bb1', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (4, 3, '2026-12-26 19:49:48.63+00', 'accepted', 'accepted', 'worker:16911:1c7f', 1, NULL, 'eca8df3e-8030-403d-993b-2d68a7249e59', 'send', NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (4, 4, '2026-12-26 19:49:48.696+00', 'failed_terminal', 'hard_bounce', 'worker:16911:1c7f', 1, NULL, NULL, 'poll', 'HardBounce', 'smtp;550 5.1.1 No such mailbox', NULL);
INSERT INTO counterfoil.history VALUES (5, 1, '2026-12-26 19:49:48.747+00', 'failed_terminal', 'unknown_template', 'worker:16911:1c7f', NULL, NULL, NULL, NULL, NULL, 'No template has the type missing', NULL);
INSERT INTO counterfoil.history VALUES (6, 1, '2026-12-26 19:49:48.797+00', 'queued', 'ready', 'worker:16911:1c7f', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (6, 2, '2026-12-26 19:49:48.797+00', 'in_flight', 'leased', 'worker:16911:1c7f', 1, '01a2b3e6-fa7d-7ae6-828e-3e1a0ca94ec7', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (6, 3, '2026-12-26 19:49:48.815+00', 'accepted', 'accepted', 'worker:16911:1c7f', 1, NULL, 'c6d4050a-296f-4020-8af8-050687099f81', 'send', NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (6, 4, '2026-12-26 19:49:48.896+00', 'accepted', 'accepted', 'worker:16911:1c7f', 1, NULL, NULL, 'poll', 'Sent', NULL, NULL);
INSERT INTO counterfoil.history VALUES (6, 32, '2026-12-26 19:49:54.252+00', 'unconfirmed', 'horizon_passed', 'worker:16911:1c7f', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (7, 1, '2026-12-26 19:49:54.284+00', 'skipped_preference', 'preference_off', 'worker:16911:1c7f', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (8, 1, '2026-12-26 19:49:54.333+00', 'skipped_suppression', 'suppressed_manual', 'worker:16911:1c7f', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (9, 1, '2026-12-26 19:49:54.372+00', 'skipped_no_address', 'no_address', 'worker:16911:1c7f', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (10, 1, '2026-12-26 19:49:54.41+00', 'skipped_policy', 'country_not_allowed', 'worker:16911:1c7f', NULL, NULL, NULL, NULL, NULL, 'The number''s country is GB', NULL);
INSERT INTO counterfoil.history VALUES (11, 1, '2026-12-26 19:49:54.451+00', 'shadowed', 'outside_rollout', 'worker:16911:1c7f', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (12, 1, '2026-12-26 19:49:54.486+00', 'queued', 'scheduled', 'worker:16911:1c7f', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (12, 2, '2026-12-26 19:49:54.525+00', 'cancelled', 'event_cancelled', 'worker:16911:1c7f', NULL, NULL, NULL, NULL, NULL, NULL, 'support (key (configured))');
INSERT INTO counterfoil.history VALUES (13, 1, '2026-12-26 19:49:54.539+00', 'queued', 'ready', 'worker:16911:1c7f', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (13, 2, '2026-12-26 19:49:54.539+00', 'in_flight', 'leased', 'worker:16911:1c7f', 1, '01a2b3e7-10eb-7883-98eb-26f2c75d0d26', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (13, 3, '2026-12-26 19:49:54.554+00', 'accepted', 'accepted', 'worker:16911:1c7f', 1, NULL, '16886782-5393-401c-8659-3b2bdf16a8b9', 'send', NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (13, 4, '2026-12-26 19:49:54.585+00', 'delivered', 'delivered', 'worker:16911:1c7f', 1, NULL, NULL, 'poll', 'Delivered', NULL, NULL);
INSERT INTO counterfoil.history VALUES (14, 1, '2026-12-26 19:49:54.616+00', 'failed_terminal', 'invalid_address', 'worker:16911:1c7f', NULL, NULL, NULL, NULL, NULL, 'the email address has no valid domain after the @', NULL);
INSERT INTO counterfoil.history VALUES (14, 2, '2026-12-26 19:49:54.65+00', 'queued', 'replayed', 'worker:16911:1c7f', NULL, NULL, NULL, NULL, NULL, 'the customer asked', 'support (key (configured))');
INSERT INTO counterfoil.history VALUES (14, 3, '2026-12-26 19:49:54.685+00', 'in_flight', 'leased', 'worker:16911:1c7f', 1, '01a2b3e7-117d-7e69-846e-9b0211bb0a40', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (14, 4, '2026-12-26 19:49:54.693+00', 'accepted', 'accepted', 'worker:16911:1c7f', 1, NULL, 'fb25208d-1273-41d0-a670-97e0d0c80952', 'send', NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (14, 5, '2026-12-26 19:49:54.79+00', 'delivered', 'delivered', 'worker:16911:1c7f', 1, NULL, NULL, 'poll', 'Delivered', NULL, NULL);
INSERT INTO counterfoil.history VALUES (15, 1, '2026-12-26 19:49:54.932+00', 'queued', 'ready', 'worker:16911:07e3', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (15, 2, '2026-12-26 19:49:54.932+00', 'in_flight', 'leased', 'worker:16911:07e3', 1, '01a2b3e7-1274-7545-88f9-2e028e11c3d1', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (15, 3, '2026-12-26 19:49:55.107+00', 'handed_off', 'handed_off', 'worker:16911:07e3', 1, NULL, 'FBC29D80F362423E963C4ABCDBD8F060', 'send', '250', '250 2.0.0 Ok: queued as FBC29D80F362423E963C4ABCDBD8F060', NULL);
INSERT INTO counterfoil.history VALUES (16, 1, '2026-12-26 19:49:55.227+00', 'queued', 'ready', 'worker:16911:c9d9', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (16, 2, '2026-12-26 19:49:55.227+00', 'in_flight', 'leased', 'worker:16911:c9d9', 1, '01a2b3e7-139b-757e-859c-b1e180227503', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (17, 1, '2026-12-26 19:49:55.227+00', 'queued', 'awaiting_fallback', 'worker:16911:c9d9', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (16, 3, '2026-12-26 19:49:55.247+00', 'accepted', 'accepted', 'worker:16911:c9d9', 1, NULL, 'eb190db1-8562-4ceb-849d-2f83b78800b9', 'send', NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (18, 1, '2026-12-26 19:49:55.272+00', 'queued', 'ready', 'worker:16911:c9d9', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (18, 2, '2026-12-26 19:49:55.272+00', 'in_flight', 'leased', 'worker:16911:c9d9', 1, '01a2b3e7-13c8-7b8c-bd76-faaf5c3c1565', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (18, 3, '2026-12-26 19:49:55.296+00', 'uncertain', 'connection_lost', 'worker:16911:c9d9', 1, NULL, NULL, 'send', 'ECONNRESET', 'read ECONNRESET', NULL);
INSERT INTO counterfoil.history VALUES (19, 1, '2026-12-26 19:49:55.313+00', 'queued', 'ready', 'worker:16911:c9d9', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (19, 2, '2026-12-26 19:49:55.313+00', 'in_flight', 'leased', 'worker:16911:c9d9', 1, '01a2b3e7-13f1-7871-a092-1b4bef40d64a', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (19, 3, '2026-12-26 19:49:55.339+00', 'retry_wait', 'provider_unavailable', 'worker:16911:c9d9', 1, NULL, NULL, 'send', '20503', 'Service unavailable', NULL);
INSERT INTO counterfoil.history VALUES (20, 1, '2026-12-26 19:49:55.384+00', 'queued', 'scheduled', 'worker:16911:c9d9', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (21, 1, '2026-12-26 19:49:55.447+00', 'queued', 'ready', 'worker:16911:c9d9', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (21, 2, '2026-12-26 19:49:55.467+00', 'queued', 'batch_paused', 'worker:16911:c9d9', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (22, 1, '2026-12-26 19:49:55.604+00', 'queued', 'ready', 'worker:16911:305b', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.history VALUES (22, 2, '2026-12-26 19:49:55.768+00', 'in_flight', 'leased', 'worker:16911:e5d6', 1, '01a2b3e7-15b8-7d4c-8b5d-e29bee8c2727', NULL, NULL, NULL, NULL, NULL);

INSERT INTO counterfoil.migrations VALUES ('0001_ledger', '2026-12-26 19:49:47.211626+00');
INSERT INTO counterfoil.migrations VALUES ('0002_recording', '2026-12-26 19:49:47.279707+00');
INSERT INTO counterfoil.migrations VALUES ('0003_monitoring', '2026-12-26 19:49:47.293242+00');
INSERT INTO counterfoil.migrations VALUES ('0004_integrations', '2026-12-26 19:49:47.30227+00');
INSERT INTO counterfoil.migrations VALUES ('0005_privacy', '2026-12-26 19:49:47.314904+00');
INSERT INTO counterfoil.migrations VALUES ('0006_console', '2026-12-26 19:49:47.32287+00');

INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-26 19:49:47+00', '', 'transactional', 0, 0, 0, 0);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-26 19:49:47+00', 'email', 'transactional', 1, 1, 0, 0);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-26 19:49:48+00', 'sms', 'transactional', 1, 1, 0, 0);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-26 19:49:48+00', '', 'bulk', 0, 0, 0, 0);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-26 19:49:48+00', 'email', 'bulk', 1, 1, 0, 0);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-26 19:49:48+00', '', 'transactional', 0, 0, 0, 0);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-26 19:49:48+00', 'email', 'transactional', 3, 1, 0, 0);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-26 19:49:54+00', '', 'transactional', 0, 0, 0, 0);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-26 19:49:54+00', 'email', 'transactional', 3, 3, 1, 0);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-26 19:49:55+00', 'email', 'bulk', 1, 0, 0, 1);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-26 19:49:55+00', '', 'bulk', 0, 0, 0, 0);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-27 19:49:46+00', '', 'transactional', 0, 0, 0, 0);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-27 19:49:46+00', 'email', 'transactional', 1, 0, 0, 1);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-26 19:49:55+00', 'sms', 'transactional', 1, 0, 0, 1);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-26 19:49:55+00', 'email', 'transactional', 3, 0, 0, 1);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-26 19:49:55+00', '', 'transactional', 0, 0, 0, 0);

INSERT INTO counterfoil.pauses VALUES ('batch', 'paused', '2026-12-26 19:49:55.431+00', 'support (key (configured))', 'the customer asked');

INSERT INTO counterfoil.pending VALUES ('transactional', '2026-12-26 19:49:55.821+00', 'unexpanded', 'unexpanded', '2026-12-26 19:49:55.821+00', '2026-12-26 19:49:55.821+00');

INSERT INTO counterfoil.provider_states VALUES ('smtp', 'ok', NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.provider_states VALUES ('postmark', 'ok', NULL, 1, '2026-12-26 19:49:55.397+00', 'connection_lost', 'ECONNRESET', '2026-12-26 19:49:55.297+00', NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.provider_states VALUES ('twilio', 'ok', NULL, 1, '2026-12-26 19:49:55.44+00', 'provider_unavailable', '20503', '2026-12-26 19:49:55.34+00', NULL, NULL, NULL, NULL);

INSERT INTO counterfoil.recipients VALUES ('opted-out', '{}', '{"email": false, "categories": {"news": false}}', '2026-12-26 19:49:47.949+00', NULL);
INSERT INTO counterfoil.recipients VALUES ('erased', '{}', '{}', '2026-12-26 19:49:54.606+00', '2026-12-26 19:49:54.607+00');

INSERT INTO counterfoil.refusals OVERRIDING SYSTEM VALUE VALUES (1, '2026-12-26 19:49:48.231+00', 'delivered', 'conflict', 'id', 'was already recorded with other content');

INSERT INTO counterfoil.rollout_rules VALUES (NULL, 'refunded', NULL, 0.00, '2026-12-26 19:49:47.983+00');

INSERT INTO counterfoil.samples VALUES (10, '1970-01-01 00:00:00+00', '2026-12-26 19:49:47.296+00', '{"queues": {}, "outcomes": {}, "troubleAt": 0}');
INSERT INTO counterfoil.samples VALUES (300, '1970-01-01 00:00:00+00', '2026-12-26 19:49:47.296+00', '{"queues": {}, "outcomes": {}, "troubleAt": 0}');
INSERT INTO counterfoil.samples VALUES (10, '2026-12-26 19:49:40+00', '2026-12-26 19:49:47.686+00', '{"queues": {"expand//bulk": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798314587686, "healthyMs": 0, "oldestAgeMs": 0}, "confirm/sms/bulk": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798314587686, "healthyMs": 0, "oldestAgeMs": 0}, "dispatch/sms/bulk": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798314587686, "healthyMs": 0, "oldestAgeMs": 0}, "confirm/email/bulk": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798314587686, "healthyMs": 0, "oldestAgeMs": 0}, "dispatch/email/bulk": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798314587686, "healthyMs": 0, "oldestAgeMs": 0}, "expand//transactional": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798314587686, "healthyMs": 0, "oldestAgeMs": 0}, "confirm/sms/transactional": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798314587686, "healthyMs": 0, "oldestAgeMs": 0}, "dispatch/sms/transactional": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798314587686, "healthyMs": 0, "oldestAgeMs": 0}, "confirm/email/transactional": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798314587686, "healthyMs": 0, "oldestAgeMs": 0}, "dispatch/email/transactional": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798314587686, "healthyMs": 0, "oldestAgeMs": 0}}, "outcomes": {}, "troubleAt": 0}');
INSERT INTO counterfoil.samples VALUES (300, '2026-12-26 19:45:00+00', '2026-12-26 19:49:47.686+00', '{"queues": {"expand//bulk": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798314587686, "healthyMs": 0, "oldestAgeMs": 0}, "confirm/sms/bulk": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798314587686, "healthyMs": 0, "oldestAgeMs": 0}, "dispatch/sms/bulk": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798314587686, "healthyMs": 0, "oldestAgeMs": 0}, "confirm/email/bulk": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798314587686, "healthyMs": 0, "oldestAgeMs": 0}, "dispatch/email/bulk": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798314587686, "healthyMs": 0, "oldestAgeMs": 0}, "expand//transactional": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798314587686, "healthyMs": 0, "oldestAgeMs": 0}, "confirm/sms/transactional": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798314587686, "healthyMs": 0, "oldestAgeMs": 0}, "dispatch/sms/transactional": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798314587686, "healthyMs": 0, "oldestAgeMs": 0}, "confirm/email/transactional": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798314587686, "healthyMs": 0, "oldestAgeMs": 0}, "dispatch/email/transactional": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798314587686, "healthyMs": 0, "oldestAgeMs": 0}}, "outcomes": {}, "troubleAt": 0}');

INSERT INTO counterfoil.secrets VALUES ('links', 'dd974354-3ea8-442c-8a43-4eaf559e66564f35ac51-27e5-481c-8c12-7819aac3bb8b');

INSERT INTO counterfoil.sms_usage VALUES ('n1auLd-aagd_GNMNVbGIN', '2026-12-26 20:51:00+00', 1);
INSERT INTO counterfoil.sms_usage VALUES ('ry7Un_a5y6h0saJi7pjGJ', '2026-12-26 20:51:00+00', 1);
INSERT INTO counterfoil.sms_usage VALUES ('rZuEQItmMys77f9mfnu3C', '2026-12-26 20:51:00+00', 1);
INSERT INTO counterfoil.sms_usage VALUES ('px6y2d_xcxi_Ik-3NNKZX', '2026-12-26 20:51:00+00', 2);
INSERT INTO counterfoil.sms_usage VALUES ('no11nz-7jK9BRgLhQX8La', '2026-12-26 20:51:00+00', 1);

INSERT INTO counterfoil.superseded_messages VALUES (14, 1, 0, 1, 'mistyped@', '\x1bd0ab6a69f2395713c10a38ae4ad274f6000b46288294a730af4301ab9da409', NULL, NULL);

INSERT INTO counterfoil.suppressions OVERRIDING SYSTEM VALUE VALUES (1, '\x28005354c3439b3c7c582511b0a248623a3e9dd3900c49987c58b6033da4b0d1', 'email', 'manual', '', 'suppressed@example.com', 'By phone', 'key:(configured)', '2026-12-26 19:49:47.959+00', NULL);
INSERT INTO counterfoil.suppressions OVERRIDING SYSTEM VALUE VALUES (2, '\xe19335cf67a7ba7ae5769a0f5eaaea3440d85787cb621261d0863c553455d05c', 'email', 'hard_bounce', '', 'bounced@example.com', NULL, 'provider:postmark', '2026-12-26 19:49:48.708+00', NULL);

INSERT INTO counterfoil.tallies VALUES ('batch', 'march', '', 'transactional', 'unexpanded', '', 1, 1);
INSERT INTO counterfoil.tallies VALUES ('batch', 'march', 'email', 'transactional', 'in_flight', 'leased', 1, 1);
INSERT INTO counterfoil.tallies VALUES ('batch', 'march', 'email', 'transactional', 'delivered', 'delivered', 1, 0);
INSERT INTO counterfoil.tallies VALUES ('batch', 'march', 'email', 'transactional', 'accepted', 'accepted', 1, 1);
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'bulk', 'accepted', 'accepted', 1, 1);
INSERT INTO counterfoil.tallies VALUES ('all', '', 'sms', 'transactional', 'accepted', 'accepted', 1, 1);
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'bulk', 'delivered', 'delivered', 1, 0);
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'failed_terminal', 'hard_bounce', 1, 0);
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'bulk', 'in_flight', 'leased', 1, 1);
INSERT INTO counterfoil.tallies VALUES ('all', '', 'sms', 'transactional', 'delivered', 'delivered', 1, 0);
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'failed_terminal', 'unknown_template', 1, 0);
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'skipped_no_address', 'no_address', 1, 0);
INSERT INTO counterfoil.tallies VALUES ('all', '', 'sms', 'transactional', 'skipped_policy', 'country_not_allowed', 1, 0);
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'shadowed', 'outside_rollout', 1, 0);
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'skipped_suppression', 'suppressed_manual', 1, 0);
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'skipped_preference', 'preference_off', 1, 0);
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'failed_terminal', 'invalid_address', 1, 1);
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'queued', 'replayed', 1, 1);
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'cancelled', 'event_cancelled', 1, 0);
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'unconfirmed', 'horizon_passed', 1, 0);
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'delivered', 'delivered', 3, 0);
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'handed_off', 'handed_off', 1, 0);
INSERT INTO counterfoil.tallies VALUES ('batch', 'paused', '', 'bulk', 'unexpanded', '', 1, 1);
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'bulk', 'queued', 'batch_paused', 1, 0);
INSERT INTO counterfoil.tallies VALUES ('event', 'open', '', 'bulk', 'unexpanded', '', 1, 1);
INSERT INTO counterfoil.tallies VALUES ('all', '', 'sms', 'transactional', 'retry_wait', 'provider_unavailable', 1, 0);
INSERT INTO counterfoil.tallies VALUES ('batch', 'paused', 'email', 'bulk', 'queued', 'ready', 1, 1);
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'in_flight', 'leased', 8, 8);
INSERT INTO counterfoil.tallies VALUES ('event', 'open', 'email', 'bulk', 'queued', 'ready', 1, 1);
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'accepted', 'accepted', 6, 5);
INSERT INTO counterfoil.tallies VALUES ('batch', 'paused', 'email', 'bulk', 'queued', 'batch_paused', 1, 0);
INSERT INTO counterfoil.tallies VALUES ('all', '', '', 'bulk', 'unexpanded', '', 2, 2);
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'bulk', 'queued', 'ready', 1, 1);
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'uncertain', 'connection_lost', 1, 0);
INSERT INTO counterfoil.tallies VALUES ('all', '', 'sms', 'transactional', 'in_flight', 'leased', 2, 2);
INSERT INTO counterfoil.tallies VALUES ('all', '', 'sms', 'transactional', 'queued', 'awaiting_fallback', 1, 0);
INSERT INTO counterfoil.tallies VALUES ('event', 'open', 'email', 'bulk', 'queued', 'batch_paused', 1, 0);
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'queued', 'scheduled', 2, 1);
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'queued', 'ready', 1, 0);
INSERT INTO counterfoil.tallies VALUES ('all', '', '', 'transactional', 'unexpanded', '', 19, 19);

INSERT INTO counterfoil.tally_deltas VALUES (NULL, NULL, 'email', 'transactional', 'queued', 'ready', '2026-12-26 19:49:55+00', false, 0, 1);
INSERT INTO counterfoil.tally_deltas VALUES (NULL, NULL, 'email', 'transactional', 'in_flight', 'leased', '2026-12-26 19:49:55+00', false, 1, 0);
INSERT INTO counterfoil.tally_deltas VALUES (NULL, NULL, '', 'transactional', 'unexpanded', '', '2026-12-26 19:49:55+00', false, 1, 0);

INSERT INTO counterfoil.task_states VALUES (1, 4, 'email', 'transactional', 'march', NULL, 'delivered', 'delivered', 'postmark', NULL, '2026-12-26 19:49:47.997+00', '2026-12-26 19:49:48.087+00', NULL, '2026-12-26 19:49:48.192+00', true, false, NULL, NULL, 0, '[["01a2b3e6-f769-74bf-8d1e-11296fef99df","postmark","worker:16911:1c7f","Acme <receipts@acme.example>",1798314588009,"delivered","delivered","465cca81-d764-4cb1-912e-8ff175448529",78,183,["accepted","delivered:Delivered"],null,null]]');
INSERT INTO counterfoil.task_states VALUES (2, 4, 'sms', 'transactional', NULL, NULL, 'delivered', 'delivered', 'twilio', NULL, '2026-12-26 19:49:48.239+00', '2026-12-26 19:49:48.299+00', NULL, '2026-12-26 19:49:48.49+00', true, false, NULL, NULL, 0, '[["01a2b3e6-f859-7c0e-8c61-16a796f403b3","twilio","worker:16911:1c7f","+15005550006",1798314588249,"delivered","delivered","SM57ee7241fe8a40258ff3722603c2a6da",50,241,["accepted:queued","delivered:delivered"],null,null]]');
INSERT INTO counterfoil.task_states VALUES (3, 4, 'email', 'bulk', NULL, NULL, 'delivered', 'delivered', 'postmark', NULL, '2026-12-26 19:49:48.528+00', '2026-12-26 19:49:48.56+00', NULL, '2026-12-26 19:49:48.593+00', true, false, NULL, NULL, 0, '[["01a2b3e6-f97a-7be6-ad76-f1e92e0a42d2","postmark","worker:16911:1c7f","Acme <receipts@acme.example>",1798314588538,"delivered","delivered","c66ed339-8771-4cee-a5e9-aa303c55e881",22,55,["accepted","delivered:Delivered"],null,{"replyTo":"news@acme.example","stream":"broadcast"}]]');
INSERT INTO counterfoil.task_states VALUES (4, 4, 'email', 'transactional', NULL, NULL, 'failed_terminal', 'hard_bounce', 'postmark', NULL, '2026-12-26 19:49:48.611+00', '2026-12-26 19:49:48.63+00', NULL, '2026-12-26 19:49:48.696+00', true, false, NULL, NULL, 0, '[["01a2b3e6-f9c6-7b71-8e84-296b07d16bb1","postmark","worker:16911:1c7f","Acme <receipts@acme.example>",1798314588614,"failed","hard_bounce","eca8df3e-8030-403d-993b-2d68a7249e59",16,82,["accepted","hard_bounce:HardBounce"],null,{"class":"recipient"}]]');
INSERT INTO counterfoil.task_states VALUES (5, 1, 'email', 'transactional', NULL, NULL, 'failed_terminal', 'unknown_template', NULL, NULL, '2026-12-26 19:49:48.745+00', NULL, NULL, '2026-12-26 19:49:48.747+00', false, false, NULL, NULL, 0, '[]');
INSERT INTO counterfoil.task_states VALUES (6, 32, 'email', 'transactional', NULL, NULL, 'unconfirmed', 'horizon_passed', 'postmark', NULL, '2026-12-26 19:49:48.794+00', '2026-12-26 19:49:48.815+00', NULL, '2026-12-26 19:49:54.252+00', false, false, NULL, NULL, 0, '[["01a2b3e6-fa7d-7ae6-828e-3e1a0ca94ec7","postmark","worker:16911:1c7f","Acme <receipts@acme.example>",1798314588797,"accepted","accepted","c6d4050a-296f-4020-8af8-050687099f81",18,99,["accepted","accepted:Sent"],27,null]]');
INSERT INTO counterfoil.task_states VALUES (7, 1, 'email', 'transactional', NULL, NULL, 'skipped_preference', 'preference_off', NULL, NULL, '2026-12-26 19:49:54.276+00', NULL, NULL, '2026-12-26 19:49:54.284+00', false, false, NULL, NULL, 0, '[]');
INSERT INTO counterfoil.task_states VALUES (8, 1, 'email', 'transactional', NULL, NULL, 'skipped_suppression', 'suppressed_manual', NULL, NULL, '2026-12-26 19:49:54.332+00', NULL, NULL, '2026-12-26 19:49:54.333+00', false, false, NULL, NULL, 0, '[]');
INSERT INTO counterfoil.task_states VALUES (9, 1, 'email', 'transactional', NULL, NULL, 'skipped_no_address', 'no_address', NULL, NULL, '2026-12-26 19:49:54.369+00', NULL, NULL, '2026-12-26 19:49:54.372+00', false, false, NULL, NULL, 0, '[]');
INSERT INTO counterfoil.task_states VALUES (10, 1, 'sms', 'transactional', NULL, NULL, 'skipped_policy', 'country_not_allowed', NULL, NULL, '2026-12-26 19:49:54.407+00', NULL, NULL, '2026-12-26 19:49:54.41+00', false, false, NULL, NULL, 0, '[]');
INSERT INTO counterfoil.task_states VALUES (11, 1, 'email', 'transactional', NULL, NULL, 'shadowed', 'outside_rollout', NULL, NULL, '2026-12-26 19:49:54.449+00', NULL, NULL, '2026-12-26 19:49:54.451+00', false, false, NULL, NULL, 0, '[]');
INSERT INTO counterfoil.task_states VALUES (12, 2, 'email', 'transactional', NULL, NULL, 'cancelled', 'event_cancelled', NULL, NULL, '2026-12-27 19:49:46.947+00', '2026-12-27 19:49:46.947+00', NULL, '2026-12-26 19:49:54.525+00', false, false, NULL, NULL, 0, '[]');
INSERT INTO counterfoil.task_states VALUES (13, 5, 'email', 'transactional', NULL, NULL, 'delivered', 'delivered', 'postmark', NULL, '2026-12-26 19:49:54.538+00', '2026-12-26 19:49:54.554+00', NULL, '2026-12-26 19:49:54.585+00', true, false, 'erased', NULL, 0, '[["01a2b3e7-10eb-7883-98eb-26f2c75d0d26","postmark","worker:16911:1c7f","Acme <receipts@acme.example>",1798314594539,"delivered","delivered","16886782-5393-401c-8659-3b2bdf16a8b9",15,46,["accepted","delivered:Delivered"],null,null]]');
INSERT INTO counterfoil.task_states VALUES (14, 5, 'email', 'transactional', NULL, NULL, 'delivered', 'delivered', 'postmark', NULL, '2026-12-26 19:49:54.614+00', '2026-12-26 19:49:54.693+00', NULL, '2026-12-26 19:49:54.79+00', true, false, NULL, NULL, 0, '[["01a2b3e7-117d-7e69-846e-9b0211bb0a40","postmark","worker:16911:1c7f","Acme <receipts@acme.example>",1798314594685,"delivered","delivered","fb25208d-1273-41d0-a670-97e0d0c80952",8,105,["accepted","delivered:Delivered"],null,null]]');
INSERT INTO counterfoil.task_states VALUES (15, 3, 'email', 'transactional', NULL, NULL, 'handed_off', 'handed_off', 'smtp', NULL, '2026-12-26 19:49:54.912+00', '2026-12-26 19:49:54.912+00', NULL, '2026-12-26 19:49:55.107+00', true, false, NULL, NULL, 0, '[["01a2b3e7-1274-7545-88f9-2e028e11c3d1","smtp","worker:16911:07e3","Acme <receipts@acme.example>",1798314594932,"handed_off","handed_off","FBC29D80F362423E963C4ABCDBD8F060",null,175,["handed_off:250"],null,null]]');
INSERT INTO counterfoil.task_states VALUES (17, 1, 'sms', 'transactional', NULL, NULL, 'queued', 'awaiting_fallback', NULL, NULL, NULL, NULL, NULL, NULL, false, false, NULL, NULL, 0, '[]');
INSERT INTO counterfoil.task_states VALUES (16, 3, 'email', 'transactional', NULL, NULL, 'accepted', 'accepted', 'postmark', '2026-12-26 19:59:55.247+00', '2026-12-26 19:49:55.208+00', '2026-12-26 19:49:55.247+00', NULL, NULL, false, false, NULL, 17, 0, '[["01a2b3e7-139b-757e-859c-b1e180227503","postmark","worker:16911:c9d9","Acme <receipts@acme.example>",1798314595227,"accepted","accepted","eb190db1-8562-4ceb-849d-2f83b78800b9",20,20,["accepted"],null,null]]');
INSERT INTO counterfoil.task_states VALUES (18, 3, 'email', 'transactional', NULL, NULL, 'uncertain', 'connection_lost', 'postmark', '2026-12-26 19:53:40.296+00', '2026-12-26 19:49:55.27+00', '2026-12-26 19:49:55.27+00', NULL, NULL, false, false, NULL, NULL, 0, '[["01a2b3e7-13c8-7b8c-bd76-faaf5c3c1565","postmark","worker:16911:c9d9","Acme <receipts@acme.example>",1798314595272,"uncertain","connection_lost",null,null,24,["connection_lost:ECONNRESET"],null,{"leaseEndedAt":1798314895272}]]');
INSERT INTO counterfoil.task_states VALUES (19, 3, 'sms', 'transactional', NULL, NULL, 'retry_wait', 'provider_unavailable', 'twilio', '2026-12-26 19:57:20.984+00', '2026-12-26 19:49:55.311+00', '2026-12-26 19:49:55.311+00', NULL, NULL, false, false, NULL, NULL, 0, '[["01a2b3e7-13f1-7871-a092-1b4bef40d64a","twilio","worker:16911:c9d9","+15005550006",1798314595313,"refused","provider_unavailable",null,null,26,["provider_unavailable:20503"],null,{"class":"transient_provider"}]]');
INSERT INTO counterfoil.task_states VALUES (20, 1, 'email', 'transactional', NULL, NULL, 'queued', 'scheduled', NULL, '2026-12-27 19:49:46.947+00', '2026-12-27 19:49:46.947+00', '2026-12-27 19:49:46.947+00', NULL, NULL, false, false, NULL, NULL, 0, '[]');
INSERT INTO counterfoil.task_states VALUES (21, 2, 'email', 'bulk', 'paused', 'open', 'queued', 'batch_paused', NULL, NULL, '2026-12-26 19:49:55.446+00', '2026-12-26 19:49:55.446+00', NULL, NULL, false, false, NULL, NULL, 0, '[]');
INSERT INTO counterfoil.task_states VALUES (22, 2, 'email', 'transactional', NULL, NULL, 'in_flight', 'leased', 'postmark', '2026-12-26 19:54:55.768+00', '2026-12-26 19:49:55.591+00', '2026-12-26 19:49:55.591+00', NULL, NULL, false, false, NULL, NULL, 0, '[["01a2b3e7-15b8-7d4c-8b5d-e29bee8c2727","postmark","worker:16911:e5d6","Acme <receipts@acme.example>",1798314595768,"sending","leased",null,null,null,null,null,null]]');

INSERT INTO counterfoil.tasks VALUES (1, 'delivered', 'delivered', 'email', 1, 'march', false, 'delivered', 'receipt', 1, 'delivered@example.com', '\x5276d3b282edb43776fc7ba9b9c73c4b942744aaddc641319c07b1594e3c0017', NULL, false, '{"subject":"Your receipt for order delivered","text":"Hello Zoë,\n\nThank you for your order. We have received your payment.\n\nOrder: delivered\nDate: December 26, 2026\n\nCrème brûlée <set> 🍮 × 2: €42.00\n\nTotal paid: €42.00\n","html":[0,"€42.00",1,"#1f2328\">\n",6," Zoë",7,"delivered",8,"December 26, 2026",10,11,"Crème brûlée &lt;set&gt; 🍮",12,"2",13,14,"€42.00",15,20,"€42.00",21,30],"fragmentSet":"8smtBk0JfoBg08Ud"}', '\x359536fe5074c4263f87c48fae28112a5d5a1cc6b46f55dfec2c9cbf25bcc2a0', 2161, '2026-12-26 19:49:48.009+00', NULL, NULL);
INSERT INTO counterfoil.tasks VALUES (2, 'texted', 'texted', 'sms', 1, NULL, false, 'texted', 'receipt', 1, '+12025550123', '\xd5ab8b77e69a81dfc634c3556c620d5d6753df6fc28c73c88c79a9332b705382', 'UTC', false, '{"text":"Bestellung texted ist bezahlt: 42,00 €. Vielen Dank!","encoding":"gsm7","segments":1}', '\x1678f6ae799e18348c6f05d943847bc5f25c757f10a8bbc56c2c03dcea9b9ca5', 52, '2026-12-26 19:49:48.249+00', NULL, NULL);
INSERT INTO counterfoil.tasks VALUES (3, 'news', 'news', 'email', 1, NULL, false, 'news', 'news', 3, 'news@example.com', '\x4a17202c0f720ed02760b88f11bcfed069aa1e4012126676ca617d7c93d1440d', NULL, false, '{"subject":"News","text":"Hello\n\nUnsubscribe: https://receipts.acme.example/unsubscribe/bmV3cyBuZXdz.bkb3avhQIYiRWXOaZ6MZe7\n","html":[0,"Zoë</p>",1,"https://receipts.acme.example/unsubscribe/bmV3cyBuZXdz.bkb3avhQIYiRWXOaZ6MZe7",2],"fragmentSet":"9OzR9Wunatzz71Uj","unsubscribe":"https://receipts.acme.example/unsubscribe/bmV3cyBuZXdz.bkb3avhQIYiRWXOaZ6MZe7"}', '\x42eaea77ac5241cb68ac84533dd969a320155f60d6795fe49081e30b8bda0f9a', 315, '2026-12-26 19:49:48.538+00', NULL, NULL);
INSERT INTO counterfoil.tasks VALUES (4, 'bounced', 'bounced', 'email', 1, NULL, false, 'bounced', 'receipt', 1, 'bounced@example.com', '\xe19335cf67a7ba7ae5769a0f5eaaea3440d85787cb621261d0863c553455d05c', NULL, false, '{"subject":"Your receipt for order bounced","text":"Hello Zoë,\n\nThank you for your order. We have received your payment.\n\nOrder: bounced\nDate: December 26, 2026\n\nCrème brûlée <set> 🍮 × 2: €42.00\n\nTotal paid: €42.00\n","html":[0,"€42.00",1,"#1f2328\">\n",6," Zoë",7,"bounced",8,"December 26, 2026",10,11,"Crème brûlée &lt;set&gt; 🍮",12,"2",13,14,"€42.00",15,20,"€42.00",21,30],"fragmentSet":"8smtBk0JfoBg08Ud"}', '\x4da0cac6d95dd265949cefbb4647e06964fb98bbc21581db2c2210b6b4a2511d', 2155, '2026-12-26 19:49:48.614+00', NULL, NULL);
INSERT INTO counterfoil.tasks VALUES (5, 'no-template', 'no-template', 'email', 1, NULL, false, 'no-template', 'receipt', NULL, 'no-template@example.com', '\x2408cf3edfb12f7c20c74b309788b592633271570dd4212ce08644f9de98751b', NULL, false, NULL, NULL, 0, '2026-12-26 19:49:48.747+00', NULL, NULL);
INSERT INTO counterfoil.tasks VALUES (6, 'stuck', 'stuck', 'email', 1, NULL, false, 'stuck', 'receipt', 1, 'stuck@example.com', '\x39aa991dab6599682ec7cf1d48adc2c142bea0002177dd0888fc9b6ce75b8d30', NULL, false, '{"subject":"Your receipt for order stuck","text":"Hello Zoë,\n\nThank you for your order. We have received your payment.\n\nOrder: stuck\nDate: December 26, 2026\n\nCrème brûlée <set> 🍮 × 2: €42.00\n\nTotal paid: €42.00\n","html":[0,"€42.00",1,"#1f2328\">\n",6," Zoë",7,"stuck",8,"December 26, 2026",10,11,"Crème brûlée &lt;set&gt; 🍮",12,"2",13,14,"€42.00",15,20,"€42.00",21,30],"fragmentSet":"8smtBk0JfoBg08Ud"}', '\x29da6b09a223ef53edf68aba8b81f031246320d3141de0f590d4c7f7825faf2e', 2149, '2026-12-26 19:49:48.797+00', NULL, NULL);
INSERT INTO counterfoil.tasks VALUES (7, 'opted-out', 'opted-out', 'email', 1, NULL, false, 'opted-out', 'receipt', 1, 'opted-out@example.com', '\xf192f547c149afcdac00a817c7bdc69429c34e7998fe798bc438d9a1cfc4efa5', NULL, false, NULL, NULL, 0, '2026-12-26 19:49:54.284+00', NULL, NULL);
INSERT INTO counterfoil.tasks VALUES (8, 'suppressed', 'suppressed', 'email', 1, NULL, false, 'suppressed', 'receipt', 1, 'suppressed@example.com', '\x28005354c3439b3c7c582511b0a248623a3e9dd3900c49987c58b6033da4b0d1', NULL, false, NULL, NULL, 0, '2026-12-26 19:49:54.333+00', NULL, NULL);
INSERT INTO counterfoil.tasks VALUES (9, 'no-address', 'no-address', 'email', 1, NULL, false, 'no-address', 'receipt', 1, NULL, NULL, NULL, false, NULL, NULL, 0, '2026-12-26 19:49:54.372+00', NULL, NULL);
INSERT INTO counterfoil.tasks VALUES (10, 'abroad', 'abroad', 'sms', 1, NULL, false, 'abroad', 'receipt', 1, '+447123456700', '\x59c2cf49ed0ed59f4fe7ddc561b8d840ae73e96f17a914f0a03e06d3da4d3f95', 'UTC', false, NULL, NULL, 0, '2026-12-26 19:49:54.41+00', NULL, NULL);
INSERT INTO counterfoil.tasks VALUES (11, 'shadowed', 'shadowed', 'email', 1, NULL, false, 'shadowed', 'receipt', 1, 'shadowed@example.com', '\x72bdd13c3966599403f9b531256fb60009eac0d1189cde764c6fe0512c15e96b', NULL, false, '{"subject":"Refund","text":"Refund"}', '\x5f6fcef18d0d21d16332d7eab7a817a515942075cef10439ac15c6709a0c0101', 12, '2026-12-26 19:49:54.451+00', NULL, NULL);
INSERT INTO counterfoil.tasks VALUES (12, 'cancelled', 'cancelled', 'email', 1, NULL, false, 'cancelled', 'receipt', 1, 'cancelled@example.com', '\x7da0180b55a2df9fb886dd9bbc87981345aa583460389b6d769eb6be4fef63fe', NULL, false, '{"subject":"Your receipt for order cancelled","text":"Hello Zoë,\n\nThank you for your order. We have received your payment.\n\nOrder: cancelled\nDate: December 26, 2026\n\nCrème brûlée <set> 🍮 × 2: €42.00\n\nTotal paid: €42.00\n","html":[0,"€42.00",1,"#1f2328\">\n",6," Zoë",7,"cancelled",8,"December 26, 2026",10,11,"Crème brûlée &lt;set&gt; 🍮",12,"2",13,14,"€42.00",15,20,"€42.00",21,30],"fragmentSet":"8smtBk0JfoBg08Ud"}', '\x865648d690c1d9d668e411d0d87ef4103930ae0af7b1e66e2c145a6abbe47af9', 2161, '2026-12-26 19:49:54.486+00', NULL, NULL);
INSERT INTO counterfoil.tasks VALUES (13, 'erased', 'erased', 'email', 1, NULL, false, NULL, 'receipt', 1, NULL, '\xedcec64597f4225a893f8945be98366f6499a843c61745da40967970c6d83b34', NULL, false, NULL, '\x250349338a2f3f5d4c650ed5e7bc4f1b93e504e8b146222334bf758d57359403', 2152, '2026-12-26 19:49:54.539+00', NULL, '2026-12-26 19:49:54.604+00');
INSERT INTO counterfoil.tasks VALUES (14, 'replayed', 'replayed', 'email', 1, NULL, false, 'replayed', 'receipt', 1, 'replayed@example.com', '\x691c2fc869c5308daefcf1b79144243c106566529422ab198ec1ed136a9388e5', NULL, false, '{"subject":"Your receipt for order replayed","text":"Hello Zoë,\n\nThank you for your order. We have received your payment.\n\nOrder: replayed\nDate: December 26, 2026\n\nCrème brûlée <set> 🍮 × 2: €42.00\n\nTotal paid: €42.00\n","html":[0,"€42.00",1,"#1f2328\">\n",6," Zoë",7,"replayed",8,"December 26, 2026",10,11,"Crème brûlée &lt;set&gt; 🍮",12,"2",13,14,"€42.00",15,20,"€42.00",21,30],"fragmentSet":"8smtBk0JfoBg08Ud"}', '\x51efd9cfe34f4a67ca015585674f08b05f3c51be6c9f7a6679d0fee82fdf3512', 2158, '2026-12-26 19:49:54.616+00', '2026-12-26 19:49:54.664+00', NULL);
INSERT INTO counterfoil.tasks VALUES (15, 'handed-off', 'handed-off', 'email', 1, NULL, false, 'handed-off', 'receipt', 1, 'handed-off@example.com', '\xbcef48d25fb60a136c737241288e6ef7dc1c11674b955ac4cd86c13b5a16b3e3', NULL, false, '{"subject":"Your receipt for order handed-off","text":"Hello Zoë,\n\nThank you for your order. We have received your payment.\n\nOrder: handed-off\nDate: December 26, 2026\n\nCrème brûlée <set> 🍮 × 2: €42.00\n\nTotal paid: €42.00\n","html":[0,"€42.00",1,"#1f2328\">\n",6," Zoë",7,"handed-off",8,"December 26, 2026",10,11,"Crème brûlée &lt;set&gt; 🍮",12,"2",13,14,"€42.00",15,20,"€42.00",21,30],"fragmentSet":"8smtBk0JfoBg08Ud"}', '\xbaf1b49c06a6fa4ad2bbc19346c49e48fe4575758a4ad1b4349d1ca8b7181d55', 2164, '2026-12-26 19:49:54.932+00', NULL, NULL);
INSERT INTO counterfoil.tasks VALUES (16, 'accepted', 'accepted', 'email', 2, NULL, false, 'accepted', 'receipt', 1, 'accepted@example.com', '\x081f61ffa747d7302b479cd69157eaae0ec376d0168783dee815c09077ae1c4f', NULL, false, '{"subject":"Sent","text":"Sent"}', '\x9f21b7f132fb5920b85eac327a0f7ef8a278ed813d9fe5dc844f808c95e96133', 8, '2026-12-26 19:49:55.227+00', NULL, NULL);
INSERT INTO counterfoil.tasks VALUES (17, 'accepted', 'accepted', 'sms', 2, NULL, false, NULL, 'receipt', 1, '+12025550124', '\x1a2d415d4fef1dfafe57e0d98af15bbad8cc4bd8ca8ac66e89f2e0ef3941d500', 'UTC', false, '{"text":"Sent","encoding":"gsm7","segments":1}', '\xc16bc82bf1f04ede04d1bc0bdf714b1a2e523ac5fa06fee7b9466c6d2d54af1e', 4, '2026-12-26 19:49:55.227+00', NULL, NULL);
INSERT INTO counterfoil.tasks VALUES (18, 'uncertain', 'uncertain', 'email', 1, NULL, false, 'uncertain', 'receipt', 1, 'uncertain@example.com', '\xdf19d9acb6a7732d1cf92b2d0cce21d9a302fd8979353b816eee2fd179bf2fcb', NULL, false, '{"subject":"Your receipt for order uncertain","text":"Hello Zoë,\n\nThank you for your order. We have received your payment.\n\nOrder: uncertain\nDate: December 26, 2026\n\nCrème brûlée <set> 🍮 × 2: €42.00\n\nTotal paid: €42.00\n","html":[0,"€42.00",1,"#1f2328\">\n",6," Zoë",7,"uncertain",8,"December 26, 2026",10,11,"Crème brûlée &lt;set&gt; 🍮",12,"2",13,14,"€42.00",15,20,"€42.00",21,30],"fragmentSet":"8smtBk0JfoBg08Ud"}', '\x702ce13ed9c6accc99bddb4f9719db41a9cd2f36c973011250aee67a5d8035ac', 2161, '2026-12-26 19:49:55.272+00', NULL, NULL);
INSERT INTO counterfoil.tasks VALUES (19, 'retrying', 'retrying', 'sms', 1, NULL, false, 'retrying', 'receipt', 1, '+12025550125', '\xa35d67cfeee32bd05180b8505fc2dadd3006d0b759c312ce50aa3a166406e09b', 'UTC', false, '{"text":"Bestellung retrying ist bezahlt: 42,00 €. Vielen Dank!","encoding":"gsm7","segments":1}', '\x60eb6581ae263d86d2294449f2caca62e00664ca3df393fc6d309915e0df2981', 54, '2026-12-26 19:49:55.313+00', NULL, NULL);
INSERT INTO counterfoil.tasks VALUES (20, 'scheduled', 'scheduled', 'email', 1, NULL, false, 'scheduled', 'receipt', 1, 'scheduled@example.com', '\xc8234b7e55df2c726feb5465c6e76f2d297bfca9f5411771ade37d6515a8341e', NULL, false, '{"subject":"Your receipt for order scheduled","text":"Hello Zoë,\n\nThank you for your order. We have received your payment.\n\nOrder: scheduled\nDate: December 26, 2026\n\nCrème brûlée <set> 🍮 × 2: €42.00\n\nTotal paid: €42.00\n","html":[0,"€42.00",1,"#1f2328\">\n",6," Zoë",7,"scheduled",8,"December 26, 2026",10,11,"Crème brûlée &lt;set&gt; 🍮",12,"2",13,14,"€42.00",15,20,"€42.00",21,30],"fragmentSet":"8smtBk0JfoBg08Ud","attachments":[{"filename":"invoice.txt","contentType":"text/plain","sha256":"fb81b961af456e5e748db7e1b1bff9a5e621b62718234c1937738d1adc317a17","size":4}]}', '\xa684397b921841d2cf4450c14e00235bc1e806be17012a6fa52681a4e1c6814b', 2165, '2026-12-26 19:49:55.384+00', NULL, NULL);
INSERT INTO counterfoil.tasks VALUES (21, 'open', 'open', 'email', 1, 'paused', true, NULL, 'receipt', 1, 'open@example.com', '\xfc6844280726b0759c503e391ff85b52d60a81ffec9824d8b57126f6f7391e5a', NULL, false, '{"subject":"Your receipt for order open","text":"Hello,\n\nThank you for your order. We have received your payment.\n\nOrder: open\nDate: December 26, 2026\n\nCrème brûlée <set> 🍮 × 2: €42.00\n\nTotal paid: €42.00\n","html":[0,"€42.00",1,"#1f2328\">\n",6,7,"open",8,"December 26, 2026",10,11,"Crème brûlée &lt;set&gt; 🍮",12,"2",13,14,"€42.00",15,20,"€42.00",21,30],"fragmentSet":"8smtBk0JfoBg08Ud"}', '\xd5fbebc93651adb95297670b17f379ee4f5a17933a89a5c4bdcda65080595031', 2138, '2026-12-26 19:49:55.447+00', NULL, NULL);
INSERT INTO counterfoil.tasks VALUES (22, 'in-flight', 'in-flight', 'email', 1, NULL, false, 'in-flight', 'receipt', 1, 'in-flight@example.com', '\x1eaa4a58b1a95ed9359b312cdb3f28d87535585da31db8dde19fd2bc8b29157a', NULL, false, '{"subject":"Your receipt for order in-flight","text":"Hello Zoë,\n\nThank you for your order. We have received your payment.\n\nOrder: in-flight\nDate: December 26, 2026\n\nCrème brûlée <set> 🍮 × 2: €42.00\n\nTotal paid: €42.00\n","html":[0,"€42.00",1,"#1f2328\">\n",6," Zoë",7,"in-flight",8,"December 26, 2026",10,11,"Crème brûlée &lt;set&gt; 🍮",12,"2",13,14,"€42.00",15,20,"€42.00",21,30],"fragmentSet":"8smtBk0JfoBg08Ud"}', '\xfa220e3f310a1bb6395b35612c291dbd61f5a478c8fa9e6b0732e92ed03690c7', 2161, '2026-12-26 19:49:55.604+00', NULL, NULL);

INSERT INTO counterfoil.template_revisions VALUES ('order.settled', 1, '{"sms": {"text": "{{phrase.sms}}"}, "email": {"html": "<!doctype html>\n<html lang=\"{{template.locale}}\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width,initial-scale=1\"><title>{{phrase.title}}</title></head>\n<body style=\"margin:0;background:#f3f4f6\">\n<div style=\"display:none;max-height:0;overflow:hidden\">{{phrase.total}}{{phrase.colon}}{{data.total|money}}</div>\n<table role=\"presentation\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" bgcolor=\"#f3f4f6\"><tr><td align=\"center\" style=\"padding:24px 12px\">\n<!--[if mso]><table role=\"presentation\" width=\"560\"><tr><td><![endif]-->\n<table role=\"presentation\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" style=\"max-width:560px;table-layout:fixed\"><tr>\n<td align=\"left\" bgcolor=\"#ffffff\" style=\"padding:28px 24px;border-radius:8px;font:15px/1.5 -apple-system,''Segoe UI'',Roboto,Helvetica,Arial,sans-serif;color:#1f2328;word-break:break-word;border-top:4px solid {{brand.color|default:#1f2328}}\">\n{{#brand.logoUrl}}\n<img src=\"{{.}}\" alt=\"{{brand.name|default:}}\" height=\"40\" style=\"display:block;max-width:100%;object-fit:contain;margin:0 0 24px;border:0\">\n{{/brand.logoUrl}}\n{{^brand.logoUrl}}\n{{#brand.name}}\n<p style=\"margin:0 0 20px;font-size:17px;font-weight:700\">{{.}}</p>\n{{/brand.name}}\n{{/brand.logoUrl}}\n<h1 style=\"margin:0 0 12px;font-size:24px;line-height:1.25\">{{phrase.title}}</h1>\n<p style=\"margin:0 0 20px\">{{phrase.greeting}}<br>{{phrase.intro}}</p>\n<table role=\"presentation\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" bgcolor=\"#f6f8fa\" style=\"border-radius:6px\"><tr><td style=\"padding:12px 16px;font-size:14px\">\n<span style=\"color:#57606a\">{{phrase.order}}{{phrase.colon}}</span><b>{{data.orderId}}</b><br>\n<span style=\"color:#57606a\">{{phrase.date}}{{phrase.colon}}</span>{{event.occurredAt|date}}{{#data.paymentMethod}}<br>\n<span style=\"color:#57606a\">{{phrase.paymentMethod}}{{phrase.colon}}</span>{{.}}{{/data.paymentMethod}}\n</td></tr></table>\n<table width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" style=\"margin-top:12px;border-collapse:collapse;font-size:15px\">\n{{#data.items}}\n<tr valign=\"top\" style=\"border-bottom:1px solid #e5e7eb\"><td style=\"padding:10px 12px 10px 0\">{{name}}{{#quantity}} <span style=\"color:#57606a\">×&nbsp;{{.|number}}</span>{{/quantity}}</td><td align=\"right\" nowrap style=\"padding:10px 0\">{{amount|money}}</td></tr>\n{{/data.items}}\n{{#data.subtotal}}\n<tr><td style=\"padding-top:8px;color:#57606a\">{{phrase.subtotal}}</td><td align=\"right\" nowrap style=\"padding-top:8px\">{{.|money}}</td></tr>\n{{/data.subtotal}}\n{{#data.discount}}\n<tr><td style=\"padding-top:8px;color:#57606a\">{{phrase.discount}}</td><td align=\"right\" nowrap style=\"padding-top:8px\">{{.|deduction}}</td></tr>\n{{/data.discount}}\n{{#data.shipping}}\n<tr><td style=\"padding-top:8px;color:#57606a\">{{phrase.shipping}}</td><td align=\"right\" nowrap style=\"padding-top:8px\">{{.|money}}</td></tr>\n{{/data.shipping}}\n{{#data.tax}}\n<tr><td style=\"padding-top:8px;color:#57606a\">{{phrase.tax}}</td><td align=\"right\" nowrap style=\"padding-top:8px\">{{.|money}}</td></tr>\n{{/data.tax}}\n<tr><th scope=\"row\" align=\"left\" style=\"padding:14px 12px 0 0;font-size:18px\">{{phrase.total}}</th><td align=\"right\" nowrap style=\"padding-top:14px;font-size:18px\"><b>{{data.total|money}}</b></td></tr>\n</table>\n{{#data.receiptUrl}}\n<table role=\"presentation\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" style=\"margin-top:24px\"><tr><td align=\"center\" style=\"border-radius:6px;border:2px solid {{brand.color|default:#1f2328}}\"><a href=\"{{.|link}}\" style=\"display:block;padding:11px;font-size:15px;font-weight:700;color:#1f2328;text-decoration:none\">{{phrase.view}}</a></td></tr></table>\n{{/data.receiptUrl}}\n{{#brand.supportEmail}}\n<p style=\"margin:24px 0 0;font-size:13px;color:#57606a\">{{phrase.help}}<a href=\"mailto:{{.}}\" style=\"color:#57606a\">{{.}}</a></p>\n{{/brand.supportEmail}}\n</td></tr></table>\n<!--[if mso]></td></tr></table><![endif]-->\n</td></tr></table>\n</body></html>\n", "text": "{{phrase.greeting}}\n\n{{phrase.intro}}\n\n{{phrase.order}}{{phrase.colon}}{{data.orderId}}\n{{phrase.date}}{{phrase.colon}}{{event.occurredAt|date}}\n{{#data.paymentMethod}}\n{{phrase.paymentMethod}}{{phrase.colon}}{{.}}\n{{/data.paymentMethod}}\n\n{{#data.items}}\n{{name}}{{#quantity}} × {{.|number}}{{/quantity}}{{phrase.colon}}{{amount|money}}\n{{/data.items}}\n{{#data.items.length}}\n\n{{/data.items.length}}\n{{#data.subtotal}}\n{{phrase.subtotal}}{{phrase.colon}}{{.|money}}\n{{/data.subtotal}}\n{{#data.discount}}\n{{phrase.discount}}{{phrase.colon}}{{.|deduction}}\n{{/data.discount}}\n{{#data.shipping}}\n{{phrase.shipping}}{{phrase.colon}}{{.|money}}\n{{/data.shipping}}\n{{#data.tax}}\n{{phrase.tax}}{{phrase.colon}}{{.|money}}\n{{/data.tax}}\n{{phrase.total}}{{phrase.colon}}{{data.total|money}}\n{{#data.receiptUrl}}\n\n{{phrase.view}}{{phrase.colon}}{{.|link}}\n{{/data.receiptUrl}}\n{{#brand.supportEmail}}\n\n{{phrase.help}}{{.}}\n{{/brand.supportEmail}}\n{{#brand.name}}\n\n{{.}}\n{{/brand.name}}\n", "subject": "{{phrase.subject}}"}, "locales": {"de": {"phrases": {"sms": "{{#brand.name}}{{.}}: {{/brand.name}}Bestellung {{data.orderId}} ist bezahlt: {{data.total|money}}. Vielen Dank!", "tax": "Steuer", "date": "Datum", "help": "Fragen zu Ihrer Bestellung? Schreiben Sie an ", "view": "Beleg online ansehen", "intro": "vielen Dank für Ihre Bestellung. Ihre Zahlung ist bei uns eingegangen.", "order": "Bestellung", "title": "Ihr Zahlungsbeleg", "total": "Gesamt", "subject": "Ihr Beleg{{#brand.name}} von {{.}}{{/brand.name}} zur Bestellung {{data.orderId}}", "discount": "Rabatt", "greeting": "Guten Tag{{#recipient.name}} {{.}}{{/recipient.name}},", "shipping": "Versand", "subtotal": "Zwischensumme", "paymentMethod": "Zahlungsart"}}, "es": {"phrases": {"sms": "{{#brand.name}}{{.}}: {{/brand.name}}Pedido {{data.orderId}} pagado: {{data.total|money}}. ¡Gracias!", "tax": "Impuestos", "date": "Fecha", "help": "¿Tienes dudas sobre tu pedido? Escribe a ", "view": "Ver el recibo en línea", "intro": "Gracias por tu pedido. Hemos recibido tu pago.", "order": "Pedido", "title": "Tu recibo", "total": "Total pagado", "subject": "Tu recibo{{#brand.name}} de {{.}}{{/brand.name}} del pedido {{data.orderId}}", "discount": "Descuento", "greeting": "Hola{{#recipient.name}}, {{.}}{{/recipient.name}}:", "shipping": "Envío", "subtotal": "Subtotal", "paymentMethod": "Método de pago"}}, "fr": {"phrases": {"sms": "{{#brand.name}}{{.}} : {{/brand.name}}Commande {{data.orderId}} réglée : {{data.total|money}}. Merci !", "tax": "Taxes", "date": "Date", "help": "Une question sur votre commande ? Écrivez à ", "view": "Voir le reçu en ligne", "colon": " : ", "intro": "Merci pour votre commande. Nous avons bien reçu votre paiement.", "order": "Commande", "title": "Votre reçu", "total": "Total payé", "subject": "Votre reçu{{#brand.name}} {{.}}{{/brand.name}} pour la commande {{data.orderId}}", "discount": "Remise", "greeting": "Bonjour{{#recipient.name}} {{.}}{{/recipient.name}},", "shipping": "Livraison", "subtotal": "Sous-total", "paymentMethod": "Moyen de paiement"}}, "ja": {"phrases": {"sms": "{{#brand.name}}{{.}}：{{/brand.name}}ご注文{{data.orderId}} お支払い完了 {{data.total|money}}", "tax": "税額", "date": "日付", "help": "ご注文に関するお問い合わせ：", "view": "明細をオンラインで見る", "colon": "：", "intro": "ご注文ありがとうございます。お支払いを確認いたしました。", "order": "注文番号", "title": "お支払い明細", "total": "お支払い合計", "subject": "{{#brand.name}}【{{.}}】{{/brand.name}}お支払い明細（注文番号 {{data.orderId}}）", "discount": "割引", "greeting": "{{#recipient.name}}{{.}} 様{{/recipient.name}}{{^recipient.name}}お客様{{/recipient.name}}", "shipping": "送料", "subtotal": "小計", "paymentMethod": "お支払い方法"}}}, "phrases": {"sms": "{{#brand.name}}{{.}}: {{/brand.name}}Order {{data.orderId}} is paid: {{data.total|money}}. Thank you!", "tax": "Tax", "date": "Date", "help": "Questions about your order? Write to ", "view": "View receipt online", "colon": ": ", "intro": "Thank you for your order. We have received your payment.", "order": "Order", "title": "Your receipt", "total": "Total paid", "subject": "Your receipt{{#brand.name}} from {{.}}{{/brand.name}} for order {{data.orderId}}", "discount": "Discount", "greeting": "Hello{{#recipient.name}} {{.}}{{/recipient.name}},", "shipping": "Shipping", "subtotal": "Subtotal", "paymentMethod": "Payment method"}}', 'built_in', '2026-12-26 19:49:47.393+00', NULL, NULL);
INSERT INTO counterfoil.template_revisions VALUES ('news', 1, '{"email": {"html": "<p>Hello {{recipient.name}}</p>", "text": "Hello", "subject": "News"}, "category": "news"}', 'api', '2026-12-26 19:49:47.849+00', 'key (configured)', NULL);
INSERT INTO counterfoil.template_revisions VALUES ('news', 2, '{"sms": {"text": "Hello"}, "email": {"html": "<p>Hello {{recipient.name}}</p>", "text": "Hello", "subject": "News"}, "category": "news"}', 'api', '2026-12-26 19:49:47.869+00', 'key (configured)', NULL);
INSERT INTO counterfoil.template_revisions VALUES ('news', 3, '{"email": {"html": "<p>Hello {{recipient.name}}</p>", "text": "Hello", "subject": "News"}, "category": "news"}', 'rollback', '2026-12-26 19:49:47.899+00', 'key (configured)', 1);
INSERT INTO counterfoil.template_revisions VALUES ('shipped', 1, '{"sms": {"text": "Sent", "fallback": true}, "email": {"text": "Sent", "subject": "Sent"}}', 'api', '2026-12-26 19:49:47.922+00', 'key (configured)', NULL);
INSERT INTO counterfoil.template_revisions VALUES ('refunded', 1, '{"email": {"text": "Refund", "subject": "Refund"}}', 'api', '2026-12-26 19:49:47.935+00', 'key (configured)', NULL);

INSERT INTO counterfoil.workers VALUES ('worker:16911:1c7f', '{api,expand,dispatch,confirm}', '2026-12-26 19:49:47.401+00', '2026-12-26 19:49:52.402+00', '2026-12-26 19:49:54.813+00', '2026-12-26 19:49:54.813+00');
INSERT INTO counterfoil.workers VALUES ('worker:16911:07e3', '{api,expand,dispatch,confirm}', '2026-12-26 19:49:54.872+00', '2026-12-26 19:49:54.872+00', '2026-12-26 19:49:55.123+00', '2026-12-26 19:49:55.123+00');
INSERT INTO counterfoil.workers VALUES ('worker:16911:c9d9', '{api,expand,dispatch,confirm}', '2026-12-26 19:49:55.177+00', '2026-12-26 19:49:55.177+00', '2026-12-26 19:49:55.488+00', '2026-12-26 19:49:55.488+00');
INSERT INTO counterfoil.workers VALUES ('worker:16911:305b', '{api,expand}', '2026-12-26 19:49:55.542+00', '2026-12-26 19:49:55.542+00', '2026-12-26 19:49:55.67+00', '2026-12-26 19:49:55.67+00');
INSERT INTO counterfoil.workers VALUES ('worker:16911:e5d6', '{api,dispatch}', '2026-12-26 19:49:55.713+00', '2026-12-26 19:49:55.713+00', '2026-12-26 19:50:10.713+00', NULL);

SELECT pg_catalog.setval('counterfoil.address_notices_id_seq', 1, false);

SELECT pg_catalog.setval('counterfoil.api_keys_id_seq', 2, true);

SELECT pg_catalog.setval('counterfoil.audit_log_id_seq', 15, true);

SELECT pg_catalog.setval('counterfoil.consent_changes_id_seq', 1, true);

SELECT pg_catalog.setval('counterfoil.refusals_id_seq', 1, true);

SELECT pg_catalog.setval('counterfoil.suppressions_id_seq', 2, true);

SELECT pg_catalog.setval('counterfoil.task_ids', 22, true);

SELECT pg_catalog.setval('counterfoil.unmatched_reports_id_seq', 1, false);

SELECT pg_catalog.setval('counterfoil.webhook_messages_id_seq', 1, false);

ALTER TABLE ONLY counterfoil.address_notices
    ADD CONSTRAINT address_notices_pkey PRIMARY KEY (id);

ALTER TABLE ONLY counterfoil.address_notices
    ADD CONSTRAINT address_notices_provider_notice_id_key UNIQUE (provider, notice_id);

ALTER TABLE ONLY counterfoil.api_keys
    ADD CONSTRAINT api_keys_key_hash_key UNIQUE (key_hash);

ALTER TABLE ONLY counterfoil.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);

ALTER TABLE ONLY counterfoil.attachments
    ADD CONSTRAINT attachments_pkey PRIMARY KEY (event_id, "position");

ALTER TABLE ONLY counterfoil.audit_log
    ADD CONSTRAINT audit_log_pkey PRIMARY KEY (id);

ALTER TABLE ONLY counterfoil.budgets
    ADD CONSTRAINT budgets_pkey PRIMARY KEY (provider, kind);

ALTER TABLE ONLY counterfoil.cancellations
    ADD CONSTRAINT cancellations_pkey PRIMARY KEY (scope, key);

ALTER TABLE ONLY counterfoil.consent_changes
    ADD CONSTRAINT consent_changes_pkey PRIMARY KEY (id);

ALTER TABLE ONLY counterfoil.duties
    ADD CONSTRAINT duties_pkey PRIMARY KEY (name);

ALTER TABLE ONLY counterfoil.erased_addresses
    ADD CONSTRAINT erased_addresses_pkey PRIMARY KEY (address_hash);

ALTER TABLE ONLY counterfoil.event_recipients
    ADD CONSTRAINT event_recipients_pkey PRIMARY KEY (event_id, recipient_id);

ALTER TABLE ONLY counterfoil.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (id);

ALTER TABLE ONLY counterfoil.fragment_sets
    ADD CONSTRAINT fragment_sets_pkey PRIMARY KEY (id);

ALTER TABLE ONLY counterfoil.history
    ADD CONSTRAINT history_pkey PRIMARY KEY (task_id, version);

ALTER TABLE ONLY counterfoil.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (name);

ALTER TABLE ONLY counterfoil.objective_buckets
    ADD CONSTRAINT objective_buckets_pkey PRIMARY KEY (due_at, channel, lane);

ALTER TABLE ONLY counterfoil.pauses
    ADD CONSTRAINT pauses_pkey PRIMARY KEY (scope, key);

ALTER TABLE ONLY counterfoil.pending
    ADD CONSTRAINT pending_pkey PRIMARY KEY (lane, occurred_at, event_id, recipient_id);

ALTER TABLE ONLY counterfoil.provider_states
    ADD CONSTRAINT provider_states_pkey PRIMARY KEY (name);

ALTER TABLE ONLY counterfoil.recipients
    ADD CONSTRAINT recipients_pkey PRIMARY KEY (id);

ALTER TABLE ONLY counterfoil.refusals
    ADD CONSTRAINT refusals_pkey PRIMARY KEY (id);

ALTER TABLE ONLY counterfoil.rollout_rules
    ADD CONSTRAINT rollout_rules_channel_event_type_template_revision_key UNIQUE NULLS NOT DISTINCT (channel, event_type, template_revision);

ALTER TABLE ONLY counterfoil.samples
    ADD CONSTRAINT samples_pkey PRIMARY KEY (step_seconds, slot);

ALTER TABLE ONLY counterfoil.secrets
    ADD CONSTRAINT secrets_pkey PRIMARY KEY (name);

ALTER TABLE ONLY counterfoil.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (token_hash);

ALTER TABLE ONLY counterfoil.sign_in_failures
    ADD CONSTRAINT sign_in_failures_pkey PRIMARY KEY (client);

ALTER TABLE ONLY counterfoil.sms_usage
    ADD CONSTRAINT sms_usage_pkey PRIMARY KEY (key, expires_at);

ALTER TABLE ONLY counterfoil.soft_bounces
    ADD CONSTRAINT soft_bounces_pkey PRIMARY KEY (address_hash, attempt_id);

ALTER TABLE ONLY counterfoil.stripe_payments
    ADD CONSTRAINT stripe_payments_pkey PRIMARY KEY (event_id);

ALTER TABLE ONLY counterfoil.superseded_messages
    ADD CONSTRAINT superseded_messages_pkey PRIMARY KEY (task_id, version);

ALTER TABLE ONLY counterfoil.suppressions
    ADD CONSTRAINT suppressions_address_hash_channel_reason_stream_key UNIQUE (address_hash, channel, reason, stream);

ALTER TABLE ONLY counterfoil.suppressions
    ADD CONSTRAINT suppressions_pkey PRIMARY KEY (id);

ALTER TABLE ONLY counterfoil.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (scope, key, channel, lane, state, reason);

ALTER TABLE ONLY counterfoil.task_states
    ADD CONSTRAINT task_states_pkey PRIMARY KEY (id);

ALTER TABLE ONLY counterfoil.tasks
    ADD CONSTRAINT tasks_event_id_recipient_id_channel_key UNIQUE (event_id, recipient_id, channel);

ALTER TABLE ONLY counterfoil.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);

ALTER TABLE ONLY counterfoil.template_revisions
    ADD CONSTRAINT template_revisions_pkey PRIMARY KEY (type, revision);

ALTER TABLE ONLY counterfoil.unmatched_reports
    ADD CONSTRAINT unmatched_reports_pkey PRIMARY KEY (id);

ALTER TABLE ONLY counterfoil.webhook_holds
    ADD CONSTRAINT webhook_holds_pkey PRIMARY KEY (endpoint);

ALTER TABLE ONLY counterfoil.webhook_messages
    ADD CONSTRAINT webhook_messages_pkey PRIMARY KEY (id);

ALTER TABLE ONLY counterfoil.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);

CREATE INDEX address_notices_by_address ON counterfoil.address_notices USING btree (address_hash);

CREATE UNIQUE INDEX api_keys_live_names ON counterfoil.api_keys USING btree (name) WHERE (revoked_at IS NULL);

CREATE INDEX cancellations_unswept ON counterfoil.cancellations USING btree (at) WHERE (swept_to IS NOT NULL);

CREATE INDEX consent_changes_by_recipient ON counterfoil.consent_changes USING btree (recipient_id, id);

CREATE INDEX events_by_age ON counterfoil.events USING btree (purged, COALESCE(active_at, recorded_at));

CREATE INDEX events_to_purge_early ON counterfoil.events USING btree (id) WHERE purge_early;

CREATE INDEX events_unsealed ON counterfoil.events USING btree (batch) WHERE is_open;

CREATE INDEX history_by_attempt ON counterfoil.history USING btree (attempt_id) WHERE (attempt_id IS NOT NULL);

CREATE INDEX history_by_provider_id ON counterfoil.history USING btree (provider_id) WHERE (provider_id IS NOT NULL);

CREATE INDEX history_incidents ON counterfoil.history USING btree (reason, at) WHERE (reason = ANY (ARRAY['complaint'::text, 'lease_expired'::text, 'poison'::text]));

CREATE INDEX pending_by_age ON counterfoil.pending USING btree (lane, recorded_at);

CREATE INDEX refusals_by_event ON counterfoil.refusals USING btree (event_id);

CREATE INDEX sms_usage_by_expiry ON counterfoil.sms_usage USING btree (expires_at);

CREATE INDEX stripe_payments_due ON counterfoil.stripe_payments USING btree (record_at);

CREATE INDEX superseded_messages_by_address ON counterfoil.superseded_messages USING btree (address_hash);

CREATE INDEX suppressions_by_age ON counterfoil.suppressions USING btree (created_at);

CREATE INDEX task_states_by_standing ON counterfoil.task_states USING btree (counterfoil.standing(reason, state, channel, id));

CREATE INDEX task_states_checks ON counterfoil.task_states USING btree (provider, lane, next_at) WHERE (state = ANY (ARRAY['accepted'::text, 'uncertain'::text]));

CREATE INDEX task_states_due ON counterfoil.task_states USING btree (channel, lane, next_at) WHERE (state = ANY (ARRAY['queued'::text, 'retry_wait'::text]));

CREATE INDEX task_states_expiring ON counterfoil.task_states USING btree (expires_at) WHERE ((state = ANY (ARRAY['queued'::text, 'retry_wait'::text])) AND (expires_at IS NOT NULL));

CREATE INDEX task_states_leased ON counterfoil.task_states USING btree (next_at) WHERE (state = 'in_flight'::text);

CREATE INDEX task_states_parked ON counterfoil.task_states USING btree (batch) WHERE (reason = 'batch_paused'::text);

CREATE INDEX task_states_unconfirmed ON counterfoil.task_states USING btree (channel, lane, waiting_since) WHERE (state = ANY (ARRAY['accepted'::text, 'uncertain'::text]));

CREATE INDEX task_states_unsent ON counterfoil.task_states USING btree (channel, lane, waiting_since) WHERE (state = ANY (ARRAY['queued'::text, 'retry_wait'::text]));

CREATE INDEX tasks_by_address ON counterfoil.tasks USING btree (address_hash) WHERE (address_hash IS NOT NULL);

CREATE INDEX tasks_by_batch ON counterfoil.tasks USING btree (batch, id) WHERE (batch IS NOT NULL);

CREATE INDEX tasks_by_order ON counterfoil.tasks USING btree (order_id) WHERE (order_id IS NOT NULL);

CREATE INDEX tasks_by_recipient ON counterfoil.tasks USING btree (recipient_id, id);

CREATE INDEX tasks_by_tallied_event ON counterfoil.tasks USING btree (event_id, id) WHERE tallied;

CREATE INDEX unmatched_reports_due ON counterfoil.unmatched_reports USING btree (retry_at);

CREATE INDEX webhook_messages_by_address ON counterfoil.webhook_messages USING btree (address_hash) WHERE (address_hash IS NOT NULL);

CREATE INDEX webhook_messages_due ON counterfoil.webhook_messages USING btree (endpoint, next_at);

CREATE TRIGGER history_is_append_only BEFORE UPDATE OF task_id, version, at, state, reason, worker, attempt, attempt_id, provider_id, source, code, actor ON counterfoil.history FOR EACH STATEMENT EXECUTE FUNCTION counterfoil.refuse_rewrite();

CREATE TRIGGER template_revisions_are_immutable BEFORE UPDATE ON counterfoil.template_revisions FOR EACH STATEMENT EXECUTE FUNCTION counterfoil.refuse_rewrite();

