import type { Queryable } from "../../db/database.js";
import type { AudienceResult } from "../../features/events/schema.js";
import { queueRecipients } from "../../ledger/store/audience.js";
import { isCopyId } from "../../messages/copies.js";
import { invalid, notFound, Refused } from "../../refused.js";
import type { Services } from "../../services.js";
import { announcePending } from "./record.js";

// The shared lock lets several requests add recipients at once, and makes a seal wait until they have committed.
const LOCK_EVENT = `
  select is_open as "isOpen",
    coalesce(counterfoil.shape_problem($2::text::jsonb),
      counterfoil.recipients_problem(counterfoil.normalize_recipients($2::text::jsonb))) as problem
  from counterfoil.events where id = $1 for share`;

const COMPARE = `
  select count(*) filter (where stored.event_id is null) as missing,
    coalesce(array_agg(distinct recipient ->> 'id') filter (where stored.fields <> recipient - 'id'), '{}') as conflicts
  from jsonb_array_elements(counterfoil.normalize_recipients($2::text::jsonb)) recipient
  left join counterfoil.event_recipients stored on stored.event_id = $1 and stored.recipient_id = recipient ->> 'id'`;

const SEAL = "update counterfoil.events set is_open = false where id = $1 returning id";

/** Safe to repeat, even after the seal: only a recipient who is new is refused then. */
export async function addAudience(
  services: Pick<Services, "db" | "signals">,
  id: string,
  recipients: unknown[],
): Promise<AudienceResult> {
  const json = JSON.stringify(recipients);
  const parameters = [id, json];
  const result = await services.db.transaction(
    async (tx) => {
      const [event] = await tx.query<{ isOpen: boolean; problem: [string, string] | null }>(LOCK_EVENT, parameters);
      if (!event) throw notFound(`event ${id}`);
      if (event.problem) throw invalid(...event.problem);
      // Such an id could be the same as a copy's, and two tasks with one key would fail their whole page of expansion.
      if (recipients.some((recipient) => isCopyId(String((recipient as { id: unknown }).id)))) {
        throw invalid("recipients", "has an id of the form that is kept for the cc and bcc of an email");
      }
      const added = event.isOpen ? await queueRecipients(tx, id, json) : 0;
      if (added === recipients.length) return { id, added, duplicates: 0, conflicts: [] };

      const [compared] = await tx.query<{ missing: number; conflicts: string[] }>(COMPARE, parameters);
      if (compared?.missing)
        throw new Refused("conflict", "sealed", `Event ${id} is not open, so it takes no more recipients`);
      const conflicts = compared?.conflicts ?? [];
      return { id, added, duplicates: recipients.length - added - conflicts.length, conflicts };
    },
    { byIndex: true },
  );
  announcePending(services);
  return result;
}

export async function sealEvent(db: Queryable, id: string): Promise<void> {
  if ((await db.query(SEAL, [id])).length === 0) throw notFound(`event ${id}`);
}
