import type { AddressNotice } from "./adapter.js";

/** Words that ask for no more texts, in upper case and without accents. Canadian carriers require ARRET. */
const STOP_WORDS = new Set([
  ...["STOP", "STOPALL", "UNSUBSCRIBE", "OPTOUT"],
  ...["ARRET", "ARRETT", "ARRETE", "ARRETER", "ARRETEZ", "DESABONNER"],
  ...["BAJA", "PARAR", "STOPP", "ABMELDEN", "配信停止"],
]);
/** These count too, but may be about an order when the message goes on to say more. */
const AMBIGUOUS_STOP_WORDS = new Set(["CANCEL", "END", "QUIT", "REVOKE", "CANCELAR", "ALTO"]);
/** Words that can stand around a stop word without changing what it asks for. */
const FILLER_WORDS = new Set([
  ...["PLEASE", "PLS", "PLZ", "THANKS", "THANK", "THX", "YOU", "NOW", "JUST", "OK", "I", "WANT", "TO", "ME", "FROM"],
  ...["ALL", "THESE", "SENDING", "TEXTING", "MESSAGING", "TEXT", "TEXTS", "MESSAGES", "SMS"],
  ...["SVP", "STP", "MERCI", "S", "IL", "VOUS", "PLAIT", "POR", "FAVOR", "GRACIAS", "BITTE", "DANKE"],
]);
const START_WORDS = new Set(["START", "UNSTOP"]);

function wordsOf(text: string): string[] {
  const folded = text.normalize("NFKD").replace(/\p{M}/gu, "").toUpperCase();
  return folded.replace(/\bOPT[\s-]+OUT\b/g, "OPTOUT").match(/[\p{L}\p{N}]+/gu) ?? [];
}

function saysOnly(text: string, isKeyword: (word: string) => boolean): boolean {
  const words = wordsOf(text).filter((word) => !FILLER_WORDS.has(word));
  return words.length > 0 && words.every(isKeyword);
}

function asksToStop(text: string): boolean {
  const [firstSentence = ""] = text.trim().split(/[.!\n]/, 1);
  return (
    saysOnly(text, (word) => STOP_WORDS.has(word) || AMBIGUOUS_STOP_WORDS.has(word)) ||
    saysOnly(firstSentence, (word) => STOP_WORDS.has(word))
  );
}

/**
 * Reads a text that a recipient sent back. "Stop please" is an opt-out, and "Don't stop my order" is not.
 * Only a keyword that is the whole message lifts one.
 */
export function noticesOfReply(address: string, text: string, noticeId: string, sender?: string): AddressNotice[] {
  const notice = { channel: "sms", address, reason: "opted_out", noticeId, sender } as const;
  if (asksToStop(text)) return [{ ...notice, action: "suppress" }];
  return START_WORDS.has(wordsOf(text).join(" ")) ? [{ ...notice, action: "lift" }] : [];
}
