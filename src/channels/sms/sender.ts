import { z } from "zod";
import { DEFAULT_TENANT } from "../../db/database.js";
import type { SenderRules } from "../channel.js";

export const smsSender = z
  .string('must be text: put quotes around a number, as in "+15005550006"')
  .regex(/^[^\r\n]{1,64}$/, "must be a phone number or a sender id");

export const smsSenderRules: SenderRules = {
  senderSchema: smsSender,
  hasStreams: false,
  sender: ({ channels }, category) => ({ from: category?.smsFrom ?? channels.sms?.from ?? "" }),
  ownSender: (_event, brand) => ({ ownFrom: brand.smsFrom ?? null, envelope: undefined }),
  grantNeededFor: (from) => from,

  isGranted(from, tenant, { channels, categories }) {
    if (from === channels.sms?.from || tenant.brands.some(({ grantedSmsFrom }) => grantedSmsFrom === from)) return true;
    return tenant.id === DEFAULT_TENANT && Object.values(categories).some(({ smsFrom }) => smsFrom === from);
  },
};
