import { hash } from "node:crypto";
import { detectMimeType } from "nodemailer/lib/mime-funcs";
import { type Config, categoryConfig } from "../../config/config.js";
import type { Transaction } from "../../db/database.js";
import { newAttemptId } from "../../ledger/model/attempt-id.js";
import type { NewAttempt } from "../../ledger/model/commands.js";
import { senderOf } from "../../provider-state/senders.js";
import type { Attachment, Message } from "../../providers/adapter.js";
import type { Services } from "../../services.js";
import { type Content, isEmail, readContent } from "../../templates/payload.js";
import { type DueTask, readAttachments } from "./due.js";

export function newAttempt(
  task: Pick<DueTask, "channel" | "category">,
  provider: string,
  config: Config,
  taskId: number,
): NewAttempt {
  const id = newAttemptId(taskId);
  const { from, stream } = senderOf(config, task.channel, task.category);
  if (task.channel === "sms") return { id, provider, from };
  const replyTo = categoryConfig(config, task.category)?.replyTo ?? config.channels.email?.replyTo;
  return { id, provider, from, replyTo, stream };
}

export function messageOf(content: Content, to: string, attempt: NewAttempt, attachments: Attachment[]): Message {
  const { id: attemptId, from, replyTo, stream } = attempt;
  if (!isEmail(content)) return { channel: "sms", attemptId, from, to, text: content.text, encoding: content.encoding };
  const { subject, text, html, unsubscribe } = content;
  const headers: Record<string, string> = unsubscribe
    ? { "List-Unsubscribe": `<${unsubscribe}>`, "List-Unsubscribe-Post": "List-Unsubscribe=One-Click" }
    : {};
  return { channel: "email", attemptId, from, to, replyTo, stream, subject, text, html, headers, attachments };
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
    private readonly services: Services,
    private readonly tx: Transaction,
  ) {}

  /** Gives nothing when what is stored no longer matches its hash. */
  async build(task: DueTask, attempt: NewAttempt): Promise<Message | undefined> {
    const content = await readContent(this.tx, this.services.templates, task);
    if (!content || !task.address) return undefined;
    if (!isEmail(content) || !content.attachments) return messageOf(content, task.address, attempt, []);

    const { files, hashes } = await this.attachmentsOf(task.eventId);
    const intact = hashes === content.attachments.map((file) => fingerprint(file, file.sha256)).join();
    return intact ? messageOf(content, task.address, attempt, files) : undefined;
  }

  private async attachmentsOf(eventId: string): Promise<{ files: Attachment[]; hashes: string }> {
    let known = this.attachments.get(eventId);
    if (!known) {
      const files = await readAttachments(this.tx, eventId);
      known = {
        files: files.map(withKnownType),
        hashes: files.map((file) => fingerprint(file, hash("sha256", file.content))).join(),
      };
      this.attachments.set(eventId, known);
    }
    return known;
  }
}
