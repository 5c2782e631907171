// Compares the findings with what each destination has been told, and queues the difference.
import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Config } from "../../config/config.js";
import type { Services } from "../../services.js";
import { sha256 } from "../../sha256.js";
import { SnapshotBlocked } from "../doctor/blocked.js";
import type { Finding } from "../doctor/schema.js";
import { type Alert, decideAlert, type Observation, type Rules } from "./decide.js";
import type { Destination } from "./destination.js";
import { register } from "./health.js";
import { contentOf, messageOf } from "./message.js";
import { queueMessage } from "./outbox.js";
import { isSilenced, readSilences } from "./silences.js";

export interface Observations {
  byKey: Map<string, Observation>;
  /** False when the checks failed. A finding that is missing from `byKey` may then still be open. */
  isComplete: boolean;
}

const READ = "select key, state from counterfoil.alerts where destination = $1";
const FORGET = "delete from counterfoil.alerts where destination = $1 and key = $2";
const STORE = `
  insert into counterfoil.alerts values ($1, $2, $3::text::jsonb)
  on conflict (destination, key) do update set state = excluded.state`;

const keyOf = (id: string): string => sha256(id).toString("hex", 0, 16);

/**
 * Leaves out the finding that `destination` itself is failing, since that alert could reach it only after it had
 * recovered.
 */
export function observationsOf(config: Config, findings: Finding[], destination?: string): Observations {
  const byKey = new Map<string, Observation>();
  // The worst come last here, so that of two findings with one id the worse is kept.
  for (const finding of findings.toReversed()) {
    if (finding.id === `alerts_failing:${destination}`) continue;
    for (const { id, severity } of finding.symptoms) byKey.set(keyOf(id), { severity });
    byKey.set(keyOf(finding.id), { severity: finding.severity, content: contentOf(config, finding) });
  }
  return { byKey, isComplete: true };
}

/** The alert for checks that could not run: the lock that blocked them if there was one, or else `checks_failing`. */
export function checksFailing(config: Config, error: Error): Observations {
  if (error instanceof SnapshotBlocked) return { ...observationsOf(config, [error.finding]), isComplete: false };
  const content = contentOf(config, {
    code: "checks_failing",
    severity: "critical",
    cause: "The pipeline cannot be checked, so other trouble would go unannounced",
    evidence: [error.message],
    advice:
      "The database answers, but the checks fail. Look there for a lock or for overload, and in the workers' logs.",
    command: "counterfoil doctor",
  });
  return { byKey: new Map([[keyOf(content.code), { severity: content.severity, content }]]), isComplete: false };
}

/** An alert's new state and its message are committed in one transaction, so each change is announced once. */
export function announce(
  { db, config }: Pick<Services, "db" | "config">,
  destination: Destination,
  { byKey, isComplete }: Observations,
): Promise<void> {
  const { name, settings } = destination;
  const { alertAfter, resolveAfter } = config.monitoring;
  return db.transaction(async (tx) => {
    await register(tx, destination);
    const silences = await readSilences(tx);
    const rows = await tx.query<{ key: string; state: Alert }>(READ, [name]);
    const known = new Map(rows.map(({ key, state }) => [key, state]));
    const rules: Rules = {
      now: tx.now,
      minSeverity: settings.minSeverity,
      alertAfter,
      resolveAfter,
      isSilenced: (code) => isSilenced(silences, code, tx.now),
      newId: randomUUID,
    };
    for (const key of new Set([...byKey.keys(), ...(isComplete ? known.keys() : [])])) {
      const { alert, announce: news } = decideAlert(known.get(key), byKey.get(key), rules);
      if (isDeepStrictEqual(alert, known.get(key))) continue;
      await (alert ? tx.query(STORE, [name, key, JSON.stringify(alert)]) : tx.query(FORGET, [name, key]));
      if (alert && news) {
        await queueMessage(tx, name, key, messageOf(config, news.kind, { ...alert, content: news.content }, tx.now));
      }
    }
  });
}
