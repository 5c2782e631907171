// What the addresses of both channels have in common.
import type { Channel } from "../providers/adapter.js";
import { sha256 } from "../sha256.js";

/** A `problem` never repeats the address, so it is safe to log. `country` is a phone number's ISO 3166 code. */
export type NormalizedAddress = { ok: true; address: string; country?: string } | { ok: false; problem: string };

export const LONGEST_INPUT = 1000;
/** Zero-width and text-direction marks, which come along when an address is copied from a contacts app. */
export const INVISIBLE = /[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g;

export function hashAddress(address: string): Buffer {
  return sha256(address);
}

/** For an address or a sender that comes with no channel. It does not say that the text is usable. */
export function channelOfAddress(written: string): Channel {
  return written.includes("@") ? "email" : "sms";
}
