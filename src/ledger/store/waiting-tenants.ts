// Which tenants have tasks in each of dispatch's queues, and what limits their sending.
import type { Queryable } from "../../db/database.js";
import type { Channel } from "../../providers/adapter.js";
import type { Lane } from "../model/states.js";
import type { HeldQueue } from "./held-tasks.js";

/** The due tasks of a lane are in two queues: the essential ones, and the others. */
export interface DueQueue {
  lane: Lane;
  essential: boolean;
}

export interface TenantLimits {
  /** Its own order of failover, if it has one. */
  providers: string[] | null;
  ratePerSecond: number | null;
  /** By an operator, or because it is being erased. */
  paused: boolean;
}

export interface TenantList {
  /** In order. */
  ids: string[];
  /** Only for the tenants that have any. */
  limits: Record<string, TenantLimits>;
  /** How long the database took to make the list. */
  tookMs: number;
}

/**
 * One tenant's part of a lease: up to `limit` of its tasks, after the first `skip`, which this lease has locked
 * already.
 */
export interface Share {
  tenant: string;
  skip: number;
  limit: number;
}

const READ_QUEUES = `
  select counterfoil.held_queues($1) as held, counterfoil.own_held_queues($1, $4::text[], $5) as own, (
    select json_agg(counterfoil.due_tenants($1, lane, essential) order by n)
    from unnest($2::text[], $3::boolean[]) with ordinality as queue (lane, essential, n)) as lists`;

const LIST_HELD = "select counterfoil.held_tenants($1, '', $2, $3) as list";

const READ_BACKLOG = `
  select counterfoil.due_lanes($1) as due, counterfoil.held_queues($1) as held,
    counterfoil.tenant_limits($1, $2::text[]) as limits`;

/** The `Share`s in $1 to $3, as rows `share`, less the tenants that were paused after they were listed. */
export const SHARES = `
  (select * from unnest($1::text[], $2::int[], $3::int[]) as wanted (tenant, skip, most)
    where (select true from counterfoil.pauses
      where tenant = wanted.tenant and scope = 'tenant' and key = wanted.tenant) is null offset 0) share`;

export function shareColumns(shares: Share[]): unknown[][] {
  return (["tenant", "skip", "limit"] as const).map((key) => shares.map((share) => share[key]));
}

/** A held queue of a sender that an event or a brand gave. */
export interface OwnHeldQueue extends HeldQueue {
  ownFrom: string;
  tenants: TenantList | null;
}

/** There may be thousands of those queues, so they are read a page at a time. */
export interface OwnQueuePage {
  after: OwnHeldQueue | undefined;
  limit: number;
}

/** The channel's held queues, and the list of each of these due queues, which is null when it is empty. */
export async function readQueues(
  db: Queryable,
  channel: Channel,
  queues: DueQueue[],
  { after, limit }: OwnQueuePage,
): Promise<{ held: HeldQueue[]; own: OwnHeldQueue[]; lists: (TenantList | null)[] }> {
  const columns = [queues.map(({ lane }) => lane), queues.map(({ essential }) => essential)];
  const [row] = await db.query<{ held: HeldQueue[]; own: OwnHeldQueue[]; lists: TenantList[] | null }>(READ_QUEUES, [
    channel,
    ...columns,
    after ? [after.ownFrom, after.category, after.lane] : null,
    limit,
  ]);
  return { held: row?.held ?? [], own: row?.own ?? [], lists: row?.lists ?? [] };
}

export async function listHeldTenants(
  db: Queryable,
  channel: Channel,
  { category, lane }: HeldQueue,
): Promise<TenantList | null> {
  return (await db.query<{ list: TenantList | null }>(LIST_HELD, [channel, category, lane]))[0]?.list ?? null;
}

export interface Backlog {
  /** The lanes that have due tasks. */
  due: Lane[];
  held: HeldQueue[];
  limits: TenantList["limits"];
}

/** What new tasks of these tenants would overtake if they were sent at once, and those tenants' limits. */
export async function readBacklog(db: Queryable, channel: Channel, tenants: string[]): Promise<Backlog> {
  return (await db.query<Backlog>(READ_BACKLOG, [channel, tenants]))[0] as Backlog;
}

/** A tenant's id may be a word such as `constructor`, which every object inherits. */
export function limitsOf(limits: TenantList["limits"], tenant: string): TenantLimits | undefined {
  return Object.hasOwn(limits, tenant) ? limits[tenant] : undefined;
}
