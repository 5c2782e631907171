import { hash } from "node:crypto";
import type { FastifyReply } from "fastify";
import Mustache from "mustache";
import { escapeHtml } from "../../templates/escape.js";
import type { BrandLook } from "../../tenants/brands.js";
import type { Language } from "./page-words.js";

export interface Page {
  title: string;
  /** A Mustache template, which sees `view` and `words`. */
  body: string;
  view?: Record<string, unknown>;
}

// The brand's colour is only a stripe, so that no choice of it can make a word hard to read.
const STYLE = `
  * { box-sizing: border-box }
  body { margin: 0; padding: 1rem; background: #f3f4f6; color: #1f2328; font: 1rem/1.5 system-ui, sans-serif;
    overflow-wrap: anywhere }
  header, main, footer { max-width: 32rem; margin: 0 auto }
  header { padding: clamp(.25rem, 6vw - 1rem, 3rem) 0 1rem; font-size: 1.125rem; font-weight: 600 }
  header img { display: block; max-width: 100%; max-height: 3rem }
  main { padding: clamp(1.25rem, 5vw, 2rem); border-top: 4px solid var(--brand); border-radius: .5rem; background: #fff }
  main > :last-child { margin-bottom: 0 }
  footer { padding: 1rem 0; color: #4b535c; font-size: .875rem }
  h1 { margin: 0 0 1rem; font-size: 1.5rem; line-height: 1.25 }
  a { color: #0550ae }
  fieldset { min-width: 0; margin: 0; padding: 0; border: 0 }
  legend { padding: 0 0 .5rem; font-weight: 600 }
  label { display: flex; gap: .75rem; padding: .75rem 0; border-bottom: 1px solid #d8dee4; cursor: pointer }
  input { flex: none; width: 1.5rem; height: 1.5rem; margin: 0; accent-color: #1f2328 }
  small, .note { display: block; color: #4b535c; font-size: .875rem }
  .saved { padding: .75rem 1rem; border-left: 4px solid #1a7f37; background: #dafbe1 }
  button { min-height: 2.75rem; padding: .5rem 1.5rem; border: 1px solid #1f2328; border-radius: .375rem;
    background: #1f2328; color: #fff; font: inherit; font-weight: 600; cursor: pointer }
  :focus-visible { outline: 3px solid #0969da; outline-offset: 2px }
  @media (max-width: 30rem) { button { width: 100% } }`;

const LAYOUT = `<!doctype html>
<html lang="{{lang}}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{{title}}{{#brand.name}} · {{.}}{{/brand.name}}</title>
<link rel="icon" href="data:,">
<style>{{{style}}}</style>
</head>
<body>
<header>{{#brand.logoUrl}}<img src="{{.}}" alt="{{brand.name}}">{{/brand.logoUrl}}{{^brand.logoUrl}}{{brand.name}}{{/brand.logoUrl}}</header>
<main>
<h1>{{title}}</h1>
{{>body}}
</main>
{{#brand.supportEmail}}<footer>{{words.help}} <a href="mailto:{{.}}">{{.}}</a></footer>{{/brand.supportEmail}}
</body>
</html>
`;

export function sendPage(reply: FastifyReply, brand: BrandLook, language: Language, page: Page): FastifyReply {
  const style = `:root { --brand: ${brand.color ?? "#1f2328"} }${STYLE}`;
  const view = { ...page.view, ...language, title: page.title, brand, style };
  const policy = [
    "default-src 'none'",
    `style-src 'sha256-${hash("sha256", style, "base64")}'`,
    `img-src data: ${brand.logoUrl ? new URL(brand.logoUrl).origin : ""}`.trim(),
    "form-action 'self'",
    "frame-ancestors 'none'",
    "base-uri 'none'",
  ];
  // The URL is the credential: it must reach no cache, search engine or logo's host.
  return reply
    .type("text/html; charset=utf-8")
    .headers({
      "content-security-policy": policy.join("; "),
      "referrer-policy": "no-referrer",
      "cache-control": "no-store",
      "x-robots-tag": "noindex",
      "x-content-type-options": "nosniff",
    })
    .send(Mustache.render(LAYOUT, view, { body: page.body }, { escape: (value) => escapeHtml(String(value)) }));
}
