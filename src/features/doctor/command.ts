import { type ClientFlags, type Commands, collect, connect, installationCommand } from "../../cli/shared/options.js";
import { paragraphs, show, table } from "../../cli/shared/output.js";
import { checkDomain, type RecordCheck } from "./domain-records.js";
import { describePipeline } from "./print.js";

/** 1 is for a command that could not run. */
const EXIT_CODES = { ok: 0, warning: 2, critical: 3 };

interface Flags extends ClientFlags {
  dns?: boolean;
  domain?: string[];
  dkimSelector?: string[];
  resolver?: string;
}

function recordTable(checks: RecordCheck[]): string {
  if (checks.length === 0) return "No sending domain is configured: name one with --domain.";
  return table(
    ["domain", "record", "status", "detail"],
    checks.map(({ domain, record, status, detail }) => [domain, record, status, detail]),
  );
}

export const doctorCommands: Commands = (program) => {
  installationCommand(program, "doctor", "say what is wrong with the pipeline, and which command puts it right")
    .option("--dns", "also check the sending domains' SPF, DKIM and DMARC records")
    .option("--domain <domain>", "check this domain's records instead; may be repeated", collect)
    .option("--dkim-selector <name>", "a DKIM selector to check; may be repeated", collect)
    .option("--resolver <address>", "the DNS server to ask (default: the system's)")
    .addHelpText("after", "\nIt exits with 0 when all is well, 2 for a warning and 3 for a critical finding.")
    .action(async (flags: Flags) => {
      const pipeline = await connect(flags).pipeline.get();
      const domains = flags.domain ?? (flags.dns || flags.dkimSelector ? pipeline.sendingDomains : undefined);
      const checks = domains?.map((domain) => checkDomain(domain, flags.dkimSelector ?? [], flags.resolver));
      const dns = checks && (await Promise.all(checks)).flat();
      show(flags, { ...pipeline, dns }, () => paragraphs([describePipeline(pipeline), dns && recordTable(dns)]));
      const dnsStatus = dns?.some(({ status }) => status === "warning") ? "warning" : "ok";
      process.exitCode = Math.max(EXIT_CODES[pipeline.status], EXIT_CODES[dnsStatus]);
    });
};
