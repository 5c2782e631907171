import { writeFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { InvalidArgumentError } from "commander";
import {
  FAULTS,
  type Fault,
  type ReceivedMessage,
  SIMULATOR_TYPES,
  type Simulator,
  type SimulatorType,
  startSimulator,
} from "../../simulator/index.js";
import { type Commands, durationMs, interrupted, listOf, wholeNumber } from "../common/options.js";
import { print, table, UsageError } from "../common/output.js";
import { portNumber } from "../rehearsing.js";

const SHOW_EVERY_MS = 100;
const MAX_DELAY_MS = 86_400_000;

interface FaultRate {
  provider?: SimulatorType;
  fault: Fault;
  rate: number;
}

interface Flags {
  providers: SimulatorType[];
  port?: number;
  seed: number;
  fault?: FaultRate[];
  latency?: number;
  searchLag?: number;
  deliveryDelay?: number;
  callbacks?: string;
  writeConfig?: string;
  quiet?: boolean;
  json?: boolean;
}

function addFault(text: string, earlier: FaultRate[] = []): FaultRate[] {
  const [, provider, name, rate] = /^(?:(\w+):)?(\w+)=(\d*\.?\d+)$/.exec(text) ?? [];
  if (!name || Number(rate) > 1)
    throw new InvalidArgumentError("Give a fault and a rate up to 1, as in throttle=0.05.");
  const [fault] = listOf(FAULTS)(name) as [Fault];
  return [
    ...earlier,
    { provider: provider ? listOf(SIMULATOR_TYPES)(provider)[0] : undefined, fault, rate: Number(rate) },
  ];
}

function delayMs(text: string): number {
  const ms = durationMs(text);
  if (ms > MAX_DELAY_MS) throw new InvalidArgumentError("It must be at most a day.");
  return ms;
}

function serverUrl(text: string): string {
  if (!/^https?:\/\//.test(text) || !URL.canParse(text))
    throw new InvalidArgumentError("It must be an http or https URL.");
  return text.replace(/\/+$/, "");
}

async function startAll(flags: Flags, started: Simulator[]): Promise<void> {
  const { latency: latencyMs = 0, searchLag: searchLagMs = 0, deliveryDelay: deliveryDelayMs = 0 } = flags;
  const delays = { latencyMs, searchLagMs, deliveryDelayMs };
  const types = [...new Set(flags.providers)];
  const stray = flags.fault?.find(({ provider }) => provider && !types.includes(provider));
  if (stray) throw new UsageError(`--fault names ${stray.provider}, which is not in --providers`);
  if ((flags.port ?? 0) + types.length > 65_536) throw new UsageError("--port leaves no room for every provider");

  for (const [index, type] of types.entries()) {
    const own = flags.fault?.filter(({ provider = type }) => provider === type) ?? [];
    const faults = { ...delays, rates: Object.fromEntries(own.map(({ fault, rate }) => [fault, rate])) };
    const port = flags.port ? flags.port + index : undefined;
    started.push(await startSimulator(type, { seed: flags.seed + index, port, faults, keepBodies: false }));
  }
}

async function showConfig(simulators: Simulator[], flags: Flags): Promise<void> {
  const { connectSimulators } = await import("../../rehearsal/settings.js");
  const { stringify } = await import("yaml");
  const timing = { poll: { first: "1s" }, settleTime: "30s" };
  const publicUrl = flags.callbacks;
  const config = {
    ...(publicUrl && { http: { publicUrl } }),
    ...connectSimulators(simulators, { publicUrl, email: timing, sms: timing }),
  };
  const yaml = stringify(config, { aliasDuplicateObjects: false });
  if (flags.writeConfig) {
    await writeFile(flags.writeConfig, yaml, { flag: "wx" }).catch((error: NodeJS.ErrnoException) => {
      throw error.code === "EEXIST" ? new UsageError(`${flags.writeConfig} exists, and was left alone`) : error;
    });
  }
  if (flags.json) return print(JSON.stringify({ config }));
  const use = flags.writeConfig ? `counterfoil serve --config ${flags.writeConfig}` : "save this as counterfoil.yaml";
  print(`# The simulators are listening. To send through them: ${use}\n${yaml}\n# Ctrl-C stops them.`);
}

function showAccepted(provider: string, message: ReceivedMessage, { json }: Flags): void {
  const { acceptedAt, to, providerId, attemptId, subject, text } = message;
  const at = new Date(acceptedAt).toISOString();
  if (json) print(JSON.stringify({ accepted: { at, provider, to, providerId, attemptId, subject, text } }));
  else print(`${at}  ${provider}  ${to}  ${(subject ?? text ?? "").replace(/\s+/g, " ").slice(0, 80)}`);
}

function showTotals(simulators: Simulator[], { json }: Flags): void {
  const totals = simulators.map(({ settings, received, counts }) => ({
    provider: settings.type,
    accepted: received.length,
    ...counts,
  }));
  const rows = totals.map(({ provider, accepted, requests, polls, lookUps, callbacks, faults }) => {
    const injected = Object.entries(faults).map(([fault, times]) => `${times} ${fault}`);
    return [provider, accepted, requests, polls, lookUps, callbacks, injected.join(", ") || null];
  });
  const head = ["provider", "accepted", "requests", "polls", "look-ups", "callbacks", "faults"];
  print(json ? JSON.stringify({ totals }) : `\n${table(head, rows)}`);
}

async function simulate(flags: Flags): Promise<void> {
  const simulators: Simulator[] = [];
  let running = true;
  void interrupted().then(() => {
    running = false;
  });
  try {
    await startAll(flags, simulators);
    await showConfig(simulators, flags);
    const shown = simulators.map(() => 0);
    do {
      await sleep(SHOW_EVERY_MS);
      for (const [index, { settings, received }] of flags.quiet ? [] : simulators.entries()) {
        for (const message of received.slice(shown[index])) showAccepted(settings.type, message, flags);
        shown[index] = received.length;
      }
    } while (running);
    showTotals(simulators, flags);
  } finally {
    await Promise.all(simulators.map((simulator) => simulator.close()));
  }
}

export const simulateCommands: Commands = (program) => {
  program
    .command("simulate")
    .description("run local stand-ins for providers, with faults from a seed")
    .option("--providers <types>", `in order of failover, from ${SIMULATOR_TYPES.join(",")}`, listOf(SIMULATOR_TYPES), [
      "postmark",
      "twilio",
      "smtp",
    ])
    .option("--port <port>", "the first one's port; the others follow it (default: any free ones)", portNumber)
    .option("--callbacks <url>", "call back to the Counterfoil at this URL (default: no callbacks)", serverUrl)
    .option("--write-config <file>", "also save the configuration, as a new file")
    .option("--fault <[provider:]name=rate>", "inject a fault at this rate, from 0 to 1; repeatable", addFault)
    .option("--seed <number>", "the same seed and requests give the same faults", wholeNumber, 1)
    .option("--latency <duration>", "the wait before a send is answered", delayMs)
    .option("--search-lag <duration>", "how long a message stays out of searches", delayMs)
    .option("--delivery-delay <duration>", "the time from acceptance to the outcome", delayMs)
    .option("-q, --quiet", "print only the totals, and no line for each message")
    .option("--json", "print JSON lines, for scripts")
    .addHelpText("after", `\nFaults:\n${FAULTS.join(", ").replace(/(.{1,76})(?: |$)/g, "  $1\n")}`)
    .action(simulate);
};
