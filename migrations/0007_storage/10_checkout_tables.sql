-- The tables that a checkout uses, locked in the order in which it takes them. A call that waits for these locks goes
-- on afterwards with its old function body, so that body must work on the views, and with the new `event_row`.
lock table counterfoil.events, counterfoil.template_revisions, counterfoil.event_recipients, counterfoil.pending,
  counterfoil.tally_deltas, counterfoil.attachments, counterfoil.refusals in access exclusive mode;

call counterfoil.divide_by_tenant('events');
call counterfoil.divide_by_tenant('template_revisions');
call counterfoil.divide_by_tenant('event_recipients');
call counterfoil.divide_by_tenant('pending');
-- Set for an image that the HTML shows inline.
alter table counterfoil.attachments add column content_id text;
call counterfoil.divide_by_tenant('attachments');
call counterfoil.divide_by_tenant('refusals');
alter table counterfoil.tally_deltas
  add column tenant text collate "C" not null default counterfoil.tenant(),
  -- A row with the tenant * is the sum of several tenants' changes, and these lists have each one's part of it.
  add column tenants text[] collate "C",
  add column entered_each integer[],
  add column departed_each integer[];

-- An event names its tenant, its brand, its email's envelope and, in place of a template, its content. Its
-- stages' spans join the trace that `traceparent` names.
alter table counterfoil.all_events
  add column brand text collate "C",
  -- {from, replyTo, cc, bcc, headers}, each only if it was given. `cc` and `bcc` are always lists here.
  add column email jsonb,
  add column content jsonb,
  add column category text,
  add column traceparent text;
call counterfoil.create_tenant_view('events');

-- An essential recipient is expanded first in its lane.
alter table counterfoil.all_pending add column essential boolean not null default false;
call counterfoil.create_tenant_view('pending');

-- The categories that the configuration marks as essential. Each process stores them when it starts, for recording.
create table counterfoil.essential_categories (name text primary key);

-- An event with content has its own category, and any other has that of its template.
create function counterfoil.is_essential(of_tenant text, of_type text, of_revision integer, has_content boolean, own_category text)
returns boolean language plpgsql stable set enable_seqscan = off as $$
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

create function counterfoil.tenant_of(event jsonb) returns text language sql stable as $$
  select coalesce(event ->> 'tenant', counterfoil.tenant())
$$;

-- jsonb settles key order, spacing and exponents, but keeps trailing zeros: 42.50 must equal 42.5.
create or replace function counterfoil.content_hash(event jsonb) returns bytea language plpgsql immutable as $$
declare
  written text := event::text;
begin
  if written ~ '\.[0-9]*0[,}\]]' then
    written := regexp_replace(written, '("(?:[^"\\]|\\.)*")|(\.[0-9]*[1-9])0*|\.0+', '\1\2', 'g');
  end if;
  return sha256(convert_to(written, 'UTF8'));
end $$;

-- The tenant is part of an event's key and not of its content, so it makes no difference how it was named.
-- Neither is the trace, since a checkout that tries again does so in another span.
create function counterfoil.event_hash(event jsonb) returns bytea language sql immutable as $$
  select counterfoil.content_hash(
    case when event ?| '{tenant,traceparent}' then event - '{tenant,traceparent}'::text[] else event end)
$$;

-- A traceparent is validated when it is read. This only keeps free text out of a column that erasure leaves alone. A
-- traceparent has 55 characters, and a 56th is kept so that the reader can tell whether more followed.
create function counterfoil.stored_traceparent(given text) returns text language sql immutable as $$
  select case
    when length(given) >= 55 and given like '__-%' and translate(left(given, 56), '0123456789abcdef-', '') = '' then left(given, 56)
    when given <> '' then 'malformed' end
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
    body ->> 'category', counterfoil.stored_traceparent(body ->> 'traceparent')
  from (
    -- With content of its own, an event's type is only a label.
    select case when not counterfoil.is_given(body -> 'content') then coalesce(max(revision), (
        select max(revision) from counterfoil.all_template_revisions where tenant = 'default' and type = body ->> 'type'))
      end as revision,
      coalesce(body -> 'open' = 'true', false) or body -> 'recipients' -> 100 is not null as is_large
    from counterfoil.all_template_revisions where tenant = counterfoil.tenant_of(body) and type = body ->> 'type') derived
$$;

-- Erasure may take a person's name out of `created_by`. Any other change is refused.
create or replace trigger template_revisions_are_immutable
  before update of type, revision, definition, source, created_at, restored_from
  on counterfoil.all_template_revisions for each statement execute function counterfoil.refuse_rewrite();
create trigger template_author_is_only_erased
  before update of created_by on counterfoil.all_template_revisions for each row
  when (new.created_by is distinct from old.created_by and coalesce(new.created_by, '') not like '%[erased]%')
  execute function counterfoil.refuse_rewrite();
