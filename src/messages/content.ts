// An event's own `content` was rendered elsewhere. It takes the place of a template, and is sent as it was written.
import { CHANNELS } from "../providers/adapter.js";
import { oneLine } from "../providers/email.js";
import { measureSms } from "../providers/sms.js";
import { DEFAULT_CATEGORY } from "../templates/definition.js";
import { TEMPLATE_LIMITS } from "../templates/limits.js";
import type { LoadedTemplate } from "../templates/store.js";
import { RenderError, type RenderedEmail, type RenderedSms } from "../templates/template.js";
import { textFromHtml } from "../templates/text-from-html.js";
import type { OwnContent } from "./event-recipients.js";

function within(limit: number, field: string, text: string): string {
  if (text.length <= limit) return text;
  throw new RenderError("message_too_large", `content.${field}: is longer than ${limit} characters`);
}

function emailOf({ email }: OwnContent): RenderedEmail {
  const { subject = "", text, html } = email ?? {};
  return {
    subject: oneLine(subject).trim(),
    text: within(TEMPLATE_LIMITS.bodyLength, "email.text", text || textFromHtml(html ?? "")),
    html: html ? [within(TEMPLATE_LIMITS.bodyLength, "email.html", html)] : undefined,
  };
}

function smsOf({ sms }: OwnContent): RenderedSms {
  const text = within(TEMPLATE_LIMITS.smsLength, "sms.text", sms?.text ?? "");
  return { text, ...measureSms(text) };
}

/** It has no revision and no stored fragments, so a payload that is made from it holds all of its HTML. */
export function contentAsTemplate(owner: string, content: OwnContent, category: string | null): LoadedTemplate {
  // Making a text part from HTML is slow, and every recipient of the event gets the same email.
  let email: RenderedEmail | undefined;
  return {
    owner,
    revision: 0,
    fragmentSet: "",
    template: {
      channels: CHANNELS.filter((channel) => content[channel]),
      category: category ?? DEFAULT_CATEGORY,
      smsIsFallback: false,
      fragments: [],
      checkData: undefined,
      renderEmail: () => (email ??= emailOf(content)),
      renderSms: () => smsOf(content),
    },
  };
}
