// Tries a draft on its samples and on the latest real events of its type, beside the revision in use.

import { CHANNEL_RULES } from "../../channels/index.js";
import { Pacer } from "../../db/pacing.js";
import { isTimeZone } from "../../recipients/quiet-hours.js";
import type { Services } from "../../services.js";
import { type Preview, previewTemplate } from "../../templates/check.js";
import { examplesFor } from "../../templates/folder.js";
import { PARTS, type Part } from "../../templates/parse.js";
import { inShop } from "../../templates/sample.js";
import { DEFAULT_SAMPLE } from "../../templates/sample-schema.js";
import { contextShape } from "../../templates/shape.js";
import { type Draft, readCurrent, readShop, type Shop } from "./draft.js";
import { lintProblems, sampleProblems, settingsProblems } from "./problems.js";
import { type RecentEvent, readRecentEvents } from "./recent-events.js";
import { type Backtest, DEFAULT_BACKTEST_EVENTS, type TemplateProblem } from "./schema.js";

const MAX_MS = 15_000;
const MAX_FAILURES = 50;
const MAX_EVENT_IDS = 5;
const MAX_DIFFERENCES = 10;

type Cause = Omit<TemplateProblem, "severity">;

interface Outcome {
  causes: Cause[];
  texts: Partial<Record<Part, string>>;
}

function textsOf({ email, sms }: Preview): Outcome["texts"] {
  return {
    "email.subject": email?.subject,
    "email.text": email?.text,
    "email.html": email?.html,
    "sms.text": sms?.text,
  };
}

/** Renders on the channels that the recipient has an address for. The links are examples, since real ones are secrets. */
function render({ type, template }: Draft, event: RecentEvent, shop: Shop): Outcome {
  const bad = template.checkData?.(event.data);
  if (bad) {
    return { causes: [{ reason: "invalid_data", message: `${bad.field} ${bad.problem}`, field: "schema" }], texts: {} };
  }
  const { name, email, phone, data, locale = shop.locale, timeZone } = event.profile;
  const sample = {
    data: event.data,
    recipient: { id: event.recipientId, name, email, phone, data },
    event: { id: event.id, occurredAt: event.occurredAt.toISOString() },
    timeZone: timeZone && isTimeZone(timeZone) ? timeZone : undefined,
  };
  const preview = previewTemplate(template, {
    type,
    locale,
    sample: inShop(sample, template.category, { ...shop, brand: shop.brandOf(event.brand) }),
    maxSegments: shop.maxSegments,
    channels: shop.channels.filter(
      (channel) => event.profile[CHANNEL_RULES[channel].addressField] && (event.channels?.includes(channel) ?? true),
    ),
  });
  return { causes: preview.problems.map((problem) => ({ field: problem.part, ...problem })), texts: textsOf(preview) };
}

/** Leaves out positions and counts, so that one cause is one row however many items or segments an event has. */
function keyOf({ part, message }: Cause): string {
  return `${part} ${message.replace(/\[\d+\]|(?<=^takes )\d+/g, "")}`;
}

class Results {
  tried: number = 0;
  failed: number = 0;
  changed: number = 0;
  readonly differences: Backtest["differences"] = [];
  private readonly causes: Map<string, Omit<Backtest["failures"][number], "severity">> = new Map();
  private hasNewFailure: boolean = false;

  add(event: RecentEvent, locale: string, before: Outcome | undefined, after: Outcome): void {
    this.tried += 1;
    if (after.causes.length > 0) {
      this.failed += 1;
      for (const cause of after.causes) this.addCause(event.id, cause, before?.causes ?? []);
      return;
    }
    // A message that failed had no text, whatever its preview shows.
    const old = before?.causes.length === 0 ? before.texts : {};
    const parts = PARTS.filter((part) => old[part] !== after.texts[part]);
    if (parts.length === 0) return;
    this.changed += 1;
    // The first few are all shown; after those, only one in a language that has not been shown yet.
    const isWorthShowing =
      this.changed <= MAX_DIFFERENCES / 2 || this.differences.every((shown) => shown.locale !== locale);
    if (!isWorthShowing || this.differences.length >= MAX_DIFFERENCES) return;
    this.differences.push({
      eventId: event.id,
      recipientId: event.recipientId,
      locale,
      parts: parts.map((part) => ({ part, before: old[part] ?? null, after: after.texts[part] ?? null })),
    });
  }

  /**
   * An event that fails already is only a warning, or one bad event would stop every save until it was purged. That
   * does not hold when every event fails: then it is the template that is still broken.
   */
  failures(): Backtest["failures"] {
    return [...this.causes.values()]
      .map((cause) => {
        const isExcused = cause.failsAlready && this.failed < this.tried;
        return { ...cause, severity: isExcused ? ("warning" as const) : ("error" as const) };
      })
      .sort((a, b) => a.severity.localeCompare(b.severity) || b.count - a.count);
  }

  private addCause(eventId: string, cause: Cause, earlier: readonly Cause[]): void {
    // A schema is often added because of the events that fail, so refusing one of those is nothing new.
    const failsAlready = earlier.some((old) => cause.reason === "invalid_data" || keyOf(old) === keyOf(cause));
    const isFirstNew = !failsAlready && !this.hasNewFailure;
    this.hasNewFailure ||= !failsAlready;
    const known = this.causes.get(keyOf(cause));
    if (!known && this.causes.size >= MAX_FAILURES && !isFirstNew) return;
    const { count = 0, eventIds = [] } = known ?? {};
    this.causes.set(keyOf(cause), {
      ...(known ?? cause),
      count: count + 1,
      eventIds: [...eventIds, eventId].slice(0, MAX_EVENT_IDS),
      failsAlready: failsAlready && (known?.failsAlready ?? true),
    });
  }
}

/** Stores and sends nothing. It gives way to other work every few milliseconds. */
export async function backtestDraft(
  services: Pick<Services, "db" | "config">,
  draft: Draft,
  limit: number = DEFAULT_BACKTEST_EVENTS,
): Promise<Backtest> {
  const { db, config } = services;
  const stopAt = performance.now() + MAX_MS;
  const shop = await readShop(db, config);
  const current = await readCurrent(db, draft.type);
  const examples = await examplesFor(draft.type, draft.definition, config.templates);
  const shape = contextShape({ ...examples, digest: draft.definition.digest }, Object.values(examples.samples));
  const categories = [draft, current ?? draft].map(({ template }) => template.category);
  const recent = await readRecentEvents(services, draft.type, limit, categories);

  const results = new Results();
  const pacer = new Pacer();
  let skipped = recent.listed - recent.readable;
  pages: for await (const { events, asked } of recent.pages) {
    skipped += asked - events.length;
    for (const event of events) {
      if (performance.now() > stopAt) break pages;
      shape.addValue({ data: event.data });
      const before = current && render(current, event, shop);
      results.add(event, event.profile.locale ?? shop.locale, before, render(draft, event, shop));
      await pacer.giveWay();
    }
  }

  const { tried, failed, changed, differences } = results;
  // With no sample and no event, it is tried as its preview is: with no data.
  const hasNothing = tried === 0 && Object.keys(examples.samples).length === 0;
  const problems = [
    ...(await sampleProblems(draft, hasNothing ? { [DEFAULT_SAMPLE]: {} } : examples.samples, shop)),
    ...lintProblems(draft, current, shape),
    ...settingsProblems(draft, current, shop),
  ];
  const failures = results.failures();
  return {
    ok: [...problems, ...failures].every(({ severity }) => severity !== "error"),
    comparedWith: current?.revision ?? null,
    tried,
    failed,
    changed,
    skipped,
    complete: tried + skipped === recent.listed,
    failures,
    differences,
    problems,
  };
}
