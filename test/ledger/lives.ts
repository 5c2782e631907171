// Random lives of a task, with a record of each that is kept from the commands alone, apart from the ledger's own.
import fc from "fast-check";
import { parseConfig } from "../../src/config/config.js";
import { channelPolicy } from "../../src/ledger/model/context.js";
import { create, decide } from "../../src/ledger/model/decide.js";

export const SEEDED = { seed: 20_260_301, numRuns: 1500 };
export const LEASE_MS = 30_000;
const MINUTE = 60_000;
const config = parseConfig({});

const failure = (kind, reason) => ({ status: "failed", class: kind, reason });
export const VERDICTS = [
  { status: "accepted", providerId: "p", code: "queued" },
  { status: "accepted", providerId: "p", code: "sent" },
  { status: "handed_off" },
  { status: "delivered" },
  { status: "complained" },
  { status: "noted", code: "opened" },
  { status: "uncertain", reason: "request_timeout" },
  { status: "uncertain", reason: "provider_error" },
  failure("recipient", "hard_bounce"),
  failure("recipient", "recipient_opted_out"),
  failure("soft_bounce", "soft_bounce"),
  failure("message", "blocked"),
  failure("message", "undelivered"),
  failure("transient_message", "deferred"),
  failure("transient_provider", "provider_throttled"),
  failure("sender", "sender_rejected"),
  failure("account", "bad_credentials"),
  failure("unknown", "message_rejected"),
];

export const worlds = fc.record({
  channel: fc.constantFrom("email", "sms"),
  onUncertain: fc.constantFrom("hold", "resend_if_absent", "resend"),
  canLookUp: fc.boolean(),
  maxAttempts: fc.constantFrom(2, 5),
});

export function contextAt(now, { channel, onUncertain, canLookUp, maxAttempts }) {
  const traits = { confirmsDelivery: true, canPoll: true, canLookUp, expectsCallbacks: false };
  const shipped = channelPolicy(config, channel);
  const policy = { ...shipped, onUncertain, retry: { ...shipped.retry, maxAttempts } };
  return { now, worker: "w", random: () => 0.5, policy, traitsOf: () => traits };
}

export function created(world, plan = { reason: "ready", sendAt: 0 }) {
  const origin = { id: 1, channel: world.channel, lane: "transactional", batch: null, talliedEvent: null };
  return create({ ...origin, dueAt: 0, expiresAt: null, fallbackTaskId: null }, plan, contextAt(0, world));
}

export const lease = (id) => ({ kind: "lease", attempt: { id, provider: "p", from: "shop" }, leaseMs: LEASE_MS });

const one = fc.constantFrom;
const plans = fc.oneof(
  { weight: 4, arbitrary: one({ reason: "ready", sendAt: 0 }) },
  one(
    { reason: "quiet_hours", sendAt: 600 * MINUTE },
    { reason: "awaiting_fallback" },
    { reason: "render_failed", detail: "It quotes ada@example.com" },
    { reason: "no_address" },
    { reason: "outside_rollout" },
  ),
);
/** Counted back from the latest attempt, which most news is about. */
const back = one(0, 0, 0, 0, 1, 2);
const passing = VERDICTS.filter((verdict) => /transient|sender|account|unknown/.test(verdict.class));

/** The weight and the fields of every kind of command. */
export const COMMANDS = {
  lease: [10, {}],
  report: [
    8,
    { back, verdict: fc.oneof(one(...VERDICTS), one(...passing)), source: one("send", "send", "poll", "callback") },
  ],
  checked: [10, { back, result: one("absent", "absent", "absent", "doubtful", "no_news") }],
  crash: [5, { back, reason: one("lease_expired", "adapter_failed") }],
  withdraw: [1, { reason: one("event_cancelled", "suppressed_manual", "recipient_cap", "expired") }],
  erase: [1, { actor: one("Sam") }],
  defer: [1, { reason: one("quiet_hours", "batch_paused", "sender_held") }],
  release: [2, { reason: one("fallback_needed", "batch_resumed") }],
  readdress: [1, {}],
  await_email: [1, {}],
  horizon: [1, {}],
  resolve: [2, { as: one("sent", "resend"), actor: one("Sam") }],
  replay: [2, { actor: one("Sam") }],
  redecide: [2, { plan: plans, actor: one("Sam") }],
};

function eventsOf(kinds) {
  const commands = kinds.map((kind) => {
    const [weight, fields] = COMMANDS[kind];
    return { weight, arbitrary: fc.record({ kind: one(kind), ...fields }) };
  });
  return fc.array(fc.tuple(fc.oneof(...commands), one(1, MINUTE, 20 * MINUTE)), { maxLength: 50, size: "max" });
}

// Half of the lives are left alone by all that would end them early, so that they reach a third and fourth attempt.
const lives = fc.oneof(
  fc.record({ world: worlds, plan: plans, events: eventsOf(Object.keys(COMMANDS)) }),
  fc.record({ world: worlds, events: eventsOf(["lease", "report", "checked", "crash", "resolve"]) }),
);

function commandFor({ back, ...drawn }, sends, now) {
  const attemptId = `${sends.length - 1 - back}`;
  switch (drawn.kind) {
    case "lease":
      return lease(`${sends.length}`);
    case "report":
      return { ...drawn, attemptId, verdict: { ...drawn.verdict, detail: "It quotes ada@example.com" } };
    case "checked":
      return { ...drawn, attemptId, askedAt: now };
    case "crash":
      return { ...drawn, attemptId };
    case "defer":
      return { ...drawn, until: drawn.reason === "quiet_hours" ? now + 600 * MINUTE : null };
    default:
      return drawn;
  }
}

/** Dispatch takes only a task that has a next time, or that waits for its sender. */
function isOffered(task, { kind }) {
  return (kind !== "lease" && kind !== "defer") || task.nextAt !== null || task.reason === "sender_held";
}

/** What an onlooker knows after this command. The ledger's answer says only whether a request was granted. */
function observe(seen, command, granted, now) {
  const { kind, attemptId } = command;
  const about = (change) => seen.sends.map((send) => (send.id === attemptId ? { ...send, ...change(send) } : send));
  if (kind === "report")
    return { ...seen, sends: about(({ verdicts }) => ({ verdicts: [...verdicts, command.verdict] })) };
  if (kind === "checked") return { ...seen, sends: about(({ checks }) => ({ checks: [...checks, command] })) };
  if (kind === "erase") return { ...seen, erased: true, withdrawn: true };
  if (kind === "withdraw") return { ...seen, withdrawn: true };
  if (!granted) return seen;
  if (kind === "replay" || kind === "redecide") {
    return { ...seen, withdrawn: false, sends: seen.sends.map((send) => ({ ...send, beforeReplay: true })) };
  }
  if (kind === "resolve" && command.as === "resend") {
    return { ...seen, sends: seen.sends.map((send) => ({ ...send, resendApproved: true })) };
  }
  if (kind !== "lease") return seen;
  return { ...seen, sends: [...seen.sends, { id: command.attempt.id, at: now, verdicts: [], checks: [] }] };
}

function stepsOf({ world, plan, events }) {
  const first = created(world, plan);
  const steps = [];
  let { task } = first;
  let history = [first];
  let seen = { sends: [], withdrawn: false, erased: false };
  let now = 0;
  for (const [drawn, wait] of events) {
    if (!isOffered(task, drawn)) continue;
    now += wait;
    const command = commandFor(drawn, seen.sends, now);
    const context = contextAt(now, world);
    const decision = decide(task, command, context);
    const [before, seenBefore] = [task, seen];
    task = decision?.task ?? task;
    seen = observe(seen, command, decision !== undefined, now);
    if (decision?.entry) history = [...history, decision];
    steps.push({ world, context, command, decision, before, task, seenBefore, seen, history });
  }
  return steps;
}

const sampled = fc.sample(lives, { ...SEEDED, numRuns: 2500 }).map((life) => ({ life, steps: stepsOf(life) }));

/** Checks the steps that `applies` picks, in every life, and fails if there were too few of them to mean anything. */
export function forEveryStep(applies, check) {
  let checked = 0;
  const checkAll = (steps) => {
    for (const step of steps.filter(applies)) {
      checked += 1;
      check(step);
    }
  };
  for (const { life, steps } of sampled) {
    try {
      checkAll(steps);
    } catch (error) {
      // The same life again, so that the failure is reported with the shortest life that shows it.
      fc.assert(
        fc.property(lives, (shorter) => checkAll(stepsOf(shorter))),
        { ...SEEDED, examples: [[life]] },
      );
      throw error;
    }
  }
  if (checked < 20) throw new Error(`Only ${checked} steps were checked`);
}
