import { configuredChannels } from "../../../config/config.js";
import { amount } from "../../../words.js";
import { type Cause, type Facts, listCommand } from "./facts.js";

/** Only a notice, since staging has it on purpose. In production it is why customers get nothing. */
export function guardOn(facts: Facts): Cause[] {
  const { config } = facts;
  const { guard } = config;
  if (!guard) return [];
  return [
    {
      code: "guard_on",
      severity: "notice",
      cause: "A guard is on, so only those on its allow-list are sent to",
      evidence: [
        `guard.allow has ${amount(guard.allow.length, "line")}`,
        ...configuredChannels(config).map(
          (channel) => `${channel} to anyone else is ${guard.redirect[channel] ? "redirected" : "skipped"}`,
        ),
      ],
      advice:
        "That is right for staging. If this is production, remove the setting guard. This lists what was skipped.",
      command: listCommand(facts, "tasks --reason not_on_allow_list"),
    },
  ];
}
