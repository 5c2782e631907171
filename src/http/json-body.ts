import type { FastifyRequest } from "fastify";
import { invalid } from "../refused.js";
import type { App } from "./common/app.js";
import type { RequestMemory } from "./memory.js";

const MAX_VALUES = 1_500_000;

/** An upper bound, since these characters are counted inside strings too. It stops just past the limit. */
function countValues(json: string): number {
  const separator = /[,{[]/g;
  let count = 0;
  while (count <= MAX_VALUES && separator.test(json)) count++;
  return count;
}

/** A limit on bytes alone is not enough: parsed, a body of empty objects takes twenty times its size. */
export function parseJsonBodies(app: App, memory: RequestMemory): void {
  // JSON.parse makes __proto__ a plain key, and one odd key in an order's data must not refuse a whole list.
  const parse = app.getDefaultJsonParser("ignore", "ignore");
  const admit = (request: FastifyRequest, json: string): void => {
    const values = countValues(json);
    if (values > MAX_VALUES) throw invalid("body", "has more than 1,500,000 values; send it in parts");
    memory.chargeValues(request, values);
  };
  app.removeAllContentTypeParsers();
  app.addContentTypeParser<string>("application/json", { parseAs: "string" }, (request, json, done) => {
    try {
      admit(request, json);
    } catch (error) {
      return done(error as Error);
    }
    void parse(request, json, done);
  });
}
