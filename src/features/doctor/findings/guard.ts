import { configuredChannels } from "../../../config/config.js";
import { readLatestTasks } from "../../../ledger/store/troubled-tasks.js";
import { amount, tenantCommand } from "../../../words.js";
import { DAY_MS } from "../evidence.js";
import { type Cause, type Facts, listCommand } from "./facts.js";

const were = (count: number): string => `${count} ${count === 1 ? "was" : "were"}`;

/** Only a notice, since staging has it on purpose. In production it is why customers get nothing. */
export async function guardOn(facts: Facts): Promise<Cause[]> {
  const { config, tx, now } = facts;
  const { guard } = config;
  if (!guard) return [];
  const latest = (await readLatestTasks(tx)).filter(({ at }) => now - at < DAY_MS);
  const skipped = latest.filter(({ reason }) => reason === "not_on_allow_list");
  const redirected = latest.filter((task) => task.redirected);
  const examples = redirected
    .slice(0, 1)
    .map(({ tenant, eventId, recipientId }) => tenantCommand(tenant, "explain", eventId, recipientId));
  const remedy = skipped[0]
    ? {
        advice: "This then sends those that were skipped, after a preview.",
        command: tenantCommand(skipped[0].tenant, "redecide --task-reason not_on_allow_list"),
      }
    : { advice: "This shows the latest.", command: examples[0] ?? listCommand(facts, "tasks --limit 5") };
  const kept = `. Of the latest ${amount(latest.length, "message")}, ${were(skipped.length)} skipped and ${were(redirected.length)} redirected`;
  const replay =
    "A redirected message reaches its customer only by counterfoil replay, with --address, --rerender and --allow-duplicate. ";
  return [
    {
      code: "guard_on",
      severity: "notice",
      cause: `A guard is on, so only those on its allow-list are sent to${skipped.length + redirected.length > 0 ? kept : ""}`,
      evidence: [
        `guard.allow has ${amount(guard.allow.length, "line")}`,
        ...configuredChannels(config).map(
          (channel) => `${channel} to anyone else is ${guard.redirect[channel] ? "redirected" : "skipped"}`,
        ),
      ],
      advice: `That is right for staging. If this is production, remove the setting guard. ${redirected.length > 0 ? replay : ""}${remedy.advice}`,
      command: remedy.command,
    },
  ];
}
