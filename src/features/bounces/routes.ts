import { MEGABYTE, type Routes } from "../../http/common/app.js";
import { rawBody } from "../../http/common/raw-body.js";
import { type CauseOf, DropCounter, SOURCE_CAUSES } from "../../pipeline/record/drops.js";
import { invalid } from "../../refused.js";
import { applyMailReport } from "../../sources/bounces/apply.js";
import { readReport } from "../../sources/bounces/report.js";
import { type BounceResult, bounceResult } from "./schema.js";

const CAUSE_OF_STATUS: Record<number, CauseOf<"bounces">> = {
  401: "bad_key",
  403: "bad_key",
  415: "wrong_content_type",
};

export const bounceRoutes: Routes = (app, services) => {
  const drops = new DropCounter(services, "bounces");
  const ignore = async (cause: CauseOf<"bounces">): Promise<BounceResult> => {
    await drops.count(cause);
    return { status: "ignored", why: SOURCE_CAUSES.bounces[cause].meaning, cause };
  };

  async function receive(raw: Buffer): Promise<BounceResult> {
    const reading = await readReport(raw);
    if ("ignored" in reading) return ignore(reading.ignored);
    return (await applyMailReport(services, reading.attemptIds, reading.verdict)) ?? ignore("unknown_attempt");
  }

  app.removeAllContentTypeParsers();
  app.addContentTypeParser("message/rfc822", { parseAs: "buffer" }, (_request, body, done) => done(null, body));
  app.addHook("onResponse", async (_request, { statusCode }) => {
    const cause = CAUSE_OF_STATUS[statusCode];
    if (cause) await drops.count(cause);
  });
  app.post(
    "/sources/bounces",
    {
      bodyLimit: 16 * MEGABYTE,
      // A hard bounce suppresses an address for every tenant, so a tenant's own key may not report one.
      config: { access: ["ingest"] },
      schema: {
        summary: "A bounce or a complaint that arrived as mail",
        description: "The body is the whole message, as message/rfc822. Any other mail is ignored, with a 200.",
        tags: ["callbacks"],
        response: { 200: bounceResult },
      },
    },
    async ({ body }) => {
      const raw = rawBody(body);
      if (raw.length === 0) throw invalid("body", "must be a whole email, as message/rfc822");
      const result = await receive(raw);
      await drops.accepted();
      return result;
    },
  );
};
