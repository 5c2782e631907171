-- What each source has refused or ignored, by the hour and by the thing at fault. Rows are kept for a week.
create table counterfoil.hourly_drops (
  hour timestamptz not null,
  -- The source's name in the settings, and its kind.
  name text collate "C" not null,
  source text collate "C" not null,
  cause text collate "C" not null,
  subject text collate "C" not null,
  count bigint not null,
  first_at timestamptz not null,
  last_at timestamptz not null,
  primary key (hour, name, source, cause, subject)
);

-- When each source last took a request. The doctor takes a refusal from before that time as put right.
create table counterfoil.source_acceptances (
  source text collate "C" not null,
  name text collate "C" not null,
  last_at timestamptz not null,
  primary key (source, name)
);
