import { CHANNEL_RULES } from "../../channels/index.js";
import type { Channel } from "../../providers/adapter.js";
import { isCurrency } from "../../templates/format.js";
import { eventInput } from "../events/schema.js";
import { recipientInput } from "../recipients/schema.js";
import { checkAddresses } from "./addresses.js";
import { IDENTIFIER_RULE, isIdentifier } from "./cells.js";
import { isObject } from "./json-lines.js";
import type { ImportOptions } from "./options.js";
import { ORDER_AMOUNTS, ORDER_TYPE } from "./order-columns.js";
import type { EventRecord } from "./orders.js";
import { quote, refuse, type Warn } from "./problems.js";

export function isApiEvent(object: Record<string, unknown>): boolean {
  return "recipients" in object || "open" in object;
}

/**
 * An event in the API's own shape goes as written, so that it is a duplicate of one that was posted before. The server
 * checks its envelope. This checks what the server would accept and then fail to send, using up the event's id.
 */
export function readApiEvent(event: Record<string, unknown>, options: ImportOptions, warn: Warn): EventRecord {
  if (!isIdentifier(event.id)) refuse(`id ${IDENTIFIER_RULE}`);
  if (!isIdentifier(event.type)) refuse(`type must name a template, such as "${ORDER_TYPE}"`);
  checkFields(event, eventInput.shape, "an event");
  const recipients = event.recipients ?? [];
  if (!Array.isArray(recipients)) refuse("recipients must be a list");
  for (const [index, recipient] of recipients.entries()) {
    if (!isObject(recipient) || !isIdentifier(recipient.id)) refuse(`recipients[${index}].id ${IDENTIFIER_RULE}`);
    checkFields(recipient, recipientInput.shape, "a recipient");
    const [email, phone] = [recipient.email, recipient.phone].map((text) => (typeof text === "string" ? text : ""));
    const canSend = (channel: Channel): boolean =>
      (!Array.isArray(event.channels) || event.channels.includes(channel)) &&
      (!CHANNEL_RULES[channel].defaults.requireOptIn ||
        (Array.isArray(recipient.optIn) && recipient.optIn.includes(channel)));
    const where = (field: string): string => `recipients[${index}].${field}`;
    const checked = checkAddresses({ email, phone, canSend, where }, options, warn);
    if (phone && !phone.includes("+") && options.region !== options.serverRegion) recipient.phone = checked.phone;
  }
  if (event.type === ORDER_TYPE) checkOrder(event.data);
  if (options.batch) event.batch ??= options.batch;
  return event as EventRecord;
}

function checkFields(object: object, shape: object, of: string): void {
  const unknown = Object.keys(object).find((key) => !Object.hasOwn(shape, key));
  if (unknown !== undefined) refuse(`${quote(unknown)} is not a field of ${of}`);
}

/** A shop's own order.settled template may use other data, so only what is there is checked. */
function checkOrder(data: unknown): void {
  if (!isObject(data)) return;
  if ("currency" in data && !isCurrency(String(data.currency).toUpperCase())) {
    refuse("data.currency is not an ISO 4217 code, such as USD");
  }
  const checkAmount = (amount: unknown, path: string): void => {
    if (!/^-?\d+$/.test(String(amount))) refuse(`${path} must be a whole number of minor units, such as cents`);
  };
  for (const name of ORDER_AMOUNTS) {
    if (name === "total" ? name in data : data[name] != null) checkAmount(data[name], `data.${name}`);
  }
  for (const [index, item] of (Array.isArray(data.items) ? data.items : []).entries()) {
    if (isObject(item) && "amount" in item) checkAmount(item.amount, `data.items[${index}].amount`);
  }
}
