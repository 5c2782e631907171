import { headerOf, readCell, readChannels, readData, readId, readWords, refuseCell } from "./cells.js";
import type { Conventions } from "./conventions.js";
import { type OtherIds, orderEventId, readEventId } from "./event-ids.js";
import { systemOf } from "./formats/orders.js";
import type { ImportOptions } from "./options.js";
import { ORDER_AMOUNTS, ORDER_TYPE } from "./order-columns.js";
import { checkPaid } from "./paid.js";
import { addressAsId, type Person, readAddressesToSend, readContact, withoutBlanks } from "./people.js";
import { FileError, quote, refuse, type Warn } from "./problems.js";
import { cellUnder, type Row } from "./row.js";
import { type Item, sumOf } from "./totals.js";

export interface EventRecord {
  id: string;
  type: string;
  recipients?: Person[];
  data?: Record<string, unknown>;
  /** How its payment may have been recorded before: under other ids, or with `data` as written. It is not sent. */
  earlier?: OtherIds & { data?: Record<string, unknown> };
  [field: string]: unknown;
}

const ITEM_FIELDS = new Set(["item", "quantity", "itemAmount", "itemUnitPrice", "price"]);

/** Rows with one key are one event. */
export function eventKey({ values, layout, line }: Row, options: ImportOptions): string | undefined {
  // Each of Stripe's rows is one attempt to pay, and a declined attempt must not keep out the one that succeeded.
  if (systemOf(layout.format) === "stripe") return `line ${line}`;
  const orderId = values.orderId?.replace(/^="(.*)"$/, "$1");
  return values.id?.replace(/^="(.*)"$/, "$1") ?? (orderId && orderEventId(orderId, options));
}

/** The fields that hold an order's total and a row's item, in a file with these columns. */
export function amountFields(row: Row): { total: string; item?: string } {
  const has = (field: string): boolean => row.layout.byField[field] !== undefined;
  if (!has("item")) return { total: has("total") || !has("amount") ? "total" : "amount" };
  return { total: "total", item: ["itemAmount", "itemUnitPrice", "amount", "price"].find(has) };
}

/** Stops the import where a mistake would be in every order, before any is recorded. */
export function checkOrderColumns(row: Row, options: ImportOptions): void {
  const { byField } = row.layout;
  const fields = amountFields(row);
  const named = (field: string, as?: string): string => quote(`${byField[field]?.header}${as ? `=${as}` : ""}`);
  checkNameColumn(row);
  if (byField.item && !fields.item) {
    throw new FileError(
      `The items in ${named("item")} have no amounts. Name their column with --map "COLUMN=itemAmount", or leave the items out with --ignore ${named("item")}.`,
    );
  }
  if (fields.item === "price" && !/^(1([.,]0+)?)?$/.test(row.values.quantity ?? "") && !row.problem) {
    throw new FileError(
      `Line ${row.line}: ${named("price")} may be the price of one or of the whole line. Pass --map ${named("price", "itemUnitPrice")} or --map ${named("price", "itemAmount")}.`,
    );
  }
  if (row.object || byField.type || (options.type ?? ORDER_TYPE) !== ORDER_TYPE) return;
  if (!byField[fields.total]) {
    throw new FileError('The file has no column for the order\'s total. Name it with --map "COLUMN=total".');
  }
  if (!byField.currency && !options.currency && !/^[A-Z]{3}$/.test(byField[fields.total]?.unit ?? "")) {
    throw new FileError("The file has no currency column. Pass --currency, as in --currency USD.");
  }
}

/**
 * Some shops call an order's number its name. If that column were read as the buyer's name, the receipt would greet
 * them by the number.
 */
function checkNameColumn(row: Row): void {
  const { byField, format } = row.layout;
  const name = cellUnder(row, "Name");
  if (format || row.problem || name === undefined || !/^#\S*\d\S*$/.test(name)) return;
  const column = row.layout.columns.find(({ index }) => index === row.layout.indexOf("Name"));
  if (column ? column.mapped : byField.orderId || !byField.name) return;
  const fix = byField.orderId ? '--ignore "Name"' : '--map "Name=orderId"';
  throw new FileError(
    `Line ${row.line}: "Name" holds ${quote(name)}, which looks like an order's number. Pass ${fix}.`,
  );
}

export function readEvent(row: Row, conventions: Conventions, warn: Warn): EventRecord {
  const { options } = conventions;
  const orderId = readId(row, "orderId");
  const id = readEventId(row, options);
  const type = readId(row, "type") ?? options.type ?? ORDER_TYPE;
  const isOrder = type === ORDER_TYPE;
  if (isOrder) checkPaid(row, options);
  if (Array.isArray(row.object?.items)) refuse("has a list of items; give it as data.items, in minor units");

  const contact = readContact(row, readAddressesToSend(row, options, warn));
  const recipientId = readCustomerId(row) ?? addressAsId(contact);
  if (recipientId === undefined) refuse("has no email address, phone number or customer id");

  const currency = conventions.currency(row);
  const data: Record<string, unknown> = { ...readData(row), orderId: orderId ?? (isOrder ? id : undefined), currency };
  for (const name of ORDER_AMOUNTS) {
    const field = name === "total" ? amountFields(row).total : name;
    if (row.values[field] === undefined) continue;
    data[name] = conventions.amount(row, field, currency ?? refuse("has no currency"));
  }
  if (isOrder && data.total === undefined) refuse("has no total");
  if (Number(data.total) < 0) refuse("has a negative total");
  data.paymentMethod = readWords(row, "paymentMethod");
  data.receiptUrl = readCell(row, "receiptUrl");
  if (data.receiptUrl && !/^https?:\/\/\S+$/i.test(String(data.receiptUrl))) {
    refuse(`${headerOf(row, "receiptUrl")} is not an http or https URL`);
  }
  const priority = readCell(row, "priority")?.toLowerCase();
  if (priority && priority !== "bulk" && priority !== "transactional") {
    refuseCell(row, "priority", 'is neither "transactional" nor "bulk"');
  }
  return withoutBlanks({
    id,
    type,
    occurredAt: conventions.time(row, "occurredAt"),
    sendAt: conventions.time(row, "sendAt", true),
    expiresAt: conventions.time(row, "expiresAt", true),
    batch: readId(row, "batch") ?? options.batch,
    channels: readChannels(row, "channels"),
    priority,
    recipients: [{ id: recipientId, ...contact }],
    data: withoutBlanks(data),
  });
}

/** WooCommerce gives every guest the id 0, and one guest's preferences must not hold for them all. */
function readCustomerId(row: Row): string | undefined {
  const id = readId(row, "recipientId");
  return id === "0" && systemOf(row.layout.format) === "woocommerce" ? undefined : id;
}

export function readItem(row: Row, conventions: Conventions, currency: unknown): Item | undefined {
  const field = amountFields(row).item;
  if (field === undefined) return undefined;
  const name = readWords(row, "item");
  if (name === undefined && row.values[field] === undefined) return undefined;
  if (name === undefined) refuse("has an item's amount, but not its name");
  if (typeof currency !== "string") refuse("has no currency");
  const amount = conventions.amount(row, field, currency) ?? refuse(`${headerOf(row, field)} is empty`);
  const written = row.values.quantity?.normalize("NFKC");
  if (written === undefined) return { name, amount };
  // Three decimals could as well be thousands.
  if (!/^\d{1,9}([.,]\d\d?)?$/.test(written)) refuseCell(row, "quantity", "is not a number with at most two decimals");
  const quantity = Number(written.replace(",", "."));
  if (field !== "itemUnitPrice") return { name, quantity, amount };
  const lineTotal = (amount * Math.round(quantity * 100)) / 100;
  if (!Number.isSafeInteger(lineTotal))
    refuse("has a price and quantity that give no exact amount; give the line's total");
  return { name, quantity, amount: lineTotal };
}

/** A further row of an order may repeat the order's own cells or leave them empty, but not change them. */
export function checkSameOrder(first: Row, row: Row): void {
  const { item } = amountFields(row);
  for (const { field, fallbacks } of row.layout.columns) {
    // An export may fill the preferred column on an order's first row only, and its fallback on every row.
    if (fallbacks?.length && field !== "email") continue;
    if (item && (ITEM_FIELDS.has(field) || field === "amount")) continue;
    const value = row.values[field];
    if (value !== undefined && value !== first.values[field] && fold(value) !== fold(first.values[field] ?? "")) {
      refuse(`has the same id as line ${first.line}, but another ${headerOf(row, field)}`);
    }
  }
}

function fold(text: string): string {
  return text.normalize("NFKC").toLowerCase();
}

/** An item that comes twice was either bought twice or exported twice. Only the totals can tell. */
export function checkRepeatedItems(items: readonly Item[], data: Record<string, unknown>): void {
  if (items.length < 2 || new Set(items.map((item) => JSON.stringify(item))).size === items.length) return;
  const [subtotal, discount, shipping, tax, total] = ORDER_AMOUNTS.map((name) => Number(data[name] ?? 0));
  const sum = sumOf(items);
  const charged = sum - (discount ?? 0) + (shipping ?? 0);
  if (sum !== subtotal && charged !== total && charged + (tax ?? 0) !== total) {
    refuse("lists an item twice, and its items do not add up to its total");
  }
}
