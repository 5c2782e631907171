/** The values that names are sought in: the render context first, then one for each open section. */
export type Scopes = unknown[];

/** A dotted name, split. `{{.}}` is the empty path. */
export type Path = readonly string[];

export function readPath(name: string): Path | undefined {
  if (name === ".") return [];
  return /^[^\s.{}|]+(?:\.[^\s.{}|]+)*$/.test(name) ? name.split(".") : undefined;
}

/** The innermost scope that has the first key decides: the rest of the path never falls through to an outer one. */
export function lookUp(scopes: Scopes, path: Path): unknown {
  const first = path[0];
  if (first === undefined) return scopes.at(-1);
  let value: unknown;
  for (let depth = scopes.length - 1; depth >= 0; depth--) {
    const scope = scopes[depth];
    if (!owns(scope, first)) continue;
    value = scope[first];
    break;
  }
  for (let index = 1; index < path.length; index++) {
    const key = path[index] as string;
    if (!owns(value, key)) return undefined;
    value = value[key];
  }
  return typeof value === "function" ? undefined : value;
}

function owns(value: unknown, key: string): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && Object.hasOwn(value, key);
}
