// What all workers know of the senders that a provider has refused.
import { type Config, configuredSender } from "../config/config.js";
import type { Queryable } from "../db/database.js";
import type { Channel } from "../providers/adapter.js";
import type { Services } from "../services.js";
import type { Provider } from "./providers.js";

/** A From or a number, and the stream that it sends on. */
export interface Sender {
  from: string;
  stream?: string | null;
}

/** A sender that is held, or that was refused so lately that its next success must be recorded. */
export interface SenderState extends Sender {
  held: boolean;
  probeDue: boolean;
}

export interface SenderFault {
  reason: string;
  code?: string;
}

export interface SenderRecord {
  held: boolean;
  refusals: string[];
  workedAt: number | null;
}

const MAX_REFUSALS_KEPT = 100;

// Senders whose next success must be recorded. A refusal is stored with its task a moment after it is stored here, and
// is judged against successes that come after that time, so successes are recorded for ten seconds more. The index
// `senders_awaiting_success` has the same condition.
const AWAITS_SUCCESS = "(held_since is not null or coalesce(worked_at - refused_at < interval '10 seconds', true))";

/** A provider's state is read for every page, so it lists no more senders than this. */
const MAX_LISTED = 50;

const AS_STATES = `
  coalesce(json_agg(json_build_object('from', from_address, 'stream', stream,
    'held', held_since is not null, 'probeDue', coalesce(probe_at <= counterfoil.now(), false))), '[]')`;

/** The `SenderState`s of the provider called `name`, as a column. A full list needs `addSenderStates`. */
export const SENDER_STATES = `
  (select ${AS_STATES}
    from (select * from counterfoil.senders where provider = name and ${AWAITS_SUCCESS} limit ${MAX_LISTED}) listed)`;

const READ_STATES = `
  select ${AS_STATES} as states from unnest($2::text[]) as wanted, lateral (
    select * from counterfoil.senders where provider = $1 and from_address = wanted and ${AWAITS_SUCCESS} offset 0) found`;

const RECORD_REFUSALS = `
  insert into counterfoil.senders as old (provider, from_address, stream, refusals, refused_at, fault_reason, fault_code)
  values ($1, $2, $3, $4::text[], counterfoil.now(), $5, $6)
  on conflict (provider, from_address, stream) do update
  set refusals = (excluded.refusals || old.refusals)[1:${MAX_REFUSALS_KEPT}], refused_at = excluded.refused_at,
    fault_reason = excluded.fault_reason, fault_code = excluded.fault_code
  returning held_since is not null as held, refusals, counterfoil.to_ms(worked_at) as "workedAt"`;

const HOLD = `
  insert into counterfoil.senders as old
    (provider, from_address, stream, refused_at, fault_reason, fault_code, held_since, probe_at)
  values ($1, $2, $3, counterfoil.now(), $4, $5, counterfoil.now(), counterfoil.now() + $6 * interval '1 millisecond')
  on conflict (provider, from_address, stream) do update
  set refused_at = excluded.refused_at, fault_reason = excluded.fault_reason, fault_code = excluded.fault_code,
    held_since = coalesce(old.held_since, excluded.held_since), probe_at = coalesce(old.probe_at, excluded.probe_at)
  returning held_since = refused_at as began`;

// Only a probe ends a hold, because any other success comes from a request that began before the hold.
const RECORD_SUCCESS = `
  update counterfoil.senders
  set refusals = '{}', worked_at = greatest(worked_at, counterfoil.from_ms($4)),
    held_since = case when not $5 then held_since end, probe_at = case when not $5 then probe_at end
  where provider = $1 and from_address = $2 and stream = $3 and ${AWAITS_SUCCESS}`;

const CLAIM_PROBE = `
  update counterfoil.senders set probe_at = counterfoil.now() + $4 * interval '1 millisecond'
  where (provider, from_address, stream) = (
    select provider, from_address, stream from counterfoil.senders
    where provider = $1 and from_address = $2 and stream = $3 and probe_at <= counterfoil.now() for update skip locked)
  returning provider`;

const PROBE_NOW = `
  update counterfoil.senders set probe_at = counterfoil.now() where provider = $1 and held_since is not null
  returning provider`;

/** What decides the sender of a task, or of a queue of held tasks. */
export interface SenderChoice {
  category?: string;
  ownFrom?: string | null;
}

export function senderOf(config: Config, channel: Channel, { category, ownFrom }: SenderChoice): Sender {
  const { from, stream } = configuredSender(config, channel, category);
  return { from: ownFrom ?? from, stream };
}

/** If a provider's list of senders was cut short, adds to it what is known of these. Otherwise it costs nothing. */
export async function addSenderStates(
  db: Queryable,
  provider: string,
  listed: SenderState[],
  wanted: () => Sender[],
): Promise<void> {
  if (listed.length < MAX_LISTED) return;
  const froms = [...new Set(wanted().map(({ from }) => from))];
  if (froms.length === 0) return;
  const [found] = await db.query<{ states: SenderState[] }>(READ_STATES, [provider, froms]);
  listed.push(...(found?.states ?? []).filter((state) => !listed.some((known) => isSameSender(known, state))));
}

/** The channel's own sender, and that of each category. */
export function sendersOf(config: Config, channel: Channel): Sender[] {
  return [undefined, ...Object.keys(config.categories)].map((category) => senderOf(config, channel, { category }));
}

export function isSameSender(one: Sender, other: Sender): boolean {
  return one.from === other.from && (one.stream ?? "") === (other.stream ?? "");
}

/** The hold on this sender, if there is one among a provider's senders. */
export function holdOn(senders: SenderState[], sender: Sender): SenderState | undefined {
  return senders.find((state) => state.held && isSameSender(state, sender));
}

function keyOf({ name }: Provider, { from, stream }: Sender): string[] {
  return [name, from, stream ?? ""];
}

/** Adds to the sender's run of unknown refusals, and gives all that is known of it. */
export async function recordRefusals(
  db: Queryable,
  provider: Provider,
  sender: Sender,
  { reason, code, refusals }: SenderFault & { refusals: string[] },
): Promise<SenderRecord> {
  const [record] = await db.query<SenderRecord>(RECORD_REFUSALS, [...keyOf(provider, sender), refusals, reason, code]);
  return record as SenderRecord;
}

export async function holdSender(
  { db, log }: Pick<Services, "db" | "log">,
  provider: Provider,
  sender: Sender,
  { reason, code }: SenderFault,
): Promise<void> {
  const values = [...keyOf(provider, sender), reason, code, provider.breaker.probeEvery];
  const [hold] = await db.query<{ began: boolean }>(HOLD, values);
  if (hold?.began) log.error({ provider: provider.name, reason, code }, "Holding a sender, until a probe succeeds");
}

export async function recordSenderSuccess(
  { db, log }: Pick<Services, "db" | "log">,
  provider: Provider,
  sender: Sender,
  { leasedAt, wasProbe }: { leasedAt: number; wasProbe: boolean },
): Promise<void> {
  await db.query(RECORD_SUCCESS, [...keyOf(provider, sender), leasedAt, wasProbe]);
  if (wasProbe) log.info({ provider: provider.name }, "A probe succeeded; a held sender is sending again");
}

/** True for the one worker that gets to try a held sender now. */
export async function claimSenderProbe(db: Queryable, provider: Provider, sender: Sender): Promise<boolean> {
  return (await db.query(CLAIM_PROBE, [...keyOf(provider, sender), provider.breaker.probeEvery])).length > 0;
}

/** Makes the probe of each of the provider's held senders due. False when it holds none. */
export async function probeSendersNow(db: Queryable, provider: string): Promise<boolean> {
  return (await db.query(PROBE_NOW, [provider])).length > 0;
}
