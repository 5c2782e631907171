import { hash } from "node:crypto";

/** Finds the keys that were added more than once, in 8 bytes a key: a Set of a million ids takes ten times that. */
export class RepeatFinder {
  #fingerprints = new BigUint64Array(1024);
  #count = 0;

  add(key: string): void {
    if (this.#count === this.#fingerprints.length) {
      const larger = new BigUint64Array(this.#count * 2);
      larger.set(this.#fingerprints);
      this.#fingerprints = larger;
    }
    this.#fingerprints[this.#count++] = fingerprint(key);
  }

  finish(): (key: string) => boolean {
    const sorted = this.#fingerprints.subarray(0, this.#count).sort();
    const repeated = new Set<bigint>();
    for (let at = 1; at < sorted.length; at++) if (sorted[at] === sorted[at - 1]) repeated.add(sorted[at] as bigint);
    return (key) => repeated.size > 0 && repeated.has(fingerprint(key));
  }
}

function fingerprint(key: string): bigint {
  return BigInt(`0x${hash("sha256", key).slice(0, 16)}`);
}
