import { z } from "zod";
import { digestSchema } from "./digest.js";
import { TEMPLATE_LIMITS } from "./limits.js";
import { isLocale } from "./locale.js";
import { sampleSchema } from "./sample-schema.js";

export const DEFAULT_CATEGORY = "receipt";

const source = z
  .string()
  .max(TEMPLATE_LIMITS.sourceLength)
  .refine((text) => text.isWellFormed() && !text.includes("\0"), "must not hold NUL or half of a surrogate pair");
const body = source.min(1);

const name = z.string().regex(/^[A-Za-z0-9][\w.-]{0,63}$/, "must be up to 64 letters, digits, dots, dashes or _");
const localeTag = z.string().refine(isLocale, "must be a language tag such as de or de-AT");

function namedSources(limit: number): z.ZodRecord<z.ZodString, z.ZodString> {
  return z.record(name, source).refine((all) => Object.keys(all).length <= limit, `must have at most ${limit} entries`);
}

const shared = {
  layout: z
    .strictObject({ text: body.optional(), html: body.optional() })
    .optional()
    .describe("Wraps the email's body, which it includes as {{>content}}"),
  partials: namedSources(TEMPLATE_LIMITS.partials).optional().describe("Markup, included as {{>name}}"),
  phrases: namedSources(TEMPLATE_LIMITS.phrases).optional().describe("Plain text, included as {{phrase.name}}"),
};

const email = z.strictObject({
  subject: body,
  text: body.optional().describe("Made from the HTML, unless given"),
  html: body.optional(),
});

const variantSchema = z.strictObject({
  email: email.partial().optional(),
  sms: z.strictObject({ text: body }).optional(),
  ...shared,
});

/** Plain JSON that needs nothing outside itself, so that a revision renders the same for ever. */
export const templateDefinitionSchema = z
  .strictObject({
    email: email
      .refine(({ text, html }) => text ?? html, { path: ["text"], message: "is needed when there is no html" })
      .optional(),
    sms: z
      .strictObject({
        text: body,
        fallback: z.boolean().optional().describe("Send only when the email is skipped or finally fails"),
      })
      .optional(),
    category: name.optional(),
    digest: digestSchema.optional().describe("Gathers one recipient's events of this type into one message"),
    defaultLocale: localeTag.optional().describe("The language of everything outside `locales`; en unless set"),
    ...shared,
    locales: z
      .record(localeTag, variantSchema)
      .refine(
        (all) => Object.keys(all).length <= TEMPLATE_LIMITS.locales,
        `must have at most ${TEMPLATE_LIMITS.locales} entries`,
      )
      .optional()
      .describe("What differs by locale; the rest falls back, as from de-AT to de to the default"),
    schema: z.record(z.string(), z.unknown()).optional().describe("A JSON Schema that an event's `data` must fit"),
    samples: z
      .record(z.string().regex(/^[\w-]{1,64}$/, "must be up to 64 letters, digits, dashes or _"), sampleSchema)
      .refine(
        (all) => Object.keys(all).length <= TEMPLATE_LIMITS.samples,
        `must have at most ${TEMPLATE_LIMITS.samples} entries`,
      )
      .optional()
      .describe("Example events by name, for previews and checks. A preview uses `default` unless told otherwise"),
  })
  .refine((definition) => definition.email ?? definition.sms, "a template needs an email, an sms or both")
  .refine(
    (definition) => Buffer.byteLength(JSON.stringify(definition)) <= TEMPLATE_LIMITS.definitionBytes,
    `a template must be at most ${TEMPLATE_LIMITS.definitionBytes} bytes as JSON`,
  );

export type TemplateDefinition = z.infer<typeof templateDefinitionSchema>;
export type TemplateVariant = z.infer<typeof variantSchema>;

/** A definition that can never render. `field` is a path into it, such as `locales.de.email.html`. */
export class InvalidTemplateError extends Error {
  override readonly name: string = "InvalidTemplateError";

  constructor(
    readonly field: string,
    readonly problem: string,
    /** Within the text at `field`, from 1. */
    readonly line?: number,
  ) {
    super(field === "" ? problem : `${field}: ${problem}`);
  }
}
