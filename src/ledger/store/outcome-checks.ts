// Decides which tasks the sweep of outcomes looks at. New tasks are found by their ids, and looked at until they have
// closed, so sending adds nothing for this. Only a change to a task that had already closed has to be announced.
import type { Queryable } from "../../db/database.js";
import type { Task } from "../model/task.js";
import type { Change } from "./writer.js";

/** How many days before today are counted. */
export const OUTCOME_DAYS = 30;

const TASKS_PER_CHECK = 256;
const CHECKS_PER_PAGE = 16;

export interface IdRange {
  first: number;
  last: number;
}

const HAS_WORK = `
  select unchecked_to > 0 or checked_to < (select max(id) from counterfoil.all_task_states)
    or (select min(due_at) from counterfoil.outcome_checks) <= counterfoil.now() as "hasWork"
  from counterfoil.outcome_cursor`;

// Each range starts where the one before ended, so the ids that are missing now are inside one too.
const ADD_NEW = `
  with ends as (
    select max(id) as last_id from (
      select id, row_number() over (order by id) as n from (
        select id from counterfoil.all_task_states where id > (select checked_to from counterfoil.outcome_cursor)
        order by id limit ${TASKS_PER_CHECK * CHECKS_PER_PAGE}) page) numbered
    group by (n - 1) / ${TASKS_PER_CHECK}
  ), added as (
    insert into counterfoil.outcome_checks (first_id, last_id, awaits_missing)
    select coalesce(lag(last_id) over (order by last_id), checked_to) + 1, last_id, true from ends, counterfoil.outcome_cursor)
  update counterfoil.outcome_cursor set checked_to = (select max(last_id) from ends) where exists (select from ends)`;

const ADD_OLD = `
  with ranges as (
    select min(id) as first_id, max(id) as last_id from (
      select id, row_number() over (order by id) as n from (
        select id from counterfoil.all_task_states where id <= (select unchecked_to from counterfoil.outcome_cursor)
        order by id desc limit ${(TASKS_PER_CHECK * CHECKS_PER_PAGE) / 2}) page) numbered
    group by (n - 1) / ${TASKS_PER_CHECK}
  ), added as (
    insert into counterfoil.outcome_checks (first_id, last_id) select first_id, last_id from ranges)
  update counterfoil.outcome_cursor set unchecked_to = coalesce((select min(first_id) - 1 from ranges), 0)
  where unchecked_to > 0`;

// A range is checked again while it has an open task or a missing id. A task most likely closes near the time when it
// was due or accepted, so it is checked most often then. A missing id may still commit, but one that was rolled back
// never appears, so the wait for it doubles each time and ends after `OUTCOME_DAYS`.
const TAKE_DUE = `
  with taken as (
    delete from counterfoil.outcome_checks where id = any(array(
      select id from counterfoil.outcome_checks where due_at <= counterfoil.now() order by due_at limit ${CHECKS_PER_PAGE * 2}))
    returning *, counterfoil.now() - created_at as age
  ), seen as (
    select taken.*, first_open, last_open, coalesce(nearest, age) as nearest,
      awaits_missing and found <= last_id - first_id and age < interval '${OUTCOME_DAYS} days' as has_missing
    from taken, lateral (
      select count(*) as found, min(id) filter (where closed_at is null) as first_open,
        max(id) filter (where closed_at is null) as last_open,
        min(greatest(counterfoil.now() - waiting_since, waiting_since - counterfoil.now()))
          filter (where closed_at is null) as nearest
      from counterfoil.all_task_states where id between first_id and last_id) tasks
  ), again as (
    insert into counterfoil.outcome_checks (first_id, last_id, awaits_missing, created_at, due_at)
    select case when has_missing then first_id else first_open end, case when has_missing then last_id else last_open end,
      has_missing, created_at, counterfoil.now() + interval '1 second'
        + least(case when has_missing then age end,
          case when first_open is not null then least(nearest / 4, interval '5 minutes') end)
    from seen where has_missing or first_open is not null)
  select first_id as first, last_id as last from taken`;

const ADD_CHANGED = `
  insert into counterfoil.outcome_checks (first_id, last_id)
  select min(id), max(id) from unnest($1::bigint[]) id group by id / ${TASKS_PER_CHECK}`;

const IS_BEHIND = `
  select unchecked_to > 0
    or coalesce((select min(due_at) from counterfoil.outcome_checks) < counterfoil.now() - interval '1 minute', false)
    or coalesce((select queued_at from counterfoil.all_tasks where id > checked_to order by id limit 1)
      < counterfoil.now() - interval '1 minute', false) as "isBehind"
  from counterfoil.outcome_cursor`;

export async function hasChecksToMake(db: Queryable): Promise<boolean> {
  return (await db.query<{ hasWork: boolean | null }>(HAS_WORK))[0]?.hasWork === true;
}

/** Whether the counts lack tasks that they should have had a minute ago. */
export async function areOutcomesBehind(db: Queryable): Promise<boolean> {
  return (await db.query<{ isBehind: boolean }>(IS_BEHIND))[0]?.isBehind === true;
}

/**
 * The caller must count these ranges after this, in the same transaction. A range is dropped here if all its tasks have
 * closed, and only a later statement is sure to see that too.
 */
export async function takeDueChecks(tx: Queryable): Promise<IdRange[]> {
  await tx.query(ADD_NEW);
  await tx.query(ADD_OLD);
  return tx.query<IdRange>(TAKE_DUE);
}

/** For closed tasks that have changed or been removed. */
export async function checkOutcomesAgain(tx: Queryable, taskIds: readonly number[]): Promise<void> {
  if (taskIds.length > 0) await tx.query(ADD_CHANGED, [taskIds]);
}

function changesOutcome(before: Task, { after, decisions }: Change): boolean {
  if (before.state !== after.state || before.reason !== after.reason || before.withdrawn !== after.withdrawn)
    return true;
  return decisions.some(({ entry }) => entry?.reason === "complaint" || entry?.reason === "redecided");
}

/** A listener of the ledger. It catches a late bounce or complaint, a replay and an erasure, and makes no query otherwise. */
export function checkLateChanges(tx: Queryable, changes: Change[]): Promise<void> {
  const late = changes.filter((change) => change.before?.closedAt && changesOutcome(change.before, change));
  return checkOutcomesAgain(
    tx,
    late.map(({ after }) => after.id),
  );
}
