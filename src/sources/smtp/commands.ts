// What each SMTP command means here. `smtp-server` speaks the protocol, and refuses mail before a login.
import type { SMTPServerAddress, SMTPServerDataStream, SMTPServerSession } from "smtp-server";
import { normalizeEmail } from "../../channels/email/address.js";
import { SMTP_LIMITS } from "./limits.js";
import type { Logins } from "./logins.js";
import { readMessage } from "./message.js";
import { replyText, SmtpRefusal } from "./refusal.js";
import { type SubmitServices, submit } from "./submit.js";

const MAIL_PARAMETERS = ["SIZE", "BODY", "SMTPUTF8", "AUTH"];

export function checkParameters({ args }: SMTPServerAddress, known: string[] = MAIL_PARAMETERS): void {
  const unknown = Object.keys(args || {}).find((name) => !known.includes(name));
  if (unknown) throw new SmtpRefusal("unknown_parameter", `The parameter ${unknown} is not supported`);
}

function recipientOf({ address }: SMTPServerAddress): string {
  const parsed = normalizeEmail(address);
  if (!parsed.ok) throw new SmtpRefusal("bad_recipient", `Refused, because ${parsed.problem}`);
  if (parsed.address.length <= SMTP_LIMITS.addressLength) return parsed.address;
  throw new SmtpRefusal("bad_recipient", `An address may have ${SMTP_LIMITS.addressLength} characters`);
}

/** A suppressed address is taken, so that its skip is recorded and can be explained. */
export function checkRecipient(recipient: SMTPServerAddress, { envelope }: SMTPServerSession): void {
  checkParameters(recipient, []);
  recipientOf(recipient);
  if (envelope.rcptTo.length >= SMTP_LIMITS.recipients) {
    throw new SmtpRefusal("too_many_recipients", `A message may have ${SMTP_LIMITS.recipients} recipients at a time`);
  }
}

/** Receives messages, and bounds the memory that they hold together. */
export class MessageReceiver {
  private bytesInFlight: number = 0;

  constructor(
    private readonly services: SubmitServices,
    private readonly logins: Logins,
  ) {}

  /** Gives the text of the 250, once the message is committed. */
  async receive(stream: SMTPServerDataStream, { envelope, user: key }: SMTPServerSession): Promise<string> {
    const chunks: Buffer[] = [];
    let held = 0;
    const release = (): void => {
      this.bytesInFlight -= held;
      chunks.length = held = 0;
    };
    try {
      let isOverloaded = false;
      // A refusal can be given only after the final dot, so the rest of a message that is too much is read and dropped.
      for await (const chunk of stream as AsyncIterable<Buffer>) {
        isOverloaded ||= this.bytesInFlight + chunk.length > SMTP_LIMITS.bytesInFlight;
        chunks.push(chunk);
        held += chunk.length;
        this.bytesInFlight += chunk.length;
        if (isOverloaded || stream.sizeExceeded) release();
      }
      if (stream.sizeExceeded) throw new SmtpRefusal("too_large", "A message may be 10 MB", "message");
      if (isOverloaded) throw new SmtpRefusal("overloaded", "Too much mail is arriving at once. Try again");

      const caller = await this.logins.callerOf(key);
      const message = await readMessage(
        Buffer.concat(chunks.splice(0)),
        envelope.mailFrom ? envelope.mailFrom.address : "",
      );
      const recipients = [...new Set(envelope.rcptTo.map(recipientOf))];
      const { id, isRepeat } = await submit(this.services, { message, recipients, caller, key });
      return replyText(`2.0.0 ${isRepeat ? "Already" : "Ok:"} queued as ${id}`);
    } finally {
      release();
    }
  }
}
