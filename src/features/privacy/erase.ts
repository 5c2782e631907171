import { randomBytes } from "node:crypto";
import { type Actor, actorName, audit } from "../../audit.js";
import type { Transaction } from "../../db/database.js";
import { iso } from "../../http/common/schemas.js";
import { isOpen, isUnsent } from "../../ledger/model/states.js";
import { lockWaitingMembersOf } from "../../ledger/store/digest-members.js";
import { eraseTasks, lockPendingOf, renameRecipientInTasks } from "../../ledger/store/erasure.js";
import { readCopyIdsOf } from "../../ledger/store/people.js";
import { lockTasks } from "../../ledger/store/reader.js";
import type { Preferences } from "../../recipients/consent.js";
import { editRecipients } from "../../recipients/store.js";
import { unsubscribeAddresses } from "../../recipients/unsubscribes.js";
import type { Services } from "../../services.js";
import { eraseKeptOrdersOf } from "../../sources/orders/kept.js";
import { purgeEventEarly } from "../retention/purge-events.js";
import { eraseAddresses } from "./erase-addresses.js";
import { eraseFromEvents, lockAndSortEvents } from "./erase-events.js";
import { eraseFromNotes } from "./erase-notes.js";
import { type Mentions, mentionsOf, redact } from "./mentions.js";
import { TIE } from "./ownership.js";
import { findPerson, idsSharingAddress, type Person, spellingsOf } from "./person.js";
import type { Erasure } from "./schema.js";

/** How long the request itself goes on purging events that have other recipients. Retention's purge does the rest. */
const SHARED_EVENTS_BUDGET_MS = 5_000;

// A Stripe payment that still waits for more of its events will be recorded later, without a name or an address.
const eraseBuyerFrom = (table: "stripe_payments" | "stripe_invoices"): string => `
  update counterfoil.${table}
  set accounts = (select jsonb_object_agg(key, value - '{name,email,phone,billingAddress,shippingAddress,buyerTaxId}'::text[])
    from jsonb_each(accounts))
  where tenant = counterfoil.tenant() and exists (
    select from jsonb_each(accounts) where value ->> 'customerId' = $1 or lower(value ->> 'email') = any($2::text[]))`;

const COUNT_SUPPRESSIONS =
  "select count(*) as count from counterfoil.active_suppressions where address_hash = any($1::bytea[])";

const MARK_ERASED = "update counterfoil.recipients set erased_at = counterfoil.now() where id = $1";

const RENAME = `
  with given as (
    update counterfoil.event_recipients set recipient_id = $2 where event_id = any($3::text[]) and recipient_id = $1),
    consent as (update counterfoil.consent_changes set recipient_id = $2 where recipient_id = $1),
    webhooks as (
    update counterfoil.webhook_messages set data = data || jsonb_build_object('recipientId', $2::text)
    where tenant = counterfoil.tenant() and data ->> 'recipientId' = $1),
  audited as (update counterfoil.audit_log set recipient_id = $2 where recipient_id = $1)
  update counterfoil.recipients set id = $2 where id = $1`;

const STILL_MARKED = "select id from counterfoil.events where id = any($1::text[]) and purge_early order by id";

/** An opt-out stays, so that importing the person again does not subscribe them again. */
function optOutsOf({ email, sms, categories = {} }: Preferences): Preferences {
  const left = Object.entries(categories).filter(([, wanted]) => !wanted);
  return {
    ...(email === false && { email }),
    ...(sms === false && { sms }),
    ...(left.length > 0 && { categories: Object.fromEntries(left) }),
  };
}

/** Replaces an id that is itself a name or an address. Its opt-outs are then kept under its addresses' hashes. */
async function rename(
  { suppressions }: Pick<Services, "suppressions">,
  tx: Transaction,
  person: Person,
): Promise<string> {
  const id = `erased-${randomBytes(8).toString("hex")}`;
  await renameRecipientInTasks(tx, person.eventIds, person.id, id);
  await tx.query(RENAME, [person.id, id, person.eventIds]);
  const preferences = person.stored?.preferences ?? {};
  const theirs = person.addresses.filter(({ owner, tie }) => owner !== "other" || tie >= TIE.latest);
  await unsubscribeAddresses(tx, person.id, theirs, { categories: preferences.categories });
  const turnedOff = theirs.filter(({ channel }) => preferences[channel] === false);
  await suppressions.add(
    tx,
    turnedOff.map(({ channel, addressHash }) => ({
      tenant: tx.tenant,
      channel,
      address: null,
      addressHash,
      reason: "opted_out",
      stream: "",
      source: "erasure",
    })),
  );
  return id;
}

function anonymous({ keyName, approvedBy, reason }: Actor, mentions: Mentions): Actor {
  return {
    keyName,
    approvedBy: approvedBy && redact(approvedBy, mentions.whole),
    reason: reason && redact(reason, mentions.possible),
  };
}

async function erase(
  services: Pick<Services, "config" | "ledger" | "suppressions">,
  tx: Transaction,
  id: string,
  by: Actor,
  dryRun: boolean,
): Promise<Erasure> {
  if (!dryRun) {
    await lockPendingOf(tx, id);
    await lockWaitingMembersOf(tx, id);
    // A digest that was being made while we waited for that lock is now one more pending event, so lock those again.
    await lockPendingOf(tx, id);
  }
  const person = await findPerson(tx, id, services.config);
  // Records about this person lose every address that came with them. Other records lose only the addresses that are
  // this person's alone.
  const mentions = mentionsOf(person.names, spellingsOf(person.addresses));
  const ownMentions = mentionsOf(person.names, person.ownAddresses);
  const sharesAddressWith = idsSharingAddress(person, TIE.earlier);
  const events = await lockAndSortEvents(tx, person, mentions);
  // The copies of their emails hold the same content.
  const taskIds = [...person.taskIds, ...(await readCopyIdsOf(tx, id))];
  const tasks = await lockTasks(tx, taskIds);
  const [suppressions] = await tx.query<{ count: number }>(COUNT_SUPPRESSIONS, [
    [...person.ownHashes, ...person.sharedHashes],
  ]);
  const counts = {
    events: person.eventIds.length,
    tasks: tasks.length,
    cancelled: tasks.filter(({ state }) => isUnsent(state)).length,
    unexpanded: person.unexpanded,
    alreadyLeft: tasks.filter(({ state }) => isOpen(state) && !isUnsent(state)).length,
    suppressions: suppressions?.count ?? 0,
  };
  const found = { ...counts, dryRun, sharedEvents: events.shared, waitingEvents: [], sharesAddressWith };
  if (dryRun) return { ...found, recipientId: id, erasedAt: null };

  const actor = anonymous(by, mentions);
  await eraseTasks(tx, taskIds);
  await services.ledger.apply(
    tx,
    tasks.map((task) => ({ task, commands: [{ kind: "erase", actor: actorName(actor) }] })),
  );
  await eraseFromEvents(tx, person, events);
  await editRecipients(
    tx,
    [{ id, edit: ({ preferences }) => ({ profile: {}, preferences: optOutsOf(preferences) }) }],
    "erasure",
  );
  await tx.query(MARK_ERASED, [id]);
  await tx.query(eraseBuyerFrom("stripe_payments"), [id, person.ownAddresses]);
  await tx.query(eraseBuyerFrom("stripe_invoices"), [id, person.ownAddresses]);
  await eraseKeptOrdersOf(tx, id, person.ownAddresses);
  await eraseFromNotes(tx, { ...person, taskIds }, events.own, ownMentions);
  await eraseAddresses(tx, person.ownHashes);
  const isPersonal = redact(id, mentions.sure) !== id || person.names.includes(id);
  const recipientId = isPersonal ? await rename(services, tx, person) : id;
  await audit(tx, actor, { action: "recipient.erase", recipientId, details: counts });
  return { ...found, recipientId, erasedAt: iso(tx.now) };
}

/**
 * One transaction erases all that is this person's alone. Events with other recipients are then purged, if their tasks
 * have closed.
 */
export async function eraseRecipient(
  services: Pick<Services, "db" | "config" | "ledger" | "suppressions">,
  id: string,
  actor: Actor,
  dryRun: boolean,
): Promise<Erasure> {
  const { db } = services;
  const erasure = await db.transaction((tx) => erase(services, tx, id, actor, dryRun), { byIndex: true });
  if (dryRun || erasure.sharedEvents.length === 0) return erasure;
  const deadline = performance.now() + SHARED_EVENTS_BUDGET_MS;
  for (const eventId of erasure.sharedEvents) {
    while (performance.now() < deadline && (await purgeEventEarly(db, eventId)));
  }
  const waiting = await db.query<{ id: string }>(STILL_MARKED, [erasure.sharedEvents]);
  return { ...erasure, waitingEvents: waiting.map((event) => event.id) };
}
