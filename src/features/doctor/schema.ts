import { z } from "zod";
import { channel, priority, reason, state, time } from "../../http/common/schemas.js";
import { heldSender, pauseInForce, stage, worker } from "../../monitoring/schema.js";
import { PROVIDER_STATUSES } from "../../provider-state/pauses.js";
import { FINDING_CODES } from "./findings/codes.js";

/** Worst first. Only `critical` is worth waking someone for. */
export const SEVERITIES = ["critical", "warning", "notice"] as const;
export type Severity = (typeof SEVERITIES)[number];

const headline = z.object({
  id: z.string().describe("The code and the thing at fault. It stays the same for as long as the trouble lasts"),
  code: z.enum(FINDING_CODES),
  severity: z.enum(SEVERITIES),
  cause: z.string(),
});

export const finding = z.object({
  ...headline.shape,
  subject: z.string().optional().describe("The thing at fault, such as a type of event, a field or a source"),
  symptoms: z.array(headline).describe("What follows from it. They are not listed as findings of their own"),
  evidence: z.array(z.string()),
  advice: z.string().describe("What the command does, and what else to do"),
  command: z.string().describe("For a POSIX shell, with ids quoted"),
  stage: stage.optional(),
  channel: channel.optional(),
  lane: priority.optional(),
  provider: z.string().optional(),
  tenant: z.string().optional().describe("The tenant that it is about"),
  pause: pauseInForce.optional().describe("The pause that it is about"),
});
export type Finding = z.infer<typeof finding>;

export const waiter = z.object({
  tenant: z.string().optional().describe("Left out for the default tenant"),
  taskId: z.int().nullable().describe("Null for a recipient that is not yet expanded"),
  eventId: z.string(),
  recipientId: z.string(),
  state: z.union([state, z.literal("unexpanded")]),
  reason: reason.nullable(),
  attempts: z.int(),
});
export type Waiter = z.infer<typeof waiter>;

export const queue = z.object({
  stage,
  channel: channel.nullable().describe("Null for expansion, which comes before channels"),
  lane: priority,
  count: z.int().describe("Recipients for expansion, otherwise tasks. Dispatch includes those in flight"),
  scheduled: z.int().describe("Not in `count`: for a later time, or a fallback that has not been called on"),
  position: z
    .object({ at: time, eventId: z.string(), recipientId: z.string() })
    .nullable()
    .describe("What the stage takes next, and the time that it is ordered by. Null when it has nothing"),
  oldest: waiter.nullable(),
  oldestAgeMs: z.number().describe("The longest time in this stage"),
  p95AgeMs: z.number(),
  lagMs: z.number().describe("How long the most overdue work has waited for a worker. For confirm, the poll lag"),
  lateShare: z.number().describe("The share of recent work that is still here past `warnAfterMs`"),
  ratePerSecond: z.number().describe("Leaving the stage, over about the last 30 seconds"),
  arrivalsPerSecond: z.number(),
  drainMs: z.number().nullable().describe("`count` at that rate. Null when nothing is leaving"),
  warnAfterMs: z.number(),
  windowMs: z.number(),
  behind: z.boolean().describe("The condition of the stage's early warning"),
});
export type Queue = z.infer<typeof queue>;

const leases = z.object({
  held: z.int(),
  unrenewed: z.int().describe("Held, and past the time of their renewal"),
  expired: z.int().describe("In the last five minutes"),
});

export const providerStatus = z.object({
  name: z.string(),
  type: z.string(),
  channels: z.array(channel),
  status: z.enum(PROVIDER_STATUSES),
  statusSince: time.nullable(),
  paused: z.boolean().describe("By an operator, by its own name"),
  heldUntil: time.nullable().describe("The end of a slow-down, or the next probe"),
  lastFault: z.object({ reason: z.string(), code: z.string().nullable(), at: time }).nullable(),
  heldSenders: z.array(heldSender).describe("The senders that it refuses. Their messages wait or fail over"),
  ratePerSecond: z.number().nullable().describe("The limit in force, as is `concurrency`"),
  concurrency: z.int(),
  overridden: z.boolean().describe("An operator has changed a limit"),
  expectsCallbacks: z.boolean(),
  lastCallbackAt: time.nullable(),
  poll: z.object({
    unresolved: z.int().describe("Attempts with a check to come"),
    meanIntervalMs: z.number().nullable(),
    demandPerSecond: z.number().describe("Requests: unresolved ÷ mean interval ÷ messages a request"),
    budgetPerSecond: z.number(),
    lagMs: z.number(),
  }),
});
export type ProviderStatus = z.infer<typeof providerStatus>;

export const OBJECTIVE_PERIODS = ["5m", "30m", "1h", "6h", "30d"] as const;

const attainment = z.object({
  eligible: z.int().describe("Tasks, and unexpanded recipients, whose window ended in the period"),
  good: z.int(),
  handedOff: z.int().describe("The part of `good` that no provider confirmed"),
  ratio: z.number().nullable(),
  burnRate: z.number().describe("1 spends the error budget exactly"),
});
export type Attainment = z.infer<typeof attainment>;

export const objective = z.object({
  channel,
  lane: priority,
  windowMs: z.number(),
  target: z.number(),
  periods: z.record(z.enum(OBJECTIVE_PERIODS), attainment),
});
export type Objective = z.infer<typeof objective>;

export const reputation = z
  .object({
    channel,
    sent: z.int(),
    bounces: z.int(),
    complaints: z.int(),
    bounceRate: z.number(),
    complaintRate: z.number(),
    bounceLimit: z.number(),
    complaintLimit: z.number(),
  })
  .describe("Over the last day");
export type Reputation = z.infer<typeof reputation>;

export const pipeline = z.object({
  snapshotAt: time,
  status: z.enum(["ok", "warning", "critical"]).describe("The worst finding. A notice leaves it ok"),
  findings: z.array(finding).describe("Worst first"),
  queues: z.array(queue),
  unexpanded: z.int(),
  counts: z.partialRecord(channel, z.partialRecord(state, z.int())),
  workers: z.array(worker).describe("Those alive, and those that left in the last hour"),
  leases,
  providers: z.array(providerStatus),
  pauses: z.array(pauseInForce),
  objectives: z.array(objective),
  reputation: z.array(reputation),
  guard: z.boolean().describe("A guard is on, so only those on its allow-list are sent to"),
  sendingDomains: z.array(z.string()).describe("Of the settings, then of tenants and brands, up to 500"),
  sourceDrops: z
    .array(z.object({ source: z.string(), cause: z.string(), count: z.int(), lastAt: time }))
    .describe("What each source of events has ignored, refused or given up on, since it was installed"),
});
export type Pipeline = z.infer<typeof pipeline>;

export const seriesQuery = z.strictObject({
  range: z.enum(["hour", "day"]).default("hour"),
  channel: channel.optional().describe("Expansion has no channel, and is not narrowed by it"),
  lane: priority.optional(),
});
export type SeriesQuery = z.input<typeof seriesQuery>;

const stagePoint = queue.pick({ count: true, oldestAgeMs: true, p95AgeMs: true, lagMs: true }).extend({
  ratePerSecond: z.number().describe("Since the point before. The other numbers are the highest seen since then"),
});

export const seriesPoint = z.object({
  at: time,
  expand: stagePoint,
  dispatch: stagePoint,
  confirm: stagePoint,
  deliveredPerSecond: z.number().describe("Includes handed off"),
  failedPerSecond: z.number(),
});
export type SeriesPoint = z.infer<typeof seriesPoint>;

export const series = z.object({
  from: time,
  to: time,
  stepMs: z.number(),
  points: z.array(seriesPoint).describe("Oldest first. There are none for a time when no process was running"),
});
export type Series = z.infer<typeof series>;
