import { checkSmsCaps } from "../../channels/sms/caps.js";
import type { Transaction } from "../../db/database.js";
import { REASONS } from "../../ledger/model/reasons.js";
import { isOpen } from "../../ledger/model/states.js";
import { mayHaveBeenReceived } from "../../ledger/model/task.js";
import { findReplay } from "../../ledger/store/repairs.js";
import type { StoredMessage } from "../../ledger/store/rewrite.js";
import type { TaskRow } from "../../ledger/store/task-rows.js";
import { countryRefusal, loadTemplate, streamOf } from "../../messages/draft-messages.js";
import type { EventRecipient } from "../../messages/event-recipients.js";
import { render } from "../../messages/render.js";
import { screen } from "../../messages/screen.js";
import { hashAddress, normalizeAddress } from "../../recipients/address.js";
import { findBlocks, suppressionRefusal, unsubscribeRefusal } from "../../recipients/blocks.js";
import { consentRefusal } from "../../recipients/consent.js";
import type { Services } from "../../services.js";
import { type Content, readContent } from "../../templates/payload.js";
import { readRevision } from "../../templates/revisions.js";
import { idempotencyKey } from "../tasks/view.js";
import type { ReplayCheck, ReplayRequest } from "./schema.js";

/** Works out what a replay would send, and makes every check on the way, so that all of them can be shown. */
export class ReplayExamination {
  readonly checks: ReplayCheck[] = [];
  stored: StoredMessage;
  content: Content | undefined;
  private country: string | undefined;

  constructor(
    private readonly services: Services,
    private readonly tx: Transaction,
    private readonly request: ReplayRequest,
    private readonly task: TaskRow,
    private readonly recipient: EventRecipient,
    private readonly original: StoredMessage,
  ) {
    this.stored = { ...original };
  }

  async run(): Promise<void> {
    await this.checkState();
    if (this.task.erasedAt) return;
    await this.checkIdentity();
    if (!this.checkAddress()) return;
    await this.checkMessage();
    await this.checkPermission();
    await this.checkSmsPolicy();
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
    const normalized = normalizeAddress(channel, written, channels.sms?.defaultRegion);
    if (!normalized.ok)
      return this.note("address", ["invalid_address", `The address is not usable: ${normalized.problem}`], "");
    const { address } = normalized;
    this.country = normalized.country;
    this.stored = { ...this.stored, address, addressHash: hashAddress(address) };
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
        `It is rendered with revision ${this.stored.templateRevision}`,
      );
    } else this.note("message", false, "The same bytes are sent again");
  }

  /** Gives what went wrong, if anything did. */
  private async renderAgain(): Promise<string | undefined> {
    const { services, tx, request, recipient, stored } = this;
    const { channel } = this.task;
    this.content = undefined;
    const pinned = request.rerender ? null : stored.templateRevision;
    const templateRevision = pinned ?? (await readRevision(tx, recipient.event.type))?.revision ?? null;
    const event = { ...recipient.event, templateRevision, cancelled: null };
    const loaded = await loadTemplate(services, tx, event);
    if (!("template" in loaded)) return loaded.detail;
    const given = { ...recipient.given, [channel === "email" ? "email" : "phone"]: stored.address };
    const draft = screen({ ...recipient, event, given }, loaded.template, services.config).find(
      (each) => each.channel === channel,
    );
    if (!draft || !loaded.template.channels.includes(channel)) return `The template has no ${channel}`;
    // Consent has a check of its own.
    draft.refusal = undefined;
    render(draft, loaded, services);
    const { refusal } = draft as Pick<typeof draft, "refusal"> as { refusal?: { detail?: string } };
    if (refusal)
      return `${refusal.detail}${request.rerender ? "" : ". If the template has been mended since, render it again"}`;
    this.stored = draft;
    this.content = await readContent(tx, services.templates, draft);
    return undefined;
  }

  private async checkPermission(): Promise<void> {
    const { channel } = this.task;
    const { category, needsStoredOptIn } = this.stored;
    const { stored, preferences } = this.recipient;
    const optedIn = !needsStoredOptIn || stored?.optIn?.includes(channel) === true;
    const blocks = (await findBlocks(this.tx, [this.stored])).get(0);
    const unwanted =
      consentRefusal({ channel, category, preferences, optedIn }) ?? unsubscribeRefusal(blocks, category);
    this.note(
      "consent",
      unwanted && ["opted_out", `It cannot be sent, because ${REASONS[unwanted]}`],
      "The recipient's preferences allow it",
    );
    const suppressed = suppressionRefusal(blocks, streamOf(this.services.config, channel, category));
    this.note(
      "suppression",
      suppressed && ["suppressed", `It cannot be sent, because ${REASONS[suppressed]}`],
      "The address is not suppressed",
    );
  }

  /** The caps are only consulted here: the lease charges them. */
  private async checkSmsPolicy(): Promise<void> {
    const { config } = this.services;
    const { content, task, stored } = this;
    if (task.channel !== "sms" || !config.channels.sms) return;
    const segments = content && "segments" in content ? content.segments : 0;
    const text = { recipientId: task.recipientId, address: stored.address as string, segments };
    const reason =
      countryRefusal(this.country, config)?.reason ??
      (await checkSmsCaps(this.tx, config.channels.sms.limits, [text]))[0];
    this.note(
      "sms_policy",
      reason && ["sms_policy", `It cannot be sent, because ${REASONS[reason]}`],
      "It is within the limits on texts",
    );
  }
}
