import MailComposer from "nodemailer/lib/mail-composer";
import type { SafeEmail } from "./email.js";

/** A lone CR is rewritten on the wire, which would break the signature. */
const withoutBareCr = (text: string): string => text.replace(/\r(?!\n)/g, "\r\n");

/** Writes the email as MIME, with the attempt id in its Message-ID. */
export function composeMime(email: SafeEmail): Promise<Buffer> {
  return new MailComposer({
    messageId: `<${email.attemptId}@${email.sender.address.split("@")[1]}>`,
    from: email.sender,
    to: { name: "", address: email.to },
    replyTo: email.replyMailbox,
    subject: email.subject,
    text: withoutBareCr(email.text),
    html: email.html && withoutBareCr(email.html),
    headers: email.headers,
    // Any other encoding lets a server rewrite the line ends of a text attachment.
    attachments: email.attachments.map(({ contentId, ...attachment }) => ({
      ...attachment,
      cid: contentId,
      contentDisposition: contentId ? "inline" : "attachment",
      contentTransferEncoding: "base64",
    })),
    // A signature covers the bytes as they travel, so they must have their final line ends already.
    newline: "\r\n",
    disableFileAccess: true,
    disableUrlAccess: true,
  })
    .compile()
    .build();
}
