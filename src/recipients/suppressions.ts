import { CHANNEL_RULES } from "../channels/index.js";
import type { Config } from "../config/config.js";
import { ALL_TENANTS, type Queryable, type Transaction } from "../db/database.js";
import { CHANNELS, type Channel } from "../providers/adapter.js";
import { spellingHashes } from "./spellings.js";

/** Strongest first: the first that applies is the one that a skip names. */
export const SUPPRESSION_REASONS = [
  "complaint",
  "opted_out",
  "hard_bounce",
  "manual",
  "provider_list",
  "soft_bounce",
] as const;
export type SuppressionReason = (typeof SUPPRESSION_REASONS)[number];

export interface NewSuppression {
  /** The tenant whose message or operator caused it. `ALL_TENANTS` for a provider's notice that names no message. */
  tenant: string;
  /** An operator of the whole installation entered it, so a bounce is believed for every tenant. */
  byInstallation?: boolean;
  /** For a STOP: our number that it was sent to, if that is known. */
  sender?: string;
  channel: Channel;
  /** Null once it has been erased. */
  address: string | null;
  addressHash: Buffer;
  reason: SuppressionReason;
  /** Empty for every stream. */
  stream: string;
  source: string;
  note?: string;
  expiresAt?: number;
}

export interface ActiveSuppression {
  reason: SuppressionReason;
  stream: string;
}

/** The reasons that are the person's own decision, and not a fact about their mailbox or phone. */
export const CHOSEN_REASONS: readonly SuppressionReason[] = ["complaint", "opted_out"];

/** The reasons that are facts about a mailbox, a phone or a provider, and so are true for every tenant. */
const SHARED_REASONS: readonly SuppressionReason[] = ["hard_bounce", "soft_bounce", "provider_list"];

const STOP_CHANNELS: readonly Channel[] = CHANNELS.filter((channel) => CHANNEL_RULES[channel].hasStopReplies);

/** A suppression as it was stored or removed. Here `tenant` is its owner, or `ALL_TENANTS` for a shared one. */
export type ChangedSuppression = Pick<
  NewSuppression,
  "tenant" | "channel" | "address" | "addressHash" | "reason" | "stream" | "source"
>;

// A shop with one tenant can hold both a shared STOP and its own record of the same opt-out. While its own is there, a
// change to the shared one changes nothing for it, so the listeners are not told.
const CHANGED = `
  tenant, address_hash as "addressHash", channel, reason, stream, address, source,
  tenant = '*' and not exists (select from counterfoil.tenants where id <> 'default') and exists (
    select from counterfoil.suppressions own
    where (own.address_hash, own.channel, own.reason, own.stream, own.tenant)
      = (known.address_hash, known.channel, known.reason, known.stream, 'default')) as "isRedundant"`;

const TAKES_OVER = `(
  known.reason = any($12::text[]) and known.source like 'provider:%' and excluded.source not like 'provider:%'
  and coalesce(excluded.expires_at > counterfoil.now(), true))`;

// A provider's notice or list cannot bring back an address that was erased. A repeat changes only the expiry,
// except that the shop's record of a person's choice takes over from a provider's, so that no START can lift it.
//
// Providers report one complaint several times: on the message, as a notice about the address, and on their list. So
// a complaint or an unsubscribe that names no message goes to the tenants that already have it, if any do. A
// STOP does not, because the number that it was sent to says whose it is.
const ADD = `
  insert into counterfoil.suppressions as known
    (address_hash, channel, reason, stream, tenant, address, note, noted_by, sender, source, created_at, expires_at)
  select distinct on (1, 2, 3, 4, 5)
    address_hash, channel, reason, stream, coalesce(earlier.tenant, owner),
    case when source not like 'provider:%' or not exists (
      select from counterfoil.erased_addresses where address_hash = new.address_hash and origin in ('*', tenant))
      then address end,
    note, case when owner = '*' and source not like 'provider:%' then origin end, sender, source,
    counterfoil.now(), counterfoil.from_ms(expires_at)
  from unnest($1::bytea[], $2::text[], $3::text[], $4::text[], $5::text[], $6::text[], $7::text[], $8::float8[],
      $9::text[], $10::text[], $11::text[])
    as new (address_hash, channel, reason, stream, address, note, source, expires_at, origin, owner, sender)
  left join lateral (
    select tenant from counterfoil.suppressions own
    where new.owner = '*' and new.channel <> all($13::text[]) and new.reason = any($12::text[])
      and (own.address_hash, own.channel, own.reason, own.stream) = (new.address_hash, new.channel, new.reason, new.stream)
      and (own.source like 'provider:%' or own.tenant = 'default') offset 0) earlier on true
  order by 1, 2, 3, 4, 5, expires_at desc nulls first
  on conflict (address_hash, channel, reason, stream, tenant) do update
  set expires_at = case when known.expires_at < coalesce(excluded.expires_at, 'infinity')
      then excluded.expires_at else known.expires_at end,
    source = case when ${TAKES_OVER} then excluded.source else known.source end,
    note = case when ${TAKES_OVER} then excluded.note else known.note end
  where known.expires_at < coalesce(excluded.expires_at, 'infinity') or ${TAKES_OVER}
  returning ${CHANGED}`;

// A second STOP, to a number that is unknown or different, may be meant for a tenant that the first one spared.
const WIDEN_STOP = `
  update counterfoil.suppressions set sender = null
  where address_hash = $1 and tenant = '*' and reason = 'opted_out' and sender is not null and sender is distinct from $2`;

const TENANTS_TEXTING_FROM = `
  select distinct tenant from counterfoil.all_brands where ltrim(granted_sms_from, '+') = ltrim($1, '+')`;

// A provider can take back a person's choice only where a provider reported it.
const LIFT = `
  with forgiven as (
    delete from counterfoil.soft_bounces
    where address_hash = any($1::bytea[]) and coalesce($3 = 'soft_bounce', true) and coalesce('*' = any($7::text[]), true))
  delete from counterfoil.suppressions known
  where address_hash = any($1::bytea[]) and channel = $2 and coalesce(reason = $3, true) and coalesce(stream = $4, true)
    and ($5::text not like 'provider:%' or source like 'provider:%' or reason <> all($6::text[]))
    and coalesce(tenant = any($7::text[]), true)
  returning ${CHANGED}`;

const COUNT_SOFT_BOUNCES = `
  with added as (
    insert into counterfoil.soft_bounces values ($1, $2, counterfoil.now()) on conflict do nothing returning 1)
  select (select count(*) from added) + count(*) as count from counterfoil.soft_bounces
  where address_hash = $1 and at > counterfoil.now() - $3 * interval '1 millisecond'`;

/** Runs inside the transaction that added or lifted the suppressions. */
export type SuppressionListener = (
  tx: Transaction,
  action: "added" | "lifted",
  suppressions: ChangedSuppression[],
) => Promise<void>;

type ChangedRow = ChangedSuppression & { isRedundant: boolean };

/** Whose a new suppression is, and for a shared STOP the installation's number that it was sent to. */
interface Owners {
  tenants: string[];
  sender?: string;
}

function isStop({
  channel,
  reason,
  source,
}: Pick<NewSuppression, "channel" | "source"> & Partial<ActiveSuppression>): boolean {
  return STOP_CHANNELS.includes(channel) && reason === "opted_out" && source.startsWith("provider:");
}

/** The one way in and out of the suppression list. It decides which tenants a suppression holds for. */
export class Suppressions {
  private readonly listeners: SuppressionListener[] = [];
  private readonly installationNumbers: string[];

  constructor({ channels, categories }: Pick<Config, "channels" | "categories">) {
    const numbers = [channels.sms?.from, ...Object.values(categories).map(({ smsFrom }) => smsFrom)];
    this.installationNumbers = numbers.filter((number) => number !== undefined);
  }

  onChange(listener: SuppressionListener): void {
    this.listeners.push(listener);
  }

  /** Gives those that were new, or were extended. */
  async add(tx: Transaction, suppressions: NewSuppression[]): Promise<ChangedSuppression[]> {
    if (suppressions.length === 0) return [];
    const rows: (NewSuppression & { owner: string })[] = [];
    for (const suppression of suppressions) {
      const { tenants, sender } = await this.ownersOf(tx, suppression);
      rows.push(...tenants.map((owner) => ({ ...suppression, owner, sender })));
    }
    const keys = [
      "addressHash",
      "channel",
      "reason",
      "stream",
      "address",
      "note",
      "source",
      "expiresAt",
      "tenant",
      "owner",
      "sender",
    ] as const;
    const columns = keys.map((key) => rows.map((row) => row[key]));
    const added = await tx.query<ChangedRow>(ADD, [...columns, CHOSEN_REASONS, STOP_CHANNELS]);
    for (const row of rows) {
      if (isStop(row) && row.owner === ALL_TENANTS) await tx.query(WIDEN_STOP, [row.addressHash, row.sender]);
    }
    await this.announce(tx, "added", added);
    return added;
  }

  /**
   * Lifts them for every spelling of the address. A reason or stream that is left out matches any. `owners` are the
   * tenants whose suppressions go, with `ALL_TENANTS` for the shared ones. A provider's lift names none, and reaches
   * them all, except that a START reaches only those that a STOP to the same number would.
   */
  async lift(
    tx: Transaction,
    which: Pick<NewSuppression, "channel" | "address" | "addressHash" | "source" | "sender"> &
      Partial<ActiveSuppression>,
    owners?: string[],
  ): Promise<ChangedSuppression[]> {
    const { channel, reason, stream, source, sender } = which;
    const tenants = owners ?? (isStop(which) && sender ? (await this.ownersOfStop(tx, sender)).tenants : null);
    const parameters = [spellingHashes(which), channel, reason, stream, source, CHOSEN_REASONS, tenants];
    const lifted = (await tx.query<ChangedRow>(LIFT, parameters)).map((row) => ({ ...row, source }));
    await this.announce(tx, "lifted", lifted);
    return lifted;
  }

  private async ownersOf(tx: Queryable, suppression: NewSuppression): Promise<Owners> {
    if (isStop(suppression)) return this.ownersOfStop(tx, suppression.sender);
    const isBelieved = suppression.byInstallation || suppression.source.startsWith("provider:");
    return { tenants: [isBelieved && SHARED_REASONS.includes(suppression.reason) ? ALL_TENANTS : suppression.tenant] };
  }

  /** A number that we do not know, such as one of a messaging service's pool, could be any tenant's. */
  private async ownersOfStop(tx: Queryable, number: string | undefined): Promise<Owners> {
    if (number === undefined) return { tenants: [ALL_TENANTS] };
    const sender = this.installationNumbers.find((own) => own.replace("+", "") === number.replace("+", ""));
    if (sender) return { tenants: [ALL_TENANTS], sender };
    const brands = await tx.query<{ tenant: string }>(TENANTS_TEXTING_FROM, [number]);
    return { tenants: brands.length > 0 ? brands.map(({ tenant }) => tenant) : [ALL_TENANTS] };
  }

  private async announce(tx: Transaction, action: "added" | "lifted", rows: ChangedRow[]): Promise<void> {
    const changed = rows.filter(({ isRedundant }) => !isRedundant);
    if (changed.length > 0) for (const listener of this.listeners) await listener(tx, action, changed);
  }
}

/** Records one, and gives how many the address has had in the window. */
export async function countSoftBounces(
  tx: Queryable,
  addressHash: Buffer,
  attemptId: string,
  windowMs: number,
): Promise<number> {
  const [row] = await tx.query<{ count: number }>(COUNT_SOFT_BOUNCES, [addressHash, attemptId, windowMs]);
  return row?.count ?? 0;
}
