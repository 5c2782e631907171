// The queues in which the tasks of held senders wait: one for each channel, category and lane.
import type { Transaction } from "../../db/database.js";
import type { Lane } from "../model/states.js";
import type { Task } from "../model/task.js";

export interface HeldQueue {
  category: string;
  lane: Lane;
  /** The attempts of its least tried task. */
  fewestAttempts: number;
}

const ADD = `
  insert into counterfoil.held_tasks (task_id, channel, category, lane, attempts)
  select * from unnest($1::bigint[], $2::text[], $3::text[], $4::text[], $5::int[])
  on conflict (task_id) do update set attempts = excluded.attempts`;

const LOCK_NEXT = `
  select task_id as id from counterfoil.held_tasks where channel = $1 and category = $2 and lane = $3
  order by attempts, task_id limit $4 for update skip locked`;

const LOCK_NEWEST = `
  select task_id as id from counterfoil.held_tasks where channel = $1 and category = $2 and lane = $3 and attempts = $5
  order by task_id desc limit $4 for update skip locked`;

const REMOVE_DEPARTED = `
  delete from counterfoil.held_tasks held
  where task_id = any($1::bigint[])
    and not exists (select from counterfoil.all_task_states where id = held.task_id and reason = 'sender_held')
  returning task_id`;

export async function addHeldTasks(tx: Transaction, tasks: (Task & { category: string })[]): Promise<void> {
  if (tasks.length === 0) return;
  await tx.query(ADD, [
    tasks.map(({ id }) => id),
    tasks.map(({ channel }) => channel),
    tasks.map(({ category }) => category),
    tasks.map(({ lane }) => lane),
    tasks.map(({ attempts }) => attempts.length),
  ]);
}

/**
 * Gives the ids of the least tried tasks, oldest first. A probe takes the newest instead, as the least likely to
 * share a fault with the messages that brought the hold about.
 */
export async function lockHeldIds(
  tx: Transaction,
  channel: Task["channel"],
  { category, lane, fewestAttempts }: HeldQueue,
  { limit, newest }: { limit: number; newest: boolean },
): Promise<number[]> {
  const values = [channel, category, lane, limit];
  const rows = await (newest
    ? tx.query<{ id: number }>(LOCK_NEWEST, [...values, fewestAttempts])
    : tx.query<{ id: number }>(LOCK_NEXT, values));
  return rows.map(({ id }) => id);
}

/** Removes those of these tasks that no longer wait for their sender, and gives how many they were. */
export async function removeDeparted(tx: Transaction, ids: number[]): Promise<number> {
  return (await tx.query(REMOVE_DEPARTED, [ids])).length;
}
