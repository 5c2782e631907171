import { CHANNELS } from "../providers/adapter.js";
import { measureSms } from "../providers/sms.js";
import { compileDataSchema, isEnforced } from "./data-schema/compile.js";
import { DEFAULT_CATEGORY, InvalidTemplateError, type TemplateDefinition } from "./definition.js";
import { asDigest, digestSettingsOf } from "./digest.js";
import { TEMPLATE_LIMITS } from "./limits.js";
import { fallbackChain, readLocale } from "./locale.js";
import { PARTS, Parser, type Part } from "./parse.js";
import { compileNodes, type Intern, type OnFault, Run, type Step } from "./render.js";
import {
  joinPieces,
  type Piece,
  type RenderContext,
  RenderError,
  type RenderedEmail,
  type RenderedSms,
  type Template,
} from "./template.js";
import { textFromHtml } from "./text-from-html.js";
import { defaultUnsubscribeLabel, withUnsubscribeFooter } from "./unsubscribe-footer.js";
import { resolveVariants, type Source, type Variant } from "./variants.js";

export interface CompiledTemplate extends Template {
  /** The default first. */
  readonly locales: readonly string[];
  /** Keys of the layouts, partials and phrases that some part reaches, such as `partials.footer`. */
  readonly usedSources: ReadonlySet<string>;
  renderEmail(context: RenderContext, onFault?: OnFault): RenderedEmail;
  renderSms(context: RenderContext, onFault?: OnFault): RenderedSms;
}

type Parts = Partial<Record<Part, Step>>;

const throwFault: OnFault = (part, error) => {
  throw new RenderError(error.reason, `${part}: ${error.message}`);
};

/** Equal definitions give equal `fragments`, whatever the order of their keys. */
export function compileTemplate(definition: TemplateDefinition): CompiledTemplate {
  if (definition.sms?.fallback && !definition.email) {
    throw new InvalidTemplateError("sms.fallback", "needs an email to be the fallback for");
  }
  const { schema } = definition;
  const checkData = schema && compileDataSchema(schema);
  const variants = resolveVariants(definition);
  const [base, ...translations] = variants;
  const parser = new Parser();
  for (const source of new Set(variants.flatMap((variant) => [...variant.sources.values()]))) {
    refuseSlowToParse(source);
    parser.tokenize(source);
  }

  const fragments = new Map<string, number>();
  const intern: Intern = (text) => {
    if (!fragments.has(text)) fragments.set(text, fragments.size);
    return fragments.get(text) as number;
  };
  const defaultParts = compileParts(parser, base, intern);
  const byLocale = new Map([[base.locale, defaultParts]]);
  for (const variant of translations) byLocale.set(variant.locale, compileParts(parser, variant, intern));

  const fixedTexts = [...fragments.keys()];

  const choose = (context: RenderContext, onFault: OnFault): PartRenderer => {
    const locale = readLocale(context.locale) ?? base.locale;
    const tag = fallbackChain(locale).find((candidate) => byLocale.has(candidate));
    const seen = definition.digest ? asDigest(context) : context;
    return new PartRenderer(byLocale.get(tag ?? "") ?? defaultParts, seen, locale, onFault);
  };

  return {
    channels: CHANNELS.filter((channel) => definition[channel] !== undefined),
    category: definition.category ?? DEFAULT_CATEGORY,
    smsIsFallback: definition.sms?.fallback ?? false,
    digest: definition.digest && digestSettingsOf(definition.digest),
    fragments: fixedTexts,
    checkData: schema && isEnforced(schema) ? checkData : undefined,
    locales: [...byLocale.keys()],
    usedSources: parser.used,
    renderEmail(context: RenderContext, onFault: OnFault = throwFault): RenderedEmail {
      const renderer = choose(context, onFault);
      // With no line break or other control character left, no value can start a header.
      const subject = renderer
        .text("email.subject")
        .replace(/[\p{Cc}\u2028\u2029]+/gu, " ")
        .trim();
      if (!renderer.has("email.text")) {
        const html = renderer.pieces("email.html") ?? [];
        return { subject, text: renderer.nonEmpty("email.html", textFromHtml(joinPieces(html, fixedTexts))), html };
      }
      const text = renderer.text("email.text");
      const html = renderer.pieces("email.html");
      return html ? { subject, text, html } : { subject, text };
    },
    renderSms(context: RenderContext, onFault: OnFault = throwFault): RenderedSms {
      const text = choose(context, onFault).text("sms.text");
      return { text, ...measureSms(text) };
    },
  };
}

function refuseSlowToParse({ field, text }: Source): void {
  if (text.match(/\s+/g)?.some((run) => run.length > TEMPLATE_LIMITS.whitespaceRun)) {
    throw new InvalidTemplateError(field, `has more than ${TEMPLATE_LIMITS.whitespaceRun} blank characters in a row`);
  }
  const limit = TEMPLATE_LIMITS.sourceLengthWithOwnDelimiters;
  if (text.length > limit && /\{\{\s*=/.test(text)) {
    throw new InvalidTemplateError(field, `changes its delimiters, so it must be at most ${limit} characters`);
  }
}

function compileParts(parser: Parser, variant: Variant, intern: Intern): Parts {
  const parts: Parts = {};
  for (const part of PARTS) {
    const html = part === "email.html";
    let nodes = parser.parse(variant, part, html);
    if (nodes === undefined) continue;
    if (html || part === "email.text") {
      const label = parser.parse(variant, "phrases.unsubscribe", html) ?? defaultUnsubscribeLabel(variant.locale);
      nodes = withUnsubscribeFooter(nodes, label, html);
    }
    parts[part] = compileNodes(nodes, html ? intern : undefined);
  }
  return parts;
}

/** Renders the parts of one message. */
class PartRenderer {
  constructor(
    private readonly parts: Parts,
    private readonly context: RenderContext,
    private readonly locale: string,
    private readonly onFault: OnFault,
  ) {}

  has(part: Part): boolean {
    return this.parts[part] !== undefined;
  }

  text(part: Part): string {
    return this.nonEmpty(part, (this.pieces(part)?.[0] ?? "") as string);
  }

  nonEmpty(part: Part, text: string): string {
    if (!/\S/.test(text)) this.onFault(part, new RenderError("render_failed", "is empty"));
    return text;
  }

  pieces(part: Part): Piece[] | undefined {
    const step = this.parts[part];
    if (step === undefined) return undefined;
    const settings = { locale: this.locale, timeZone: this.context.timeZone, plain: part === "sms.text" };
    const run = new Run(part, this.context, settings, this.onFault);
    try {
      step(run);
    } catch (error) {
      // A limit ends the part. Any other fault has already been through onFault.
      if (!(error instanceof RenderError) || error.reason !== "message_too_large") throw error;
      this.onFault(part, error);
    }
    return run.finish();
  }
}
