// Changes to the counts. A writer only appends them, so that writers share no row, and `tallies.ts` rolls them up.
import { ALL_TENANTS, type Queryable } from "../../db/database.js";
import type { Channel } from "../../providers/adapter.js";
import type { Reason } from "../model/reasons.js";
import type { Lane, State } from "../model/states.js";

/** The fields by which counts are grouped. A `Task` has them, and `unexpanded` gives them for a pending recipient. */
export interface Tallied {
  tenant: string;
  batch: string | null;
  talliedEvent: string | null;
  channel: Channel | "";
  lane: Lane;
  state: State | "unexpanded";
  reason: Reason | "";
  dueAt: number | null;
  metObjective: boolean;
}

interface Movement {
  entered: number;
  departed: number;
}

/** One row. Tenants share it, unless it counts a batch or an event, which belongs to one of them. */
interface Delta extends Omit<Tallied, "dueAt" | "tenant"> {
  dueSecond: number | null;
  owner: string | null;
  byTenant: Map<string, Movement>;
}

const APPEND = `
  insert into counterfoil.tally_deltas (tenant, batch, tallied_event, channel, lane, state, reason, due_second,
    met_objective, entered, departed, tenants, entered_each, departed_each)
  select tenant, batch, "talliedEvent", channel, lane, state, reason, to_timestamp("dueSecond"), "metObjective", entered,
    departed, tenants, "enteredEach", "departedEach"
  from json_to_recordset($1::text::json) as delta (tenant text, batch text, "talliedEvent" text, channel text, lane text,
    state text, reason text, "dueSecond" bigint, "metObjective" boolean, entered int, departed int, tenants text[],
    "enteredEach" int[], "departedEach" int[])`;

/** A page usually moves tasks out of one state and into another, on two channels, which makes four deltas. */
const RECENT_DELTAS = 4;

function movementOf({ byTenant }: Delta, tenant: string): Movement {
  let movement = byTenant.get(tenant);
  if (!movement) {
    movement = { entered: 0, departed: 0 };
    byTenant.set(tenant, movement);
  }
  return movement;
}

function isCountedAlike(delta: Delta, tallied: Tallied): boolean {
  return (
    delta.reason === tallied.reason &&
    delta.channel === tallied.channel &&
    delta.state === tallied.state &&
    delta.lane === tallied.lane &&
    delta.metObjective === tallied.metObjective &&
    delta.batch === tallied.batch &&
    delta.talliedEvent === tallied.talliedEvent
  );
}

function rowOf({ byTenant, owner: _, ...delta }: Delta): object {
  const tenants = [...byTenant.keys()];
  const enteredEach = Array.from(byTenant.values(), ({ entered }) => entered);
  const departedEach = Array.from(byTenant.values(), ({ departed }) => departed);
  const [entered, departed] = [enteredEach, departedEach].map((each) => each.reduce((sum, count) => sum + count));
  const whose =
    tenants.length === 1 ? { tenant: tenants[0] } : { tenant: ALL_TENANTS, tenants, enteredEach, departedEach };
  return { ...delta, ...whose, entered, departed };
}

/** Gathers a write's changes to the counts into a few rows, however many tenants it has. */
export class TallyDeltas {
  private readonly deltas: Map<string, Delta> = new Map();
  private recent: Delta[] = [];

  /** Null stands for "not counted": before a task is made, or after it is purged. */
  move(from: Tallied | null, to: Tallied | null, count = 1): void {
    const departed = from && this.deltaFor(from);
    const entered = to && this.deltaFor(to);
    if (departed === entered) return;
    if (departed) movementOf(departed, from.tenant).departed += count;
    if (entered) movementOf(entered, to.tenant).entered += count;
  }

  async write(tx: Queryable): Promise<void> {
    const moved = [...this.deltas.values()].filter(({ byTenant }) => byTenant.size > 0);
    if (moved.length > 0) await tx.query(APPEND, [JSON.stringify(moved.map(rowOf))]);
  }

  /** Building the key is the costly part, and a task usually has the same delta as one just before it. */
  private deltaFor(tallied: Tallied): Delta {
    const dueSecond = tallied.dueAt === null ? null : Math.floor(tallied.dueAt / 1_000);
    const owner = (tallied.batch ?? tallied.talliedEvent) === null ? null : tallied.tenant;
    for (const delta of this.recent) {
      if (delta.dueSecond === dueSecond && delta.owner === owner && isCountedAlike(delta, tallied)) return delta;
    }
    const { batch, talliedEvent, channel, lane, state, reason, metObjective } = tallied;
    const key = `${owner}\n${batch ?? ""}\n${talliedEvent ?? ""}\n${channel} ${lane} ${state} ${reason} ${dueSecond} ${metObjective}`;
    let delta = this.deltas.get(key);
    if (!delta) {
      delta = {
        owner,
        batch,
        talliedEvent,
        channel,
        lane,
        state,
        reason,
        metObjective,
        dueSecond,
        byTenant: new Map(),
      };
      this.deltas.set(key, delta);
    }
    this.recent = [delta, ...this.recent.slice(0, RECENT_DELTAS - 1)];
    return delta;
  }
}

export function unexpanded(of: Pick<Tallied, "tenant" | "batch" | "talliedEvent" | "lane" | "dueAt">): Tallied {
  const { tenant, batch, talliedEvent, lane, dueAt } = of;
  return {
    tenant,
    batch,
    talliedEvent,
    lane,
    dueAt,
    channel: "",
    state: "unexpanded",
    reason: "",
    metObjective: false,
  };
}
