import { LRUCache } from "lru-cache";
import type { Caller } from "../../features/keys/keys.js";
import { sha256 } from "../../sha256.js";
import { SMTP_LIMITS } from "./limits.js";
import { SmtpRefusal } from "./refusal.js";

export type FindCaller = (key: string) => Promise<Caller | undefined>;

interface Failures {
  count: number;
  /** The hashes of the passwords that were tried. */
  tried: Set<string>;
}

const REMEMBERED = 10_000;
const { failedLoginsPerAddress, failedLoginsWindowMs } = SMTP_LIMITS;

/** Checks passwords, which are API keys, and limits guessing. The counts are one process's own. */
export class Logins {
  private readonly failures: LRUCache<string, Failures> = new LRUCache({ max: REMEMBERED, ttl: failedLoginsWindowMs });
  private readonly keysInUse: LRUCache<string, true> = new LRUCache({ max: REMEMBERED });

  constructor(private readonly findCaller: FindCaller) {}

  /** Asked again for each message, so that revoking a key also stops a connection that is already open. */
  async callerOf(key: string): Promise<Caller> {
    const caller = await this.findCaller(key);
    if (!caller) throw new SmtpRefusal("bad_key", "The password must be an API key that has not been revoked");
    const { scope, keyName } = caller;
    if (scope === "ingest" || scope === "admin") return caller;
    throw new SmtpRefusal("wrong_scope", `This needs a key with the scope ingest, and this key has ${scope}`, keyName);
  }

  async logIn(address: string, password: string): Promise<void> {
    const hash = sha256(password).toString("base64");
    if (this.isBlocked(address, hash)) {
      throw new SmtpRefusal("too_many_logins", "Too many failed logins from this address. Try again in five minutes");
    }
    try {
      // Only ingest keys are exempt from the block. An admin key may be one that a person chose, so a blocked address
      // must not be able to go on guessing at it.
      if ((await this.callerOf(password)).scope === "ingest") this.keysInUse.set(hash, true);
    } catch (error) {
      if (error instanceof SmtpRefusal) this.noteFailure(address, hash);
      throw error;
    }
  }

  /**
   * Many programs can share one address, and the mail of all must not stop because one has a wrong password. So a key
   * that is in use always gets through, and a program that repeats one mistake blocks only that password.
   */
  private isBlocked(address: string, hash: string): boolean {
    const failures = this.failures.get(address);
    if (!failures || failures.count < failedLoginsPerAddress || this.keysInUse.has(hash)) return false;
    return failures.tried.has(hash) || failures.tried.size >= failedLoginsPerAddress;
  }

  private noteFailure(address: string, hash: string): void {
    const { count = 0, tried = new Set<string>() } = this.failures.get(address) ?? {};
    this.keysInUse.delete(hash);
    this.failures.set(address, { count: count + 1, tried: tried.add(hash) });
  }
}
