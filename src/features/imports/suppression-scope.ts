// Reads why one row of a suppression list suppresses its address, and on which channel and stream.

import { classifyBounce } from "../../providers/bounce-status.js";
import { readWords, refuseCell } from "./cells.js";
import { headerKey } from "./columns.js";
import { LIST_FORMATS } from "./formats/lists.js";
import type { ImportOptions } from "./options.js";
import { refuse } from "./problems.js";
import { cellUnder, type Row } from "./row.js";
import type { ImportedReason } from "./suppressions.js";

export interface SuppressionScope {
  reason: ImportedReason;
  /** The row is about its email address, and says nothing of a phone number beside it. */
  onlyEmail: boolean;
  stream?: string;
  /** The old sender's own words, where they are not one of ours. */
  cause?: string;
}

const REASON_WORDS: [RegExp, ImportedReason][] = [
  [/^(hard)?bounced?$|^cleaned$/, "hard_bounce"],
  [/^(spam)?(complaint|complained|report)$|^spam$/, "complaint"],
  [/^(unsubscribed?|opt(ed)?out|stop)$/, "opted_out"],
  [/^providerlist$/, "provider_list"],
  [/^manual(suppression)?$/, "manual"],
];
const TEMPORARY = /^(softbounced?|transient|deferred)$/;
const STILL_WANTED = /^(subscribed|nonsubscribed|delivered)$/;
const PERMANENT_CODE = /(^|[\s;])5(\d\d|\.\d+\.\d+)([\s:-]|$)/;
const SMTP_REPLY = /^(smtp; *)?[45](\d\d\b|\.\d+\.\d)/i;

/** Refuses a row that is no reason to suppress, or whose stream the options leave unclear. */
export function readSuppressionScope(row: Row, options: ImportOptions): SuppressionScope {
  const list = LIST_FORMATS.find((format) => format === row.layout.format);
  const written = readWords(row, "reason", Number.POSITIVE_INFINITY);
  const status = readWords(row, "status", Number.POSITIVE_INFINITY);
  if (list?.meaning === "subscribed")
    refuse("is a subscriber; import the cleaned or the unsubscribed contacts instead");
  if (STILL_WANTED.test(headerKey(status ?? ""))) refuseCell(row, "status", "does not forbid writing to the address");
  for (const field of ["reason", "status"]) {
    if (TEMPORARY.test(headerKey(row.values[field] ?? ""))) {
      refuseCell(row, field, "is temporary, and an imported suppression is permanent");
    }
  }

  const inReason = reasonIn(written);
  const stated = inReason ?? reasonIn(status);
  const isReply = [status, written].some((text) => SMTP_REPLY.test(text ?? ""));
  // A complaint or an opt-out is kept, whatever a server said about the address.
  if ((isReply || list?.meaning === "hard_bounce") && (stated ?? "hard_bounce") === "hard_bounce") {
    const bounce = classifyBounce({ status, diagnostic: written });
    // SendGrid's blocks look like its bounces, and include failures to connect, for which no server gave a reply.
    const isUnanswered = written !== undefined && !stated && !PERMANENT_CODE.test(`${status ?? ""} ${written}`);
    if (bounce ? bounce.class !== "recipient" : isUnanswered) {
      refuseCell(row, written ? "reason" : "status", "does not show that the address is dead, so it is not suppressed");
    }
  }

  const cause = inReason ? undefined : written;
  const isOneMailing =
    list?.meaning === "one_stream"
      ? stated === "manual"
      : list?.meaning === "one_mailing" && cellUnder(row, "tags") !== "*";
  if (isOneMailing && !options.stream && !options.allStreams) {
    refuse(
      "left one mailing, and may still want receipts; pass --stream with the stream of that mailing's category, or --all-streams to stop receipts too",
    );
  }
  const ofList =
    list?.meaning === "one_mailing" ? "opted_out" : list?.meaning === "one_stream" ? undefined : list?.meaning;
  const reason = stated ?? ofList ?? options.reason ?? "manual";
  // A dead address and a complaint hold for every stream.
  const isAboutMailbox = reason === "hard_bounce" || reason === "complaint";
  return { reason, onlyEmail: isAboutMailbox || isReply, stream: isAboutMailbox ? undefined : options.stream, cause };
}

function reasonIn(text: string | undefined): ImportedReason | undefined {
  const words = headerKey(text ?? "");
  return REASON_WORDS.find(([pattern]) => pattern.test(words))?.[1];
}
