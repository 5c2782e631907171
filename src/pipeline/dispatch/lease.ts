import type { Config } from "../../config/config.js";
import type { Transaction } from "../../db/database.js";
import { Pacer } from "../../db/pacing.js";
import { together } from "../../db/together.js";
import type { Command } from "../../ledger/model/commands.js";
import { crashCount, type Task } from "../../ledger/model/task.js";
import { type DueTask, fetchLargePayloads, lockDueTasks, lockHeldTasks } from "../../ledger/store/due-tasks.js";
import { addHeldTasks, type HeldQueue, lockHeldIds, removeDeparted } from "../../ledger/store/held-tasks.js";
import type { DueQueue } from "../../ledger/store/waiting-tenants.js";
import type { DraftServices } from "../../messages/draft-messages.js";
import { claimProbe } from "../../provider-state/health.js";
import {
  addSenderStates,
  claimSenderProbe,
  holdOn,
  type Sender,
  type SenderState,
  senderOf,
} from "../../provider-state/senders.js";
import type { Channel, Message } from "../../providers/adapter.js";
import type { Services } from "../../services.js";
import { announceLease } from "../common/lease-locks.js";
import { applyCaps } from "./caps.js";
import { reviseDigests } from "./digests.js";
import { MessageBuilder, newAttempt } from "./message.js";
import { type Load, pack, type Room } from "./packing.js";
import { followAddresses } from "./readdress.js";
import { recheck } from "./recheck.js";
import { lockInTurns, type Turn, type TurnsTaken } from "./tenant-turns.js";

/** A task that has seen this many crashes is sent alone, so that it cannot take a batch down with it again. */
const CRASHES_TO_SEND_ALONE = 2;

/** A probe is chosen from among this many tasks. */
const PROBE_CANDIDATES = 100;

/** The due tasks of a held sender move to their held queue this many at a time, however few the provider would take. */
const HOLD_PAGE = 500;

const WAIT_FOR_SENDER: Command = { kind: "defer", reason: "sender_held", until: null };

export type LeaseServices = DraftServices & Pick<Services, "db" | "ledger" | "signals">;

export interface Leased {
  /** As the lease left it. */
  task: Task;
  eventId: string;
  message: Message;
}

export interface LeaseRequest extends Room, DueQueue {
  channel: Channel;
  /** The tenants whose tasks to take, in order. */
  turns: Turn[];
  maxTasks: number;
  /** Where to take the tasks from, in place of the lane's due ones. */
  heldQueue?: HeldQueue;
  /** The states of the provider's senders. A due task whose sender is held is moved to a held queue. */
  senders?: SenderState[];
  /** The provider is stopped: lease only if this worker wins the right to try it. */
  probe: boolean;
  /** The sender of `heldQueue` is held: lease only if this worker wins the right to try it. */
  probedSender?: Sender;
}

interface Leases {
  /** The tasks of each provider call. */
  calls: Leased[][];
  /** How many tasks changed, including those that were withdrawn or deferred. */
  changed: number;
}

export type LeaseResult = Leases & TurnsTaken;

function loadOf(task: DueTask): Load {
  return { sizeBytes: task.sizeBytes, alone: crashCount(task) >= CRASHES_TO_SEND_ALONE };
}

function isProbe({ probe, probedSender }: LeaseRequest): boolean {
  return probe || probedSender !== undefined;
}

async function claimProbes(tx: Transaction, { provider, probe, probedSender }: LeaseRequest): Promise<boolean> {
  if (probe && !(await claimProbe(tx, provider))) return false;
  return !probedSender || claimSenderProbe(tx, provider, probedSender);
}

function mustWait(config: Config, task: DueTask, { heldQueue, senders = [] }: LeaseRequest): boolean {
  if (heldQueue || senders.length === 0) return false;
  return holdOn(senders, senderOf(config, task.channel, task)) !== undefined;
}

async function leaseDue(
  services: LeaseServices,
  tx: Transaction,
  due: DueTask[],
  request: LeaseRequest,
): Promise<Leases> {
  const { config, ledger } = services;
  const commands = new Map<DueTask, Command>();
  const { current, revised } = await reviseDigests(services, tx, due);
  const { unmoved, readdressed } = await followAddresses(services, tx, current);
  let sendable = unmoved.filter((task) => {
    const instead = recheck(task, services, tx.now) ?? (mustWait(config, task, request) ? WAIT_FOR_SENDER : undefined);
    if (instead) commands.set(task, instead);
    return !instead;
  });
  if (isProbe(request)) {
    // A probe must not be spent on a text that a cap refuses. If only such texts are found, they make way for others.
    const overCaps = await applyCaps("check", services, tx, sendable);
    sendable = sendable.filter((task) => !overCaps.has(task));
    if (sendable.length === 0) for (const [task, reason] of overCaps) commands.set(task, { kind: "withdraw", reason });
    // The least tried task goes as the probe, so that one bad message cannot keep a provider or a sender stopped.
    sendable.sort((one, other) => one.attempts.length - other.attempts.length);
  }
  const mayTry = sendable.length > 0 && (await claimProbes(tx, request));
  const packed = mayTry ? pack(sendable.slice(0, request.maxTasks), request, loadOf) : [];
  await fetchLargePayloads(tx, packed.flat());

  const builder = new MessageBuilder(services.templates, tx);
  const messages = new Map<DueTask, Message>();
  const pacer = new Pacer();
  for (const task of packed.flat()) {
    await pacer.giveWay();
    const attempt = newAttempt(task, request.provider.name, config, task.id);
    const message = await builder.build(task, attempt);
    if (message) messages.set(task, message);
    commands.set(
      task,
      message ? { kind: "lease", attempt, leaseMs: config.lease } : { kind: "withdraw", reason: "payload_corrupt" },
    );
  }
  // Last, so that only what will leave is charged, and the caps' rows are locked briefly.
  for (const [task, reason] of await applyCaps("charge", services, tx, [...messages.keys()])) {
    commands.set(task, { kind: "withdraw", reason });
    messages.delete(task);
  }

  const changes = await ledger.apply(
    tx,
    [...commands].map(([task, command]) => ({ task, commands: [command] })),
  );
  const after = new Map(changes.map(({ after }) => [after.id, after]));
  await addHeldTasks(
    tx,
    due.filter(({ id }) => after.get(id)?.reason === "sender_held"),
  );
  const calls = packed.map((call) =>
    call.flatMap((due): Leased[] => {
      const [task, message] = [after.get(due.id), messages.get(due)];
      return task && message ? [{ task, eventId: due.eventId, message }] : [];
    }),
  );
  return { calls: calls.filter((call) => call.length > 0), changed: changes.length + revised + readdressed };
}

/** For locking tasks that will not all be sent, and so need none of their tenant's rate. */
function withoutAllowance(turns: Turn[]): Turn[] {
  return turns.map(({ tenant }) => ({ tenant, allowance: Number.POSITIVE_INFINITY }));
}

function candidatesFor(request: LeaseRequest): [turns: Turn[], limit: number] {
  return isProbe(request) ? [withoutAllowance(request.turns), PROBE_CANDIDATES] : [request.turns, request.maxTasks];
}

async function leaseFromHeld(
  services: LeaseServices,
  tx: Transaction,
  queue: HeldQueue,
  request: LeaseRequest,
): Promise<LeaseResult> {
  const newest = isProbe(request);
  const [, { rows, ...taken }] = await together([
    announceLease(tx),
    lockInTurns(...candidatesFor(request), (shares, limit) =>
      lockHeldIds(tx, request.channel, queue, shares, { limit, newest }),
    ),
  ]);
  const ids = rows.map(({ id }) => id);
  const { calls, changed } = await leaseDue(services, tx, await lockHeldTasks(tx, ids), request);
  return { ...taken, calls, changed: Math.max(changed, await removeDeparted(tx, ids)) };
}

async function leaseFromDue(
  services: LeaseServices,
  tx: Transaction,
  request: LeaseRequest,
  startedAt: number,
): Promise<LeaseResult> {
  const lock = (turns: Turn[], most: number): Promise<TurnsTaken & { rows: DueTask[] }> =>
    lockInTurns(turns, most, (shares, limit) => lockDueTasks(tx, request.channel, request, shares, limit));
  const [, { rows: due, ...taken }] = await together([announceLease(tx), lock(...candidatesFor(request))]);
  services.signals.emit("locked", { stage: "dispatch", waitMs: performance.now() - startedAt });

  await addSenderStates(tx, request.provider.name, request.senders ?? [], () =>
    due.map((task) => senderOf(services.config, task.channel, task)),
  );
  const isHeld = (task: DueTask): boolean => mustWait(services.config, task, request);
  if (request.maxTasks < HOLD_PAGE && due.some(isHeld)) {
    const known = new Set(due.map(({ id }) => id));
    const { rows } = await lock(withoutAllowance(request.turns), HOLD_PAGE);
    due.push(...rows.filter((task) => !known.has(task.id) && isHeld(task)));
  }
  return { ...taken, ...(await leaseDue(services, tx, due, request)) };
}

/** Checks due tasks once more, and commits an attempt for each that is about to go on the wire. */
export function lease(services: LeaseServices, request: LeaseRequest): Promise<LeaseResult> {
  const { heldQueue } = request;
  const startedAt = performance.now();
  return services.db.transaction(
    (tx) =>
      heldQueue ? leaseFromHeld(services, tx, heldQueue, request) : leaseFromDue(services, tx, request, startedAt),
    { byIndex: true },
  );
}
