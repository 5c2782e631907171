import { z } from "zod";
import { eventStatus, progress } from "../events/schema.js";

const cancelOutcome = z
  .object({
    stopped: z.int().describe("Tasks that will never be sent. The `unexpanded` recipients are stopped too"),
    alreadyLeft: z.int().describe("Tasks that were sent, or may have been. They settle, and are not sent again"),
    otherwiseClosed: z.int().describe("Tasks that were skipped, shadowed or erased, or that failed"),
    exact: z
      .boolean()
      .describe(
        "False if a worker stalled while taking tasks: it may yet send some of the stopped. Cancel again to learn",
      ),
  })
  .describe("What this cancel and any earlier one achieved");
export type CancelOutcome = z.infer<typeof cancelOutcome>;

export const cancelledEvent = eventStatus.extend({ cancellation: cancelOutcome });
export type CancelledEvent = z.infer<typeof cancelledEvent>;

export const cancelledBatch = progress.extend({ cancellation: cancelOutcome });
export type CancelledBatch = z.infer<typeof cancelledBatch>;
