import type { Channel, Queue, State } from "./api";

export type Tone = "good" | "busy" | "warn" | "bad" | "quiet";

/** Lists and bars show the states in this order. */
export const STATES: Record<State, { label: string; tone: Tone }> = {
  delivered: { label: "Delivered", tone: "good" },
  handed_off: { label: "Handed off", tone: "good" },
  accepted: { label: "Accepted", tone: "busy" },
  in_flight: { label: "In flight", tone: "busy" },
  queued: { label: "Queued", tone: "busy" },
  retry_wait: { label: "Waiting to retry", tone: "warn" },
  uncertain: { label: "Uncertain", tone: "warn" },
  unconfirmed: { label: "Unconfirmed", tone: "warn" },
  failed_terminal: { label: "Failed", tone: "bad" },
  skipped_preference: { label: "Skipped: preference", tone: "quiet" },
  skipped_suppression: { label: "Skipped: suppressed", tone: "quiet" },
  skipped_no_address: { label: "Skipped: no address", tone: "quiet" },
  skipped_policy: { label: "Skipped: policy", tone: "quiet" },
  shadowed: { label: "Shadowed", tone: "quiet" },
  cancelled: { label: "Cancelled", tone: "quiet" },
};
export const STATE_ORDER = Object.keys(STATES) as State[];

export const CHANNELS: Record<Channel, string> = { email: "Email", sms: "SMS" };
export const CHANNEL_ORDER = Object.keys(CHANNELS) as Channel[];

const NUMBER = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const SMALL_NUMBER = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });
const PERCENT = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 2 });
const MOMENT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "long" });

/** A value below 1 keeps two significant digits, so that it never shows as 0. */
export function number(value: number): string {
  return (Math.abs(value) < 1 ? SMALL_NUMBER : NUMBER).format(value);
}

/** Rounds down, so that 100% means all. 0% means none. */
export function percent(share: number): string {
  if (share > 0 && share < 0.0001) return "under 0.01%";
  return PERCENT.format(Math.floor(share * 10_000 + 1e-9) / 10_000);
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${number(count)} ${count === 1 ? one : many}`;
}

export function sum(values: (number | undefined)[]): number {
  return values.reduce<number>((total, value) => total + (value ?? 0), 0);
}

const UNITS = [
  ["d", 86_400],
  ["h", 3_600],
  ["m", 60],
  ["s", 1],
] as const;

/** A duration in its largest units, such as `4m 12s`. */
export function duration(seconds: number, units = 2): string {
  if (seconds < 1) return seconds > 0 ? `${Math.ceil(seconds * 1000)}ms` : "0s";
  const first = UNITS.findIndex(([, size]) => seconds >= size);
  let left = seconds;
  return UNITS.slice(first, first + units)
    .flatMap(([unit, size]) => {
      const whole = Math.floor(left / size);
      left -= whole * size;
      return whole > 0 ? [`${whole}${unit}`] : [];
    })
    .join(" ");
}

export function durationOfMs(ms: number): string {
  return duration(ms / 1000);
}

export function moment(at: string | number): string {
  return MOMENT.format(new Date(at));
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A snake_case code as words. */
export function words(code: string): string {
  return code === "api" ? "API" : sentence(code.replaceAll("_", " "));
}

/** How fast a queue moves, and when it will be empty, as far as that can be said. */
export function outlook({ stage, count, ratePerSecond, drainMs, oldestAgeMs, warnAfterMs }: Queue): string {
  // The rate is that of the last half minute, so it is still above zero just after a stop.
  if (drainMs === null) return "not moving";
  const rate = `${number(ratePerSecond)}/s`;
  if (count === 0) return rate;
  // Confirmations do not come in order, so the rate of the others says nothing of one that is overdue.
  if (stage === "confirm" && oldestAgeMs > warnAfterMs) return `${rate} · some are overdue`;
  return `${rate} · drains in ${durationOfMs(drainMs)}`;
}
