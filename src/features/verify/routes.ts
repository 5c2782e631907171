import type { Routes } from "../../http/common/app.js";
import { verifyQuery, verifyStep as verifyStepShape } from "./schema.js";
import { verifyStep } from "./verify.js";

export const verifyRoutes: Routes = (app, { db }) => {
  app.get(
    "/v1/verify",
    {
      config: { access: ["read"] },
      schema: {
        summary: "Check that the books balance, a step at a time",
        description: "Follow nextCursor until it is null. The books balance if no step has an imbalance.",
        tags: ["pipeline"],
        querystring: verifyQuery,
        response: { 200: verifyStepShape },
      },
    },
    ({ query }) => verifyStep(db, query.cursor),
  );
};
