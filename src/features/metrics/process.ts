// What this process has done. Several processes are combined with sum().

import { Counter, Gauge, Histogram, type Registry } from "prom-client";
import type { Services } from "../../services.js";

const SECONDS = [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 30];

export function countInProcess(signals: Services["signals"], registry: Registry): void {
  const registers = [registry];
  const counter = (name: string, help: string, labelNames: string[]): Counter =>
    new Counter({ name: `counterfoil_${name}_total`, help, labelNames, registers });
  const histogram = (name: string, help: string, labelNames: string[]): Histogram =>
    new Histogram({ name: `counterfoil_${name}_seconds`, help, labelNames, buckets: SECONDS, registers });

  const pageDuration = histogram("page_duration", "The time to expand one page", ["lane"]);
  const lockWait = histogram("lock_wait", "The time to get a connection and lock a page of rows", ["stage"]);
  const latency = histogram("provider_request_duration", "The time of one request to a provider", ["provider", "kind"]);
  const expanded = counter("recipients_expanded", "Recipients that were turned into tasks", ["lane"]);
  const leased = counter("tasks_leased", "Tasks that were claimed, each under a lease", ["channel"]);
  const completed = counter("tasks_completed", "Leased tasks whose result was stored", ["channel"]);
  const results = counter("provider_results", "Answers to a send, by their class", ["provider", "class"]);
  const failedChecks = counter("provider_check_failures", "Polls and look-ups that got no answer", ["provider"]);
  const turnedAway = counter("requests_turned_away", "Requests that were answered with 503, by their cause", ["code"]);
  new Gauge({
    name: "process_resident_memory_bytes",
    help: "This process's resident memory",
    registers,
    collect() {
      this.set(process.memoryUsage.rss());
    },
  });

  signals.on("turnedAway", ({ code }) => turnedAway.inc({ code }));
  signals.on("locked", ({ stage, waitMs }) => lockWait.observe({ stage }, waitMs / 1_000));
  signals.on("expanded", ({ lane, recipients, durationMs }) => {
    expanded.inc({ lane }, recipients);
    pageDuration.observe({ lane }, durationMs / 1_000);
  });
  signals.on("leased", ({ channel, tasks }) => leased.inc({ channel }, tasks));
  signals.on("completed", ({ channel, tasks }) => completed.inc({ channel }, tasks));
  signals.on("sent", ({ provider, durationMs, verdicts }) => {
    latency.observe({ provider, kind: "send" }, durationMs / 1_000);
    const counts = new Map<string, number>();
    for (const verdict of verdicts) {
      const kind = verdict.status === "failed" ? verdict.class : verdict.status;
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
    }
    for (const [kind, count] of counts) results.inc({ provider, class: kind }, count);
  });
  signals.on("checked", ({ provider, kind, durationMs, failed }) => {
    latency.observe({ provider, kind }, durationMs / 1_000);
    if (failed) failedChecks.inc({ provider });
  });
}
