import { categoryConfig } from "../config/config.js";
import { addressTagOf } from "../recipients/links.js";
import type { Services } from "../services.js";
import { contentOf, hashContent, type Payload, sizeOf } from "../templates/payload.js";
import type { LoadedTemplate } from "../templates/store.js";
import { type RenderContext, RenderError } from "../templates/template.js";
import type { Draft } from "./draft.js";
import { profileOf } from "./event-recipients.js";
import { timeZoneOf } from "./screen.js";

function contextFor({ recipient, category, channel, addressHash }: Draft, { config, links }: Services): RenderContext {
  const { event, recipientId } = recipient;
  const profile = profileOf(recipient);
  // A text's link goes without the tag, since a longer link could cost another segment.
  const addressTag = channel === "email" && addressHash ? addressTagOf(addressHash) : undefined;
  return {
    data: event.data ?? {},
    recipient: { id: recipientId, name: profile.name, email: profile.email, phone: profile.phone, data: profile.data },
    event: { id: event.id, type: event.type, occurredAt: new Date(event.occurredAt).toISOString() },
    brand: config.brand,
    links: links.for({ recipientId, category, addressTag }, categoryConfig(config, category)?.optional === true),
    locale: profile.locale ?? config.locale,
    timeZone: timeZoneOf(profile, config),
  };
}

function payloadFor(draft: Draft, { template, fragmentSet }: LoadedTemplate, services: Services): Payload {
  const context = contextFor(draft, services);
  if (draft.channel === "sms") return template.renderSms(context);
  const { subject, text, html } = template.renderEmail(context);
  const attachments = draft.recipient.event.attachments ?? undefined;
  return { subject, text, html, fragmentSet: html && fragmentSet, attachments, unsubscribe: context.links.unsubscribe };
}

/** Gives the draft its message, or the reason why it has none. Whatever goes wrong fails this draft alone. */
export function render(draft: Draft, loaded: LoadedTemplate, services: Services): void {
  try {
    const payload = payloadFor(draft, loaded, services);
    const content = contentOf(payload, loaded.template.fragments);
    draft.content = content;
    draft.payload = JSON.stringify(payload);
    draft.payloadHash = hashContent(content);
    draft.sizeBytes = sizeOf(content);
    draft.segments = "segments" in content ? content.segments : 0;
    const limit = services.config.channels.sms?.maxSegments ?? 0;
    if (draft.segments > limit) {
      draft.refusal = { reason: "too_many_segments", detail: `It takes ${draft.segments}, and the limit is ${limit}` };
    }
  } catch (error) {
    if (error instanceof RenderError) {
      draft.refusal = { reason: error.reason, detail: error.message };
      return;
    }
    services.log.error({ err: error, eventId: draft.recipient.event.id }, "Rendering failed unexpectedly");
    draft.refusal = { reason: "render_failed", detail: "The renderer failed unexpectedly; the log has the error" };
  }
}
