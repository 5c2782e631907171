import type { Database } from "../../db/database.js";
import { iso } from "../../http/common/schemas.js";
import { areOutcomesBehind } from "../../ledger/store/outcome-checks.js";
import { CHANNELS, type Channel } from "../../providers/adapter.js";
import { invalid } from "../../refused.js";
import { BOUNCE_LIMIT, COMPLAINT_LIMIT, COMPLAINT_TARGET } from "../doctor/reputation.js";
import { countByKey, countByTime, latestPeriod, leadingKeys, STEP_MS } from "./counts.js";
import { addUp, figuresOf, NO_EMAILS, without } from "./figures.js";
import type { Deliverability, DeliverabilityQuery, OutcomesQuery, RecentOutcomes } from "./schema.js";

const PERIODS = { day: ["hour", 24], week: ["day", 7], month: ["day", 30] } as const;
const ROWS_OF_EACH_KIND = 25;
const HOURS_KEPT = 48;

export function readDeliverability(
  db: Database,
  { range, by, key: typed }: DeliverabilityQuery & Required<Pick<DeliverabilityQuery, "range" | "by">>,
): Promise<Deliverability> {
  const key = by === "domain" || by === "sender" ? typed?.toLowerCase() : typed;
  const domainOf = (name: string | undefined): string | undefined => (by === "domain" ? name : undefined);
  return db.transaction(
    async (tx) => {
      const [step, length] = PERIODS[range];
      const period = latestPeriod(tx.now, step, length);
      const counted = await countByTime(tx, key ? by : "channel", period, key ?? "email");
      const keys = key
        ? [key]
        : [
            ...(await leadingKeys(tx, by, period, "sent", ROWS_OF_EACH_KIND)),
            ...(await leadingKeys(tx, by, period, "troubled", ROWS_OF_EACH_KIND)),
          ];
      const rows = await countByKey(tx, by, period, [...new Set(keys)]);
      const total = addUp(counted);
      return {
        from: iso(period.starts[0] as number),
        to: iso(tx.now),
        stepMs: STEP_MS[step],
        catchingUp: await areOutcomesBehind(tx),
        thresholds: { complaintTarget: COMPLAINT_TARGET, complaintLimit: COMPLAINT_LIMIT, bounceLimit: BOUNCE_LIMIT },
        total: figuresOf(total, domainOf(key)),
        points: period.starts.map((at) => ({
          ...figuresOf(counted.find((row) => row.at === at) ?? NO_EMAILS, domainOf(key)),
          at: iso(at),
        })),
        rows: rows.map((row) => ({ ...figuresOf(row, domainOf(row.key)), key: row.key })),
        others: without(total, addUp(rows)),
      };
    },
    { snapshot: true, byIndex: true },
  );
}

export function readRecentOutcomes(db: Database, query: OutcomesQuery): Promise<RecentOutcomes> {
  return db.transaction(
    async (tx) => {
      const asked = query.since ? Date.parse(query.since) : tx.now - (tx.now % STEP_MS.day);
      if (asked < tx.now - HOURS_KEPT * STEP_MS.hour) throw invalid("since", `must be within ${HOURS_KEPT} hours`);
      const starts = latestPeriod(tx.now, "hour", HOURS_KEPT + 1).starts.filter((at) => at >= asked);
      const rows = await countByKey(tx, "channel", { step: "hour", starts }, CHANNELS);
      return {
        since: iso(Math.ceil(asked / STEP_MS.hour) * STEP_MS.hour),
        catchingUp: await areOutcomesBehind(tx),
        channels: rows
          .map(({ key, delivered, handedOff, unconfirmed, failed, skipped }) => {
            return { channel: key as Channel, delivered, handedOff, unconfirmed, failed, skipped };
          })
          .sort((a, b) => a.channel.localeCompare(b.channel)),
      };
    },
    { snapshot: true, byIndex: true },
  );
}
