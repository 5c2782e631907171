// May this message be sent? Expansion, the lease, replay, re-decision and dry runs all ask here, each with the facts
// that it has. A rule whose fact is left out does not apply.

import type { NormalizedAddress } from "../channels/address.js";
import type { CapRefusal, Objection } from "../channels/channel.js";
import { CHANNEL_RULES } from "../channels/index.js";
import { type Config, configuredSender, isEssential } from "../config/config.js";
import type { Refusal } from "../ledger/model/reasons.js";
import { type AddressBlock, suppressionRefusal, unsubscribeRefusal } from "../recipients/blocks.js";
import { type ConsentQuestion, consentRefusal } from "../recipients/consent.js";
import { quietUntil } from "../recipients/quiet-hours.js";
import { isAllowed } from "./guard.js";

/** What is known of one message to one address. */
export interface MessageFacts extends ConsentQuestion {
  address: string | null;
  blocks: AddressBlock[] | null | undefined;
  /** Given when the address has just been read. A queued task's address has passed these checks already. */
  parsedAddress?: NormalizedAddress;
  erased?: boolean;
  cancelled?: "event_cancelled" | "batch_cancelled" | null;
  /** Why no message can be made: its template is missing, for instance. */
  cannotRender?: Objection;
  /** The caller will act on `redirectTo`. For any other, a message that a guard would redirect is refused. */
  canRedirect?: boolean;
  /** The caps are shared counters, so the caller consults or charges them. */
  overCap?: CapRefusal;
  /** The rollout leaves it to the old sender. */
  shadowed?: boolean;
  expiresAt?: number | null;
  /** When it would leave, if that is later than now. */
  sendAt?: number | null;
  timeZone?: string | null;
  batchPaused?: boolean;
}

/** It may be sent, but not yet. With no time, it waits until someone releases it. */
export type Wait = { reason: "batch_paused"; until: null } | { reason: "quiet_hours"; until: number };

export interface PolicyAnswer {
  /** Every reason not to send it. The first is the one that its task records. */
  objections: Objection[];
  wait: Wait | undefined;
  /** A guard lets it go only to this address. */
  redirectTo: string | undefined;
}

/** An essential message goes whatever the recipient has turned off, but a channel that needs an opt-in still does. */
function optInRefusal({ channel, preferences, optedIn }: ConsentQuestion): Refusal | undefined {
  return optedIn || preferences?.[channel] === true ? undefined : "no_opt_in";
}

function objectionsTo(facts: MessageFacts, isBarredByGuard: boolean, config: Config, now: number): Objection[] {
  const { channel, category, blocks, parsedAddress } = facts;
  const rules = CHANNEL_RULES[channel];
  const essential = isEssential(config, category);
  const objections: Objection[] = [];
  const add = (found: Refusal | Objection | false | null | undefined): void => {
    if (found) objections.push(typeof found === "string" ? { reason: found } : found);
  };
  add(facts.erased && "erased");
  add(facts.cancelled);
  add(facts.cannotRender);
  add(facts.address === null && "no_address");
  add(essential ? optInRefusal(facts) : consentRefusal(facts));
  add(parsedAddress?.ok === false && { reason: "invalid_address", detail: parsedAddress.problem });
  add(!essential && unsubscribeRefusal(blocks, category));
  add(blocks && suppressionRefusal(blocks, configuredSender(config, channel, category).stream));
  add(parsedAddress?.ok && rules.countryObjection(parsedAddress.country, config));
  add(isBarredByGuard && "not_on_allow_list");
  add(facts.overCap);
  add(facts.shadowed && "outside_rollout");
  add((facts.expiresAt ?? Number.POSITIVE_INFINITY) <= now && "expired");
  return objections;
}

function waitFor(
  { channel, category, batchPaused, timeZone, sendAt }: MessageFacts,
  config: Config,
  now: number,
): Wait | undefined {
  if (batchPaused) return { reason: "batch_paused", until: null };
  const quietHours = !isEssential(config, category) && CHANNEL_RULES[channel].quietHours(config);
  const until = quietHours && timeZone && quietUntil(Math.max(now, sendAt ?? 0), timeZone, quietHours);
  return until ? { reason: "quiet_hours", until } : undefined;
}

/** It may be sent now if the answer has no objection and no wait. */
export function maySend(facts: MessageFacts, config: Config, now: number): PolicyAnswer {
  const { guard } = config;
  const isGuarded = guard !== undefined && !isAllowed(guard, facts.channel, facts.address ?? "");
  const redirectTo = isGuarded && facts.canRedirect ? guard.redirect[facts.channel] : undefined;
  const objections = objectionsTo(facts, isGuarded && redirectTo === undefined, config, now);
  return { objections, wait: objections.length === 0 ? waitFor(facts, config, now) : undefined, redirectTo };
}
