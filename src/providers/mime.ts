import MailComposer from "nodemailer/lib/mail-composer";
import type { SafeEmail } from "./email.js";

/** A lone CR is rewritten on the wire, which would break the DKIM signature. */
const withoutBareCr = (text: string): string => text.replace(/\r(?!\n)/g, "\r\n");

const INVITATION = /^text\/calendar;.*\bmethod=/i;

/** Writes the email as MIME, with the attempt id in its Message-ID. Give `shown` only where headers route nothing. */
export function composeMime(email: SafeEmail, shown?: SafeEmail["shown"]): Promise<Buffer> {
  const invitation = email.attachments.find(({ contentType }) => INVITATION.test(contentType));
  return new MailComposer({
    messageId: `<${email.attemptId}@${email.sender.address.split("@")[1]}>`,
    from: email.sender,
    to: shown ? shown.to : { name: "", address: email.to },
    cc: shown?.cc,
    replyTo: email.replyMailbox,
    subject: email.subject,
    text: withoutBareCr(email.text),
    html: email.html && withoutBareCr(email.html),
    // Outlook offers to accept an invitation only when it is also a form of the body.
    alternatives: invitation && [
      { contentType: invitation.contentType, content: invitation.content, contentTransferEncoding: "base64" },
    ],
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
