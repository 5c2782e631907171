import type { Handover, ReadyTask } from "../compose/handover.js";
import type { Services } from "../controls/services.js";
import type { Transaction } from "../db/database.js";
import type { Command } from "../ledger/commands.js";
import type { Lane } from "../ledger/states.js";
import type { Task } from "../ledger/task.js";
import type { Change } from "../ledger/writer.js";
import type { Message } from "../providers/adapter.js";
import type { Content } from "../templates/payload.js";
import type { Dispatcher, Reservation } from "./dispatcher.js";
import { messageOf, newAttempt } from "./message.js";
import { pack } from "./packing.js";
import { recheck } from "./recheck.js";
import { readStandings, type Standing } from "./standing.js";

// A cancel waits for those that hold this, so that its answer counts what they leased. It is never waited for here.
const EXCLUDE_CANCELS = `
  select pg_try_advisory_xact_lock_shared('counterfoil.cancellations'::regclass::oid::int, 0) as locked`;

interface Claim {
  reservation: Reservation;
  calls: { id: number; eventId: string; message: Message }[][];
}

/** Leases a page's new tasks where the queue would have done just the same. Every other case is left to the queue. */
export class PageHandover implements Handover {
  /** The lease runs from the start of the page's transaction, which is later than this. */
  private readonly startedAt: number = performance.now();
  private claims: Claim[] = [];

  constructor(
    private readonly services: Services,
    private readonly dispatchers: Dispatcher[],
    private readonly lane: Lane,
  ) {}

  async offer(tx: Transaction, ready: ReadyTask[]): Promise<Map<number, Command>> {
    // The transaction may be on its second try.
    this.finish([]);
    const leases = new Map<number, Command>();
    const leaseIsFresh = performance.now() - this.startedAt < this.services.config.lease / 3;
    if (ready.length === 0 || !leaseIsFresh) return leases;
    if (!(await tx.query<{ locked: boolean }>(EXCLUDE_CANCELS))[0]?.locked) return leases;

    for (const dispatcher of this.dispatchers) {
      // Attachments are read, and checked against their hashes, by the queue's lease.
      const own = ready.filter(({ draft }) => draft.channel === dispatcher.channel && !draft.subject.event.attachments);
      const reservation = own.length > 0 && (await dispatcher.reserve(tx, this.lane, own.length));
      if (!reservation) continue;
      const claim: Claim = { reservation, calls: [] };
      this.claims.push(claim);
      claim.calls = await this.lease(tx, own, reservation, leases);
    }
    return leases;
  }

  finish(created: Change[]): void {
    const tasks = new Map(created.map(({ after }) => [after.id, after]));
    for (const { reservation, calls } of this.claims) {
      const committed = created.length > 0 ? calls : [];
      reservation.use(
        committed.map((call) =>
          call.map(({ id, eventId, message }) => ({ task: tasks.get(id) as Task, eventId, message })),
        ),
        this.startedAt + this.services.config.lease,
      );
    }
    this.claims = [];
  }

  private async lease(
    tx: Transaction,
    ready: ReadyTask[],
    reservation: Reservation,
    leases: Map<number, Command>,
  ): Promise<Claim["calls"]> {
    const { config } = this.services;
    const { provider, maxCalls } = reservation;
    const fitting = ready.slice(0, maxCalls * provider.batchSize);
    const standings = await readStandings(tx, fitting);
    const sendable = fitting.filter((_, index) => !recheck(standings[index] as Standing, this.services, tx.now));
    return pack(sendable, reservation, ({ draft }) => ({ sizeBytes: draft.sizeBytes, alone: false })).map((call) =>
      call.map(({ id, draft }) => {
        const attempt = newAttempt(draft, provider.name, config, tx.now);
        leases.set(id, { kind: "lease", attempt, leaseMs: config.lease });
        const message = messageOf(draft.content as Content, draft.address as string, attempt, []);
        return { id, eventId: draft.subject.event.id, message };
      }),
    );
  }
}
