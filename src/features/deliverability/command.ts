import { Option } from "commander";
import { type ClientFlags, type Commands, clientCommand, connect } from "../../cli/common/options.js";
import { paragraphs, show, table } from "../../cli/common/output.js";
import { percent, shellWord, tenantCommand } from "../../words.js";
import { DIMENSIONS, RANGES } from "./choices.js";
import { figuresOf } from "./figures.js";
import type { Deliverability, DeliverabilityQuery, EmailFigures } from "./schema.js";

type Flags = ClientFlags & DeliverabilityQuery & { by: string; overTime?: boolean };

const HEAD = ["sent", "delivered", "handed off", "hard", "soft", "blocked", "spam", "bounce rate", "complaint rate"];

const STATUSES = { ok: "", too_few: " (too few)", near_limit: " (near the limit)", over_limit: " (OVER THE LIMIT)" };

function describeRate(rate: number | null, status: EmailFigures["complaintStatus"]): string | null {
  if (status === "not_reported") return "not reported";
  return rate === null ? null : percent(rate) + STATUSES[status];
}

function rowOf(name: string, figures: EmailFigures): (string | number | null)[] {
  const { sent, delivered, handedOff, hardBounces, softBounces, blocked, complaints } = figures;
  return [
    name,
    ...[sent, delivered, handedOff, hardBounces, softBounces, blocked, complaints],
    describeRate(figures.bounceRate, figures.bounceStatus),
    describeRate(figures.complaintRate, figures.complaintStatus),
  ];
}

function describeDeliverability(report: Deliverability, { by, key, overTime, tenant }: Flags): string {
  const { from, catchingUp, thresholds, total, points, rows, others } = report;
  const lines = overTime
    ? points.map((point) => rowOf(point.at, point))
    : [...rows.map((row) => rowOf(row.key, row)), ...(others.sent > 0 ? [rowOf("(others)", figuresOf(others))] : [])];
  const list = `tasks --outcome hard_bounce --since ${from}${key ? ` --${by}=${shellWord(key)}` : ""}`;
  return paragraphs([
    catchingUp && "Warning: the counts are still catching up, so they are too low.",
    total.sent === 0 && `No email has had an outcome since ${from}.`,
    total.sent > 0 &&
      `Emails since ${from}\n${table([overTime ? "from" : by, ...HEAD], [...lines, rowOf("(all)", total)])}`,
    [
      `Gmail and Yahoo require complaints under ${percent(thresholds.complaintLimit)}, and Gmail advises under ${percent(thresholds.complaintTarget)}. Amazon SES reviews an account at ${percent(thresholds.bounceLimit)} hard bounces.`,
      "Gmail does not report complaints to senders, so a rate that includes its mail is too low. Its own figure is in Google Postmaster Tools.",
    ].join("\n"),
    total.hardBounces > 0 && `To list the hard bounces: ${tenantCommand(tenant, list)}`,
  ]);
}

export const deliverabilityCommands: Commands = (program) => {
  clientCommand(program, "deliverability [key]", "count delivered, bounced and complained emails; a key picks one row")
    .addOption(new Option("--by <what>", "a row for each of these").choices(DIMENSIONS).default("domain"))
    .addOption(new Option("--range <range>", "24 hours, 7 days or 30 days").choices(RANGES).default("week"))
    .option("--over-time", "a row for each hour or day instead")
    .action(async (key: string | undefined, flags: Flags) => {
      const report = await connect(flags).deliverability.get({ range: flags.range, by: flags.by, key });
      show(flags, report, () => describeDeliverability(report, { ...flags, key }));
    });
};
