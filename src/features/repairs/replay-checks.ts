import { hashAddress, type NormalizedAddress } from "../../channels/address.js";
import { CHANNEL_RULES, parseAddress } from "../../channels/index.js";
import { isSensitive } from "../../config/config.js";
import type { Transaction } from "../../db/database.js";
import { REASONS, REFUSALS } from "../../ledger/model/reasons.js";
import { isOpen, type State } from "../../ledger/model/states.js";
import { mayHaveBeenReceived } from "../../ledger/model/task.js";
import { findReplay } from "../../ledger/store/repairs.js";
import type { TaskRow } from "../../ledger/store/task-rows.js";
import type { StoredMessage } from "../../ledger/store/tasks-table.js";
import { newDrafts } from "../../messages/draft.js";
import type { DraftServices } from "../../messages/draft-messages.js";
import { loadTemplate } from "../../messages/draft-messages.js";
import type { EventRecipient } from "../../messages/event-recipients.js";
import { render } from "../../messages/render.js";
import { senderObjection } from "../../messages/sender.js";
import { maySend } from "../../policy/may-send.js";
import { findBlocks } from "../../recipients/blocks.js";
import { type Content, readContent } from "../../templates/payload.js";
import { readRevision } from "../../templates/revisions.js";
import { replayAdvice } from "../explain/digests.js";
import { idempotencyKey } from "../tasks/view.js";
import type { ReplayCheck, ReplayRequest } from "./schema.js";

const NEVER_REPLAYED = "A sensitive message is not kept, so it cannot be replayed. Record a new event, with a new code";

/** Works out what a replay would send, and makes every check on the way, so that all of them can be shown. */
export class ReplayExamination {
  readonly checks: ReplayCheck[] = [];
  stored: StoredMessage;
  content: Content | undefined;
  private parsedAddress: NormalizedAddress | undefined;

  constructor(
    private readonly services: DraftServices,
    private readonly tx: Transaction,
    private readonly request: ReplayRequest,
    private readonly task: TaskRow,
    private readonly recipient: EventRecipient,
    private readonly original: StoredMessage,
  ) {
    this.stored = { ...original };
  }

  async run(): Promise<void> {
    if (this.task.sensitive || isSensitive(this.services.config, this.original.category)) {
      this.note("not_sensitive", ["sensitive", NEVER_REPLAYED], "");
      return;
    }
    await this.checkState();
    if (this.task.erasedAt) return;
    await this.checkIdentity();
    if (!this.checkAddress()) return;
    await this.checkMessage();
    this.checkSender();
    await this.checkPolicy();
    const mayHaveArrived = mayHaveBeenReceived(this.task);
    this.note(
      "duplicate",
      mayHaveArrived &&
        !this.request.allowDuplicate && [
          "may_have_arrived",
          "It may already have arrived. To send it even so, allow a duplicate",
        ],
      mayHaveArrived ? "It may already have arrived, and a duplicate was allowed" : "No earlier copy can have arrived",
    );
  }

  private note(
    name: ReplayCheck["name"],
    failure: [ReplayCheck["refusal"], string] | false | undefined,
    passed: string,
  ): boolean {
    const [refusal, detail] = failure || [null, passed];
    this.checks.push({ name, ok: !failure, refusal, detail });
    return !failure;
  }

  private async checkState(): Promise<void> {
    const { task, request } = this;
    const earlier = await findReplay(this.tx, task.id, request.version);
    this.note(
      "not_repeated",
      earlier && ["already_replayed", `Version ${request.version} has already been replayed, by ${earlier.actor}`],
      "This version has not been replayed",
    );
    this.note(
      "closed",
      isOpen(task.state) && ["task_open", `The task is still ${task.state}: ${REASONS[task.reason]}`],
      `The task is closed, as ${task.state}`,
    );
    if (task.reason === "digested") this.note("not_digested", ["digested", await replayAdvice(this.tx, task)], "");
    this.note(
      "version",
      task.version !== request.version && [
        "stale_version",
        `The task has changed: it is at version ${task.version}. Look at it afresh`,
      ],
      `The task is still at version ${task.version}`,
    );
    this.note(
      "not_erased",
      task.erasedAt !== null && ["erased", "The recipient's data has been erased"],
      "The recipient is not erased",
    );
  }

  private async checkIdentity(): Promise<void> {
    const { task, request, original } = this;
    const key = idempotencyKey(task);
    this.note(
      "idempotency_key",
      (request.idempotencyKey ?? key) !== key && ["key_mismatch", `The task's key is ${key}`],
      `It keeps the key ${key}`,
    );
    const revision = original.templateRevision;
    this.note(
      "template_revision",
      (request.templateRevision ?? revision) !== revision && [
        "revision_mismatch",
        `The task has revision ${revision ?? "none"}`,
      ],
      revision === null ? "It had no template" : `The original has revision ${revision}`,
    );
    const hash = original.payloadHash?.toString("hex");
    this.content = await readContent(this.tx, this.services.templates, original);
    const corrupt = original.payload !== null && !this.content && !request.rerender;
    this.note(
      "payload_hash",
      (corrupt && ["hash_mismatch", "The stored message does not match its hash. Render it again"]) ||
        ((request.payloadHash?.toLowerCase() ?? hash) !== hash && [
          "hash_mismatch",
          `The task's hash is ${hash ?? "none"}`,
        ]),
      this.content
        ? `The stored message matches its hash, ${hash?.slice(0, 12)}…`
        : "There is no stored message to compare",
    );
  }

  private checkAddress(): boolean {
    const { channel } = this.task;
    const { channels } = this.services.config;
    if (
      !this.note(
        "channel",
        !channels[channel] && ["channel_not_configured", `${channel} is not configured`],
        `${channel} is configured`,
      )
    ) {
      return false;
    }
    const written = this.request.address ?? this.original.address;
    if (written === null) return this.note("address", ["no_address", "The task has no address. Give one"], "");
    const normalized = parseAddress(channel, written, this.services.config);
    if (!normalized.ok)
      return this.note("address", ["invalid_address", `The address is not usable: ${normalized.problem}`], "");
    const { address } = normalized;
    const redirected = this.original.redirected && address === this.original.address;
    this.parsedAddress = normalized;
    this.stored = { ...this.stored, address, addressHash: hashAddress(address), redirected };
    return this.note(
      "address",
      false,
      address === this.original.address ? `It goes to ${address}` : `It goes to the new address ${address}`,
    );
  }

  private async checkMessage(): Promise<void> {
    const { request, original, recipient } = this;
    const mustRender = request.rerender || original.payloadHash === null;
    if (mustRender ? recipient.given === null || recipient.event.data === null : original.payload === null) {
      this.note("message", ["content_removed", "Retention has removed the event's content"], "");
    } else if (mustRender) {
      const problem = await this.renderAgain();
      this.note(
        "message",
        problem !== undefined && ["render_failed", problem],
        recipient.event.content
          ? "It is made from the event's own content"
          : `It is rendered with revision ${this.stored.templateRevision}`,
      );
    } else this.note("message", false, "The same bytes are sent again");
  }

  /** The tenant may have lost the domain or the number since the message was made. */
  private checkSender(): void {
    const { ownFrom } = this.stored;
    const { owner } = this.recipient.event;
    if (ownFrom === null || !owner) return;
    const objection = senderObjection(this.services.config, owner, this.task.channel, ownFrom);
    this.note("sender", objection && ["sender_not_allowed", `${objection.detail}`], `It goes from ${ownFrom}`);
  }

  /** Gives what went wrong, if anything did. */
  private async renderAgain(): Promise<string | undefined> {
    const { services, tx, request, recipient, stored } = this;
    const { channel } = this.task;
    this.content = undefined;
    const pinned = request.rerender ? null : stored.templateRevision;
    const templateRevision = pinned ?? (await readRevision(tx, recipient.event.type))?.revision ?? null;
    const event = { ...recipient.event, templateRevision, cancelled: null };
    const loaded = await loadTemplate(services.templates, tx, event);
    if (!("template" in loaded)) return loaded.detail;
    const given = { ...recipient.given, [CHANNEL_RULES[channel].addressField]: stored.address };
    const readdressed = recipient.copy ? { copy: { ...recipient.copy, address: stored.address } } : { given };
    const draft = newDrafts({ ...recipient, event, ...readdressed }, loaded.template, services.config).find(
      (each) => each.channel === channel,
    );
    if (!draft || !loaded.template.channels.includes(channel)) return `The template has no ${channel}`;
    draft.redirected = stored.redirected;
    if (draft.sensitive) return NEVER_REPLAYED;
    const { refusal: unsendable } = draft;
    if (unsendable) return unsendable.detail ?? `It cannot be sent, because ${REASONS[unsendable.reason]}`;
    render(draft, loaded, services);
    const { refusal } = draft;
    if (refusal)
      return `${refusal.detail}${request.rerender ? "" : ". If the template has been mended since, render it again"}`;
    this.stored = draft;
    this.content = await readContent(tx, services.templates, draft);
    return undefined;
  }

  /** The caps are only consulted here: the lease charges them. */
  private async checkPolicy(): Promise<void> {
    const { tx, parsedAddress } = this;
    const { config } = this.services;
    const { channel, recipientId } = this.task;
    const { category, address, needsStoredOptIn } = this.stored;
    const { event, stored: profile, preferences } = this.recipient;
    const optedIn = !needsStoredOptIn || profile?.optIn?.includes(channel) === true;
    const blocks = (await findBlocks(tx, [this.stored])).get(0);
    const caps = CHANNEL_RULES[channel].caps(config);
    const capped = {
      tenant: event.tenant,
      recipientId,
      address: address as string,
      segments: this.content ? CHANNEL_RULES[channel].segmentsOf(this.content) : 0,
    };
    const [overCap] = (await caps?.check(tx, [capped])) ?? [];
    // A replay overrides a cancellation, an expiry and the rollout, so it does not pass those facts.
    const facts = {
      channel,
      category,
      address,
      parsedAddress,
      preferences,
      optedIn,
      blocks,
      overCap,
      canRedirect: true,
    };
    const { objections, redirectTo } = maySend(facts, config, tx.now);

    const note = (name: ReplayCheck["name"], state: State, refusal: ReplayCheck["refusal"], passed: string): void => {
      const found = objections.find(({ reason }) => REFUSALS[reason] === state && reason !== "not_on_allow_list");
      this.note(name, found && [refusal, `It cannot be sent, because ${REASONS[found.reason]}`], passed);
    };
    note("consent", "skipped_preference", "opted_out", "The recipient's preferences allow it");
    note("suppression", "skipped_suppression", "suppressed", "The address is not suppressed");
    if (caps) note("sms_policy", "skipped_policy", "sms_policy", "It is within the limits on texts");
    if (!config.guard) return;
    const isBarred = objections.some(({ reason }) => reason === "not_on_allow_list");
    this.note(
      "allow_list",
      isBarred && ["not_on_allow_list", `It cannot be sent, because ${REASONS.not_on_allow_list}`],
      redirectTo ? `A guard is on, and redirects it to ${redirectTo}` : "The address is on the guard's allow-list",
    );
  }
}
