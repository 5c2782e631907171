import { Gauge, Registry } from "prom-client";
import type { Services } from "../../services.js";
import { readSnapshot, type SnapshotParts } from "../doctor/snapshot.js";
import { countInProcess } from "./process.js";
import { SHARED_GAUGES } from "./shared.js";

/** Every process reports the shared gauges, which come from the database, beside its own counters. */
export class Metrics {
  readonly contentType: string = Registry.PROMETHEUS_CONTENT_TYPE;
  private readonly own: Registry = new Registry();

  constructor(private readonly services: SnapshotParts & Pick<Services, "signals">) {
    countInProcess(services.signals, this.own);
  }

  async scrape(): Promise<string> {
    const pipeline = await readSnapshot(this.services);
    // A registry for each scrape, so that two at once cannot mix their snapshots.
    const shared = new Registry();
    for (const { name, help, labelNames, read } of SHARED_GAUGES) {
      const gauge = new Gauge({ name, help, labelNames, registers: [shared] });
      for (const [labels, value] of read(pipeline)) gauge.labels(...labels).inc(value);
    }
    return `${await shared.metrics()}\n${await this.own.metrics()}`;
  }
}
