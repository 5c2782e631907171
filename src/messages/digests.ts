// Decides which drafts wait for a digest, and gives the data from which the digest's own message is rendered.

import { randomUUID } from "node:crypto";
import type { Objection } from "../channels/channel.js";
import { type Config, categoryConfig } from "../config/config.js";
import type { Transaction } from "../db/database.js";
import { type CarriedEvent, readCarriedEvents } from "../ledger/store/digest-members.js";
import { addMembers, type NewMember } from "../ledger/store/open-digests.js";
import { DEFAULT_CATEGORY, type TemplateDefinition } from "../templates/definition.js";
import type { DigestSettings, RenderContext, Template } from "../templates/template.js";
import type { Draft } from "./draft.js";
import type { EventRecipient, StoredEvent } from "./event-recipients.js";

/**
 * Only events whose id has this prefix are looked up as digests. A caller's id may have it too, and is still no digest.
 */
const ID_PREFIX = "digest-";

/** It is chosen as the digest is recorded, so no caller can have taken it. */
export function newDigestId(): string {
  return ID_PREFIX + randomUUID();
}

export function mayBeDigest(eventId: string): boolean {
  return eventId.startsWith(ID_PREFIX);
}

/** Gives each digest among these events the events that it carries, and the data of the latest as its own. */
export async function attachCarriedEvents(tx: Transaction, events: StoredEvent[]): Promise<void> {
  const candidates = events.filter(({ id }) => mayBeDigest(id));
  if (candidates.length === 0) return;
  for (const [index, carried] of (await readCarriedEvents(tx, candidates)).entries()) {
    const event = candidates[index] as StoredEvent;
    event.carried = carried;
    event.data &&= carried?.at(-1)?.data ?? event.data;
  }
}

/** The events in this draft's message. Undefined unless its event is a digest. */
export function carriedBy({ recipient, channel }: Draft): CarriedEvent[] | undefined {
  return recipient.event.carried?.filter((event) => event.channel === channel);
}

/** Why a digest cannot be rendered, whatever its events hold. */
export function digestObjection(carried: CarriedEvent[], template: Template): Objection | undefined {
  if (carried.length === 0) return { reason: "digest_empty" };
  // Such a revision would show the latest event, and silently lose the others.
  return template.digest
    ? undefined
    : { reason: "render_failed", detail: "This revision of the template is no digest" };
}

export function withCarriedEvents(context: RenderContext, carried: CarriedEvent[]): RenderContext {
  const events = carried.map(({ id, occurredAt, data }) => ({
    id,
    occurredAt: new Date(occurredAt).toISOString(),
    data,
  }));
  return { ...context, data: events.at(-1)?.data ?? {}, digest: { count: events.length, events } };
}

/** Messages of these categories must not wait, or be kept, so they are sent one by one. */
function bypassesDigests(config: Config, category: string): boolean {
  const { essential, sensitive } = categoryConfig(config, category) ?? {};
  return essential === true || sensitive === true;
}

export function digestWarnings(config: Config, { digest, category = DEFAULT_CATEGORY }: TemplateDefinition): string[] {
  if (!digest || !bypassesDigests(config, category)) return [];
  return [`The category "${category}" is essential or sensitive, so each event is sent at once, as a digest of one`];
}

/** The digest that this draft is to wait for, if any. An event with what a digest cannot carry goes by itself. */
export function digestToJoin(draft: Draft, { digest }: Template, config: Config): DigestSettings | undefined {
  if (!digest) return undefined;
  const { carried, attachments, email } = draft.recipient.event;
  const hasExtras = attachments ?? email?.cc ?? email?.bcc ?? email?.headers ?? email?.displayHeaders;
  return carried || hasExtras || bypassesDigests(config, draft.category) ? undefined : digest;
}

/**
 * Adds to their digests those of these tasks that wait for one. Events share a digest only if they go by the same
 * channels to the same addresses, so that nothing reaches an address that its own event did not name.
 */
export async function joinDigests(tx: Transaction, tasks: { id: number; message: Draft }[]): Promise<void> {
  const waiting = tasks.filter(({ message }) => message.digest && !message.refusal && !message.withheld);
  if (waiting.length === 0) return;
  const keyOf = ({ event, recipientId }: EventRecipient): string => `${event.tenant}\n${event.id}\n${recipientId}`;
  const addresses = new Map<string, string[]>();
  for (const { message } of waiting) {
    const key = keyOf(message.recipient);
    // A guard may have redirected `address`.
    const address = message.parsedAddress?.ok && message.parsedAddress.address;
    addresses.set(key, [...(addresses.get(key) ?? []), `${message.channel} ${address}`].sort());
  }
  const members = waiting.map(({ id, message: { recipient, digest } }): NewMember => {
    const audience = JSON.stringify([recipient.recipientId, addresses.get(keyOf(recipient))]);
    const { tenant, id: eventId } = recipient.event;
    return { taskId: id, tenant, eventId, audience, ...(digest as DigestSettings) };
  });
  await addMembers(tx, members);
}
