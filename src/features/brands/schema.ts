import { z } from "zod";
import { emailSender, senderDomain } from "../../channels/email/sender.js";
import { smsSender } from "../../channels/sms/sender.js";
import { webUrl } from "../../config/integrations.js";
import { identifier, listQuery } from "../../http/common/schemas.js";
import { previewSchema } from "../../templates/check.js";

export const MAX_BRANDS = 100;

export const brandQuery = listQuery.extend({ cursor: identifier.optional() });

const ONE_LINE = /^\P{Cc}*$/u;

const mailbox = emailSender.max(500).refine((text) => senderDomain(text) !== undefined, "must be one address");

export const brandInput = z.strictObject({
  name: z
    .string()
    .trim()
    .min(1)
    .max(200)
    .regex(ONE_LINE, "must be one line")
    .nullish()
    .describe("The tenant's name, unless set"),
  logoUrl: webUrl.max(2_000).nullish(),
  color: z
    .string()
    .regex(/^#([0-9a-fA-F]{3}){1,2}$/, 'must be a colour such as "#1f6feb"')
    .nullish(),
  supportEmail: z.email("must be an email address").max(320).nullish(),
  from: mailbox.nullish().describe("A bound key may use only a domain that the tenant has been given"),
  replyTo: mailbox.nullish(),
  smsFrom: smsSender
    .regex(ONE_LINE, "must be one line")
    .nullish()
    .describe("A bound key may use only a sender that the tenant has been given"),
  legal: z
    .string()
    .trim()
    .min(1)
    .max(2_000)
    .nullish()
    .describe("The footer, such as the company's address and VAT number"),
});
export type BrandInput = z.input<typeof brandInput>;

const text = z.string().optional();

export const brandRecord = z.object({
  id: z.string(),
  name: text,
  logoUrl: text,
  color: text,
  supportEmail: text,
  from: text,
  replyTo: text,
  smsFrom: text,
  legal: text,
  stored: z.boolean().describe("False for the brand default, until it is first stored"),
  warnings: z.array(z.string()).describe("Why its messages would fail, such as a sender that was taken away"),
});
export type BrandRecord = z.infer<typeof brandRecord>;

export const brandPreviewRequest = z.strictObject({
  brand: brandInput.describe("A draft, which is not stored"),
  type: identifier.optional().describe("The template; order.settled unless given"),
  locale: z.string().min(1).max(100).optional().describe("The recipient's; the tenant's locale unless given"),
});
export type BrandPreviewRequest = z.input<typeof brandPreviewRequest>;

export const brandPreview = previewSchema;
export type BrandPreview = z.infer<typeof brandPreview>;
