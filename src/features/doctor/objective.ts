import { type Config, configuredChannels } from "../../config/config.js";
import type { Transaction } from "../../db/database.js";
import { parseDuration } from "../../duration.js";
import { channelPolicy } from "../../ledger/model/context.js";
import { LANES } from "../../ledger/model/states.js";
import { sum } from "../../monitoring/sums.js";
import { type Attainment, OBJECTIVE_PERIODS, type Objective } from "./schema.js";

interface Band {
  channel: string;
  lane: string;
  /** 0 for the shortest period; each further band is what the next period adds. */
  band: number;
  eligible: number;
  good: number;
  handedOff: number;
}

// Work counts from the end of its window, closed or not, so a pipeline that finishes nothing burns fastest.
// An unexpanded recipient counts against every channel. $4 holds the periods, longest first, as negative offsets.
const READ_BANDS = `
  with buckets as materialized (
    select date_part('epoch', due_at) * 1000 as due_ms, channel, lane, eligible, good, handed_off
    from counterfoil.live_objective
    where due_at > counterfoil.from_ms($5) and due_at <= counterfoil.now() and eligible | good <> 0)
  select goal.channel, goal.lane, band.* from unnest($1::text[], $2::text[], $3::float8[]) as goal (channel, lane, ended),
    lateral (
      select cardinality($4::float8[]) - width_bucket(due_ms - ended, $4::float8[]) as band,
        sum(eligible) as eligible, sum(good) as good, sum(handed_off) as "handedOff"
      from buckets where channel in (goal.channel, '') and lane = goal.lane and due_ms <= ended group by 1) band`;

/** A bucket covers one second from its time. It counts only when the window has ended for all of that second. */
const BUCKET_MS = 1_000;

function attainmentOf(bands: Band[], target: number): Attainment {
  const eligible = sum(bands, (band) => band.eligible);
  const good = sum(bands, (band) => band.good);
  const ratio = eligible > 0 ? good / eligible : null;
  const handedOff = sum(bands, (band) => band.handedOff);
  return { eligible, good, handedOff, ratio, burnRate: ratio === null ? 0 : (1 - ratio) / (1 - target) };
}

export async function readObjectives(tx: Transaction, config: Config): Promise<Objective[]> {
  const { target } = config.slo;
  const goals = configuredChannels(config).flatMap((channel) =>
    LANES.map((lane) => ({ channel, lane, windowMs: channelPolicy(config, channel).windowMs[lane], target })),
  );
  const ended = goals.map(({ windowMs }) => tx.now - windowMs - BUCKET_MS);
  const offsets = OBJECTIVE_PERIODS.map((period) => -(parseDuration(period) as number)).reverse();
  const bands = await tx.query<Band>(READ_BANDS, [
    goals.map(({ channel }) => channel),
    goals.map(({ lane }) => lane),
    ended,
    offsets,
    Math.min(...ended) + Math.min(...offsets),
  ]);
  return goals.map((goal) => {
    const own = bands.filter(({ channel, lane }) => channel === goal.channel && lane === goal.lane);
    const within = (index: number): Band[] => own.filter(({ band }) => band <= index);
    const periods = OBJECTIVE_PERIODS.map((period, index) => [period, attainmentOf(within(index), target)]);
    return { ...goal, periods: Object.fromEntries(periods) };
  });
}
