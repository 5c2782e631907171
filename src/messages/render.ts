import { LRUCache } from "lru-cache";
import { CHANNEL_RULES } from "../channels/index.js";
import { categoryConfig } from "../config/config.js";
import { addressTagOf } from "../recipients/links.js";
import type { Services } from "../services.js";
import { contentOf, storePayload } from "../templates/payload.js";
import type { LoadedTemplate } from "../templates/store.js";
import { type RenderContext, RenderError } from "../templates/template.js";
import { lookOf } from "../tenants/brands.js";
import { carriedBy, digestObjection, digestToJoin, withCarriedEvents } from "./digests.js";
import { type Draft, timeZoneOf } from "./draft.js";
import { profileOf } from "./event-recipients.js";

export type RenderServices = Pick<Services, "config" | "links" | "log">;

/** They are empty rather than missing, so that a template which prints one outside a section still renders. */
const LINKS_OF_A_COPY: RenderContext["links"] = { preferences: "", unsubscribe: "" };

/** Each of an event's messages needs the same text, which is slow to write. */
const isoTimes = new LRUCache<number, string>({ max: 16, memoMethod: (time) => new Date(time).toISOString() });

function contextFor(
  { recipient, category, channel, address, addressHash, redirected, brand }: Draft,
  { config, links }: RenderServices,
): RenderContext {
  const { event, recipientId } = recipient;
  const profile = profileOf(recipient);
  const addressTag = CHANNEL_RULES[channel].tagsLinks && addressHash ? addressTagOf(addressHash) : undefined;
  // Whoever gets a redirected message must not be able to unsubscribe the customer, so its links are their own.
  const linkOwner = redirected && address ? address : recipientId;
  return {
    data: event.data ?? {},
    recipient: { id: recipientId, name: profile.name, email: profile.email, phone: profile.phone, data: profile.data },
    event: { id: event.id, type: event.type, occurredAt: isoTimes.memo(event.occurredAt) },
    brand: lookOf(brand ?? {}),
    links: recipient.copy
      ? LINKS_OF_A_COPY
      : links.for(
          { tenant: event.tenant, brand: event.brand, recipientId: linkOwner, category, addressTag },
          categoryConfig(config, category)?.optional === true,
        ),
    locale: profile.locale ?? event.owner?.locale ?? config.locale,
    timeZone: timeZoneOf(profile, event, config),
  };
}

function dataObjection({ recipient }: Draft, { template }: LoadedTemplate): Draft["refusal"] {
  const bad = template.checkData?.(recipient.event.data ?? {});
  return bad && { reason: "invalid_data", detail: `${bad.field} ${bad.problem}` };
}

/** Gives the draft its message, or the reason why it has none. Whatever goes wrong fails this draft alone. */
export function render(draft: Draft, loaded: LoadedTemplate, services: RenderServices): void {
  const rules = CHANNEL_RULES[draft.channel];
  const carried = carriedBy(draft);
  const objection = carried ? digestObjection(carried, loaded.template) : dataObjection(draft, loaded);
  if (objection) {
    draft.refusal = objection;
    return;
  }
  draft.digest = digestToJoin(draft, loaded.template, services.config);
  try {
    const own = contextFor(draft, services);
    const payload = rules.render(
      loaded,
      carried ? withCarriedEvents(own, carried) : own,
      draft.recipient.event.attachments ?? undefined,
    );
    if (draft.envelope) Object.assign(payload, draft.envelope);
    const content = contentOf(payload, loaded.template.fragments);
    draft.content = content;
    const stored = storePayload(payload, content, draft.sensitive);
    draft.payload = stored.payload;
    draft.payloadHash = stored.payloadHash;
    draft.sizeBytes = rules.sizeOf(content);
    draft.segments = rules.segmentsOf(content);
    draft.refusal = rules.sizeObjection(content, services.config);
  } catch (error) {
    if (error instanceof RenderError) {
      draft.refusal = { reason: error.reason, detail: error.message };
      return;
    }
    // An error that we did not write may quote the data.
    const err = draft.sensitive ? undefined : error;
    services.log.error({ err, eventId: draft.recipient.event.id }, "Rendering failed unexpectedly");
    draft.refusal = { reason: "render_failed", detail: "The renderer failed unexpectedly; the log has the error" };
  }
}
