import { storableText } from "../db/text.js";
import type { Channel } from "../providers/adapter.js";
import { readAddress, readCell, readChannels, readWords, refuseCell } from "./cells.js";
import { headerKey } from "./columns.js";
import type { ImportOptions, Source } from "./options.js";
import { EMAIL_HEADERS, PHONE_HEADERS } from "./people.js";
import { attempt, type Entry } from "./problems.js";
import { openTable, type Row, type Schema } from "./table.js";

export type ImportedReason = "hard_bounce" | "complaint" | "opted_out" | "provider_list" | "manual";

export interface SuppressionRecord {
  channel: Channel;
  address: string;
  reason: ImportedReason;
  note?: string;
}

const SUPPRESSIONS: Schema = {
  fields: {
    address: ["address?", "recipient?", "to?", "destination?"],
    email: EMAIL_HEADERS,
    phone: [...PHONE_HEADERS, "number?"],
    channel: [],
    reason: ["suppression reason", "type?", "cause?"],
    note: ["notes", "comment", "comments", "description?", "details?"],
  },
  required: [["address", "email", "phone"]],
};

const REASON_WORDS: [RegExp, ImportedReason][] = [
  [/^(hard)?bounced?$/, "hard_bounce"],
  [/^(spam)?(complaint|complained|report)$|^spam$/, "complaint"],
  [/^(unsubscribed?|opt(ed)?out|stop)$/, "opted_out"],
  [/^providerlist$/, "provider_list"],
  [/^manual(suppression)?$/, "manual"],
];

export async function openSuppressions(path: string, options: ImportOptions): Promise<Source<SuppressionRecord>> {
  const table = await openTable(path, SUPPRESSIONS, options);
  return {
    table,
    notes: new Set(),
    async *entries(onProgress) {
      for await (const row of table.rows(onProgress)) {
        const fields = ["address", "email", "phone"].filter((field) => row.values[field] !== undefined);
        if (row.problem || fields.length === 0) {
          yield { line: row.line, problem: row.problem ?? "has no address" };
          continue;
        }
        // Each address stands alone: a mistyped number must not leave the email address beside it unsuppressed.
        const entries = fields.flatMap((field): Entry<SuppressionRecord>[] => {
          const entry = attempt(row.line, () => readSuppression(row, field, options));
          if ("problem" in entry) return [entry];
          return entry.record ? [{ line: row.line, record: entry.record }] : [];
        });
        yield* entries.length > 0 ? entries : [{ line: row.line, problem: "has no address for its channel" }];
      }
    },
  };
}

function readSuppression(row: Row, field: string, options: ImportOptions): SuppressionRecord | undefined {
  const isEmail = field === "address" ? /@|^\P{N}*$/u.test(readCell(row, field) ?? "") : field === "email";
  const channel = isEmail ? "email" : "sms";
  const wanted = readChannels(row, "channel") ?? (options.channel && [options.channel]);
  if (wanted && !wanted.includes(channel)) return undefined;
  const address = readAddress(row, field, channel, options.region);
  if (address === undefined) return undefined;

  const written = readWords(row, "reason", Number.POSITIVE_INFINITY);
  const words = headerKey(written ?? "");
  if (/^(softbounced?|transient)$/.test(words)) {
    refuseCell(row, "reason", "is temporary, and an imported suppression is permanent");
  }
  // A reason in the old sender's own words still suppresses, and is kept in the note.
  const known = REASON_WORDS.find(([pattern]) => pattern.test(words))?.[1];
  const reason = known ?? options.reason ?? "manual";
  const note = [known ? undefined : written, readWords(row, "note", Number.POSITIVE_INFINITY)]
    .filter(Boolean)
    .join(": ");
  return note ? { channel, address, reason, note: storableText(note, 500) } : { channel, address, reason };
}
