// What each type of destination is sent.
import type { AlertDestinationConfig } from "../../config/alerts.js";
import { formatDuration } from "../../duration.js";
import { signedHeaders } from "../webhooks/signature.js";
import { type AlertMessage, shorten } from "./message.js";

export interface AlertRequest {
  url: string;
  body: string;
  headers?: Record<string, string>;
}

const MAX_SLACK_TEXT = 3_900;

function pagerDutyEvent(routingKey: string, message: AlertMessage): object {
  const { alertId, code, cause, severity, source, startedAt, evidence, advice, command, link } = message;
  const identity = { routing_key: routingKey, dedup_key: `counterfoil-${alertId}` };
  if (message.kind === "resolved") return { ...identity, event_action: "resolve" };
  return {
    ...identity,
    event_action: "trigger",
    payload: {
      summary: cause,
      source,
      severity: severity === "notice" ? "info" : severity,
      timestamp: startedAt,
      component: "counterfoil",
      class: code,
      custom_details: { evidence, advice, command },
    },
    links: [{ href: link, text: "Counterfoil's console" }],
  };
}

/** Slack reads these three as markup, with which an event's id could mention a whole channel. */
function escapeForSlack(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

function slackText(message: AlertMessage): string {
  const { kind, code, severity, cause, evidence, advice, command, at, startedAt, source, link } = message;
  const lasted = formatDuration(Date.parse(at) - Date.parse(startedAt));
  const label = { triggered: severity, escalated: `now ${severity}`, resolved: `resolved after ${lasted}` }[kind];
  const head = `*${label[0]?.toUpperCase()}${label.slice(1)}:* ${cause} [${code}]`;
  // Backticks in the command would end its block early.
  const remedy =
    kind === "resolved" ? [] : [advice, `\`\`\`${command.includes("`") ? "counterfoil doctor" : command}\`\`\``];
  const foot = `\n<${escapeForSlack(link)}|${escapeForSlack(source)}>`;
  const body = (lines: string[]): string =>
    escapeForSlack([head, ...lines.map((line) => `• ${line}`), ...remedy].join("\n"));
  // Evidence is left out first, so that the cause, the advice and the command stay whole.
  const shown = [...evidence];
  while (shown.length > 0 && body(shown).length + foot.length > MAX_SLACK_TEXT) shown.pop();
  return shorten(body(shown), MAX_SLACK_TEXT - foot.length).replace(/&\w*…$/, "…") + foot;
}

export function requestFor(destination: AlertDestinationConfig, message: AlertMessage): AlertRequest {
  switch (destination.type) {
    case "pagerduty":
      return {
        url: `${destination.baseUrl}/v2/enqueue`,
        body: JSON.stringify(pagerDutyEvent(destination.routingKey, message)),
      };
    case "slack":
      return { url: destination.url, body: JSON.stringify({ text: slackText(message), unfurl_links: false }) };
    case "webhook": {
      const { messageId, alertId: id, kind, at, ...data } = message;
      const body = JSON.stringify({ type: `alert.${kind}`, timestamp: at, data: { id, ...data } });
      return { url: destination.url, body, headers: signedHeaders(destination.secret, messageId, body) };
    }
  }
}
