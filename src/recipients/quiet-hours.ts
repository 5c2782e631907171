import { LRUCache } from "lru-cache";
import { IANAZone } from "luxon";

/** Local times as `HH:MM`. Quiet starts at `from` and ends at `to`, past midnight if need be. */
export interface QuietHours {
  from: string;
  to: string;
}

const MINUTE_MS = 60_000;
const DAY_MINUTES = 24 * 60;
const CACHE_SIZE = 5000;

// Asking the time zone database is slow, and a large audience asks the same few questions.
const knownZones = new LRUCache<string, boolean>({ max: CACHE_SIZE, memoMethod: (name) => IANAZone.isValidZone(name) });
// The answer is wrapped in an object because the cache cannot hold undefined, which is the usual answer.
const quietEnds = new LRUCache<string, { until: number | undefined }>({ max: CACHE_SIZE });

export function isTimeZone(name: string): boolean {
  // Newer versions of Node also take offsets such as +01:00, which know nothing of daylight saving.
  if (!/^[a-z][\w/+-]{0,63}$/i.test(name)) return false;
  return knownZones.memo(name);
}

/** The first instant at which the local clock is outside quiet hours, or undefined when it is outside them now. */
export function quietUntil(nowMs: number, timeZone: string, hours: QuietHours): number | undefined {
  const minute = Math.floor(nowMs / MINUTE_MS);
  const key = `${timeZone} ${hours.from} ${hours.to} ${minute}`;
  const known = quietEnds.get(key);
  if (known) return known.until;

  if (!isTimeZone(timeZone)) throw new RangeError("The time zone is not an IANA name such as Europe/London");
  // Luxon keeps every spelling of a zone for ever.
  const zone = IANAZone.create(timeZone.toLowerCase());
  const end = firstWakingMinute(minute, zone, minuteOfDay(hours.from), minuteOfDay(hours.to));
  const until = end === minute ? undefined : end * MINUTE_MS;
  quietEnds.set(key, { until });
  return until;
}

function firstWakingMinute(start: number, zone: IANAZone, from: number, to: number): number {
  const offsetAt = (minute: number): number => zone.offset(minute * MINUTE_MS);
  const offset = offsetAt(start);
  if (wrap(start + offset - from) >= wrap(to - from)) return start;
  let end = start + wrap(to - start - offset);
  if (offsetAt(end) === offset) return end;

  // The clocks change on the way: find that minute, and read the clock again there.
  for (let before = start; end - before > 1; ) {
    const middle = Math.floor((before + end) / 2);
    if (offsetAt(middle) === offset) before = middle;
    else end = middle;
  }
  return firstWakingMinute(end, zone, from, to);
}

function minuteOfDay(time: string): number {
  const match = /^([01]?\d|2[0-3]):([0-5]\d)$/.exec(time);
  if (!match) throw new RangeError(`Quiet hours need a time such as 21:00, not ${JSON.stringify(time)}`);
  return Number(match[1]) * 60 + Number(match[2]);
}

function wrap(minutes: number): number {
  return ((minutes % DAY_MINUTES) + DAY_MINUTES) % DAY_MINUTES;
}
