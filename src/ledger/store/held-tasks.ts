// The queues in which the tasks of held senders wait: one for each channel, sender, category and lane. Tenants take
// turns within each.
import type { Transaction } from "../../db/database.js";
import type { Lane } from "../model/states.js";
import type { Task } from "../model/task.js";
import { SHARES, type Share, shareColumns } from "./waiting-tenants.js";

export interface HeldQueue {
  /** Left out for the sender that the settings give the category. */
  ownFrom?: string;
  category: string;
  lane: Lane;
  /** How many attempts the least tried task of the queue's first tenant has had. */
  fewestAttempts: number;
}

const ADD = `
  insert into counterfoil.held_tasks (task_id, channel, category, lane, tenant, attempts, own_from)
  select * from unnest($1::bigint[], $2::text[], $3::text[], $4::text[], $5::text[], $6::int[], $7::text[])
  on conflict (task_id) do update
  set attempts = excluded.attempts, own_from = excluded.own_from, category = excluded.category`;

const IN_QUEUE = "channel = $5 and own_from = $8 and category = $6 and lane = $7 and tenant = share.tenant";

const LOCK_NEXT = `
  select task_id as id, held.tenant from ${SHARES}, lateral (
    select * from counterfoil.held_tasks where ${IN_QUEUE}
    order by attempts, task_id offset share.skip limit share.most for update skip locked) held
  limit $4`;

const LOCK_NEWEST = `
  select task_id as id, held.tenant from ${SHARES}, lateral (
    select * from counterfoil.held_tasks
    where ${IN_QUEUE} and attempts = (select min(attempts) from counterfoil.held_tasks where ${IN_QUEUE})
    order by task_id desc offset share.skip limit share.most for update skip locked) held
  limit $4`;

const REMOVE_DEPARTED = `
  delete from counterfoil.held_tasks held
  where task_id = any($1::bigint[])
    and not exists (select from counterfoil.all_task_states where id = held.task_id and reason = 'sender_held')
  returning task_id`;

export async function addHeldTasks(
  tx: Transaction,
  tasks: (Task & { category: string; ownFrom: string | null })[],
): Promise<void> {
  if (tasks.length === 0) return;
  await tx.query(ADD, [
    tasks.map(({ id }) => id),
    tasks.map(({ channel }) => channel),
    tasks.map(({ category }) => category),
    tasks.map(({ lane }) => lane),
    tasks.map(({ tenant }) => tenant),
    tasks.map(({ attempts }) => attempts.length),
    tasks.map(({ ownFrom }) => ownFrom ?? ""),
  ]);
}

/**
 * Gives each tenant's least tried tasks, oldest first. A probe takes the newest instead, as the least likely to
 * share a fault with the messages that brought the hold about.
 */
export function lockHeldIds(
  tx: Transaction,
  channel: Task["channel"],
  { ownFrom = "", category, lane }: HeldQueue,
  shares: Share[],
  { limit, newest }: { limit: number; newest: boolean },
): Promise<{ id: number; tenant: string }[]> {
  return tx.query(newest ? LOCK_NEWEST : LOCK_NEXT, [...shareColumns(shares), limit, channel, category, lane, ownFrom]);
}

/** Removes those of these tasks that no longer wait for their sender, and gives how many they were. */
export async function removeDeparted(tx: Transaction, ids: number[]): Promise<number> {
  return (await tx.query(REMOVE_DEPARTED, [ids])).length;
}

/** An SQL condition: tasks are held whose event or brand gave them the From or number in this column. */
export function hasHeldTasks(fromColumn: string): string {
  return `coalesce((
    select true from counterfoil.held_tasks
    where channel = case when ${fromColumn} like '%@%' then 'email' else 'sms' end and own_from = ${fromColumn} collate "C"
    limit 1), false)`;
}
