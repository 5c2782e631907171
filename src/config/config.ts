import { z } from "zod";
import type { SenderIdentity } from "../channels/channel.js";
import { emailSender } from "../channels/email/sender.js";
import { CHANNEL_RULES } from "../channels/index.js";
import { smsSender } from "../channels/sms/sender.js";
import { CHANNELS, type Channel } from "../providers/adapter.js";
import { isTimeZone } from "../recipients/quiet-hours.js";
import { alertDestination } from "./alerts.js";
import { emailChannel, smsChannel } from "./channels.js";
import { duration, positiveDuration } from "./duration-schema.js";
import { guard } from "./guard.js";
import { baseUrl, webhookEndpoint, webUrl } from "./integrations.js";
import { monitoring } from "./monitoring.js";
import { oidc } from "./oidc.js";
import { reconcile } from "./reconcile.js";
import { retention } from "./retention.js";
import { sharedPrefixProblems, sources } from "./sources.js";

export class ConfigError extends Error {
  override readonly name: string = "ConfigError";
}

const name = z.string().regex(/^[A-Za-z][\w-]{0,63}$/, "must be a name of letters, digits, _ and -");

/** What every provider has. The rest of its block is checked by its type. */
const provider = z.looseObject({
  type: z.string().describe("postmark, ses, sendgrid, resend, mailgun, smtp, twilio, vonage, sandbox or custom"),
  timeout: positiveDuration.prefault("30s").describe("For one request"),
  concurrency: z
    .int()
    .min(1)
    .max(1_000)
    .optional()
    .describe("Requests at once, for each process and channel. Its type has the default"),
  batchSize: z.int().min(1).optional().describe("Messages in one request, up to what the provider takes"),
  leaseAhead: duration
    .pipe(z.number().max(1_000, "must be at most 1s"))
    .prefault("500ms")
    .describe("While requests succeed, also lease what will leave within this long. A crash makes those uncertain"),
  ratePerSecond: z.number().positive().optional().describe("Messages a second, for all workers together"),
  pollsPerSecond: z.number().positive().optional().describe("Status requests a second, for all workers together"),
  syncSuppressionsEvery: z
    .union([z.literal(false), positiveDuration])
    .prefault("1h")
    .describe("How often the provider's own list is copied, or false"),
  breaker: z
    .strictObject({
      failures: z.int().min(1).default(5).describe("Faults in a row that open the breaker"),
      probeEvery: positiveDuration.prefault("15s").describe("How often a stopped provider is tried"),
    })
    .prefault({}),
});

const category = z.strictObject({
  optional: z.boolean().default(false).describe("Its emails carry an unsubscribe link"),
  essential: z.boolean().default(false).describe("Goes first in its lane, whatever the preferences and quiet hours"),
  sensitive: z.boolean().default(false).describe("Its data and body are never shown, and are wiped once it is sent"),
  label: z.string().optional().describe("Its name on the preference page"),
  from: emailSender.optional().describe("In place of the email channel's"),
  replyTo: emailSender.optional().describe("In place of the email channel's"),
  smsFrom: smsSender.optional().describe("In place of the SMS channel's sender"),
  stream: z.string().min(1).optional().describe("Postmark's message stream"),
});

export const settings = z.strictObject({
  database: z
    .strictObject({
      url: z.string().min(1).optional().describe("Postgres 15 or later"),
      dir: z.string().min(1).optional().describe("The embedded database's folder. With no url, ./.counterfoil"),
      schema: z.string().default("counterfoil").describe("The Postgres schema"),
      poolSize: z.int().min(2).default(12).describe("Connections, for each process"),
      queryTimeout: positiveDuration.prefault("20s").describe("The deadline of one statement"),
    })
    .refine(({ url, dir }) => !(url && dir), "takes url or dir, not both")
    .prefault({}),
  http: z
    .strictObject({
      host: z.string().default("127.0.0.1").describe("The address to listen on"),
      port: z.coerce.number().int().min(0).max(65_535).default(8080).describe("The port to listen on"),
      publicUrl: baseUrl.optional().describe("Where providers and recipients reach this server"),
      consoleUrl: baseUrl
        .optional()
        .describe("Where people open the console, for alerts' links and for sign-in. Default: `http.publicUrl`"),
      adminKey: z.string().min(1).optional().describe("An admin key that is not stored"),
      sessionLifetime: positiveDuration.prefault("12h").describe("How long a sign-in to the console lasts"),
      oidc: oidc.optional(),
      trustedProxies: z
        .array(z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()]))
        .default([])
        .describe("Addresses or CIDR ranges whose X-Forwarded-For is believed, when failed sign-ins are counted"),
    })
    .prefault({}),
  log: z
    .strictObject({
      level: z
        .enum(["debug", "info", "warn", "error", "silent"])
        .default("info")
        .describe("debug, info, warn, error or silent"),
    })
    .prefault({}),
  templates: z
    .string()
    .optional()
    .describe("A folder of templates. One that changed becomes a new revision at the start"),
  locale: z.string().default("en").describe("For recipients with none"),
  timeZone: z
    .string()
    .refine(isTimeZone, "must be an IANA time zone, such as Europe/Berlin")
    .default("UTC")
    .describe("For recipients with none"),
  brand: z
    .strictObject({
      name: z.string().optional().describe("The shop's name, in messages and on pages"),
      logoUrl: webUrl.optional().describe("Shown in the receipt"),
      color: z
        .string()
        .regex(/^#([0-9a-f]{3}){1,2}$/i, 'must be a colour such as "#1f6feb"')
        .optional()
        .describe("The accent colour"),
      supportEmail: z.email().optional().describe("Shown in the receipt"),
    })
    .prefault({}),
  lease: positiveDuration.prefault("30s").describe("How long a silent worker keeps its tasks"),
  expand: z
    .strictObject({
      pageSize: z.int().min(1).max(10_000).default(500).describe("Recipients in one transaction"),
      concurrency: z.int().min(1).max(16).default(2).describe("Pages at once, for each process and lane"),
    })
    .prefault({}),
  slo: z
    .strictObject({
      window: positiveDuration.prefault("10m").describe("The objective's window, for the transactional lane"),
      bulkWindow: positiveDuration.prefault("6h").describe("The same, for the bulk lane"),
      target: z.number().gt(0).lt(1).default(0.999).describe("The share of tasks that should meet the objective"),
    })
    .prefault({}),
  monitoring,
  alerts: z.record(name, alertDestination).default({}),
  reconcile: reconcile.optional(),
  retention,
  guard: guard.optional(),
  categories: z.record(name, category).default({}),
  sources,
  webhooks: z.record(name, webhookEndpoint).default({}),
  providers: z.record(name, provider),
  channels: z.strictObject({ email: emailChannel.optional(), sms: smsChannel.optional() }),
});

export type Config = z.output<typeof settings>;
export type ConfigInput = Partial<z.input<typeof settings>>;
export type ProviderConfig = z.output<typeof provider>;

/** With no providers and no channels, everything runs and nothing leaves. */
export const SANDBOX: ConfigInput = {
  providers: { sandbox: { type: "sandbox" } },
  channels: {
    email: { from: "Counterfoil <receipts@shop.example>", providers: ["sandbox"], poll: { first: "200ms" } },
    sms: { from: "+15005550006", providers: ["sandbox"], poll: { first: "200ms" } },
  },
};

function crossCheck(config: Config): string[] {
  const problems = sharedPrefixProblems(config.sources);
  if (configuredChannels(config).length === 0) problems.push("channels: needs email, sms or both");
  for (const channel of CHANNELS) {
    for (const used of config.channels[channel]?.providers ?? []) {
      if (!Object.hasOwn(config.providers, used)) {
        problems.push(`channels.${channel}.providers: "${used}" is not under providers`);
      }
    }
  }
  const { oidc, publicUrl, consoleUrl } = config.http;
  if (oidc && !consoleUrl && !publicUrl) {
    problems.push("http.oidc: needs http.publicUrl or http.consoleUrl, for the issuer to send people back to");
  }
  const sms = config.channels.sms;
  if (sms && !sms.allowCountries && sms.providers.some((used) => config.providers[used]?.type !== "sandbox")) {
    problems.push("channels.sms.allowCountries: is required with a real provider, as a guard against SMS pumping");
  }
  for (const [category, { optional, essential }] of Object.entries(config.categories)) {
    if (optional && essential) problems.push(`categories.${category}: cannot be both optional and essential`);
    if (optional && !config.http.publicUrl) {
      problems.push(`categories.${category}.optional: needs http.publicUrl, for its unsubscribe link`);
    }
  }
  return problems;
}

export function describeIssues(error: z.ZodError, prefix: PropertyKey[] = []): string[] {
  return error.issues.flatMap((issue) => {
    const path = [...prefix, ...issue.path];
    if (issue.code === "unrecognized_keys") {
      return issue.keys.map((key) => `${z.core.toDotPath([...path, key])}: is not a known setting`);
    }
    // A union of `false` and a value: the value's own message is the useful one.
    const message = issue.code === "invalid_union" ? issue.errors.at(-1)?.[0]?.message : undefined;
    return `${z.core.toDotPath(path) || "the file"}: ${message ?? issue.message}`;
  });
}

export function invalidConfig(problems: string[]): ConfigError {
  return new ConfigError(`The configuration is not valid:\n${problems.map((problem) => `  ${problem}`).join("\n")}`);
}

export function parseConfig(input: ConfigInput): Config {
  const parsed = settings.safeParse(input.providers || input.channels ? input : { ...input, ...SANDBOX });
  const problems = parsed.success ? crossCheck(parsed.data) : describeIssues(parsed.error);
  if (!parsed.success || problems.length > 0) throw invalidConfig(problems);
  return parsed.data;
}

export function configuredChannels(config: Config): Channel[] {
  return CHANNELS.filter((channel) => config.channels[channel]);
}

export function isEssential(config: Config, category: string): boolean {
  return categoryConfig(config, category)?.essential === true;
}

export function isSensitive(config: Config, category: string): boolean {
  return categoryConfig(config, category)?.sensitive === true;
}

export type CategoryConfig = Config["categories"][string];

export function categoryConfig(config: Config, category: string): CategoryConfig | undefined {
  return Object.hasOwn(config.categories, category) ? config.categories[category] : undefined;
}

/** Each attempt reads this afresh, so that correcting a sender in the settings also corrects what is waiting. */
export function configuredSender(config: Config, channel: Channel, category?: string): SenderIdentity {
  return CHANNEL_RULES[channel].sender(config, category === undefined ? undefined : categoryConfig(config, category));
}
