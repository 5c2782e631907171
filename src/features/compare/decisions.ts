// What Counterfoil decided, for comparison with an old sender's log.

import type { Transaction } from "../../db/database.js";
import { idBefore, iso, type Page } from "../../http/shared/schemas.js";
import type { Services } from "../../services.js";
import { readContent } from "../../templates/payload.js";
import { addressHashes } from "../tasks/list.js";
import type { Decision, Match, MatchRequest, ShadowedQuery } from "./schema.js";

type Row = Omit<Decision, "recordedAt"> & { recordedAt: Date };
type Candidate = Row & { n: number; address: string | null; addressHash: Buffer | null };

const DECISION = `
  t.id, t.event_id as "eventId", t.recipient_id as "recipientId", t.channel,
  counterfoil.senders(e.shadow_channels) ->> t.channel as sender, s.state, s.reason,
  encode(t.payload_hash, 'hex') as "payloadHash", e.recorded_at as "recordedAt"`;

const READ_EVENTS = `
  select id, exists (
    select from counterfoil.pending p where (p.lane, p.occurred_at, p.event_id) = (e.lane collate "C", e.occurred_at, e.id)
  ) as unexpanded
  from counterfoil.events e where id = any($1::text[])`;

// By recipient id if there is one. Otherwise by address, and the event's first two: one alone must be the one meant.
const READ_CANDIDATES = `
  select wanted.n, t.address, t.address_hash as "addressHash", ${DECISION}
  from unnest($1::text[], $2::text[], $3::text[], $4::bytea[]) with ordinality as wanted (event_id, channel, recipient_id, hash, n),
  lateral (
    select id from counterfoil.tasks
    where (event_id, recipient_id, channel) = (wanted.event_id, wanted.recipient_id, wanted.channel)
    union
    (select id from (select * from counterfoil.tasks where address_hash = wanted.hash offset 0) addressed
     where wanted.recipient_id is null and event_id = wanted.event_id and channel = wanted.channel limit 2)
    union
    (select id from counterfoil.tasks
     where wanted.recipient_id is null and event_id = wanted.event_id and channel = wanted.channel limit 2)) found
  join counterfoil.tasks t on t.id = found.id join counterfoil.task_states s on s.id = t.id
  join counterfoil.events e on e.id = t.event_id`;

const READ_PAYLOAD = `select payload, payload_hash as "payloadHash" from counterfoil.tasks where id = $1`;

const READ_SHADOWED = `
  select ${DECISION}, e.recorded_at between $4::timestamptz and $5::timestamptz and e.type = coalesce($6, e.type) as wanted
  from (select * from counterfoil.tasks_standing('outside_rollout', 'shadowed', $3, 0, $1) limit $2) s
  join counterfoil.tasks t on t.id = s.id join counterfoil.events e on e.id = t.event_id
  order by t.id desc`;

function decisionOf(row: Row): Decision {
  const { id, eventId, recipientId, channel, sender, state, reason, payloadHash, recordedAt } = row;
  return { id, eventId, recipientId, channel, sender, state, reason, payloadHash, recordedAt: iso(recordedAt) };
}

async function contentOf({ templates }: Services, tx: Transaction, id: number) {
  const [stored] = await tx.query<{ payload: string | null; payloadHash: Buffer | null }>(READ_PAYLOAD, [id]);
  return stored && readContent(tx, templates, stored);
}

export function matchMessages(services: Services, { messages, content }: MatchRequest): Promise<Match[]> {
  // The last spelling is the normalised one, where the address is usable.
  const hashes = messages.map(({ address }) => (address ? addressHashes(address, services.config).at(-1) : undefined));
  const eventIds = messages.map(({ eventId }) => eventId);
  return services.db.transaction(
    async (tx) => {
      const events = await tx.query<{ id: string; unexpanded: boolean }>(READ_EVENTS, [eventIds]);
      const unexpanded = new Map(events.map((event) => [event.id, event.unexpanded]));
      const candidates = messages.map((): Candidate[] => []);
      const columns = [messages.map(({ channel }) => channel), messages.map(({ recipientId }) => recipientId)];
      for (const row of await tx.query<Candidate>(READ_CANDIDATES, [eventIds, ...columns, hashes])) {
        candidates[row.n - 1]?.push(row);
      }
      const matches: Match[] = [];
      for (const [index, all] of candidates.entries()) {
        const [hash, waiting] = [hashes[index], unexpanded.get(eventIds[index] as string)];
        const addressed = all.filter(({ addressHash }) => hash && addressHash?.equals(hash));
        const [task, rival] = addressed.length > 0 ? addressed : all;
        if (waiting === undefined) matches.push({ status: "not_recorded" });
        else if (!task || rival) {
          const missing = !task || (hash && addressed.length === 0);
          matches.push({ status: waiting ? "unexpanded" : missing ? "no_task" : "ambiguous" });
        } else {
          matches.push({
            status: "matched",
            decision: decisionOf(task),
            otherAddress: (hash && addressed.length === 0 && task.address) || undefined,
            content: content ? await contentOf(services, tx, task.id) : undefined,
          });
        }
      }
      return matches;
    },
    { snapshot: true, byIndex: true },
  );
}

/** A page looks at `limit` tasks, and may keep none of them. */
export async function listShadowed(
  { db }: Services,
  query: ShadowedQuery & { limit: number },
): Promise<Page<Decision>> {
  const { cursor, limit, channel, since, until, type } = query;
  const parameters = [idBefore(cursor), limit, channel, new Date(since), new Date(until), type];
  const rows = await db.transaction((tx) => tx.query<Row & { wanted: boolean }>(READ_SHADOWED, parameters), {
    byIndex: true,
  });
  return {
    items: rows.filter(({ wanted }) => wanted).map(decisionOf),
    nextCursor: rows.length === limit ? String(rows.at(-1)?.id) : null,
  };
}
