import { Command } from "commander";
import { alertCommands } from "../features/alerts/command.js";
import { auditCommands } from "../features/audit/command.js";
import { bounceCommands } from "../features/bounces/command.js";
import { brandCommands } from "../features/brands/command.js";
import { cancelCommands } from "../features/cancel/command.js";
import { capacityCommands } from "../features/capacity/command.js";
import { compareCommands } from "../features/compare/command.js";
import { dbCommands } from "../features/db-copy/command.js";
import { deliverabilityCommands } from "../features/deliverability/command.js";
import { doctorCommands } from "../features/doctor/command.js";
import { sendCommands } from "../features/events/command.js";
import { explainCommands } from "../features/explain/command.js";
import { exportCommands } from "../features/export/command.js";
import { failureCommands } from "../features/failures/command.js";
import { importCommands } from "../features/imports/command.js";
import { keyCommands } from "../features/keys/command.js";
import { leverCommands } from "../features/levers/command.js";
import { providerCommands } from "../features/providers/command.js";
import { recipientCommands } from "../features/recipients/command.js";
import { reconcileCommands } from "../features/reconcile/command.js";
import { repairCommands } from "../features/repairs/command.js";
import { redecideCommands } from "../features/repairs/redecide-command.js";
import { rolloutCommands } from "../features/rollout/command.js";
import { statusCommands } from "../features/status/command.js";
import { suppressionCommands } from "../features/suppressions/command.js";
import { taskCommands } from "../features/tasks/command.js";
import { templateCommands } from "../features/templates/command.js";
import { tenantCommands } from "../features/tenants/command.js";
import { verifyCommands } from "../features/verify/command.js";
import { webhookCommands } from "../features/webhooks/command.js";
import { VERSION } from "../version.js";
import { demoCommands } from "./commands/demo.js";
import { drillCommands } from "./commands/drill.js";
import { initCommands } from "./commands/init.js";
import { serveCommands } from "./commands/serve.js";
import { simulateCommands } from "./commands/simulate.js";
import type { Commands } from "./common/options.js";

const GROUPS: Record<string, Commands[]> = {
  "Run:": [initCommands, providerCommands, serveCommands, dbCommands],
  "Send:": [sendCommands, importCommands, bounceCommands],
  "Look:": [
    explainCommands,
    doctorCommands,
    reconcileCommands,
    statusCommands,
    taskCommands,
    failureCommands,
    deliverabilityCommands,
    exportCommands,
    capacityCommands,
  ],
  "Act:": [leverCommands, repairCommands, redecideCommands, cancelCommands, suppressionCommands, recipientCommands],
  "Move from an old sender:": [rolloutCommands, compareCommands],
  "Manage:": [
    templateCommands,
    brandCommands,
    tenantCommands,
    alertCommands,
    webhookCommands,
    verifyCommands,
    keyCommands,
    auditCommands,
  ],
  "Rehearse:": [demoCommands, drillCommands, simulateCommands],
};

export function buildProgram(): Command {
  const program = new Command("counterfoil")
    .description("Order receipts and event notifications by email and SMS, on Postgres alone.")
    .version(VERSION)
    .showHelpAfterError("Add --help to see how it is used.");
  for (const [heading, groups] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const addCommands of groups) addCommands(program);
  }
  return program;
}
