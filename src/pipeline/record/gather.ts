// Checkouts send one event in each request. Those that arrive together share one statement and one commit, and each is
// still answered only after that commit.
import { Batcher } from "../../db/batcher.js";
import { type Database, DatabaseUnavailableError, DEFAULT_TENANT } from "../../db/database.js";
import type { RecordResult } from "../../features/events/schema.js";
import { isObject } from "../../templates/data-schema/resolve.js";
import { store, tryToStore } from "./store.js";

/** A larger event goes alone, so that it delays no other. */
const MAX_EVENT_LENGTH = 32_768;
const MAX_EVENTS = 200;
const MAX_WAIT_MS = 250;

export class EventGatherer {
  private readonly batcher: Batcher<string, RecordResult | undefined>;

  constructor(db: Database) {
    const shared = db.forTenant(DEFAULT_TENANT);
    // When one event's id is locked, or one makes the statement fail, each is tried again alone.
    const storeTogether = async (events: string[]): Promise<RecordResult[]> => {
      try {
        return (await tryToStore(shared, `[${events.join()}]`)) ?? [];
      } catch (error) {
        if (error instanceof DatabaseUnavailableError) throw error;
        return [];
      }
    };
    this.batcher = new Batcher<string, RecordResult | undefined>(storeTogether, {
      maxItems: MAX_EVENTS,
      maxWaitMs: MAX_WAIT_MS,
    });
  }

  /** As `store`. `db` says whose the event is, unless it names a tenant itself. */
  async store(db: Database, events: unknown[]): Promise<RecordResult[]> {
    const [event] = events;
    if (events.length !== 1 || !isObject(event)) return store(db, events);
    // The tenant is left out when a repeat is compared with the stored event, so adding it here causes no conflict.
    const json = JSON.stringify(db.tenant === DEFAULT_TENANT ? event : { ...event, tenant: event.tenant ?? db.tenant });
    const result = json.length <= MAX_EVENT_LENGTH ? await this.batcher.add(json) : undefined;
    return result ? [result] : store(db, events);
  }
}
