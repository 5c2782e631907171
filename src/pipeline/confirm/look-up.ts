import { type CheckedCommand, type Command, reportCommand } from "../../ledger/model/commands.js";
import type { Attempt, Task } from "../../ledger/model/task.js";
import type { Provider } from "../../provider-state/providers.js";
import type { Services } from "../../services.js";
import { readContent } from "../../templates/payload.js";

interface Sent {
  address: string | null;
  payload: string | null;
  payloadHash: Buffer | null;
  /** The same words are on their way to the same address, and their provider id is not yet known. */
  twinInFlight: boolean;
}

const READ_SENT = `
  select address, case when channel = 'sms' then payload end as payload, payload_hash as "payloadHash",
    $2 and exists (
      select from counterfoil.tasks twin join counterfoil.task_states s using (id)
      where twin.address_hash = t.address_hash and twin.payload_hash = t.payload_hash and s.state = 'in_flight'
    ) as "twinInFlight"
  from counterfoil.tasks t where id = $1`;

const CLAIMED_IDS = `select provider_id as "providerId" from counterfoil.history where provider_id = any($1::text[])`;

export interface Findings {
  reports: Command[];
  result: CheckedCommand["result"];
}

export const NO_NEWS: Findings = { reports: [], result: "no_news" };

/** Asks the provider whether it has an attempt. `claimed` holds the ids that this pass has already given to others. */
export async function lookUp(
  { db, templates }: Services,
  { adapter }: Provider,
  { task, attempt }: { task: Task; attempt: Attempt },
  claimed: Set<string>,
): Promise<Findings> {
  const inexact = adapter.lookUpIsInexact === true;
  const readSent = async (): Promise<Sent | undefined> => (await db.query<Sent>(READ_SENT, [task.id, inexact]))[0];
  const sent = await readSent();
  if (!adapter.lookUp || !sent?.address) return NO_NEWS;
  const text = sent.payload === null ? undefined : (await readContent(db, templates, sent))?.text;
  if (inexact && text === undefined && task.channel === "sms") return NO_NEWS;

  const { id: attemptId, from, stream } = attempt;
  const startedAt = new Date(attempt.startedAt);
  let sightings = await adapter.lookUp({ attemptId, from, to: sent.address, stream, text, startedAt });
  if (inexact && sightings.length > 0) {
    if ((await readSent())?.twinInFlight) return NO_NEWS;
    const ids = sightings.map(({ providerId }) => providerId);
    for (const { providerId } of await db.query<{ providerId: string }>(CLAIMED_IDS, [ids])) claimed.add(providerId);
    sightings = sightings.filter(({ providerId }) => providerId === attempt.providerId || !claimed.has(providerId));
    if (sightings.length > 1) return { reports: [], result: "doubtful" };
  }
  for (const { providerId } of sightings) claimed.add(providerId);
  return {
    reports: sightings.map((sighting) => reportCommand(attemptId, sighting, "look_up")),
    result: sightings.length > 0 ? "no_news" : "absent",
  };
}
