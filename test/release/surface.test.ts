// What each release offered, this build must still offer. `surface/make.ts` keeps a release's surface.
import { readdirSync, readFileSync } from "node:fs";
import { beforeAll, describe, expect, inject, it } from "vitest";
import { parse } from "yaml";
import { losses } from "./surface/compare.js";
import { readSurface } from "./surface/surface.js";

const AREAS = ["api", "cli", "codes", "exports", "metrics", "settings", "sql"];
const releases = readdirSync("test/release/stored", { recursive: true }).filter((path) => /surface-[^/]+$/.test(path));
const kept = (release, area) =>
  parse(readFileSync(`test/release/stored/${release}/${area}.yaml`, "utf8"), { maxAliasCount: -1 });

// In CI nothing is left out, so there it fails without Postgres.
describe.runIf(inject("postgresUrl") || process.env.CI === "true")("the built package", () => {
  let present;
  beforeAll(async () => {
    present = await readSurface(".", inject("postgresUrl"));
  });

  describe.each(releases)("beside %s", (release) => {
    it.each(AREAS)("has lost nothing of its %s", (area) => {
      expect(losses(kept(release, area), present[area])).toEqual([]);
    });
  });
});

describe("the comparison", () => {
  const text = { in: ["string"] };
  const compare = (was, now) => losses({ group: was }, { group: now });

  it.each([
    ["is gone", text, undefined],
    ["is now required", text, { ...text, required: true }],
    ["no longer accepts every string", text, { in: [], values: ["a"] }],
    ["no longer accepts every number", { in: ["number"] }, { in: ["integer"] }],
    ["maxLength was nothing, now 9", text, { ...text, maxLength: 9 }],
    ["minimum was 0, now 1", { in: ["number"], minimum: 0 }, { in: ["number"], minimum: 1 }],
    ['pattern was nothing, now "^a"', text, { ...text, pattern: "^a" }],
    ["now refuses unknown fields", { in: ["object"] }, { in: ["object"], closed: true }],
    ['lost the value "b"', { out: [], values: ["a", "b"] }, { out: [], values: ["a"] }],
    ["is no longer always given", { out: ["string"], required: true }, { out: ["string"] }],
    ["may now be null", { out: ["string"] }, { out: ["string", "null"] }],
    ["default was 1, now 2", { default: 1 }, { default: 2 }],
    ['scopes lost "read"', { scopes: ["read", "admin"] }, { scopes: ["admin"] }],
    ["now needs a key", {}, { needsKey: true }],
  ])("reports an entry that changed: %s", (change, was, now) => {
    expect(compare({ field: was }, now ? { field: now } : {})).toEqual([`group: field: ${change}`]);
  });

  it("reports a new required field, unless its parent is new too", () => {
    const object = { in: ["object"] };
    const required = { ...text, required: true };
    const now = { body: object, "body.a": required, "body.b": object, "body.b.c": required };
    expect(compare({ body: object }, now)).toEqual(["group: body.a: is new and required"]);
  });

  it("allows additions and wider limits", () => {
    const was = { a: { in: [], values: ["x"], required: true }, b: { ...text, maxLength: 1 } };
    const now = { a: text, b: { ...text, maxLength: 2 }, c: { out: ["string"], required: true } };
    expect(compare(was, now)).toEqual([]);
  });
});
