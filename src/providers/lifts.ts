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

/** For a provider that keeps one list for all streams, which a lift on one stream must leave alone. */
export function liftsEverywhere({ entries }: ProviderLiftRequest, reason: ProviderSuppressionReason): boolean {
  return entries.some((entry) => entry.reason === reason && entry.stream === undefined);
}

/** For an SMS provider: its block after a STOP is the recipient's to lift, and it keeps no other list that we can change. */
export async function liftTextBlock(request: ProviderLiftRequest): Promise<ProviderLiftResult> {
  return liftsEverywhere(request, "opted_out")
    ? notLifted("If the recipient texted STOP, only their own START lifts the block there")
    : LIFTED;
}
