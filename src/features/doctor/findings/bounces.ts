// An SMTP relay's bounces come back as mail. When that mail goes astray, every message looks like a success.

import { readRecentDrops } from "../../../monitoring/drops.js";
import { sum } from "../../../monitoring/sums.js";
import { amount, when } from "../../../words.js";
import { DAY_MS } from "../evidence.js";
import { type Cause, type Facts, listCommand } from "./facts.js";

const SILENCE_MS = 7 * DAY_MS;
/** With this many emails a day, a week without one bounce or automatic reply is not luck. */
const BUSY_DAY = 500;
/** A few unmatched reports are normal: they are bounces of spam that forged our address. */
const MANY_UNMATCHED = 5;

const LAST_MAIL = `select last_at as "lastAt" from counterfoil.source_acceptances where source = 'bounces'`;

export async function bouncesNotRead(facts: Facts): Promise<Cause[]> {
  const { tx, now, config } = facts;
  const relays = facts.providers.filter(({ name, type }) => type === "smtp" && config.providers[name]?.returnPath);
  const sent = facts.channels.find(({ channel }) => channel === "email")?.day.sent ?? 0;
  if (relays.length === 0 || sent === 0) return [];
  const names = relays.map(({ name }) => name).join(", ");
  const shared = {
    code: "bounces_not_read",
    subject: names,
    command: listCommand(facts, "tasks --state handed_off"),
  } as const;

  const lastAt = (await tx.query<{ lastAt: Date }>(LAST_MAIL))[0]?.lastAt.getTime();
  if (lastAt === undefined || (now - lastAt > SILENCE_MS && sent >= BUSY_DAY)) {
    return [
      {
        ...shared,
        severity: lastAt === undefined ? "notice" : "warning",
        cause: `Provider ${names} has a returnPath, and its mail is not reaching Counterfoil`,
        evidence: [
          lastAt === undefined ? "No mail has ever come" : `The last mail came at ${when(now, lastAt)}`,
          `${amount(sent, "email")} went out in the last day`,
        ],
        advice:
          "Pipe that mailbox into counterfoil bounce, and prove it by sending any mail there. Until then a dead address is never suppressed. This lists the messages that may have bounced.",
      },
    ];
  }

  if (relays.some(({ lastCallbackAt }) => lastCallbackAt && now - Date.parse(lastCallbackAt) < SILENCE_MS)) return [];
  const drops = await readRecentDrops(tx, SILENCE_MS);
  const unmatched = sum(drops, ({ source, cause, count }) =>
    `${source} ${cause}` === "bounces unknown_attempt" ? count : 0,
  );
  if (unmatched < MANY_UNMATCHED) return [];
  return [
    {
      ...shared,
      severity: "warning",
      cause: `Bounces come by mail, and none can be tied to a message of provider ${names}`,
      evidence: [`${amount(unmatched, "report")} in the last week named no known attempt`],
      advice:
        "The relay may replace the Message-ID: set verp: true on the provider. Or the mail may be another installation's. This lists the messages that may have bounced.",
    },
  ];
}
