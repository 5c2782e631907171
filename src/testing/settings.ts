import { type Config, type ConfigInput, parseConfig, SANDBOX } from "../config/config.js";
import { CHANNELS, type Channel } from "../providers/adapter.js";

type Channels = NonNullable<ConfigInput["channels"]>;

export interface TestSettings extends Omit<ConfigInput, "channels"> {
  /** As in production, but `from` and `providers` may be left out. */
  channels?: { [Name in Channel]?: Partial<NonNullable<Channels[Name]>> };
  /** The time at which the clock starts. The real time, unless set. */
  now?: Date | string | number;
}

/**
 * These settings reach outside the process, or need secrets that a test run lacks. They are dropped, so that a test can
 * pass production's settings.
 */
const LEFT_OUT = ["sources", "webhooks", "alerts", "reconcile", "monitoring"];
/** So are the options that `createCounterfoil` takes beside its settings. */
const LIBRARY_OPTIONS = ["pool", "prefix", "roles", "paused", "logTo"];

/** High enough that a drain never has to wait for it. */
const POLLS_PER_SECOND = 1_000_000;

/** Each provider keeps its name, since tenants choose by name, but becomes a sandbox that confirms at once. */
export function testConfig(settings: Omit<TestSettings, "now">): Config {
  const dropped = [...LEFT_OUT, ...LIBRARY_OPTIONS];
  const kept = Object.fromEntries(Object.entries(settings).filter(([name]) => !dropped.includes(name)));
  const given: TestSettings["channels"] = settings.channels ?? SANDBOX.channels;
  const channels = { ...given };
  const names = Object.keys(settings.providers ?? {});
  for (const name of CHANNELS) {
    if (!given?.[name]) continue;
    const channel = { ...SANDBOX.channels?.[name], ...given[name], poll: { first: "0s" } };
    channels[name] = channel;
    names.push(...(channel.providers ?? []));
  }
  return parseConfig({
    log: { level: "error" },
    ...kept,
    database: { dir: ":memory:" },
    http: { publicUrl: settings.http?.publicUrl },
    providers: Object.fromEntries(names.map((name) => [name, { type: "sandbox", pollsPerSecond: POLLS_PER_SECOND }])),
    channels: channels as Channels,
  });
}
