/** What came of one try at a step. */
export type Outcome =
  /** The step is recorded, by this try or by another process. */
  | { finished: "here" | "elsewhere" }
  /** Part of it is done, and the next part can begin at once. */
  | { advanced: string }
  /** It must pause and try again. These are the Postgres processes in its way, as far as they are known. */
  | { waitingFor: number[] };
