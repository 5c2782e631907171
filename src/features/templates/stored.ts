import type { Counterfoil, TemplateSummary } from "../../sdk/index.js";

/** The latest revision of every type that the server has. */
export async function allTemplates({ templates }: Counterfoil): Promise<TemplateSummary[]> {
  const all: TemplateSummary[] = [];
  let cursor: string | undefined;
  do {
    const page = await templates.list({ cursor });
    all.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return all;
}
