import { currencyDigits, isCurrency } from "../../templates/format.js";
import { type DecimalMark, parseAmount, readsTwoWays, signFits, toMinorUnits } from "./amounts.js";
import { headerOf, readCell, refuseCell } from "./cells.js";
import { type DateOrder, onlyDay, parseTime, toInstant } from "./dates.js";
import type { ImportOptions } from "./options.js";
import { FileError, quote, RowProblem } from "./problems.js";
import type { Row } from "./row.js";

/**
 * How one file writes its amounts and dates. Show it every row with `observe…`, then `settle`, then read: a cell that
 * reads two ways takes its meaning from the options or from the file's other cells, never from a default.
 */
export class Conventions {
  readonly #marks = new Set<DecimalMark>();
  readonly #orders = new Set<DateOrder>();
  readonly #inMajorUnits = new Set<string>();
  /** The first cell that raised each question. */
  readonly #doubts = new Map<string, string>();

  constructor(readonly options: ImportOptions) {}

  observeAmount(row: Row, field: string): void {
    const amount = parseAmount(row.values[field] ?? "");
    const digits = amount?.point ?? amount?.comma;
    if (!amount || !digits || row.problem) return;
    const twoWays = readsTwoWays(amount);
    if (twoWays) this.#doubt("decimal", row, field);
    else if (digits.fraction) this.#marks.add(amount.point ? "point" : "comma");

    if (statedMinor(row, field)) return;
    if (row.layout.format) this.#inMajorUnits.add("total");
    const fraction = twoWays ? (amount[this.options.decimal ?? "point"]?.fraction ?? "") : digits.fraction;
    const unsure = twoWays && !this.options.decimal;
    // A column of cents that passed through floating point reads 4200.0, so that is no sign of major units.
    if (amount.sign || (!unsure && fraction !== "" && fraction !== "0")) {
      this.#inMajorUnits.add(field === "amount" && !row.layout.byField.item ? "total" : field);
    }
    const currency = this.#currencyText(row) ?? "";
    if (isCurrency(currency) && currencyDigits(currency) > 0 && /[1-9]/.test(digits.whole + digits.fraction)) {
      this.#doubt(`units ${field}`, row, field);
    }
  }

  observeTime(row: Row, field: string): void {
    const time = parseTime(row.values[field] ?? "");
    if (!time || row.problem) return;
    const [order, other] = Object.keys(time.days);
    if (!other && order !== "plain") this.#orders.add(order as DateOrder);
    if (!onlyDay(time)) this.#doubt("order", row, field);
    if (time.offsetMinutes === undefined && !this.#zone(row, field)) this.#doubt("zone", row, field);
  }

  /** Asks every open question at once, so that the next run can answer them all. */
  settle(): void {
    const questions: string[] = [];
    for (const [doubt, cell] of this.#doubts) {
      if (doubt === "decimal" && !this.#mark()) {
        questions.push(`${cell} may have decimals or thousands. Pass --decimal point or --decimal comma.`);
      } else if (doubt === "order" && !this.#order()) {
        questions.push(`${cell} can be more than one date. Pass --date-order dmy, mdy or ymd.`);
      } else if (doubt === "zone") {
        questions.push(`${cell} has no time zone. Pass --time-zone, as in --time-zone UTC or Europe/London.`);
      } else if (doubt.startsWith("units ") && !this.#unit(doubt.slice(6))) {
        questions.push(
          `${cell} may be in major units, such as dollars, or minor units, such as cents. Pass --amounts major or --amounts minor.`,
        );
      }
    }
    if (questions.length > 0) throw new FileError(questions.join("\n"));
  }

  currency(row: Row): string | undefined {
    const code = this.#currencyText(row);
    if (code === undefined || isCurrency(code)) return code;
    return refuseCell(row, "currency", "is not an ISO 4217 code, such as USD");
  }

  /** In minor units. */
  amount(row: Row, field: string, currency: string): number | undefined {
    const text = row.values[field];
    if (text === undefined) return undefined;
    const amount = parseAmount(text);
    if (!amount) {
      const scientific = /^[-+]?[\d.,]{1,30}e[-+]?\d+$/i.test(text);
      return refuseCell(row, field, scientific ? "is in scientific notation, which drops digits" : "is not an amount");
    }
    const stated = row.layout.byField[field]?.unit ?? "";
    if ((amount.sign && !signFits(amount.sign, currency)) || (isCurrency(stated) && stated !== currency)) {
      refuseCell(row, field, `is not in ${currency}`);
    }
    const mark = this.options.decimal ?? (readsTwoWays(amount) ? this.#mark() : undefined);
    const digits = mark ? amount[mark] : (amount.point ?? amount.comma);
    if (!digits) return refuseCell(row, field, `is not written with a decimal ${mark}`);
    const unit = statedMinor(row, field) ? "minor" : (this.#unit(field) ?? "major");
    if (unit === "minor" && currencyDigits(currency) > 0 && (amount.sign || digits.fraction.length > 1)) {
      refuseCell(row, field, "is written in major units, where minor units are expected");
    }
    try {
      const minor = toMinorUnits(digits, currency, unit);
      // Exports differ on a discount's sign; a receipt shows it as a deduction either way.
      return amount.negative && field !== "discount" ? 0 - minor : minor;
    } catch (error) {
      throw error instanceof RowProblem ? refuseCell(row, field, error.message) : error;
    }
  }

  time(row: Row, field: string, needsClock = false): string | undefined {
    const text = readCell(row, field);
    if (text === undefined) return undefined;
    const time = parseTime(text);
    if (!time) {
      const serial = /^\d{5}([.,]\d+)?$/.test(text);
      const cause = serial ? "is a spreadsheet's day number; format the column as a date" : "is not a date";
      return refuseCell(row, field, cause);
    }
    if (needsClock && !time.clock) refuseCell(row, field, "has no time of day");
    const order = this.#order();
    const day = time.days.plain ?? (order ? time.days[order] : onlyDay(time));
    if (!day) return refuseCell(row, field, `is not a date in the order ${order}`);
    try {
      return toInstant(time, day, this.#zone(row, field) ?? "utc");
    } catch (error) {
      throw error instanceof RowProblem ? refuseCell(row, field, error.message) : error;
    }
  }

  #doubt(question: string, row: Row, field: string): void {
    if (this.#doubts.has(question)) return;
    this.#doubts.set(question, `Line ${row.line}, ${headerOf(row, field)}: ${quote(row.values[field] ?? "")}`);
  }

  #mark(): DecimalMark | undefined {
    return this.options.decimal ?? sole(this.#marks);
  }

  #order(): DateOrder | undefined {
    return this.options.dateOrder ?? sole(this.#orders);
  }

  /** The total's format applies to the other amounts, but theirs does not apply to it: "Tax" may hold a rate. */
  #unit(field: string): "major" | "minor" | undefined {
    const shown = this.#inMajorUnits.has(field) || this.#inMajorUnits.has("total");
    return this.options.amounts ?? (shown ? "major" : undefined);
  }

  #zone(row: Row, field: string): string | undefined {
    return row.layout.byField[field]?.unit === "utc" ? "utc" : this.options.timeZone;
  }

  #currencyText(row: Row): string | undefined {
    const inHeader = (row.layout.byField.total ?? row.layout.byField.amount)?.unit ?? "";
    return (row.values.currency ?? (isCurrency(inHeader) ? inHeader : this.options.currency))?.toUpperCase();
  }
}

/** A column named as the API names it, such as `data.total`, is in the API's units. */
function statedMinor(row: Row, field: string): boolean {
  const column = row.layout.byField[field];
  return column?.unit === "minor" || column?.header.toLowerCase() === `data.${field}`;
}

function sole<T>(set: Set<T>): T | undefined {
  return set.size === 1 ? [...set][0] : undefined;
}
