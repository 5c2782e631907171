import { Resolver } from "node:dns/promises";

export interface RecordCheck {
  domain: string;
  record: "SPF" | "DKIM" | "DMARC";
  /** `unknown` when the DNS could not be asked, or no selector was given. */
  status: "ok" | "warning" | "unknown";
  detail: string;
}

type Verdict = [RecordCheck["status"], string];

/** RFC 7208 makes a record that needs more look-ups than this an error. */
const MAX_SPF_LOOK_UPS = 10;

function tagOf(record: string, name: string): string | undefined {
  return new RegExp(`(?:^|;)\\s*${name}\\s*=([^;]*)`, "i").exec(record)?.[1]?.trim();
}

function judgeSpf(records: string[]): Verdict {
  const [record, ...others] = records.filter((text) => /^v=spf1( |$)/i.test(text));
  if (!record) return ["warning", "There is none. It is needed unless your provider uses its own return path"];
  if (others.length > 0) return ["warning", "There is more than one, which makes SPF fail. Merge them"];
  const terms = record.toLowerCase().split(/\s+/);
  if (terms.some((term) => /^\+?all$/.test(term))) return ["warning", `It lets anyone send: ${record}`];
  const lookUps = terms.filter((term) => /^[-+~?]?(include:|exists:|redirect=|(a|mx|ptr)($|[:/]))/.test(term)).length;
  return lookUps > MAX_SPF_LOOK_UPS ? ["warning", `It needs ${lookUps} look-ups, and 10 are allowed`] : ["ok", record];
}

function judgeDkim(selector: string, records: string[]): Verdict {
  const key = records.map((record) => tagOf(record, "p")).find((value) => value !== undefined);
  if (key === undefined) return ["warning", `There is no key at the selector ${selector}`];
  return key ? ["ok", `The selector ${selector} has a key`] : ["warning", `The key at ${selector} is revoked`];
}

function judgeDmarc(records: string[]): Verdict {
  const [record, ...others] = records.filter((text) => /^v\s*=\s*DMARC1\s*(;|$)/.test(text));
  if (!record) return ["warning", "There is none. Gmail and Yahoo require one of bulk senders"];
  if (others.length > 0) return ["warning", "There is more than one, so receivers use neither"];
  return /^(none|quarantine|reject)$/i.test(tagOf(record, "p") ?? "")
    ? ["ok", record]
    : ["warning", "It has no policy"];
}

/** Checks that the records are there and well formed. It cannot tell whether they name the right provider. */
export async function checkDomain(domain: string, selectors: string[], server?: string): Promise<RecordCheck[]> {
  const resolver = new Resolver({ timeout: 3_000, tries: 2 });
  if (server) resolver.setServers([server]);
  const read = async (name: string): Promise<string[]> => {
    const records = await resolver.resolveTxt(name).catch((error: NodeJS.ErrnoException) => {
      if (error.code === "ENOTFOUND" || error.code === "ENODATA") return [];
      throw error;
    });
    return records.map((pieces) => pieces.join(""));
  };
  // A subdomain with no policy of its own has its parent's.
  const readDmarc = async (name: string): Promise<string[]> => {
    const records = (await read(`_dmarc.${name}`)).filter((text) => text.includes("DMARC1"));
    const parent = name.slice(name.indexOf(".") + 1);
    return records.length > 0 || !parent.includes(".") ? records : readDmarc(parent);
  };
  const check = async (record: RecordCheck["record"], verdict: Promise<Verdict> | Verdict): Promise<RecordCheck> => {
    const [status, detail] = await Promise.resolve(verdict).catch(
      (error: NodeJS.ErrnoException): Verdict => ["unknown", `The DNS did not answer: ${error.code}`],
    );
    return { domain, record, status, detail };
  };
  return Promise.all([
    check("SPF", read(domain).then(judgeSpf)),
    ...selectors.map((selector) =>
      check(
        "DKIM",
        read(`${selector}._domainkey.${domain}`).then((records) => judgeDkim(selector, records)),
      ),
    ),
    ...(selectors.length > 0 ? [] : [check("DKIM", ["unknown", "Name your provider's selector with --dkim-selector"])]),
    check("DMARC", readDmarc(domain).then(judgeDmarc)),
  ]);
}
