import { domainToASCII } from "node:url";
import { INVISIBLE, LONGEST_INPUT, type NormalizedAddress } from "../address.js";

const MAILBOX = /^[\w!#$%&'*+/=?^`{|}~-]+(\.[\w!#$%&'*+/=?^`{|}~-]+)*$/;
const DOMAIN = /^([a-z\d]([a-z\d-]{0,61}[a-z\d])?\.)+[a-z][a-z\d-]{0,61}[a-z\d]$/;
const INTERNATIONAL_DOMAIN = /^[a-z\d.\P{ASCII}-]+$/u;

/** One bare address in lower-case ASCII, which no mail library or provider can read as anything else. */
export function normalizeEmail(raw: string): NormalizedAddress {
  const refuse = (cause: string): NormalizedAddress => ({ ok: false, problem: `the email address ${cause}` });
  if (raw.length > LONGEST_INPUT) return refuse("is too long");
  const text = raw.replace(INVISIBLE, "").trim();
  if (text === "") return refuse("is empty");
  if (/[\s\p{Cc}"(),:;<>]/u.test(text)) {
    if (/\p{Cc}/u.test(text)) return refuse("contains a line break or another control character");
    if (/["()<>]/.test(text)) return refuse("has a name, quotes or brackets; give the bare address");
    if (/[,;]/.test(text)) return refuse("contains a comma or semicolon; give one address");
    return refuse(text.includes(":") ? "contains a colon" : "contains a space");
  }

  const at = text.indexOf("@");
  if (at === -1) return refuse("has no @");
  if (at !== text.lastIndexOf("@")) return refuse("has more than one @");
  const mailbox = text.slice(0, at);
  if (mailbox === "") return refuse("has nothing before the @");
  if (/\P{ASCII}/u.test(mailbox)) return refuse("has a character outside ASCII before the @");
  // Some mail software decodes =?charset?…?= even here, into a different address.
  if (!MAILBOX.test(mailbox) || mailbox.includes("=?")) return refuse("has a misplaced dot or symbol before the @");

  let domain = text.slice(at + 1).toLowerCase();
  if (!DOMAIN.test(domain)) {
    domain = INTERNATIONAL_DOMAIN.test(domain) ? domainToASCII(domain) : "";
    if (!DOMAIN.test(domain)) return refuse("has no valid domain after the @");
  }
  const address = `${mailbox.toLowerCase()}@${domain}`;
  return mailbox.length > 64 || address.length > 254 ? refuse("is too long") : { ok: true, address };
}
