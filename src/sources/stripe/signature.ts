import { createHmac } from "node:crypto";
import { sameSecret } from "../../providers/callbacks.js";

const TOLERANCE_MS = 300_000;

/** Stripe signs the time and the body with the whole secret as text, `whsec_` included. */
export function signatureProblem(
  body: Buffer,
  header: string,
  secrets: string[],
  now: number,
): "unsigned" | "bad_signature" | "stale_signature" | undefined {
  if (header === "") return "unsigned";
  const valuesOf = (name: string): string[] =>
    header.split(",").flatMap((part) => (part.trim().startsWith(`${name}=`) ? part.trim().slice(name.length + 1) : []));
  const [seconds] = valuesOf("t");
  const signed = secrets.some((secret) => {
    const expected = createHmac("sha256", secret).update(`${seconds}.`).update(body).digest("hex");
    return valuesOf("v1").some((given) => sameSecret(given, expected));
  });
  if (!signed) return "bad_signature";
  return Math.abs(now - Number(seconds) * 1_000) <= TOLERANCE_MS ? undefined : "stale_signature";
}
