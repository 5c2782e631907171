// What is wrong with a draft, as far as its samples and its own text show.
import { Pacer } from "../../db/pacing.js";
import { checkTemplate } from "../../templates/check.js";
import { compileDataSchema } from "../../templates/data-schema/compile.js";
import { lintTemplate } from "../../templates/lint.js";
import { inShop, type ShopSettings } from "../../templates/sample.js";
import type { Sample } from "../../templates/sample-schema.js";
import type { Shape } from "../../templates/shape.js";
import type { Draft, Shop } from "./draft.js";
import type { TemplateProblem } from "./schema.js";

const MAX_PROBLEMS = 100;

/** Every real message has the address that it goes to, so a sample need not. */
const ADDRESSES = { email: "ada@example.com", phone: "+12025550123" };

function withAddresses(sample: Sample): Sample {
  return { ...sample, recipient: { ...ADDRESSES, ...sample.recipient } };
}

/** Renders each sample in each locale. Each problem is listed once, with the first sample that meets it. */
export async function sampleProblems(
  { type, definition, template }: Draft,
  samples: Record<string, Sample>,
  shop: Shop,
): Promise<TemplateProblem[]> {
  const found = new Map<string, TemplateProblem>();
  const checkData = definition.schema && compileDataSchema(definition.schema);
  const pacer = new Pacer();
  for (const [name, written] of Object.entries(samples)) {
    const bad = checkData?.(written.data ?? {});
    if (bad) {
      const message = `The sample does not fit the schema: ${bad.field} ${bad.problem}`;
      found.set(name, { severity: "error", reason: "invalid_data", message, field: `samples.${name}`, sample: name });
      continue;
    }
    const sample = inShop(withAddresses(written), template.category, shop);
    for (const locale of template.locales) {
      for (const problem of checkTemplate(template, { type, sample, maxSegments: shop.maxSegments }, [locale])) {
        const key = `${problem.part} ${problem.message}`;
        const first = found.get(key) ?? { severity: "error", field: problem.part, ...problem, sample: name };
        found.set(key, { ...first, locales: [...new Set([...(first.locales ?? []), locale])] });
      }
      await pacer.giveWay();
    }
  }
  return [...found.values()].slice(0, MAX_PROBLEMS);
}

/** A mistake that the revision in use has too is only a warning, or it would stand in the way of every other change. */
export function lintProblems(draft: Draft, current: Draft | undefined, shape: Shape): TemplateProblem[] {
  const old = current ? lintTemplate(current.definition, shape) : [];
  return lintTemplate(draft.definition, shape).map(({ name, ...mistake }) => {
    const isOld = old.some((known) => known.name === name && known.reason === mistake.reason);
    return { ...mistake, severity: isOld ? "warning" : "error" };
  });
}

/** What the settings lack for a template that carries a code or a reset link, as the `auth.` starters do. */
export function missingSettings(type: string, category: string, categories: ShopSettings["categories"]): string | null {
  const { essential, sensitive } = categories[category] ?? {};
  const carriesSecret = type.startsWith("auth.") || category === "auth";
  if (!carriesSecret || (essential && sensitive)) return null;
  return (
    `${type} carries a secret, so its category must be essential and sensitive. Otherwise an opt-out would block it, ` +
    "and anyone with a read key could see it. Add this to the settings, and restart: " +
    `categories: { ${category}: { essential: true, sensitive: true } }`
  );
}

export function settingsProblems(draft: Draft, current: Draft | undefined, shop: Shop): TemplateProblem[] {
  const { category } = draft.template;
  const message = missingSettings(draft.type, category, shop.categories);
  const severity = current?.template.category === category ? "warning" : "error";
  return message ? [{ severity, reason: "needs_category", message, field: "category" }] : [];
}
