// A lane is expanded oldest first. An event that one page cannot finish, because it is large or slow to render, would
// then hold up every receipt behind it. So after such a page, the events behind it get a page too.
import type { EventPosition, PageResult } from "./expand.js";

/** Rendering blocks the process, so a slow event rests for longer than it rendered, and the other stages get on. */
const REST_PER_RENDER = 2;

export class EventTurns {
  /** Kept only in memory, and only for one round: a stored cursor would miss an event that commits late. */
  private skipped: { event: EventPosition; until: number } | undefined;

  /** Expands one page, and says whether there may be more to do at once. */
  async take(expand: (after: EventPosition | undefined) => Promise<PageResult>): Promise<boolean> {
    const skipped = this.skipped;
    const page = await expand(skipped?.event);
    if (page.unfinished) {
      this.skipped = { event: page.unfinished, until: performance.now() + page.msPerRecipient * REST_PER_RENDER };
      return true;
    }
    if (!skipped || performance.now() < skipped.until) return page.hasMore;
    if (this.skipped === skipped) this.skipped = undefined;
    return true;
  }
}
