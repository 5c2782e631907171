import { type Command, Option } from "commander";
import type { Approval } from "../../http/common/schemas.js";

/** Who decided and why, for the audit log. */
export function withApproval(command: Command, { required = false }: { required?: boolean } = {}): Command {
  return command
    .addOption(new Option("--approved-by <name>", "the person who decided").makeOptionMandatory(required))
    .addOption(new Option("--reason <text>", "why, for the audit log").makeOptionMandatory(required));
}

export function approvalOf({ approvedBy, reason }: Approval): Approval {
  return { approvedBy, reason };
}
