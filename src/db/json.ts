const MAX_DEPTH = 20;

export interface JsonProblem {
  field: string;
  problem: string;
}

function textProblem(text: string): string | undefined {
  if (text.includes("\0")) return "must not hold a NUL character";
  return text.isWellFormed() ? undefined : "must not hold half of a surrogate pair";
}

/** The field is built on the way back up, so that clean input costs no strings. */
function findProblem(value: unknown, depth: number): JsonProblem | undefined {
  if (typeof value === "string") {
    const problem = textProblem(value);
    return problem ? { field: "", problem } : undefined;
  }
  if (typeof value === "number" && !Number.isFinite(value)) {
    return { field: "", problem: "is a number too large to keep exactly; send it as a string" };
  }
  if (typeof value !== "object" || value === null) return undefined;
  for (const key in value) {
    if (depth >= MAX_DEPTH) return { field: "", problem: `is nested more than ${MAX_DEPTH} levels deep` };
    const badName = textProblem(key);
    if (badName) return { field: "", problem: `has a name that ${badName}` };
    const found = findProblem((value as Record<string, unknown>)[key], depth + 1);
    if (found) return { ...found, field: (Array.isArray(value) ? `[${key}]` : `.${key.slice(0, 60)}`) + found.field };
  }
  return undefined;
}

/** Finds what Postgres could not store in parsed JSON, or would store as something else. `name` names the whole. */
export function unstorable(value: unknown, name: string): JsonProblem | undefined {
  const found = findProblem(value, 0);
  return found && { field: found.field.replace(/^\./, "").toWellFormed() || name, problem: found.problem };
}
