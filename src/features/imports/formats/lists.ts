// Email providers' lists of addresses. None of them says anything about texts, whatever other columns it has.

import type { Format } from "./format.js";

export interface ListFormat extends Format {
  /**
   * What being on the list means. `one_mailing` is an unsubscribe from some of the shop's mail, such as its newsletter.
   * With `one_stream` each row gives its own reason, and a manual one holds only for the stream that was exported.
   */
  meaning: "hard_bounce" | "complaint" | "one_mailing" | "subscribed" | "one_stream";
}

const MAILCHIMP_COLUMNS = { email: ["Email Address"] };

/** The first that fits is used, so a list comes before any whose headers it also has. */
const LISTS: ListFormat[] = [
  {
    name: "Mailchimp's cleaned contacts",
    meaning: "hard_bounce",
    signatures: [["Email Address", "CLEAN_TIME"]],
    columns: MAILCHIMP_COLUMNS,
  },
  {
    name: "Mailchimp's unsubscribed contacts",
    meaning: "one_mailing",
    signatures: [["Email Address", "UNSUB_TIME"]],
    columns: MAILCHIMP_COLUMNS,
  },
  {
    name: "Mailchimp's subscribed contacts",
    meaning: "subscribed",
    signatures: [["Email Address", "MEMBER_RATING"]],
    columns: MAILCHIMP_COLUMNS,
  },
  {
    name: "SendGrid's bounces or blocks",
    meaning: "hard_bounce",
    signatures: [["email", "status", "reason", "created"]],
    columns: { email: ["email"] },
  },
  {
    name: "SendGrid's spam reports",
    meaning: "complaint",
    signatures: [["email", "ip", "created"]],
    columns: { email: ["email"] },
  },
  {
    name: "SendGrid's group unsubscribes",
    meaning: "one_mailing",
    signatures: [["email", "group_id", "group_name"]],
    columns: { email: ["email"] },
  },
  {
    name: "Mailgun's bounces",
    meaning: "hard_bounce",
    signatures: [["address", "code", "error"]],
    columns: { email: ["address"], status: ["code"], reason: ["error"] },
  },
  {
    name: "Mailgun's unsubscribes",
    meaning: "one_mailing",
    signatures: [["address", "tags", "created_at"]],
    columns: { email: ["address"] },
  },
  {
    name: "Postmark's suppressions",
    meaning: "one_stream",
    signatures: [["EmailAddress", "SuppressionReason", "Origin"]],
    columns: { email: ["EmailAddress"] },
  },
];

export const LIST_FORMATS: ListFormat[] = LISTS.map((list) => ({ ...list, withoutFields: ["address", "phone"] }));
