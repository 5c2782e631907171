import { setTimeout as sleep } from "node:timers/promises";
import { CHANNEL_RULES } from "../../channels/index.js";
import type { Transaction } from "../../db/database.js";
import { together } from "../../db/together.js";
import type { Command, NewAttempt } from "../../ledger/model/commands.js";
import type { Lane } from "../../ledger/model/states.js";
import type { Task } from "../../ledger/model/task.js";
import { type LeaseFacts, readLeaseFacts } from "../../ledger/store/due-tasks.js";
import type { Change } from "../../ledger/store/writer.js";
import type { Draft } from "../../messages/draft.js";
import type { Services } from "../../services.js";
import type { Content } from "../../templates/payload.js";
import type { Handover, ReadyTask } from "../common/handover.js";
import { announceLease } from "../common/lease-locks.js";
import { chargeNewTasks } from "./caps.js";
import type { Dispatcher, Reservation } from "./dispatcher.js";
import { newAttempt } from "./message.js";
import { pack } from "./packing.js";
import { addressHasChanged } from "./readdress.js";
import { recheck } from "./recheck.js";

/** Dispatch can be stuck on a lock, and expansion must then go on without it. */
const MAX_CATCH_UP_MS = 250;

interface Claim {
  reservation: Reservation;
  /** As many of its channel's tasks as it might take. */
  offered: ReadyTask[];
  calls: { id: number; draft: Draft; attempt: NewAttempt }[][];
}

/**
 * Leases a page's new tasks at once, but only those that the queue's lease would send unchanged. The rest are queued.
 */
export class PageHandover implements Handover {
  /**
   * The database counts the lease from the start of the page's transaction, so a deadline from here is never too late.
   */
  private readonly startedAt: number = performance.now();
  private claims: Claim[] = [];
  private leftTasksQueued: boolean = false;

  constructor(
    private readonly services: Pick<Services, "config" | "ledger">,
    private readonly dispatchers: Dispatcher[],
    private readonly lane: Lane,
  ) {}

  async offer(tx: Transaction, ready: ReadyTask[]): Promise<Map<number, Command>> {
    // If the transaction is being retried, this frees the calls that its earlier try reserved.
    this.finish([]);
    const leases = new Map<number, Command>();
    const leaseIsFresh = performance.now() - this.startedAt < this.services.config.lease / 3;
    if (ready.length === 0 || !leaseIsFresh) return leases;

    await together([announceLease(tx), ...this.dispatchers.map((each) => this.claim(tx, each, ready))]);
    if (this.claims.length === 0) return leases;
    const factsOf = await readLeaseFacts(
      tx,
      this.claims.flatMap(({ offered }) => offered.map(({ id }) => id)),
    );
    for (const claim of this.claims) {
      const sendable = claim.offered.filter((task) => this.isSendable(task, factsOf(task.id), tx.now));
      claim.calls = await this.lease(tx, sendable, claim.reservation, leases);
    }
    return leases;
  }

  finish(created: Change[]): void {
    // A task that was leased has the reason `leased` by now, and one that is not yet due has another.
    this.leftTasksQueued = created.some(({ after }) => after.reason === "ready");
    const tasks = new Map(created.map(({ after }) => [after.id, after]));
    for (const { reservation, calls } of this.claims) {
      const committed = created.length > 0 ? calls : [];
      reservation.use(
        committed.map((call) =>
          call.map(({ id, draft, attempt }) => ({
            task: tasks.get(id) as Task,
            eventId: draft.recipient.event.id,
            message: CHANNEL_RULES[draft.channel].message(
              draft.content as Content,
              draft.address as string,
              attempt,
              [],
            ),
          })),
        ),
        this.startedAt + this.services.config.lease,
      );
    }
    this.claims = [];
  }

  /**
   * Call it before the next page of a backlog. New tasks never overtake queued ones, so unless dispatch gets time to empty
   * the queue, one page that found no free call would send every later page through it too.
   */
  async letDispatchCatchUp(): Promise<void> {
    if (!this.leftTasksQueued) return;
    const caughtUp = Promise.all(this.dispatchers.map((dispatcher) => dispatcher.caughtUp(this.lane)));
    await Promise.race([caughtUp, sleep(MAX_CATCH_UP_MS, undefined, { ref: false })]);
  }

  /** An erasure waits for the page's transaction, so none of its tasks can have been erased. */
  private isSendable({ draft, sendAt }: ReadyTask, facts: LeaseFacts, now: number): boolean {
    const { channel, category, address, timeZone } = draft;
    const { cancelled, batchPaused, optedIn, preferences, blocks, storedAddress } = facts;
    const task = {
      channel,
      category,
      address,
      timeZone,
      cancelled,
      batchPaused,
      optedIn,
      preferences,
      blocks,
      storedAddress,
      waitingSince: sendAt,
      expiresAt: draft.recipient.event.expiresAt,
    };
    return !addressHasChanged(task, this.services.config) && !recheck(task, this.services, now);
  }

  private async claim(tx: Transaction, dispatcher: Dispatcher, ready: ReadyTask[]): Promise<void> {
    // Attachments are read, and checked against their hashes, by the queue's lease.
    const own = ready.filter(({ draft }) => draft.channel === dispatcher.channel && !draft.recipient.event.attachments);
    const tenants = [...new Set(own.map(({ draft }) => draft.recipient.event.tenant))];
    const drafts = own.map(({ draft }) => draft);
    const reservation = own.length > 0 && (await dispatcher.reserve(tx, this.lane, drafts, tenants));
    if (!reservation) return;
    const offered = own
      .filter(({ draft }) => reservation.takes(draft.recipient.event.tenant, draft))
      .slice(0, reservation.maxCalls * reservation.provider.batchSize);
    if (offered.length > 0) this.claims.push({ reservation, offered, calls: [] });
    else reservation.use([], 0);
  }

  private async lease(
    tx: Transaction,
    sendable: ReadyTask[],
    room: Reservation,
    leases: Map<number, Command>,
  ): Promise<Claim["calls"]> {
    const { config } = this.services;
    const packed = pack(sendable, room, ({ draft }) => ({ sizeBytes: draft.sizeBytes, alone: false }));
    return (await chargeNewTasks(config, tx, packed)).map((call) =>
      call.map(({ id, draft }) => {
        const attempt = newAttempt(draft, room.provider.name, config, id);
        leases.set(id, { kind: "lease", attempt, leaseMs: config.lease });
        return { id, draft, attempt };
      }),
    );
  }
}
