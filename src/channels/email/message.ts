import { testEmail } from "../../providers/proofs.js";
import type { EmailContent } from "../../templates/payload.js";
import type { MessageRules } from "../channel.js";

export const emailMessageRules: MessageRules = {
  parts: ["subject", "text", "html"],
  tagsLinks: true,
  fallbackFor: () => undefined,

  render({ template, fragmentSet }, context, attachments) {
    const { subject, text, html } = template.renderEmail(context);
    const unsubscribe = context.links.unsubscribe || undefined;
    return { subject, text, html, fragmentSet: html && fragmentSet, attachments, unsubscribe };
  },

  sizeOf(content) {
    const { subject, text, html, attachments } = content as EmailContent;
    const attached = attachments?.reduce((sum, { size }) => sum + size, 0) ?? 0;
    return subject.length + text.length + (html?.length ?? 0) + attached;
  },

  segmentsOf: () => 0,

  message(content, to, attempt, attachments) {
    const { id: attemptId, from, stream } = attempt;
    const { subject, text, html, unsubscribe, replyTo = attempt.replyTo, headers: own } = content as EmailContent;
    const { To, Cc, ...ownUnsubscribe } = (content as EmailContent).displayHeaders ?? {};
    const headers: Record<string, string> = unsubscribe
      ? { ...own, "List-Unsubscribe": `<${unsubscribe}>`, "List-Unsubscribe-Post": "List-Unsubscribe=One-Click" }
      : { ...own, ...ownUnsubscribe };
    const shown = To || Cc ? { to: To, cc: Cc } : undefined;
    return { channel: "email", attemptId, from, to, replyTo, stream, subject, text, html, headers, shown, attachments };
  },

  testMessage: testEmail,
};
