import { z } from "zod";
import { positiveDuration } from "./duration-schema.js";

const warnAfter = (stage: string, share: string) =>
  positiveDuration
    .optional()
    .describe(`How long a transactional message may wait ${stage} before the warning. Default: ${share} of its window`);

export const monitoring = z
  .strictObject({
    warnAfter: z
      .strictObject({
        expand: warnAfter("to be expanded", "20%"),
        dispatch: warnAfter("to be sent", "30%"),
        confirm: warnAfter("for the provider's final word", "40%"),
      })
      .prefault({})
      .describe("Each stage's early warning. `counterfoil capacity` proposes them"),
    longTransaction: positiveDuration
      .prefault("5m")
      .describe("A transaction in this database that is open for this long is reported as holding back vacuum"),
  })
  .prefault({})
  .describe("When the pipeline's findings and alerts fire");
