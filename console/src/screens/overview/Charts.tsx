import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Gauge } from "lucide-react";
import { type ReactElement, useState } from "react";
import { CartesianGrid, Legend, Line, LineChart, Tooltip, XAxis, YAxis } from "recharts";
import { api, type Queue, type Series } from "../../lib/api";
import { durationOfMs, moment, number } from "../../lib/format";
import { STAGE_NAMES } from "../../lib/pipeline";
import { Segments } from "../../ui/fields";
import { Card } from "../../ui/Page";
import { Empty, Loaded } from "../../ui/states";

const REFRESH_MS = 10_000;
const COLOURS = { expand: "var(--amber)", dispatch: "var(--violet)", confirm: "var(--teal)" };
const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

interface ChartProps {
  title: string;
  series: Series;
  measure: "ratePerSecond" | "oldestAgeMs";
  format: (value: number) => string;
}

function Chart({ title, series, measure, format }: ChartProps): ReactElement {
  const stages = Object.keys(COLOURS) as Queue["stage"][];
  const points = series.points.flatMap((point, index) => {
    const at = Date.parse(point.at);
    const values = { at, ...Object.fromEntries(stages.map((stage) => [stage, point[stage][measure]])) };
    // No process was running, so the line must not join the two sides.
    const afterGap = at - Date.parse(series.points[index - 1]?.at ?? point.at) > series.stepMs * 6;
    return afterGap ? [{ at: at - 1 }, values] : [values];
  });
  const axis = { tick: { fill: "var(--muted)", fontSize: 11 }, tickLine: false, axisLine: false };
  return (
    <figure>
      <figcaption>{title}</figcaption>
      <LineChart responsive data={points} className="chart" aria-label={title} margin={{ top: 12, right: 16 }}>
        <CartesianGrid vertical={false} stroke="var(--line)" />
        <XAxis
          {...axis}
          dataKey="at"
          type="number"
          scale="time"
          domain={["dataMin", "dataMax"]}
          minTickGap={70}
          tickFormatter={(at) => CLOCK.format(at)}
        />
        <YAxis {...axis} width={56} tickFormatter={format} />
        <Tooltip
          wrapperClassName="chart-tip"
          labelFormatter={(at) => moment(Number(at))}
          formatter={(value) => format(Number(value))}
          itemSorter={() => 0}
        />
        <Legend iconType="plainline" itemSorter={null} formatter={(name) => <span className="muted">{name}</span>} />
        {stages.map((stage) => (
          <Line
            key={stage}
            dataKey={stage}
            name={STAGE_NAMES[stage]}
            stroke={COLOURS[stage]}
            strokeWidth={2}
            dot={false}
            isAnimationActive={false}
          />
        ))}
      </LineChart>
    </figure>
  );
}

export default function Charts({ lane }: { lane: Queue["lane"] }): ReactElement {
  const [range, setRange] = useState<"hour" | "day">("hour");
  const query = useQuery({
    queryKey: ["series", range, lane],
    queryFn: () => api.pipeline.series({ range, lane }),
    refetchInterval: REFRESH_MS,
    placeholderData: keepPreviousData,
  });
  return (
    <Card
      title="Throughput and lag"
      actions={
        <Segments label="Period" options={{ hour: "Last hour", day: "Last day" }} value={range} onChange={setRange} />
      }
    >
      <Loaded query={query}>
        {(series) =>
          series.points.length < 2 ? (
            <Empty icon={Gauge} title="Too early for a chart">
              A reading is kept every {durationOfMs(series.stepMs)}.
            </Empty>
          ) : (
            <div className="columns padded">
              <Chart
                title="Leaving each stage"
                series={series}
                measure="ratePerSecond"
                format={(rate) => `${number(rate)}/s`}
              />
              <Chart title="Oldest in each stage" series={series} measure="oldestAgeMs" format={durationOfMs} />
            </div>
          )
        }
      </Loaded>
    </Card>
  );
}
