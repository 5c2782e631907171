// Decides whether a refusal is the sender's or the message's, from what else the provider has done with that sender.
import { hash } from "node:crypto";
import { type Attempt, currentRound } from "../../ledger/model/task.js";
import type { Provider } from "../../provider-state/providers.js";
import { holdSender, isSameSender, recordRefusals } from "../../provider-state/senders.js";
import { classAsMessagesOwn, wasTaken } from "../../providers/blame.js";
import type { Failure } from "../../providers/outcomes.js";
import type { Verdict } from "../../providers/verdict.js";
import type { Services } from "../../services.js";
import type { Leased } from "./lease.js";

const RECIPIENTS_TO_HOLD = 3;
/** Hex digits of an address's hash: enough to tell three recipients apart, and too few to identify one. */
const RECIPIENT_HASH_LENGTH = 4;

/** One message of a call, and what the provider said of it. */
export interface Answer extends Pick<Leased, "task" | "message"> {
  verdict: Verdict;
}

type Refused = Answer & { verdict: Failure };

export function attemptOf({ task }: Answer): Attempt {
  return task.attempts.at(-1) as Attempt;
}

export function mayBlameSender(answer: Answer): answer is Refused {
  const { verdict } = answer;
  return verdict.status === "failed" && (verdict.class === "sender" || verdict.class === "unknown");
}

/** When this message was first refused in the same way, if it has been before. */
function firstRefusedAt(answer: Refused): number | undefined {
  const latest = attemptOf(answer);
  const { code } = answer.verdict;
  return currentRound(answer.task).find(
    (attempt) =>
      (attempt.class === "unknown" || attempt.class === "sender") &&
      attempt.provider === latest.provider &&
      isSameSender(attempt, latest) &&
      (code === undefined || attempt.reports?.some((report) => report.endsWith(`:${code}`))),
  )?.lastReportAt;
}

function fingerprintOf({ message, verdict }: Refused): string {
  return hash("sha256", message.to.toLowerCase()).slice(0, RECIPIENT_HASH_LENGTH) + (verdict.code ?? verdict.reason);
}

function enoughAreAlike(fingerprints: string[]): boolean {
  const codes = [...new Set(fingerprints)].map((each) => each.slice(RECIPIENT_HASH_LENGTH));
  return codes.some((code) => codes.filter((other) => other === code).length >= RECIPIENTS_TO_HOLD);
}

/**
 * Takes one sender's answers from one call, in order. It holds the sender if they call for that, and replaces the
 * verdict of each unknown refusal whose cause has become clear.
 */
export async function judgeRefusals(
  services: Pick<Services, "db" | "log">,
  provider: Provider,
  answers: Answer[],
): Promise<void> {
  const refused = answers.filter(mayBlameSender);
  const certain = refused.find(({ verdict }) => verdict.class === "sender");
  const decisive = certain ?? refused.at(-1);
  if (!decisive) return;
  const sender = attemptOf(decisive);
  const { reason, code } = decisive.verdict;

  // A message counts only at its first refusal. Otherwise the retries of a few bad ones could get the sender held.
  const run = answers
    .slice(answers.findLastIndex(({ verdict }) => wasTaken(verdict)) + 1)
    .filter(mayBlameSender)
    .filter((answer) => firstRefusedAt(answer) === undefined);
  const record = certain
    ? undefined
    : await recordRefusals(services.db, provider, sender, {
        reason,
        code,
        refusals: [...new Set(run.map(fingerprintOf))],
      });
  const held = !record || record.held || enoughAreAlike(record.refusals);
  if (held && !record?.held) await holdSender(services, provider, sender, { reason, code });

  for (const answer of refused) {
    const { verdict } = answer;
    if (verdict.class !== "unknown") continue;
    if (held) answer.verdict = { ...verdict, class: "sender", reason: "sender_rejected" };
    // The provider has accepted another message since it first refused this one, so the fault is this message's.
    else if ((record.workedAt ?? 0) > (firstRefusedAt(answer) ?? Number.POSITIVE_INFINITY)) {
      answer.verdict = { ...verdict, class: classAsMessagesOwn(verdict) };
    }
  }
}
