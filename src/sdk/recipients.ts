import type { Defaults } from "../features/imports/schema.js";
import type { EraseRequest, Erasure, RecipientExport } from "../features/privacy/schema.js";
import type {
  ChangedRecipient,
  ItemResult,
  Preferences,
  ProfileInput,
  Recipient,
  RecipientDetail,
  RecipientMerge,
} from "../features/recipients/schema.js";
import { path, Resource } from "./transport.js";

const SLOW_TIMEOUT_MS = 120_000;

export class Recipients extends Resource {
  get(id: string): Promise<RecipientDetail> {
    return this.http.json("GET", path`/v1/recipients/${id}`);
  }

  /** Replaces all but the preferences. */
  put(id: string, profile: ProfileInput): Promise<Recipient> {
    return this.http.json("PUT", path`/v1/recipients/${id}`, { body: profile });
  }

  /** Up to 1,000. A field that is left out stays as it is. */
  mergeMany(recipients: RecipientMerge[]): Promise<{ items: ItemResult[] }> {
    return this.http.json("POST", "/v1/recipients/bulk", { body: { recipients }, idempotent: true });
  }

  /** What the server assumes about an address. */
  defaults(): Promise<Defaults> {
    return this.http.json("GET", "/v1/defaults");
  }

  setPreferences(id: string, change: Preferences): Promise<ChangedRecipient> {
    return this.http.json("PATCH", path`/v1/recipients/${id}/preferences`, { body: change, idempotent: true });
  }

  /** Everything that is kept about one recipient. The request is audited. */
  export(id: string): Promise<RecipientExport> {
    return this.http.json("GET", path`/v1/recipients/${id}/export`, { timeoutMs: SLOW_TIMEOUT_MS });
  }

  /** Cancels their open work, and removes their name, addresses and messages. It cannot be undone. */
  erase(id: string, request: EraseRequest = {}): Promise<Erasure> {
    return this.http.json("POST", path`/v1/recipients/${id}/erase`, { body: request, timeoutMs: SLOW_TIMEOUT_MS });
  }
}
