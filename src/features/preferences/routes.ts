import type { FastifyError, FastifyReply, FastifyRequest, FastifySchema } from "fastify";
import { z } from "zod";
import { type Database, DatabaseUnavailableError } from "../../db/database.js";
import type { Routes } from "../../http/common/app.js";
import { keepRawBodies, rawBody } from "../../http/common/raw-body.js";
import type { LinkTarget } from "../../recipients/links.js";
import { notFound, Refused } from "../../refused.js";
import { type BrandLook, effectiveBrand } from "../../tenants/brands.js";
import { readTenant } from "../../tenants/tenants.js";
import { type Page, sendPage } from "./page-layout.js";
import { languageFor, type Words } from "./page-words.js";
import { changeFrom, preferencesPage, problemPage, unsubscribePage } from "./pages.js";
import { type Choices, choose, readChoices } from "./preferences.js";

const params = z.object({ token: z.string().describe("From the link in a message") });
const open = { config: { access: "public" }, bodyLimit: 65_536 } as const;
const tags = ["recipients' pages"];

/** As RFC 8058 has it, in either of the two encodings of a form. */
const ONE_CLICK = /List-Unsubscribe[\s\S]{1,200}One-Click/;

/** Some mail programs and proxies add a final slash, which puts the page one level further down. */
const ENDINGS = [
  { ending: "", up: "../", hide: false },
  { ending: "/", up: "../../", hide: true },
];

/** What a link leads to. Its signature vouches for the tenant, so `db` is that tenant's. */
interface Visit extends LinkTarget {
  db: Database;
  look: BrandLook;
  tenantLocale: string | undefined;
  choices: Choices;
}

export const preferenceRoutes: Routes = (app, services) => {
  const { config, links } = services;
  keepRawBodies(app);

  const show = (reply: FastifyReply, visit: Visit | undefined, page: (words: Words) => Page): FastifyReply => {
    // Browsers list their languages best first.
    const accepted = reply.request.headers["accept-language"]?.split(",", 10) ?? [];
    const language = languageFor([...accepted, visit?.choices.locale, visit?.tenantLocale, config.locale]);
    return sendPage(reply, visit?.look ?? config.brand, language, page(language.words));
  };

  const follow = async (token: string): Promise<Visit> => {
    const target = links.read(token);
    if (!target) throw notFound("such link");
    const db = services.db.forTenant(target.tenant);
    const tenant = await readTenant(db);
    // A brand may have been deleted since the message was sent, and its links must still work.
    const look = effectiveBrand(config, tenant, target.brand) ?? effectiveBrand(config, tenant) ?? {};
    const choices = await readChoices({ db, config }, target);
    return { ...target, db, look, tenantLocale: tenant.locale ?? undefined, choices };
  };

  app.setErrorHandler((error: FastifyError, request: FastifyRequest, reply) => {
    if (error instanceof Refused) {
      return show(reply.code(404), undefined, (words) => problemPage(words.badLink, words.badLinkHint));
    }
    const status = error instanceof DatabaseUnavailableError ? 503 : (error.statusCode ?? 500);
    if (status === 500) request.log.error({ err: error, route: request.routeOptions.url }, "A request failed");
    return show(reply.code(status), undefined, (words) => problemPage(words.failed, words.failedHint));
  });

  for (const { ending, up, hide } of ENDINGS) {
    // Relative, so that it also works behind a proxy that adds a path.
    const preferencesUrl = (token: string): string => `${up}preferences/${encodeURIComponent(token)}`;
    const schemaFor = (summary: string): FastifySchema & { params: typeof params } => ({ summary, tags, params, hide });

    app.get(
      `/preferences/:token${ending}`,
      { config: open.config, schema: schemaFor("The page on which a recipient chooses what they get") },
      async ({ params: { token }, query }, reply) => {
        const visit = await follow(token);
        const { choices } = visit;
        return show(reply, visit, (words) => preferencesPage(words, choices, "saved" in (query as object)));
      },
    );

    app.post(
      `/preferences/:token${ending}`,
      { ...open, schema: schemaFor("Save that page's form") },
      async ({ params: { token }, body }, reply) => {
        const visit = await follow(token);
        const { recipientId, choices } = visit;
        const change = changeFrom(new URLSearchParams(rawBody(body).toString()), choices);
        await choose(visit, recipientId, choices, change, "preference_page");
        return reply.redirect("?saved", 303);
      },
    );

    app.get(
      `/unsubscribe/:token${ending}`,
      {
        config: open.config,
        schema: schemaFor("Ask whether to unsubscribe. It changes nothing, since scanners open links"),
      },
      async ({ params: { token } }, reply) => {
        const visit = await follow(token);
        const { category, choices } = visit;
        const choice = choices.categories.find(({ name }) => name === category);
        if (!choice) return reply.redirect(preferencesUrl(token), 303);
        return show(reply, visit, (words) => unsubscribePage(words, choice, choices, preferencesUrl(token)));
      },
    );

    app.post(
      `/unsubscribe/:token${ending}`,
      { ...open, schema: schemaFor("Leave the message's category, in one click (RFC 8058)") },
      async ({ params: { token }, body }, reply) => {
        const visit = await follow(token);
        const { recipientId, category, choices } = visit;
        const choice = choices.categories.find(({ name }) => name === category);
        if (!choice) return show(reply.code(409), visit, (words) => problemPage(words.badLink, words.essential));
        const source = ONE_CLICK.test(rawBody(body).toString()) ? "one_click" : "unsubscribe_page";
        await choose(visit, recipientId, choices, { categories: { [category]: false } }, source);
        // The RFC forbids a redirect here.
        const left = { ...choice, wanted: false };
        return show(reply, visit, (words) => unsubscribePage(words, left, choices, preferencesUrl(token)));
      },
    );
  }

  // Whatever else a link has become on its way, the person who opens it should see a page.
  for (const url of ["/preferences/*", "/unsubscribe/*"]) {
    app.route({
      ...open,
      method: ["GET", "POST"],
      url,
      schema: { hide: true },
      handler: () => {
        throw notFound("such link");
      },
    });
  }
};
