// How a task's attempts are stored. They are written at every transition, and their fields' names would double them.
import type { Attempt } from "../model/task.js";

/** What few attempts have. */
type Rarities = Pick<Attempt, "replyTo" | "stream" | "class" | "leaseEndedAt" | "emptyLookUps" | "crashed">;

/** Places are never reused, and SQL reads those that `ATTEMPT_PLACE` names. Later times count from `startedAt`. */
export type StoredAttempt = [
  id: string,
  provider: string,
  worker: string,
  from: string,
  startedAt: number,
  status: Attempt["status"],
  reason: Attempt["reason"],
  providerId: string | null,
  acceptedAfter: number | null,
  lastReportAfter: number | null,
  reports: string[] | null,
  checks: number | null,
  rarities: Rarities | null,
];

export const ATTEMPT_PLACE = { id: 0, worker: 2, startedAt: 4, checks: 11 } as const;

export function toStored(attempt: Attempt): StoredAttempt {
  const { startedAt, acceptedAt, lastReportAt, replyTo, stream, leaseEndedAt, emptyLookUps, crashed } = attempt;
  const hasRarities = (replyTo ?? stream ?? attempt.class ?? leaseEndedAt ?? emptyLookUps ?? crashed) !== undefined;
  return [
    attempt.id,
    attempt.provider,
    attempt.worker,
    attempt.from,
    startedAt,
    attempt.status,
    attempt.reason,
    attempt.providerId ?? null,
    acceptedAt === undefined ? null : acceptedAt - startedAt,
    lastReportAt === undefined ? null : lastReportAt - startedAt,
    attempt.reports ?? null,
    attempt.checks ?? null,
    hasRarities ? { replyTo, stream, class: attempt.class, leaseEndedAt, emptyLookUps, crashed } : null,
  ];
}

export function fromStored(stored: StoredAttempt): Attempt {
  const [id, provider, worker, from, startedAt, status, reason, providerId, accepted, reported, reports, checks, rare] =
    stored;
  return {
    id,
    provider,
    worker,
    from,
    replyTo: rare?.replyTo,
    stream: rare?.stream,
    startedAt,
    status,
    reason,
    class: rare?.class,
    providerId: providerId ?? undefined,
    acceptedAt: accepted === null ? undefined : startedAt + accepted,
    lastReportAt: reported === null ? undefined : startedAt + reported,
    reports: reports ?? undefined,
    leaseEndedAt: rare?.leaseEndedAt,
    checks: checks ?? undefined,
    emptyLookUps: rare?.emptyLookUps,
    crashed: rare?.crashed,
  } satisfies Record<keyof Attempt, unknown>;
}
