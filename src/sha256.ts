import { hash } from "node:crypto";

/** By way of a string, since a small Buffer then comes from Node's pool: this halves the cost of hashing an address. */
export function sha256(text: string): Buffer {
  return Buffer.from(hash("sha256", text, "binary"), "binary");
}
