import { iso } from "../../http/common/schemas.js";
import { listQueues, type QueueId, queueKey } from "../../monitoring/queues.js";
import { COARSE, FINE, type QueueSample, rateBetween, readSamples, type Sample } from "../../monitoring/samples.js";
import type { Stage } from "../../monitoring/schema.js";
import { highest, sum } from "../../monitoring/sums.js";
import { outcomeKey } from "../../monitoring/totals.js";
import type { Services } from "../../services.js";
import { DAY_MS, HOUR_MS } from "./evidence.js";
import type { Series, SeriesPoint, SeriesQuery } from "./schema.js";

function pointOf(queues: QueueId[], before: Sample, sample: Sample): SeriesPoint {
  const spanMs = sample.at - before.at;
  const stagePoint = (stage: Stage): SeriesPoint[Stage] => {
    const keys = queues.filter((queue) => queue.stage === stage).map(queueKey);
    const peak = (name: keyof QueueSample): number => highest(keys, (key) => sample.queues[key]?.[name] ?? 0);
    return {
      count: sum(keys, (key) => sample.queues[key]?.count ?? 0),
      oldestAgeMs: peak("oldestAgeMs"),
      p95AgeMs: peak("p95AgeMs"),
      lagMs: peak("lagMs"),
      ratePerSecond: sum(keys, (key) => rateBetween(before.queues[key]?.done, sample.queues[key]?.done, spanMs)),
    };
  };
  const keys = new Set(queues.flatMap(({ channel, lane }) => (channel ? outcomeKey(channel, lane) : [])));
  const rateOf = (name: "delivered" | "failed"): number =>
    sum([...keys], (key) => rateBetween(before.outcomes[key]?.[name], sample.outcomes[key]?.[name], spanMs));
  return {
    at: iso(sample.at),
    expand: stagePoint("expand"),
    dispatch: stagePoint("dispatch"),
    confirm: stagePoint("confirm"),
    deliveredPerSecond: rateOf("delivered"),
    failedPerSecond: rateOf("failed"),
  };
}

const SAMPLE_BEFORE = `
  select counterfoil.to_ms(max(slot)) as slot from counterfoil.samples
  where step_seconds = $1 and slot < counterfoil.from_ms($2)`;

export function readSeries(
  { db, config }: Pick<Services, "db" | "config">,
  { range, channel, lane }: SeriesQuery,
): Promise<Series> {
  const [resolution, spanMs] = range === "day" ? [COARSE, DAY_MS] : [FINE, HOUR_MS];
  const queues = listQueues(config).filter(
    (queue) => queue.lane === (lane ?? queue.lane) && (!channel || (queue.channel ?? channel) === channel),
  );
  return db.transaction(
    async (tx) => {
      const from = tx.now - spanMs;
      // The first point's rates need the sample before it.
      const [before] = await tx.query<{ slot: number | null }>(SAMPLE_BEFORE, [resolution.stepSeconds, from]);
      const samples = await readSamples(tx, resolution, before?.slot ?? from);
      const points = samples.slice(1).map((sample, index) => pointOf(queues, samples[index] as Sample, sample));
      return { from: iso(from), to: iso(tx.now), stepMs: resolution.stepSeconds * 1_000, points };
    },
    { snapshot: true, byIndex: true },
  );
}
