import { hashAddress } from "../channels/address.js";
import type { Objection } from "../channels/channel.js";
import type { Config } from "../config/config.js";
import type { Transaction } from "../db/database.js";
import { Pacer } from "../db/pacing.js";
import type { Plan } from "../ledger/model/commands.js";
import { maySend } from "../policy/may-send.js";
import type { Channel } from "../providers/adapter.js";
import { type AddressBlock, findBlocks } from "../recipients/blocks.js";
import type { Services } from "../services.js";
import { InvalidTemplateError } from "../templates/definition.js";
import type { LoadedTemplate, TemplateStore } from "../templates/store.js";
import { contentAsTemplate } from "./content.js";
import { type Draft, newDrafts, withCopies } from "./draft.js";
import { type EventRecipient, PAGE_BYTES, type StoredEvent } from "./event-recipients.js";
import { type RenderServices, render } from "./render.js";

/**
 * A page is cut short after rendering for this long. Ordinary receipts take a fifth of it, which leaves room for a busy
 * machine: the recipients that are cut off were read for nothing.
 */
const PAGE_RENDER_MS = 250;

export type DraftServices = RenderServices & Pick<Services, "templates">;

/** Gives the objection that a template causes when it is missing, or no longer compiles. */
export async function loadTemplate(
  templates: TemplateStore,
  tx: Transaction,
  { tenant, type, templateRevision, content, category }: StoredEvent,
): Promise<LoadedTemplate | Objection> {
  if (content) return contentAsTemplate(tenant, content, category);
  try {
    const loaded = templateRevision === null ? undefined : await templates.load(tx, tenant, type, templateRevision);
    return loaded ?? { reason: "unknown_template", detail: `No template has the type ${type}` };
  } catch (error) {
    if (error instanceof InvalidTemplateError) return { reason: "render_failed", detail: error.message };
    throw error;
  }
}

/** The template of each recipient's event, in order. */
async function loadTemplates(
  templates: TemplateStore,
  tx: Transaction,
  recipients: EventRecipient[],
): Promise<(LoadedTemplate | Objection)[]> {
  const keys = recipients.map(({ event }) =>
    event.content ? `${event.tenant} content ${event.id}` : `${event.tenant} ${event.templateRevision} ${event.type}`,
  );
  const examples = new Map(recipients.map(({ event }, index) => [keys[index], event]));
  await templates.prefetch(
    tx,
    [...examples.values()].flatMap(({ tenant, type, templateRevision: revision }) =>
      revision === null ? [] : { tenant, type, revision },
    ),
  );
  const loaded = new Map<string | undefined, LoadedTemplate | Objection>();
  for (const [key, event] of examples) loaded.set(key, await loadTemplate(templates, tx, event));
  return keys.map((key) => loaded.get(key) as LoadedTemplate | Objection);
}

function askPolicy(draft: Draft, blocks: AddressBlock[] | undefined, config: Config, now: number): void {
  const { event, given, preferences } = draft.recipient;
  const { objections, wait, redirectTo } = maySend(
    {
      channel: draft.channel,
      category: draft.category,
      address: draft.address,
      parsedAddress: draft.parsedAddress,
      preferences,
      optedIn: draft.optedIn,
      blocks,
      erased: given === null || event.data === null,
      cancelled: event.cancelled,
      cannotRender: draft.refusal,
      canRedirect: true,
      shadowed: event.shadowChannels.includes(draft.channel),
      expiresAt: event.expiresAt,
      sendAt: event.sendAt,
      timeZone: draft.timeZone,
    },
    config,
    now,
  );
  const [first] = objections;
  // These two are still rendered, so that they can be compared with the old sender's message, or replayed.
  if (first?.reason === "outside_rollout" || first?.reason === "expired") draft.withheld = first;
  else draft.refusal = first;
  draft.quietUntil = wait?.until ?? undefined;
  if (redirectTo && !draft.refusal) {
    draft.address = redirectTo;
    draft.addressHash = hashAddress(redirectTo);
    draft.redirected = true;
  }
}

interface DraftOptions<Of extends EventRecipient> {
  /** Leaves out a recipient's other channels, and the copies of their email. */
  wanted?: (draft: Draft<Of>) => boolean;
  /** Channels that only other processes have. */
  channelsElsewhere?: readonly Channel[];
}

/** Decides and renders for each recipient, in order. It stops early when the page has used up its bytes or its time. */
export async function draftMessages<Of extends EventRecipient>(
  services: DraftServices,
  tx: Transaction,
  recipients: Of[],
  { wanted, channelsElsewhere }: DraftOptions<Of> = {},
): Promise<Draft<Of>[][]> {
  const { config } = services;
  const templates = await loadTemplates(services.templates, tx, recipients);
  const page = recipients.map((recipient, index) => {
    const loaded = templates[index] as LoadedTemplate | Objection;
    const template = "template" in loaded ? loaded.template : loaded;
    const drafts = newDrafts(recipient, template, config, channelsElsewhere);
    return wanted ? drafts.filter(wanted) : withCopies(drafts, template, config, channelsElsewhere);
  });
  const all = page.flat();
  const blocks = await findBlocks(
    tx,
    all.map(({ address, addressHash, recipient }) => ({ tenant: recipient.event.tenant, address, addressHash })),
  );
  for (const [index, draft] of all.entries()) askPolicy(draft, blocks.get(index), config, tx.now);

  const pacer = new Pacer();
  let bytes = 0;
  for (const [index, drafts] of page.entries()) {
    for (const draft of drafts) {
      if (!draft.refusal) render(draft, templates[index] as LoadedTemplate, services);
      bytes += draft.payload?.length ?? 0;
    }
    const turn = pacer.giveWay();
    if (turn) await turn;
    if (bytes > PAGE_BYTES || pacer.workedMs > PAGE_RENDER_MS) return page.slice(0, index + 1);
  }
  return page;
}

/** What the ledger is to do with a draft that is ready from `readyAt`. */
export function planFor(draft: Draft, readyAt: number, now: number): Plan {
  const objection = draft.refusal ?? draft.withheld;
  if (objection) return objection;
  if (draft.digest) return { reason: "awaiting_digest" };
  if (draft.fallbackFor) return { reason: "awaiting_fallback" };
  if (draft.quietUntil) return { reason: "quiet_hours", sendAt: draft.quietUntil };
  const { event } = draft.recipient;
  const sendAt = Math.max(readyAt, event.sendAt ?? 0);
  return { reason: sendAt > now && sendAt === event.sendAt ? "scheduled" : "ready", sendAt };
}
