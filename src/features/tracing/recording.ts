// Gives each event of a request the trace that its later stages will join.

import { context, type Span, SpanKind, SpanStatusCode } from "@opentelemetry/api";
import type { RecordResult } from "../events/schema.js";
import { activeTracer, formatTraceparent, parseTraceparent } from "./context.js";

/** Takes the place of a bad traceparent, which might not even be storable. Expansion counts it. */
const MALFORMED = "malformed";

function isObject(event: unknown): event is { traceparent?: unknown } {
  return typeof event === "object" && event !== null && !Array.isArray(event);
}

function hasTraceparent(event: unknown): boolean {
  return isObject(event) && event.traceparent !== undefined;
}

/**
 * Starts the event's span, and sets `event.traceparent` to it. With tracing off, it sets it to the caller's span
 * instead.
 */
function startSpan(event: unknown, header: unknown): Span | undefined {
  if (!isObject(event)) return undefined;
  const given = event.traceparent || header || undefined;
  const parent = given === undefined ? context.active() : parseTraceparent(given);
  const span = parent && activeTracer()?.startSpan("counterfoil record", { kind: SpanKind.PRODUCER }, parent);
  // This process may have tracing off while the workers have it on, so the caller's span is still stored.
  event.traceparent = span ? formatTraceparent(span.spanContext()) : parent ? given : MALFORMED;
  return span;
}

function endSpan(span: Span, result: RecordResult | undefined): void {
  const { id, status = "failed" } = result ?? {};
  span.setAttributes({ "counterfoil.event.id": id ?? undefined, "counterfoil.event.status": status });
  if (status !== "created" && status !== "duplicate") span.setStatus({ code: SpanStatusCode.ERROR, message: status });
  span.end();
}

async function recordInSpans(spans: (Span | undefined)[], recording: Promise<RecordResult[]>): Promise<RecordResult[]> {
  let results: RecordResult[] = [];
  try {
    results = await recording;
    return results;
  } finally {
    for (const [index, span] of spans.entries()) if (span) endSpan(span, results[index]);
  }
}

/** Changes `events` in place, and has `record` store them. An event's own traceparent wins over the request's header. */
export function traceRecording(
  header: unknown,
  events: unknown[],
  record: (events: unknown[]) => Promise<RecordResult[]>,
): Promise<RecordResult[]> {
  if (header === undefined && !activeTracer() && !events.some(hasTraceparent)) return record(events);
  const spans = events.map((event) => startSpan(event, header));
  return recordInSpans(spans, record(events));
}
