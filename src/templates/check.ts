import { z } from "zod";
import type { Channel } from "../providers/adapter.js";
import type { CompiledTemplate } from "./compile.js";
import { PARTS, placeOf } from "./parse.js";
import type { OnFault } from "./render.js";
import { sampleContext } from "./sample.js";
import type { Sample } from "./sample-schema.js";
import { joinPieces, RenderError } from "./template.js";

const problemSchema = z.object({
  part: z.enum(PARTS),
  reason: z.enum(["missing_variable", "render_failed", "message_too_large"]),
  message: z.string(),
  field: z.string().optional().describe("The text of the definition that has the tag, such as partials.footer"),
  line: z.int().optional().describe("Within that text, from 1"),
});

export const previewSchema = z.object({
  locale: z.string(),
  email: z.object({ subject: z.string(), text: z.string(), html: z.string().optional() }).optional(),
  sms: z.object({ text: z.string(), encoding: z.enum(["gsm7", "ucs2"]), segments: z.number() }).optional(),
  problems: z.array(problemSchema).describe("Each would fail a real message; the preview shows [name] in its place"),
});

export type Problem = z.infer<typeof problemSchema>;
export type Preview = z.infer<typeof previewSchema>;

export interface PreviewOptions {
  type: string;
  sample: Sample;
  maxSegments: number;
  /** Leaves out the template's other channels. */
  channels?: readonly Channel[];
}

/** Renders every channel in one locale, the template's default unless given, and goes on past each problem. */
export function previewTemplate(template: CompiledTemplate, options: PreviewOptions & { locale?: string }): Preview {
  const { type, sample, maxSegments, locale = template.locales[0] as string } = options;
  const context = sampleContext(sample, type, template.category, locale);
  const problems = new Map<string, Problem>();
  const onFault: OnFault = (part, { reason, message }, tag) => {
    const key = `${part} ${message}`;
    if (!problems.has(key)) problems.set(key, { part, reason, message, ...(tag && placeOf(tag)) });
  };

  const channels = template.channels.filter((channel) => options.channels?.includes(channel) ?? true);
  const preview: Omit<Preview, "problems"> = { locale };
  if (channels.includes("email")) {
    const { subject, text, html } = template.renderEmail(context, onFault);
    preview.email = { subject, text, ...(html && { html: joinPieces(html, template.fragments) }) };
  }
  if (channels.includes("sms")) {
    preview.sms = template.renderSms(context, onFault);
    const { segments, encoding } = preview.sms;
    if (segments > maxSegments) {
      const message = `takes ${segments} ${encoding} segments, and the limit is ${maxSegments}`;
      onFault("sms.text", new RenderError("message_too_large", message));
    }
  }
  return { ...preview, problems: [...problems.values()] };
}

/** Every problem in every locale and channel, each listed once with the locales that have it. */
export function checkTemplate(
  template: CompiledTemplate,
  options: PreviewOptions,
  locales: readonly string[] = template.locales,
): (Problem & { locales: string[] })[] {
  const found = new Map<string, Problem & { locales: string[] }>();
  for (const locale of locales) {
    for (const problem of previewTemplate(template, { ...options, locale }).problems) {
      const key = `${problem.part} ${problem.message}`;
      found.set(key, { ...(found.get(key) ?? problem), locales: [...(found.get(key)?.locales ?? []), locale] });
    }
  }
  return [...found.values()];
}
