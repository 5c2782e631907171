// Alerts wait in a table of their own, so that they are still sent when the queues of tasks are in trouble.
import type { Queryable } from "../../db/database.js";
import type { Services } from "../../services.js";
import { type Destination, retryDelayMs } from "./destination.js";
import { recordOutcome } from "./health.js";
import type { AlertMessage } from "./message.js";

/** Beyond a request's own deadline, the time for Slack's pace and for storing the answer. */
const CLAIM_MARGIN_MS = 5_000;

const QUEUE = `
  insert into counterfoil.alert_messages (destination, key, message, created_at, next_at)
  values ($1, $2, $3::text::jsonb, counterfoil.now(), counterfoil.now())`;

// A message waits for the earlier ones of its finding, so a resolve cannot overtake its trigger. It does not wait for one
// that was refused, which it removes instead, so that the refused one cannot be sent after it. The claim is committed
// before the request: if this process dies, the message is due again when the claim ends.
const CLAIM = `
  with claimed as (
    update counterfoil.alert_messages set attempts = attempts + 1, next_at = counterfoil.now() + $2 * interval '1 millisecond'
    where id = (
      select id from counterfoil.alert_messages due
      where destination = $1 and next_at <= counterfoil.now() and not exists (
        select from counterfoil.alert_messages earlier
        where (earlier.destination, earlier.key) = ($1, due.key) and earlier.id < due.id and earlier.next_at is not null)
      order by next_at, id limit 1 for update skip locked)
    returning id, key, message, attempts
  ), superseded as (
    delete from counterfoil.alert_messages refused using claimed
    where (refused.destination, refused.key) = ($1, claimed.key) and refused.id < claimed.id)
  select id, message, attempts from claimed`;

const TAKEN = "delete from counterfoil.alert_messages where id = $1";

const PUT_OFF = `
  update counterfoil.alert_messages set next_at = counterfoil.now() + $2::float8 * interval '1 millisecond' where id = $1`;

const RETRY_REFUSED = `
  update counterfoil.alert_messages set next_at = counterfoil.now() where destination = $1 and next_at is null`;

// An alert that ended a day ago is no longer worth telling. A destination that no process has used for a week has been
// removed from the configuration, and its alerts and messages go with it.
const FORGET_OLD = `
  with destinations as (delete from counterfoil.alert_destinations where used_at < counterfoil.now() - interval '7 days'),
    silences as (delete from counterfoil.alert_silences where until <= counterfoil.now())
  delete from counterfoil.alert_messages stale using counterfoil.alert_messages ending
  where ending.message ->> 'kind' = 'resolved' and ending.created_at < counterfoil.now() - interval '1 day'
    and (stale.destination, stale.key) = (ending.destination, ending.key) and stale.id <= ending.id`;

export async function queueMessage(tx: Queryable, name: string, key: string, message: AlertMessage): Promise<void> {
  await tx.query(QUEUE, [name, key, JSON.stringify(message)]);
}

/** Posts the destination's next message, and says whether there may be another to post at once. */
export async function sendNext({ db, log }: Pick<Services, "db" | "log">, destination: Destination): Promise<boolean> {
  if (destination.heldForMs() > 0) return false;
  const { name, settings } = destination;
  const [claimed] = await db.query<{ id: number; message: AlertMessage; attempts: number }>(CLAIM, [
    name,
    settings.timeout + CLAIM_MARGIN_MS,
  ]);
  if (!claimed) return false;
  const { id, message, attempts } = claimed;
  const failure = await destination.send(message);
  const fields = { destination: name, code: message.code, kind: message.kind };
  if (failure) log.warn({ ...fields, cause: failure.error }, "An alert was not taken");
  else log.info(fields, "Sent an alert");
  const waitMs = failure?.isFinal ? null : Math.max(retryDelayMs(attempts), destination.heldForMs());
  await db.transaction(async (tx) => {
    await recordOutcome(tx, destination, failure);
    await (failure ? tx.query(PUT_OFF, [id, waitMs]) : tx.query(TAKEN, [id]));
  });
  return !failure;
}

export async function retryRefused(db: Queryable, name: string): Promise<void> {
  await db.query(RETRY_REFUSED, [name]);
}

export async function forgetOldAlerts(db: Queryable): Promise<void> {
  await db.query(FORGET_OLD);
}
