import { iso } from "../../../http/common/schemas.js";
import type { Cause, Facts } from "./facts.js";

export function templatesInConflict({ templateConflicts }: Facts): Cause[] {
  return templateConflicts.map(({ type, foundAt }) => ({
    code: "template_conflict",
    subject: type,
    severity: "warning",
    cause: `The changed files of the template ${type} are not in use, because they would replace an edit`,
    evidence: [`A process started with them at ${iso(foundAt)}`],
    advice:
      "To keep the edit, pull it into the folder and deploy that. To replace it, run counterfoil templates push --overwrite.",
    command: `counterfoil templates pull --only ${type} --overwrite`,
  }));
}
