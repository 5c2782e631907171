/** A request that cannot be met, for a cause that its caller can act on. */
export class Refused extends Error {
  override readonly name: string = "Refused";

  constructor(
    readonly kind:
      | "invalid"
      | "unauthenticated"
      | "forbidden"
      | "not_found"
      | "conflict"
      | "unprocessable"
      | "too_many"
      | "unavailable",
    /** In snake_case, for programs. */
    readonly code: string,
    message: string,
    /** Further members of the problem document, such as `field`. */
    readonly extra: Record<string, unknown> = {},
  ) {
    super(message);
  }
}

export function invalid(field: string, problem: string, extra: Record<string, unknown> = {}): Refused {
  return new Refused("invalid", "invalid", `${field}: ${problem}`, { ...extra, field });
}

export function notFound(what: string): Refused {
  return new Refused("not_found", "not_found", `There is no ${what}`);
}
