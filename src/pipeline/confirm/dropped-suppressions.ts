// Lifts the suppressions that came from a provider's list, once that list no longer has them.
import { audit } from "../../audit.js";
import type { Transaction } from "../../db/database.js";
import { CHOSEN_REASONS, type NewSuppression } from "../../recipients/suppressions.js";
import type { Services } from "../../services.js";

/** One reading of a provider's list. */
export interface Listing {
  provider: string;
  streams: string[];
  startedAt: number;
}

type Dropped = Pick<NewSuppression, "channel" | "address" | "addressHash" | "reason" | "stream"> & { id: number };

const PAGE_SIZE = 100;
/** Up to this many complaints and opt-outs may leave a list at once without suggesting that the list is wrong. */
const MAX_ORDINARY_DROPS = 10;

const IS_DROPPED = "listed.provider = $1 and listed.streams <@ $2::text[] and listed.seen_at < counterfoil.from_ms($3)";

const FIND_DROPPED = `
  select suppression_id as id, reason = any($4::text[]) as "isChoice"
  from counterfoil.listed_suppressions listed join counterfoil.suppressions on id = suppression_id
  where ${IS_DROPPED} order by suppression_id`;

const COUNT_LISTED_CHOICES = `
  select count(*) as count from counterfoil.listed_suppressions join counterfoil.suppressions on id = suppression_id
  where provider = $1 and reason = any($2::text[])`;

const LOCK = "select from counterfoil.suppressions where id = any($1::bigint[]) order by id for update";

const UNLIST = `
  delete from counterfoil.listed_suppressions listed where ${IS_DROPPED} and suppression_id = any($4::bigint[])
  returning suppression_id as id`;

// What another provider still lists stays, and becomes that provider's to drop.
const HAND_OVER = `
  update counterfoil.suppressions set source = 'provider:' || listed.provider
  from counterfoil.listed_suppressions listed where suppression_id = id and id = any($1::bigint[]) and source = $2`;

const STILL_THE_PROVIDERS = `
  select id, channel, address, address_hash as "addressHash", reason, stream from counterfoil.suppressions
  where id = any($1::bigint[]) and source = $2`;

const NOTE_KEPT = "update counterfoil.suppression_syncs set kept = $2, kept_at = counterfoil.now() where provider = $1";

/** Call it only after a listing that was read to its end. An entry last seen before `missingSince` is dropped. */
export async function liftDropped(
  services: Pick<Services, "db" | "log" | "suppressions">,
  { provider, streams }: Listing,
  missingSince: number,
): Promise<void> {
  const { db, log } = services;
  const scope = [provider, streams, missingSince];
  let dropped = await db.query<{ id: number; isChoice: boolean }>(FIND_DROPPED, [...scope, CHOSEN_REASONS]);

  // When most complaints and opt-outs leave the list at once, the API key is for another account, or the list was
  // wiped. Those people did not ask for mail again, so their suppressions stay and no longer follow the list. Bounces
  // are still lifted, because a wrongly lifted one only bounces again.
  const choices = dropped.filter(({ isChoice }) => isChoice).map(({ id }) => id);
  if (choices.length > MAX_ORDINARY_DROPS) {
    const [listed] = await db.query<{ count: number }>(COUNT_LISTED_CHOICES, [provider, CHOSEN_REASONS]);
    if (choices.length * 2 > (listed?.count ?? 0)) {
      await db.transaction(async (tx) => {
        await tx.query(UNLIST, [...scope, choices]);
        await tx.query(NOTE_KEPT, [provider, choices.length]);
      });
      log.warn({ provider, kept: choices.length }, "Most complaints and opt-outs left a provider's list; kept them");
      dropped = dropped.filter(({ isChoice }) => !isChoice);
    }
  }

  for (let start = 0; start < dropped.length; start += PAGE_SIZE) {
    const ids = dropped.slice(start, start + PAGE_SIZE).map(({ id }) => id);
    await db.transaction(async (tx) => {
      await tx.query(LOCK, [ids]);
      const unlisted = await tx.query<{ id: number }>(UNLIST, [...scope, ids]);
      await liftUnlisted(
        services,
        tx,
        provider,
        unlisted.map(({ id }) => id),
      );
    });
  }
}

async function liftUnlisted(
  { suppressions }: Pick<Services, "suppressions">,
  tx: Transaction,
  provider: string,
  ids: number[],
): Promise<void> {
  const source = `provider:${provider}`;
  await tx.query(HAND_OVER, [ids, source]);
  const own = await tx.query<Dropped>(STILL_THE_PROVIDERS, [ids, source]);
  for (const { id: _id, ...suppression } of own) await suppressions.lift(tx, { ...suppression, source });
  if (own.length === 0) return;
  const actor = { keyName: source, reason: "No longer on the provider's list" };
  await audit(tx, actor, { action: "suppression.lift", details: { count: own.length } });
}
