import { randomUUID } from "node:crypto";
import { TEST_TEXT } from "../../providers/proofs.js";
import type { RenderedSms } from "../../templates/template.js";
import type { MessageRules } from "../channel.js";

export const smsMessageRules: MessageRules = {
  parts: ["text"],
  // A longer link could cost another segment.
  tagsLinks: false,
  fallbackFor: (template) => (template.smsIsFallback ? "email" : undefined),
  render: ({ template }, context) => template.renderSms(context),
  sizeOf: (content) => content.text.length,
  segmentsOf: (content) => (content as RenderedSms).segments,

  message(content, to, { id: attemptId, from }) {
    const { text, encoding } = content as RenderedSms;
    return { channel: "sms", attemptId, from, to, text, encoding };
  },

  testMessage({ from }, to) {
    return { channel: "sms", attemptId: randomUUID(), from, to, text: TEST_TEXT, encoding: "gsm7" };
  },
};
