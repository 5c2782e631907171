// A test is an event like any other, with its content already rendered. So the guard, suppressions, caps and pauses
// hold for it, and `explain` tells what became of it.
import { randomUUID } from "node:crypto";
import { type Actor, audit } from "../../audit.js";
import { CHANNEL_RULES, parseAddress } from "../../channels/index.js";
import { exemptFromObjective } from "../../ledger/store/test-sends.js";
import { announcePending, recordInTransaction } from "../../pipeline/record/record.js";
import { CHANNELS, type Channel } from "../../providers/adapter.js";
import { invalid, Refused } from "../../refused.js";
import type { Services } from "../../services.js";
import { previewTemplate } from "../../templates/check.js";
import { examplesFor } from "../../templates/folder.js";
import { inShop } from "../../templates/sample.js";
import { firstSample } from "../../templates/sample-schema.js";
import { describeProblem } from "./describe-problem.js";
import { readDraft, readShop } from "./draft.js";
import type { TestSend, TestSendRequest } from "./schema.js";

const MARK = "[Test] ";
const RECIPIENT_ID = "template-test";

// Counterfoil sends a test whatever the rollout says, since the old sender does not know of it.
const TAKE_FROM_ROLLOUT = "update counterfoil.events set shadow_channels = '{}' where id = $1";

export async function sendTest(
  services: Pick<Services, "db" | "config" | "signals" | "templates">,
  type: string,
  asked: TestSendRequest,
  actor: Actor,
): Promise<TestSend> {
  const { db, config } = services;
  const { definition, template, revision } = await readDraft(db, type, asked);
  const shop = await readShop(db, config);
  const channels: Channel[] = [];
  for (const channel of CHANNELS) {
    const field = CHANNEL_RULES[channel].addressField;
    const written = asked[field];
    if (written === undefined) continue;
    if (!template.channels.includes(channel)) throw invalid(field, `cannot be used: the template has no ${channel}`);
    if (!shop.channels.includes(channel)) throw invalid(field, `cannot be used: ${channel} is not configured`);
    const address = parseAddress(channel, written, config);
    if (!address.ok) throw invalid(field, address.problem);
    channels.push(channel);
  }

  const { email, phone, locale = shop.locale } = asked;
  const written = asked.sample ?? firstSample((await examplesFor(type, definition, config.templates)).samples);
  const sample = inShop({ ...written, recipient: { email, phone, ...written.recipient } }, template.category, shop);
  const rendered = previewTemplate(template, { type, sample, locale, channels, maxSegments: shop.maxSegments });
  const problems = rendered.problems.map((problem) => ({
    severity: "error" as const,
    field: problem.part,
    ...problem,
  }));
  const [first] = problems;
  if (first) {
    const extra = { field: first.field, line: first.line, problems };
    throw new Refused("unprocessable", "template_fails", `${describeProblem(first)}. Nothing was sent`, extra);
  }

  const event = {
    id: `test-${randomUUID()}`,
    type,
    category: template.category,
    channels,
    recipients: [{ id: RECIPIENT_ID, email, phone, locale, optIn: channels }],
    content: {
      email: rendered.email && { ...rendered.email, subject: MARK + rendered.email.subject },
      sms: rendered.sms && { text: MARK + rendered.sms.text },
    },
  };
  await db.transaction(async (tx) => {
    const { status, field = "body", problem = status } = await recordInTransaction({ ...services, db: tx }, event, {});
    if (status !== "created") throw invalid(field, problem);
    await tx.query(TAKE_FROM_ROLLOUT, [event.id]);
    await exemptFromObjective(tx, event.id);
    const details = { type, revision, channels };
    await audit(tx, actor, { action: "template.test", eventId: event.id, recipientId: RECIPIENT_ID, details });
  });
  announcePending(services);
  return { eventId: event.id, recipientId: RECIPIENT_ID, channels };
}
