// An old sender's log: a row for each message that it sent, or decided not to send.

import { channelOfAddress } from "../../channels/address.js";
import { CHANNEL_RULES } from "../../channels/index.js";
import { CHANNELS, type Channel } from "../../providers/adapter.js";
import {
  checkStorable,
  IDENTIFIER_RULE,
  isIdentifier,
  readCell,
  readChannels,
  readId,
  readWords,
  refuseCell,
} from "../imports/cells.js";
import { headerKey } from "../imports/columns.js";
import type { ImportOptions, Source } from "../imports/options.js";
import { EMAIL_HEADERS, PHONE_HEADERS, RECIPIENT_ID_HEADERS } from "../imports/people.js";
import { attempt, refuse } from "../imports/problems.js";
import { openTable, type Row, type Schema } from "../imports/table.js";
import { type Outcome, outcomeOfWords } from "./outcomes.js";

export const PARTS = ["subject", "text", "html"] as const;
export type Parts = Partial<Record<(typeof PARTS)[number], string>>;

export interface Logged {
  line: number;
  eventId: string;
  channel: Channel;
  recipientId?: string;
  address?: string;
  outcome: Outcome;
  hash?: string;
  /** Those that the log has, exactly as written. */
  parts: Parts;
}

const LOG: Schema = {
  fields: {
    eventId: ["event", "idempotency key"],
    orderId: ["order", "order number", "order no", "order #"],
    channel: ["medium?", "via?"],
    recipientId: RECIPIENT_ID_HEADERS.filter((header) => !header.endsWith("?")),
    address: ["to", "recipient", "destination"],
    email: EMAIL_HEADERS,
    phone: PHONE_HEADERS,
    status: ["outcome", "result", "state"],
    reason: ["skip reason", "failure reason", "cause", "error?"],
    hash: ["payload hash", "sha256", "content hash", "rendered hash"],
    subject: [],
    text: ["body", "text body", "message"],
    html: ["html body"],
  },
  required: [
    ["eventId", "orderId"],
    ["channel", "address", "email", "phone"],
  ],
};

function readEventId(row: Row, idPrefix: string): string {
  const id = readId(row, "eventId") ?? idPrefix + (readId(row, "orderId") ?? refuse("has no event id or order id"));
  return isIdentifier(id) ? id : refuse(`the event id ${IDENTIFIER_RULE}`);
}

function readChannel(row: Row): Channel {
  const addressed = CHANNELS.filter((channel) => readCell(row, CHANNEL_RULES[channel].addressField));
  const address = readCell(row, "address");
  const [channel, other] = readChannels(row, "channel") ?? (address ? [channelOfAddress(address)] : addressed);
  return channel && !other ? channel : refuse("does not say which one channel it is about: add a channel column");
}

function readOutcome(row: Row): Outcome {
  const status = readCell(row, "status");
  const reason = readCell(row, "reason");
  if (status === undefined && row.layout.byField.status) refuse("has no status");
  // A log with no status column lists what was sent.
  const coarse = status === undefined ? undefined : outcomeOfWords(headerKey(status));
  if (status !== undefined && !coarse) refuseCell(row, "status", "is not a known status: use sent, skipped or failed");
  if (coarse === "sent") return coarse;
  return (reason && outcomeOfWords(headerKey(reason))) || coarse || (reason ? "not_sent" : "sent");
}

function readLogged(row: Row, idPrefix: string): Logged {
  if (row.problem) refuse(row.problem);
  const channel = readChannel(row);
  const parts: Parts = {};
  for (const part of CHANNEL_RULES[channel].parts) {
    if (row.values[part] !== undefined) parts[part] = String(row.cells[row.layout.byField[part]?.index ?? -1]);
  }
  const hash = readCell(row, "hash")?.toLowerCase();
  if (hash !== undefined && !/^[\da-f]{64}$/.test(hash)) refuseCell(row, "hash", "is not a SHA-256 in hex");
  return {
    line: row.line,
    eventId: readEventId(row, idPrefix),
    channel,
    recipientId: readId(row, "recipientId"),
    address: readWords(row, "address") ?? readWords(row, CHANNEL_RULES[channel].addressField),
    outcome: readOutcome(row),
    hash,
    parts,
  };
}

export async function openLog(path: string, options: ImportOptions): Promise<Source<Logged>> {
  const table = await openTable(path, LOG, options);
  return {
    table,
    notes: new Set(),
    async *entries(onProgress) {
      for await (const row of table.rows(onProgress)) {
        yield attempt(row.line, () => {
          const logged = readLogged(row, options.idPrefix ?? "order-");
          checkStorable(logged);
          return logged;
        });
      }
    },
  };
}
