import type { AddressNotice } from "./adapter.js";

const STOP_WORDS = [
  "STOP",
  "STOPALL",
  "STOP ALL",
  "UNSUBSCRIBE",
  "CANCEL",
  "END",
  "QUIT",
  "REVOKE",
  "OPTOUT",
  "OPT OUT",
];
const START_WORDS = ["START", "UNSTOP"];

/** Reads a text that a recipient sent back. Only a keyword that is the whole message counts. */
export function noticesOfReply(address: string, text: string, noticeId: string): AddressNotice[] {
  const words =
    text
      .toUpperCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join(" ") ?? "";
  const notice = { channel: "sms", address, reason: "opted_out", noticeId } as const;
  if (STOP_WORDS.includes(words)) return [{ ...notice, action: "suppress" }];
  return START_WORDS.includes(words) ? [{ ...notice, action: "lift" }] : [];
}
