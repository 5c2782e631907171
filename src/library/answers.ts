import type { ServerResponse } from "node:http";
import { problem } from "../http/common/problems.js";

/** For a request that never reaches the routes, whose error handler would otherwise write this. */
export function answerProblem(response: ServerResponse, status: number, code: string, detail: string): void {
  // The host may have answered already, after a timeout of its own.
  if (response.headersSent) return;
  response.writeHead(status, { "content-type": "application/problem+json" });
  response.end(JSON.stringify(problem(status, code, detail)));
}

/** The cause stays out of the answer, since anyone may be asking. `start` gives it to the shop. */
export function answerUnavailable(response: ServerResponse): void {
  answerProblem(response, 503, "not_running", "Counterfoil has stopped, or could not start. Try again");
}
