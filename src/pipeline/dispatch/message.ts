import { hash } from "node:crypto";
import { detectMimeType } from "nodemailer/lib/mime-funcs";
import { CHANNEL_RULES } from "../../channels/index.js";
import { type Config, configuredSender } from "../../config/config.js";
import type { Transaction } from "../../db/database.js";
import { newAttemptId } from "../../ledger/model/attempt-id.js";
import type { NewAttempt } from "../../ledger/model/commands.js";
import type { DueTask } from "../../ledger/store/due-tasks.js";
import { eventKeyText, readAttachments } from "../../messages/event-recipients.js";
import type { Attachment, Message } from "../../providers/adapter.js";
import { isEmail, readContentToSend } from "../../templates/payload.js";
import type { TemplateStore } from "../../templates/store.js";

export function newAttempt(
  task: Pick<DueTask, "channel" | "category" | "ownFrom">,
  provider: string,
  config: Config,
  taskId: number,
): NewAttempt {
  const id = newAttemptId(taskId);
  const { from, replyTo, stream } = configuredSender(config, task.channel, task.category);
  // A message with its own From has its Reply-To in its content.
  return task.ownFrom === null ? { id, provider, from, replyTo, stream } : { id, provider, from: task.ownFrom, stream };
}

function fingerprint({ filename, contentType }: Omit<Attachment, "content">, sha256: string): string {
  return `${filename}\0${contentType}\0${sha256}`;
}

/** A file that came with no type is stored as octet-stream, which mail programs will not show. Its name says more. */
function withKnownType(file: Attachment): Attachment {
  return file.contentType === "application/octet-stream"
    ? { ...file, contentType: detectMimeType(file.filename) }
    : file;
}

/** Builds the messages of one lease, reading each event's attachments once. */
export class MessageBuilder {
  private readonly attachments: Map<string, { files: Attachment[]; hashes: string }> = new Map();

  constructor(
    private readonly templates: TemplateStore,
    private readonly tx: Transaction,
  ) {}

  /** Gives nothing when what is stored no longer matches its hash. */
  async build(task: DueTask, attempt: NewAttempt): Promise<Message | undefined> {
    const content = await readContentToSend(this.tx, this.templates, task);
    if (!content || !task.address) return undefined;
    const rules = CHANNEL_RULES[task.channel];
    if (!isEmail(content) || !content.attachments) return rules.message(content, task.address, attempt, []);

    const { files, hashes } = await this.attachmentsOf(task);
    const intact = hashes === content.attachments.map((file) => fingerprint(file, file.sha256)).join();
    return intact ? rules.message(content, task.address, attempt, files) : undefined;
  }

  private async attachmentsOf({ tenant, eventId: id }: DueTask): Promise<{ files: Attachment[]; hashes: string }> {
    const key = eventKeyText({ tenant, id });
    let known = this.attachments.get(key);
    if (!known) {
      const files = await readAttachments(this.tx, { tenant, id });
      known = {
        files: files.map(withKnownType),
        hashes: files.map((file) => fingerprint(file, hash("sha256", file.content))).join(),
      };
      this.attachments.set(key, known);
    }
    return known;
  }
}
