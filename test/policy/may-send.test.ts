import { expect, it } from "vitest";
import { maySend } from "../../src/policy/may-send.js";
import { parseConfig } from "../../src/server.js";

const NIGHT = Date.parse("2030-01-01T23:00:00Z");
const config = parseConfig({
  providers: { sandbox: { type: "sandbox" } },
  channels: {
    sms: {
      from: "+15005550006",
      providers: ["sandbox"],
      allowCountries: ["US"],
      quietHours: { from: "21:00", to: "08:00" },
    },
  },
  categories: { security: { essential: true } },
});
const text = {
  channel: "sms",
  category: "receipt",
  address: "+12025550123",
  preferences: null,
  optedIn: true,
  blocks: null,
};
const block = (reason) => ({ reason, stream: "", category: "" });
const ask = (facts, settings = config) => maySend({ ...text, timeZone: "UTC", ...facts }, settings, NIGHT);
const reasons = (...question) => ask(...question).objections.map(({ reason }) => reason);

it("gives every objection, in the order in which a task records them", () => {
  const facts = {
    erased: true,
    cancelled: "batch_cancelled",
    cannotRender: { reason: "unknown_template" },
    optedIn: false,
    blocks: [block("opted_out"), block("unsubscribed")],
    parsedAddress: { ok: true, country: "FR" },
    overCap: "prefix_cap",
    shadowed: true,
    expiresAt: NIGHT,
  };
  expect(reasons(facts, { ...config, guard: { allow: [], redirect: {} } })).toEqual([
    ...["erased", "batch_cancelled", "unknown_template", "no_opt_in", "preference_off", "suppressed_opted_out"],
    ...["country_not_allowed", "not_on_allow_list", "prefix_cap", "outside_rollout", "expired"],
  ]);
});

it("lets an essential message past preferences, unsubscribes and quiet hours, and nothing else", () => {
  const unwanted = { preferences: { sms: false, categories: { security: false } }, blocks: [block("unsubscribed")] };
  expect(ask({}).wait).toEqual({ reason: "quiet_hours", until: Date.parse("2030-01-02T08:00:00Z") });
  expect(ask({ category: "security", ...unwanted })).toEqual({ objections: [] });
  const barred = { optedIn: false, blocks: [block("opted_out")], overCap: "recipient_cap" };
  expect(reasons({ category: "security", ...barred })).toEqual(["no_opt_in", "suppressed_opted_out", "recipient_cap"]);
});

it("refuses what a guard would redirect, to a caller that cannot redirect it", () => {
  const guarded = { ...config, guard: { allow: [], redirect: { sms: "+12025550199" } } };
  expect(reasons({}, guarded)).toEqual(["not_on_allow_list"]);
  expect(ask({ canRedirect: true }, guarded)).toMatchObject({ objections: [], redirectTo: "+12025550199" });
});

it("refuses a category that is both essential and optional", () => {
  const settings = {
    http: { publicUrl: "https://shop.example" },
    categories: { news: { essential: true, optional: true } },
  };
  expect(() => parseConfig(settings)).toThrow("categories.news: cannot be both");
});
