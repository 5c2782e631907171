import type { ProviderLiftRequest, ProviderLiftResult, ProviderSuppressionReason } from "./adapter.js";

export const LIFTED: ProviderLiftResult = { status: "lifted" };

const CAUSES: Record<ProviderSuppressionReason, string> = {
  hard_bounce: "a bounce",
  complaint: "a spam complaint",
  opted_out: "an opt-out",
  provider_list: "an entry made at the provider",
};

export function notLifted(problem: string): ProviderLiftResult {
  return { status: "not_lifted", problem };
}

/** For an address that the provider also lists for a cause that nobody asked to lift. */
export function stillListedFor(reason: ProviderSuppressionReason): ProviderLiftResult {
  return notLifted(`It lists the address for ${CAUSES[reason]}, which this lift did not cover`);
}

/**
 * Whether the lift covers this reason on every stream. A provider with one list for all streams must keep its entry
 * when only one stream is lifted.
 */
export function liftsEverywhere({ entries }: ProviderLiftRequest, reason: ProviderSuppressionReason): boolean {
  return entries.some((entry) => entry.reason === reason && entry.stream === undefined);
}

/** The lift of an SMS provider. Only the recipient can undo a STOP there, and there is no other list to change. */
export async function liftTextBlock(request: ProviderLiftRequest): Promise<ProviderLiftResult> {
  return liftsEverywhere(request, "opted_out")
    ? notLifted("If the recipient texted STOP, only their own START lifts the block there")
    : LIFTED;
}
