import { CHANNEL_RULES } from "../../channels/index.js";
import { storableText } from "../../db/text.js";
import type { Channel } from "../../providers/adapter.js";
import { readAddress, readCell, readChannels, readWords } from "./cells.js";
import { LIST_FORMATS } from "./formats/lists.js";
import type { ImportOptions, Source } from "./options.js";
import { EMAIL_HEADERS, PHONE_HEADERS } from "./people.js";
import { attempt, type Entry, FileError, quote } from "./problems.js";
import { readSuppressionScope, type SuppressionScope } from "./suppression-scope.js";
import { openTable, type Row, type Schema } from "./table.js";
import type { OnProgress } from "./text.js";

export type ImportedReason = "hard_bounce" | "complaint" | "opted_out" | "provider_list" | "manual";

export interface SuppressionRecord {
  channel: Channel;
  address: string;
  reason: ImportedReason;
  stream?: string;
  note?: string;
}

const SUPPRESSIONS: Schema = {
  fields: {
    address: ["address?", "recipient?", "to?", "destination?"],
    email: EMAIL_HEADERS,
    phone: [...PHONE_HEADERS, "number?"],
    channel: [],
    reason: ["suppression reason", "type?", "cause?"],
    status: ["status?", "status code", "smtp code"],
    note: ["notes", "comment", "comments", "description?", "details?"],
  },
  required: [["address", "email", "phone"]],
  formats: LIST_FORMATS,
};

export async function openSuppressions(
  path: string,
  options: ImportOptions,
  onChecking?: OnProgress,
): Promise<Source<SuppressionRecord>> {
  checkStream(options);
  const table = await openTable(path, SUPPRESSIONS, options);
  if (table.format === "jsonl" || table.used.has("phone")) {
    for await (const row of table.rows(onChecking)) checkChannelIsClear(row, options);
  }
  return {
    table,
    notes: new Set(),
    async *entries(onProgress) {
      for await (const row of table.rows(onProgress)) yield* readRow(row, options);
    },
  };
}

/** A suppression on a stream that no category has would hold nothing back, and nobody would notice. */
function checkStream({ stream, serverStreams }: ImportOptions): void {
  if (stream === undefined || !serverStreams || serverStreams.includes(stream)) return;
  const known = serverStreams.length > 0 ? ` The categories have ${serverStreams.map(quote).join(", ")}.` : "";
  throw new FileError(`No category has the stream ${quote(stream)}. Set categories.NAME.stream first.${known}`);
}

/** A list of contacts has a number beside each email address, whichever of the two the person objected to. */
function checkChannelIsClear(row: Row, options: ImportOptions): void {
  const { format, byField } = row.layout;
  if (row.problem || format || byField.channel || byField.phone?.mapped || options.channel) return;
  if (!row.values.phone || !(row.values.email ?? row.values.address)?.includes("@")) return;
  const read = attempt(row.line, () => readSuppressionScope(row, options));
  if ("problem" in read || read.record.onlyEmail) return;
  throw new FileError(
    `Line ${row.line} has an email address and a phone number, and does not say which must not be written to. Pass --channel email or --channel sms; if both are meant, import the file once with each.`,
  );
}

function readRow(row: Row, options: ImportOptions): Entry<SuppressionRecord>[] {
  const { line } = row;
  const fields = addressFields(row);
  if (row.problem || fields.length === 0) return [{ line, problem: row.problem ?? "has no address" }];
  const read = attempt(line, () => readSuppressionScope(row, options));
  if ("problem" in read) return [read];

  const hasEmail = fields.some((field) => channelOf(row, field) === "email");
  const namesChannel = row.layout.byField.channel ?? options.channel;
  const forbidden = fields.filter(
    (field) => namesChannel || !(read.record.onlyEmail && hasEmail) || channelOf(row, field) === "email",
  );
  // Each address is checked separately: a mistyped number must not leave the email address beside it unsuppressed.
  const entries = forbidden.flatMap((field): Entry<SuppressionRecord>[] => {
    const entry = attempt(line, () => readSuppression(row, field, read.record, options));
    if ("problem" in entry) return [entry];
    return entry.record ? [{ line, record: entry.record }] : [];
  });
  return entries.length > 0 ? entries : [{ line, problem: "has no address for its channel" }];
}

function addressFields({ values, layout }: Row): string[] {
  // Beside a column of email addresses, "Address" is most often where the person lives.
  const isPostal = layout.byField.email && !layout.byField.address?.mapped && !/@|^\P{L}+$/u.test(values.address ?? "");
  return ["address", "email", "phone"].filter((field) => values[field] && !(field === "address" && isPostal));
}

function channelOf(row: Row, field: string): Channel {
  const isEmail = field === "address" ? /@|^\P{N}*$/u.test(row.values.address ?? "") : field === "email";
  return isEmail ? "email" : "sms";
}

function readSuppression(
  row: Row,
  field: string,
  { reason, stream, cause }: SuppressionScope,
  options: ImportOptions,
): SuppressionRecord | undefined {
  const channel = channelOf(row, field);
  const wanted = readChannels(row, "channel") ?? (options.channel && [options.channel]);
  if ((wanted && !wanted.includes(channel)) || readCell(row, field) === undefined) return undefined;
  const address = readAddress(row, field, channel, options.region);
  if (address === undefined) return undefined;
  const note = [cause, readWords(row, "note", Number.POSITIVE_INFINITY)].filter(Boolean).join(": ");
  return {
    channel,
    address,
    reason,
    ...(stream && CHANNEL_RULES[channel].hasStreams && { stream }),
    ...(note && { note: storableText(note, 500) }),
  };
}
