import { ALL_TENANTS, DEFAULT_TENANT } from "./db/database.js";
import { formatDuration } from "./duration.js";
import { REASONS, type Reason } from "./ledger/model/reasons.js";

export function amount(count: number, one: string, many: string = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export function figure(value: number): string {
  return value.toLocaleString("en", value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });
}

export function percent(share: number): string {
  return `${figure(share * 100)}%`;
}

export function ago(now: number, time: string): string {
  return `${formatDuration(now - Date.parse(time))} ago`;
}

export function inWords(reason: string): string {
  return `${REASONS[reason as Reason] ?? reason} (${reason})`;
}

/** Ids are the caller's text, and commands get pasted into a shell. */
export function command(words: string, ...values: (string | number)[]): string {
  const texts = values.map(String);
  const quoted = texts.map(shellWord);
  return ["counterfoil", words, ...(texts.some((text) => text.startsWith("-")) ? ["--"] : []), ...quoted].join(" ");
}

export function shellWord(text: string): string {
  return /^[\w@.:+/-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** A command for one tenant's data. The default tenant needs no flag, so a shop with one tenant never sees it. */
export function tenantCommand(tenant: string | undefined, words: string, ...values: (string | number)[]): string {
  if (tenant === undefined || tenant === DEFAULT_TENANT) return command(words, ...values);
  return command(`${words} --tenant ${tenant === ALL_TENANTS ? "'*'" : tenant}`, ...values);
}

/** Such as `2026-03-01 12:00:05 UTC (in 30s)`. */
export function when(now: number, at: number): string {
  const distance =
    Math.abs(at - now) < 1_000
      ? "now"
      : at > now
        ? `in ${formatDuration(at - now)}`
        : `${formatDuration(now - at)} ago`;
  return `${new Date(at).toISOString().slice(0, 19).replace("T", " ")} UTC (${distance})`;
}
