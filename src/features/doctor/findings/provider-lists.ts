import { type Cause, type Facts, listCommand } from "./facts.js";

export function suppressionSyncTrouble(facts: Facts): Cause[] {
  const { config, syncTrouble } = facts;
  const synced = syncTrouble.filter(({ provider }) => config.providers[provider]?.syncSuppressionsEvery);
  return synced.map(({ provider, error, kept }): Cause => {
    const finding = {
      code: "suppression_sync",
      severity: "notice",
      provider,
      command: listCommand(facts, "suppressions list"),
    } as const;
    if (error !== null) {
      return {
        ...finding,
        cause: `The suppression list of ${provider} cannot be read`,
        evidence: [error],
        advice: `Let its key read suppressions, or set providers.${provider}.syncSuppressionsEvery to false.`,
      };
    }
    return {
      ...finding,
      cause: `Most complaints and opt-outs left the list of ${provider} at once`,
      evidence: [`${kept.toLocaleString("en")} of them are still suppressed here`],
      advice: "Check that its key is for the right account. Lift those whose owners have asked for mail again.",
    };
  });
}
