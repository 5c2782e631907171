import { claimTurn } from "../../db/singleton-job.js";
import { storableText } from "../../db/text.js";
import type { Provider } from "../../provider-state/providers.js";
import { configuredStreams, withoutRecentLifts } from "../../provider-state/suppression-lists.js";
import type { AddressNotice } from "../../providers/adapter.js";
import type { NewSuppression } from "../../recipients/suppressions.js";
import type { Services } from "../../services.js";
import { type Listing, liftDropped } from "./dropped-suppressions.js";
import { suppressionOf } from "./notices.js";

const PAGE_SIZE = 1_000;
const MAX_ERROR_LENGTH = 300;

const BEGIN = `
  insert into counterfoil.suppression_syncs as sync (provider) values ($1)
  on conflict (provider) do update set provider = sync.provider
  returning listed_at as "previousAt", counterfoil.now() as "startedAt"`;

// The lock makes this skip a suppression that is being lifted, which would otherwise break the foreign key.
const MARK_SEEN = `
  insert into counterfoil.listed_suppressions (suppression_id, provider, streams, seen_at)
  select id, $1, $2, counterfoil.now() from counterfoil.suppressions
  where (address_hash, channel, reason, stream) in (select * from unnest($3::bytea[], $4::text[], $5::text[], $6::text[]))
  order by id for key share
  on conflict (suppression_id, provider) do update set streams = excluded.streams, seen_at = excluded.seen_at`;

const COMPLETE = `
  update counterfoil.suppression_syncs set listed_at = counterfoil.from_ms($2), failures = 0, error = null
  where provider = $1`;

const FAIL = "update counterfoil.suppression_syncs set failures = failures + 1, error = $2 where provider = $1";

/** When its turn has come, copies the provider's own list into ours, and lifts what a complete list has dropped. */
export async function syncSuppressions(
  services: Pick<Services, "db" | "config" | "log" | "suppressions" | "worker">,
  provider: Provider,
  stopping: AbortSignal,
): Promise<void> {
  const { db, config } = services;
  const { name, adapter, syncSuppressionsEvery } = provider;
  if (!adapter.listSuppressions || !syncSuppressionsEvery) return;
  if (!(await claimTurn(services, `suppressions:${name}`, syncSuppressionsEvery))) return;

  type Times = { previousAt: Date | null; startedAt: Date };
  const [{ previousAt, startedAt }] = (await db.query<Times>(BEGIN, [name])) as [Times];
  const listing: Listing = { provider: name, streams: configuredStreams(config), startedAt: startedAt.getTime() };
  try {
    await copyList(services, listing, adapter.listSuppressions(listing.streams), stopping);
  } catch (error) {
    await db.query(FAIL, [name, storableText(String((error as Error).message), MAX_ERROR_LENGTH)]);
    throw error;
  }
  if (stopping.aborted) return;
  await db.query(COMPLETE, [name, listing.startedAt]);
  // An adapter may list only new entries, or some of them. That an entry is missing then means nothing.
  if (!adapter.suppressionListIsComplete) return;
  // A list that changes while it is paged can hide an entry once, so an entry must be missing from two listings.
  if (previousAt) await liftDropped(services, listing, Math.min(previousAt.getTime(), listing.startedAt));
}

async function copyList(
  services: Pick<Services, "db" | "config" | "log" | "suppressions">,
  { provider, streams, startedAt }: Listing,
  notices: AsyncIterable<AddressNotice>,
  stopping: AbortSignal,
): Promise<void> {
  const { db, log, suppressions } = services;
  let added = 0;
  const store = async (page: NewSuppression[]): Promise<void> => {
    if (page.length === 0) return;
    const keys = (["addressHash", "channel", "reason", "stream"] as const).map((key) => page.map((one) => one[key]));
    added += await db.transaction(async (tx) => {
      const fresh = await suppressions.add(tx, await withoutRecentLifts(tx, provider, startedAt, page));
      await tx.query(MARK_SEEN, [provider, streams, ...keys]);
      return fresh.length;
    });
  };
  const page: NewSuppression[] = [];
  for await (const notice of notices) {
    if (stopping.aborted) break;
    const suppression = notice.action === "suppress" && suppressionOf(services, provider, notice);
    if (suppression) page.push(suppression);
    if (page.length === PAGE_SIZE) await store(page.splice(0));
  }
  await store(page);
  if (added > 0) log.info({ provider, added }, "Copied suppressions from a provider's list");
}
