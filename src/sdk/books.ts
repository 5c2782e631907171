import type { Verification, VerifyStep } from "../features/verify/schema.js";
import { Resource } from "./transport.js";

export interface VerifyOptions {
  /** How many imbalances to keep. All are counted. 100 unless set. */
  limit?: number;
  onProgress?: (checked: Verification["checked"]) => void;
}

export class Books extends Resource {
  /** Checks the whole ledger. It only reads, and sending can go on meanwhile. */
  async verify({ limit = 100, onProgress }: VerifyOptions = {}): Promise<Verification> {
    const checked = { counts: 0, recipients: 0, tasks: 0, attachments: 0 };
    const imbalances: Verification["imbalances"] = [];
    let found = 0;
    let cursor: string | undefined;
    do {
      // The first step counts every task in one statement, however many there are.
      const step: VerifyStep = await this.http.json("GET", "/v1/verify", { query: { cursor }, timeoutMs: 300_000 });
      for (const part of Object.keys(checked) as (keyof typeof checked)[]) checked[part] += step.checked[part];
      for (const imbalance of step.imbalances) if (++found <= limit) imbalances.push(imbalance);
      onProgress?.(checked);
      cursor = step.nextCursor ?? undefined;
    } while (cursor);
    return { balanced: found === 0, checked, found, imbalances };
  }
}
