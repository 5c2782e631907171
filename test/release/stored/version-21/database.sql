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

CREATE FUNCTION counterfoil.address_blocks_of(of_tenant text, hashes bytea[]) RETURNS TABLE(reason text, stream text, category text)
    LANGUAGE sql STABLE
    AS $$
  select reason, stream, '' from counterfoil.suppressions_in_force(of_tenant) where address_hash = any(hashes)
  union all
  select 'unsubscribed', '', category from counterfoil.unsubscribes where tenant = of_tenant and address_hash = any(hashes)
$$;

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
end $_$;

CREATE FUNCTION counterfoil.category_of(of_tenant text, of_type text, of_revision integer, has_content boolean, own_category text) RETURNS text
    LANGUAGE sql STABLE
    AS $$
  select coalesce(own_category, case when not has_content then (
    select r.definition ->> 'category' from counterfoil.all_template_revisions r
    where r.tenant in (of_tenant, 'default') and r.type = of_type
      and r.revision = coalesce(of_revision, counterfoil.latest_revision(of_tenant, of_type))
    order by r.tenant = 'default' limit 1) end, 'receipt')
$$;

CREATE FUNCTION counterfoil.content_hash(event jsonb) RETURNS bytea
    LANGUAGE plpgsql IMMUTABLE
    AS $$
declare
  written text := event::text;
begin
  if written ~ '\.[0-9]*0[,}\]]' then
    written := regexp_replace(written, '("(?:[^"\\]|\\.)*")|(\.[0-9]*[1-9])0*|\.0+', '\1\2', 'g');
  end if;
  return sha256(convert_to(written, 'UTF8'));
end $$;

CREATE FUNCTION counterfoil.content_problem(content jsonb) RETURNS text[]
    LANGUAGE plpgsql IMMUTABLE
    AS $$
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

CREATE PROCEDURE counterfoil.create_tenant_view(IN name text)
    LANGUAGE plpgsql
    AS $$
begin
  execute format('create or replace view counterfoil.%I as
    select * from counterfoil.%I where tenant = counterfoil.tenant() with check option', name, 'all_' || name);
end $$;

CREATE FUNCTION counterfoil.display_headers_problem(headers jsonb) RETURNS text[]
    LANGUAGE plpgsql IMMUTABLE
    AS $$
declare
  name text;
begin
  if headers = '[]' then
    return null;
  elsif jsonb_typeof(headers) <> 'object'
    or counterfoil.unknown_field(headers, '{To,Cc,List-Unsubscribe,List-Unsubscribe-Post}') is not null then
    return array['email.displayHeaders', 'must be an object with any of To, Cc, List-Unsubscribe and List-Unsubscribe-Post'];
  end if;
  select min(key) into name from jsonb_each(headers)
  where jsonb_typeof(value) <> 'string' or value #>> '{}' ~ '[\x01-\x1f\x7f]'
    or octet_length(value #>> '{}') > case when key in ('To', 'Cc') then 20000 else 2000 end;
  return case when name is not null then array['email.displayHeaders.' || name,
    'must be a string with no control character, of at most 20,000 bytes for To and Cc and 2,000 otherwise'] end;
end $$;

CREATE PROCEDURE counterfoil.divide_by_tenant(IN name text)
    LANGUAGE plpgsql
    AS $$
begin
  execute format('alter table counterfoil.%I add column tenant text collate "C" not null default counterfoil.tenant()', name);
  execute format('alter table counterfoil.%I rename to %I', name, 'all_' || name);
  call counterfoil.create_tenant_view(name);
end $$;

CREATE FUNCTION counterfoil.due_digests() RETURNS text[]
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
begin
  return array(
    select 'sweep:digests' from counterfoil.all_open_digests where due_at <= counterfoil.now() order by due_at limit 1);
end $$;

CREATE FUNCTION counterfoil.due_lanes(wanted_channel text) RETURNS text[]
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
declare
  since timestamptz := counterfoil.queue_floor();
begin
  return array(
    select lanes.lane from (values ('transactional'), ('bulk')) lanes (lane), lateral (
      select from counterfoil.all_task_states s
      where s.state in ('queued', 'retry_wait') and s.channel = wanted_channel and s.lane = lanes.lane
        and s.next_at between since and counterfoil.now()
      order by s.next_at limit 1) head);
end $$;

CREATE FUNCTION counterfoil.due_sweeps(email_horizon double precision, sms_horizon double precision) RETURNS text[]
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
begin
  return array(
    with queues as (
      select channel, lane, counterfoil.now() - horizon * interval '1 millisecond' as overdue_before
      from (values ('email', email_horizon), ('sms', sms_horizon)) channels (channel, horizon),
        (values ('transactional'), ('bulk')) lanes (lane))
    (select 'sweep:leases' from counterfoil.all_task_states
      where state = 'in_flight' and next_at between counterfoil.queue_floor() and counterfoil.now() order by next_at limit 1)
    union all
    (select 'sweep:expiry' from counterfoil.all_task_states
      where state in ('queued', 'retry_wait') and expires_at <= counterfoil.now() order by expires_at limit 1)
    union all
    select 'sweep:horizon' from queues, lateral (
      (select from counterfoil.all_task_states s
        where s.state in ('queued', 'retry_wait') and s.channel = queues.channel and s.lane = queues.lane
          and s.waiting_since <= overdue_before order by s.waiting_since limit 1)
      union all
      (select from counterfoil.all_task_states s
        where s.state in ('accepted', 'uncertain') and s.channel = queues.channel and s.lane = queues.lane
          and s.waiting_since <= overdue_before order by s.waiting_since limit 1)) head
    union all
    (select 'sweep:cancellations' from counterfoil.all_cancellations where swept_to is not null limit 1)
    union all
    (select 'sweep:resumed' from counterfoil.resumed_batches limit 1)
    union all
    (select 'sweep:unmatched' from counterfoil.unmatched_reports where retry_at <= counterfoil.now() limit 1)
    union all
    (select 'sweep:stripe' from counterfoil.stripe_payments where record_at <= counterfoil.now() limit 1)
    union all
    (select 'sweep:tallies' from counterfoil.tally_deltas limit 1));
end $$;

CREATE FUNCTION counterfoil.due_tenants(wanted_channel text, wanted_lane text, wanted_essential boolean) RETURNS json
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
declare
  began timestamptz := clock_timestamp();
  moment timestamptz := counterfoil.now();
  since timestamptz := counterfoil.queue_floor();
  ids text[];
  seen integer;
begin
  select array_agg(distinct tenant order by tenant) filter (where essential = wanted_essential), count(*) into ids, seen
  from (
    select tenant, essential from counterfoil.all_task_states
    where state in ('queued', 'retry_wait') and channel = wanted_channel and lane = wanted_lane and next_at between since and moment
    order by next_at limit 100) head;
  if seen = 100 then
    ids := array(
      with recursive due (tenant) as (
        select '' collate "C"
        union all
        select (
          select s.tenant from counterfoil.all_task_states s
          where s.closed_at is null and s.state not in ('in_flight', 'accepted', 'uncertain') and s.channel = wanted_channel
            and s.lane = wanted_lane and s.essential = wanted_essential and s.tenant > due.tenant
            and s.next_at between since and moment
          order by s.tenant, s.next_at limit 1)
        from due where tenant is not null)
      select tenant from due where tenant > '');
  end if;
  return counterfoil.tenant_list(wanted_channel, ids, began);
end $$;

CREATE FUNCTION counterfoil.due_work(providers text[]) RETURNS text[]
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
declare
  since timestamptz := counterfoil.queue_floor();
begin
  return array(
    with lanes (lane) as (values ('transactional'), ('bulk'))
    select 'expand:' || lane from lanes,
      lateral (
        select from counterfoil.all_pending p where p.lane = lanes.lane and p.recorded_at >= since
        order by p.recorded_at limit 1) head
    union all
    select 'dispatch:' || channel from unnest('{email,sms}'::text[]) channel where counterfoil.due_lanes(channel) <> '{}'
    union all
    select 'confirm:' || name from unnest(providers) name, lanes,
      lateral (
        select from counterfoil.all_task_states s
        where s.state in ('accepted', 'uncertain') and s.provider = name and s.lane = lanes.lane
          and s.next_at between since and counterfoil.now()
        order by s.next_at limit 1) head);
end $$;

CREATE FUNCTION counterfoil.earliest_work(providers text[], since timestamp with time zone, OUT at timestamp with time zone, OUT took interval) RETURNS record
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
declare
  began timestamptz := clock_timestamp();
begin
  with lanes (lane) as (values ('transactional'), ('bulk'))
  select min(head.at) into at from (
    -- Expansion goes by when an event occurred, so a backdated one lowers the floor once it has waited longest.
    select least(recorded_at, occurred_at) as at from lanes, lateral (
      select recorded_at, occurred_at from counterfoil.all_pending p
      where p.lane = lanes.lane and p.recorded_at >= since order by p.recorded_at limit 1) pending
    union all
    select next_at from lanes, unnest('{email,sms}'::text[]) channels (channel), lateral (
      select next_at from counterfoil.all_task_states s
      where s.state in ('queued', 'retry_wait') and s.channel = channels.channel and s.lane = lanes.lane and s.next_at >= since
      order by s.next_at limit 1) unsent
    union all
    (select next_at from counterfoil.all_task_states where state = 'in_flight' and next_at >= since order by next_at limit 1)
    union all
    select next_at from lanes, unnest(providers) name, lateral (
      select next_at from counterfoil.all_task_states s
      where s.state in ('accepted', 'uncertain') and s.provider = name and s.lane = lanes.lane and s.next_at >= since
      order by s.next_at limit 1) unconfirmed) head;
  took := clock_timestamp() - began;
end $$;

CREATE FUNCTION counterfoil.email_problem(email jsonb) RETURNS text[]
    LANGUAGE plpgsql IMMUTABLE
    AS $$
declare
  name text;
begin
  if email = '[]' then
    return null;
  elsif jsonb_typeof(email) <> 'object' then
    return array['email', 'must be an object with any of from, replyTo, cc, bcc, headers and displayHeaders'];
  end if;
  name := counterfoil.unknown_field(email, '{from,replyTo,cc,bcc,headers,displayHeaders}');
  if name is not null then
    return array['email.' || name, 'is not one of from, replyTo, cc, bcc, headers and displayHeaders'];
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
  return coalesce(
    case when counterfoil.is_given(email -> 'headers') then counterfoil.headers_problem(email -> 'headers') end,
    case when counterfoil.is_given(email -> 'displayHeaders')
      then counterfoil.display_headers_problem(email -> 'displayHeaders') end);
end $$;

CREATE FUNCTION counterfoil.essential_pending_tenants(wanted_lane text, after_tenant text, most integer) RETURNS text[]
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
begin
  return array(
    with recursive waiting (tenant) as (
      (select tenant from counterfoil.all_pending where essential and lane = wanted_lane order by tenant limit 1)
      union all
      select (
        select tenant from counterfoil.all_pending where essential and lane = wanted_lane and tenant > waiting.tenant
        order by tenant limit 1)
      from waiting where tenant is not null)
    select tenant from waiting where tenant is not null order by tenant <= after_tenant, tenant limit most);
end $$;

CREATE FUNCTION counterfoil.event_hash(event jsonb) RETURNS bytea
    LANGUAGE sql IMMUTABLE
    AS $$
  select counterfoil.content_hash(
    case when event ?| '{tenant,traceparent}' then event - '{tenant,traceparent}'::text[] else event end)
$$;

CREATE FUNCTION counterfoil.event_problem(event jsonb) RETURNS text[]
    LANGUAGE plpgsql STABLE
    AS $$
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

  -- A traceparent is never a reason to refuse an event, whatever it holds.
  if event ? 'traceparent' then
    event := event - 'traceparent';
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

CREATE FUNCTION counterfoil.tenant() RETURNS text
    LANGUAGE sql STABLE
    AS $$
  select case current_setting('counterfoil.tenant', true)
    when '*' then counterfoil.no_tenant_named()
    else coalesce(nullif(current_setting('counterfoil.tenant', true), ''), 'default') end
$$;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE counterfoil.all_events (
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
    tenant text DEFAULT counterfoil.tenant() NOT NULL COLLATE pg_catalog."C",
    brand text COLLATE pg_catalog."C",
    email jsonb,
    content jsonb,
    category text,
    traceparent text,
    CONSTRAINT events_purged_check CHECK ((purged = ANY (ARRAY['nothing'::text, 'content'::text, 'history'::text])))
);

CREATE FUNCTION counterfoil.event_row(body jsonb, moment timestamp with time zone, in_rollout boolean) RETURNS SETOF counterfoil.all_events
    LANGUAGE sql STABLE
    AS $$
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
    body ->> 'category', counterfoil.stored_traceparent(body ->> 'traceparent')
  from (
    -- With content of its own, an event's type is only a label.
    select case when not counterfoil.is_given(body -> 'content') then coalesce(max(revision), (
        select max(revision) from counterfoil.all_template_revisions where tenant = 'default' and type = body ->> 'type'))
      end as revision,
      coalesce(body -> 'open' = 'true', false) or body -> 'recipients' -> 100 is not null as is_large
    from counterfoil.all_template_revisions where tenant = counterfoil.tenant_of(body) and type = body ->> 'type') derived
$$;

CREATE FUNCTION counterfoil.from_ms(ms double precision) RETURNS timestamp with time zone
    LANGUAGE sql IMMUTABLE
    AS $$ select to_timestamp(ms / 1000) $$;

CREATE FUNCTION counterfoil.headers_problem(headers jsonb) RETURNS text[]
    LANGUAGE plpgsql IMMUTABLE
    AS $_$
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
end $_$;

CREATE FUNCTION counterfoil.held_queues(wanted_channel text) RETURNS json
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
begin
  return (
    with recursive heads as (
      (select category, lane, attempts from counterfoil.held_tasks
        where channel = wanted_channel and own_from = '' order by category, lane, tenant, attempts limit 1)
      union all
      select following.* from heads, lateral (
        select h.category, h.lane, h.attempts from counterfoil.held_tasks h
        where h.channel = wanted_channel and h.own_from = '' and (h.category, h.lane) > (heads.category, heads.lane)
        order by h.category, h.lane, h.tenant, h.attempts limit 1) following)
    select coalesce(json_agg(json_build_object('category', category, 'lane', lane, 'fewestAttempts', attempts)), '[]')
    from heads);
end $$;

CREATE FUNCTION counterfoil.held_tenants(wanted_channel text, wanted_from text, wanted_category text, wanted_lane text) RETURNS json
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
declare
  began timestamptz := clock_timestamp();
begin
  return counterfoil.tenant_list(wanted_channel, array(
    with recursive held (tenant) as (
      select '' collate "C"
      union all
      select (
        select h.tenant from counterfoil.held_tasks h
        where h.channel = wanted_channel and h.own_from = wanted_from and h.category = wanted_category and h.lane = wanted_lane
          and h.tenant > held.tenant
        order by h.tenant limit 1)
      from held where tenant is not null)
    select tenant from held where tenant > ''), began);
end $$;

CREATE FUNCTION counterfoil.in_client_encoding(verdict jsonb) RETURNS jsonb
    LANGUAGE plpgsql STABLE
    AS $$
begin
  perform convert_to(verdict::text, pg_client_encoding());
  return verdict;
exception when untranslatable_character then
  return regexp_replace(verdict::text, '[^ -~]', '?', 'g')::jsonb;
end $$;

CREATE FUNCTION counterfoil.is_channel_list(value jsonb) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$
  select jsonb_typeof(value) = 'array' and value <@ '["email", "sms"]'
$$;

CREATE FUNCTION counterfoil.is_essential(of_tenant text, of_type text, of_revision integer, has_content boolean, own_category text) RETURNS boolean
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    AS $$
declare
  names text[] := array(select name from counterfoil.essential_categories);
begin
  if has_content then
    return coalesce(own_category, 'receipt') = any(names);
  end if;
  return coalesce((
    select coalesce(r.definition ->> 'category', 'receipt') = any(names) from counterfoil.all_template_revisions r
    where r.tenant in (of_tenant, 'default') and r.type = of_type and r.revision = of_revision
    order by r.tenant = 'default' limit 1), false);
end $$;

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

CREATE FUNCTION counterfoil.key_of_unstorable(event text) RETURNS jsonb
    LANGUAGE plpgsql IMMUTABLE
    AS $$
declare
  parsed jsonb;
begin
  -- An id that is itself at fault gains a control character, and so counts as none.
  parsed := regexp_replace(event, '\\u(0000|d[89a-f]..)', '\\u0001', 'gi')::jsonb;
  return jsonb_build_object('tenant', parsed -> 'tenant', 'id', parsed -> 'id');
exception when data_exception or program_limit_exceeded then
  return null;
end $$;

CREATE FUNCTION counterfoil.latest_revision(of_tenant text, of_type text) RETURNS integer
    LANGUAGE sql STABLE
    AS $$
  select coalesce(
    (select max(revision) from counterfoil.all_template_revisions where tenant = of_tenant and type = of_type),
    (select max(revision) from counterfoil.all_template_revisions where tenant = 'default' and type = of_type))
$$;

CREATE FUNCTION counterfoil.message_problem(event jsonb) RETURNS text[]
    LANGUAGE plpgsql IMMUTABLE
    AS $_$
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
end $_$;

CREATE FUNCTION counterfoil.move_queue_floor(providers text[], slow interval) RETURNS void
    LANGUAGE plpgsql
    AS $$
declare
  known counterfoil.queue_floors;
  is_full_search boolean;
  earliest record;
begin
  if not pg_try_advisory_xact_lock('counterfoil.queue_floors'::regclass::oid::int, 0) then
    return;
  end if;
  select * into known from counterfoil.queue_floors;
  is_full_search := known.at is null or known.full_search_at <= clock_timestamp();
  earliest := counterfoil.earliest_work(providers, case when is_full_search then '-infinity' else known.at end);
  -- A search also clears away the index entries that no snapshot needs, so only a second slow one shows that they stay.
  if known.at is null and earliest.took > slow then
    earliest := counterfoil.earliest_work(providers, '-infinity');
  end if;
  if is_full_search and earliest.took <= slow then
    if known.at is not null then
      delete from counterfoil.queue_floors;
    end if;
    return;
  end if;
  -- Full searches get a thirtieth of the time. The margin below now is for transactions that are about to commit.
  insert into counterfoil.queue_floors (at, full_search_at, expires_at)
  values (least(earliest.at, counterfoil.now() - interval '2 seconds'),
    case when is_full_search then clock_timestamp() + least(earliest.took * 30, interval '15 seconds') else known.full_search_at end,
    clock_timestamp() + interval '5 seconds')
  on conflict (only_row) do update set at = excluded.at, full_search_at = excluded.full_search_at, expires_at = excluded.expires_at;
end $$;

CREATE FUNCTION counterfoil.never_texts_from(of_tenant text, number text) RETURNS boolean
    LANGUAGE plpgsql STABLE
    AS $$
begin
  return of_tenant <> 'default' and (
    select coalesce(bool_or(id = 'default'), false)
      and bool_and(coalesce(granted_sms_from = fields ->> 'smsFrom' and granted_sms_from <> number, false))
    from counterfoil.all_brands where tenant = of_tenant);
end $$;

CREATE FUNCTION counterfoil.no_tenant_named() RETURNS text
    LANGUAGE plpgsql STABLE
    AS $$
begin
  raise exception 'This statement uses a tenant''s data without naming the tenant';
end $$;

CREATE FUNCTION counterfoil.normalize_data(owner jsonb) RETURNS jsonb
    LANGUAGE sql IMMUTABLE
    AS $$
  select case when owner -> 'data' = '[]' then owner || '{"data": {}}' else owner end
$$;

CREATE FUNCTION counterfoil.normalize_events(events jsonb) RETURNS jsonb
    LANGUAGE sql IMMUTABLE
    AS $_$
  select case
    when events @? 'strict $[*] ? (@.data.type() == "array"
      || exists(@.recipients[*] ? (@.id.type() == "number" || @.data.type() == "array")))' then (
      select jsonb_agg(counterfoil.normalize_data(case
        when event -> 'recipients' is null then event
        else event || jsonb_build_object('recipients', counterfoil.normalize_recipients(event -> 'recipients')) end) order by n)
      from jsonb_array_elements(events) with ordinality as listed (event, n))
    else events end
$_$;

CREATE FUNCTION counterfoil.normalize_recipients(recipients jsonb) RETURNS jsonb
    LANGUAGE sql IMMUTABLE
    AS $_$
  select case
    when recipients @? 'strict $[*] ? (@.id.type() == "number" || @.data.type() == "array")' then (
      select jsonb_agg(counterfoil.normalize_data(case
        when recipient @? 'strict $.id ? (@ == @.floor() && @.abs() <= 9007199254740991)'
        then recipient || jsonb_build_object('id', trunc((recipient -> 'id')::numeric)::text)
        else recipient end) order by n)
      from jsonb_array_elements(recipients) with ordinality as listed (recipient, n))
    else recipients end
$_$;

CREATE FUNCTION counterfoil.now() RETURNS timestamp with time zone
    LANGUAGE sql STABLE
    AS $$ select date_trunc('milliseconds', statement_timestamp()) $$;

CREATE FUNCTION counterfoil.other_spelling_hash(address text) RETURNS bytea
    LANGUAGE sql STABLE
    AS $_$
  select sha256(convert_to(case
    when address not like '+5%' then null
    when address ~ '^[+]549[1-3][0-9]{9}$' then '+54' || substr(address, 5)
    when address ~ '^[+]54[1-3][0-9]{9}$' then '+549' || substr(address, 4)
    when address ~ '^[+]55[0-9]{2}9[6-9][0-9]{7}$' then left(address, 5) || substr(address, 7)
    when address ~ '^[+]55[0-9]{2}[6-9][0-9]{7}$' then left(address, 5) || '9' || substr(address, 6)
  end, 'UTF8'))
$_$;

CREATE FUNCTION counterfoil.own_held_queues(wanted_channel text, after text[], most integer) RETURNS json
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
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

CREATE FUNCTION counterfoil.pending_tenants(wanted_lane text, after_tenant text, most integer) RETURNS text[]
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
declare
  since timestamptz := counterfoil.queue_floor();
  others text[];
begin
  others := array(
    with recursive later (tenant) as (
      select after_tenant collate "C"
      union all
      select (
        select p.tenant from counterfoil.all_pending p
        where p.lane = wanted_lane and p.tenant <> 'default' and p.tenant > later.tenant and p.occurred_at >= since
        order by p.tenant limit 1)
      from later where tenant is not null
    ), earlier (tenant) as (
      select '' collate "C"
      union all
      select (
        select p.tenant from counterfoil.all_pending p
        where p.lane = wanted_lane and p.tenant <> 'default' and p.tenant > earlier.tenant and p.occurred_at >= since
        order by p.tenant limit 1)
      from earlier where tenant < after_tenant)
    select tenant from later where tenant > after_tenant
    union all
    select tenant from earlier where tenant > '' and tenant <= after_tenant
    limit most);
  if others = '{}' then
    return '{default}';
  end if;
  return array(
    select tenant from (
      select unnest(others) collate "C" as tenant
      union all
      (select tenant from counterfoil.all_pending where tenant = 'default' and lane = wanted_lane and occurred_at >= since
        order by occurred_at limit 1)
    ) waiting order by tenant <= after_tenant, tenant limit most);
end $$;

CREATE FUNCTION counterfoil.probe_recording() RETURNS void
    LANGUAGE plpgsql
    AS $$
begin
  perform counterfoil.store_events(jsonb_build_array(jsonb_build_object(
    'tenant', 'default', 'id', gen_random_uuid(), 'type', 'readiness', 'recipients', '[{"id": "readiness"}]'::jsonb)));
  raise sqlstate 'CF001';
exception when sqlstate 'CF001' then
  return;
end $$;

CREATE FUNCTION counterfoil.queue_floor() RETURNS timestamp with time zone
    LANGUAGE plpgsql STABLE
    SET jit TO 'off'
    AS $$
begin
  return coalesce((select at from counterfoil.queue_floors where expires_at > statement_timestamp()), '-infinity');
end $$;

CREATE FUNCTION counterfoil.read_only_verdict(event jsonb) RETURNS jsonb
    LANGUAGE sql IMMUTABLE
    AS $$
  select jsonb_build_object('id', case when counterfoil.is_identifier(event -> 'id') then event ->> 'id' end,
    'status', 'invalid', 'field', 'transaction', 'problem', 'is read-only, so nothing can be recorded in it',
    'senders', counterfoil.senders(null))
$$;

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
    SET standard_conforming_strings TO 'on'
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
begin
  return counterfoil.record_for_checkout(event, false, null);
end $$;

CREATE FUNCTION counterfoil.record_event(event text) RETURNS jsonb
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET standard_conforming_strings TO 'on'
    AS $$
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

CREATE FUNCTION counterfoil.record_events(events jsonb) RETURNS jsonb
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'pg_catalog', 'pg_temp'
    SET standard_conforming_strings TO 'on'
    AS $$
begin
  return counterfoil.record_for_checkout(events, true, null);
end $$;

CREATE FUNCTION counterfoil.record_events_or_give_way(events jsonb) RETURNS jsonb
    LANGUAGE plpgsql
    SET lock_timeout TO '50ms'
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    AS $$
declare
  verdict jsonb := case when events -> 1 is null then counterfoil.store_usual_event(events -> 0) end;
begin
  return case when verdict is null then counterfoil.try_events(events) else jsonb_build_array(verdict) end;
end $$;

CREATE FUNCTION counterfoil.record_for_checkout(given jsonb, is_list boolean, problem text[]) RETURNS jsonb
    LANGUAGE plpgsql
    AS $$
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

CREATE FUNCTION counterfoil.refuse_event(event_id text, status text, problem text[], shadow_channels text[]) RETURNS jsonb
    LANGUAGE plpgsql
    AS $$
begin
  insert into counterfoil.refusals (at, event_id, status, field, problem)
  values (counterfoil.now(), event_id, status, problem[1], problem[2]);
  return jsonb_build_object('id', event_id, 'status', status, 'field', problem[1], 'problem', problem[2],
    'senders', counterfoil.senders(shadow_channels));
end $$;

CREATE FUNCTION counterfoil.refuse_event(tenant text, event_id text, status text, problem text[], shadow_channels text[]) RETURNS jsonb
    LANGUAGE plpgsql
    AS $$
begin
  insert into counterfoil.all_refusals (tenant, at, event_id, status, field, problem)
  values (tenant, counterfoil.now(), event_id, status, problem[1], problem[2]);
  return jsonb_build_object('id', event_id, 'status', status, 'field', problem[1], 'problem', problem[2],
    'senders', counterfoil.senders(shadow_channels));
end $$;

CREATE FUNCTION counterfoil.refuse_invalid(event jsonb, problem text[]) RETURNS jsonb
    LANGUAGE plpgsql
    AS $$
declare
  id text := case when counterfoil.is_identifier(event -> 'id') then event ->> 'id' end;
begin
  if problem[1] = 'tenant' or counterfoil.tenant_problem(event) is not null then
    return counterfoil.refuse_event(counterfoil.tenant(), id, 'invalid', problem, null);
  end if;
  return counterfoil.refuse_event(counterfoil.tenant_of(event), id, 'invalid', problem,
    (counterfoil.stored_event(counterfoil.tenant_of(event), id)).shadow_channels);
end $$;

CREATE FUNCTION counterfoil.refuse_old_process() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
  raise exception 'The database is newer than this version of Counterfoil, so this process has stopped sending. Upgrade Counterfoil.';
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

CREATE FUNCTION counterfoil.store_events(events jsonb) RETURNS jsonb
    LANGUAGE plpgsql
    SET plan_cache_mode TO 'force_generic_plan'
    SET enable_seqscan TO 'off'
    SET enable_hashagg TO 'off'
    SET jit TO 'off'
    AS $$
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

CREATE FUNCTION counterfoil.store_usual_event(event jsonb) RETURNS jsonb
    LANGUAGE plpgsql
    AS $$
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

CREATE FUNCTION counterfoil.stored_email(email jsonb) RETURNS jsonb
    LANGUAGE plpgsql IMMUTABLE STRICT
    AS $$
begin
  return nullif(jsonb_strip_nulls(jsonb_build_object(
    'from', email -> 'from', 'replyTo', email -> 'replyTo',
    'cc', nullif('[]' || nullif(email -> 'cc', 'null'), '[]'), 'bcc', nullif('[]' || nullif(email -> 'bcc', 'null'), '[]'),
    'headers', nullif(nullif(email -> 'headers', '[]'), '{}'),
    'displayHeaders', nullif(nullif(email -> 'displayHeaders', '[]'), '{}'))), '{}');
end $$;

CREATE FUNCTION counterfoil.stored_event(wanted_tenant text, wanted_id text, OUT content_hash bytea, OUT shadow_channels text[]) RETURNS record
    LANGUAGE plpgsql
    SET lock_timeout TO '100ms'
    AS $$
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

CREATE FUNCTION counterfoil.stored_traceparent(given text) RETURNS text
    LANGUAGE sql IMMUTABLE
    AS $$
  select case
    when length(given) >= 55 and given like '__-%' and translate(left(given, 56), '0123456789abcdef-', '') = '' then left(given, 56)
    when given <> '' then 'malformed' end
$$;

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
    expires_at timestamp with time zone,
    tenant text DEFAULT counterfoil.tenant() NOT NULL COLLATE pg_catalog."C",
    noted_by text COLLATE pg_catalog."C",
    sender text
);

CREATE FUNCTION counterfoil.suppressions_in_force(of_tenant text) RETURNS SETOF counterfoil.suppressions
    LANGUAGE sql STABLE
    AS $$
  select * from counterfoil.suppressions
  where (expires_at is null or expires_at > counterfoil.now())
    -- As a case, this cannot use the index by tenant, which would read every shared row to find one address.
    and case tenant
      when '*' then sender is null or not counterfoil.never_texts_from(of_tenant, sender)
      else tenant = of_tenant end
$$;

CREATE TABLE counterfoil.all_task_states (
    id bigint NOT NULL,
    next_at timestamp with time zone,
    due_at timestamp with time zone,
    waiting_since timestamp with time zone,
    expires_at timestamp with time zone,
    closed_at timestamp with time zone,
    fallback_task_id bigint,
    version integer NOT NULL,
    round_start integer NOT NULL,
    attempt_count integer NOT NULL,
    met_objective boolean NOT NULL,
    possible_duplicate boolean NOT NULL,
    essential boolean DEFAULT false NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    channel text NOT NULL COLLATE pg_catalog."C",
    lane text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL COLLATE pg_catalog."C",
    provider text COLLATE pg_catalog."C",
    batch text COLLATE pg_catalog."C",
    tallied_event text COLLATE pg_catalog."C",
    withdrawn text,
    attempt_id uuid,
    attempt_started_at timestamp with time zone,
    attempt_accepted_at timestamp with time zone,
    attempt_last_report_at timestamp with time zone,
    attempt_lease_ended_at timestamp with time zone,
    attempt_checks integer,
    attempt_empty_look_ups integer,
    attempt_crashed boolean,
    attempt_provider text,
    attempt_worker text,
    attempt_from text,
    attempt_reply_to text,
    attempt_stream text,
    attempt_status text,
    attempt_reason text,
    attempt_class text,
    attempt_provider_id text COLLATE pg_catalog."C",
    attempt_reports jsonb,
    earlier_attempts jsonb,
    sensitive boolean DEFAULT false NOT NULL,
    digest_size integer
);

CREATE FUNCTION counterfoil.tasks_with_reason(tenant text, reason text, state text, channel text, first bigint, before bigint) RETURNS SETOF counterfoil.all_task_states
    LANGUAGE sql STABLE
    AS $_$
  (select * from counterfoil.all_task_states s
    where s.reason not in ('leased', 'accepted') and (s.tenant, s.reason, s.state, s.channel) = ($1, $2, $3, $4)
      and s.id + 0 >= first and s.id + 0 < coalesce(before, 9223372036854775807)
    order by s.id + 0 desc)
  union all
  (select * from (
      select * from counterfoil.all_task_states s where $2 = 'leased' and s.state = 'in_flight'
      union all
      select * from counterfoil.all_task_states s where $2 = 'accepted' and s.state in ('accepted', 'uncertain') and s.channel = $4
      offset 0) s
    where (s.tenant, s.reason, s.state, s.channel) = ($1, $2, $3, $4) and s.id >= first and coalesce(s.id < before, true)
    order by s.id desc)
$_$;

CREATE FUNCTION counterfoil.tenant_limits(wanted_channel text, ids text[]) RETURNS json
    LANGUAGE plpgsql STABLE
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET enable_sort TO 'off'
    SET jit TO 'off'
    SET plan_cache_mode TO 'force_generic_plan'
    AS $$
begin
  return (
    select coalesce(json_object_agg(id, json_build_object('providers', providers, 'ratePerSecond', rate, 'paused', paused)), '{}')
    from (
      select wanted.id, nullif(nullif(t.providers -> wanted_channel, 'null'), '[]') as providers, t.rate_per_second as rate,
        t.id is null or t.erasing_since is not null or (
          select true from counterfoil.pauses p where p.tenant = wanted.id and p.scope = 'tenant' and p.key = wanted.id
        ) is not null as paused
      from unnest(ids) as wanted (id)
      left join lateral (select * from counterfoil.tenants where id = wanted.id offset 0) t on true offset 0) known
    where providers is not null or rate is not null or paused);
end $$;

CREATE FUNCTION counterfoil.tenant_list(channel text, ids text[], began timestamp with time zone) RETURNS json
    LANGUAGE plpgsql
    AS $$
begin
  return case when cardinality(ids) > 0 then json_build_object('ids', ids, 'limits', counterfoil.tenant_limits(channel, ids),
    'tookMs', date_part('epoch', clock_timestamp() - began) * 1000) end;
end $$;

CREATE FUNCTION counterfoil.tenant_of(event jsonb) RETURNS text
    LANGUAGE sql STABLE
    AS $$
  select coalesce(event ->> 'tenant', counterfoil.tenant())
$$;

CREATE FUNCTION counterfoil.tenant_problem(event jsonb) RETURNS text[]
    LANGUAGE plpgsql STABLE
    AS $$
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

CREATE FUNCTION counterfoil.to_ms(moment timestamp with time zone) RETURNS double precision
    LANGUAGE sql STABLE
    AS $$ select round(date_part('epoch', moment) * 1000) $$;

CREATE FUNCTION counterfoil.try_event(event jsonb) RETURNS jsonb
    LANGUAGE plpgsql
    AS $$
begin
  return counterfoil.store_events(jsonb_build_array(event)) -> 0;
exception when data_exception or program_limit_exceeded then
  return counterfoil.refuse_invalid(event, array['event', 'is beyond what Postgres can store (SQLSTATE ' || sqlstate || ')']);
end $$;

CREATE FUNCTION counterfoil.try_events(events jsonb) RETURNS jsonb
    LANGUAGE plpgsql
    AS $$
begin
  return counterfoil.store_events(events);
exception when data_exception or program_limit_exceeded then
  return (
    select jsonb_agg(counterfoil.try_event(event) order by n)
    from jsonb_array_elements(events) with ordinality as listed (event, n));
end $$;

CREATE FUNCTION counterfoil.unknown_field(object jsonb, known text[]) RETURNS text
    LANGUAGE sql IMMUTABLE
    AS $$
  select left(min(key), 60) from jsonb_object_keys(object - known) key
$$;

CREATE TABLE counterfoil.erased_addresses (
    address_hash bytea NOT NULL,
    tenant text DEFAULT counterfoil.tenant() NOT NULL COLLATE pg_catalog."C"
);

CREATE VIEW counterfoil.active_suppressions AS
 SELECT s.id,
    s.address_hash,
    s.channel,
    s.reason,
    s.stream,
        CASE
            WHEN (ownership.is_own OR (NOT (EXISTS ( SELECT
               FROM counterfoil.erased_addresses erased
              WHERE ((erased.address_hash = s.address_hash) AND (erased.tenant = counterfoil.tenant())))))) THEN s.address
            ELSE NULL::text
        END AS address,
        CASE
            WHEN ownership.is_own THEN s.note
            ELSE NULL::text
        END AS note,
        CASE
            WHEN (ownership.is_own OR (s.source ~~ 'provider:%'::text)) THEN s.source
            ELSE 'installation'::text
        END AS source,
    s.created_at,
    s.expires_at,
    s.tenant
   FROM counterfoil.suppressions_in_force(counterfoil.tenant()) s(id, address_hash, channel, reason, stream, address, note, source, created_at, expires_at, tenant, noted_by, sender),
    LATERAL ( SELECT ((s.tenant <> '*'::text) OR (s.noted_by = counterfoil.tenant())) AS is_own) ownership
  WHERE ((s.tenant <> '*'::text) OR (NOT (EXISTS ( SELECT
           FROM counterfoil.suppressions_in_force(counterfoil.tenant()) own(id, address_hash, channel, reason, stream, address, note, source, created_at, expires_at, tenant, noted_by, sender)
          WHERE (((own.address_hash = s.address_hash) AND (own.channel = s.channel) AND (own.reason = s.reason) AND (own.stream = s.stream)) AND (own.tenant <> '*'::text))))));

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

CREATE TABLE counterfoil.alert_destinations (
    name text NOT NULL COLLATE pg_catalog."C",
    target text NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    failing_since timestamp with time zone,
    last_error text,
    last_success_at timestamp with time zone,
    used_at timestamp with time zone NOT NULL
);

CREATE TABLE counterfoil.alert_messages (
    id bigint NOT NULL,
    destination text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    message jsonb NOT NULL,
    created_at timestamp with time zone NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    next_at timestamp with time zone
);

ALTER TABLE counterfoil.alert_messages ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME counterfoil.alert_messages_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE counterfoil.alert_silences (
    code text NOT NULL COLLATE pg_catalog."C",
    until timestamp with time zone NOT NULL,
    actor text NOT NULL,
    reason text
);

CREATE TABLE counterfoil.alerts (
    destination text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    state jsonb NOT NULL
);

CREATE TABLE counterfoil.all_attachments (
    event_id text NOT NULL COLLATE pg_catalog."C",
    "position" smallint NOT NULL,
    filename text NOT NULL,
    content_type text NOT NULL,
    sha256 bytea NOT NULL,
    content bytea NOT NULL,
    content_id text,
    tenant text DEFAULT counterfoil.tenant() NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE counterfoil.all_audit_log (
    id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    action text NOT NULL,
    key_name text NOT NULL,
    approved_by text,
    reason text,
    event_id text COLLATE pg_catalog."C",
    recipient_id text COLLATE pg_catalog."C",
    details jsonb NOT NULL,
    tenant text DEFAULT counterfoil.tenant() NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE counterfoil.all_brands (
    tenant text DEFAULT counterfoil.tenant() NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    fields jsonb NOT NULL,
    granted_domain text,
    granted_sms_from text,
    updated_at timestamp with time zone NOT NULL
);

CREATE TABLE counterfoil.all_cancellations (
    scope text NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    at timestamp with time zone NOT NULL,
    actor text NOT NULL,
    swept_to bigint,
    tenant text DEFAULT counterfoil.tenant() NOT NULL COLLATE pg_catalog."C",
    first_at timestamp with time zone NOT NULL,
    spared integer DEFAULT 0 NOT NULL,
    CONSTRAINT cancellations_scope_check CHECK ((scope = ANY (ARRAY['event'::text, 'batch'::text])))
);

CREATE TABLE counterfoil.all_consent_changes (
    id bigint NOT NULL,
    recipient_id text NOT NULL COLLATE pg_catalog."C",
    at timestamp with time zone NOT NULL,
    source text NOT NULL,
    change jsonb NOT NULL,
    tenant text DEFAULT counterfoil.tenant() NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE counterfoil.all_digest_members (
    task_id bigint NOT NULL,
    ready_at timestamp with time zone NOT NULL,
    window_ends_at timestamp with time zone NOT NULL,
    occurred_at timestamp with time zone NOT NULL,
    max_events integer NOT NULL,
    data_bytes integer NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    key bytea NOT NULL,
    event_id text NOT NULL COLLATE pg_catalog."C",
    batch text COLLATE pg_catalog."C",
    digest_event_id text COLLATE pg_catalog."C"
);

CREATE TABLE counterfoil.all_event_recipients (
    event_id text NOT NULL COLLATE pg_catalog."C",
    recipient_id text NOT NULL COLLATE pg_catalog."C",
    fields jsonb,
    tenant text DEFAULT counterfoil.tenant() NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE counterfoil.history_groups (
    block bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    version integer NOT NULL,
    attempt integer,
    learned_provider_id boolean NOT NULL,
    state text NOT NULL,
    reason text NOT NULL,
    worker text NOT NULL,
    source text,
    code text,
    detail text,
    actor text,
    task_ids bigint[] NOT NULL
);

ALTER TABLE ONLY counterfoil.history_groups REPLICA IDENTITY FULL;

CREATE VIEW counterfoil.all_history AS
 SELECT s.tenant,
    s.id AS task_id,
    g.version,
    g.at,
    g.state,
    g.reason,
    g.worker,
    g.attempt,
        CASE
            WHEN (g.reason <> 'leased'::text) THEN NULL::uuid
            WHEN (g.attempt = s.attempt_count) THEN s.attempt_id
            ELSE (((s.earlier_attempts -> (g.attempt - 1)) ->> 'id'::text))::uuid
        END AS attempt_id,
        CASE
            WHEN (NOT g.learned_provider_id) THEN NULL::text
            WHEN (g.attempt = s.attempt_count) THEN s.attempt_provider_id
            ELSE ((s.earlier_attempts -> (g.attempt - 1)) ->> 'providerId'::text)
        END AS provider_id,
    g.source,
    g.code,
    g.detail,
    g.actor
   FROM ((counterfoil.history_groups g
     CROSS JOIN LATERAL unnest(g.task_ids) listed(id))
     JOIN counterfoil.all_task_states s ON (((s.id = listed.id) AND ((s.id / 64) = g.block))));

CREATE TABLE counterfoil.all_missing_receipts (
    tenant text NOT NULL COLLATE pg_catalog."C",
    event_id text NOT NULL COLLATE pg_catalog."C",
    found_at timestamp with time zone NOT NULL,
    in_period boolean DEFAULT true NOT NULL,
    dismissed boolean DEFAULT false NOT NULL
);

CREATE TABLE counterfoil.all_open_digests (
    tenant text NOT NULL COLLATE pg_catalog."C",
    key bytea NOT NULL,
    due_at timestamp with time zone NOT NULL,
    events integer NOT NULL,
    data_bytes bigint NOT NULL,
    max_events integer NOT NULL
);

CREATE TABLE counterfoil.all_pending (
    lane text NOT NULL COLLATE pg_catalog."C",
    occurred_at timestamp with time zone NOT NULL,
    event_id text NOT NULL COLLATE pg_catalog."C",
    recipient_id text NOT NULL COLLATE pg_catalog."C",
    recorded_at timestamp with time zone NOT NULL,
    due_at timestamp with time zone,
    tenant text DEFAULT counterfoil.tenant() NOT NULL COLLATE pg_catalog."C",
    essential boolean DEFAULT false NOT NULL
);

CREATE TABLE counterfoil.all_recipients (
    id text NOT NULL COLLATE pg_catalog."C",
    profile jsonb DEFAULT '{}'::jsonb NOT NULL,
    preferences jsonb DEFAULT '{}'::jsonb NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    erased_at timestamp with time zone,
    tenant text DEFAULT counterfoil.tenant() NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE counterfoil.all_refusals (
    id bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    event_id text COLLATE pg_catalog."C",
    status text NOT NULL,
    field text,
    problem text NOT NULL,
    tenant text DEFAULT counterfoil.tenant() NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE counterfoil.all_source_notes (
    tenant text DEFAULT counterfoil.tenant() NOT NULL COLLATE pg_catalog."C",
    event_id text NOT NULL COLLATE pg_catalog."C",
    source text NOT NULL COLLATE pg_catalog."C",
    source_type text NOT NULL,
    type text NOT NULL,
    order_id text NOT NULL COLLATE pg_catalog."C",
    order_number text COLLATE pg_catalog."C",
    cause text NOT NULL,
    detail text,
    at timestamp with time zone NOT NULL
);

CREATE TABLE counterfoil.all_source_orders (
    tenant text DEFAULT counterfoil.tenant() NOT NULL COLLATE pg_catalog."C",
    source text NOT NULL COLLATE pg_catalog."C",
    id text NOT NULL COLLATE pg_catalog."C",
    details jsonb NOT NULL,
    waiting jsonb NOT NULL,
    waiting_since timestamp with time zone,
    look_at timestamp with time zone,
    overdue boolean DEFAULT false NOT NULL,
    told_at timestamp with time zone NOT NULL
);

CREATE TABLE counterfoil.all_tasks (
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
    erased_at timestamp with time zone,
    tenant text DEFAULT counterfoil.tenant() NOT NULL COLLATE pg_catalog."C",
    redirected boolean DEFAULT false NOT NULL,
    own_from text,
    copy_of text COLLATE pg_catalog."C"
);

CREATE TABLE counterfoil.all_template_revisions (
    type text NOT NULL,
    revision integer NOT NULL,
    definition jsonb NOT NULL,
    source text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    created_by text,
    restored_from integer,
    tenant text DEFAULT counterfoil.tenant() NOT NULL COLLATE pg_catalog."C",
    pushed boolean,
    CONSTRAINT template_revisions_source_check CHECK ((source = ANY (ARRAY['built_in'::text, 'folder'::text, 'api'::text, 'rollback'::text])))
);

CREATE TABLE counterfoil.api_keys (
    id bigint NOT NULL,
    name text NOT NULL,
    scope text NOT NULL,
    key_hash bytea NOT NULL,
    created_at timestamp with time zone NOT NULL,
    revoked_at timestamp with time zone,
    tenant text COLLATE pg_catalog."C",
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

CREATE VIEW counterfoil.attachments AS
 SELECT all_attachments.event_id,
    all_attachments."position",
    all_attachments.filename,
    all_attachments.content_type,
    all_attachments.sha256,
    all_attachments.content,
    all_attachments.content_id,
    all_attachments.tenant
   FROM counterfoil.all_attachments
  WHERE (all_attachments.tenant = counterfoil.tenant())
  WITH CASCADED CHECK OPTION;

CREATE VIEW counterfoil.audit_log AS
 SELECT all_audit_log.id,
    all_audit_log.at,
    all_audit_log.action,
    all_audit_log.key_name,
    all_audit_log.approved_by,
    all_audit_log.reason,
    all_audit_log.event_id,
    all_audit_log.recipient_id,
    all_audit_log.details,
    all_audit_log.tenant
   FROM counterfoil.all_audit_log
  WHERE (all_audit_log.tenant = counterfoil.tenant())
  WITH CASCADED CHECK OPTION;

ALTER TABLE counterfoil.all_audit_log ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME counterfoil.audit_log_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE counterfoil.bounce_totals (
    tenant text NOT NULL COLLATE pg_catalog."C",
    bounces bigint NOT NULL
)
WITH (fillfactor='70');

CREATE VIEW counterfoil.brands AS
 SELECT all_brands.tenant,
    all_brands.id,
    all_brands.fields,
    all_brands.granted_domain,
    all_brands.granted_sms_from,
    all_brands.updated_at
   FROM counterfoil.all_brands
  WHERE (all_brands.tenant = counterfoil.tenant())
  WITH CASCADED CHECK OPTION;

CREATE TABLE counterfoil.budgets (
    provider text NOT NULL,
    kind text NOT NULL,
    tokens double precision NOT NULL,
    counted_at timestamp with time zone NOT NULL,
    CONSTRAINT budgets_kind_check CHECK ((kind = ANY (ARRAY['send'::text, 'poll'::text])))
);

CREATE TABLE counterfoil.callback_tokens (
    token_hash bytea NOT NULL,
    content_hash bytea NOT NULL,
    created_at timestamp with time zone NOT NULL
);

CREATE VIEW counterfoil.cancellations AS
 SELECT all_cancellations.scope,
    all_cancellations.key,
    all_cancellations.at,
    all_cancellations.actor,
    all_cancellations.swept_to,
    all_cancellations.tenant,
    all_cancellations.first_at,
    all_cancellations.spared
   FROM counterfoil.all_cancellations
  WHERE (all_cancellations.tenant = counterfoil.tenant())
  WITH CASCADED CHECK OPTION;

CREATE VIEW counterfoil.consent_changes AS
 SELECT all_consent_changes.id,
    all_consent_changes.recipient_id,
    all_consent_changes.at,
    all_consent_changes.source,
    all_consent_changes.change,
    all_consent_changes.tenant
   FROM counterfoil.all_consent_changes
  WHERE (all_consent_changes.tenant = counterfoil.tenant())
  WITH CASCADED CHECK OPTION;

ALTER TABLE counterfoil.all_consent_changes ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME counterfoil.consent_changes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE VIEW counterfoil.digest_members AS
 SELECT all_digest_members.task_id,
    all_digest_members.ready_at,
    all_digest_members.window_ends_at,
    all_digest_members.occurred_at,
    all_digest_members.max_events,
    all_digest_members.data_bytes,
    all_digest_members.tenant,
    all_digest_members.key,
    all_digest_members.event_id,
    all_digest_members.batch,
    all_digest_members.digest_event_id
   FROM counterfoil.all_digest_members
  WHERE (all_digest_members.tenant = counterfoil.tenant())
  WITH CASCADED CHECK OPTION;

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
    departed integer NOT NULL,
    tenant text DEFAULT counterfoil.tenant() NOT NULL COLLATE pg_catalog."C",
    tenants text[] COLLATE pg_catalog."C",
    entered_each integer[],
    departed_each integer[]
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='1000');

ALTER TABLE ONLY counterfoil.tally_deltas REPLICA IDENTITY FULL;

CREATE VIEW counterfoil.tally_deltas_by_tenant AS
 SELECT tally_deltas.tenant,
    tally_deltas.channel,
    tally_deltas.lane,
    tally_deltas.state,
    tally_deltas.reason,
    tally_deltas.entered,
    tally_deltas.departed,
    tally_deltas.ctid AS "row"
   FROM counterfoil.tally_deltas
  WHERE (tally_deltas.tenant <> '*'::text)
UNION ALL
 SELECT unnest(tally_deltas.tenants) AS tenant,
    tally_deltas.channel,
    tally_deltas.lane,
    tally_deltas.state,
    tally_deltas.reason,
    unnest(tally_deltas.entered_each) AS entered,
    unnest(tally_deltas.departed_each) AS departed,
    tally_deltas.ctid AS "row"
   FROM counterfoil.tally_deltas
  WHERE (tally_deltas.tenant = '*'::text);

CREATE VIEW counterfoil.email_deltas AS
 SELECT tally_deltas_by_tenant.tenant,
    tally_deltas_by_tenant."row",
        CASE tally_deltas_by_tenant.state
            WHEN 'in_flight'::text THEN tally_deltas_by_tenant.departed
            WHEN 'retry_wait'::text THEN (- tally_deltas_by_tenant.entered)
            ELSE 0
        END AS sent,
        CASE tally_deltas_by_tenant.state
            WHEN 'failed_terminal'::text THEN tally_deltas_by_tenant.entered
            ELSE 0
        END AS bounces
   FROM counterfoil.tally_deltas_by_tenant
  WHERE ((tally_deltas_by_tenant.channel = 'email'::text) AND ((tally_deltas_by_tenant.state = 'in_flight'::text) OR ((tally_deltas_by_tenant.state = 'failed_terminal'::text) AND (tally_deltas_by_tenant.reason = 'hard_bounce'::text)) OR ((tally_deltas_by_tenant.state = 'retry_wait'::text) AND (tally_deltas_by_tenant.reason !~ '^(batch|tenant)_|^(quiet_hours|sender_held)$'::text))));

CREATE TABLE counterfoil.email_hours (
    tenant text NOT NULL COLLATE pg_catalog."C",
    hour timestamp with time zone NOT NULL,
    sent bigint NOT NULL,
    bounces bigint NOT NULL
)
WITH (fillfactor='70');

CREATE TABLE counterfoil.essential_categories (
    name text NOT NULL
);

CREATE VIEW counterfoil.event_recipients AS
 SELECT all_event_recipients.event_id,
    all_event_recipients.recipient_id,
    all_event_recipients.fields,
    all_event_recipients.tenant
   FROM counterfoil.all_event_recipients
  WHERE (all_event_recipients.tenant = counterfoil.tenant())
  WITH CASCADED CHECK OPTION;

CREATE VIEW counterfoil.events AS
 SELECT all_events.id,
    all_events.type,
    all_events.content_hash,
    all_events.occurred_at,
    all_events.recorded_at,
    all_events.send_at,
    all_events.expires_at,
    all_events.batch,
    all_events.lane,
    all_events.channels,
    all_events.shadow_channels,
    all_events.template_revision,
    all_events.is_open,
    all_events.tallied,
    all_events.attachment_count,
    all_events.data_bytes,
    all_events.data,
    all_events.purged,
    all_events.active_at,
    all_events.purged_to,
    all_events.purge_early,
    all_events.tenant,
    all_events.brand,
    all_events.email,
    all_events.content,
    all_events.category,
    all_events.traceparent
   FROM counterfoil.all_events
  WHERE (all_events.tenant = counterfoil.tenant())
  WITH CASCADED CHECK OPTION;

CREATE TABLE counterfoil.fragment_sets (
    id text NOT NULL,
    fragments jsonb NOT NULL,
    tenant text DEFAULT 'default'::text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE counterfoil.held_tasks (
    task_id bigint NOT NULL,
    channel text NOT NULL COLLATE pg_catalog."C",
    own_from text NOT NULL COLLATE pg_catalog."C",
    category text NOT NULL COLLATE pg_catalog."C",
    lane text NOT NULL COLLATE pg_catalog."C",
    tenant text NOT NULL COLLATE pg_catalog."C",
    attempts integer NOT NULL
);

CREATE VIEW counterfoil.history AS
 SELECT all_history.tenant,
    all_history.task_id,
    all_history.version,
    all_history.at,
    all_history.state,
    all_history.reason,
    all_history.worker,
    all_history.attempt,
    all_history.attempt_id,
    all_history.provider_id,
    all_history.source,
    all_history.code,
    all_history.detail,
    all_history.actor
   FROM counterfoil.all_history
  WHERE (all_history.tenant = counterfoil.tenant());

CREATE TABLE counterfoil.hourly_drops (
    hour timestamp with time zone NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    source text NOT NULL COLLATE pg_catalog."C",
    cause text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    count bigint NOT NULL,
    first_at timestamp with time zone NOT NULL,
    last_at timestamp with time zone NOT NULL
);

CREATE TABLE counterfoil.keyed_attempts (
    attempt_id uuid NOT NULL,
    idempotency_key text NOT NULL,
    place integer NOT NULL,
    created_at timestamp with time zone NOT NULL
);

CREATE TABLE counterfoil.listed_suppressions (
    suppression_id bigint NOT NULL,
    provider text NOT NULL,
    streams text[] NOT NULL,
    seen_at timestamp with time zone NOT NULL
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
        END AS unsent,
    tally_deltas.ctid AS "row"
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
    tenant text DEFAULT counterfoil.tenant() NOT NULL COLLATE pg_catalog."C",
    CONSTRAINT tallies_scope_check CHECK ((scope = ANY (ARRAY['all'::text, 'batch'::text, 'event'::text])))
)
WITH (fillfactor='70');

CREATE VIEW counterfoil.tally_deltas_by_scope AS
 SELECT scoped.scope,
    scoped.key,
    delta.channel,
    delta.lane,
    delta.state,
    delta.reason,
    delta.entered,
    delta.departed,
    delta.ctid AS "row",
    scoped.tenant
   FROM counterfoil.tally_deltas delta,
    LATERAL ( VALUES ('*'::text,'all'::text,''::text), (delta.tenant,'batch'::text,delta.batch), (delta.tenant,'event'::text,delta.tallied_event)) scoped(tenant, scope, key)
  WHERE (scoped.key IS NOT NULL)
UNION ALL
 SELECT 'all'::text AS scope,
    ''::text AS key,
    tally_deltas_by_tenant.channel,
    tally_deltas_by_tenant.lane,
    tally_deltas_by_tenant.state,
    tally_deltas_by_tenant.reason,
    tally_deltas_by_tenant.entered,
    tally_deltas_by_tenant.departed,
    tally_deltas_by_tenant."row",
    tally_deltas_by_tenant.tenant
   FROM counterfoil.tally_deltas_by_tenant;

CREATE VIEW counterfoil.live_tallies AS
 SELECT tallies.scope,
    tallies.key,
    tallies.channel,
    tallies.lane,
    tallies.state,
    tallies.reason,
    tallies.entered,
    tallies.departed,
    tallies.tenant
   FROM counterfoil.tallies
UNION ALL
 SELECT tally_deltas_by_scope.scope,
    tally_deltas_by_scope.key,
    tally_deltas_by_scope.channel,
    tally_deltas_by_scope.lane,
    tally_deltas_by_scope.state,
    tally_deltas_by_scope.reason,
    tally_deltas_by_scope.entered,
    tally_deltas_by_scope.departed,
    tally_deltas_by_scope.tenant
   FROM counterfoil.tally_deltas_by_scope;

CREATE TABLE counterfoil.migration_progress (
    step text NOT NULL,
    cursor text,
    saved_at timestamp with time zone NOT NULL
);

CREATE TABLE counterfoil.migrations (
    name text NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE VIEW counterfoil.missing_receipts AS
 SELECT all_missing_receipts.tenant,
    all_missing_receipts.event_id,
    all_missing_receipts.found_at,
    all_missing_receipts.in_period,
    all_missing_receipts.dismissed
   FROM counterfoil.all_missing_receipts
  WHERE (all_missing_receipts.tenant = counterfoil.tenant())
  WITH CASCADED CHECK OPTION;

CREATE TABLE counterfoil.older_attempt_ids (
    attempt_id uuid NOT NULL,
    task_id bigint NOT NULL
);

CREATE VIEW counterfoil.open_digests AS
 SELECT all_open_digests.tenant,
    all_open_digests.key,
    all_open_digests.due_at,
    all_open_digests.events,
    all_open_digests.data_bytes,
    all_open_digests.max_events
   FROM counterfoil.all_open_digests
  WHERE (all_open_digests.tenant = counterfoil.tenant())
  WITH CASCADED CHECK OPTION;

CREATE TABLE counterfoil.outcome_checks (
    id bigint NOT NULL,
    first_id bigint NOT NULL,
    last_id bigint NOT NULL,
    awaits_missing boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT counterfoil.now() NOT NULL,
    due_at timestamp with time zone DEFAULT counterfoil.now() NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='1000');

ALTER TABLE counterfoil.outcome_checks ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME counterfoil.outcome_checks_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE counterfoil.outcome_counts (
    starts_at timestamp with time zone NOT NULL,
    delivered integer NOT NULL,
    handed_off integer NOT NULL,
    unconfirmed integer NOT NULL,
    hard_bounces integer NOT NULL,
    soft_bounces integer NOT NULL,
    blocked integer NOT NULL,
    complaints integer NOT NULL,
    failed integer NOT NULL,
    skipped integer NOT NULL,
    sent integer GENERATED ALWAYS AS ((((((delivered + handed_off) + unconfirmed) + hard_bounces) + soft_bounces) + blocked)) STORED,
    troubled integer GENERATED ALWAYS AS ((((hard_bounces + soft_bounces) + blocked) + complaints)) STORED,
    step text NOT NULL COLLATE pg_catalog."C",
    tenant text NOT NULL COLLATE pg_catalog."C",
    dimension text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE counterfoil.outcome_cursor (
    only_row boolean DEFAULT true NOT NULL,
    unchecked_to bigint NOT NULL,
    checked_to bigint NOT NULL,
    CONSTRAINT outcome_cursor_only_row_check CHECK (only_row)
);

CREATE TABLE counterfoil.outcomes (
    task_id bigint NOT NULL,
    closed_at timestamp with time zone NOT NULL,
    version integer NOT NULL,
    complained boolean NOT NULL,
    tenant text NOT NULL COLLATE pg_catalog."C",
    channel text NOT NULL COLLATE pg_catalog."C",
    outcome text NOT NULL COLLATE pg_catalog."C",
    provider text COLLATE pg_catalog."C",
    sender text COLLATE pg_catalog."C",
    template text COLLATE pg_catalog."C",
    domain text COLLATE pg_catalog."C"
);

CREATE TABLE counterfoil.pauses (
    scope text NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    at timestamp with time zone NOT NULL,
    actor text NOT NULL,
    reason text,
    tenant text DEFAULT counterfoil.tenant() NOT NULL COLLATE pg_catalog."C",
    CONSTRAINT pauses_scope_check CHECK ((scope = ANY (ARRAY['dispatch'::text, 'channel'::text, 'provider'::text, 'batch'::text, 'tenant'::text])))
);

CREATE VIEW counterfoil.pending AS
 SELECT all_pending.lane,
    all_pending.occurred_at,
    all_pending.event_id,
    all_pending.recipient_id,
    all_pending.recorded_at,
    all_pending.due_at,
    all_pending.tenant,
    all_pending.essential
   FROM counterfoil.all_pending
  WHERE (all_pending.tenant = counterfoil.tenant())
  WITH CASCADED CHECK OPTION;

CREATE TABLE counterfoil.pending_wipes (
    id bigint NOT NULL,
    task_id bigint NOT NULL,
    due_at timestamp with time zone NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='1000');

ALTER TABLE counterfoil.pending_wipes ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME counterfoil.pending_wipes_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE counterfoil.precharged_texts (
    task_id bigint NOT NULL,
    round_start integer NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE counterfoil.provider_ids (
    task_id bigint NOT NULL,
    provider_id text NOT NULL COLLATE pg_catalog."C"
);

ALTER TABLE ONLY counterfoil.provider_ids REPLICA IDENTITY FULL;

CREATE TABLE counterfoil.provider_lifts (
    address_hash bytea NOT NULL,
    provider text NOT NULL,
    reasons text[] NOT NULL,
    at timestamp with time zone NOT NULL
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

CREATE TABLE counterfoil.queue_floors (
    only_row boolean DEFAULT true NOT NULL,
    at timestamp with time zone NOT NULL,
    full_search_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    CONSTRAINT queue_floors_only_row_check CHECK (only_row)
);

CREATE VIEW counterfoil.recipients AS
 SELECT all_recipients.id,
    all_recipients.profile,
    all_recipients.preferences,
    all_recipients.updated_at,
    all_recipients.erased_at,
    all_recipients.tenant
   FROM counterfoil.all_recipients
  WHERE (all_recipients.tenant = counterfoil.tenant())
  WITH CASCADED CHECK OPTION;

CREATE TABLE counterfoil.reconciliation (
    only_row boolean DEFAULT true NOT NULL,
    query_digest text NOT NULL,
    ran_at timestamp with time zone NOT NULL,
    asked_from timestamp with time zone,
    asked_to timestamp with time zone,
    checked_until timestamp with time zone,
    payments integer DEFAULT 0 NOT NULL,
    problem text,
    CONSTRAINT reconciliation_only_row_check CHECK (only_row)
);

CREATE VIEW counterfoil.refusals AS
 SELECT all_refusals.id,
    all_refusals.at,
    all_refusals.event_id,
    all_refusals.status,
    all_refusals.field,
    all_refusals.problem,
    all_refusals.tenant
   FROM counterfoil.all_refusals
  WHERE (all_refusals.tenant = counterfoil.tenant())
  WITH CASCADED CHECK OPTION;

ALTER TABLE counterfoil.all_refusals ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME counterfoil.refusals_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE VIEW counterfoil.report_history AS
 SELECT t.tenant,
    h.task_id,
    t.event_id,
    t.recipient_id,
    t.channel,
    h.version,
    h.at,
    h.state,
    h.reason,
    h.attempt,
    h.worker,
    h.source,
    h.code,
    h.provider_id
   FROM (counterfoil.all_history h
     JOIN counterfoil.all_tasks t ON ((t.id = h.task_id)));

CREATE VIEW counterfoil.report_tasks AS
 SELECT t.tenant,
    t.id AS task_id,
    t.event_id,
    e.type AS event_type,
    t.recipient_id,
    t.channel,
    s.lane AS priority,
    t.batch,
    t.category,
    t.template_revision,
    s.state,
    s.reason,
    s.provider,
    s.attempt_provider_id AS provider_id,
    s.attempt_count AS attempts,
    s.possible_duplicate,
    s.met_objective,
    e.occurred_at,
    t.queued_at,
    s.due_at,
    s.next_at,
    s.closed_at
   FROM ((counterfoil.all_tasks t
     JOIN counterfoil.all_task_states s ON ((s.id = t.id)))
     LEFT JOIN counterfoil.all_events e ON (((e.tenant = t.tenant) AND (e.id = t.event_id))));

CREATE VIEW counterfoil.resumed_batches AS
 WITH RECURSIVE parked AS (
        ( SELECT all_task_states.tenant,
            all_task_states.batch
           FROM counterfoil.all_task_states
          WHERE (all_task_states.reason = 'batch_paused'::text)
          ORDER BY all_task_states.tenant, all_task_states.batch
         LIMIT 1)
        UNION ALL
         SELECT following.tenant,
            following.batch
           FROM parked parked_1,
            LATERAL ( SELECT s.tenant,
                    s.batch
                   FROM counterfoil.all_task_states s
                  WHERE ((s.reason = 'batch_paused'::text) AND (ROW(s.tenant, s.batch) > ROW(parked_1.tenant, parked_1.batch)))
                  ORDER BY s.tenant, s.batch
                 LIMIT 1) following
        )
 SELECT parked.tenant,
    parked.batch
   FROM parked
  WHERE (NOT (EXISTS ( SELECT
           FROM counterfoil.pauses p
          WHERE ((p.tenant = parked.tenant) AND (p.scope = 'batch'::text) AND (p.key = parked.batch)))));

CREATE TABLE counterfoil.rollout_rules (
    channel text,
    event_type text,
    template_revision integer,
    percent numeric(5,2) NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    CONSTRAINT rollout_rules_percent_check CHECK (((percent >= (0)::numeric) AND (percent <= (100)::numeric)))
);

ALTER TABLE ONLY counterfoil.rollout_rules REPLICA IDENTITY FULL;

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

CREATE TABLE counterfoil.segment_receipts (
    attempt_id uuid NOT NULL,
    segments integer,
    delivered text[] DEFAULT '{}'::text[] NOT NULL,
    created_at timestamp with time zone NOT NULL
);

CREATE TABLE counterfoil.senders (
    provider text NOT NULL,
    from_address text NOT NULL,
    stream text NOT NULL,
    refusals text[] DEFAULT '{}'::text[] NOT NULL,
    refused_at timestamp with time zone NOT NULL,
    fault_reason text NOT NULL,
    fault_code text,
    worked_at timestamp with time zone,
    held_since timestamp with time zone,
    probe_at timestamp with time zone
);

CREATE TABLE counterfoil.sessions (
    token_hash bytea NOT NULL,
    key_id bigint,
    key_proof bytea,
    expires_at timestamp with time zone NOT NULL,
    issuer text,
    person text,
    groups text[],
    CONSTRAINT sessions_have_one_owner CHECK ((num_nonnulls(key_id, key_proof, person) = 1))
);

CREATE TABLE counterfoil.sign_in_failures (
    client text NOT NULL,
    failures integer NOT NULL,
    forgiven_at timestamp with time zone NOT NULL
);

CREATE TABLE counterfoil.singleton_jobs (
    name text NOT NULL,
    worker text NOT NULL,
    held_until timestamp with time zone NOT NULL
);

CREATE TABLE counterfoil.sms_cap_usage (
    key text NOT NULL COLLATE pg_catalog."C",
    slices jsonb NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    used integer NOT NULL
)
WITH (fillfactor='90');

CREATE TABLE counterfoil.soft_bounces (
    address_hash bytea NOT NULL,
    attempt_id uuid NOT NULL,
    at timestamp with time zone NOT NULL
);

CREATE TABLE counterfoil.source_acceptances (
    source text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    last_at timestamp with time zone NOT NULL
);

CREATE TABLE counterfoil.source_drops (
    source text NOT NULL COLLATE pg_catalog."C",
    cause text NOT NULL COLLATE pg_catalog."C",
    count bigint NOT NULL,
    last_at timestamp with time zone NOT NULL
);

CREATE VIEW counterfoil.source_notes AS
 SELECT all_source_notes.tenant,
    all_source_notes.event_id,
    all_source_notes.source,
    all_source_notes.source_type,
    all_source_notes.type,
    all_source_notes.order_id,
    all_source_notes.order_number,
    all_source_notes.cause,
    all_source_notes.detail,
    all_source_notes.at
   FROM counterfoil.all_source_notes
  WHERE (all_source_notes.tenant = counterfoil.tenant())
  WITH CASCADED CHECK OPTION;

CREATE VIEW counterfoil.source_orders AS
 SELECT all_source_orders.tenant,
    all_source_orders.source,
    all_source_orders.id,
    all_source_orders.details,
    all_source_orders.waiting,
    all_source_orders.waiting_since,
    all_source_orders.look_at,
    all_source_orders.overdue,
    all_source_orders.told_at
   FROM counterfoil.all_source_orders
  WHERE (all_source_orders.tenant = counterfoil.tenant())
  WITH CASCADED CHECK OPTION;

CREATE TABLE counterfoil.stripe_invoices (
    id text NOT NULL COLLATE pg_catalog."C",
    accounts jsonb DEFAULT '{}'::jsonb NOT NULL,
    amount_paid bigint,
    match_key text COLLATE pg_catalog."C",
    payments jsonb DEFAULT '{}'::jsonb NOT NULL,
    overdue_at timestamp with time zone,
    expires_at timestamp with time zone NOT NULL,
    tenant text DEFAULT 'default'::text NOT NULL COLLATE pg_catalog."C",
    source text DEFAULT 'stripe'::text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE counterfoil.stripe_payments (
    event_id text NOT NULL COLLATE pg_catalog."C",
    accounts jsonb NOT NULL,
    record_at timestamp with time zone NOT NULL,
    invoice_id text COLLATE pg_catalog."C",
    match_key text COLLATE pg_catalog."C",
    address_deadline timestamp with time zone,
    invoice_deadline timestamp with time zone,
    expires_at timestamp with time zone,
    tenant text DEFAULT 'default'::text NOT NULL COLLATE pg_catalog."C",
    source text DEFAULT 'stripe'::text NOT NULL COLLATE pg_catalog."C",
    origin jsonb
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

CREATE TABLE counterfoil.suppression_syncs (
    provider text NOT NULL,
    listed_at timestamp with time zone,
    failures integer DEFAULT 0 NOT NULL,
    error text,
    kept integer DEFAULT 0 NOT NULL,
    kept_at timestamp with time zone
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

CREATE VIEW counterfoil.task_states AS
 SELECT all_task_states.id,
    all_task_states.next_at,
    all_task_states.due_at,
    all_task_states.waiting_since,
    all_task_states.expires_at,
    all_task_states.closed_at,
    all_task_states.fallback_task_id,
    all_task_states.version,
    all_task_states.round_start,
    all_task_states.attempt_count,
    all_task_states.met_objective,
    all_task_states.possible_duplicate,
    all_task_states.essential,
    all_task_states.tenant,
    all_task_states.channel,
    all_task_states.lane,
    all_task_states.state,
    all_task_states.reason,
    all_task_states.provider,
    all_task_states.batch,
    all_task_states.tallied_event,
    all_task_states.withdrawn,
    all_task_states.attempt_id,
    all_task_states.attempt_started_at,
    all_task_states.attempt_accepted_at,
    all_task_states.attempt_last_report_at,
    all_task_states.attempt_lease_ended_at,
    all_task_states.attempt_checks,
    all_task_states.attempt_empty_look_ups,
    all_task_states.attempt_crashed,
    all_task_states.attempt_provider,
    all_task_states.attempt_worker,
    all_task_states.attempt_from,
    all_task_states.attempt_reply_to,
    all_task_states.attempt_stream,
    all_task_states.attempt_status,
    all_task_states.attempt_reason,
    all_task_states.attempt_class,
    all_task_states.attempt_provider_id,
    all_task_states.attempt_reports,
    all_task_states.earlier_attempts,
    all_task_states.sensitive,
    all_task_states.digest_size
   FROM counterfoil.all_task_states
  WHERE (all_task_states.tenant = counterfoil.tenant())
  WITH CASCADED CHECK OPTION;

CREATE VIEW counterfoil.tasks AS
 SELECT all_tasks.id,
    all_tasks.event_id,
    all_tasks.recipient_id,
    all_tasks.channel,
    all_tasks.sibling_count,
    all_tasks.batch,
    all_tasks.tallied,
    all_tasks.order_id,
    all_tasks.category,
    all_tasks.template_revision,
    all_tasks.address,
    all_tasks.address_hash,
    all_tasks.time_zone,
    all_tasks.needs_stored_opt_in,
    all_tasks.payload,
    all_tasks.payload_hash,
    all_tasks.size_bytes,
    all_tasks.queued_at,
    all_tasks.replayed_at,
    all_tasks.erased_at,
    all_tasks.tenant,
    all_tasks.redirected,
    all_tasks.own_from,
    all_tasks.copy_of
   FROM counterfoil.all_tasks
  WHERE (all_tasks.tenant = counterfoil.tenant())
  WITH CASCADED CHECK OPTION;

CREATE TABLE counterfoil.template_conflicts (
    type text NOT NULL COLLATE pg_catalog."C",
    definition jsonb NOT NULL,
    found_at timestamp with time zone NOT NULL
);

CREATE VIEW counterfoil.template_revisions AS
 SELECT all_template_revisions.type,
    all_template_revisions.revision,
    all_template_revisions.definition,
    all_template_revisions.source,
    all_template_revisions.created_at,
    all_template_revisions.created_by,
    all_template_revisions.restored_from,
    all_template_revisions.tenant,
    all_template_revisions.pushed
   FROM counterfoil.all_template_revisions
  WHERE (all_template_revisions.tenant = counterfoil.tenant())
  WITH CASCADED CHECK OPTION;

CREATE TABLE counterfoil.tenant_budgets (
    tenant text NOT NULL COLLATE pg_catalog."C",
    per_second double precision NOT NULL,
    tokens double precision NOT NULL,
    taken integer NOT NULL,
    counted_at timestamp with time zone NOT NULL,
    last_channel text NOT NULL,
    other_waits_until timestamp with time zone
)
WITH (fillfactor='50');

CREATE TABLE counterfoil.tenants (
    id text NOT NULL COLLATE pg_catalog."C",
    name text,
    locale text,
    time_zone text,
    providers jsonb DEFAULT '{}'::jsonb NOT NULL,
    sender_domains text[] DEFAULT '{}'::text[] NOT NULL,
    rate_per_second double precision,
    created_at timestamp with time zone DEFAULT counterfoil.now() NOT NULL,
    updated_at timestamp with time zone DEFAULT counterfoil.now() NOT NULL,
    erasing_since timestamp with time zone,
    erasure_step text,
    erased_rows bigint DEFAULT 0 NOT NULL,
    awaited_transactions jsonb,
    CONSTRAINT tenants_check CHECK (((erasing_since IS NULL) OR (id <> 'default'::text))),
    CONSTRAINT tenants_rate_per_second_check CHECK ((rate_per_second > (0)::double precision))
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

CREATE TABLE counterfoil.unsubscribes (
    address_hash bytea NOT NULL,
    category text NOT NULL,
    recipient_hash bytea NOT NULL,
    channel text NOT NULL,
    tenant text DEFAULT counterfoil.tenant() NOT NULL COLLATE pg_catalog."C"
);

CREATE VIEW counterfoil.usable_template_revisions AS
 SELECT r.type,
    r.revision,
    r.definition,
    r.source,
    r.created_at,
    r.created_by,
    r.restored_from,
    r.tenant,
    r.pushed,
    (r.tenant <> counterfoil.tenant()) AS inherited
   FROM counterfoil.all_template_revisions r
  WHERE ((r.tenant = ANY (ARRAY[counterfoil.tenant(), 'default'::text])) AND ((r.tenant = counterfoil.tenant()) OR (NOT (EXISTS ( SELECT
           FROM counterfoil.all_template_revisions own
          WHERE ((own.tenant = counterfoil.tenant()) AND (own.type = r.type) AND (own.revision <= r.revision)))))));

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
    last_error_at timestamp with time zone,
    tenant text DEFAULT counterfoil.tenant() NOT NULL COLLATE pg_catalog."C"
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
    stopped_at timestamp with time zone,
    channels text[] DEFAULT '{}'::text[] NOT NULL,
    settings jsonb,
    templates jsonb DEFAULT '{}'::jsonb NOT NULL
);

INSERT INTO counterfoil.alert_destinations VALUES ('oncall', '711387a4', 0, NULL, NULL, '2026-12-31 09:05:11.084+00', '2026-12-31 09:05:19.556+00');

INSERT INTO counterfoil.alert_silences VALUES ('bounce_rate', '2026-12-31 10:05:17.619+00', 'key (configured)', 'a known bad list');

INSERT INTO counterfoil.alerts VALUES ('oncall', '2780dbd95ca344389b10001ba3ef959a', '{"id": "e6cc8d19-97d6-4746-ab1c-47c78d2b6bf5", "content": {"code": "receipts_missing", "cause": "1 payment has no receipt, because no event was recorded", "advice": "Find out why checkout did not record them. Then record each under that same id, or give an export to counterfoil import events; either is safe to repeat. If they are to get no receipt, use counterfoil reconcile dismiss. This lists them.", "command": "counterfoil reconcile list", "evidence": ["Not recorded: never-recorded", "The first was found 492ms ago"], "severity": "critical"}, "endedAt": null, "returns": 0, "startedAt": 1798707910658, "absentSince": null}');
INSERT INTO counterfoil.alerts VALUES ('oncall', '85474b75c33fb7ababe6599054a07fb8', '{"id": "0298e056-e352-4944-9717-66ff67ca5578", "content": null, "endedAt": null, "returns": 0, "startedAt": 1798707919555, "absentSince": null}');

INSERT INTO counterfoil.all_attachments VALUES ('scheduled', 1, 'invoice.txt', 'text/plain', '\xfb81b961af456e5e748db7e1b1bff9a5e621b62718234c1937738d1adc317a17', '\x50616964', NULL, 'default');

INSERT INTO counterfoil.all_audit_log OVERRIDING SYSTEM VALUE VALUES (1, '2026-12-31 09:05:10.301+00', 'key.create', '(configured)', NULL, NULL, NULL, NULL, '{"name": "kept", "scope": "admin"}', '*');
INSERT INTO counterfoil.all_audit_log OVERRIDING SYSTEM VALUE VALUES (2, '2026-12-31 09:05:10.348+00', 'key.create', '(configured)', NULL, NULL, NULL, NULL, '{"name": "revoked", "scope": "read"}', '*');
INSERT INTO counterfoil.all_audit_log OVERRIDING SYSTEM VALUE VALUES (3, '2026-12-31 09:05:10.376+00', 'key.revoke', '(configured)', NULL, NULL, NULL, NULL, '{"name": "revoked"}', '*');
INSERT INTO counterfoil.all_audit_log OVERRIDING SYSTEM VALUE VALUES (4, '2026-12-31 09:05:10.39+00', 'template.put', '(configured)', NULL, NULL, NULL, NULL, '{"type": "news", "checked": false, "revision": 1}', 'default');
INSERT INTO counterfoil.all_audit_log OVERRIDING SYSTEM VALUE VALUES (5, '2026-12-31 09:05:10.406+00', 'template.put', '(configured)', NULL, NULL, NULL, NULL, '{"type": "news", "checked": false, "revision": 2}', 'default');
INSERT INTO counterfoil.all_audit_log OVERRIDING SYSTEM VALUE VALUES (6, '2026-12-31 09:05:10.42+00', 'template.rollback', '(configured)', NULL, NULL, NULL, NULL, '{"type": "news", "checked": false, "revision": 3, "restoredFrom": 1}', 'default');
INSERT INTO counterfoil.all_audit_log OVERRIDING SYSTEM VALUE VALUES (7, '2026-12-31 09:05:10.432+00', 'template.put', '(configured)', NULL, NULL, NULL, NULL, '{"type": "shipped", "checked": false, "revision": 1}', 'default');
INSERT INTO counterfoil.all_audit_log OVERRIDING SYSTEM VALUE VALUES (8, '2026-12-31 09:05:10.442+00', 'template.put', '(configured)', NULL, NULL, NULL, NULL, '{"type": "refunded", "checked": false, "revision": 1}', 'default');
INSERT INTO counterfoil.all_audit_log OVERRIDING SYSTEM VALUE VALUES (9, '2026-12-31 09:05:10.454+00', 'recipient.preferences', '(configured)', NULL, NULL, NULL, 'opted-out', '{}', 'default');
INSERT INTO counterfoil.all_audit_log OVERRIDING SYSTEM VALUE VALUES (10, '2026-12-31 09:05:10.466+00', 'suppression.add', '(configured)', NULL, NULL, NULL, NULL, '{"reason": "manual", "channel": "email", "addressHash": "28005354c3439b3c7c582511b0a248623a3e9dd3900c49987c58b6033da4b0d1"}', 'default');
INSERT INTO counterfoil.all_audit_log OVERRIDING SYSTEM VALUE VALUES (11, '2026-12-31 09:05:10.482+00', 'rollout.set', '(configured)', NULL, NULL, NULL, NULL, '{"type": "refunded", "percent": 0}', '*');
INSERT INTO counterfoil.all_audit_log OVERRIDING SYSTEM VALUE VALUES (12, '2026-12-31 09:05:16.545+00', 'event.cancel', '(configured)', 'support', 'the customer asked', 'cancelled', NULL, '{}', 'default');
INSERT INTO counterfoil.all_audit_log OVERRIDING SYSTEM VALUE VALUES (13, '2026-12-31 09:05:16.691+00', 'recipient.erase', '(configured)', 'support', 'the customer asked', NULL, 'erased', '{"tasks": 1, "events": 1, "cancelled": 0, "unexpanded": 0, "alreadyLeft": 0, "suppressions": 0}', 'default');
INSERT INTO counterfoil.all_audit_log OVERRIDING SYSTEM VALUE VALUES (14, '2026-12-31 09:05:16.746+00', 'task.replay', '(configured)', 'support', 'the customer asked', 'replayed', 'replayed', '{"taskId": 14, "channel": "email", "version": 1, "newAddress": true, "payloadHash": {"to": "5f2af7e8234decb108c0fc218d04f5a0c45f4f15da2df80751cc77696e1ea087", "from": null}, "possibleDuplicate": false}', 'default');
INSERT INTO counterfoil.all_audit_log OVERRIDING SYSTEM VALUE VALUES (15, '2026-12-31 09:05:16.894+00', 'tenant.create', '(configured)', NULL, NULL, NULL, NULL, '{"providers": {}, "ratePerSecond": 20, "senderDomains": ["tea.example"]}', 'tea-house');
INSERT INTO counterfoil.all_audit_log OVERRIDING SYSTEM VALUE VALUES (16, '2026-12-31 09:05:16.9+00', 'key.create', '(configured)', NULL, NULL, NULL, NULL, '{"name": "office", "scope": "admin"}', 'tea-house');
INSERT INTO counterfoil.all_audit_log OVERRIDING SYSTEM VALUE VALUES (17, '2026-12-31 09:05:16.905+00', 'brand.put', '(configured)', NULL, NULL, NULL, NULL, '{"brand": "outlet", "senderDomain": "tea.example"}', 'tea-house');
INSERT INTO counterfoil.all_audit_log OVERRIDING SYSTEM VALUE VALUES (18, '2026-12-31 09:05:16.912+00', 'template.put', '(configured)', NULL, NULL, NULL, NULL, '{"type": "code", "checked": false, "revision": 1}', 'tea-house');
INSERT INTO counterfoil.all_audit_log OVERRIDING SYSTEM VALUE VALUES (19, '2026-12-31 09:05:16.922+00', 'template.put', '(configured)', NULL, NULL, NULL, NULL, '{"type": "comment", "checked": false, "revision": 1}', 'tea-house');
INSERT INTO counterfoil.all_audit_log OVERRIDING SYSTEM VALUE VALUES (20, '2026-12-31 09:05:16.928+00', 'suppression.add', '(configured)', NULL, NULL, NULL, NULL, '{"reason": "manual", "channel": "email", "addressHash": "9bf196dc7c802c543e66ce4c23b578f50839bac2b8f44b8f399263a910886413"}', 'tea-house');
INSERT INTO counterfoil.all_audit_log OVERRIDING SYSTEM VALUE VALUES (21, '2026-12-31 09:05:17.622+00', 'alerts.silence', '(configured)', NULL, 'a known bad list', NULL, NULL, '{"code": "bounce_rate", "until": "2026-12-31T10:05:17.619Z"}', '*');
INSERT INTO counterfoil.all_audit_log OVERRIDING SYSTEM VALUE VALUES (22, '2026-12-31 09:05:18.499+00', 'batch.pause', '(configured)', 'support', 'the customer asked', NULL, NULL, '{"batch": "paused"}', 'default');

INSERT INTO counterfoil.all_brands VALUES ('tea-house', 'outlet', '{"from": "Tea Outlet <outlet@tea.example>", "name": "Tea Outlet"}', NULL, NULL, '2026-12-31 09:05:16.905+00');

INSERT INTO counterfoil.all_cancellations VALUES ('event', 'cancelled', '2026-12-31 09:05:16.544+00', 'support (key (configured))', NULL, 'default', '2026-12-31 09:05:16.544+00', 0);

INSERT INTO counterfoil.all_consent_changes OVERRIDING SYSTEM VALUE VALUES (1, 'opted-out', '2026-12-31 09:05:10.453+00', 'key:(configured)', '{"email": false, "categories": {"news": false}}', 'default');

INSERT INTO counterfoil.all_digest_members VALUES (19, '2026-12-31 09:05:17.226+00', '2026-12-31 10:05:17.226+00', '2026-12-31 09:05:17.21+00', 2, 23, 'tea-house', '\x3d53638c016d4037a51ad3d8d0efb600cb1863c62d89b10a597d139e9d5f51c9', 'comment-1', NULL, 'digest-3b1b3658-1f9f-4565-b7ff-f9099bca8f96');
INSERT INTO counterfoil.all_digest_members VALUES (20, '2026-12-31 09:05:17.265+00', '2026-12-31 10:05:17.265+00', '2026-12-31 09:05:17.25+00', 2, 23, 'tea-house', '\x3d53638c016d4037a51ad3d8d0efb600cb1863c62d89b10a597d139e9d5f51c9', 'comment-2', NULL, 'digest-3b1b3658-1f9f-4565-b7ff-f9099bca8f96');
INSERT INTO counterfoil.all_digest_members VALUES (22, '2026-12-31 09:05:17.389+00', '2026-12-31 10:05:17.389+00', '2026-12-31 09:05:17.367+00', 2, 25, 'tea-house', '\x5d62e2fd7f982cfe561af307cc1827d07583d4b3a13f402e4c47115f53f7015c', 'comment-3', NULL, NULL);

INSERT INTO counterfoil.all_event_recipients VALUES ('delivered', 'delivered', '{"name": "Zoë", "email": "delivered@example.com"}', 'default');
INSERT INTO counterfoil.all_event_recipients VALUES ('texted', 'texted', '{"name": "Zoë", "email": "texted@example.com", "optIn": ["sms"], "phone": "+12025550123", "locale": "de"}', 'default');
INSERT INTO counterfoil.all_event_recipients VALUES ('news', 'news', '{"name": "Zoë", "email": "news@example.com"}', 'default');
INSERT INTO counterfoil.all_event_recipients VALUES ('bounced', 'bounced', '{"name": "Zoë", "email": "bounced@example.com"}', 'default');
INSERT INTO counterfoil.all_event_recipients VALUES ('no-template', 'no-template', '{"name": "Zoë", "email": "no-template@example.com"}', 'default');
INSERT INTO counterfoil.all_event_recipients VALUES ('stuck', 'stuck', '{"name": "Zoë", "email": "stuck@example.com"}', 'default');
INSERT INTO counterfoil.all_event_recipients VALUES ('opted-out', 'opted-out', '{"name": "Zoë", "email": "opted-out@example.com"}', 'default');
INSERT INTO counterfoil.all_event_recipients VALUES ('suppressed', 'suppressed', '{"name": "Zoë", "email": "suppressed@example.com"}', 'default');
INSERT INTO counterfoil.all_event_recipients VALUES ('no-address', 'no-address', '{"name": "Zoë", "email": null}', 'default');
INSERT INTO counterfoil.all_event_recipients VALUES ('abroad', 'abroad', '{"name": "Zoë", "email": "abroad@example.com", "optIn": ["sms"], "phone": "+447123456700", "locale": "de"}', 'default');
INSERT INTO counterfoil.all_event_recipients VALUES ('shadowed', 'shadowed', '{"name": "Zoë", "email": "shadowed@example.com"}', 'default');
INSERT INTO counterfoil.all_event_recipients VALUES ('cancelled', 'cancelled', '{"name": "Zoë", "email": "cancelled@example.com"}', 'default');
INSERT INTO counterfoil.all_event_recipients VALUES ('erased', 'erased', NULL, 'default');
INSERT INTO counterfoil.all_event_recipients VALUES ('replayed', 'replayed', '{"name": "Zoë", "email": "mistyped@"}', 'default');
INSERT INTO counterfoil.all_event_recipients VALUES ('delivered', 'delivered', '{"email": "delivered@tea.example"}', 'tea-house');
INSERT INTO counterfoil.all_event_recipients VALUES ('used-code', 'used-code', '{"email": "used-code@tea.example"}', 'tea-house');
INSERT INTO counterfoil.all_event_recipients VALUES ('waiting-code', 'waiting-code', '{"email": "waiting-code@tea.example"}', 'tea-house');
INSERT INTO counterfoil.all_event_recipients VALUES ('comment-1', 'digested', '{"email": "digested@tea.example"}', 'tea-house');
INSERT INTO counterfoil.all_event_recipients VALUES ('comment-2', 'digested', '{"email": "digested@tea.example"}', 'tea-house');
INSERT INTO counterfoil.all_event_recipients VALUES ('digest-3b1b3658-1f9f-4565-b7ff-f9099bca8f96', 'digested', '{"email": "digested@tea.example"}', 'tea-house');
INSERT INTO counterfoil.all_event_recipients VALUES ('comment-3', 'gathering', '{"email": "gathering@tea.example"}', 'tea-house');
INSERT INTO counterfoil.all_event_recipients VALUES ('shopify-820982911946150001', 'buyer1@tea.example', '{"name": "Inés Soto", "email": "buyer1@tea.example", "phone": "+12025550123", "locale": "en"}', 'tea-house');
INSERT INTO counterfoil.all_event_recipients VALUES ('handed-off', 'handed-off', '{"name": "Zoë", "email": "handed-off@example.com"}', 'default');
INSERT INTO counterfoil.all_event_recipients VALUES ('accepted', 'accepted', '{"name": "Zoë", "email": "accepted@example.com", "optIn": ["sms"], "phone": "+12025550124"}', 'default');
INSERT INTO counterfoil.all_event_recipients VALUES ('uncertain', 'uncertain', '{"name": "Zoë", "email": "uncertain@example.com"}', 'default');
INSERT INTO counterfoil.all_event_recipients VALUES ('retrying', 'retrying', '{"name": "Zoë", "email": "retrying@example.com", "optIn": ["sms"], "phone": "+12025550125", "locale": "de"}', 'default');
INSERT INTO counterfoil.all_event_recipients VALUES ('scheduled', 'scheduled', '{"name": "Zoë", "email": "scheduled@example.com"}', 'default');
INSERT INTO counterfoil.all_event_recipients VALUES ('open', 'open', '{"email": "open@example.com"}', 'default');
INSERT INTO counterfoil.all_event_recipients VALUES ('in-flight', 'in-flight', '{"name": "Zoë", "email": "in-flight@example.com"}', 'default');
INSERT INTO counterfoil.all_event_recipients VALUES ('unexpanded', 'unexpanded', '{"name": "Zoë", "email": "unexpanded@example.com"}', 'default');

INSERT INTO counterfoil.all_events VALUES ('delivered', 'order.settled', '\x603524190187f6ff3f06a9dab61afdac24e1022f21228a61509fdbfafbe44369', '2026-12-31 09:05:10.508+00', '2026-12-31 09:05:10.508+00', NULL, NULL, 'march', 'transactional', '{email}', '{}', 1, false, false, 0, 184, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "delivered", "currency": "EUR"}', 'nothing', NULL, NULL, false, 'default', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.all_events VALUES ('texted', 'order.settled', '\x6b810b7740304ddee1f32ea36b9881a22373e7e54a8c604d23a66229d278d560', '2026-12-31 09:05:10.708+00', '2026-12-31 09:05:10.708+00', NULL, NULL, NULL, 'transactional', '{sms}', '{}', 1, false, false, 0, 181, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "texted", "currency": "EUR"}', 'nothing', NULL, NULL, false, 'default', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.all_events VALUES ('news', 'news', '\xb35855fdd198f28d167ab4c710eed7edcb549564dd9a5d979ed3f144240b8088', '2026-12-31 09:05:10.924+00', '2026-12-31 09:05:10.924+00', NULL, NULL, NULL, 'bulk', '{email}', '{}', 3, false, false, 0, 179, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "news", "currency": "EUR"}', 'nothing', NULL, NULL, false, 'default', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.all_events VALUES ('bounced', 'order.settled', '\x774541a65c43b66e66808ed5ac1bf3e236af75f82ae5b360d8d932ed263c9699', '2026-12-31 09:05:11.119+00', '2026-12-31 09:05:11.119+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 182, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "bounced", "currency": "EUR"}', 'nothing', NULL, NULL, false, 'default', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.all_events VALUES ('no-template', 'missing', '\x25de3956b6d3e418e6e2d6025e74346f9ed5e447fcc86f375b75c0ce943ff5df', '2026-12-31 09:05:11.209+00', '2026-12-31 09:05:11.209+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', NULL, false, false, 0, 186, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "no-template", "currency": "EUR"}', 'nothing', NULL, NULL, false, 'default', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.all_events VALUES ('stuck', 'order.settled', '\xcf693589469def74081ecc6f229a4b6a62f92009d340a6c92f484548b1928c41', '2026-12-31 09:05:11.242+00', '2026-12-31 09:05:11.242+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 180, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "stuck", "currency": "EUR"}', 'nothing', NULL, NULL, false, 'default', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.all_events VALUES ('opted-out', 'order.settled', '\x4c164c34f9868dd279f91cfe400d57bbef7e33aadff534f3605ef242aab0b95f', '2026-12-31 09:05:16.319+00', '2026-12-31 09:05:16.319+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 184, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "opted-out", "currency": "EUR"}', 'nothing', NULL, NULL, false, 'default', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.all_events VALUES ('suppressed', 'order.settled', '\x681d05f1e168fe8f19fba8c4a7ef9957420d401604deecf5b93c8967b3f0b8f1', '2026-12-31 09:05:16.354+00', '2026-12-31 09:05:16.354+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 185, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "suppressed", "currency": "EUR"}', 'nothing', NULL, NULL, false, 'default', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.all_events VALUES ('no-address', 'order.settled', '\x03476797edf73f42c0c3a6b59fb8c173ce8e68e64ff3f5809bcff30a0a6452ec', '2026-12-31 09:05:16.392+00', '2026-12-31 09:05:16.392+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 185, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "no-address", "currency": "EUR"}', 'nothing', NULL, NULL, false, 'default', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.all_events VALUES ('abroad', 'order.settled', '\x2cd6db087d329ac006a5afe514b5478ab8e9e87a8ece427d7f5d527cc01ed02e', '2026-12-31 09:05:16.429+00', '2026-12-31 09:05:16.429+00', NULL, NULL, NULL, 'transactional', '{sms}', '{}', 1, false, false, 0, 181, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "abroad", "currency": "EUR"}', 'nothing', NULL, NULL, false, 'default', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.all_events VALUES ('shadowed', 'refunded', '\xb3d4761a000410da2e9443953fec48be3324646bf95f89867463e4ab1595a6b3', '2026-12-31 09:05:16.469+00', '2026-12-31 09:05:16.469+00', NULL, NULL, NULL, 'transactional', '{email}', '{email,sms}', 1, false, false, 0, 183, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "shadowed", "currency": "EUR"}', 'nothing', NULL, NULL, false, 'default', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.all_events VALUES ('cancelled', 'order.settled', '\xaf006a24186c4fc8e29eb183319555758c17322d7515b3e654ffeb0a7dde5d28', '2026-12-31 09:05:16.504+00', '2026-12-31 09:05:16.504+00', '2027-01-01 09:05:09.514+00', NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 184, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "cancelled", "currency": "EUR"}', 'nothing', NULL, NULL, false, 'default', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.all_events VALUES ('erased', 'order.settled', '\x748d0eda71f7c63e301d0963a562dd214a0c5ee18ebd3334476a0c1bd70e1bf4', '2026-12-31 09:05:16.558+00', '2026-12-31 09:05:16.558+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 181, NULL, 'content', NULL, NULL, false, 'default', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.all_events VALUES ('replayed', 'order.settled', '\x83f463fa917f338b4a71a8d8ea40d9a1f8102344ec30b0befd06040e4bfdcbcc', '2026-12-31 09:05:16.695+00', '2026-12-31 09:05:16.695+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 183, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "replayed", "currency": "EUR"}', 'nothing', NULL, NULL, false, 'default', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.all_events VALUES ('delivered', 'welcome', '\x35b54d59bc2a5bb957e9a053c24befdaf6da68408b851f214a2f9e17a0c818e0', '2026-12-31 09:05:16.934+00', '2026-12-31 09:05:16.934+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', NULL, false, false, 0, 159, '{}', 'nothing', NULL, NULL, false, 'tea-house', 'outlet', '{"bcc": ["archive@tea.example"], "headers": {"X-Campaign": "welcome"}}', '{"email": {"html": "<p>Hello</p>", "subject": "Welcome"}}', 'news', NULL);
INSERT INTO counterfoil.all_events VALUES ('waiting-code', 'code', '\x15ca7d1101f2948749bfa6d71ada0102c20bdbb6f36fc474776431e215af61de', '2026-12-31 09:05:17.171+00', '2026-12-31 09:05:17.171+00', '2027-01-01 09:05:09.514+00', NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 26, '{"code": "481516"}', 'nothing', NULL, NULL, false, 'tea-house', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.all_events VALUES ('comment-1', 'comment', '\xbabc368706ceb79e5464a037c3492b48be797fea46eb0051a294a1139e1c299c', '2026-12-31 09:05:17.21+00', '2026-12-31 09:05:17.21+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 23, '{"text": "One"}', 'nothing', NULL, NULL, false, 'tea-house', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.all_events VALUES ('comment-2', 'comment', '\x130ff0f1ea4ade68f9bf8fff7f8e88a43dec31feffa1a093ca639cc429f5be52', '2026-12-31 09:05:17.25+00', '2026-12-31 09:05:17.25+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 23, '{"text": "Two"}', 'nothing', NULL, NULL, false, 'tea-house', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.all_events VALUES ('used-code', 'code', '\x', '2026-12-31 09:05:17.079+00', '2026-12-31 09:05:17.079+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 26, NULL, 'nothing', NULL, NULL, false, 'tea-house', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.all_events VALUES ('digest-3b1b3658-1f9f-4565-b7ff-f9099bca8f96', 'comment', '\x62f81186b2c8c33f231d229bb5cf0d208e5a942afd9cb07dbc120b1348c2c7e0', '2026-12-31 09:05:17.317+00', '2026-12-31 09:05:17.317+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 46, '{}', 'nothing', NULL, NULL, false, 'tea-house', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.all_events VALUES ('comment-3', 'comment', '\x7bb8e06c631fab9b6d81e3b8f1b86ad70a713a507c094d5c3ca58b7cb9f43b1a', '2026-12-31 09:05:17.367+00', '2026-12-31 09:05:17.367+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 25, '{"text": "Three"}', 'nothing', NULL, NULL, false, 'tea-house', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.all_events VALUES ('shopify-820982911946150001', 'order.settled', '\x625884e913e35609233963f731fb1095745c08ed9990f331b4e6f1fc747c9f48', '2026-12-31 09:04:18+00', '2026-12-31 09:05:17.428+00', NULL, NULL, NULL, 'transactional', NULL, '{}', 1, false, false, 0, 621, '{"tax": 569, "items": [{"name": "Mug", "amount": 3998, "quantity": 2, "unitAmount": 1999, "variantName": "Blue"}], "total": 4657, "orderId": "#1", "currency": "EUR", "discount": 400, "orderUrl": "https://shop.example/orders/1", "shipping": 490, "subtotal": 3998, "taxLines": [{"name": "VAT", "rate": 7, "amount": 569}], "receiptUrl": "https://shop.example/orders/1", "shippingAddress": {"city": "Madrid", "name": "Inés Soto", "line1": "1 Calle Mayor", "country": "Spain", "postalCode": "28013"}}', 'nothing', NULL, NULL, false, 'tea-house', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.all_events VALUES ('handed-off', 'order.settled', '\xee69329e0e62fd56ba9f456b242d0236bcbacd1491faa92c8b69a53e767bdee8', '2026-12-31 09:05:17.831+00', '2026-12-31 09:05:17.831+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 185, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "handed-off", "currency": "EUR"}', 'nothing', NULL, NULL, false, 'default', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.all_events VALUES ('accepted', 'shipped', '\x1d9f8b27341f3f059dd8e035a3811a7ecbdf436ffcb6f94062127c9c13175b50', '2026-12-31 09:05:18.233+00', '2026-12-31 09:05:18.233+00', NULL, NULL, NULL, 'transactional', '{email,sms}', '{}', 1, false, false, 0, 183, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "accepted", "currency": "EUR"}', 'nothing', NULL, NULL, false, 'default', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.all_events VALUES ('uncertain', 'order.settled', '\x9d0d761cc8b7c64a4ddcc71f63de563fd85b1da2c30ab78e7db88358ce31352a', '2026-12-31 09:05:18.303+00', '2026-12-31 09:05:18.303+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 184, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "uncertain", "currency": "EUR"}', 'nothing', NULL, NULL, false, 'default', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.all_events VALUES ('retrying', 'order.settled', '\x95d667971db14b4e72bbf9d75719e17841c222ef26ebf449152e6d0a9065408f', '2026-12-31 09:05:18.371+00', '2026-12-31 09:05:18.371+00', NULL, NULL, NULL, 'transactional', '{sms}', '{}', 1, false, false, 0, 183, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "retrying", "currency": "EUR"}', 'nothing', NULL, NULL, false, 'default', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.all_events VALUES ('scheduled', 'order.settled', '\xd66315e79cd26df66798be43e32b47ca7ab14f8d7cd128799081bf898e60801c', '2026-12-31 09:05:18.444+00', '2026-12-31 09:05:18.444+00', '2027-01-01 09:05:09.514+00', NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 1, 184, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "scheduled", "currency": "EUR"}', 'nothing', NULL, NULL, false, 'default', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.all_events VALUES ('open', 'order.settled', '\xe2cd8bc0b58b3bcf5a5a0135dcbad2527f7a9c625cc89a5d056db2dadebc3046', '2026-12-31 09:05:18.487+00', '2026-12-31 09:05:18.487+00', NULL, NULL, 'paused', 'bulk', '{email}', '{}', 1, true, true, 0, 179, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "open", "currency": "EUR"}', 'nothing', NULL, NULL, false, 'default', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.all_events VALUES ('in-flight', 'order.settled', '\xa72b611b25cc96180f8d4c92283bf01d83e36b9c0a14112e6e2470927f13400d', '2026-12-31 09:05:18.813+00', '2026-12-31 09:05:18.813+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 184, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "in-flight", "currency": "EUR"}', 'nothing', NULL, NULL, false, 'default', NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.all_events VALUES ('unexpanded', 'order.settled', '\x22599abdd21b4f776eab3b9207c71662a95eee1f67f93ebd01f8d73cee64a33e', '2026-12-31 09:05:19.164+00', '2026-12-31 09:05:19.164+00', NULL, NULL, NULL, 'transactional', '{email}', '{}', 1, false, false, 0, 185, '{"items": [{"name": "Crème brûlée <set> 🍮", "amount": 4200, "quantity": 2}], "total": 4200, "orderId": "unexpanded", "currency": "EUR"}', 'nothing', NULL, NULL, false, 'default', NULL, NULL, NULL, NULL, NULL);

INSERT INTO counterfoil.all_missing_receipts VALUES ('default', 'never-recorded', '2026-12-31 09:05:10.375+00', true, false);

INSERT INTO counterfoil.all_open_digests VALUES ('tea-house', '\x5d62e2fd7f982cfe561af307cc1827d07583d4b3a13f402e4c47115f53f7015c', '2026-12-31 10:05:17.389+00', 1, 25, 2);

INSERT INTO counterfoil.all_pending VALUES ('transactional', '2026-12-31 09:05:19.164+00', 'unexpanded', 'unexpanded', '2026-12-31 09:05:19.164+00', '2026-12-31 09:05:19.164+00', 'default', false);

INSERT INTO counterfoil.all_recipients VALUES ('opted-out', '{}', '{"email": false, "categories": {"news": false}}', '2026-12-31 09:05:10.453+00', NULL, 'default');
INSERT INTO counterfoil.all_recipients VALUES ('erased', '{}', '{}', '2026-12-31 09:05:16.684+00', '2026-12-31 09:05:16.685+00', 'default');

INSERT INTO counterfoil.all_refusals OVERRIDING SYSTEM VALUE VALUES (1, '2026-12-31 09:05:10.698+00', 'delivered', 'conflict', 'id', 'was already recorded with other content', 'default');

INSERT INTO counterfoil.all_source_notes VALUES ('tea-house', 'shopify-820982911946150002', 'shopify', 'shopify', 'order.settled', '820982911946150002', '#2', 'unpaid', 'financial_status is pending', '2026-12-31 09:05:17.444+00');
INSERT INTO counterfoil.all_source_notes VALUES ('tea-house', 'shopify-refund-820982911946150003', 'shopify', 'shopify', 'order.refunded', '820982911946150003', NULL, 'awaiting_order', NULL, '2026-12-31 09:05:17.465+00');

INSERT INTO counterfoil.all_source_orders VALUES ('tea-house', 'shopify', '820982911946150001', '{"id": "820982911946150001", "data": {"orderUrl": "https://shop.example/orders/1"}, "test": false, "buyer": {"id": "buyer1@tea.example", "name": "Inés Soto", "email": "buyer1@tea.example", "phone": "+12025550123", "locale": "en"}, "number": "#1", "receiptId": "shopify-820982911946150001", "updatedAt": "2026-12-31T09:04:18.000Z"}', '[]', NULL, NULL, false, '2026-12-31 09:05:17.43+00');
INSERT INTO counterfoil.all_source_orders VALUES ('tea-house', 'shopify', '820982911946150002', '{"id": "820982911946150002", "data": {"orderUrl": "https://shop.example/orders/1"}, "test": false, "buyer": {"id": "buyer2@tea.example", "name": "Inés Soto", "email": "buyer2@tea.example", "phone": "+12025550123", "locale": "en"}, "number": "#2", "receiptId": "shopify-820982911946150002", "updatedAt": "2026-12-31T09:04:18.000Z"}', '[]', NULL, NULL, false, '2026-12-31 09:05:17.443+00');
INSERT INTO counterfoil.all_source_orders VALUES ('tea-house', 'shopify', '820982911946150003', '{"id": "820982911946150003", "test": false, "receiptId": "shopify-820982911946150003"}', '[{"id": "shopify-refund-820982911946150003", "data": {"items": [{"name": "Mug", "quantity": 1, "variantName": "Blue"}], "amount": 1999, "currency": "EUR"}, "type": "order.refunded", "occurredAt": "2026-12-31T09:04:38.000Z", "sourceType": "shopify"}]', '2026-12-31 09:05:17.458+00', '2026-12-31 09:06:17.458+00', false, '2026-12-31 09:05:17.464+00');

INSERT INTO counterfoil.all_task_states VALUES (1, NULL, '2026-12-31 09:05:10.508+00', '2026-12-31 09:05:10.57+00', NULL, '2026-12-31 09:05:10.68+00', NULL, 4, 0, 1, true, false, false, 'default', 'email', 'transactional', 'delivered', 'delivered', 'postmark', 'march', NULL, NULL, '00000000-0001-834d-a989-2548857df39d', '2026-12-31 09:05:10.529+00', '2026-12-31 09:05:10.57+00', '2026-12-31 09:05:10.68+00', NULL, NULL, NULL, NULL, 'postmark', 'worker:9450:7a50', 'Acme <receipts@acme.example>', NULL, NULL, 'delivered', 'delivered', NULL, '4aef2945-d4bd-443f-8d24-b9b306ec93b5', '["accepted", "delivered:Delivered"]', NULL, false, NULL);
INSERT INTO counterfoil.all_task_states VALUES (2, NULL, '2026-12-31 09:05:10.708+00', '2026-12-31 09:05:10.748+00', NULL, '2026-12-31 09:05:10.883+00', NULL, 4, 0, 1, true, false, false, 'default', 'sms', 'transactional', 'delivered', 'delivered', 'twilio', NULL, NULL, NULL, '00000000-0002-8bbd-9e04-651e36a3e662', '2026-12-31 09:05:10.727+00', '2026-12-31 09:05:10.748+00', '2026-12-31 09:05:10.883+00', NULL, NULL, NULL, NULL, 'twilio', 'worker:9450:7a50', '+15005550006', NULL, NULL, 'delivered', 'delivered', NULL, 'SM80ddd845d13a4a2580d557cb32b17c6e', '["accepted:queued", "delivered:delivered"]', NULL, false, NULL);
INSERT INTO counterfoil.all_task_states VALUES (3, NULL, '2026-12-31 09:05:10.924+00', '2026-12-31 09:05:10.999+00', NULL, '2026-12-31 09:05:11.09+00', NULL, 4, 0, 1, true, false, false, 'default', 'email', 'bulk', 'delivered', 'delivered', 'postmark', NULL, NULL, NULL, '00000000-0003-8e64-a069-b5922eb97fd3', '2026-12-31 09:05:10.981+00', '2026-12-31 09:05:10.999+00', '2026-12-31 09:05:11.09+00', NULL, NULL, NULL, NULL, 'postmark', 'worker:9450:7a50', 'Acme <receipts@acme.example>', 'news@acme.example', 'broadcast', 'delivered', 'delivered', NULL, '49a45771-b7e2-4224-a1c9-7fcc2f22c90d', '["accepted", "delivered:Delivered"]', NULL, false, NULL);
INSERT INTO counterfoil.all_task_states VALUES (4, NULL, '2026-12-31 09:05:11.119+00', '2026-12-31 09:05:11.144+00', NULL, '2026-12-31 09:05:11.188+00', NULL, 4, 0, 1, true, false, false, 'default', 'email', 'transactional', 'failed_terminal', 'hard_bounce', 'postmark', NULL, NULL, NULL, '00000000-0004-834c-a609-c3677191fc34', '2026-12-31 09:05:11.123+00', '2026-12-31 09:05:11.144+00', '2026-12-31 09:05:11.188+00', NULL, NULL, NULL, NULL, 'postmark', 'worker:9450:7a50', 'Acme <receipts@acme.example>', NULL, NULL, 'failed', 'hard_bounce', 'recipient', 'f155ea61-3a26-4c4e-8a36-0d80739a084d', '["accepted", "hard_bounce:HardBounce"]', NULL, false, NULL);
INSERT INTO counterfoil.all_task_states VALUES (5, NULL, '2026-12-31 09:05:11.209+00', NULL, NULL, '2026-12-31 09:05:11.213+00', NULL, 1, 0, 0, false, false, false, 'default', 'email', 'transactional', 'failed_terminal', 'unknown_template', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO counterfoil.all_task_states VALUES (6, NULL, '2026-12-31 09:05:11.242+00', '2026-12-31 09:05:11.26+00', NULL, '2026-12-31 09:05:16.303+00', NULL, 30, 0, 1, false, false, false, 'default', 'email', 'transactional', 'unconfirmed', 'horizon_passed', 'postmark', NULL, NULL, NULL, '00000000-0006-86f6-87fa-54184f0a77f5', '2026-12-31 09:05:11.245+00', '2026-12-31 09:05:11.26+00', '2026-12-31 09:05:11.289+00', NULL, 25, NULL, NULL, 'postmark', 'worker:9450:7a50', 'Acme <receipts@acme.example>', NULL, NULL, 'accepted', 'accepted', NULL, 'aea51c02-6fc0-4616-abd0-89730a7facaf', '["accepted", "accepted:Sent"]', NULL, false, NULL);
INSERT INTO counterfoil.all_task_states VALUES (7, NULL, '2026-12-31 09:05:16.319+00', NULL, NULL, '2026-12-31 09:05:16.327+00', NULL, 1, 0, 0, false, false, false, 'default', 'email', 'transactional', 'skipped_preference', 'preference_off', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO counterfoil.all_task_states VALUES (8, NULL, '2026-12-31 09:05:16.354+00', NULL, NULL, '2026-12-31 09:05:16.36+00', NULL, 1, 0, 0, false, false, false, 'default', 'email', 'transactional', 'skipped_suppression', 'suppressed_manual', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO counterfoil.all_task_states VALUES (9, NULL, '2026-12-31 09:05:16.392+00', NULL, NULL, '2026-12-31 09:05:16.397+00', NULL, 1, 0, 0, false, false, false, 'default', 'email', 'transactional', 'skipped_no_address', 'no_address', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO counterfoil.all_task_states VALUES (10, NULL, '2026-12-31 09:05:16.429+00', NULL, NULL, '2026-12-31 09:05:16.432+00', NULL, 1, 0, 0, false, false, false, 'default', 'sms', 'transactional', 'skipped_policy', 'country_not_allowed', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO counterfoil.all_task_states VALUES (11, NULL, '2026-12-31 09:05:16.469+00', NULL, NULL, '2026-12-31 09:05:16.473+00', NULL, 1, 0, 0, false, false, false, 'default', 'email', 'transactional', 'shadowed', 'outside_rollout', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO counterfoil.all_task_states VALUES (12, NULL, '2027-01-01 09:05:09.514+00', '2027-01-01 09:05:09.514+00', NULL, '2026-12-31 09:05:16.546+00', NULL, 2, 0, 0, false, false, false, 'default', 'email', 'transactional', 'cancelled', 'event_cancelled', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO counterfoil.all_task_states VALUES (13, NULL, '2026-12-31 09:05:16.558+00', '2026-12-31 09:05:16.571+00', NULL, '2026-12-31 09:05:16.654+00', NULL, 5, 0, 1, true, false, false, 'default', 'email', 'transactional', 'delivered', 'delivered', 'postmark', NULL, NULL, 'erased', '00000000-000d-8859-81d4-756d9ae81bfe', '2026-12-31 09:05:16.561+00', '2026-12-31 09:05:16.571+00', '2026-12-31 09:05:16.654+00', NULL, NULL, NULL, NULL, 'postmark', 'worker:9450:7a50', 'Acme <receipts@acme.example>', NULL, NULL, 'delivered', 'delivered', NULL, 'ab8124b0-b9b0-4eca-9e04-ffba6e68c159', '["accepted", "delivered:Delivered"]', NULL, false, NULL);
INSERT INTO counterfoil.all_task_states VALUES (14, NULL, '2026-12-31 09:05:16.695+00', '2026-12-31 09:05:16.765+00', NULL, '2026-12-31 09:05:16.858+00', NULL, 5, 0, 1, true, false, false, 'default', 'email', 'transactional', 'delivered', 'delivered', 'postmark', NULL, NULL, NULL, '00000000-000e-8606-a41a-80d237800278', '2026-12-31 09:05:16.756+00', '2026-12-31 09:05:16.765+00', '2026-12-31 09:05:16.858+00', NULL, NULL, NULL, NULL, 'postmark', 'worker:9450:7a50', 'Acme <receipts@acme.example>', NULL, NULL, 'delivered', 'delivered', NULL, '73d969c6-1231-43da-9bc1-632a9bb936c9', '["accepted", "delivered:Delivered"]', NULL, false, NULL);
INSERT INTO counterfoil.all_task_states VALUES (15, NULL, '2026-12-31 09:05:16.934+00', '2026-12-31 09:05:16.964+00', NULL, '2026-12-31 09:05:17.059+00', NULL, 4, 0, 1, true, false, false, 'tea-house', 'email', 'transactional', 'delivered', 'delivered', 'postmark', NULL, NULL, NULL, '00000000-000f-8fd3-8672-45dfb3ee0093', '2026-12-31 09:05:16.956+00', '2026-12-31 09:05:16.964+00', '2026-12-31 09:05:17.059+00', NULL, NULL, NULL, NULL, 'postmark', 'worker:9450:7a50', 'Tea Outlet <outlet@tea.example>', NULL, 'broadcast', 'delivered', 'delivered', NULL, 'a52cb4d7-9f67-4d3e-a178-4657d1fd3dfb', '["accepted", "delivered:Delivered"]', NULL, false, NULL);
INSERT INTO counterfoil.all_task_states VALUES (16, NULL, '2026-12-31 09:05:16.934+00', '2026-12-31 09:05:16.964+00', NULL, '2026-12-31 09:05:17.059+00', NULL, 4, 0, 1, true, false, false, 'tea-house', 'email', 'transactional', 'delivered', 'delivered', 'postmark', NULL, NULL, NULL, '00000000-0010-80d1-a23a-9e98c4468566', '2026-12-31 09:05:16.956+00', '2026-12-31 09:05:16.964+00', '2026-12-31 09:05:17.059+00', NULL, NULL, NULL, NULL, 'postmark', 'worker:9450:7a50', 'Tea Outlet <outlet@tea.example>', NULL, 'broadcast', 'delivered', 'delivered', NULL, '31482d16-c7de-46be-a242-aaf0c2cdf56a', '["accepted", "delivered:Delivered"]', NULL, false, NULL);
INSERT INTO counterfoil.all_task_states VALUES (17, NULL, '2026-12-31 09:05:17.079+00', '2026-12-31 09:05:17.113+00', NULL, '2026-12-31 09:05:17.16+00', NULL, 4, 0, 1, true, false, true, 'tea-house', 'email', 'transactional', 'delivered', 'delivered', 'postmark', NULL, NULL, NULL, '00000000-0011-84c6-a03a-3170e3d6e265', '2026-12-31 09:05:17.099+00', '2026-12-31 09:05:17.113+00', '2026-12-31 09:05:17.16+00', NULL, NULL, NULL, NULL, 'postmark', 'worker:9450:7a50', 'Acme <receipts@acme.example>', NULL, NULL, 'delivered', 'delivered', NULL, '4feeae57-9735-4606-99fc-a530df03ec40', '["accepted", "delivered:Delivered"]', NULL, true, NULL);
INSERT INTO counterfoil.all_task_states VALUES (18, '2027-01-01 09:05:09.514+00', '2027-01-01 09:05:09.514+00', '2027-01-01 09:05:09.514+00', NULL, NULL, NULL, 1, 0, 0, false, false, true, 'tea-house', 'email', 'transactional', 'queued', 'scheduled', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL);
INSERT INTO counterfoil.all_task_states VALUES (19, NULL, NULL, NULL, NULL, '2026-12-31 09:05:17.341+00', NULL, 2, 0, 0, false, false, false, 'tea-house', 'email', 'transactional', 'skipped_policy', 'digested', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO counterfoil.all_task_states VALUES (20, NULL, NULL, NULL, NULL, '2026-12-31 09:05:17.341+00', NULL, 2, 0, 0, false, false, false, 'tea-house', 'email', 'transactional', 'skipped_policy', 'digested', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO counterfoil.all_task_states VALUES (22, NULL, NULL, NULL, NULL, NULL, NULL, 1, 0, 0, false, false, false, 'tea-house', 'email', 'transactional', 'queued', 'awaiting_digest', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO counterfoil.all_task_states VALUES (24, NULL, '2026-12-31 09:05:17.428+00', NULL, NULL, '2026-12-31 09:05:17.437+00', NULL, 1, 0, 0, false, false, false, 'tea-house', 'sms', 'transactional', 'skipped_preference', 'no_opt_in', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO counterfoil.all_task_states VALUES (21, NULL, '2026-12-31 09:05:17.317+00', '2026-12-31 09:05:17.355+00', NULL, '2026-12-31 09:05:17.468+00', NULL, 4, 0, 1, true, false, false, 'tea-house', 'email', 'transactional', 'delivered', 'delivered', 'postmark', NULL, NULL, NULL, '00000000-0015-84c8-9530-7a16026bb651', '2026-12-31 09:05:17.341+00', '2026-12-31 09:05:17.355+00', '2026-12-31 09:05:17.468+00', NULL, NULL, NULL, NULL, 'postmark', 'worker:9450:7a50', 'Acme <receipts@acme.example>', NULL, NULL, 'delivered', 'delivered', NULL, 'd79f9c6d-f829-47ed-b7cb-ab21a03d5432', '["accepted", "delivered:Delivered"]', NULL, false, 2);
INSERT INTO counterfoil.all_task_states VALUES (23, NULL, '2026-12-31 09:05:17.428+00', '2026-12-31 09:05:17.473+00', NULL, '2026-12-31 09:05:17.565+00', NULL, 4, 0, 1, true, false, false, 'tea-house', 'email', 'transactional', 'delivered', 'delivered', 'postmark', NULL, NULL, NULL, '00000000-0017-8e20-bf27-f9440f3e22a0', '2026-12-31 09:05:17.463+00', '2026-12-31 09:05:17.473+00', '2026-12-31 09:05:17.565+00', NULL, NULL, NULL, NULL, 'postmark', 'worker:9450:7a50', 'Acme <receipts@acme.example>', NULL, NULL, 'delivered', 'delivered', NULL, '6b258380-beae-4b0b-bbf1-f9baedb2c5c3', '["accepted", "delivered:Delivered"]', NULL, false, NULL);
INSERT INTO counterfoil.all_task_states VALUES (25, NULL, '2026-12-31 09:05:17.831+00', '2026-12-31 09:05:17.831+00', NULL, '2026-12-31 09:05:18.026+00', NULL, 3, 0, 1, true, false, false, 'default', 'email', 'transactional', 'handed_off', 'handed_off', 'smtp', NULL, NULL, NULL, '00000000-0019-891d-81b1-2fea07defa3c', '2026-12-31 09:05:17.858+00', NULL, '2026-12-31 09:05:18.026+00', NULL, NULL, NULL, NULL, 'smtp', 'worker:9450:0ce0', 'Acme <receipts@acme.example>', NULL, NULL, 'handed_off', 'handed_off', NULL, '2D15E2625EF840968F6A6A4C3275AF62', '["handed_off:250"]', NULL, false, NULL);
INSERT INTO counterfoil.all_task_states VALUES (27, NULL, NULL, NULL, NULL, NULL, NULL, 1, 0, 0, false, false, false, 'default', 'sms', 'transactional', 'queued', 'awaiting_fallback', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO counterfoil.all_task_states VALUES (26, '2026-12-31 09:15:18.275+00', '2026-12-31 09:05:18.233+00', '2026-12-31 09:05:18.275+00', NULL, NULL, 27, 3, 0, 1, false, false, false, 'default', 'email', 'transactional', 'accepted', 'accepted', 'postmark', NULL, NULL, NULL, '00000000-001a-8cbc-8c26-b0b44c0587ea', '2026-12-31 09:05:18.252+00', '2026-12-31 09:05:18.275+00', '2026-12-31 09:05:18.275+00', NULL, NULL, NULL, NULL, 'postmark', 'worker:9450:33a0', 'Acme <receipts@acme.example>', NULL, NULL, 'accepted', 'accepted', NULL, '39036595-e7de-4f53-90f9-14ce74cc45d2', '["accepted"]', NULL, false, NULL);
INSERT INTO counterfoil.all_task_states VALUES (28, '2026-12-31 09:09:03.347+00', '2026-12-31 09:05:18.303+00', '2026-12-31 09:05:18.303+00', NULL, NULL, NULL, 3, 0, 1, false, false, false, 'default', 'email', 'transactional', 'uncertain', 'connection_lost', 'postmark', NULL, NULL, NULL, '00000000-001c-8b79-96b7-3bccc6f3c006', '2026-12-31 09:05:18.327+00', NULL, '2026-12-31 09:05:18.347+00', '2026-12-31 09:10:18.327+00', NULL, NULL, NULL, 'postmark', 'worker:9450:33a0', 'Acme <receipts@acme.example>', NULL, NULL, 'uncertain', 'connection_lost', NULL, NULL, '["connection_lost:ECONNRESET"]', NULL, false, NULL);
INSERT INTO counterfoil.all_task_states VALUES (29, '2026-12-31 09:10:30.497+00', '2026-12-31 09:05:18.371+00', '2026-12-31 09:05:18.371+00', NULL, NULL, NULL, 3, 0, 1, false, false, false, 'default', 'sms', 'transactional', 'retry_wait', 'provider_unavailable', 'twilio', NULL, NULL, NULL, '00000000-001d-8648-b4a4-2edf64651105', '2026-12-31 09:05:18.39+00', NULL, '2026-12-31 09:05:18.414+00', NULL, NULL, NULL, NULL, 'twilio', 'worker:9450:33a0', '+15005550006', NULL, NULL, 'refused', 'provider_unavailable', 'transient_provider', NULL, '["provider_unavailable:20503"]', NULL, false, NULL);
INSERT INTO counterfoil.all_task_states VALUES (30, '2027-01-01 09:05:09.514+00', '2027-01-01 09:05:09.514+00', '2027-01-01 09:05:09.514+00', NULL, NULL, NULL, 1, 0, 0, false, false, false, 'default', 'email', 'transactional', 'queued', 'scheduled', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO counterfoil.all_task_states VALUES (31, NULL, '2026-12-31 09:05:18.507+00', '2026-12-31 09:05:18.507+00', NULL, NULL, NULL, 2, 0, 0, false, false, false, 'default', 'email', 'bulk', 'queued', 'batch_paused', NULL, 'paused', 'open', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, false, NULL);
INSERT INTO counterfoil.all_task_states VALUES (32, '2026-12-31 09:10:19.086+00', '2026-12-31 09:05:18.813+00', '2026-12-31 09:05:18.813+00', NULL, NULL, NULL, 2, 0, 1, false, false, false, 'default', 'email', 'transactional', 'in_flight', 'leased', 'postmark', NULL, NULL, NULL, '00000000-0020-8044-9579-cd9a7756fc2f', '2026-12-31 09:05:19.086+00', NULL, NULL, NULL, NULL, NULL, NULL, 'postmark', 'worker:9450:8013', 'Acme <receipts@acme.example>', NULL, NULL, 'sending', 'leased', NULL, NULL, NULL, NULL, false, NULL);

INSERT INTO counterfoil.all_tasks VALUES (1, 'delivered', 'delivered', 'email', 1, 'march', false, 'delivered', 'receipt', 1, 'delivered@example.com', '\x5276d3b282edb43776fc7ba9b9c73c4b942744aaddc641319c07b1594e3c0017', NULL, false, '{"subject":"Your receipt for order delivered","text":"Hello Zoë,\n\nThank you for your order. We have received your payment.\n\nOrder: delivered\nDate: December 31, 2026\n\nCrème brûlée <set> 🍮 × 2: €42.00\n\nTotal paid: €42.00\n","html":[0,"€42.00",1,"#1f2328\">\n",6," Zoë",7,"delivered",8,"December 31, 2026",12,13,"Crème brûlée &lt;set&gt; 🍮",14,"2",15,19,"€42.00",20,28,"€42.00",29,31,43],"fragmentSet":"Kvm1ukx57Yj-eKOO"}', '\x7148c103605c2b0dde5d66291ef9c5e2ffedafa55ab10030a8e32d53772cefd1', 2185, '2026-12-31 09:05:10.529+00', NULL, NULL, 'default', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (2, 'texted', 'texted', 'sms', 1, NULL, false, 'texted', 'receipt', 1, '+12025550123', '\xd5ab8b77e69a81dfc634c3556c620d5d6753df6fc28c73c88c79a9332b705382', 'UTC', false, '{"text":"Bestellung texted ist bezahlt: 42,00 €. Vielen Dank!","encoding":"gsm7","segments":1}', '\x1678f6ae799e18348c6f05d943847bc5f25c757f10a8bbc56c2c03dcea9b9ca5', 52, '2026-12-31 09:05:10.727+00', NULL, NULL, 'default', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (3, 'news', 'news', 'email', 1, NULL, false, 'news', 'news', 3, 'news@example.com', '\x4a17202c0f720ed02760b88f11bcfed069aa1e4012126676ca617d7c93d1440d', NULL, false, '{"subject":"News","text":"Hello\n\nUnsubscribe: https://receipts.acme.example/unsubscribe/bmV3cyBuZXdz~ShcgLA9y.BR7CQeyxXcIKinray9CtRy\n","html":[0,"Zoë</p>",1,"https://receipts.acme.example/unsubscribe/bmV3cyBuZXdz~ShcgLA9y.BR7CQeyxXcIKinray9CtRy",2],"fragmentSet":"9OzR9Wunatzz71Uj","unsubscribe":"https://receipts.acme.example/unsubscribe/bmV3cyBuZXdz~ShcgLA9y.BR7CQeyxXcIKinray9CtRy"}', '\x69cfee5c73fa8787f1d8acfdbe15a882fee7188c220084bd6baf1c92bd19ba06', 333, '2026-12-31 09:05:10.981+00', NULL, NULL, 'default', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (4, 'bounced', 'bounced', 'email', 1, NULL, false, 'bounced', 'receipt', 1, 'bounced@example.com', '\xe19335cf67a7ba7ae5769a0f5eaaea3440d85787cb621261d0863c553455d05c', NULL, false, '{"subject":"Your receipt for order bounced","text":"Hello Zoë,\n\nThank you for your order. We have received your payment.\n\nOrder: bounced\nDate: December 31, 2026\n\nCrème brûlée <set> 🍮 × 2: €42.00\n\nTotal paid: €42.00\n","html":[0,"€42.00",1,"#1f2328\">\n",6," Zoë",7,"bounced",8,"December 31, 2026",12,13,"Crème brûlée &lt;set&gt; 🍮",14,"2",15,19,"€42.00",20,28,"€42.00",29,31,43],"fragmentSet":"Kvm1ukx57Yj-eKOO"}', '\x3f50ac5b5ef8d944fd7a886f4c1fc5011ed43d9d52da33eab09de0abeae9f029', 2179, '2026-12-31 09:05:11.123+00', NULL, NULL, 'default', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (5, 'no-template', 'no-template', 'email', 1, NULL, false, 'no-template', 'receipt', NULL, 'no-template@example.com', '\x2408cf3edfb12f7c20c74b309788b592633271570dd4212ce08644f9de98751b', NULL, false, NULL, NULL, 0, '2026-12-31 09:05:11.213+00', NULL, NULL, 'default', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (6, 'stuck', 'stuck', 'email', 1, NULL, false, 'stuck', 'receipt', 1, 'stuck@example.com', '\x39aa991dab6599682ec7cf1d48adc2c142bea0002177dd0888fc9b6ce75b8d30', NULL, false, '{"subject":"Your receipt for order stuck","text":"Hello Zoë,\n\nThank you for your order. We have received your payment.\n\nOrder: stuck\nDate: December 31, 2026\n\nCrème brûlée <set> 🍮 × 2: €42.00\n\nTotal paid: €42.00\n","html":[0,"€42.00",1,"#1f2328\">\n",6," Zoë",7,"stuck",8,"December 31, 2026",12,13,"Crème brûlée &lt;set&gt; 🍮",14,"2",15,19,"€42.00",20,28,"€42.00",29,31,43],"fragmentSet":"Kvm1ukx57Yj-eKOO"}', '\x477fe3ccd94c374089688af11d922a67a900815b35e1402e64ec8900fea25c84', 2173, '2026-12-31 09:05:11.245+00', NULL, NULL, 'default', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (7, 'opted-out', 'opted-out', 'email', 1, NULL, false, 'opted-out', 'receipt', 1, 'opted-out@example.com', '\xf192f547c149afcdac00a817c7bdc69429c34e7998fe798bc438d9a1cfc4efa5', NULL, false, NULL, NULL, 0, '2026-12-31 09:05:16.327+00', NULL, NULL, 'default', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (8, 'suppressed', 'suppressed', 'email', 1, NULL, false, 'suppressed', 'receipt', 1, 'suppressed@example.com', '\x28005354c3439b3c7c582511b0a248623a3e9dd3900c49987c58b6033da4b0d1', NULL, false, NULL, NULL, 0, '2026-12-31 09:05:16.36+00', NULL, NULL, 'default', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (9, 'no-address', 'no-address', 'email', 1, NULL, false, 'no-address', 'receipt', 1, NULL, NULL, NULL, false, NULL, NULL, 0, '2026-12-31 09:05:16.397+00', NULL, NULL, 'default', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (10, 'abroad', 'abroad', 'sms', 1, NULL, false, 'abroad', 'receipt', 1, '+447123456700', '\x59c2cf49ed0ed59f4fe7ddc561b8d840ae73e96f17a914f0a03e06d3da4d3f95', 'UTC', false, NULL, NULL, 0, '2026-12-31 09:05:16.432+00', NULL, NULL, 'default', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (11, 'shadowed', 'shadowed', 'email', 1, NULL, false, 'shadowed', 'receipt', 1, 'shadowed@example.com', '\x72bdd13c3966599403f9b531256fb60009eac0d1189cde764c6fe0512c15e96b', NULL, false, '{"subject":"Refund","text":"Refund"}', '\x5f6fcef18d0d21d16332d7eab7a817a515942075cef10439ac15c6709a0c0101', 12, '2026-12-31 09:05:16.473+00', NULL, NULL, 'default', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (12, 'cancelled', 'cancelled', 'email', 1, NULL, false, 'cancelled', 'receipt', 1, 'cancelled@example.com', '\x7da0180b55a2df9fb886dd9bbc87981345aa583460389b6d769eb6be4fef63fe', NULL, false, '{"subject":"Your receipt for order cancelled","text":"Hello Zoë,\n\nThank you for your order. We have received your payment.\n\nOrder: cancelled\nDate: December 31, 2026\n\nCrème brûlée <set> 🍮 × 2: €42.00\n\nTotal paid: €42.00\n","html":[0,"€42.00",1,"#1f2328\">\n",6," Zoë",7,"cancelled",8,"December 31, 2026",12,13,"Crème brûlée &lt;set&gt; 🍮",14,"2",15,19,"€42.00",20,28,"€42.00",29,31,43],"fragmentSet":"Kvm1ukx57Yj-eKOO"}', '\xe2067908d8c53244ddb87ac7d698ae2da0ed81b4cce63c81941a34fad53e281d', 2185, '2026-12-31 09:05:16.508+00', NULL, NULL, 'default', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (13, 'erased', 'erased', 'email', 1, NULL, false, NULL, 'receipt', 1, NULL, '\xedcec64597f4225a893f8945be98366f6499a843c61745da40967970c6d83b34', NULL, false, NULL, '\x77a4c96c26ff5117a51dba63227c5a5e26bd357c59330f015da49e8d0465f7ad', 2176, '2026-12-31 09:05:16.561+00', NULL, '2026-12-31 09:05:16.681+00', 'default', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (14, 'replayed', 'replayed', 'email', 1, NULL, false, 'replayed', 'receipt', 1, 'replayed@example.com', '\x691c2fc869c5308daefcf1b79144243c106566529422ab198ec1ed136a9388e5', NULL, false, '{"subject":"Your receipt for order replayed","text":"Hello Zoë,\n\nThank you for your order. We have received your payment.\n\nOrder: replayed\nDate: December 31, 2026\n\nCrème brûlée <set> 🍮 × 2: €42.00\n\nTotal paid: €42.00\n","html":[0,"€42.00",1,"#1f2328\">\n",6," Zoë",7,"replayed",8,"December 31, 2026",12,13,"Crème brûlée &lt;set&gt; 🍮",14,"2",15,19,"€42.00",20,28,"€42.00",29,31,43],"fragmentSet":"Kvm1ukx57Yj-eKOO"}', '\x5f2af7e8234decb108c0fc218d04f5a0c45f4f15da2df80751cc77696e1ea087', 2182, '2026-12-31 09:05:16.699+00', '2026-12-31 09:05:16.743+00', NULL, 'default', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (15, 'delivered', 'delivered', 'email', 2, NULL, false, NULL, 'news', NULL, 'delivered@tea.example', '\x2fa6dda9a2a61049fb287035a30cdb255f1fd9b3d2f7502dbabc04c7674746f1', NULL, false, '{"subject":"Welcome","text":"Hello","html":["<p>Hello</p>"],"fragmentSet":"","unsubscribe":"https://receipts.acme.example/unsubscribe/bmV3cyBkZWxpdmVyZWQ~L6bdqaKm~dGVhLWhvdXNlIG91dGxldA.REfPrg2yE2tT8VgQ_VnkPc","headers":{"X-Campaign":"welcome"}}', '\xd054f340ae2070bfcf912a0252bc09327fe806c76f933a8b4be15433a34c9d1f', 24, '2026-12-31 09:05:16.94+00', NULL, NULL, 'tea-house', false, 'Tea Outlet <outlet@tea.example>', NULL);
INSERT INTO counterfoil.all_tasks VALUES (16, 'delivered', 'bcc-cace3d2a94ca0832182d', 'email', 2, NULL, false, NULL, 'news', NULL, 'archive@tea.example', '\x2636c77ec9611e9c13551f52493dd79d930634da2805f9dd431fc55a65b06a1c', NULL, false, '{"subject":"Welcome","text":"Hello","html":["<p>Hello</p>"],"fragmentSet":"","headers":{"X-Campaign":"welcome"}}', '\xd054f340ae2070bfcf912a0252bc09327fe806c76f933a8b4be15433a34c9d1f', 24, '2026-12-31 09:05:16.94+00', NULL, NULL, 'tea-house', false, 'Tea Outlet <outlet@tea.example>', 'delivered');
INSERT INTO counterfoil.all_tasks VALUES (18, 'waiting-code', 'waiting-code', 'email', 1, NULL, false, NULL, 'auth', 1, 'waiting-code@tea.example', '\x46e7f012b8871bccb193d6b9ab064fd248861d6674400ef1b29290f3a58b66e8', NULL, false, '{"subject":"Code","text":"It is 481516","salt":"0125f0afe3d8aafdd68e54c9acba4a3f"}', '\xc00dc0ffca754b52ba6c6b40071d086f16c7a517c28383e0becae3a4ec9b4313', 16, '2026-12-31 09:05:17.173+00', NULL, NULL, 'tea-house', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (19, 'comment-1', 'digested', 'email', 1, NULL, false, NULL, 'receipt', 1, 'digested@tea.example', '\x83346b7a0dcf263030a8a224d88f869f042cf3d2654183ddd03e4cd1664c4cfa', NULL, false, '{"subject":"Comments","text":"One"}', '\x99b7b300d7219132af05178be747be72e34b7658ba3879c400cd27ef3f63899e', 11, '2026-12-31 09:05:17.217+00', NULL, NULL, 'tea-house', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (20, 'comment-2', 'digested', 'email', 1, NULL, false, NULL, 'receipt', 1, 'digested@tea.example', '\x83346b7a0dcf263030a8a224d88f869f042cf3d2654183ddd03e4cd1664c4cfa', NULL, false, '{"subject":"Comments","text":"Two"}', '\x14b1f16f5e0f59ad29af596bda73602175d24493ddb1271d68691f7bfd091418', 11, '2026-12-31 09:05:17.258+00', NULL, NULL, 'tea-house', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (17, 'used-code', 'used-code', 'email', 1, NULL, false, NULL, 'auth', 1, 'used-code@tea.example', '\xd61415ebbf12cdbb389b170331232ac866d1c9f59a18e71c6ad308e268166b79', NULL, false, NULL, NULL, 16, '2026-12-31 09:05:17.081+00', NULL, NULL, 'tea-house', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (21, 'digest-3b1b3658-1f9f-4565-b7ff-f9099bca8f96', 'digested', 'email', 1, NULL, false, NULL, 'receipt', 1, 'digested@tea.example', '\x83346b7a0dcf263030a8a224d88f869f042cf3d2654183ddd03e4cd1664c4cfa', NULL, false, '{"subject":"Comments","text":"OneTwo"}', '\x1c75bea81aad478a5f9fed3b1a643868332e3404792addbd86bde974625e5680', 14, '2026-12-31 09:05:17.325+00', NULL, NULL, 'tea-house', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (22, 'comment-3', 'gathering', 'email', 1, NULL, false, NULL, 'receipt', 1, 'gathering@tea.example', '\x258bb637d6e9012fddef3c491d672dcf9ce68ad3ec6e4107d8db9a24c751ada5', NULL, false, '{"subject":"Comments","text":"Three"}', '\x08d00da980848d180b0e4456c42de6be116e3868ab1dd183364f0f61e7e73fd3', 13, '2026-12-31 09:05:17.38+00', NULL, NULL, 'tea-house', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (23, 'shopify-820982911946150001', 'buyer1@tea.example', 'email', 2, NULL, false, '#1', 'receipt', 1, 'buyer1@tea.example', '\xba599d7adfda486b1bcf97b217d4310e6906d883cce00e8acd0114683073cb7a', NULL, false, '{"subject":"Your receipt from The Tea House for order #1","text":"Hello Inés Soto,\n\nThank you for your order. We have received your payment.\n\nOrder: #1\nDate: December 31, 2026\n\nMug, Blue × 2 (€19.99 each): €39.98\n\nSubtotal: €39.98\nDiscount: -€4.00\nShipping: €4.90\nVAT 7%: €5.69\nTotal paid: €46.57\n\nShipping address\nInés Soto\n1 Calle Mayor\nMadrid 28013\nSpain\n\nView receipt online: https://shop.example/orders/1\n\nThe Tea House\n","html":[0,"€46.57",1,"#1f2328\">\n",5,"The Tea House</p>\n",6," Inés Soto",7,"#1",8,"December 31, 2026",12,13,"Mug",14,"2",15,16,"Blue",17,16,"€19.99",18,19,"€39.98",20,21,"€39.98",20,22,"-€4.00",20,23,"€4.90",20,24,"VAT 7%",25,"€5.69",20,28,"€46.57",29,31,33,"Inés Soto<br>1 Calle Mayor<br>Madrid 28013<br>Spain</p>\n",34,"#1f2328",35,"https://shop.example/orders/1",36,43],"fragmentSet":"Kvm1ukx57Yj-eKOO"}', '\xf7cd3c9412945b69136007a29f923996a61725351860ab058bb16d754a80cc13', 3540, '2026-12-31 09:05:17.437+00', NULL, NULL, 'tea-house', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (24, 'shopify-820982911946150001', 'buyer1@tea.example', 'sms', 2, NULL, false, NULL, 'receipt', 1, '+12025550123', '\xd5ab8b77e69a81dfc634c3556c620d5d6753df6fc28c73c88c79a9332b705382', 'UTC', true, NULL, NULL, 0, '2026-12-31 09:05:17.437+00', NULL, NULL, 'tea-house', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (25, 'handed-off', 'handed-off', 'email', 1, NULL, false, 'handed-off', 'receipt', 1, 'handed-off@example.com', '\xbcef48d25fb60a136c737241288e6ef7dc1c11674b955ac4cd86c13b5a16b3e3', NULL, false, '{"subject":"Your receipt for order handed-off","text":"Hello Zoë,\n\nThank you for your order. We have received your payment.\n\nOrder: handed-off\nDate: December 31, 2026\n\nCrème brûlée <set> 🍮 × 2: €42.00\n\nTotal paid: €42.00\n","html":[0,"€42.00",1,"#1f2328\">\n",6," Zoë",7,"handed-off",8,"December 31, 2026",12,13,"Crème brûlée &lt;set&gt; 🍮",14,"2",15,19,"€42.00",20,28,"€42.00",29,31,43],"fragmentSet":"Kvm1ukx57Yj-eKOO"}', '\x3f771086c7f281334adb0f49487a8924314cf4ae38d47cd87e26d5cbe04b1f4e', 2188, '2026-12-31 09:05:17.858+00', NULL, NULL, 'default', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (26, 'accepted', 'accepted', 'email', 2, NULL, false, 'accepted', 'receipt', 1, 'accepted@example.com', '\x081f61ffa747d7302b479cd69157eaae0ec376d0168783dee815c09077ae1c4f', NULL, false, '{"subject":"Sent","text":"Sent"}', '\x9f21b7f132fb5920b85eac327a0f7ef8a278ed813d9fe5dc844f808c95e96133', 8, '2026-12-31 09:05:18.252+00', NULL, NULL, 'default', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (27, 'accepted', 'accepted', 'sms', 2, NULL, false, NULL, 'receipt', 1, '+12025550124', '\x1a2d415d4fef1dfafe57e0d98af15bbad8cc4bd8ca8ac66e89f2e0ef3941d500', 'UTC', false, '{"text":"Sent","encoding":"gsm7","segments":1}', '\xc16bc82bf1f04ede04d1bc0bdf714b1a2e523ac5fa06fee7b9466c6d2d54af1e', 4, '2026-12-31 09:05:18.252+00', NULL, NULL, 'default', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (28, 'uncertain', 'uncertain', 'email', 1, NULL, false, 'uncertain', 'receipt', 1, 'uncertain@example.com', '\xdf19d9acb6a7732d1cf92b2d0cce21d9a302fd8979353b816eee2fd179bf2fcb', NULL, false, '{"subject":"Your receipt for order uncertain","text":"Hello Zoë,\n\nThank you for your order. We have received your payment.\n\nOrder: uncertain\nDate: December 31, 2026\n\nCrème brûlée <set> 🍮 × 2: €42.00\n\nTotal paid: €42.00\n","html":[0,"€42.00",1,"#1f2328\">\n",6," Zoë",7,"uncertain",8,"December 31, 2026",12,13,"Crème brûlée &lt;set&gt; 🍮",14,"2",15,19,"€42.00",20,28,"€42.00",29,31,43],"fragmentSet":"Kvm1ukx57Yj-eKOO"}', '\x6ce73c7a687c30ab0b30a1db83782a6e1189430405d7fd4bc6ba0be291f80bb9', 2185, '2026-12-31 09:05:18.327+00', NULL, NULL, 'default', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (29, 'retrying', 'retrying', 'sms', 1, NULL, false, 'retrying', 'receipt', 1, '+12025550125', '\xa35d67cfeee32bd05180b8505fc2dadd3006d0b759c312ce50aa3a166406e09b', 'UTC', false, '{"text":"Bestellung retrying ist bezahlt: 42,00 €. Vielen Dank!","encoding":"gsm7","segments":1}', '\x60eb6581ae263d86d2294449f2caca62e00664ca3df393fc6d309915e0df2981', 54, '2026-12-31 09:05:18.39+00', NULL, NULL, 'default', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (30, 'scheduled', 'scheduled', 'email', 1, NULL, false, 'scheduled', 'receipt', 1, 'scheduled@example.com', '\xc8234b7e55df2c726feb5465c6e76f2d297bfca9f5411771ade37d6515a8341e', NULL, false, '{"subject":"Your receipt for order scheduled","text":"Hello Zoë,\n\nThank you for your order. We have received your payment.\n\nOrder: scheduled\nDate: December 31, 2026\n\nCrème brûlée <set> 🍮 × 2: €42.00\n\nTotal paid: €42.00\n","html":[0,"€42.00",1,"#1f2328\">\n",6," Zoë",7,"scheduled",8,"December 31, 2026",12,13,"Crème brûlée &lt;set&gt; 🍮",14,"2",15,19,"€42.00",20,28,"€42.00",29,31,43],"fragmentSet":"Kvm1ukx57Yj-eKOO","attachments":[{"filename":"invoice.txt","contentType":"text/plain","sha256":"fb81b961af456e5e748db7e1b1bff9a5e621b62718234c1937738d1adc317a17","size":4}]}', '\x0bff12e09b96f3104b8582b3e7a4b3cf228fccf383ba28c6b9c32fd03ba83591', 2189, '2026-12-31 09:05:18.454+00', NULL, NULL, 'default', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (31, 'open', 'open', 'email', 1, 'paused', true, NULL, 'receipt', 1, 'open@example.com', '\xfc6844280726b0759c503e391ff85b52d60a81ffec9824d8b57126f6f7391e5a', NULL, false, '{"subject":"Your receipt for order open","text":"Hello,\n\nThank you for your order. We have received your payment.\n\nOrder: open\nDate: December 31, 2026\n\nCrème brûlée <set> 🍮 × 2: €42.00\n\nTotal paid: €42.00\n","html":[0,"€42.00",1,"#1f2328\">\n",6,7,"open",8,"December 31, 2026",12,13,"Crème brûlée &lt;set&gt; 🍮",14,"2",15,19,"€42.00",20,28,"€42.00",29,31,43],"fragmentSet":"Kvm1ukx57Yj-eKOO"}', '\xa62b48210f96fe035ace18536d3ba79d461115edf2ecb367d9aa4e0dd112392f', 2162, '2026-12-31 09:05:18.52+00', NULL, NULL, 'default', false, NULL, NULL);
INSERT INTO counterfoil.all_tasks VALUES (32, 'in-flight', 'in-flight', 'email', 1, NULL, false, 'in-flight', 'receipt', 1, 'in-flight@example.com', '\x1eaa4a58b1a95ed9359b312cdb3f28d87535585da31db8dde19fd2bc8b29157a', NULL, false, '{"subject":"Your receipt for order in-flight","text":"Hello Zoë,\n\nThank you for your order. We have received your payment.\n\nOrder: in-flight\nDate: December 31, 2026\n\nCrème brûlée <set> 🍮 × 2: €42.00\n\nTotal paid: €42.00\n","html":[0,"€42.00",1,"#1f2328\">\n",6," Zoë",7,"in-flight",8,"December 31, 2026",12,13,"Crème brûlée &lt;set&gt; 🍮",14,"2",15,19,"€42.00",20,28,"€42.00",29,31,43],"fragmentSet":"Kvm1ukx57Yj-eKOO"}', '\x6fbe7dbf05254e692865c390283c7507193a7da8a06e2187fe194f65b55aa938', 2185, '2026-12-31 09:05:18.836+00', NULL, NULL, 'default', false, NULL, NULL);

INSERT INTO counterfoil.all_template_revisions VALUES ('order.settled', 1, '{"sms": {"text": "{{phrase.sms}}"}, "email": {"html": "<table role=\"presentation\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" bgcolor=\"#f6f8fa\" style=\"border-radius:6px\"><tr><td style=\"padding:12px 16px;font-size:14px\">\n<span style=\"color:#57606a\">{{phrase.order}}{{phrase.colon}}</span><b>{{data.orderId}}</b><br>\n<span style=\"color:#57606a\">{{phrase.date}}{{phrase.colon}}</span>{{event.occurredAt|date}}{{#data.invoiceNumber}}<br>\n<span style=\"color:#57606a\">{{phrase.invoiceNumber}}{{phrase.colon}}</span>{{.}}{{/data.invoiceNumber}}{{#data.buyerTaxId}}<br>\n<span style=\"color:#57606a\">{{phrase.buyerTaxId}}{{phrase.colon}}</span>{{.}}{{/data.buyerTaxId}}{{#data.paymentMethod}}<br>\n<span style=\"color:#57606a\">{{phrase.paymentMethod}}{{phrase.colon}}</span>{{.}}{{/data.paymentMethod}}\n</td></tr></table>\n<table width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" style=\"margin-top:12px;border-collapse:collapse;font-size:15px\">\n{{#data.items}}\n<tr valign=\"top\" style=\"border-bottom:1px solid #e5e7eb\"><td style=\"padding:10px 0;padding-{{template.end}}:12px\">{{name}}{{#quantity}} <span style=\"color:#57606a\">×&nbsp;{{.|number}}</span>{{/quantity}}{{>item-details.html}}</td><td align=\"{{template.end}}\" nowrap style=\"padding:10px 0\">{{amount|money}}</td></tr>\n{{/data.items}}\n{{#data.subtotal}}\n<tr><td style=\"padding-top:8px;color:#57606a\">{{phrase.subtotal}}</td><td align=\"{{template.end}}\" nowrap style=\"padding-top:8px\">{{.|money}}</td></tr>\n{{/data.subtotal}}\n{{#data.discount}}\n<tr><td style=\"padding-top:8px;color:#57606a\">{{phrase.discount}}</td><td align=\"{{template.end}}\" nowrap style=\"padding-top:8px\">{{.|deduction}}</td></tr>\n{{/data.discount}}\n{{#data.shipping}}\n<tr><td style=\"padding-top:8px;color:#57606a\">{{phrase.shipping}}</td><td align=\"{{template.end}}\" nowrap style=\"padding-top:8px\">{{.|money}}</td></tr>\n{{/data.shipping}}\n{{^data.taxIncluded}}\n{{#data.taxLines}}\n<tr><td style=\"padding-top:8px;color:#57606a\">{{name}}{{#rate}} {{.|percent}}{{/rate}}</td><td align=\"{{template.end}}\" nowrap style=\"padding-top:8px\">{{amount|money}}</td></tr>\n{{/data.taxLines}}\n{{^data.taxLines}}\n{{>tax.html}}\n{{/data.taxLines}}\n{{/data.taxIncluded}}\n{{#data.taxIncluded}}\n{{>tax.html}}\n{{/data.taxIncluded}}\n{{#data.balanceApplied}}\n<tr><td style=\"padding-top:8px;color:#57606a\">{{phrase.balance}}</td><td align=\"{{template.end}}\" nowrap style=\"padding-top:8px\">{{.|money}}</td></tr>\n{{/data.balanceApplied}}\n<tr><th scope=\"row\" align=\"{{template.start}}\" style=\"padding:14px 0 0;font-size:18px\">{{phrase.total}}</th><td align=\"{{template.end}}\" nowrap style=\"padding-top:14px;font-size:18px\"><b>{{data.total|money}}</b></td></tr>\n{{#data.taxIncluded}}\n<tr><td colspan=\"2\" align=\"{{template.end}}\" style=\"padding-top:4px;font-size:13px;color:#57606a\">{{phrase.taxIncluded}}{{#data.taxLines}}<br>{{name}}{{#rate}} {{.|percent}}{{/rate}}{{phrase.colon}}{{amount|money}}{{/data.taxLines}}</td></tr>\n{{/data.taxIncluded}}\n</table>\n{{#data.billingAddress.line1}}\n<p style=\"margin:20px 0 0;font-size:14px\"><span style=\"color:#57606a\">{{phrase.billingAddress}}</span><br>{{#data.billingAddress}}{{>address.html}}{{/data.billingAddress}}</p>\n{{/data.billingAddress.line1}}\n{{#data.shippingAddress.line1}}\n<p style=\"margin:20px 0 0;font-size:14px\"><span style=\"color:#57606a\">{{phrase.shippingAddress}}</span><br>{{#data.shippingAddress}}{{>address.html}}{{/data.shippingAddress}}</p>\n{{/data.shippingAddress.line1}}\n{{#data.receiptUrl}}\n{{>button.html}}\n{{/data.receiptUrl}}\n", "text": "{{phrase.order}}{{phrase.colon}}{{data.orderId}}\n{{phrase.date}}{{phrase.colon}}{{event.occurredAt|date}}\n{{#data.invoiceNumber}}\n{{phrase.invoiceNumber}}{{phrase.colon}}{{.}}\n{{/data.invoiceNumber}}\n{{#data.buyerTaxId}}\n{{phrase.buyerTaxId}}{{phrase.colon}}{{.}}\n{{/data.buyerTaxId}}\n{{#data.paymentMethod}}\n{{phrase.paymentMethod}}{{phrase.colon}}{{.}}\n{{/data.paymentMethod}}\n\n{{#data.items}}\n{{name}}{{#variantName}}, {{.}}{{/variantName}}{{#quantity}} × {{.|number}}{{/quantity}}{{#unitAmount}} ({{phrase.each}}){{/unitAmount}}{{phrase.colon}}{{amount|money}}\n{{/data.items}}\n{{#data.items.length}}\n\n{{/data.items.length}}\n{{#data.subtotal}}\n{{phrase.subtotal}}{{phrase.colon}}{{.|money}}\n{{/data.subtotal}}\n{{#data.discount}}\n{{phrase.discount}}{{phrase.colon}}{{.|deduction}}\n{{/data.discount}}\n{{#data.shipping}}\n{{phrase.shipping}}{{phrase.colon}}{{.|money}}\n{{/data.shipping}}\n{{^data.taxIncluded}}\n{{#data.taxLines}}\n{{name}}{{#rate}} {{.|percent}}{{/rate}}{{phrase.colon}}{{amount|money}}\n{{/data.taxLines}}\n{{^data.taxLines}}\n{{#data.tax}}\n{{phrase.tax}}{{phrase.colon}}{{.|money}}\n{{/data.tax}}\n{{/data.taxLines}}\n{{/data.taxIncluded}}\n{{#data.taxIncluded}}\n{{#data.tax}}\n{{phrase.tax}}{{phrase.colon}}{{.|money}}\n{{/data.tax}}\n{{/data.taxIncluded}}\n{{#data.balanceApplied}}\n{{phrase.balance}}{{phrase.colon}}{{.|money}}\n{{/data.balanceApplied}}\n{{phrase.total}}{{phrase.colon}}{{data.total|money}}\n{{#data.taxIncluded}}\n{{phrase.taxIncluded}}\n{{#data.taxLines}}\n{{name}}{{#rate}} {{.|percent}}{{/rate}}{{phrase.colon}}{{amount|money}}\n{{/data.taxLines}}\n{{/data.taxIncluded}}\n{{#data.billingAddress.line1}}\n\n{{phrase.billingAddress}}\n{{#data.billingAddress}}\n{{>address.txt}}\n{{/data.billingAddress}}\n{{/data.billingAddress.line1}}\n{{#data.shippingAddress.line1}}\n\n{{phrase.shippingAddress}}\n{{#data.shippingAddress}}\n{{>address.txt}}\n{{/data.shippingAddress}}\n{{/data.shippingAddress.line1}}\n{{#data.receiptUrl}}\n\n{{phrase.view}}{{phrase.colon}}{{.|link}}\n{{/data.receiptUrl}}\n", "subject": "{{phrase.subject}}"}, "layout": {"html": "<!doctype html>\n<html lang=\"{{template.locale}}\" dir=\"{{template.dir}}\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width,initial-scale=1\"><title>{{phrase.title}}</title></head>\n<body style=\"margin:0;background:#f3f4f6\">\n<div style=\"display:none;max-height:0;overflow:hidden\">{{>preheader.html}}</div>\n<table role=\"presentation\" dir=\"{{template.dir}}\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" bgcolor=\"#f3f4f6\"><tr><td align=\"center\" style=\"padding:24px 12px\">\n<!--[if mso]><table role=\"presentation\" width=\"560\"><tr><td><![endif]-->\n<table role=\"presentation\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" style=\"max-width:560px;table-layout:fixed\"><tr>\n<td align=\"{{template.start}}\" bgcolor=\"#ffffff\" style=\"padding:28px 24px;border-radius:8px;font:15px/1.5 -apple-system,''Segoe UI'',Roboto,Helvetica,Arial,sans-serif;color:#1f2328;word-break:break-word;border-top:4px solid {{brand.color|default:#1f2328}}\">\n{{#brand.logoUrl}}\n<img src=\"{{.}}\" alt=\"{{brand.name|default:}}\" height=\"40\" style=\"display:block;max-width:100%;object-fit:contain;margin:0 0 24px;border:0\">\n{{/brand.logoUrl}}\n{{^brand.logoUrl}}\n{{#brand.name}}\n<p style=\"margin:0 0 20px;font-size:17px;font-weight:700\">{{.}}</p>\n{{/brand.name}}\n{{/brand.logoUrl}}\n<h1 style=\"margin:0 0 12px;font-size:24px;line-height:1.25\">{{phrase.title}}</h1>\n<p style=\"margin:0 0 20px\">{{phrase.greeting}}<br>{{phrase.intro}}</p>\n{{>content}}\n{{#brand.supportEmail}}\n<p style=\"margin:24px 0 0;font-size:13px;color:#57606a\">{{phrase.help}}<a href=\"mailto:{{.}}\" style=\"color:#57606a\">{{.}}</a></p>\n{{/brand.supportEmail}}\n{{#brand.legal}}\n<p style=\"margin:16px 0 0;font-size:12px;color:#57606a;white-space:pre-line\">{{.}}</p>\n{{/brand.legal}}\n</td></tr></table>\n<!--[if mso]></td></tr></table><![endif]-->\n</td></tr></table>\n</body></html>\n", "text": "{{phrase.greeting}}\n\n{{phrase.intro}}\n\n{{>content}}\n{{#brand.supportEmail}}\n\n{{phrase.help}}{{.}}\n{{/brand.supportEmail}}\n{{#brand.name}}\n\n{{.}}\n{{/brand.name}}\n{{#brand.legal}}\n\n{{.}}\n{{/brand.legal}}\n"}, "schema": {"type": "object", "$defs": {"amount": {"type": "integer", "description": "In minor units: 4200 is 42.00 USD"}, "address": {"type": "object", "required": ["line1"], "properties": {"city": {"type": "string"}, "name": {"type": "string"}, "line1": {"type": "string"}, "line2": {"type": "string"}, "state": {"type": "string"}, "country": {"type": "string"}, "postalCode": {"type": "string"}}}}, "required": ["orderId", "currency", "total"], "x-enforce": false, "properties": {"tax": {"$ref": "#/$defs/amount"}, "items": {"type": "array", "items": {"type": "object", "required": ["name", "amount"], "properties": {"name": {"type": "string"}, "amount": {"$ref": "#/$defs/amount", "description": "The line''s total, in minor units"}, "quantity": {"type": "number"}, "unitAmount": {"$ref": "#/$defs/amount", "description": "The price of one, in minor units"}, "variantName": {"type": "string", "description": "Such as Blue, large"}}}}, "total": {"$ref": "#/$defs/amount", "description": "What was paid, in minor units: 4200 is 42.00 USD"}, "orderId": {"type": ["string", "number"], "description": "Shown in the subject, the bodies and the SMS"}, "currency": {"type": "string", "description": "An ISO 4217 code, such as USD"}, "discount": {"$ref": "#/$defs/amount"}, "shipping": {"$ref": "#/$defs/amount"}, "subtotal": {"$ref": "#/$defs/amount"}, "taxLines": {"type": "array", "items": {"type": "object", "required": ["name", "amount"], "properties": {"name": {"type": "string", "description": "Such as VAT"}, "rate": {"type": "number", "description": "In per cent: 19 is 19%"}, "amount": {"$ref": "#/$defs/amount"}}}, "description": "The tax by rate. It is shown in place of tax, or under taxIncluded"}, "buyerTaxId": {"type": "string", "description": "Such as the buyer''s VAT number"}, "receiptUrl": {"type": "string", "format": "uri", "description": "An http or https URL, shown as a button"}, "taxIncluded": {"$ref": "#/$defs/amount", "description": "Tax inside the prices, in minor units"}, "invoiceNumber": {"type": ["string", "number"]}, "paymentMethod": {"type": "string", "description": "Such as Visa 4242"}, "balanceApplied": {"$ref": "#/$defs/amount", "description": "Negative for credit that was used, in minor units"}, "billingAddress": {"$ref": "#/$defs/address"}, "shippingAddress": {"$ref": "#/$defs/address"}}, "description": "A paid order. Amounts are whole numbers of minor units: 4200 is 42.00 USD"}, "locales": {"de": {"phrases": {"sms": "{{#brand.name}}{{.}}: {{/brand.name}}Bestellung {{data.orderId}} ist bezahlt: {{data.total|money}}. Vielen Dank!", "tax": "Steuer", "date": "Datum", "each": "je {{unitAmount|money}}", "help": "Fragen zu Ihrer Bestellung? Schreiben Sie an ", "town": "{{#postalCode}}{{.}} {{/postalCode}}{{city}}{{#state}}, {{.}}{{/state}}", "view": "Beleg online ansehen", "colon": ": ", "intro": "vielen Dank für Ihre Bestellung. Ihre Zahlung ist bei uns eingegangen.", "order": "Bestellung", "title": "Ihr Zahlungsbeleg", "total": "Gesamt", "balance": "Kontosaldo", "subject": "Ihr Beleg{{#brand.name}} von {{.}}{{/brand.name}} zur Bestellung {{data.orderId}}", "discount": "Rabatt", "greeting": "Guten Tag{{#recipient.name}} {{.}}{{/recipient.name}},", "shipping": "Versand", "subtotal": "Zwischensumme", "buyerTaxId": "Ihre Steuer-ID", "taxIncluded": "Enthält {{data.taxIncluded|money}} Steuer", "invoiceNumber": "Rechnungsnummer", "paymentMethod": "Zahlungsart", "billingAddress": "Rechnungsadresse", "shippingAddress": "Lieferadresse"}}, "es": {"phrases": {"sms": "{{#brand.name}}{{.}}: {{/brand.name}}Pedido {{data.orderId}} pagado: {{data.total|money}}. ¡Gracias!", "tax": "Impuestos", "date": "Fecha", "each": "{{unitAmount|money}} por unidad", "help": "¿Tienes dudas sobre tu pedido? Escribe a ", "town": "{{#postalCode}}{{.}} {{/postalCode}}{{city}}{{#state}}, {{.}}{{/state}}", "view": "Ver el recibo en línea", "colon": ": ", "intro": "Gracias por tu pedido. Hemos recibido tu pago.", "order": "Pedido", "title": "Tu recibo", "total": "Total pagado", "balance": "Saldo de la cuenta", "subject": "Tu recibo{{#brand.name}} de {{.}}{{/brand.name}} del pedido {{data.orderId}}", "discount": "Descuento", "greeting": "Hola{{#recipient.name}}, {{.}}{{/recipient.name}}:", "shipping": "Envío", "subtotal": "Subtotal", "buyerTaxId": "Tu número de identificación fiscal", "taxIncluded": "Incluye {{data.taxIncluded|money}} de impuestos", "invoiceNumber": "Número de factura", "paymentMethod": "Método de pago", "billingAddress": "Dirección de facturación", "shippingAddress": "Dirección de envío"}}, "fr": {"phrases": {"sms": "{{#brand.name}}{{.}} : {{/brand.name}}Commande {{data.orderId}} réglée : {{data.total|money}}. Merci !", "tax": "Taxes", "date": "Date", "each": "{{unitAmount|money}} l’unité", "help": "Une question sur votre commande ? Écrivez à ", "town": "{{#postalCode}}{{.}} {{/postalCode}}{{city}}{{#state}}, {{.}}{{/state}}", "view": "Voir le reçu en ligne", "colon": " : ", "intro": "Merci pour votre commande. Nous avons bien reçu votre paiement.", "order": "Commande", "title": "Votre reçu", "total": "Total payé", "balance": "Solde du compte", "subject": "Votre reçu{{#brand.name}} {{.}}{{/brand.name}} pour la commande {{data.orderId}}", "discount": "Remise", "greeting": "Bonjour{{#recipient.name}} {{.}}{{/recipient.name}},", "shipping": "Livraison", "subtotal": "Sous-total", "buyerTaxId": "Votre numéro fiscal", "taxIncluded": "Dont {{data.taxIncluded|money}} de taxes", "invoiceNumber": "Numéro de facture", "paymentMethod": "Moyen de paiement", "billingAddress": "Adresse de facturation", "shippingAddress": "Adresse de livraison"}}, "ja": {"phrases": {"sms": "{{#brand.name}}{{.}}：{{/brand.name}}ご注文{{data.orderId}} お支払い完了 {{data.total|money}}", "tax": "税額", "date": "日付", "each": "単価 {{unitAmount|money}}", "help": "ご注文に関するお問い合わせ：", "town": "{{#postalCode}}〒{{.}} {{/postalCode}}{{state|default:}}{{city}}", "view": "明細をオンラインで見る", "colon": "：", "intro": "ご注文ありがとうございます。お支払いを確認いたしました。", "order": "注文番号", "title": "お支払い明細", "total": "お支払い合計", "balance": "アカウント残高", "subject": "{{#brand.name}}【{{.}}】{{/brand.name}}お支払い明細（注文番号 {{data.orderId}}）", "discount": "割引", "greeting": "{{#recipient.name}}{{.}} 様{{/recipient.name}}{{^recipient.name}}お客様{{/recipient.name}}", "shipping": "送料", "subtotal": "小計", "buyerTaxId": "お客様の登録番号", "taxIncluded": "（うち税額 {{data.taxIncluded|money}}）", "invoiceNumber": "請求書番号", "paymentMethod": "お支払い方法", "billingAddress": "請求先", "shippingAddress": "お届け先"}}}, "phrases": {"sms": "{{#brand.name}}{{.}}: {{/brand.name}}Order {{data.orderId}} is paid: {{data.total|money}}. Thank you!", "tax": "Tax", "date": "Date", "each": "{{unitAmount|money}} each", "help": "Questions about your order? Write to ", "town": "{{city}}{{#state}}, {{.}}{{/state}}{{#postalCode}} {{.}}{{/postalCode}}", "view": "View receipt online", "colon": ": ", "intro": "Thank you for your order. We have received your payment.", "order": "Order", "title": "Your receipt", "total": "Total paid", "balance": "Account balance", "subject": "Your receipt{{#brand.name}} from {{.}}{{/brand.name}} for order {{data.orderId}}", "discount": "Discount", "greeting": "Hello{{#recipient.name}} {{.}}{{/recipient.name}},", "shipping": "Shipping", "subtotal": "Subtotal", "buyerTaxId": "Your tax ID", "taxIncluded": "Includes tax of {{data.taxIncluded|money}}", "invoiceNumber": "Invoice number", "paymentMethod": "Payment method", "billingAddress": "Billing address", "shippingAddress": "Shipping address"}, "samples": {"default": {"data": {"tax": 1425, "items": [{"name": "Pour-over kettle", "amount": 5900, "quantity": 1}, {"name": "House blend, 250 g", "amount": 2400, "quantity": 2}], "total": 8925, "orderId": "1001", "currency": "EUR", "discount": 800, "shipping": 0, "subtotal": 8300, "receiptUrl": "https://shop.example/orders/1001", "paymentMethod": "Visa 4242"}, "recipient": {"name": "Ada"}}, "minimal": {"data": {"total": 4200, "orderId": "1002", "currency": "USD"}}, "business": {"data": {"items": [{"name": "Pour-over kettle", "amount": 5950, "quantity": 1, "variantName": "Black, 0.9 l"}, {"name": "House blend, 250 g", "amount": 2140, "quantity": 2, "unitAmount": 1070}], "total": 8090, "orderId": "1003", "currency": "EUR", "taxLines": [{"name": "VAT", "rate": 19, "amount": 950}, {"name": "VAT", "rate": 7, "amount": 140}], "buyerTaxId": "DE123456789", "taxIncluded": 1090, "invoiceNumber": "2026-0042", "billingAddress": {"city": "Berlin", "name": "Example Café GmbH", "line1": "Musterstraße 12", "country": "Germany", "postalCode": "10115"}, "shippingAddress": {"city": "Berlin", "name": "Ada Lindqvist", "line1": "Musterstraße 12", "country": "Germany", "postalCode": "10115"}}, "recipient": {"name": "Ada"}}}, "partials": {"tax.html": "{{#data.tax}}\n<tr><td style=\"padding-top:8px;color:#57606a\">{{phrase.tax}}</td><td align=\"{{template.end}}\" nowrap style=\"padding-top:8px\">{{.|money}}</td></tr>\n{{/data.tax}}\n", "address.txt": "{{#name}}\n{{.}}\n{{/name}}\n{{line1}}\n{{#line2}}\n{{.}}\n{{/line2}}\n{{#city}}\n{{phrase.town}}\n{{/city}}\n{{#country}}\n{{.}}\n{{/country}}\n", "button.html": "<table role=\"presentation\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" style=\"margin-top:24px\"><tr><td align=\"center\" style=\"border-radius:6px;border:2px solid {{brand.color|default:#1f2328}}\"><a href=\"{{.|link}}\" style=\"display:block;padding:11px;font-size:15px;font-weight:700;color:#1f2328;text-decoration:none\">{{phrase.view}}</a></td></tr></table>\n", "address.html": "{{#name}}{{.}}<br>{{/name}}{{line1}}{{#line2}}<br>{{.}}{{/line2}}{{#city}}<br>{{phrase.town}}{{/city}}{{#country}}<br>{{.}}{{/country}}", "preheader.html": "{{phrase.total}}{{phrase.colon}}{{data.total|money}}", "item-details.html": "{{#variantName}}<br><small style=\"color:#57606a\">{{.}}</small>{{/variantName}}{{#unitAmount}}<br><small style=\"color:#57606a\">{{phrase.each}}</small>{{/unitAmount}}"}}', 'built_in', '2026-12-31 09:05:10+00', NULL, NULL, 'default', false);
INSERT INTO counterfoil.all_template_revisions VALUES ('order.refunded', 1, '{"email": {"html": "<table role=\"presentation\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" bgcolor=\"#f6f8fa\" style=\"border-radius:6px\"><tr><td style=\"padding:12px 16px;font-size:14px\">\n<span style=\"color:#57606a\">{{phrase.refunded}}{{phrase.colon}}</span><b>{{data.amount|money}}</b><br>\n<span style=\"color:#57606a\">{{phrase.order}}{{phrase.colon}}</span>{{data.orderId}}{{#data.paymentMethod}}<br>\n<span style=\"color:#57606a\">{{phrase.paymentMethod}}{{phrase.colon}}</span>{{.}}{{/data.paymentMethod}}{{#data.reason}}<br>\n<span style=\"color:#57606a\">{{phrase.reason}}{{phrase.colon}}</span>{{.}}{{/data.reason}}\n</td></tr></table>\n{{#data.items.length}}\n{{>items.html}}\n{{/data.items.length}}\n<p style=\"margin:20px 0 0\">{{phrase.delay}}</p>\n{{#data.orderUrl}}\n{{>button.html}}\n{{/data.orderUrl}}\n", "text": "{{phrase.refunded}}{{phrase.colon}}{{data.amount|money}}\n{{phrase.order}}{{phrase.colon}}{{data.orderId}}\n{{#data.paymentMethod}}\n{{phrase.paymentMethod}}{{phrase.colon}}{{.}}\n{{/data.paymentMethod}}\n{{#data.reason}}\n{{phrase.reason}}{{phrase.colon}}{{.}}\n{{/data.reason}}\n{{#data.items.length}}\n{{>items.txt}}\n{{/data.items.length}}\n\n{{phrase.delay}}\n{{#data.orderUrl}}\n\n{{phrase.view}}{{phrase.colon}}{{.|link}}\n{{/data.orderUrl}}\n", "subject": "{{phrase.subject}}"}, "layout": {"html": "<!doctype html>\n<html lang=\"{{template.locale}}\" dir=\"{{template.dir}}\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width,initial-scale=1\"><title>{{phrase.title}}</title></head>\n<body style=\"margin:0;background:#f3f4f6\">\n<div style=\"display:none;max-height:0;overflow:hidden\">{{>preheader.html}}</div>\n<table role=\"presentation\" dir=\"{{template.dir}}\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" bgcolor=\"#f3f4f6\"><tr><td align=\"center\" style=\"padding:24px 12px\">\n<!--[if mso]><table role=\"presentation\" width=\"560\"><tr><td><![endif]-->\n<table role=\"presentation\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" style=\"max-width:560px;table-layout:fixed\"><tr>\n<td align=\"{{template.start}}\" bgcolor=\"#ffffff\" style=\"padding:28px 24px;border-radius:8px;font:15px/1.5 -apple-system,''Segoe UI'',Roboto,Helvetica,Arial,sans-serif;color:#1f2328;word-break:break-word;border-top:4px solid {{brand.color|default:#1f2328}}\">\n{{#brand.logoUrl}}\n<img src=\"{{.}}\" alt=\"{{brand.name|default:}}\" height=\"40\" style=\"display:block;max-width:100%;object-fit:contain;margin:0 0 24px;border:0\">\n{{/brand.logoUrl}}\n{{^brand.logoUrl}}\n{{#brand.name}}\n<p style=\"margin:0 0 20px;font-size:17px;font-weight:700\">{{.}}</p>\n{{/brand.name}}\n{{/brand.logoUrl}}\n<h1 style=\"margin:0 0 12px;font-size:24px;line-height:1.25\">{{phrase.title}}</h1>\n<p style=\"margin:0 0 20px\">{{phrase.greeting}}<br>{{phrase.intro}}</p>\n{{>content}}\n{{#brand.supportEmail}}\n<p style=\"margin:24px 0 0;font-size:13px;color:#57606a\">{{phrase.help}}<a href=\"mailto:{{.}}\" style=\"color:#57606a\">{{.}}</a></p>\n{{/brand.supportEmail}}\n{{#brand.legal}}\n<p style=\"margin:16px 0 0;font-size:12px;color:#57606a;white-space:pre-line\">{{.}}</p>\n{{/brand.legal}}\n</td></tr></table>\n<!--[if mso]></td></tr></table><![endif]-->\n</td></tr></table>\n</body></html>\n", "text": "{{phrase.greeting}}\n\n{{phrase.intro}}\n\n{{>content}}\n{{#brand.supportEmail}}\n\n{{phrase.help}}{{.}}\n{{/brand.supportEmail}}\n{{#brand.name}}\n\n{{.}}\n{{/brand.name}}\n{{#brand.legal}}\n\n{{.}}\n{{/brand.legal}}\n"}, "schema": {"type": "object", "$defs": {"amount": {"type": "integer", "description": "In minor units: 4200 is 42.00 USD"}}, "required": ["orderId", "currency", "amount"], "properties": {"items": {"type": "array", "items": {"type": "object", "required": ["name"], "properties": {"name": {"type": "string"}, "quantity": {"type": "number"}, "variantName": {"type": "string"}}}, "description": "What the refund is for"}, "amount": {"$ref": "#/$defs/amount", "description": "What was refunded this time, in minor units"}, "reason": {"type": "string"}, "orderId": {"type": ["string", "number"]}, "currency": {"type": "string", "description": "An ISO 4217 code, such as USD"}, "orderUrl": {"type": "string", "format": "uri", "pattern": "^https?://", "description": "Shown as a button"}, "paymentMethod": {"type": "string", "description": "Such as Visa 4242"}}, "description": "All or a part of an order was refunded"}, "locales": {"de": {"phrases": {"help": "Fragen zu Ihrer Bestellung? Schreiben Sie an ", "view": "Bestellung ansehen", "colon": ": ", "delay": "Es kann einige Tage dauern, bis der Betrag auf Ihrer Abrechnung erscheint.", "intro": "wir haben Ihnen {{data.amount|money}} erstattet.", "order": "Bestellung", "title": "Ihre Erstattung", "reason": "Grund", "subject": "{{#brand.name}}{{.}}: {{/brand.name}}Ihre Erstattung zur Bestellung {{data.orderId}}", "greeting": "Guten Tag{{#recipient.name}} {{.}}{{/recipient.name}},", "refunded": "Erstattet", "paymentMethod": "Zahlungsart"}}, "es": {"phrases": {"help": "¿Tienes dudas sobre tu pedido? Escribe a ", "view": "Ver tu pedido", "colon": ": ", "delay": "Puede tardar unos días en aparecer en tu extracto.", "intro": "Te hemos reembolsado {{data.amount|money}}.", "order": "Pedido", "title": "Tu reembolso", "reason": "Motivo", "subject": "{{#brand.name}}{{.}}: {{/brand.name}}Tu reembolso del pedido {{data.orderId}}", "greeting": "Hola{{#recipient.name}}, {{.}}{{/recipient.name}}:", "refunded": "Reembolsado", "paymentMethod": "Método de pago"}}, "fr": {"phrases": {"help": "Une question sur votre commande ? Écrivez à ", "view": "Voir votre commande", "colon": " : ", "delay": "Il peut s’écouler quelques jours avant qu’il apparaisse sur votre relevé.", "intro": "Nous vous avons remboursé {{data.amount|money}}.", "order": "Commande", "title": "Votre remboursement", "reason": "Motif", "subject": "{{#brand.name}}{{.}} : {{/brand.name}}Votre remboursement pour la commande {{data.orderId}}", "greeting": "Bonjour{{#recipient.name}} {{.}}{{/recipient.name}},", "refunded": "Montant remboursé", "paymentMethod": "Moyen de paiement"}}, "ja": {"phrases": {"help": "ご注文に関するお問い合わせ：", "view": "ご注文を見る", "colon": "：", "delay": "ご利用明細への反映には数日かかる場合がございます。", "intro": "{{data.amount|money}}を返金いたしました。", "order": "注文番号", "title": "返金のお知らせ", "reason": "理由", "subject": "{{#brand.name}}【{{.}}】{{/brand.name}}返金のお知らせ（注文番号 {{data.orderId}}）", "greeting": "{{#recipient.name}}{{.}} 様{{/recipient.name}}{{^recipient.name}}お客様{{/recipient.name}}", "refunded": "返金額", "paymentMethod": "お支払い方法"}}}, "phrases": {"help": "Questions about your order? Write to ", "view": "View your order", "colon": ": ", "delay": "It can take some days to show on your statement.", "intro": "We have refunded {{data.amount|money}} to you.", "order": "Order", "title": "Your refund", "reason": "Reason", "subject": "{{#brand.name}}{{.}}: {{/brand.name}}Your refund for order {{data.orderId}}", "greeting": "Hello{{#recipient.name}} {{.}}{{/recipient.name}},", "refunded": "Refunded", "paymentMethod": "Payment method"}, "samples": {"default": {"data": {"items": [{"name": "House blend, 250 g", "quantity": 2}], "amount": 2400, "reason": "Damaged in transit", "orderId": "1001", "currency": "EUR", "orderUrl": "https://shop.example/orders/1001", "paymentMethod": "Visa 4242"}, "recipient": {"name": "Ada"}}, "minimal": {"data": {"amount": 2400, "orderId": "1001", "currency": "EUR"}}}, "partials": {"items.txt": "\n{{#data.items}}\n{{name}}{{#variantName}}, {{.}}{{/variantName}}{{#quantity}} × {{.|number}}{{/quantity}}\n{{/data.items}}\n", "items.html": "<table role=\"presentation\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" style=\"margin-top:12px;border-collapse:collapse;font-size:15px\">\n{{#data.items}}\n<tr style=\"border-bottom:1px solid #e5e7eb\"><td style=\"padding:10px 0\">{{name}}{{#quantity}} <span style=\"color:#57606a\">×&nbsp;{{.|number}}</span>{{/quantity}}{{#variantName}}<br><small style=\"color:#57606a\">{{.}}</small>{{/variantName}}</td></tr>\n{{/data.items}}\n</table>\n", "button.html": "<table role=\"presentation\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" style=\"margin-top:24px\"><tr><td align=\"center\" style=\"border-radius:6px;border:2px solid {{brand.color|default:#1f2328}}\"><a href=\"{{.|link}}\" style=\"display:block;padding:11px;font-size:15px;font-weight:700;color:#1f2328;text-decoration:none\">{{phrase.view}}</a></td></tr></table>\n", "preheader.html": "{{phrase.title}}"}}', 'built_in', '2026-12-31 09:05:10.064+00', NULL, NULL, 'default', false);
INSERT INTO counterfoil.all_template_revisions VALUES ('news', 1, '{"email": {"html": "<p>Hello {{recipient.name}}</p>", "text": "Hello", "subject": "News"}, "category": "news"}', 'api', '2026-12-31 09:05:10.39+00', 'key (configured)', NULL, 'default', false);
INSERT INTO counterfoil.all_template_revisions VALUES ('news', 2, '{"sms": {"text": "Hello"}, "email": {"html": "<p>Hello {{recipient.name}}</p>", "text": "Hello", "subject": "News"}, "category": "news"}', 'api', '2026-12-31 09:05:10.405+00', 'key (configured)', NULL, 'default', false);
INSERT INTO counterfoil.all_template_revisions VALUES ('news', 3, '{"email": {"html": "<p>Hello {{recipient.name}}</p>", "text": "Hello", "subject": "News"}, "category": "news"}', 'rollback', '2026-12-31 09:05:10.42+00', 'key (configured)', 1, 'default', false);
INSERT INTO counterfoil.all_template_revisions VALUES ('shipped', 1, '{"sms": {"text": "Sent", "fallback": true}, "email": {"text": "Sent", "subject": "Sent"}}', 'api', '2026-12-31 09:05:10.431+00', 'key (configured)', NULL, 'default', false);
INSERT INTO counterfoil.all_template_revisions VALUES ('refunded', 1, '{"email": {"text": "Refund", "subject": "Refund"}}', 'api', '2026-12-31 09:05:10.441+00', 'key (configured)', NULL, 'default', false);
INSERT INTO counterfoil.all_template_revisions VALUES ('code', 1, '{"email": {"text": "It is {{data.code}}", "subject": "Code"}, "category": "auth"}', 'api', '2026-12-31 09:05:16.912+00', 'key (configured)', NULL, 'tea-house', false);
INSERT INTO counterfoil.all_template_revisions VALUES ('comment', 1, '{"email": {"text": "{{#digest.events}}{{data.text}}{{/digest.events}}", "subject": "Comments"}, "digest": {"window": "1h", "maxEvents": 2}}', 'api', '2026-12-31 09:05:16.921+00', 'key (configured)', NULL, 'tea-house', false);

INSERT INTO counterfoil.api_keys OVERRIDING SYSTEM VALUE VALUES (1, 'kept', 'admin', '\x1785841fee8f4f7eba225d996e8ea6fc027e77d6ea0dc2310c8a067776c8393d', '2026-12-31 09:05:10.293+00', NULL, NULL);
INSERT INTO counterfoil.api_keys OVERRIDING SYSTEM VALUE VALUES (2, 'revoked', 'read', '\xd4e865cc37f75106993fbbe2a71a10bafcdabff4d174130f9af90cc0320f9788', '2026-12-31 09:05:10.343+00', '2026-12-31 09:05:10.374+00', NULL);
INSERT INTO counterfoil.api_keys OVERRIDING SYSTEM VALUE VALUES (3, 'office', 'admin', '\x4418ec2debb42e65717a46a6de66c2718c3a8b9dfa73c16ac4a889e9b6d059a4', '2026-12-31 09:05:16.899+00', NULL, 'tea-house');

INSERT INTO counterfoil.bounce_totals VALUES ('default', 1);

INSERT INTO counterfoil.budgets VALUES ('postmark', 'send', 0, '1970-01-01 00:00:00+00');
INSERT INTO counterfoil.budgets VALUES ('smtp', 'poll', 0, '1970-01-01 00:00:00+00');
INSERT INTO counterfoil.budgets VALUES ('smtp', 'send', 0, '1970-01-01 00:00:00+00');
INSERT INTO counterfoil.budgets VALUES ('twilio', 'send', 0, '1970-01-01 00:00:00+00');
INSERT INTO counterfoil.budgets VALUES ('twilio', 'poll', 19.18, '2026-12-31 09:05:10.888+00');
INSERT INTO counterfoil.budgets VALUES ('postmark', 'poll', 19.12, '2026-12-31 09:05:17.569+00');

INSERT INTO counterfoil.email_hours VALUES ('tea-house', '2026-12-31 09:00:00+00', 5, 0);
INSERT INTO counterfoil.email_hours VALUES ('default', '2026-12-31 09:00:00+00', 9, 1);

INSERT INTO counterfoil.erased_addresses VALUES ('\xedcec64597f4225a893f8945be98366f6499a843c61745da40967970c6d83b34', 'default');

INSERT INTO counterfoil.essential_categories VALUES ('auth');

INSERT INTO counterfoil.fragment_sets VALUES ('Kvm1ukx57Yj-eKOO', '["<!doctype html>\n<html lang=\"en\" dir=\"ltr\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width,initial-scale=1\"><title>Your receipt</title></head>\n<body style=\"margin:0;background:#f3f4f6\">\n<div style=\"display:none;max-height:0;overflow:hidden\">Total paid: ", "</div>\n<table role=\"presentation\" dir=\"ltr\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" bgcolor=\"#f3f4f6\"><tr><td align=\"center\" style=\"padding:24px 12px\">\n<!--[if mso]><table role=\"presentation\" width=\"560\"><tr><td><![endif]-->\n<table role=\"presentation\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" style=\"max-width:560px;table-layout:fixed\"><tr>\n<td align=\"left\" bgcolor=\"#ffffff\" style=\"padding:28px 24px;border-radius:8px;font:15px/1.5 -apple-system,''Segoe UI'',Roboto,Helvetica,Arial,sans-serif;color:#1f2328;word-break:break-word;border-top:4px solid ", "<img src=\"", "\" alt=\"", "\" height=\"40\" style=\"display:block;max-width:100%;object-fit:contain;margin:0 0 24px;border:0\">\n", "<p style=\"margin:0 0 20px;font-size:17px;font-weight:700\">", "<h1 style=\"margin:0 0 12px;font-size:24px;line-height:1.25\">Your receipt</h1>\n<p style=\"margin:0 0 20px\">Hello", ",<br>Thank you for your order. We have received your payment.</p>\n<table role=\"presentation\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" bgcolor=\"#f6f8fa\" style=\"border-radius:6px\"><tr><td style=\"padding:12px 16px;font-size:14px\">\n<span style=\"color:#57606a\">Order: </span><b>", "</b><br>\n<span style=\"color:#57606a\">Date: </span>", "<br>\n<span style=\"color:#57606a\">Invoice number: </span>", "<br>\n<span style=\"color:#57606a\">Your tax ID: </span>", "<br>\n<span style=\"color:#57606a\">Payment method: </span>", "\n</td></tr></table>\n<table width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" style=\"margin-top:12px;border-collapse:collapse;font-size:15px\">\n", "<tr valign=\"top\" style=\"border-bottom:1px solid #e5e7eb\"><td style=\"padding:10px 0;padding-right:12px\">", " <span style=\"color:#57606a\">×&nbsp;", "</span>", "<br><small style=\"color:#57606a\">", "</small>", " each</small>", "</td><td align=\"right\" nowrap style=\"padding:10px 0\">", "</td></tr>\n", "<tr><td style=\"padding-top:8px;color:#57606a\">Subtotal</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">Discount</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">Shipping</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">", "</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">Tax</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">Account balance</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><th scope=\"row\" align=\"left\" style=\"padding:14px 0 0;font-size:18px\">Total paid</th><td align=\"right\" nowrap style=\"padding-top:14px;font-size:18px\"><b>", "</b></td></tr>\n", "<tr><td colspan=\"2\" align=\"right\" style=\"padding-top:4px;font-size:13px;color:#57606a\">Includes tax of ", "</table>\n", "<p style=\"margin:20px 0 0;font-size:14px\"><span style=\"color:#57606a\">Billing address</span><br>", "<p style=\"margin:20px 0 0;font-size:14px\"><span style=\"color:#57606a\">Shipping address</span><br>", "<table role=\"presentation\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" style=\"margin-top:24px\"><tr><td align=\"center\" style=\"border-radius:6px;border:2px solid ", "\"><a href=\"", "\" style=\"display:block;padding:11px;font-size:15px;font-weight:700;color:#1f2328;text-decoration:none\">View receipt online</a></td></tr></table>\n", "<p style=\"margin:24px 0 0;font-size:13px;color:#57606a\">Questions about your order? Write to <a href=\"mailto:", "\" style=\"color:#57606a\">", "</a></p>\n", "<p style=\"margin:16px 0 0;font-size:12px;color:#57606a;white-space:pre-line\">", "</td></tr></table>\n<!--[if mso]></td></tr></table><![endif]-->\n</td></tr></table>\n<p style=\"margin:16px;text-align:center;font:13px Arial,sans-serif\"><a style=\"color:#57606a\" href=\"", "\">Unsubscribe</a></p></body></html>\n", "</td></tr></table>\n<!--[if mso]></td></tr></table><![endif]-->\n</td></tr></table>\n</body></html>\n", "<!doctype html>\n<html lang=\"de\" dir=\"ltr\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width,initial-scale=1\"><title>Ihr Zahlungsbeleg</title></head>\n<body style=\"margin:0;background:#f3f4f6\">\n<div style=\"display:none;max-height:0;overflow:hidden\">Gesamt: ", "<h1 style=\"margin:0 0 12px;font-size:24px;line-height:1.25\">Ihr Zahlungsbeleg</h1>\n<p style=\"margin:0 0 20px\">Guten Tag", ",<br>vielen Dank für Ihre Bestellung. Ihre Zahlung ist bei uns eingegangen.</p>\n<table role=\"presentation\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" bgcolor=\"#f6f8fa\" style=\"border-radius:6px\"><tr><td style=\"padding:12px 16px;font-size:14px\">\n<span style=\"color:#57606a\">Bestellung: </span><b>", "</b><br>\n<span style=\"color:#57606a\">Datum: </span>", "<br>\n<span style=\"color:#57606a\">Rechnungsnummer: </span>", "<br>\n<span style=\"color:#57606a\">Ihre Steuer-ID: </span>", "<br>\n<span style=\"color:#57606a\">Zahlungsart: </span>", "<br><small style=\"color:#57606a\">je ", "<tr><td style=\"padding-top:8px;color:#57606a\">Zwischensumme</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">Rabatt</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">Versand</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">Steuer</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">Kontosaldo</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><th scope=\"row\" align=\"left\" style=\"padding:14px 0 0;font-size:18px\">Gesamt</th><td align=\"right\" nowrap style=\"padding-top:14px;font-size:18px\"><b>", "<tr><td colspan=\"2\" align=\"right\" style=\"padding-top:4px;font-size:13px;color:#57606a\">Enthält ", " Steuer", "<p style=\"margin:20px 0 0;font-size:14px\"><span style=\"color:#57606a\">Rechnungsadresse</span><br>", "<p style=\"margin:20px 0 0;font-size:14px\"><span style=\"color:#57606a\">Lieferadresse</span><br>", "\" style=\"display:block;padding:11px;font-size:15px;font-weight:700;color:#1f2328;text-decoration:none\">Beleg online ansehen</a></td></tr></table>\n", "<p style=\"margin:24px 0 0;font-size:13px;color:#57606a\">Fragen zu Ihrer Bestellung? Schreiben Sie an <a href=\"mailto:", "\">Abmelden</a></p></body></html>\n", "<!doctype html>\n<html lang=\"es\" dir=\"ltr\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width,initial-scale=1\"><title>Tu recibo</title></head>\n<body style=\"margin:0;background:#f3f4f6\">\n<div style=\"display:none;max-height:0;overflow:hidden\">Total pagado: ", "<h1 style=\"margin:0 0 12px;font-size:24px;line-height:1.25\">Tu recibo</h1>\n<p style=\"margin:0 0 20px\">Hola", ":<br>Gracias por tu pedido. Hemos recibido tu pago.</p>\n<table role=\"presentation\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" bgcolor=\"#f6f8fa\" style=\"border-radius:6px\"><tr><td style=\"padding:12px 16px;font-size:14px\">\n<span style=\"color:#57606a\">Pedido: </span><b>", "</b><br>\n<span style=\"color:#57606a\">Fecha: </span>", "<br>\n<span style=\"color:#57606a\">Número de factura: </span>", "<br>\n<span style=\"color:#57606a\">Tu número de identificación fiscal: </span>", "<br>\n<span style=\"color:#57606a\">Método de pago: </span>", " por unidad</small>", "<tr><td style=\"padding-top:8px;color:#57606a\">Descuento</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">Envío</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">Impuestos</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">Saldo de la cuenta</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><th scope=\"row\" align=\"left\" style=\"padding:14px 0 0;font-size:18px\">Total pagado</th><td align=\"right\" nowrap style=\"padding-top:14px;font-size:18px\"><b>", "<tr><td colspan=\"2\" align=\"right\" style=\"padding-top:4px;font-size:13px;color:#57606a\">Incluye ", " de impuestos", "<p style=\"margin:20px 0 0;font-size:14px\"><span style=\"color:#57606a\">Dirección de facturación</span><br>", "<p style=\"margin:20px 0 0;font-size:14px\"><span style=\"color:#57606a\">Dirección de envío</span><br>", "\" style=\"display:block;padding:11px;font-size:15px;font-weight:700;color:#1f2328;text-decoration:none\">Ver el recibo en línea</a></td></tr></table>\n", "<p style=\"margin:24px 0 0;font-size:13px;color:#57606a\">¿Tienes dudas sobre tu pedido? Escribe a <a href=\"mailto:", "\">Darse de baja</a></p></body></html>\n", "<!doctype html>\n<html lang=\"fr\" dir=\"ltr\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width,initial-scale=1\"><title>Votre reçu</title></head>\n<body style=\"margin:0;background:#f3f4f6\">\n<div style=\"display:none;max-height:0;overflow:hidden\">Total payé : ", "<h1 style=\"margin:0 0 12px;font-size:24px;line-height:1.25\">Votre reçu</h1>\n<p style=\"margin:0 0 20px\">Bonjour", ",<br>Merci pour votre commande. Nous avons bien reçu votre paiement.</p>\n<table role=\"presentation\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" bgcolor=\"#f6f8fa\" style=\"border-radius:6px\"><tr><td style=\"padding:12px 16px;font-size:14px\">\n<span style=\"color:#57606a\">Commande : </span><b>", "</b><br>\n<span style=\"color:#57606a\">Date : </span>", "<br>\n<span style=\"color:#57606a\">Numéro de facture : </span>", "<br>\n<span style=\"color:#57606a\">Votre numéro fiscal : </span>", "<br>\n<span style=\"color:#57606a\">Moyen de paiement : </span>", " l’unité</small>", "<tr><td style=\"padding-top:8px;color:#57606a\">Sous-total</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">Remise</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">Livraison</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">Taxes</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">Solde du compte</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><th scope=\"row\" align=\"left\" style=\"padding:14px 0 0;font-size:18px\">Total payé</th><td align=\"right\" nowrap style=\"padding-top:14px;font-size:18px\"><b>", "<tr><td colspan=\"2\" align=\"right\" style=\"padding-top:4px;font-size:13px;color:#57606a\">Dont ", " de taxes", "<p style=\"margin:20px 0 0;font-size:14px\"><span style=\"color:#57606a\">Adresse de facturation</span><br>", "<p style=\"margin:20px 0 0;font-size:14px\"><span style=\"color:#57606a\">Adresse de livraison</span><br>", "\" style=\"display:block;padding:11px;font-size:15px;font-weight:700;color:#1f2328;text-decoration:none\">Voir le reçu en ligne</a></td></tr></table>\n", "<p style=\"margin:24px 0 0;font-size:13px;color:#57606a\">Une question sur votre commande ? Écrivez à <a href=\"mailto:", "\">Se désabonner</a></p></body></html>\n", "<!doctype html>\n<html lang=\"ja\" dir=\"ltr\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width,initial-scale=1\"><title>お支払い明細</title></head>\n<body style=\"margin:0;background:#f3f4f6\">\n<div style=\"display:none;max-height:0;overflow:hidden\">お支払い合計：", "<h1 style=\"margin:0 0 12px;font-size:24px;line-height:1.25\">お支払い明細</h1>\n<p style=\"margin:0 0 20px\">", "<br>ご注文ありがとうございます。お支払いを確認いたしました。</p>\n<table role=\"presentation\" width=\"100%\" cellpadding=\"0\" cellspacing=\"0\" bgcolor=\"#f6f8fa\" style=\"border-radius:6px\"><tr><td style=\"padding:12px 16px;font-size:14px\">\n<span style=\"color:#57606a\">注文番号：</span><b>", "</b><br>\n<span style=\"color:#57606a\">日付：</span>", "<br>\n<span style=\"color:#57606a\">請求書番号：</span>", "<br>\n<span style=\"color:#57606a\">お客様の登録番号：</span>", "<br>\n<span style=\"color:#57606a\">お支払い方法：</span>", "<br><small style=\"color:#57606a\">単価 ", "<tr><td style=\"padding-top:8px;color:#57606a\">小計</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">割引</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">送料</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">税額</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><td style=\"padding-top:8px;color:#57606a\">アカウント残高</td><td align=\"right\" nowrap style=\"padding-top:8px\">", "<tr><th scope=\"row\" align=\"left\" style=\"padding:14px 0 0;font-size:18px\">お支払い合計</th><td align=\"right\" nowrap style=\"padding-top:14px;font-size:18px\"><b>", "<tr><td colspan=\"2\" align=\"right\" style=\"padding-top:4px;font-size:13px;color:#57606a\">（うち税額 ", "<p style=\"margin:20px 0 0;font-size:14px\"><span style=\"color:#57606a\">請求先</span><br>", "<p style=\"margin:20px 0 0;font-size:14px\"><span style=\"color:#57606a\">お届け先</span><br>", "\" style=\"display:block;padding:11px;font-size:15px;font-weight:700;color:#1f2328;text-decoration:none\">明細をオンラインで見る</a></td></tr></table>\n", "<p style=\"margin:24px 0 0;font-size:13px;color:#57606a\">ご注文に関するお問い合わせ：<a href=\"mailto:", "\">配信停止</a></p></body></html>\n"]', 'default');
INSERT INTO counterfoil.fragment_sets VALUES ('9OzR9Wunatzz71Uj', '["<p>Hello ", "<p style=\"margin:16px;text-align:center;font:13px Arial,sans-serif\"><a style=\"color:#57606a\" href=\"", "\">Unsubscribe</a></p>"]', 'default');
INSERT INTO counterfoil.fragment_sets VALUES ('T1PNoYwrqgwDVLtf', '[]', 'default');
INSERT INTO counterfoil.fragment_sets VALUES ('WJF2oU2PP382TpVw', '[]', 'tea-house');
INSERT INTO counterfoil.fragment_sets VALUES ('pECZKiTUOT42AjPd', '[]', 'tea-house');

INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:10.529+00', 1, NULL, false, 'queued', 'ready', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{1}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:10.529+00', 2, 1, false, 'in_flight', 'leased', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{1}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:10.57+00', 3, 1, true, 'accepted', 'accepted', 'worker:9450:7a50', 'send', NULL, NULL, NULL, '{1}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:10.68+00', 4, 1, false, 'delivered', 'delivered', 'worker:9450:7a50', 'poll', 'Delivered', NULL, NULL, '{1}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:10.727+00', 1, NULL, false, 'queued', 'ready', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{2}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:10.727+00', 2, 1, false, 'in_flight', 'leased', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{2}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:10.748+00', 3, 1, true, 'accepted', 'accepted', 'worker:9450:7a50', 'send', 'queued', NULL, NULL, '{2}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:10.883+00', 4, 1, false, 'delivered', 'delivered', 'worker:9450:7a50', 'poll', 'delivered', NULL, NULL, '{2}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:10.981+00', 1, NULL, false, 'queued', 'ready', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{3}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:10.981+00', 2, 1, false, 'in_flight', 'leased', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{3}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:10.999+00', 3, 1, true, 'accepted', 'accepted', 'worker:9450:7a50', 'send', NULL, NULL, NULL, '{3}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:11.09+00', 4, 1, false, 'delivered', 'delivered', 'worker:9450:7a50', 'poll', 'Delivered', NULL, NULL, '{3}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:11.123+00', 1, NULL, false, 'queued', 'ready', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{4}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:11.123+00', 2, 1, false, 'in_flight', 'leased', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{4}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:11.144+00', 3, 1, true, 'accepted', 'accepted', 'worker:9450:7a50', 'send', NULL, NULL, NULL, '{4}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:11.188+00', 4, 1, false, 'failed_terminal', 'hard_bounce', 'worker:9450:7a50', 'poll', 'HardBounce', 'smtp;550 5.1.1 No such mailbox', NULL, '{4}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:11.213+00', 1, NULL, false, 'failed_terminal', 'unknown_template', 'worker:9450:7a50', NULL, NULL, 'No template has the type missing', NULL, '{5}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:11.245+00', 1, NULL, false, 'queued', 'ready', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{6}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:11.245+00', 2, 1, false, 'in_flight', 'leased', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{6}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:11.26+00', 3, 1, true, 'accepted', 'accepted', 'worker:9450:7a50', 'send', NULL, NULL, NULL, '{6}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:11.289+00', 4, 1, false, 'accepted', 'accepted', 'worker:9450:7a50', 'poll', 'Sent', NULL, NULL, '{6}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:16.303+00', 30, NULL, false, 'unconfirmed', 'horizon_passed', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{6}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:16.327+00', 1, NULL, false, 'skipped_preference', 'preference_off', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{7}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:16.36+00', 1, NULL, false, 'skipped_suppression', 'suppressed_manual', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{8}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:16.397+00', 1, NULL, false, 'skipped_no_address', 'no_address', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{9}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:16.432+00', 1, NULL, false, 'skipped_policy', 'country_not_allowed', 'worker:9450:7a50', NULL, NULL, 'The number''s country is GB', NULL, '{10}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:16.473+00', 1, NULL, false, 'shadowed', 'outside_rollout', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{11}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:16.508+00', 1, NULL, false, 'queued', 'scheduled', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{12}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:16.546+00', 2, NULL, false, 'cancelled', 'event_cancelled', 'worker:9450:7a50', NULL, NULL, NULL, 'support (key (configured))', '{12}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:16.561+00', 1, NULL, false, 'queued', 'ready', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{13}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:16.561+00', 2, 1, false, 'in_flight', 'leased', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{13}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:16.571+00', 3, 1, true, 'accepted', 'accepted', 'worker:9450:7a50', 'send', NULL, NULL, NULL, '{13}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:16.654+00', 4, 1, false, 'delivered', 'delivered', 'worker:9450:7a50', 'poll', 'Delivered', NULL, NULL, '{13}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:16.699+00', 1, NULL, false, 'failed_terminal', 'invalid_address', 'worker:9450:7a50', NULL, NULL, 'the email address has no valid domain after the @', NULL, '{14}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:16.731+00', 2, NULL, false, 'queued', 'replayed', 'worker:9450:7a50', NULL, NULL, 'the customer asked', 'support (key (configured))', '{14}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:16.756+00', 3, 1, false, 'in_flight', 'leased', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{14}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:16.765+00', 4, 1, true, 'accepted', 'accepted', 'worker:9450:7a50', 'send', NULL, NULL, NULL, '{14}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:16.858+00', 5, 1, false, 'delivered', 'delivered', 'worker:9450:7a50', 'poll', 'Delivered', NULL, NULL, '{14}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:16.94+00', 1, NULL, false, 'queued', 'ready', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{15,16}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:16.956+00', 2, 1, false, 'in_flight', 'leased', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{15,16}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:16.964+00', 3, 1, true, 'accepted', 'accepted', 'worker:9450:7a50', 'send', NULL, NULL, NULL, '{15,16}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:17.059+00', 4, 1, false, 'delivered', 'delivered', 'worker:9450:7a50', 'poll', 'Delivered', NULL, NULL, '{15,16}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:17.081+00', 1, NULL, false, 'queued', 'ready', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{17}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:17.099+00', 2, 1, false, 'in_flight', 'leased', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{17}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:17.113+00', 3, 1, true, 'accepted', 'accepted', 'worker:9450:7a50', 'send', NULL, NULL, NULL, '{17}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:17.16+00', 4, 1, false, 'delivered', 'delivered', 'worker:9450:7a50', 'poll', 'Delivered', NULL, NULL, '{17}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:17.173+00', 1, NULL, false, 'queued', 'scheduled', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{18}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:17.217+00', 1, NULL, false, 'queued', 'awaiting_digest', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{19}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:17.258+00', 1, NULL, false, 'queued', 'awaiting_digest', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{20}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:17.325+00', 1, NULL, false, 'queued', 'ready', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{21}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:17.341+00', 2, 1, false, 'in_flight', 'leased', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{21}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:17.341+00', 2, NULL, false, 'skipped_policy', 'digested', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{19,20}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:17.355+00', 3, 1, true, 'accepted', 'accepted', 'worker:9450:7a50', 'send', NULL, NULL, NULL, '{21}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:17.38+00', 1, NULL, false, 'queued', 'awaiting_digest', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{22}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:17.437+00', 1, NULL, false, 'queued', 'ready', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{23}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:17.437+00', 1, NULL, false, 'skipped_preference', 'no_opt_in', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{24}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:17.463+00', 2, 1, false, 'in_flight', 'leased', 'worker:9450:7a50', NULL, NULL, NULL, NULL, '{23}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:17.468+00', 4, 1, false, 'delivered', 'delivered', 'worker:9450:7a50', 'poll', 'Delivered', NULL, NULL, '{21}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:17.473+00', 3, 1, true, 'accepted', 'accepted', 'worker:9450:7a50', 'send', NULL, NULL, NULL, '{23}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:17.565+00', 4, 1, false, 'delivered', 'delivered', 'worker:9450:7a50', 'poll', 'Delivered', NULL, NULL, '{23}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:17.858+00', 1, NULL, false, 'queued', 'ready', 'worker:9450:0ce0', NULL, NULL, NULL, NULL, '{25}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:17.858+00', 2, 1, false, 'in_flight', 'leased', 'worker:9450:0ce0', NULL, NULL, NULL, NULL, '{25}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:18.026+00', 3, 1, true, 'handed_off', 'handed_off', 'worker:9450:0ce0', 'send', '250', '250 2.0.0 Ok: queued as 2D15E2625EF840968F6A6A4C3275AF62', NULL, '{25}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:18.252+00', 1, NULL, false, 'queued', 'ready', 'worker:9450:33a0', NULL, NULL, NULL, NULL, '{26}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:18.252+00', 2, 1, false, 'in_flight', 'leased', 'worker:9450:33a0', NULL, NULL, NULL, NULL, '{26}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:18.252+00', 1, NULL, false, 'queued', 'awaiting_fallback', 'worker:9450:33a0', NULL, NULL, NULL, NULL, '{27}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:18.275+00', 3, 1, true, 'accepted', 'accepted', 'worker:9450:33a0', 'send', NULL, NULL, NULL, '{26}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:18.327+00', 1, NULL, false, 'queued', 'ready', 'worker:9450:33a0', NULL, NULL, NULL, NULL, '{28}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:18.327+00', 2, 1, false, 'in_flight', 'leased', 'worker:9450:33a0', NULL, NULL, NULL, NULL, '{28}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:18.347+00', 3, 1, false, 'uncertain', 'connection_lost', 'worker:9450:33a0', 'send', 'ECONNRESET', 'read ECONNRESET', NULL, '{28}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:18.39+00', 1, NULL, false, 'queued', 'ready', 'worker:9450:33a0', NULL, NULL, NULL, NULL, '{29}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:18.39+00', 2, 1, false, 'in_flight', 'leased', 'worker:9450:33a0', NULL, NULL, NULL, NULL, '{29}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:18.414+00', 3, 1, false, 'retry_wait', 'provider_unavailable', 'worker:9450:33a0', 'send', '20503', 'Service unavailable', NULL, '{29}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:18.454+00', 1, NULL, false, 'queued', 'scheduled', 'worker:9450:33a0', NULL, NULL, NULL, NULL, '{30}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:18.52+00', 1, NULL, false, 'queued', 'ready', 'worker:9450:33a0', NULL, NULL, NULL, NULL, '{31}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:18.532+00', 2, NULL, false, 'queued', 'batch_paused', 'worker:9450:33a0', NULL, NULL, NULL, NULL, '{31}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:18.836+00', 1, NULL, false, 'queued', 'ready', 'worker:9450:da09', NULL, NULL, NULL, NULL, '{32}');
INSERT INTO counterfoil.history_groups VALUES (0, '2026-12-31 09:05:19.086+00', 2, 1, false, 'in_flight', 'leased', 'worker:9450:8013', NULL, NULL, NULL, NULL, '{32}');

INSERT INTO counterfoil.hourly_drops VALUES ('2026-12-31 09:00:00+00', 'shopify', 'shopify', 'unpaid', '', 1, '2026-12-31 09:05:17.45+00', '2026-12-31 09:05:17.45+00');

INSERT INTO counterfoil.migrations VALUES ('0001_ledger', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0002_recording', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0003_monitoring', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0004_integrations', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0005_privacy', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0006_console', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0007_storage/02_stop_old_workers', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0007_storage/05_tenant', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0007_storage/10_checkout_tables', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0007_storage/11_replica_identity', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0007_storage/12_event_checks', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0007_storage/15_recording', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0007_storage/20_other_tables', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0007_storage/22_senders', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0007_storage/24_provider_reports', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0007_storage/26_consent', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0007_storage/28_sources', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0007_storage/30_caps', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0007_storage/32_cap_usage', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0007_storage/34_precharged_texts', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0007_storage/40_task_tables', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0007_storage/45_tasks', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0007_storage/50_task_views', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0007_storage/60_keys', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0007_storage/65_older_transactions', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0007_storage/70_checkout_keys', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0007_storage/75_other_keys', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0007_storage/80_statistics', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0007_storage/85_unsubscribes', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0007_storage/90_allow_writes', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0008_tenants/01_tenants', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0008_tenants/02_audit', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0008_tenants/03_lookups', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0009_tenant_counts/01_totals', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0009_tenant_counts/02_reasons', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0010_suppressions/01_columns', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0010_suppressions/02_keys', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0010_suppressions/03_views', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0010_suppressions/04_share', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0010_suppressions/05_tenant_erasure', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0011_fairness/05_dispatch_tables', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0011_fairness/10_guard', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0011_fairness/20_queue_floor', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0011_fairness/30_queues', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0012_templates/01_revisions', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0012_templates/02_events_by_type', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0012_templates/03_test_sends', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0013_kinds/01_tasks', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0013_kinds/02_copies', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0013_kinds/03_held_queues', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0014_digests', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0015_shops', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0016_display_headers', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0017_provider_records', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0018_doctor', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0019_alerts', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0020_sign_in', '2026-12-31 09:05:09.618394+00');
INSERT INTO counterfoil.migrations VALUES ('0021_outcomes', '2026-12-31 09:05:09.618394+00');

INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-31 09:05:10+00', '', 'transactional', 0, 0, 0, 0);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-31 09:05:10+00', 'email', 'transactional', 1, 1, 0, 0);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-31 09:05:10+00', 'sms', 'transactional', 1, 1, 0, 0);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-31 09:05:10+00', '', 'bulk', 0, 0, 0, 0);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-31 09:05:11+00', '', 'transactional', 0, 0, 0, 0);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-31 09:05:10+00', 'email', 'bulk', 1, 1, 0, 0);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-31 09:05:11+00', 'email', 'transactional', 3, 1, 0, 0);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-31 09:05:16+00', 'email', 'transactional', 4, 4, 0, 0);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-31 09:05:16+00', '', 'transactional', 0, 0, 0, 0);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-31 09:05:17+00', '', 'transactional', 0, 0, 0, 0);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-31 09:05:17+00', 'email', 'transactional', 4, 4, 1, 0);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-31 09:05:18+00', 'email', 'bulk', 1, 0, 0, 1);
INSERT INTO counterfoil.objective_buckets VALUES ('2027-01-01 09:05:09+00', '', 'transactional', 0, 0, 0, 0);
INSERT INTO counterfoil.objective_buckets VALUES ('2027-01-01 09:05:09+00', 'email', 'transactional', 2, 0, 0, 2);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-31 09:05:18+00', 'sms', 'transactional', 1, 0, 0, 1);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-31 09:05:18+00', '', 'bulk', 0, 0, 0, 0);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-31 09:05:18+00', '', 'transactional', 0, 0, 0, 0);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-31 09:05:19+00', '', 'transactional', 1, 0, 0, 1);
INSERT INTO counterfoil.objective_buckets VALUES ('2026-12-31 09:05:18+00', 'email', 'transactional', 3, 0, 0, 0);

INSERT INTO counterfoil.outcome_checks OVERRIDING SYSTEM VALUE VALUES (7, 18, 22, false, '2026-12-31 09:05:17.836+00', '2026-12-31 09:10:18.849+00');
INSERT INTO counterfoil.outcome_checks OVERRIDING SYSTEM VALUE VALUES (10, 26, 31, false, '2026-12-31 09:05:18.767+00', '2026-12-31 09:05:19.8445+00');
INSERT INTO counterfoil.outcome_checks OVERRIDING SYSTEM VALUE VALUES (12, 32, 32, false, '2026-12-31 09:05:19.094+00', '2026-12-31 09:05:20.178+00');

INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 1, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'day', '*', 'template', 'news');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 1, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'day', 'default', 'template', 'news');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 1, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'hour', 'default', 'template', 'news');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 1, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'hour', '*', 'template', 'news');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 5, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'day', '*', 'domain', 'tea.example');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 2, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'day', '*', 'template', 'welcome');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 5, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'day', 'tea-house', 'provider', 'postmark');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 9, 0, 1, 1, 0, 0, 0, 1, 0, DEFAULT, DEFAULT, 'hour', '*', 'provider', 'postmark');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 1, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'day', '*', 'template', 'comment');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 2, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'hour', 'tea-house', 'template', 'welcome');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 1, 0, 0, 0, 0, 0, 0, 0, 1, DEFAULT, DEFAULT, 'day', 'default', 'channel', 'sms');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 1, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'day', 'tea-house', 'template', 'comment');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 1, 0, 0, 0, 0, 0, 0, 0, 1, DEFAULT, DEFAULT, 'hour', 'default', 'channel', 'sms');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 2, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'day', 'tea-house', 'template', 'welcome');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 5, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'hour', '*', 'domain', 'tea.example');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 2, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'hour', 'tea-house', 'sender', 'outlet@tea.example');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 1, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'hour', 'tea-house', 'template', 'comment');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 1, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'day', 'tea-house', 'template', 'code');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 1, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'hour', '*', 'template', 'code');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 5, 0, 0, 0, 0, 0, 0, 0, 2, DEFAULT, DEFAULT, 'hour', 'tea-house', 'channel', 'email');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 3, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'day', 'tea-house', 'sender', 'receipts@acme.example');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 2, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'day', '*', 'sender', 'outlet@tea.example');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 1, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'hour', '*', 'template', 'comment');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 4, 0, 1, 1, 0, 0, 0, 1, 0, DEFAULT, DEFAULT, 'day', 'default', 'provider', 'postmark');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 1, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'hour', 'tea-house', 'template', 'code');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 1, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'day', 'tea-house', 'template', 'order.settled');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 5, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'day', 'tea-house', 'domain', 'tea.example');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 0, 0, 0, 0, 0, 0, 0, 0, 1, DEFAULT, DEFAULT, 'day', 'tea-house', 'channel', 'sms');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 5, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'hour', 'tea-house', 'provider', 'postmark');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 1, 0, 0, 0, 0, 0, 0, 0, 2, DEFAULT, DEFAULT, 'hour', '*', 'channel', 'sms');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 9, 0, 1, 1, 0, 0, 0, 1, 0, DEFAULT, DEFAULT, 'day', '*', 'provider', 'postmark');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 0, 0, 0, 0, 0, 0, 0, 0, 1, DEFAULT, DEFAULT, 'hour', 'tea-house', 'channel', 'sms');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 2, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'day', 'tea-house', 'sender', 'outlet@tea.example');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 1, 0, 0, 0, 0, 0, 0, 0, 2, DEFAULT, DEFAULT, 'day', '*', 'channel', 'sms');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 4, 0, 1, 1, 0, 0, 0, 1, 0, DEFAULT, DEFAULT, 'hour', 'default', 'provider', 'postmark');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 3, 1, 1, 1, 0, 0, 0, 1, 0, DEFAULT, DEFAULT, 'hour', 'default', 'template', 'order.settled');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 9, 1, 1, 1, 0, 0, 0, 2, 5, DEFAULT, DEFAULT, 'hour', '*', 'channel', 'email');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 7, 1, 1, 1, 0, 0, 0, 1, 0, DEFAULT, DEFAULT, 'day', '*', 'sender', 'receipts@acme.example');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 4, 1, 1, 1, 0, 0, 0, 1, 0, DEFAULT, DEFAULT, 'hour', '*', 'template', 'order.settled');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 4, 1, 1, 1, 0, 0, 0, 2, 3, DEFAULT, DEFAULT, 'hour', 'default', 'channel', 'email');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 3, 1, 1, 1, 0, 0, 0, 1, 0, DEFAULT, DEFAULT, 'hour', '*', 'domain', 'example.com');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 3, 1, 1, 1, 0, 0, 0, 1, 0, DEFAULT, DEFAULT, 'day', 'default', 'domain', 'example.com');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 4, 1, 1, 1, 0, 0, 0, 1, 0, DEFAULT, DEFAULT, 'hour', 'default', 'sender', 'receipts@acme.example');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 4, 1, 1, 1, 0, 0, 0, 1, 0, DEFAULT, DEFAULT, 'day', 'default', 'sender', 'receipts@acme.example');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 3, 1, 1, 1, 0, 0, 0, 1, 0, DEFAULT, DEFAULT, 'day', 'default', 'template', 'order.settled');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 7, 1, 1, 1, 0, 0, 0, 1, 0, DEFAULT, DEFAULT, 'hour', '*', 'sender', 'receipts@acme.example');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 4, 1, 1, 1, 0, 0, 0, 1, 0, DEFAULT, DEFAULT, 'day', '*', 'template', 'order.settled');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 3, 1, 1, 1, 0, 0, 0, 1, 0, DEFAULT, DEFAULT, 'hour', 'default', 'domain', 'example.com');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 1, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'hour', 'tea-house', 'template', 'order.settled');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 5, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'hour', 'tea-house', 'domain', 'tea.example');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 3, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'hour', 'tea-house', 'sender', 'receipts@acme.example');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 2, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'hour', '*', 'template', 'welcome');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 2, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'hour', '*', 'sender', 'outlet@tea.example');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 5, 0, 0, 0, 0, 0, 0, 0, 2, DEFAULT, DEFAULT, 'day', 'tea-house', 'channel', 'email');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 1, 0, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'day', '*', 'template', 'code');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 4, 1, 1, 1, 0, 0, 0, 2, 3, DEFAULT, DEFAULT, 'day', 'default', 'channel', 'email');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 9, 1, 1, 1, 0, 0, 0, 2, 5, DEFAULT, DEFAULT, 'day', '*', 'channel', 'email');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 3, 1, 1, 1, 0, 0, 0, 1, 0, DEFAULT, DEFAULT, 'day', '*', 'domain', 'example.com');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 0, 1, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'hour', 'default', 'provider', 'smtp');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 09:00:00+00', 0, 1, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'hour', '*', 'provider', 'smtp');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 0, 1, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'day', '*', 'provider', 'smtp');
INSERT INTO counterfoil.outcome_counts VALUES ('2026-12-31 00:00:00+00', 0, 1, 0, 0, 0, 0, 0, 0, 0, DEFAULT, DEFAULT, 'day', 'default', 'provider', 'smtp');

INSERT INTO counterfoil.outcome_cursor VALUES (true, 0, 32);

INSERT INTO counterfoil.outcomes VALUES (1, '2026-12-31 09:05:10.68+00', 4, false, 'default', 'email', 'delivered', 'postmark', 'receipts@acme.example', 'order.settled', 'example.com');
INSERT INTO counterfoil.outcomes VALUES (2, '2026-12-31 09:05:10.883+00', 4, false, 'default', 'sms', 'delivered', NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.outcomes VALUES (3, '2026-12-31 09:05:11.09+00', 4, false, 'default', 'email', 'delivered', 'postmark', 'receipts@acme.example', 'news', 'example.com');
INSERT INTO counterfoil.outcomes VALUES (4, '2026-12-31 09:05:11.188+00', 4, false, 'default', 'email', 'hard_bounce', 'postmark', 'receipts@acme.example', 'order.settled', 'example.com');
INSERT INTO counterfoil.outcomes VALUES (5, '2026-12-31 09:05:11.213+00', 1, false, 'default', 'email', 'failed', NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.outcomes VALUES (6, '2026-12-31 09:05:16.303+00', 30, false, 'default', 'email', 'unconfirmed', 'postmark', 'receipts@acme.example', 'order.settled', 'example.com');
INSERT INTO counterfoil.outcomes VALUES (7, '2026-12-31 09:05:16.327+00', 1, false, 'default', 'email', 'skipped', NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.outcomes VALUES (8, '2026-12-31 09:05:16.36+00', 1, false, 'default', 'email', 'skipped', NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.outcomes VALUES (9, '2026-12-31 09:05:16.397+00', 1, false, 'default', 'email', 'skipped', NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.outcomes VALUES (10, '2026-12-31 09:05:16.432+00', 1, false, 'default', 'sms', 'skipped', NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.outcomes VALUES (13, '2026-12-31 09:05:16.654+00', 5, false, 'default', 'email', 'delivered', 'postmark', 'receipts@acme.example', 'order.settled', NULL);
INSERT INTO counterfoil.outcomes VALUES (14, '2026-12-31 09:05:16.858+00', 5, false, 'default', 'email', 'delivered', 'postmark', 'receipts@acme.example', 'order.settled', 'example.com');
INSERT INTO counterfoil.outcomes VALUES (15, '2026-12-31 09:05:17.059+00', 4, false, 'tea-house', 'email', 'delivered', 'postmark', 'outlet@tea.example', 'welcome', 'tea.example');
INSERT INTO counterfoil.outcomes VALUES (16, '2026-12-31 09:05:17.059+00', 4, false, 'tea-house', 'email', 'delivered', 'postmark', 'outlet@tea.example', 'welcome', 'tea.example');
INSERT INTO counterfoil.outcomes VALUES (17, '2026-12-31 09:05:17.16+00', 4, false, 'tea-house', 'email', 'delivered', 'postmark', 'receipts@acme.example', 'code', 'tea.example');
INSERT INTO counterfoil.outcomes VALUES (19, '2026-12-31 09:05:17.341+00', 2, false, 'tea-house', 'email', 'skipped', NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.outcomes VALUES (20, '2026-12-31 09:05:17.341+00', 2, false, 'tea-house', 'email', 'skipped', NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.outcomes VALUES (21, '2026-12-31 09:05:17.468+00', 4, false, 'tea-house', 'email', 'delivered', 'postmark', 'receipts@acme.example', 'comment', 'tea.example');
INSERT INTO counterfoil.outcomes VALUES (23, '2026-12-31 09:05:17.565+00', 4, false, 'tea-house', 'email', 'delivered', 'postmark', 'receipts@acme.example', 'order.settled', 'tea.example');
INSERT INTO counterfoil.outcomes VALUES (24, '2026-12-31 09:05:17.437+00', 1, false, 'tea-house', 'sms', 'skipped', NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.outcomes VALUES (25, '2026-12-31 09:05:18.026+00', 3, false, 'default', 'email', 'handed_off', 'smtp', 'receipts@acme.example', 'order.settled', 'example.com');

INSERT INTO counterfoil.pauses VALUES ('batch', 'paused', '2026-12-31 09:05:18.498+00', 'support (key (configured))', 'the customer asked', 'default');

INSERT INTO counterfoil.provider_ids VALUES (1, '4aef2945-d4bd-443f-8d24-b9b306ec93b5');
INSERT INTO counterfoil.provider_ids VALUES (2, 'SM80ddd845d13a4a2580d557cb32b17c6e');
INSERT INTO counterfoil.provider_ids VALUES (3, '49a45771-b7e2-4224-a1c9-7fcc2f22c90d');
INSERT INTO counterfoil.provider_ids VALUES (4, 'f155ea61-3a26-4c4e-8a36-0d80739a084d');
INSERT INTO counterfoil.provider_ids VALUES (6, 'aea51c02-6fc0-4616-abd0-89730a7facaf');
INSERT INTO counterfoil.provider_ids VALUES (13, 'ab8124b0-b9b0-4eca-9e04-ffba6e68c159');
INSERT INTO counterfoil.provider_ids VALUES (14, '73d969c6-1231-43da-9bc1-632a9bb936c9');
INSERT INTO counterfoil.provider_ids VALUES (15, 'a52cb4d7-9f67-4d3e-a178-4657d1fd3dfb');
INSERT INTO counterfoil.provider_ids VALUES (16, '31482d16-c7de-46be-a242-aaf0c2cdf56a');
INSERT INTO counterfoil.provider_ids VALUES (17, '4feeae57-9735-4606-99fc-a530df03ec40');
INSERT INTO counterfoil.provider_ids VALUES (21, 'd79f9c6d-f829-47ed-b7cb-ab21a03d5432');
INSERT INTO counterfoil.provider_ids VALUES (23, '6b258380-beae-4b0b-bbf1-f9baedb2c5c3');
INSERT INTO counterfoil.provider_ids VALUES (25, '2D15E2625EF840968F6A6A4C3275AF62');
INSERT INTO counterfoil.provider_ids VALUES (26, '39036595-e7de-4f53-90f9-14ce74cc45d2');

INSERT INTO counterfoil.provider_states VALUES ('smtp', 'ok', NULL, 0, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.provider_states VALUES ('postmark', 'ok', NULL, 1, '2026-12-31 09:05:18.448+00', 'connection_lost', 'ECONNRESET', '2026-12-31 09:05:18.348+00', NULL, NULL, NULL, NULL);
INSERT INTO counterfoil.provider_states VALUES ('twilio', 'ok', NULL, 1, '2026-12-31 09:05:18.513+00', 'provider_unavailable', '20503', '2026-12-31 09:05:18.413+00', NULL, NULL, NULL, NULL);

INSERT INTO counterfoil.reconciliation VALUES (true, '0eb440ac8c45856d', '2026-12-31 09:05:17.605+00', '2026-12-30 08:55:17.593+00', '2026-12-31 08:55:17.593+00', '2026-12-31 08:55:17.593+00', 1, NULL);

INSERT INTO counterfoil.rollout_rules VALUES (NULL, 'refunded', NULL, 0.00, '2026-12-31 09:05:10.481+00');

INSERT INTO counterfoil.samples VALUES (10, '1970-01-01 00:00:00+00', '2026-12-31 09:05:09.663+00', '{"queues": {}, "outcomes": {}, "troubleAt": 0}');
INSERT INTO counterfoil.samples VALUES (300, '1970-01-01 00:00:00+00', '2026-12-31 09:05:09.663+00', '{"queues": {}, "outcomes": {}, "troubleAt": 0}');
INSERT INTO counterfoil.samples VALUES (10, '2026-12-31 09:05:10+00', '2026-12-31 09:05:10.258+00', '{"queues": {"expand//bulk": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798707910258, "healthyMs": 0, "oldestAgeMs": 0}, "confirm/sms/bulk": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798707910258, "healthyMs": 0, "oldestAgeMs": 0}, "dispatch/sms/bulk": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798707910258, "healthyMs": 0, "oldestAgeMs": 0}, "confirm/email/bulk": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798707910258, "healthyMs": 0, "oldestAgeMs": 0}, "dispatch/email/bulk": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798707910258, "healthyMs": 0, "oldestAgeMs": 0}, "expand//transactional": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798707910258, "healthyMs": 0, "oldestAgeMs": 0}, "confirm/sms/transactional": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798707910258, "healthyMs": 0, "oldestAgeMs": 0}, "dispatch/sms/transactional": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798707910258, "healthyMs": 0, "oldestAgeMs": 0}, "confirm/email/transactional": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798707910258, "healthyMs": 0, "oldestAgeMs": 0}, "dispatch/email/transactional": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798707910258, "healthyMs": 0, "oldestAgeMs": 0}}, "outcomes": {}, "decisions": {"sms": {"made": 0, "unsent": {}}, "email": {"made": 0, "unsent": {}}}, "troubleAt": 0}');
INSERT INTO counterfoil.samples VALUES (300, '2026-12-31 09:05:00+00', '2026-12-31 09:05:10.258+00', '{"queues": {"expand//bulk": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798707910258, "healthyMs": 0, "oldestAgeMs": 0}, "confirm/sms/bulk": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798707910258, "healthyMs": 0, "oldestAgeMs": 0}, "dispatch/sms/bulk": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798707910258, "healthyMs": 0, "oldestAgeMs": 0}, "confirm/email/bulk": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798707910258, "healthyMs": 0, "oldestAgeMs": 0}, "dispatch/email/bulk": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798707910258, "healthyMs": 0, "oldestAgeMs": 0}, "expand//transactional": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798707910258, "healthyMs": 0, "oldestAgeMs": 0}, "confirm/sms/transactional": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798707910258, "healthyMs": 0, "oldestAgeMs": 0}, "dispatch/sms/transactional": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798707910258, "healthyMs": 0, "oldestAgeMs": 0}, "confirm/email/transactional": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798707910258, "healthyMs": 0, "oldestAgeMs": 0}, "dispatch/email/transactional": {"done": 0, "open": 0, "count": 0, "lagMs": 0, "bestRate": 0, "p95AgeMs": 0, "p95Since": 1798707910258, "healthyMs": 0, "oldestAgeMs": 0}}, "outcomes": {}, "decisions": {"sms": {"made": 0, "unsent": {}}, "email": {"made": 0, "unsent": {}}}, "troubleAt": 0}');

INSERT INTO counterfoil.secrets VALUES ('links', '075dfd90-0d88-45ca-bb32-64f1e1cefbf6fce36ede-8842-4829-916a-88d97accc56d');
INSERT INTO counterfoil.secrets VALUES ('keys', 'f69322fb-6eac-42b7-a1be-878319f4acf7731549f4-41e7-4c39-b720-48461650e84b');

INSERT INTO counterfoil.singleton_jobs VALUES ('suppressions:postmark', 'worker:9450:7a50', '2026-12-31 10:05:10.255+00');
INSERT INTO counterfoil.singleton_jobs VALUES ('tidy', 'worker:9450:7a50', '2026-12-31 09:06:10.256+00');
INSERT INTO counterfoil.singleton_jobs VALUES ('retention:records', 'worker:9450:7a50', '2026-12-31 10:05:10.259+00');
INSERT INTO counterfoil.singleton_jobs VALUES ('reconcile', 'worker:9450:7a50', '2026-12-31 09:05:25.292+00');
INSERT INTO counterfoil.singleton_jobs VALUES ('retention', 'worker:9450:8013', '2026-12-31 09:10:19.08+00');
INSERT INTO counterfoil.singleton_jobs VALUES ('alerts', 'worker:9450:8013', '2026-12-31 09:10:19.084+00');

INSERT INTO counterfoil.sms_cap_usage VALUES ('n1auLd-aagd_GNMNVbGIN', '{"1798711560000": 1}', '2026-12-31 10:06:00+00', 1);
INSERT INTO counterfoil.sms_cap_usage VALUES ('ry7Un_a5y6h0saJi7pjGJ', '{"1798711560000": 1}', '2026-12-31 10:06:00+00', 1);
INSERT INTO counterfoil.sms_cap_usage VALUES ('no11nz-7jK9BRgLhQX8La', '{"1798711560000": 1}', '2026-12-31 10:06:00+00', 1);
INSERT INTO counterfoil.sms_cap_usage VALUES ('px6y2d_xcxi_Ik-3NNKZX', '{"1798711560000": 2}', '2026-12-31 10:06:00+00', 2);
INSERT INTO counterfoil.sms_cap_usage VALUES ('rZuEQItmMys77f9mfnu3C', '{"1798711560000": 1}', '2026-12-31 10:06:00+00', 1);

INSERT INTO counterfoil.source_acceptances VALUES ('polls', 'postmark', '2026-12-31 09:05:10.68+00');
INSERT INTO counterfoil.source_acceptances VALUES ('polls', 'twilio', '2026-12-31 09:05:10.883+00');
INSERT INTO counterfoil.source_acceptances VALUES ('shopify', 'shopify:paid', '2026-12-31 09:05:17.432+00');
INSERT INTO counterfoil.source_acceptances VALUES ('shopify', 'shopify', '2026-12-31 09:05:17.451+00');
INSERT INTO counterfoil.source_acceptances VALUES ('checkout', 'checkout', '2026-12-31 09:05:19.176+00');

INSERT INTO counterfoil.source_drops VALUES ('shopify', 'unpaid', 1, '2026-12-31 09:05:17.45+00');

INSERT INTO counterfoil.superseded_messages VALUES (14, 1, 0, 1, 'mistyped@', '\x1bd0ab6a69f2395713c10a38ae4ad274f6000b46288294a730af4301ab9da409', NULL, NULL);

INSERT INTO counterfoil.suppression_syncs VALUES ('postmark', '2026-12-31 09:05:10.268+00', 0, NULL, 0, NULL);

INSERT INTO counterfoil.suppressions OVERRIDING SYSTEM VALUE VALUES (1, '\x28005354c3439b3c7c582511b0a248623a3e9dd3900c49987c58b6033da4b0d1', 'email', 'manual', '', 'suppressed@example.com', 'By phone', 'key:(configured)', '2026-12-31 09:05:10.465+00', NULL, 'default', NULL, NULL);
INSERT INTO counterfoil.suppressions OVERRIDING SYSTEM VALUE VALUES (2, '\xe19335cf67a7ba7ae5769a0f5eaaea3440d85787cb621261d0863c553455d05c', 'email', 'hard_bounce', '', 'bounced@example.com', NULL, 'provider:postmark', '2026-12-31 09:05:11.194+00', NULL, '*', NULL, NULL);
INSERT INTO counterfoil.suppressions OVERRIDING SYSTEM VALUE VALUES (3, '\x9bf196dc7c802c543e66ce4c23b578f50839bac2b8f44b8f399263a910886413', 'email', 'manual', '', 'suppressed@tea.example', NULL, 'key:(configured)', '2026-12-31 09:05:16.928+00', NULL, 'tea-house', NULL, NULL);

INSERT INTO counterfoil.tallies VALUES ('batch', 'march', 'email', 'transactional', 'delivered', 'delivered', 1, 0, 'default');
INSERT INTO counterfoil.tallies VALUES ('batch', 'march', 'email', 'transactional', 'in_flight', 'leased', 1, 1, 'default');
INSERT INTO counterfoil.tallies VALUES ('batch', 'march', '', 'transactional', 'unexpanded', '', 1, 1, 'default');
INSERT INTO counterfoil.tallies VALUES ('batch', 'march', 'email', 'transactional', 'accepted', 'accepted', 1, 1, 'default');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'sms', 'transactional', 'accepted', 'accepted', 1, 1, 'default');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'delivered', 'delivered', 3, 0, 'default');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'bulk', 'in_flight', 'leased', 1, 1, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'failed_terminal', 'hard_bounce', 1, 0, 'default');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'bulk', 'delivered', 'delivered', 1, 0, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'failed_terminal', 'unknown_template', 1, 0, 'default');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'failed_terminal', 'unknown_template', 1, 0, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'bulk', 'accepted', 'accepted', 1, 1, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'sms', 'transactional', 'delivered', 'delivered', 1, 0, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'sms', 'transactional', 'delivered', 'delivered', 1, 0, 'default');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'accepted', 'accepted', 3, 2, 'default');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'sms', 'transactional', 'accepted', 'accepted', 1, 1, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'bulk', 'delivered', 'delivered', 1, 0, 'default');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'failed_terminal', 'hard_bounce', 1, 0, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'cancelled', 'event_cancelled', 1, 0, 'default');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'sms', 'transactional', 'skipped_policy', 'country_not_allowed', 1, 0, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'unconfirmed', 'horizon_passed', 1, 0, 'default');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'failed_terminal', 'invalid_address', 1, 1, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'cancelled', 'event_cancelled', 1, 0, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'skipped_no_address', 'no_address', 1, 0, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'skipped_suppression', 'suppressed_manual', 1, 0, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'skipped_preference', 'preference_off', 1, 0, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'sms', 'transactional', 'skipped_policy', 'country_not_allowed', 1, 0, 'default');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'skipped_preference', 'preference_off', 1, 0, 'default');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'shadowed', 'outside_rollout', 1, 0, 'default');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'skipped_suppression', 'suppressed_manual', 1, 0, 'default');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'unconfirmed', 'horizon_passed', 1, 0, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'queued', 'replayed', 1, 1, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'shadowed', 'outside_rollout', 1, 0, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', '', 'bulk', 'unexpanded', '', 2, 2, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'skipped_no_address', 'no_address', 1, 0, 'default');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'accepted', 'accepted', 11, 10, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'queued', 'scheduled', 1, 0, 'tea-house');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'queued', 'scheduled', 3, 1, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', '', 'transactional', 'unexpanded', '', 28, 27, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'queued', 'awaiting_digest', 3, 2, 'tea-house');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'delivered', 'delivered', 5, 0, 'tea-house');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'delivered', 'delivered', 8, 0, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'in_flight', 'leased', 14, 13, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'sms', 'transactional', 'in_flight', 'leased', 2, 2, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'sms', 'transactional', 'skipped_preference', 'no_opt_in', 1, 0, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'skipped_policy', 'digested', 2, 0, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'sms', 'transactional', 'skipped_preference', 'no_opt_in', 1, 0, 'tea-house');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'queued', 'awaiting_digest', 3, 2, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'skipped_policy', 'digested', 2, 0, 'tea-house');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'handed_off', 'handed_off', 1, 0, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'handed_off', 'handed_off', 1, 0, 'default');
INSERT INTO counterfoil.tallies VALUES ('batch', 'paused', 'email', 'bulk', 'queued', 'batch_paused', 1, 0, 'default');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'uncertain', 'connection_lost', 1, 0, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'sms', 'transactional', 'retry_wait', 'provider_unavailable', 1, 0, 'default');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'sms', 'transactional', 'retry_wait', 'provider_unavailable', 1, 0, '*');
INSERT INTO counterfoil.tallies VALUES ('batch', 'paused', 'email', 'bulk', 'queued', 'ready', 1, 1, 'default');
INSERT INTO counterfoil.tallies VALUES ('batch', 'paused', '', 'bulk', 'unexpanded', '', 1, 1, 'default');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'bulk', 'queued', 'ready', 1, 1, '*');
INSERT INTO counterfoil.tallies VALUES ('event', 'open', '', 'bulk', 'unexpanded', '', 1, 1, 'default');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'bulk', 'queued', 'batch_paused', 1, 0, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'sms', 'transactional', 'queued', 'awaiting_fallback', 1, 0, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'sms', 'transactional', 'queued', 'awaiting_fallback', 1, 0, 'default');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'queued', 'scheduled', 1, 0, 'default');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'bulk', 'queued', 'batch_paused', 1, 0, 'default');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'uncertain', 'connection_lost', 1, 0, 'default');
INSERT INTO counterfoil.tallies VALUES ('event', 'open', 'email', 'bulk', 'queued', 'batch_paused', 1, 0, 'default');
INSERT INTO counterfoil.tallies VALUES ('event', 'open', 'email', 'bulk', 'queued', 'ready', 1, 1, 'default');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'queued', 'ready', 1, 1, 'default');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'queued', 'ready', 6, 6, '*');
INSERT INTO counterfoil.tallies VALUES ('all', '', '', 'transactional', 'unexpanded', '', 1, 0, 'default');
INSERT INTO counterfoil.tallies VALUES ('all', '', 'email', 'transactional', 'in_flight', 'leased', 1, 0, 'default');

INSERT INTO counterfoil.tenant_budgets VALUES ('tea-house', 20, 19, 20, '2026-12-31 09:05:17.463+00', 'email', NULL);

INSERT INTO counterfoil.tenants VALUES ('default', NULL, NULL, NULL, '{}', '{}', NULL, '2026-12-31 09:05:09.678+00', '2026-12-31 09:05:09.678+00', NULL, NULL, 0, NULL);
INSERT INTO counterfoil.tenants VALUES ('tea-house', 'The Tea House', NULL, NULL, '{}', '{tea.example}', 20, '2026-12-31 09:05:16.893+00', '2026-12-31 09:05:16.893+00', NULL, NULL, 0, NULL);

INSERT INTO counterfoil.workers VALUES ('worker:9450:7a50', '{api,expand,dispatch,confirm}', '2026-12-31 09:05:09.992+00', '2026-12-31 09:05:14.993+00', '2026-12-31 09:05:17.643+00', '2026-12-31 09:05:17.643+00', '{email,sms}', '{"lease": "300000", "locale": "\"en\"", "version": "\"0.2.0\"", "timeZone": "\"UTC\"", "reconcile": "\"75604f87\"", "slo.target": "0.999", "slo.window": "600000", "http.publicUrl": "\"https://receipts.acme.example\"", "slo.bulkWindow": "21600000", "retention.audit": "69120000000", "channels.sms.from": "\"+15005550006\"", "retention.content": "7776000000", "retention.history": "34560000000", "alerts.oncall.type": "\"webhook\"", "channels.email.from": "\"Acme <receipts@acme.example>\"", "providers.smtp.type": "\"smtp\"", "channels.sms.horizon": "5000", "sources.shopify.type": "\"shopify\"", "channels.sms.poll.cap": "100", "providers.twilio.type": "\"twilio\"", "categories.news.stream": "\"broadcast\"", "channels.email.horizon": "5000", "channels.sms.providers": "[\"twilio\"]", "channels.sms.retry.cap": "900000", "sources.shopify.events": "[\"order.settled\",\"order.refunded\"]", "sources.shopify.maxAge": "259200000", "sources.shopify.tenant": "\"tea-house\"", "categories.news.replyTo": "\"news@acme.example\"", "channels.email.poll.cap": "100", "channels.sms.poll.first": "20", "channels.sms.retry.base": "2000", "channels.sms.settleTime": "900000", "providers.postmark.type": "\"postmark\"", "categories.auth.optional": "false", "categories.news.optional": "true", "channels.email.providers": "[\"postmark\"]", "channels.email.retry.cap": "900000", "channels.sms.maxSegments": "4", "channels.sms.onUncertain": "\"resend_if_absent\"", "alerts.oncall.minSeverity": "\"critical\"", "categories.auth.essential": "true", "categories.auth.sensitive": "true", "categories.news.essential": "false", "categories.news.sensitive": "false", "channels.email.poll.first": "20", "channels.email.retry.base": "2000", "channels.email.settleTime": "900000", "channels.sms.requireOptIn": "true", "retention.idempotencyKeys": "69120000000", "channels.email.onUncertain": "\"resend_if_absent\"", "sources.shopify.testOrders": "false", "channels.email.requireOptIn": "false", "channels.sms.allowCountries": "[\"US\"]", "channels.sms.limits.segments": "false", "sources.shopify.waitForOrder": "60000", "channels.sms.retry.maxAttempts": "5", "channels.sms.slo.countAccepted": "false", "channels.email.retry.maxAttempts": "10", "channels.email.slo.countAccepted": "false", "channels.sms.limits.perPrefix.count": "100", "channels.sms.softBounces.limit.count": "3", "channels.sms.softBounces.suppressFor": "604800000", "channels.email.softBounces.limit.count": "3", "channels.email.softBounces.suppressFor": "604800000", "channels.sms.limits.perPrefix.windowMs": "3600000", "channels.sms.limits.perRecipient.count": "10", "channels.sms.softBounces.limit.windowMs": "2592000000", "channels.email.softBounces.limit.windowMs": "2592000000", "channels.sms.limits.perRecipient.windowMs": "3600000"}', '{"order.settled": "4854932d1c2a8d8d"}');
INSERT INTO counterfoil.workers VALUES ('worker:9450:0ce0', '{api,expand,dispatch,confirm}', '2026-12-31 09:05:17.72+00', '2026-12-31 09:05:17.72+00', '2026-12-31 09:05:18.058+00', '2026-12-31 09:05:18.058+00', '{email,sms}', '{"lease": "300000", "locale": "\"en\"", "version": "\"0.2.0\"", "timeZone": "\"UTC\"", "reconcile": "\"75604f87\"", "slo.target": "0.999", "slo.window": "600000", "http.publicUrl": "\"https://receipts.acme.example\"", "slo.bulkWindow": "21600000", "retention.audit": "69120000000", "channels.sms.from": "\"+15005550006\"", "retention.content": "7776000000", "retention.history": "34560000000", "alerts.oncall.type": "\"webhook\"", "channels.email.from": "\"Acme <receipts@acme.example>\"", "providers.smtp.type": "\"smtp\"", "channels.sms.horizon": "5000", "sources.shopify.type": "\"shopify\"", "channels.sms.poll.cap": "100", "providers.twilio.type": "\"twilio\"", "categories.news.stream": "\"broadcast\"", "channels.email.horizon": "5000", "channels.sms.providers": "[\"twilio\"]", "channels.sms.retry.cap": "900000", "sources.shopify.events": "[\"order.settled\",\"order.refunded\"]", "sources.shopify.maxAge": "259200000", "sources.shopify.tenant": "\"tea-house\"", "categories.news.replyTo": "\"news@acme.example\"", "channels.email.poll.cap": "100", "channels.sms.poll.first": "20", "channels.sms.retry.base": "2000", "channels.sms.settleTime": "900000", "providers.postmark.type": "\"postmark\"", "categories.auth.optional": "false", "categories.news.optional": "true", "channels.email.providers": "[\"smtp\"]", "channels.email.retry.cap": "900000", "channels.sms.maxSegments": "4", "channels.sms.onUncertain": "\"resend_if_absent\"", "alerts.oncall.minSeverity": "\"critical\"", "categories.auth.essential": "true", "categories.auth.sensitive": "true", "categories.news.essential": "false", "categories.news.sensitive": "false", "channels.email.poll.first": "20", "channels.email.retry.base": "2000", "channels.email.settleTime": "900000", "channels.sms.requireOptIn": "true", "retention.idempotencyKeys": "69120000000", "channels.email.onUncertain": "\"resend_if_absent\"", "sources.shopify.testOrders": "false", "channels.email.requireOptIn": "false", "channels.sms.allowCountries": "[\"US\"]", "channels.sms.limits.segments": "false", "sources.shopify.waitForOrder": "60000", "channels.sms.retry.maxAttempts": "5", "channels.sms.slo.countAccepted": "false", "channels.email.retry.maxAttempts": "10", "channels.email.slo.countAccepted": "false", "channels.sms.limits.perPrefix.count": "100", "channels.sms.softBounces.limit.count": "3", "channels.sms.softBounces.suppressFor": "604800000", "channels.email.softBounces.limit.count": "3", "channels.email.softBounces.suppressFor": "604800000", "channels.sms.limits.perPrefix.windowMs": "3600000", "channels.sms.limits.perRecipient.count": "10", "channels.sms.softBounces.limit.windowMs": "2592000000", "channels.email.softBounces.limit.windowMs": "2592000000", "channels.sms.limits.perRecipient.windowMs": "3600000"}', '{"order.settled": "4854932d1c2a8d8d"}');
INSERT INTO counterfoil.workers VALUES ('worker:9450:33a0', '{api,expand,dispatch,confirm}', '2026-12-31 09:05:18.12+00', '2026-12-31 09:05:18.12+00', '2026-12-31 09:05:18.589+00', '2026-12-31 09:05:18.589+00', '{email,sms}', '{"lease": "300000", "locale": "\"en\"", "version": "\"0.2.0\"", "timeZone": "\"UTC\"", "reconcile": "\"75604f87\"", "slo.target": "0.999", "slo.window": "600000", "http.publicUrl": "\"https://receipts.acme.example\"", "slo.bulkWindow": "21600000", "retention.audit": "69120000000", "channels.sms.from": "\"+15005550006\"", "retention.content": "7776000000", "retention.history": "34560000000", "alerts.oncall.type": "\"webhook\"", "channels.email.from": "\"Acme <receipts@acme.example>\"", "providers.smtp.type": "\"smtp\"", "channels.sms.horizon": "259200000", "sources.shopify.type": "\"shopify\"", "channels.sms.poll.cap": "100", "providers.twilio.type": "\"twilio\"", "categories.news.stream": "\"broadcast\"", "channels.email.horizon": "259200000", "channels.sms.providers": "[\"twilio\"]", "channels.sms.retry.cap": "900000", "sources.shopify.events": "[\"order.settled\",\"order.refunded\"]", "sources.shopify.maxAge": "259200000", "sources.shopify.tenant": "\"tea-house\"", "categories.news.replyTo": "\"news@acme.example\"", "channels.email.poll.cap": "100", "channels.sms.poll.first": "600000", "channels.sms.retry.base": "600000", "channels.sms.settleTime": "900000", "providers.postmark.type": "\"postmark\"", "categories.auth.optional": "false", "categories.news.optional": "true", "channels.email.providers": "[\"postmark\"]", "channels.email.retry.cap": "900000", "channels.sms.maxSegments": "4", "channels.sms.onUncertain": "\"resend_if_absent\"", "alerts.oncall.minSeverity": "\"critical\"", "categories.auth.essential": "true", "categories.auth.sensitive": "true", "categories.news.essential": "false", "categories.news.sensitive": "false", "channels.email.poll.first": "600000", "channels.email.retry.base": "600000", "channels.email.settleTime": "900000", "channels.sms.requireOptIn": "true", "retention.idempotencyKeys": "69120000000", "channels.email.onUncertain": "\"resend_if_absent\"", "sources.shopify.testOrders": "false", "channels.email.requireOptIn": "false", "channels.sms.allowCountries": "[\"US\"]", "channels.sms.limits.segments": "false", "sources.shopify.waitForOrder": "60000", "channels.sms.retry.maxAttempts": "5", "channels.sms.slo.countAccepted": "false", "channels.email.retry.maxAttempts": "10", "channels.email.slo.countAccepted": "false", "channels.sms.limits.perPrefix.count": "100", "channels.sms.softBounces.limit.count": "3", "channels.sms.softBounces.suppressFor": "604800000", "channels.email.softBounces.limit.count": "3", "channels.email.softBounces.suppressFor": "604800000", "channels.sms.limits.perPrefix.windowMs": "3600000", "channels.sms.limits.perRecipient.count": "10", "channels.sms.softBounces.limit.windowMs": "2592000000", "channels.email.softBounces.limit.windowMs": "2592000000", "channels.sms.limits.perRecipient.windowMs": "3600000"}', '{"order.settled": "4854932d1c2a8d8d"}');
INSERT INTO counterfoil.workers VALUES ('worker:9450:da09', '{api,expand}', '2026-12-31 09:05:18.659+00', '2026-12-31 09:05:18.659+00', '2026-12-31 09:05:18.922+00', '2026-12-31 09:05:18.922+00', '{email,sms}', '{"lease": "300000", "locale": "\"en\"", "version": "\"0.2.0\"", "timeZone": "\"UTC\"", "reconcile": "\"75604f87\"", "slo.target": "0.999", "slo.window": "600000", "http.publicUrl": "\"https://receipts.acme.example\"", "slo.bulkWindow": "21600000", "retention.audit": "69120000000", "channels.sms.from": "\"+15005550006\"", "retention.content": "7776000000", "retention.history": "34560000000", "alerts.oncall.type": "\"webhook\"", "channels.email.from": "\"Acme <receipts@acme.example>\"", "providers.smtp.type": "\"smtp\"", "channels.sms.horizon": "259200000", "sources.shopify.type": "\"shopify\"", "channels.sms.poll.cap": "100", "providers.twilio.type": "\"twilio\"", "categories.news.stream": "\"broadcast\"", "channels.email.horizon": "259200000", "channels.sms.providers": "[\"twilio\"]", "channels.sms.retry.cap": "900000", "sources.shopify.events": "[\"order.settled\",\"order.refunded\"]", "sources.shopify.maxAge": "259200000", "sources.shopify.tenant": "\"tea-house\"", "categories.news.replyTo": "\"news@acme.example\"", "channels.email.poll.cap": "100", "channels.sms.poll.first": "600000", "channels.sms.retry.base": "600000", "channels.sms.settleTime": "900000", "providers.postmark.type": "\"postmark\"", "categories.auth.optional": "false", "categories.news.optional": "true", "channels.email.providers": "[\"postmark\"]", "channels.email.retry.cap": "900000", "channels.sms.maxSegments": "4", "channels.sms.onUncertain": "\"resend_if_absent\"", "alerts.oncall.minSeverity": "\"critical\"", "categories.auth.essential": "true", "categories.auth.sensitive": "true", "categories.news.essential": "false", "categories.news.sensitive": "false", "channels.email.poll.first": "600000", "channels.email.retry.base": "600000", "channels.email.settleTime": "900000", "channels.sms.requireOptIn": "true", "retention.idempotencyKeys": "69120000000", "channels.email.onUncertain": "\"resend_if_absent\"", "sources.shopify.testOrders": "false", "channels.email.requireOptIn": "false", "channels.sms.allowCountries": "[\"US\"]", "channels.sms.limits.segments": "false", "sources.shopify.waitForOrder": "60000", "channels.sms.retry.maxAttempts": "5", "channels.sms.slo.countAccepted": "false", "channels.email.retry.maxAttempts": "10", "channels.email.slo.countAccepted": "false", "channels.sms.limits.perPrefix.count": "100", "channels.sms.softBounces.limit.count": "3", "channels.sms.softBounces.suppressFor": "604800000", "channels.email.softBounces.limit.count": "3", "channels.email.softBounces.suppressFor": "604800000", "channels.sms.limits.perPrefix.windowMs": "3600000", "channels.sms.limits.perRecipient.count": "10", "channels.sms.softBounces.limit.windowMs": "2592000000", "channels.email.softBounces.limit.windowMs": "2592000000", "channels.sms.limits.perRecipient.windowMs": "3600000"}', '{"order.settled": "4854932d1c2a8d8d"}');
INSERT INTO counterfoil.workers VALUES ('worker:9450:8013', '{api,dispatch}', '2026-12-31 09:05:18.979+00', '2026-12-31 09:05:18.979+00', '2026-12-31 09:05:33.979+00', NULL, '{email,sms}', '{"lease": "300000", "locale": "\"en\"", "version": "\"0.2.0\"", "timeZone": "\"UTC\"", "reconcile": "\"75604f87\"", "slo.target": "0.999", "slo.window": "600000", "http.publicUrl": "\"https://receipts.acme.example\"", "slo.bulkWindow": "21600000", "retention.audit": "69120000000", "channels.sms.from": "\"+15005550006\"", "retention.content": "7776000000", "retention.history": "34560000000", "alerts.oncall.type": "\"webhook\"", "channels.email.from": "\"Acme <receipts@acme.example>\"", "providers.smtp.type": "\"smtp\"", "channels.sms.horizon": "259200000", "sources.shopify.type": "\"shopify\"", "channels.sms.poll.cap": "100", "providers.twilio.type": "\"twilio\"", "categories.news.stream": "\"broadcast\"", "channels.email.horizon": "259200000", "channels.sms.providers": "[\"twilio\"]", "channels.sms.retry.cap": "900000", "sources.shopify.events": "[\"order.settled\",\"order.refunded\"]", "sources.shopify.maxAge": "259200000", "sources.shopify.tenant": "\"tea-house\"", "categories.news.replyTo": "\"news@acme.example\"", "channels.email.poll.cap": "100", "channels.sms.poll.first": "600000", "channels.sms.retry.base": "600000", "channels.sms.settleTime": "900000", "providers.postmark.type": "\"postmark\"", "categories.auth.optional": "false", "categories.news.optional": "true", "channels.email.providers": "[\"postmark\"]", "channels.email.retry.cap": "900000", "channels.sms.maxSegments": "4", "channels.sms.onUncertain": "\"resend_if_absent\"", "alerts.oncall.minSeverity": "\"critical\"", "categories.auth.essential": "true", "categories.auth.sensitive": "true", "categories.news.essential": "false", "categories.news.sensitive": "false", "channels.email.poll.first": "600000", "channels.email.retry.base": "600000", "channels.email.settleTime": "900000", "channels.sms.requireOptIn": "true", "retention.idempotencyKeys": "69120000000", "channels.email.onUncertain": "\"resend_if_absent\"", "sources.shopify.testOrders": "false", "channels.email.requireOptIn": "false", "channels.sms.allowCountries": "[\"US\"]", "channels.sms.limits.segments": "false", "sources.shopify.waitForOrder": "60000", "channels.sms.retry.maxAttempts": "5", "channels.sms.slo.countAccepted": "false", "channels.email.retry.maxAttempts": "10", "channels.email.slo.countAccepted": "false", "channels.sms.limits.perPrefix.count": "100", "channels.sms.softBounces.limit.count": "3", "channels.sms.softBounces.suppressFor": "604800000", "channels.email.softBounces.limit.count": "3", "channels.email.softBounces.suppressFor": "604800000", "channels.sms.limits.perPrefix.windowMs": "3600000", "channels.sms.limits.perRecipient.count": "10", "channels.sms.softBounces.limit.windowMs": "2592000000", "channels.email.softBounces.limit.windowMs": "2592000000", "channels.sms.limits.perRecipient.windowMs": "3600000"}', '{"order.settled": "4854932d1c2a8d8d"}');

SELECT pg_catalog.setval('counterfoil.address_notices_id_seq', 1, false);

SELECT pg_catalog.setval('counterfoil.alert_messages_id_seq', 1, true);

SELECT pg_catalog.setval('counterfoil.api_keys_id_seq', 3, true);

SELECT pg_catalog.setval('counterfoil.audit_log_id_seq', 22, true);

SELECT pg_catalog.setval('counterfoil.consent_changes_id_seq', 1, true);

SELECT pg_catalog.setval('counterfoil.outcome_checks_id_seq', 12, true);

SELECT pg_catalog.setval('counterfoil.pending_wipes_id_seq', 1, true);

SELECT pg_catalog.setval('counterfoil.refusals_id_seq', 1, true);

SELECT pg_catalog.setval('counterfoil.suppressions_id_seq', 3, true);

SELECT pg_catalog.setval('counterfoil.task_ids', 32, true);

SELECT pg_catalog.setval('counterfoil.unmatched_reports_id_seq', 1, false);

SELECT pg_catalog.setval('counterfoil.webhook_messages_id_seq', 1, false);

ALTER TABLE ONLY counterfoil.address_notices
    ADD CONSTRAINT address_notices_pkey PRIMARY KEY (id);

ALTER TABLE ONLY counterfoil.address_notices
    ADD CONSTRAINT address_notices_provider_notice_id_key UNIQUE (provider, notice_id);

ALTER TABLE ONLY counterfoil.alert_destinations
    ADD CONSTRAINT alert_destinations_pkey PRIMARY KEY (name);

ALTER TABLE ONLY counterfoil.alert_messages
    ADD CONSTRAINT alert_messages_pkey PRIMARY KEY (id);

ALTER TABLE ONLY counterfoil.alert_silences
    ADD CONSTRAINT alert_silences_pkey PRIMARY KEY (code);

ALTER TABLE ONLY counterfoil.alerts
    ADD CONSTRAINT alerts_pkey PRIMARY KEY (destination, key);

ALTER TABLE ONLY counterfoil.all_brands
    ADD CONSTRAINT all_brands_pkey PRIMARY KEY (tenant, id);

ALTER TABLE ONLY counterfoil.all_digest_members
    ADD CONSTRAINT all_digest_members_pkey PRIMARY KEY (task_id);

ALTER TABLE ONLY counterfoil.all_missing_receipts
    ADD CONSTRAINT all_missing_receipts_pkey PRIMARY KEY (tenant, event_id);

ALTER TABLE ONLY counterfoil.all_open_digests
    ADD CONSTRAINT all_open_digests_pkey PRIMARY KEY (tenant, key);

ALTER TABLE ONLY counterfoil.all_source_notes
    ADD CONSTRAINT all_source_notes_pkey PRIMARY KEY (tenant, event_id, source);

ALTER TABLE ONLY counterfoil.all_source_orders
    ADD CONSTRAINT all_source_orders_pkey PRIMARY KEY (tenant, source, id);

ALTER TABLE ONLY counterfoil.all_task_states
    ADD CONSTRAINT all_task_states_pkey PRIMARY KEY (id);

ALTER TABLE ONLY counterfoil.api_keys
    ADD CONSTRAINT api_keys_key_hash_key UNIQUE (key_hash);

ALTER TABLE ONLY counterfoil.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);

ALTER TABLE ONLY counterfoil.all_attachments
    ADD CONSTRAINT attachments_pkey PRIMARY KEY (tenant, event_id, "position");

ALTER TABLE ONLY counterfoil.all_audit_log
    ADD CONSTRAINT audit_log_pkey PRIMARY KEY (id);

ALTER TABLE ONLY counterfoil.bounce_totals
    ADD CONSTRAINT bounce_totals_pkey PRIMARY KEY (tenant);

ALTER TABLE ONLY counterfoil.budgets
    ADD CONSTRAINT budgets_pkey PRIMARY KEY (provider, kind);

ALTER TABLE ONLY counterfoil.callback_tokens
    ADD CONSTRAINT callback_tokens_pkey PRIMARY KEY (token_hash);

ALTER TABLE ONLY counterfoil.all_cancellations
    ADD CONSTRAINT cancellations_pkey PRIMARY KEY (tenant, scope, key);

ALTER TABLE ONLY counterfoil.all_consent_changes
    ADD CONSTRAINT consent_changes_pkey PRIMARY KEY (id);

ALTER TABLE ONLY counterfoil.singleton_jobs
    ADD CONSTRAINT duties_pkey PRIMARY KEY (name);

ALTER TABLE ONLY counterfoil.email_hours
    ADD CONSTRAINT email_hours_pkey PRIMARY KEY (tenant, hour);

ALTER TABLE ONLY counterfoil.erased_addresses
    ADD CONSTRAINT erased_addresses_pkey PRIMARY KEY (address_hash, tenant);

ALTER TABLE ONLY counterfoil.essential_categories
    ADD CONSTRAINT essential_categories_pkey PRIMARY KEY (name);

ALTER TABLE ONLY counterfoil.all_event_recipients
    ADD CONSTRAINT event_recipients_pkey PRIMARY KEY (tenant, event_id, recipient_id);

ALTER TABLE ONLY counterfoil.all_events
    ADD CONSTRAINT events_pkey PRIMARY KEY (tenant, id);

ALTER TABLE ONLY counterfoil.fragment_sets
    ADD CONSTRAINT fragment_sets_pkey PRIMARY KEY (id);

ALTER TABLE ONLY counterfoil.held_tasks
    ADD CONSTRAINT held_tasks_pkey PRIMARY KEY (task_id);

ALTER TABLE ONLY counterfoil.hourly_drops
    ADD CONSTRAINT hourly_drops_pkey PRIMARY KEY (hour, name, source, cause, subject);

ALTER TABLE ONLY counterfoil.keyed_attempts
    ADD CONSTRAINT keyed_attempts_pkey PRIMARY KEY (attempt_id);

ALTER TABLE ONLY counterfoil.listed_suppressions
    ADD CONSTRAINT listed_suppressions_pkey PRIMARY KEY (suppression_id, provider);

ALTER TABLE ONLY counterfoil.migration_progress
    ADD CONSTRAINT migration_progress_pkey PRIMARY KEY (step);

ALTER TABLE ONLY counterfoil.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (name);

ALTER TABLE ONLY counterfoil.objective_buckets
    ADD CONSTRAINT objective_buckets_pkey PRIMARY KEY (due_at, channel, lane);

ALTER TABLE ONLY counterfoil.older_attempt_ids
    ADD CONSTRAINT older_attempt_ids_pkey PRIMARY KEY (attempt_id);

ALTER TABLE ONLY counterfoil.outcome_checks
    ADD CONSTRAINT outcome_checks_pkey PRIMARY KEY (id);

ALTER TABLE ONLY counterfoil.outcome_counts
    ADD CONSTRAINT outcome_counts_pkey PRIMARY KEY (step, starts_at, tenant, dimension, key);

ALTER TABLE ONLY counterfoil.outcome_cursor
    ADD CONSTRAINT outcome_cursor_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY counterfoil.outcomes
    ADD CONSTRAINT outcomes_pkey PRIMARY KEY (task_id);

ALTER TABLE ONLY counterfoil.pauses
    ADD CONSTRAINT pauses_pkey PRIMARY KEY (tenant, scope, key);

ALTER TABLE ONLY counterfoil.all_pending
    ADD CONSTRAINT pending_pkey PRIMARY KEY (tenant, lane, occurred_at, event_id, recipient_id);

ALTER TABLE ONLY counterfoil.pending_wipes
    ADD CONSTRAINT pending_wipes_pkey PRIMARY KEY (id);

ALTER TABLE ONLY counterfoil.precharged_texts
    ADD CONSTRAINT precharged_texts_pkey PRIMARY KEY (task_id);

ALTER TABLE ONLY counterfoil.provider_lifts
    ADD CONSTRAINT provider_lifts_pkey PRIMARY KEY (address_hash, provider);

ALTER TABLE ONLY counterfoil.provider_states
    ADD CONSTRAINT provider_states_pkey PRIMARY KEY (name);

ALTER TABLE ONLY counterfoil.queue_floors
    ADD CONSTRAINT queue_floors_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY counterfoil.all_recipients
    ADD CONSTRAINT recipients_pkey PRIMARY KEY (tenant, id);

ALTER TABLE ONLY counterfoil.reconciliation
    ADD CONSTRAINT reconciliation_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY counterfoil.all_refusals
    ADD CONSTRAINT refusals_pkey PRIMARY KEY (id);

ALTER TABLE ONLY counterfoil.rollout_rules
    ADD CONSTRAINT rollout_rules_channel_event_type_template_revision_key UNIQUE NULLS NOT DISTINCT (channel, event_type, template_revision);

ALTER TABLE ONLY counterfoil.samples
    ADD CONSTRAINT samples_pkey PRIMARY KEY (step_seconds, slot);

ALTER TABLE ONLY counterfoil.secrets
    ADD CONSTRAINT secrets_pkey PRIMARY KEY (name);

ALTER TABLE ONLY counterfoil.segment_receipts
    ADD CONSTRAINT segment_receipts_pkey PRIMARY KEY (attempt_id);

ALTER TABLE ONLY counterfoil.senders
    ADD CONSTRAINT senders_pkey PRIMARY KEY (provider, from_address, stream);

ALTER TABLE ONLY counterfoil.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (token_hash);

ALTER TABLE ONLY counterfoil.sign_in_failures
    ADD CONSTRAINT sign_in_failures_pkey PRIMARY KEY (client);

ALTER TABLE ONLY counterfoil.sms_cap_usage
    ADD CONSTRAINT sms_cap_usage_pkey PRIMARY KEY (key);

ALTER TABLE ONLY counterfoil.soft_bounces
    ADD CONSTRAINT soft_bounces_pkey PRIMARY KEY (address_hash, attempt_id);

ALTER TABLE ONLY counterfoil.source_acceptances
    ADD CONSTRAINT source_acceptances_pkey PRIMARY KEY (source, name);

ALTER TABLE ONLY counterfoil.source_drops
    ADD CONSTRAINT source_drops_pkey PRIMARY KEY (source, cause);

ALTER TABLE ONLY counterfoil.stripe_invoices
    ADD CONSTRAINT stripe_invoices_pkey PRIMARY KEY (tenant, source, id);

ALTER TABLE ONLY counterfoil.stripe_payments
    ADD CONSTRAINT stripe_payments_pkey PRIMARY KEY (tenant, source, event_id);

ALTER TABLE ONLY counterfoil.superseded_messages
    ADD CONSTRAINT superseded_messages_pkey PRIMARY KEY (task_id, version);

ALTER TABLE ONLY counterfoil.suppression_syncs
    ADD CONSTRAINT suppression_syncs_pkey PRIMARY KEY (provider);

ALTER TABLE ONLY counterfoil.suppressions
    ADD CONSTRAINT suppressions_pkey PRIMARY KEY (id);

ALTER TABLE ONLY counterfoil.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (tenant, scope, key, channel, lane, state, reason);

ALTER TABLE ONLY counterfoil.all_tasks
    ADD CONSTRAINT tasks_idempotency_key UNIQUE (tenant, event_id, recipient_id, channel);

ALTER TABLE ONLY counterfoil.all_tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);

ALTER TABLE ONLY counterfoil.template_conflicts
    ADD CONSTRAINT template_conflicts_pkey PRIMARY KEY (type);

ALTER TABLE ONLY counterfoil.all_template_revisions
    ADD CONSTRAINT template_revisions_pkey PRIMARY KEY (tenant, type, revision);

ALTER TABLE ONLY counterfoil.tenant_budgets
    ADD CONSTRAINT tenant_budgets_pkey PRIMARY KEY (tenant);

ALTER TABLE ONLY counterfoil.tenants
    ADD CONSTRAINT tenants_pkey PRIMARY KEY (id);

ALTER TABLE ONLY counterfoil.unmatched_reports
    ADD CONSTRAINT unmatched_reports_pkey PRIMARY KEY (id);

ALTER TABLE ONLY counterfoil.unsubscribes
    ADD CONSTRAINT unsubscribes_pkey PRIMARY KEY (tenant, address_hash, category, recipient_hash);

ALTER TABLE ONLY counterfoil.webhook_holds
    ADD CONSTRAINT webhook_holds_pkey PRIMARY KEY (endpoint);

ALTER TABLE ONLY counterfoil.webhook_messages
    ADD CONSTRAINT webhook_messages_pkey PRIMARY KEY (id);

ALTER TABLE ONLY counterfoil.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);

CREATE INDEX address_notices_by_address ON counterfoil.address_notices USING btree (address_hash);

CREATE INDEX alert_messages_in_order ON counterfoil.alert_messages USING btree (destination, key, id);

CREATE INDEX all_digest_members_by_digest ON counterfoil.all_digest_members USING btree (tenant, digest_event_id) WHERE (digest_event_id IS NOT NULL);

CREATE INDEX all_digest_members_waiting ON counterfoil.all_digest_members USING btree (tenant, key, ready_at, occurred_at, event_id) WHERE (digest_event_id IS NULL);

CREATE INDEX all_missing_receipts_listed ON counterfoil.all_missing_receipts USING btree (found_at, tenant, event_id) WHERE (NOT dismissed);

CREATE INDEX all_open_digests_due ON counterfoil.all_open_digests USING btree (due_at);

CREATE INDEX all_source_notes_by_age ON counterfoil.all_source_notes USING btree (at);

CREATE INDEX all_source_notes_by_number ON counterfoil.all_source_notes USING btree (tenant, order_number);

CREATE INDEX all_source_notes_by_order ON counterfoil.all_source_notes USING btree (tenant, order_id);

CREATE INDEX all_source_orders_by_age ON counterfoil.all_source_orders USING btree (told_at);

CREATE INDEX all_source_orders_by_buyer ON counterfoil.all_source_orders USING btree (tenant, ((details #>> '{buyer,id}'::text[])));

CREATE INDEX all_source_orders_by_email ON counterfoil.all_source_orders USING btree (tenant, lower((details #>> '{buyer,email}'::text[])));

CREATE INDEX all_source_orders_due ON counterfoil.all_source_orders USING btree (look_at) WHERE (look_at IS NOT NULL);

CREATE INDEX all_task_states_by_reason ON counterfoil.all_task_states USING btree (tenant, reason, state, channel, ((id + 0))) WHERE (reason <> ALL (ARRAY['leased'::text, 'accepted'::text]));

CREATE INDEX all_task_states_checks ON counterfoil.all_task_states USING btree (provider, lane, next_at) WHERE (state = ANY (ARRAY['accepted'::text, 'uncertain'::text]));

CREATE INDEX all_task_states_due ON counterfoil.all_task_states USING btree (channel, lane, next_at) WHERE (state = ANY (ARRAY['queued'::text, 'retry_wait'::text]));

CREATE INDEX all_task_states_due_by_tenant ON counterfoil.all_task_states USING btree (channel, lane, essential, tenant, next_at) WHERE ((closed_at IS NULL) AND (state <> ALL (ARRAY['in_flight'::text, 'accepted'::text, 'uncertain'::text])));

CREATE INDEX all_task_states_expiring ON counterfoil.all_task_states USING btree (expires_at) WHERE ((state = ANY (ARRAY['queued'::text, 'retry_wait'::text])) AND (expires_at IS NOT NULL));

CREATE INDEX all_task_states_leased ON counterfoil.all_task_states USING btree (next_at) WHERE (state = 'in_flight'::text);

CREATE INDEX all_task_states_parked ON counterfoil.all_task_states USING btree (tenant, batch) WHERE (reason = 'batch_paused'::text);

CREATE INDEX all_task_states_unconfirmed ON counterfoil.all_task_states USING btree (channel, lane, waiting_since) WHERE (state = ANY (ARRAY['accepted'::text, 'uncertain'::text]));

CREATE INDEX all_task_states_unsent ON counterfoil.all_task_states USING btree (channel, lane, waiting_since) WHERE (state = ANY (ARRAY['queued'::text, 'retry_wait'::text]));

CREATE INDEX all_tasks_copies ON counterfoil.all_tasks USING btree (tenant, copy_of, event_id) WHERE (copy_of IS NOT NULL);

CREATE UNIQUE INDEX api_keys_live_names ON counterfoil.api_keys USING btree (tenant, name) NULLS NOT DISTINCT WHERE (revoked_at IS NULL);

CREATE INDEX audit_log_by_tenant ON counterfoil.all_audit_log USING btree (tenant, id);

CREATE INDEX callback_tokens_by_age ON counterfoil.callback_tokens USING btree (created_at);

CREATE INDEX cancellations_unswept ON counterfoil.all_cancellations USING btree (at) WHERE (swept_to IS NOT NULL);

CREATE INDEX consent_changes_by_recipient ON counterfoil.all_consent_changes USING btree (tenant, recipient_id, id);

CREATE INDEX events_by_age ON counterfoil.all_events USING btree (purged, COALESCE(active_at, recorded_at));

CREATE INDEX events_by_type ON counterfoil.all_events USING btree (tenant, type, recorded_at) WHERE (purged = 'nothing'::text);

CREATE INDEX events_to_purge_early ON counterfoil.all_events USING btree (id) WHERE purge_early;

CREATE INDEX events_unsealed ON counterfoil.all_events USING btree (tenant, batch) WHERE is_open;

CREATE INDEX held_tasks_in_order ON counterfoil.held_tasks USING btree (channel, own_from, category, lane, tenant, attempts, task_id);

CREATE INDEX history_groups_by_block ON counterfoil.history_groups USING btree (block);

CREATE INDEX history_groups_incidents ON counterfoil.history_groups USING btree (reason, at) WHERE (reason = ANY (ARRAY['complaint'::text, 'lease_expired'::text, 'poison'::text]));

CREATE INDEX keyed_attempts_by_age ON counterfoil.keyed_attempts USING btree (created_at);

CREATE INDEX keyed_attempts_by_key ON counterfoil.keyed_attempts USING btree (idempotency_key);

CREATE INDEX outcome_checks_due ON counterfoil.outcome_checks USING btree (due_at);

CREATE INDEX outcome_counts_busiest ON counterfoil.outcome_counts USING btree (tenant, dimension, step, starts_at, sent) WHERE (sent > 0);

CREATE INDEX outcome_counts_most_troubled ON counterfoil.outcome_counts USING btree (tenant, dimension, step, starts_at, troubled) WHERE (troubled > 0);

CREATE INDEX outcomes_by_time ON counterfoil.outcomes USING btree (closed_at);

CREATE INDEX outcomes_in_trouble ON counterfoil.outcomes USING btree (task_id) WHERE (complained OR (outcome = ANY (ARRAY['hard_bounce'::text, 'soft_bounce'::text, 'blocked'::text, 'failed'::text])));

CREATE INDEX outcomes_in_trouble_by_tenant ON counterfoil.outcomes USING btree (tenant, task_id) WHERE (complained OR (outcome = ANY (ARRAY['hard_bounce'::text, 'soft_bounce'::text, 'blocked'::text, 'failed'::text])));

CREATE INDEX pending_by_age ON counterfoil.all_pending USING btree (lane, recorded_at);

CREATE INDEX pending_by_lane_and_tenant ON counterfoil.all_pending USING btree (lane, tenant, occurred_at) WHERE (tenant <> 'default'::text);

CREATE INDEX pending_essential ON counterfoil.all_pending USING btree (lane, tenant, occurred_at, event_id, recipient_id) WHERE essential;

CREATE INDEX pending_wipes_due ON counterfoil.pending_wipes USING btree (due_at);

CREATE INDEX precharged_texts_by_expiry ON counterfoil.precharged_texts USING btree (expires_at);

CREATE INDEX provider_ids_by_id ON counterfoil.provider_ids USING btree (provider_id);

CREATE INDEX recipients_by_phone ON counterfoil.all_recipients USING btree (tenant, "right"(regexp_replace((profile ->> 'phone'::text), '[^0-9]'::text, ''::text, 'g'::text), 7)) WHERE ((profile ->> 'phone'::text) IS NOT NULL);

CREATE INDEX refusals_by_event ON counterfoil.all_refusals USING btree (tenant, event_id);

CREATE INDEX refusals_of_tenants ON counterfoil.all_refusals USING btree (at) WHERE (field = 'tenant'::text);

CREATE INDEX segment_receipts_by_age ON counterfoil.segment_receipts USING btree (created_at);

CREATE INDEX senders_awaiting_success ON counterfoil.senders USING btree (provider) WHERE ((held_since IS NOT NULL) OR COALESCE(((worked_at - refused_at) < '00:00:10'::interval), true));

CREATE INDEX stripe_invoices_by_expiry ON counterfoil.stripe_invoices USING btree (expires_at);

CREATE INDEX stripe_invoices_by_match ON counterfoil.stripe_invoices USING btree (match_key) WHERE (match_key IS NOT NULL);

CREATE INDEX stripe_invoices_overdue ON counterfoil.stripe_invoices USING btree (overdue_at) WHERE (overdue_at IS NOT NULL);

CREATE INDEX stripe_payments_by_invoice ON counterfoil.stripe_payments USING btree (invoice_id) WHERE (invoice_id IS NOT NULL);

CREATE INDEX stripe_payments_by_match ON counterfoil.stripe_payments USING btree (match_key) WHERE (match_key IS NOT NULL);

CREATE INDEX stripe_payments_due ON counterfoil.stripe_payments USING btree (record_at);

CREATE INDEX superseded_messages_by_address ON counterfoil.superseded_messages USING btree (address_hash);

CREATE INDEX suppressions_by_age ON counterfoil.suppressions USING btree (created_at);

CREATE INDEX suppressions_by_tenant ON counterfoil.suppressions USING btree (tenant, id);

CREATE UNIQUE INDEX suppressions_key ON counterfoil.suppressions USING btree (address_hash, channel, reason, stream, tenant);

CREATE INDEX suppressions_noted_by ON counterfoil.suppressions USING btree (noted_by) WHERE (noted_by IS NOT NULL);

CREATE INDEX tallies_by_reason ON counterfoil.tallies USING btree (reason) WHERE (scope = 'all'::text);

CREATE INDEX tasks_by_address ON counterfoil.all_tasks USING btree (tenant, address_hash) WHERE (address_hash IS NOT NULL);

CREATE INDEX tasks_by_batch ON counterfoil.all_tasks USING btree (tenant, batch, id) WHERE (batch IS NOT NULL);

CREATE INDEX tasks_by_order ON counterfoil.all_tasks USING btree (tenant, order_id) WHERE (order_id IS NOT NULL);

CREATE INDEX tasks_by_recipient ON counterfoil.all_tasks USING btree (tenant, recipient_id, id);

CREATE INDEX tasks_by_tallied_event ON counterfoil.all_tasks USING btree (tenant, event_id, id) WHERE tallied;

CREATE INDEX template_revisions_by_category ON counterfoil.all_template_revisions USING btree (COALESCE((definition ->> 'category'::text), 'receipt'::text), type, revision, tenant);

CREATE INDEX tenants_being_erased ON counterfoil.tenants USING btree (erasing_since) WHERE (erasing_since IS NOT NULL);

CREATE INDEX unmatched_reports_due ON counterfoil.unmatched_reports USING btree (retry_at);

CREATE INDEX unsubscribes_by_recipient ON counterfoil.unsubscribes USING btree (tenant, recipient_hash);

CREATE INDEX webhook_messages_by_address ON counterfoil.webhook_messages USING btree (address_hash) WHERE (address_hash IS NOT NULL);

CREATE INDEX webhook_messages_due ON counterfoil.webhook_messages USING btree (endpoint, next_at);

CREATE TRIGGER history_actor_is_only_erased BEFORE UPDATE OF actor ON counterfoil.history_groups FOR EACH ROW WHEN (((new.actor IS DISTINCT FROM old.actor) AND (COALESCE(new.actor, ''::text) !~~ '%[erased]%'::text))) EXECUTE FUNCTION counterfoil.refuse_rewrite();

CREATE TRIGGER history_is_append_only BEFORE UPDATE OF block, at, version, attempt, learned_provider_id, state, reason, worker, source, code ON counterfoil.history_groups FOR EACH STATEMENT EXECUTE FUNCTION counterfoil.refuse_rewrite();

CREATE TRIGGER history_tasks_are_only_removed BEFORE UPDATE OF task_ids ON counterfoil.history_groups FOR EACH ROW WHEN ((NOT (new.task_ids <@ old.task_ids))) EXECUTE FUNCTION counterfoil.refuse_rewrite();

CREATE TRIGGER refuse_old_process BEFORE INSERT ON counterfoil.workers FOR EACH ROW WHEN ((new.settings IS NULL)) EXECUTE FUNCTION counterfoil.refuse_old_process();

CREATE TRIGGER template_author_is_only_erased BEFORE UPDATE OF created_by ON counterfoil.all_template_revisions FOR EACH ROW WHEN (((new.created_by IS DISTINCT FROM old.created_by) AND (COALESCE(new.created_by, ''::text) !~~ '%[erased]%'::text))) EXECUTE FUNCTION counterfoil.refuse_rewrite();

CREATE TRIGGER template_revisions_are_immutable BEFORE UPDATE OF type, revision, definition, source, created_at, restored_from ON counterfoil.all_template_revisions FOR EACH STATEMENT EXECUTE FUNCTION counterfoil.refuse_rewrite();

ALTER TABLE ONLY counterfoil.alert_messages
    ADD CONSTRAINT alert_messages_destination_fkey FOREIGN KEY (destination) REFERENCES counterfoil.alert_destinations(name) ON DELETE CASCADE;

ALTER TABLE ONLY counterfoil.alerts
    ADD CONSTRAINT alerts_destination_fkey FOREIGN KEY (destination) REFERENCES counterfoil.alert_destinations(name) ON DELETE CASCADE;

ALTER TABLE ONLY counterfoil.all_brands
    ADD CONSTRAINT all_brands_tenant_fkey FOREIGN KEY (tenant) REFERENCES counterfoil.tenants(id) ON DELETE CASCADE;

ALTER TABLE ONLY counterfoil.api_keys
    ADD CONSTRAINT api_keys_tenant_fkey FOREIGN KEY (tenant) REFERENCES counterfoil.tenants(id) ON DELETE CASCADE;

ALTER TABLE ONLY counterfoil.listed_suppressions
    ADD CONSTRAINT listed_suppressions_suppression_id_fkey FOREIGN KEY (suppression_id) REFERENCES counterfoil.suppressions(id) ON DELETE CASCADE;

ALTER TABLE ONLY counterfoil.tenant_budgets
    ADD CONSTRAINT tenant_budgets_tenant_fkey FOREIGN KEY (tenant) REFERENCES counterfoil.tenants(id) ON DELETE CASCADE;

