// The abuse caps on texts. Each cap counts under keys, and two workers wait for each other only if they share a key.

import { hash } from "node:crypto";
import type { SmsChannelConfig } from "../../config/channels.js";
import type { Cap } from "../../config/duration-schema.js";
import { DEFAULT_TENANT, type Queryable, type Transaction } from "../../db/database.js";
import type { CappedMessage, CapRefusal } from "../channel.js";

/** Use is kept in this many slices of a cap's window, so it counts for at most one slice too long. */
const SLICES = 20;
const KEY_LENGTH = 20;
const PREFIX_DROPS_DIGITS = 3;

type Limits = SmsChannelConfig["limits"];

interface Charge {
  key: string;
  amount: number;
  cap: Cap;
  refusal: CapRefusal;
}

/** How much has been used under each key. */
type Usage = Map<string, number>;

const READ_USAGE = `
  select key, (select coalesce(sum(used::int), 0) from jsonb_each_text(slices) slice (ends_at, used)
    where ends_at::bigint > $2) as used
  from counterfoil.sms_cap_usage where key = any($1::text[])`;

// Each row stays locked until the commit, so two workers cannot both spend the last of a cap. Key order prevents
// deadlock. Most keys come to 1, which means that they had no use before, so those are left out of the answer.
const ADD_USAGE = `
  with charged as (
    insert into counterfoil.sms_cap_usage as usage (key, slices, expires_at, used)
    select key, jsonb_build_object(ends_at, amount), counterfoil.from_ms(ends_at), amount
    from (select unnest($1::text[]) as key, unnest($2::bigint[]) as ends_at, unnest($3::int[]) as amount) charge
    on conflict (key) do update set expires_at = greatest(usage.expires_at, excluded.expires_at), (slices, used) = (
      select jsonb_object_agg(ends_at, used), sum(used) from (
        select ends_at, sum(used::int) as used
        from (select * from jsonb_each_text(usage.slices) union all select * from jsonb_each_text(excluded.slices))
          slice (ends_at, used)
        where ends_at::bigint > $4 group by ends_at) counting)
    returning key, used)
  select key, used from charged where used > 1`;

// It skips the rows that a lease holds, because it does not lock in key order.
const FORGET_LAPSED = `
  with precharged as (
    delete from counterfoil.precharged_texts where expires_at < counterfoil.now())
  delete from counterfoil.sms_cap_usage where key = any(array(
    select key from counterfoil.sms_cap_usage where expires_at < counterfoil.now() for update skip locked))`;

const FORGET_PRECHARGES = "delete from counterfoil.precharged_texts where task_id = any($1::bigint[])";

/** Keys are hashed, so that the table holds no phone number. */
function keyOf(kind: string, value: string): string {
  return `${kind}${hash("sha256", value, "base64url").slice(0, KEY_LENGTH)}`;
}

/** A recipient id is its tenant's own, whereas a number is the same number for everyone. */
function recipientKeyOf({ tenant, recipientId }: CappedMessage): string {
  return tenant === DEFAULT_TENANT ? keyOf("r", recipientId) : keyOf("t", `${tenant} ${recipientId}`);
}

function chargesFor(text: CappedMessage, { perRecipient, perPrefix, segments }: Limits): Charge[] {
  const charges: Charge[] = [];
  if (perRecipient) {
    // It counts under both the number and the recipient id, since an abuser can vary either one.
    for (const key of [keyOf("n", text.address), recipientKeyOf(text)]) {
      charges.push({ key, amount: 1, cap: perRecipient, refusal: "recipient_cap" });
    }
  }
  if (perPrefix) {
    const key = keyOf("p", text.address.slice(0, -PREFIX_DROPS_DIGITS));
    charges.push({ key, amount: 1, cap: perPrefix, refusal: "prefix_cap" });
  }
  if (segments) charges.push({ key: "segments", amount: text.segments, cap: segments, refusal: "segment_cap" });
  return charges;
}

function expiryOf({ windowMs }: Cap, now: number): number {
  const slice = Math.ceil(windowMs / SLICES);
  return Math.ceil(now / slice) * slice + windowMs;
}

function count(usage: Usage, charges: Charge[]): void {
  for (const { key, amount } of charges) usage.set(key, (usage.get(key) ?? 0) + amount);
}

/** Gives the usage of these charges' keys before they were added. */
async function addUsage(tx: Transaction, charges: Charge[], sign: 1 | -1): Promise<Usage> {
  const added: Usage = new Map();
  count(added, charges);
  const capOf = new Map(charges.map(({ key, cap }) => [key, cap]));
  const keys = [...added.keys()].sort();
  const after = await tx.query<{ key: string; used: number }>(ADD_USAGE, [
    keys,
    keys.map((key) => expiryOf(capOf.get(key) as Cap, tx.now)),
    keys.map((key) => sign * (added.get(key) as number)),
    tx.now,
  ]);
  return new Map(after.map(({ key, used }) => [key, used - sign * (added.get(key) as number)]));
}

function refusalOf(charges: Charge[], usage: Usage): CapRefusal | undefined {
  return charges.find(({ key, amount, cap }) => (usage.get(key) ?? 0) + amount > cap.count)?.refusal;
}

/** Admits each text in order while its charges fit. A text that is refused uses up nothing. */
function admit(chargesByText: Charge[][], usage: Usage): (CapRefusal | undefined)[] {
  return chargesByText.map((charges) => {
    const refusal = refusalOf(charges, usage);
    if (!refusal) count(usage, charges);
    return refusal;
  });
}

/** Gives the refusal of each text that would exceed a cap if it alone were sent now. It charges and locks nothing. */
export async function checkSmsCaps(
  tx: Transaction,
  limits: Limits,
  texts: CappedMessage[],
): Promise<(CapRefusal | undefined)[]> {
  const chargesByText = texts.map((text) => chargesFor(text, limits));
  const keys = chargesByText.flat().map(({ key }) => key);
  if (keys.length === 0) return [];
  const rows = await tx.query<{ key: string; used: number }>(READ_USAGE, [keys, tx.now]);
  const usage: Usage = new Map(rows.map(({ key, used }) => [key, used]));
  return chargesByText.map((charges) => refusalOf(charges, usage));
}

/**
 * Counts texts against the caps, in order, and gives the refusal of each that would exceed one. All are charged first
 * and the refused are then refunded, so that the usual page, with no refusal, takes one statement.
 */
export async function chargeSmsCaps(
  tx: Transaction,
  limits: Limits,
  texts: CappedMessage[],
): Promise<(CapRefusal | undefined)[]> {
  const chargesByText = texts.map((text) => chargesFor(text, limits));
  const charges = chargesByText.flat();
  if (charges.length === 0) return [];
  const refusals = admit(chargesByText, await addUsage(tx, charges, 1));
  const refunds = chargesByText.filter((_, index) => refusals[index]).flat();
  if (refunds.length > 0) await addUsage(tx, refunds, -1);
  return refusals;
}

/** Release 0.1 charged texts when it queued them. One whose number or text has changed since must be charged again. */
export async function forgetPrecharges(db: Queryable, taskIds: number[]): Promise<void> {
  await db.query(FORGET_PRECHARGES, [taskIds]);
}

export async function forgetLapsedSmsUsage(db: Queryable): Promise<void> {
  await db.query(FORGET_LAPSED);
}
