import { setTimeout as sleep } from "node:timers/promises";
import { Mutex } from "async-mutex";
import type { AlertDestinationConfig } from "../../config/alerts.js";
import { retryAfterOf } from "../../providers/answers.js";
import type { HttpResponse } from "../../providers/http.js";
import { sha256 } from "../../sha256.js";
import { requestFor } from "./formats.js";
import type { AlertMessage } from "./message.js";
import { requestOnce } from "./request.js";

/** Identifies a destination or the heartbeat. `target` is a digest of its URL and keys, so it changes when they do. */
export interface Target {
  name: string;
  target: string;
}

export interface Failure {
  error: string;
  /** The destination said that a repeat cannot succeed. */
  isFinal?: boolean;
}

/** Slack takes about one message a second. */
const SLACK_GAP_MS = 1_050;
const THROTTLED_MS = 30_000;
const FIRST_RETRY_MS = 1_000;
const LAST_RETRY_MS = 60_000;

export function targetOf(name: string, settings: AlertDestinationConfig | string): Target {
  const place = typeof settings === "string" ? settings : { ...settings, minSeverity: undefined, timeout: undefined };
  return { name, target: sha256(JSON.stringify(place)).toString("hex", 0, 4) };
}

export function retryDelayMs(attempts: number): number {
  return Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** (attempts - 1));
}

function failureOf(type: AlertDestinationConfig["type"], { status, text }: HttpResponse): Failure | undefined {
  if (type === "webhook") return status < 300 ? undefined : { error: `HTTP ${status}`, isFinal: status === 410 };
  // A wrong URL often leads to some site's front page, which answers 200.
  if (status < 300)
    return text.trimStart().startsWith("<") ? { error: "It answered with a web page", isFinal: true } : undefined;
  // Only Slack's one-word errors and PagerDuty's complaint about the key are kept, since other text may quote the request.
  const word = /^[a-z_]{1,40}$|invalid routing key/i.exec(text)?.[0];
  return {
    error: `HTTP ${status}${word ? `: ${word}` : ""}`,
    isFinal: status < 500 && status !== 429 && status !== 408,
  };
}

/** Posts to one destination, a request at a time, at the pace that it asks for. It needs no database. */
export class Destination implements Target {
  readonly target: string;
  private readonly turn: Mutex = new Mutex();
  private sentAt: number = Number.NEGATIVE_INFINITY;
  private heldUntil: number = 0;

  constructor(
    readonly name: string,
    readonly settings: AlertDestinationConfig,
  ) {
    this.target = targetOf(name, settings).target;
  }

  /** What is left of the wait that the destination asked for with its last 429. */
  heldForMs(): number {
    return Math.max(0, this.heldUntil - performance.now());
  }

  send(message: AlertMessage): Promise<Failure | undefined> {
    const { type, timeout } = this.settings;
    return this.turn.runExclusive(async () => {
      if (type === "slack") await sleep(Math.max(0, this.sentAt + SLACK_GAP_MS - performance.now()));
      const { url, body, headers } = requestFor(this.settings, message);
      const request = { method: "POST", body, headers: { "content-type": "application/json", ...headers } };
      const answer = await requestOnce(url, request, timeout);
      this.sentAt = performance.now();
      if (typeof answer === "string") return { error: answer };
      if (answer.status === 429) this.heldUntil = this.sentAt + (retryAfterOf(answer.headers) ?? THROTTLED_MS);
      return failureOf(type, answer);
    });
  }
}
