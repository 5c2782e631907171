// Counts what is ignored, refused or given up on where there is no event or task to record it on. A new source adds a
// file to `causes/`, and a line to `SOURCE_CAUSES`.

import type { Queryable } from "../../db/database.js";
import type { Services } from "../../services.js";
import { API_CAUSES, RECORDING_CAUSES } from "./causes/api.js";
import { BOUNCE_CAUSES, SMTP_CAUSES } from "./causes/mail.js";
import { CUSTOM_CAUSES, SHOPIFY_CAUSES, WOOCOMMERCE_CAUSES } from "./causes/shops.js";
import { SIGN_IN_CAUSES } from "./causes/sign-in.js";
import { STRIPE_CAUSES } from "./causes/stripe.js";
import { CALLBACK_CAUSES, CHECKOUT_CAUSES, JOB_CAUSES, POLL_CAUSES } from "./causes/system.js";
import { TRACING_CAUSES } from "./causes/tracing.js";

export const SOURCE_CAUSES = {
  api: API_CAUSES,
  callbacks: CALLBACK_CAUSES,
  checkout: CHECKOUT_CAUSES,
  jobs: JOB_CAUSES,
  polls: POLL_CAUSES,
  recording: RECORDING_CAUSES,
  stripe: STRIPE_CAUSES,
  smtp: SMTP_CAUSES,
  bounces: BOUNCE_CAUSES,
  shopify: SHOPIFY_CAUSES,
  woocommerce: WOOCOMMERCE_CAUSES,
  custom: CUSTOM_CAUSES,
  sign_in: SIGN_IN_CAUSES,
  tracing: TRACING_CAUSES,
} as const;

export type Source = keyof typeof SOURCE_CAUSES;
export type CauseOf<Kind extends Source> = keyof (typeof SOURCE_CAUSES)[Kind] & string;

export function isCauseOf<Kind extends Source>(source: Kind, code: string): code is CauseOf<Kind> {
  return Object.hasOwn(SOURCE_CAUSES[source], code);
}

export interface Drop<Kind extends Source> {
  cause: CauseOf<Kind>;
  /** The thing at fault, such as a field, a topic or a key's name. It is shown and announced, so never an address. */
  subject?: string;
}

const MAX_SUBJECT_LENGTH = 80;
/** Further subjects of one cause in one hour are counted without their names, which keeps the table small. */
const MAX_SUBJECTS = 10;
/** That a request got through is written at most this often, so the stored time can be this much too early. */
export const ACCEPTANCE_GRAIN_MS = 10_000;

/** The name under which a source notes its latest paid order. Under its own name it notes any signed webhook. */
export const paidOrdersOf = (name: string): string => `${name}:paid`;

// The rows are locked in one order, so that two processes cannot deadlock.
const COUNT = `
  with given as (
    select cause, subject, count(*) as count, date_trunc('hour', counterfoil.now(), 'UTC') as hour
    from unnest($3::text[], $4::text[]) as dropped (cause, subject) group by cause, subject),
  named as (
    select cause, hour, count, case
      when subject = any(known) or cardinality(known) + row_number() over (partition by cause) <= ${MAX_SUBJECTS}
      then subject else '' end as subject
    from given, lateral (select array(
      select subject from counterfoil.hourly_drops
      where hour = given.hour and name = $2 and source = $1 and cause = given.cause) as known) listed),
  totals as (
    insert into counterfoil.source_drops as drops
    select $2, cause, sum(count), counterfoil.now() from given group by cause order by cause
    on conflict (source, cause) do update set count = drops.count + excluded.count, last_at = excluded.last_at
    returning cause)
  insert into counterfoil.hourly_drops as drops (hour, name, source, cause, subject, count, first_at, last_at)
  select hour, $2, $1, cause, subject, sum(count), counterfoil.now(), counterfoil.now()
  from named join totals using (cause) group by hour, cause, subject order by cause, subject
  on conflict (hour, name, source, cause, subject)
  do update set count = drops.count + excluded.count, last_at = excluded.last_at`;

const NOTE_ACCEPTED = `
  insert into counterfoil.source_acceptances (source, name, last_at) values ($1, $2, counterfoil.now())
  on conflict (source, name) do update set last_at = excluded.last_at`;

/** Adds one for each entry of `drops`. `name` is the source's name in the settings, where there can be several. */
export async function countDrops<Kind extends Source>(
  db: Queryable,
  source: Kind,
  drops: (CauseOf<Kind> | Drop<Kind>)[],
  name: string = source,
): Promise<void> {
  if (drops.length === 0) return;
  const given = drops.map((drop): Drop<Kind> => (typeof drop === "string" ? { cause: drop } : drop));
  const subjects = given.map(({ subject = "" }) => subject.slice(0, MAX_SUBJECT_LENGTH).replace(/\p{C}/gu, "?"));
  await db.query(COUNT, [source, name, given.map(({ cause }) => cause), subjects]);
}

/**
 * Counts the requests that a route refuses. Anyone can send a flood of them, so only one write runs at a time, and it
 * covers every request that arrived during the write before it. A flood then takes one connection from the pool.
 * Its methods never fail, since the answer to the request does not depend on the count.
 */
export class DropCounter<Kind extends Source> {
  private waiting: Drop<Kind>[] = [];
  private written: Promise<void> = Promise.resolve();
  private acceptedAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly services: Pick<Services, "db" | "log">,
    private readonly source: Kind,
    private readonly name: string = source,
  ) {}

  count(cause: CauseOf<Kind>, subject?: string): Promise<void> {
    this.acceptedAt = Number.NEGATIVE_INFINITY;
    if (this.waiting.push({ cause, subject }) === 1) this.written = this.written.then(() => this.write());
    return this.written;
  }

  /** Notes that a request got through, which tells `doctor` that a mistake has been put right. It seldom writes. */
  async accepted(): Promise<void> {
    if (performance.now() - this.acceptedAt < ACCEPTANCE_GRAIN_MS) return;
    this.acceptedAt = performance.now();
    await this.services.db.query(NOTE_ACCEPTED, [this.source, this.name]).catch((err: unknown) => this.warn(err));
  }

  private async write(): Promise<void> {
    const drops = this.waiting;
    this.waiting = [];
    await countDrops(this.services.db, this.source, drops, this.name).catch((err: unknown) => this.warn(err));
  }

  private warn(err: unknown): void {
    this.services.log.warn({ err, source: this.name }, "Could not count what a source took or dropped");
  }
}
