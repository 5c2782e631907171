import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import type { Config } from "../../config/config.js";
import { iso } from "../../http/common/schemas.js";
import type { Finding, Severity } from "../doctor/schema.js";
import { redactor } from "./redact.js";

/** What an alert says. No text in it has an address or a secret. */
export interface AlertContent {
  code: string;
  severity: Severity;
  cause: string;
  evidence: string[];
  advice: string;
  command: string;
}

export interface AlertMessage extends AlertContent {
  /** The same for every try of this message. */
  messageId: string;
  /** The same for every message from an alert's beginning to its end. */
  alertId: string;
  kind: "triggered" | "escalated" | "resolved";
  at: string;
  startedAt: string;
  /** Which installation it comes from. */
  source: string;
  link: string;
}

const MAX_TEXT = 500;
const MAX_EVIDENCE_LINES = 10;
const DOCTOR = "counterfoil doctor";

/** Cuts between characters, since half of one is not valid JSON to every receiver. */
export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/\p{Surrogate}$/u, "")}…`;
}

/** Removes what is private before it shortens, since half of an address would no longer be recognised. */
export function contentOf(config: Config, finding: AlertContent & Partial<Pick<Finding, "symptoms">>): AlertContent {
  const redact = redactor(config);
  const clean = (text: string): string => shorten(redact(text), MAX_TEXT).replaceAll("\0", "").toWellFormed();
  const symptoms = (finding.symptoms ?? []).map(({ cause }) => `As a result: ${cause}`);
  return {
    code: finding.code,
    severity: finding.severity,
    cause: clean(finding.cause),
    evidence: [...finding.evidence, ...symptoms].slice(0, MAX_EVIDENCE_LINES).map(clean),
    advice: clean(finding.advice),
    // A command with a part removed would not work, so the alert gives the one that prints it whole.
    command: clean(finding.command) === finding.command ? finding.command : DOCTOR,
  };
}

/** The console's first screen, which lists the findings. */
function consoleUrl({ http }: Config): URL {
  const listening = ["0.0.0.0", "::"].includes(http.host) ? hostname() : http.host;
  const host = listening.includes(":") ? `[${listening}]` : listening;
  const url = new URL(`${http.consoleUrl ?? http.publicUrl ?? `http://${host}:${http.port}`}/`);
  return new URL(url.pathname, url.origin);
}

export function messageOf(
  config: Config,
  kind: AlertMessage["kind"],
  alert: { id: string; startedAt: number; content: AlertContent },
  now: number,
): AlertMessage {
  const { href: link, host } = consoleUrl(config);
  return {
    ...alert.content,
    messageId: randomUUID(),
    alertId: alert.id,
    kind,
    at: iso(now),
    startedAt: iso(alert.startedAt),
    source: config.brand.name ? `${shorten(config.brand.name, 100)} (${host})` : host,
    link,
  };
}
