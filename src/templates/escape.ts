const ENTITIES: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
};

const NEEDS_ESCAPE = /[&<>"']/;

/** Mustache's own escape also rewrites `/` and `=`, which bloats every URL and hides it from link checkers. */
export function escapeHtml(text: string): string {
  // Most values have nothing to escape, and a test is several times cheaper than a replacement.
  if (!NEEDS_ESCAPE.test(text)) return text;
  return text.replace(/[&<>"']/g, (character) => ENTITIES[character] as string);
}
