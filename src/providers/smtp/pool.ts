import type { SendContext } from "../adapter.js";
import { LEASE_LAPSED } from "../outcomes.js";
import type { Verdict } from "../verdict.js";
import { type Mail, type Relay, Session, type Transaction, verdictBeforeDot } from "./session.js";

/** Keeps connections between messages. The dispatcher's concurrency bounds how many there are. */
export class SessionPool {
  private readonly idle: Session[] = [];
  private isClosed = false;

  constructor(private readonly relay: Relay) {}

  async send(mail: Mail, context: SendContext): Promise<Verdict> {
    if (!context.stillLeased()) return LEASE_LAPSED;
    const reused = this.takeIdle();
    if (reused) {
      const { verdict, wasCutOff } = await this.transact(reused, mail, context);
      // A connection that died while idle says nothing about the relay. The final dot was not sent on it, so it is safe
      // to try again on a new one.
      if (!wasCutOff) return verdict;
    }
    const fresh = new Session(this.relay);
    try {
      await fresh.open();
    } catch (error) {
      fresh.close();
      return verdictBeforeDot(error as Error);
    }
    return (await this.transact(fresh, mail, context)).verdict;
  }

  close(): void {
    this.isClosed = true;
    for (const session of this.idle.splice(0)) session.quit();
  }

  private takeIdle(): Session | undefined {
    let session = this.idle.pop();
    while (session && !session.isOpen) session = this.idle.pop();
    return session;
  }

  private async transact(session: Session, mail: Mail, context: SendContext): Promise<Transaction> {
    const transaction = await session.send(mail, context);
    if (session.isOpen && !this.isClosed) this.idle.push(session);
    else session.quit();
    return transaction;
  }
}
