import { type Config, categoryConfig } from "../config/config.js";
import type { Transaction } from "../db/database.js";
import { Pacer } from "../db/pacing.js";
import type { Plan } from "../ledger/model/commands.js";
import type { Channel } from "../providers/adapter.js";
import { findBlocks, suppressionRefusal, unsubscribeRefusal } from "../recipients/blocks.js";
import { quietUntil } from "../recipients/quiet-hours.js";
import type { Services } from "../services.js";
import { InvalidTemplateError } from "../templates/definition.js";
import type { LoadedTemplate } from "../templates/store.js";
import type { Draft } from "./draft.js";
import { type EventRecipient, PAGE_BYTES, type StoredEvent } from "./event-recipients.js";
import { render } from "./render.js";
import { screen } from "./screen.js";

/** A page of ordinary receipts takes about half of this. */
const PAGE_RENDER_MS = 100;

type Loaded = LoadedTemplate | NonNullable<Draft["refusal"]>;

export async function loadTemplate({ templates }: Services, tx: Transaction, event: StoredEvent): Promise<Loaded> {
  try {
    const { type, templateRevision } = event;
    const loaded = templateRevision === null ? undefined : await templates.load(tx, tx.tenant, type, templateRevision);
    return loaded ?? { reason: "unknown_template", detail: `No template has the type ${type}` };
  } catch (error) {
    if (error instanceof InvalidTemplateError) return { reason: "render_failed", detail: error.message };
    throw error;
  }
}

export function streamOf(config: Config, channel: Channel, category: string): string | undefined {
  return channel === "email" ? categoryConfig(config, category)?.stream : undefined;
}

export function countryRefusal(country: string | undefined, config: Config): Draft["refusal"] {
  const allowed = config.channels.sms?.allowCountries;
  if (!allowed || allowed.includes(country ?? "")) return undefined;
  return { reason: "country_not_allowed", detail: `The number's country is ${country ?? "unknown"}` };
}

async function refuseBarred(tx: Transaction, drafts: Draft[], config: Config): Promise<void> {
  const blocks = await findBlocks(tx, drafts);
  for (const [index, draft] of drafts.entries()) {
    const reason =
      unsubscribeRefusal(blocks.get(index), draft.category) ??
      suppressionRefusal(blocks.get(index), streamOf(config, draft.channel, draft.category));
    if (reason) draft.refusal = { reason };
    else if (draft.channel === "sms") draft.refusal = countryRefusal(draft.country, config);
  }
}

function isShadowed({ recipient, channel }: Draft): boolean {
  return recipient.event.shadowChannels.includes(channel);
}

interface DraftOptions<Of extends EventRecipient> {
  /** Leaves out a recipient's other channels. */
  wanted?: (draft: Draft<Of>) => boolean;
  /** Channels that only other processes have. */
  channelsElsewhere?: readonly Channel[];
}

/** Decides and renders for each recipient, in order, until the page is out of bytes or time: it may not reach them all. */
export async function draftMessages<Of extends EventRecipient>(
  services: Services,
  tx: Transaction,
  recipients: Of[],
  { wanted = () => true, channelsElsewhere }: DraftOptions<Of> = {},
): Promise<Draft<Of>[][]> {
  const { config } = services;
  const templates = new Map<string, Loaded>();
  const screened: { loaded: Loaded; drafts: Draft<Of>[] }[] = [];
  for (const recipient of recipients) {
    const key = `${recipient.event.templateRevision} ${recipient.event.type}`;
    const loaded = templates.get(key) ?? (await loadTemplate(services, tx, recipient.event));
    templates.set(key, loaded);
    const drafts = screen(recipient, "template" in loaded ? loaded.template : loaded, config, channelsElsewhere).filter(
      wanted,
    );
    screened.push({ loaded, drafts });
  }
  const addressed = screened.flatMap(({ drafts }) => drafts).filter(({ refusal }) => !refusal);
  await refuseBarred(tx, addressed, config);

  const page: Draft<Of>[][] = [];
  const pacer = new Pacer();
  let bytes = 0;
  for (const { loaded, drafts } of screened) {
    for (const draft of drafts) {
      if (draft.refusal || !("template" in loaded)) continue;
      render(draft, loaded, services);
      bytes += draft.payload?.length ?? 0;
    }
    page.push(drafts);
    await pacer.giveWay();
    if (bytes > PAGE_BYTES || pacer.workedMs > PAGE_RENDER_MS) break;
  }
  return page;
}

/** What the ledger is to do with a draft that is ready from `readyAt`. */
export function planFor(draft: Draft, readyAt: number, now: number, config: Config): Plan {
  const { event } = draft.recipient;
  if (draft.refusal) return draft.refusal;
  if (isShadowed(draft)) return { reason: "outside_rollout" };
  if (event.expiresAt !== null && event.expiresAt <= now) return { reason: "expired" };
  if (draft.isFallback) return { reason: "awaiting_fallback" };
  const sendAt = Math.max(readyAt, event.sendAt ?? 0);
  const quietHours = config.channels.sms?.quietHours;
  const quietEnd = quietHours && draft.timeZone && quietUntil(Math.max(now, sendAt), draft.timeZone, quietHours);
  if (quietEnd) return { reason: "quiet_hours", sendAt: quietEnd };
  return { reason: sendAt > now && sendAt === event.sendAt ? "scheduled" : "ready", sendAt };
}
