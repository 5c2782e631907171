/** What is known of a text that was sent in several segments. */
export interface SegmentProgress {
  /** The provider's own count, where it differed from the one that was sent with the text. */
  segments?: number;
  /** How many different segments have been reported delivered. */
  delivered: number;
}

/** Joins the receipts of a split text. Every call can be repeated, and gives the progress after it. */
export interface SegmentTally {
  correctCount(attemptId: string, segments: number): Promise<SegmentProgress>;
  deliver(attemptId: string, segmentId: string): Promise<SegmentProgress>;
  progressOf(attemptId: string): Promise<SegmentProgress>;
}

/** For an adapter that runs without a server, as in the conformance suite. A server keeps the tally in its database. */
export class MemorySegmentTally implements SegmentTally {
  private readonly counts = new Map<string, number>();
  private readonly delivered = new Map<string, Set<string>>();

  correctCount(attemptId: string, segments: number): Promise<SegmentProgress> {
    this.counts.set(attemptId, segments);
    return this.progressOf(attemptId);
  }

  deliver(attemptId: string, segmentId: string): Promise<SegmentProgress> {
    this.delivered.set(attemptId, (this.delivered.get(attemptId) ?? new Set<string>()).add(segmentId));
    return this.progressOf(attemptId);
  }

  async progressOf(attemptId: string): Promise<SegmentProgress> {
    return { segments: this.counts.get(attemptId), delivered: this.delivered.get(attemptId)?.size ?? 0 };
  }
}
