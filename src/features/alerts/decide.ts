// When a finding is announced to a destination, and when its end is. The rules are pure.
import { SEVERITIES, type Severity } from "../doctor/schema.js";
import type { AlertContent, AlertMessage } from "./message.js";

const FLAP_MEMORY_MS = 3_600_000;
const MAX_DOUBLINGS = 6;

/** One finding, as one destination knows it. */
export interface Alert {
  id: string;
  startedAt: number;
  /** What was last announced. Null until then. */
  content: AlertContent | null;
  /** Since when the checks have not found it. */
  absentSince: number | null;
  endedAt: number | null;
  /** How many times in a row it came back within an hour of its end. */
  returns: number;
}

/** What the latest check says of a finding. */
export interface Observation {
  severity: Severity;
  /** Left out for a symptom that is folded under its cause. It has not ended, but only the cause is announced. */
  content?: AlertContent;
}

export interface Rules {
  now: number;
  minSeverity: Severity;
  alertAfter: number;
  resolveAfter: number;
  isSilenced(code: string): boolean;
  newId(): string;
}

export interface Decision {
  /** Undefined once there is nothing to remember. */
  alert: Alert | undefined;
  announce?: { kind: AlertMessage["kind"]; content: AlertContent };
}

function isAtLeast(severity: Severity, least: Severity): boolean {
  return SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(least);
}

function whilePresent(known: Alert | undefined, content: AlertContent | undefined, rules: Rules): Decision {
  const { now } = rules;
  const isOpen = known !== undefined && known.endedAt === null;
  if (!isOpen && !content) return { alert: known };
  const returns = known ? known.returns + 1 : 0;
  const alert: Alert = isOpen
    ? { ...known, absentSince: null }
    : { id: rules.newId(), startedAt: now, content: null, absentSince: null, endedAt: null, returns };
  if (!content || rules.isSilenced(content.code) || now - alert.startedAt < rules.alertAfter) return { alert };
  // Only a severity worse than the last one announced is sent, so a finding that swings between two is announced at
  // most twice.
  if (alert.content && isAtLeast(alert.content.severity, content.severity)) return { alert };
  return { alert: { ...alert, content }, announce: { kind: alert.content ? "escalated" : "triggered", content } };
}

function whileAbsent(known: Alert, milder: Observation | undefined, { now, resolveAfter }: Rules): Decision {
  if (known.endedAt !== null) return { alert: now - known.endedAt < FLAP_MEMORY_MS ? known : undefined };
  const alert = { ...known, absentSince: known.absentSince ?? now };
  // Each return doubles the wait, so a finding that comes and goes soon becomes one alert that stays open.
  const waitMs = resolveAfter * 2 ** (alert.content ? Math.min(alert.returns, MAX_DOUBLINGS) : 0);
  if (now - alert.absentSince < waitMs) return { alert };
  // A return that was too brief to be announced does not count as one.
  if (!alert.content)
    return { alert: alert.returns > 0 ? { ...alert, endedAt: now, returns: alert.returns - 1 } : undefined };
  const evidence = milder ? [`It is still there, as a ${milder.severity}`] : [];
  return {
    alert: { ...alert, endedAt: now },
    announce: { kind: "resolved", content: { ...alert.content, evidence } },
  };
}

/** A silence holds back new alerts and escalations. A resolution is always announced, so that no page is left open. */
export function decideAlert(known: Alert | undefined, observation: Observation | undefined, rules: Rules): Decision {
  if (observation && isAtLeast(observation.severity, rules.minSeverity))
    return whilePresent(known, observation.content, rules);
  return known ? whileAbsent(known, observation, rules) : { alert: undefined };
}
