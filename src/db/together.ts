/**
 * For statements of one transaction that do not need each other's results: they are sent at once, and run in order.
 * Unlike `Promise.all`, it lets nothing outlive a failure, so that a retry starts clean.
 */
export async function together<const Pending extends readonly unknown[]>(
  pending: Pending,
): Promise<{ -readonly [Place in keyof Pending]: Awaited<Pending[Place]> }> {
  await Promise.allSettled(pending);
  return Promise.all(pending);
}
