import { DateTime, FixedOffsetZone, Info } from "luxon";
import { refuse } from "./problems.js";

export type DateOrder = "dmy" | "mdy" | "ymd";

type Day = { year: number; month: number; day: number };

/** A time as written. `days` has one entry for each order that gives a real date: 01/02/2026 has two. */
export interface WrittenTime {
  days: Partial<Record<DateOrder | "plain", Day>>;
  clock?: { hour: number; minute: number; second: number; millisecond: number };
  offsetMinutes?: number;
}

const MONTHS = Info.months("long", { locale: "en" }).map((name) => name.toLowerCase());
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /;
const CLOCK =
  /(?:t|,? (?:at )?)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?(?:([ap])\.?m\.?)? ?(z|utc|gmt)?(?:([+-])(\d\d?)(?::?([0-5]\d))?)?$/;

export function parseTime(text: string): WrittenTime | undefined {
  if (text.length > 60) return undefined;
  const unix = /^\d{10}(\d{3})?$/.exec(text);
  if (unix) return parseTime(new Date(Number(text) * (unix[1] ? 1 : 1000)).toISOString());

  const plain = text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").replace(WEEKDAY, "");
  const time = CLOCK.exec(plain);
  const days = parseDays(time ? plain.slice(0, time.index) : plain);
  if (Object.keys(days).length === 0) return undefined;
  if (!time) return { days };

  const [, hours, minutes, seconds = "0", fraction = "", half, utc, sign, offsetHours, offsetMinutes = "0"] = time;
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) > 59) return undefined;
  if (Number(offsetHours) > 14) return undefined;
  const clock = {
    hour: half ? (Number(hours) % 12) + (half === "p" ? 12 : 0) : Number(hours),
    minute: Number(minutes),
    second: Number(seconds),
    millisecond: Number(fraction.slice(0, 3).padEnd(3, "0")),
  };
  if (!sign) return { days, clock, offsetMinutes: utc ? 0 : undefined };
  return { days, clock, offsetMinutes: Number(`${sign}1`) * (Number(offsetHours) * 60 + Number(offsetMinutes)) };
}

/** The day, when every order that fits gives the same one. */
export function onlyDay({ days }: WrittenTime): Day | undefined {
  const [first, ...others] = Object.values(days);
  const same = (other: Day) => other.year === first?.year && other.month === first.month && other.day === first.day;
  return others.every(same) ? first : undefined;
}

/** RFC 3339 in UTC, so that one instant is one event however the file spells it. */
export function toInstant(written: WrittenTime, day: Day, timeZone: string): string {
  const zone = written.offsetMinutes === undefined ? timeZone : FixedOffsetZone.instance(written.offsetMinutes);
  // Noon keeps the date the same for readers in other zones.
  const clock = written.clock ?? { hour: 12, minute: 0 };
  const time = DateTime.fromObject({ ...day, ...clock }, { zone });
  if (time.hour !== clock.hour || time.minute !== clock.minute) {
    refuse(`does not exist in ${timeZone}, where the clocks went forward; add its offset`);
  }
  if (time.getPossibleOffsets().length > 1) {
    refuse(`happened twice in ${timeZone}, where the clocks went back; add its offset`);
  }
  return time.toJSDate().toISOString().replace(".000Z", "Z");
}

function parseDays(text: string): WrittenTime["days"] {
  const parts = text
    .replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3")
    .replace(/(\d)(st|nd|rd|th)\b/, "$1")
    .split(/[-/., 年月日]+/)
    .filter(Boolean);
  if (parts.length !== 3) return {};
  const [a = "", b = "", c = ""] = parts;
  let readings: [DateOrder | "plain", Day | undefined][];
  if (/^\d{4}$/.test(a)) readings = [["plain", dayOf(a, b, c)]];
  else if (/^[a-z]/.test(a)) readings = [["plain", dayOf(c, a, b)]];
  else if (/^[a-z]/.test(b)) readings = [["plain", dayOf(c, b, a)]];
  else {
    readings = [
      ["dmy", dayOf(c, b, a)],
      ["mdy", dayOf(c, a, b)],
      ["ymd", dayOf(a, b, c)],
    ];
  }
  return Object.fromEntries(readings.filter(([, day]) => day));
}

function dayOf(years: string, months: string, days: string): Day | undefined {
  if (!/^(\d\d|19[7-9]\d|2\d{3})$/.test(years) || !/^\d\d?$/.test(days)) return undefined;
  const year = Number(years) + (years.length === 2 ? 2000 : 0);
  const month = months.length > 2 ? MONTHS.findIndex((name) => name.startsWith(months)) + 1 : Number(months);
  const day = Number(days);
  return new Date(Date.UTC(year, month - 1, day)).getUTCMonth() === month - 1 ? { year, month, day } : undefined;
}
