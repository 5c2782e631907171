import { STATUS_CODES } from "node:http";
import type { FastifyError, FastifyReply, FastifyRequest } from "fastify";
import { z } from "zod";
import { DatabaseUnavailableError } from "../../db/database.js";
import { plainIssue } from "../../plain-issue.js";
import { invalid, Refused } from "../../refused.js";
import { InvalidTemplateError } from "../../templates/definition.js";
import type { Problem } from "./schemas.js";

const STATUSES: Record<Refused["kind"], number> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  unprocessable: 422,
  too_many: 429,
  unavailable: 503,
};

const MAX_FIELD_LENGTH = 200;

/** The first thing that is wrong, by the name of its field. `whole` names what was parsed. */
export function refusalOf(error: z.ZodError, whole: string): Refused {
  const issue = error.issues[0] as z.core.$ZodIssue;
  const unknown = issue.code === "unrecognized_keys";
  const field = z.core.toDotPath(unknown ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path);
  return invalid(field.slice(0, MAX_FIELD_LENGTH) || whole, unknown ? "is not a known field" : plainIssue(issue));
}

export function problem(status: number, code: string, detail: string, extra: Record<string, unknown> = {}): Problem {
  return { ...extra, type: "about:blank", title: STATUS_CODES[status] ?? "Error", status, code, detail };
}

function problemOf(error: FastifyError, request: FastifyRequest): Problem {
  const refused =
    error instanceof InvalidTemplateError ? invalid(error.field || "body", error.problem, { line: error.line }) : error;
  if (refused instanceof Refused) return problem(STATUSES[refused.kind], refused.code, refused.message, refused.extra);
  if (error instanceof DatabaseUnavailableError) {
    return problem(
      503,
      "database_unavailable",
      "The database is unavailable. Try again: recording an event twice is safe",
    );
  }
  if (error.statusCode === 413) {
    const limit = request.routeOptions.bodyLimit.toLocaleString("en");
    return problem(413, "too_large", `body: is larger than the limit of ${limit} bytes`, { field: "body" });
  }
  if (error.statusCode === 415) {
    return problem(415, "unsupported_type", "content-type: must be application/json", { field: "content-type" });
  }
  if (error.statusCode && error.statusCode >= 400 && error.statusCode < 500) {
    const field = error.code?.startsWith("FST_ERR_CTP") ? "body" : "url";
    return problem(error.statusCode, "invalid", `${field}: ${error.message.slice(0, MAX_FIELD_LENGTH)}`, { field });
  }
  request.log.error({ err: error, route: request.routeOptions.url }, "A request failed");
  return problem(500, "internal", `Something went wrong. The server's log has it under ${request.id}`);
}

export function sendProblem(error: FastifyError, request: FastifyRequest, reply: FastifyReply): Problem {
  const document = problemOf(error, request);
  if (document.status === 503) reply.header("retry-after", "1");
  if (document.retryAfter) reply.header("retry-after", document.retryAfter);
  if (document.status === 401) reply.header("www-authenticate", "Bearer");
  reply.code(document.status).type("application/problem+json").send(JSON.stringify(document));
  return document;
}
