import { type ClientFlags, type Commands, collect, connect, installationCommand } from "../../cli/common/options.js";
import { paragraphs, show, table } from "../../cli/common/output.js";
import { type Counterfoil, CounterfoilError } from "../../sdk/index.js";
import { checkDomain, type RecordCheck } from "./domain-records.js";
import { describeFinding, describePipeline } from "./print.js";
import type { Finding, Pipeline } from "./schema.js";

/** 1 is for a command that could not run. */
const EXIT_CODES = { ok: 0, warning: 2, critical: 3 };
const DOMAINS_AT_ONCE = 20;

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

async function checkDomains(domains: string[], { dkimSelector = [], resolver }: Flags): Promise<RecordCheck[]> {
  const checks: RecordCheck[] = [];
  for (let start = 0; start < domains.length; start += DOMAINS_AT_ONCE) {
    const some = domains.slice(start, start + DOMAINS_AT_ONCE);
    checks.push(...(await Promise.all(some.map((domain) => checkDomain(domain, dkimSelector, resolver)))).flat());
  }
  return checks;
}

/** The pipeline, or else the lock that keeps it from being read. */
export async function readPipeline(client: Counterfoil): Promise<Pipeline | { finding: Finding }> {
  try {
    return await client.pipeline.get();
  } catch (error) {
    if (!(error instanceof CounterfoilError) || error.code !== "database_blocked") throw error;
    return { finding: error.problem.finding as Finding };
  }
}

export const doctorCommands: Commands = (program) => {
  installationCommand(program, "doctor", "say what is wrong with the pipeline, and which command puts it right")
    .option("--dns", "also check SPF, DKIM and DMARC of the sending domains, tenants' and brands' too")
    .option("--domain <domain>", "check this domain's records instead; may be repeated", collect)
    .option("--dkim-selector <name>", "a DKIM selector to check; may be repeated", collect)
    .option("--resolver <address>", "the DNS server to ask (default: the system's)")
    .addHelpText("after", "\nIt exits with 0 when all is well, 2 for a warning and 3 for a critical finding.")
    .action(async (flags: Flags) => {
      const pipeline = await readPipeline(connect(flags));
      if ("finding" in pipeline) {
        show(flags, { status: "critical", findings: [pipeline.finding] }, () => describeFinding(pipeline.finding));
        process.exitCode = EXIT_CODES.critical;
        return;
      }
      const domains = flags.domain ?? (flags.dns || flags.dkimSelector ? pipeline.sendingDomains : undefined);
      const dns = domains && (await checkDomains(domains, flags));
      show(flags, { ...pipeline, dns }, () => paragraphs([describePipeline(pipeline), dns && recordTable(dns)]));
      const dnsStatus = dns?.some(({ status }) => status === "warning") ? "warning" : "ok";
      process.exitCode = Math.max(EXIT_CODES[pipeline.status], EXIT_CODES[dnsStatus]);
    });
};
