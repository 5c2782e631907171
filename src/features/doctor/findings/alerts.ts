import { iso } from "../../../http/common/schemas.js";
import { amount, command, when } from "../../../words.js";
import { targetOf } from "../../alerts/destination.js";
import { type Health, readHealth } from "../../alerts/health.js";
import { heartbeatTarget } from "../../alerts/heartbeat.js";
import { readSilences } from "../../alerts/silences.js";
import type { Cause, Facts } from "./facts.js";

function evidenceOf({ lastError, failingSince, waiting }: Health): string[] {
  return [
    `The last error: ${lastError}`,
    ...(failingSince ? [`Failing since ${iso(failingSince)}`] : []),
    ...(waiting > 0 ? [`Not taken yet: ${amount(waiting, "message")}`] : []),
  ];
}

export async function alertsFailing({ tx, config }: Facts): Promise<Cause[]> {
  const causes: Cause[] = [];
  for (const [name, settings] of Object.entries(config.alerts)) {
    const health = await readHealth(tx, targetOf(name, settings));
    if (!health.isFailing) continue;
    causes.push({
      code: "alerts_failing",
      severity: "warning",
      subject: name,
      cause: `Alerts are not reaching ${name}`,
      evidence: evidenceOf(health),
      advice: `Check the setting alerts.${name}, and the network to it. This sends a test, and if that is taken, the alerts that it refused.`,
      command: command("alerts test", name),
    });
  }
  return causes;
}

export async function heartbeatFailing({ tx, config }: Facts): Promise<Cause[]> {
  const { heartbeatUrl } = config.monitoring;
  if (!heartbeatUrl) return [];
  const health = await readHealth(tx, heartbeatTarget(heartbeatUrl));
  if (!health.isFailing) return [];
  return [
    {
      code: "heartbeat_failing",
      severity: "warning",
      cause: "The heartbeat is not being taken, so a total stop may go unnoticed",
      evidence: evidenceOf(health),
      advice: "Check the setting monitoring.heartbeatUrl, and the network to it. This calls it now.",
      command: "counterfoil alerts test heartbeat",
    },
  ];
}

export async function alertsSilenced({ tx, config, now }: Facts): Promise<Cause[]> {
  if (Object.keys(config.alerts).length === 0) return [];
  return (await readSilences(tx)).map(({ code, until, actor, reason }) => ({
    code: "alerts_silenced",
    severity: "notice",
    subject: code ?? undefined,
    cause: `${code ? `Alerts for ${code}` : "All alerts"} are silenced until ${when(now, Date.parse(until))}`,
    evidence: [`Silenced by ${actor}${reason ? `: ${reason}` : ""}`],
    advice: "What is still wrong when the silence ends is announced then. This ends it now.",
    command: command(code ? `alerts unsilence --code ${code}` : "alerts unsilence"),
  }));
}
