import PostalMime, { type Address } from "postal-mime";
import type { MessageContent } from "./types.js";

function mailbox(entry: Address | undefined): string | undefined {
  return entry?.name ? `${entry.name} <${entry.address}>` : entry?.address;
}

/** Reads a MIME message; only its headers, when the body will not be kept. */
export async function readMime(raw: Buffer, withBody: boolean): Promise<Omit<MessageContent, "to">> {
  const email = await PostalMime.parse(withBody ? raw : raw.subarray(0, raw.indexOf("\r\n\r\n") + 4));
  return {
    from: mailbox(email.from) ?? "",
    replyTo: mailbox(email.replyTo?.[0]),
    subject: email.subject,
    text: email.text,
    html: email.html,
    headers: Object.fromEntries(email.headers.map(({ key, value }) => [key, value])),
    attachments: email.attachments.map(({ filename, mimeType, content, contentId }) => ({
      filename: filename ?? "",
      contentType: mimeType,
      content: Buffer.from(content as ArrayBuffer),
      ...(contentId && { contentId: contentId.replace(/^<|>$/g, "") }),
    })),
    raw,
  };
}
