// What Counterfoil decided, for comparison with an old sender's log.

import type { Transaction } from "../../db/database.js";
import { idBefore, iso, type Page } from "../../http/common/schemas.js";
import { type DecisionRow, readCandidates, readShadowed, readUnexpanded } from "../../ledger/store/decisions.js";
import { readPayload } from "../../ledger/store/task-rows.js";
import type { Services } from "../../services.js";
import { readContent } from "../../templates/payload.js";
import { addressHashes } from "../tasks/list.js";
import type { Decision, Match, MatchRequest, ShadowedQuery } from "./schema.js";

function decisionOf(row: DecisionRow): Decision {
  const { id, eventId, recipientId, channel, sender, state, reason, payloadHash, recordedAt } = row;
  return { id, eventId, recipientId, channel, sender, state, reason, payloadHash, recordedAt: iso(recordedAt) };
}

async function contentOf(
  { templates }: Pick<Services, "templates">,
  tx: Transaction,
  id: number,
): ReturnType<typeof readContent> {
  const stored = await readPayload(tx, id);
  return stored && readContent(tx, templates, stored);
}

export function matchMessages(
  services: Pick<Services, "db" | "config" | "templates">,
  { messages, content }: MatchRequest,
): Promise<Match[]> {
  // The last spelling is the normalised one, where the address is usable.
  const hashes = messages.map(({ address }) => (address ? addressHashes(address, services.config).at(-1) : undefined));
  const eventIds = messages.map(({ eventId }) => eventId);
  return services.db.transaction(
    async (tx) => {
      const unexpanded = await readUnexpanded(tx, eventIds);
      const candidates = await readCandidates(
        tx,
        messages.map((message, index) => ({ ...message, addressHash: hashes[index] })),
      );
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
  { db }: Pick<Services, "db">,
  query: ShadowedQuery & { limit: number },
): Promise<Page<Decision>> {
  const { cursor, limit } = query;
  const rows = await db.transaction((tx) => readShadowed(tx, query, idBefore(cursor), limit), { byIndex: true });
  return {
    items: rows.filter(({ wanted }) => wanted).map(decisionOf),
    nextCursor: rows.length === limit ? String(rows.at(-1)?.id) : null,
  };
}
