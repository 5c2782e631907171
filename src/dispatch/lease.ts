import { claimProbe } from "../controls/health.js";
import type { Services } from "../controls/services.js";
import type { Transaction } from "../db/database.js";
import { giveWay } from "../db/pacing.js";
import type { Command } from "../ledger/commands.js";
import type { Lane } from "../ledger/states.js";
import { crashCount, type Task } from "../ledger/task.js";
import type { Channel, Message } from "../providers/adapter.js";
import { type DueTask, fetchLargePayloads, lockDueTasks } from "./due.js";
import { MessageBuilder, newAttempt } from "./message.js";
import { type Parcel, pack, type Room } from "./packing.js";
import { chargeFallbacks, recheck } from "./recheck.js";

/** A task that has seen this many crashes travels alone, so that it cannot take a batch down with it again. */
const SUSPECT_CRASHES = 2;

export interface Leased {
  /** As the lease left it. */
  task: Task;
  eventId: string;
  message: Message;
}

export interface LeaseRequest extends Room {
  channel: Channel;
  lane: Lane;
  maxTasks: number;
  /** The provider is stopped: lease only if this worker wins the right to try it. */
  probe: boolean;
}

export interface LeaseResult {
  /** The tasks of each provider call. */
  calls: Leased[][];
  /** How many tasks changed, including those that were withdrawn or deferred. */
  changed: number;
}

function parcelOf(task: DueTask): Parcel {
  return { sizeBytes: task.sizeBytes, alone: crashCount(task) >= SUSPECT_CRASHES };
}

async function leaseDue(
  services: Services,
  tx: Transaction,
  due: DueTask[],
  request: LeaseRequest,
): Promise<LeaseResult> {
  const { config, ledger } = services;
  const commands = new Map<DueTask, Command>();
  const sendable = due.filter((task) => {
    const instead = recheck(task, services, tx.now);
    if (instead) commands.set(task, instead);
    return !instead;
  });
  const mayTry = !request.probe || (sendable.length > 0 && (await claimProbe(tx, request.provider)));
  const packed = mayTry ? pack(sendable, request, parcelOf) : [];
  await fetchLargePayloads(tx, packed.flat());
  // Also those being deferred, which would otherwise come back under another reason and never be charged.
  const deferred = [...commands].flatMap(([task, { kind }]) => (kind === "defer" ? [task] : []));
  const overCaps = await chargeFallbacks(services, tx, [...packed.flat(), ...deferred]);

  const builder = new MessageBuilder(services, tx);
  const messages = new Map<DueTask, Message>();
  for (const task of packed.flat()) {
    if (overCaps.has(task.id)) continue;
    await giveWay(messages.size);
    const attempt = newAttempt(task, request.provider.name, config, tx.now);
    const message = await builder.build(task, attempt);
    if (message) messages.set(task, message);
    commands.set(
      task,
      message ? { kind: "lease", attempt, leaseMs: config.lease } : { kind: "withdraw", reason: "payload_corrupt" },
    );
  }
  for (const task of due) {
    const reason = overCaps.get(task.id);
    if (reason) commands.set(task, { kind: "withdraw", reason });
  }

  const changes = await ledger.apply(
    tx,
    [...commands].map(([task, command]) => ({ task, commands: [command] })),
  );
  const after = new Map(changes.map(({ after }) => [after.id, after]));
  const calls = packed.map((call) =>
    call.flatMap((due): Leased[] => {
      const [task, message] = [after.get(due.id), messages.get(due)];
      return task && message ? [{ task, eventId: due.eventId, message }] : [];
    }),
  );
  return { calls: calls.filter((call) => call.length > 0), changed: changes.length };
}

/** Checks due tasks once more, and commits an attempt for each that is about to go on the wire. */
export function lease(services: Services, request: LeaseRequest): Promise<LeaseResult> {
  const startedAt = performance.now();
  return services.db.transaction(
    async (tx) => {
      const due = await lockDueTasks(tx, request.channel, request.lane, request.maxTasks);
      services.signals.emit("locked", { stage: "dispatch", waitMs: performance.now() - startedAt });
      return leaseDue(services, tx, due, request);
    },
    { byIndex: true },
  );
}
