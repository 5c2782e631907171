import { refuseCell } from "./cells.js";
import { headerKey } from "./columns.js";
import { systemOf } from "./formats/orders.js";
import type { ImportOptions } from "./options.js";
import { refuse } from "./problems.js";
import { cellUnder, type Row } from "./row.js";

// "Processing" is not here: WooCommerce means by it that the money has come, and Stripe that it has not.
const PAID = /^(paid|succeeded|success(ful)?|completed?|settled|captured|fulfilled|shipped|delivered)$/;
/** No advice is given for these, since following it would send a receipt for money that the shop does not have. */
const UNPAID = /pending|onhold|unpaid|fail|cancel|refund|void|expired|authori[sz]ed|uncaptured|draft|requires|partial/;
const CASH_ON_DELIVERY = /^(cod|cash on delivery)\b/i;
const PAID_DATE_HEADERS = ["Paid Date", "Date Paid"];

/** Refuses an order unless the file shows that it was paid. A file with no status is taken to list paid orders. */
export function checkPaid(row: Row, { paidStatus }: Pick<ImportOptions, "paidStatus">): void {
  const system = systemOf(row.layout.format);
  if (system === "shopify" && cellUnder(row, "Cancelled at")) refuse("was cancelled");
  if (system === "stripe" && /^false$/i.test(cellUnder(row, "Captured") ?? "")) refuse("was not captured");
  if (!row.layout.byField.status) return;

  const written = row.values.status;
  if (written === undefined) refuseCell(row, "status", "does not say that the order was paid");
  const status = statusKey(written);
  const isWooProcessing = system === "woocommerce" && status === "processing";
  const named = paidStatus?.flatMap((list) => list.split(",")).map(statusKey);
  if (!(named ? named.includes(status) : PAID.test(status) || isWooProcessing)) {
    const advice = UNPAID.test(status) ? "" : "; if it does in your shop, list all such statuses with --paid-status";
    refuseCell(row, "status", `does not say that the order was paid${advice}`);
  }
  if (isWooProcessing && awaitsCash(row)) refuseCell(row, "status", "is not paid yet, as with cash on delivery");
}

/** WooCommerce's database, and some of its exports, write "wc-" before a status. */
function statusKey(status: string): string {
  return headerKey(status.trim().replace(/^wc-/i, ""));
}

/** WooCommerce processes an order for cash on delivery at once, and gives it a date of payment only on completion. */
function awaitsCash(row: Row): boolean {
  const dateHeader = PAID_DATE_HEADERS.find((header) => row.layout.indexOf(header) !== undefined);
  if (dateHeader) return cellUnder(row, dateHeader) === undefined;
  return ["Payment Method", "Payment Method Title"].some((header) =>
    CASH_ON_DELIVERY.test(cellUnder(row, header) ?? ""),
  );
}
