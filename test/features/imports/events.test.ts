import { describe, expect, test } from "vitest";
import { openEvents } from "../../../src/features/imports/events.js";
import { example, reader } from "./support.js";

const read = reader(openEvents);

/** One order for each value of the last column. */
const orders = (header, fixed, values) =>
  [`Order ID;Email;${header}`, ...values.map((value, n) => `${n};a@example.com;${fixed}${value}`)].join("\n");
const totals = async (currency, values, options?, header = "Total") => {
  const { records, problems } = await read(orders(`Currency;${header}`, `${currency};`, values), options);
  return [...records.map((event) => event.data.total), ...Object.values(problems)];
};
const times = async (values, options?, header = "Date") => {
  const { records, problems } = await read(orders(`Currency;Total;${header}`, "USD;1.50;", values), options);
  return [...records.map((event) => event.occurredAt), ...Object.values(problems)];
};

test("the rows of an order become one receipt, in minor units", async () => {
  const { records, problems } = await read(example("orders.csv"));
  expect(problems).toEqual({});
  expect(records.map(({ data }) => data.total)).toEqual([152737, 1999, 1320]);
  expect(records[0]).toStrictEqual({
    id: "order-1001",
    type: "order.settled",
    occurredAt: "2026-03-01T12:00:00Z",
    recipients: [
      { id: "cus_42", name: "Zoë Müller", email: "zoe@example.com", phone: "+447123456700", optIn: ["sms"] },
    ],
    data: {
      orderId: "1001",
      currency: "EUR",
      tax: 24387,
      total: 152737,
      items: [
        { name: "Espresso machine", quantity: 1, amount: 125900 },
        { name: "House blend, 250 g", quantity: 2, amount: 2450 },
      ],
    },
  });
});

test("the sample, as a German spreadsheet saves it, gives the same events", async () => {
  const saved = [
    "\ufeffBestellungen März;;;;;;;;;;;;",
    "",
    "ORDER ID;DATE;CUSTOMER ID;NAME;E-MAIL;PHONE NUMBER;SMS OPT-IN;CURRENCY;ITEM;QUANTITY;LINE TOTAL;TAX;TOTAL",
    "1001;01.03.2026 13:00;cus_42;Zoe\u0308 Müller;Zoe@Example.com;'+447123456700;WAHR;eur;Espresso machine;1;1.259;243,87 €;1.527,37 €",
    "1001;;;;;;;;House blend, 250 g;2;24,5;;",
    ";;;;;;;;;;;;",
    "1002;14.03.2026 10:30;cus_43;Grace Okafor;grace@example.com;;FALSCH;USD;Pour-over kettle;1;19,99;0;19,99",
    "1003;03.07.2026 01:15;cus_44;李 明;ming@example.com;;FALSCH;JPY;Filter papers;3;1\u00a0200;120;1.320",
  ].join("\r\n");
  expect(await read(saved, { timeZone: "Europe/Berlin" })).toEqual(await read(example("orders.csv")));
});

describe("amounts", () => {
  test.each([
    ["USD", ["19.99", "42", "1,234", "$1,234.5", "USD 7", "１２.５０"], {}, [1999, 4200, 123400, 123450, 700, 1250]],
    ["EUR", ["1.234,56", "1 234,5 €", "1.234"], {}, [123456, 123450, 123400]],
    ["CHF", ["1’234.50"], {}, [123450]],
    ["INR", ["₹1,23,456.70"], {}, [12345670]],
    ["JPY", ["1200", "1200.00", "￥1200", "1200円"], {}, [1200, 1200, 1200, 1200]],
    ["KWD", ["1.250", "0.125"], {}, [1250, 125]],
    ["KWD", ["1.250"], { decimal: "point" }, [1250]],
    ["HUF", ["1200.00"], {}, [120000]],
    ["USD", ["4200", "4200.0"], { amounts: "minor" }, [4200, 4200]],
    ["USD", ["4200"], { amounts: "major" }, [420000]],
  ])("%s %j with %j", async (currency, values, options, expected) => {
    expect(await totals(currency, values, options)).toEqual(expected);
  });

  test("a header may give the unit or the currency", async () => {
    for (const header of ["Total (cents)", "amount_minor", "data.total"]) {
      expect(await totals("USD", ["4200"], {}, header)).toEqual([4200]);
    }
    const { records } = await read(orders("Amount (EUR);Discount", "", ["12,50;-2"]));
    expect(records[0].data).toEqual({ orderId: "0", currency: "EUR", total: 1250, discount: 200 });
  });

  test.each([
    ["USD", ["4200", "1999"], 'Line 2, Total: "4200" may be in major units'],
    ["USD", ["4200.0"], "--amounts major or --amounts minor"],
    ["KWD", ["1.250"], '"1.250" may have decimals or thousands'],
    ["EUR", ["1,50", "1.50", "1.234"], 'Line 4, Total: "1.234" may have decimals or thousands'],
  ])("%s %j stops the import", async (currency, values, message) => {
    await expect(totals(currency, values)).rejects.toThrow(message);
  });

  test("a tax rate does not settle the total's unit", async () => {
    await expect(read(orders("Currency;Tax;Total", "USD;8.25;", ["4200"]))).rejects.toThrow('Total: "4200"');
  });

  test.each([
    ["19.999", { decimal: "point" }, "more decimals than USD's 2"],
    ["12,50", { decimal: "point" }, "not written with a decimal point"],
    ["42.00", { amounts: "minor" }, "written in major units"],
    ["€12.50", {}, "is not in USD"],
    ["12.50 CAD", {}, "is not in USD"],
    ["-12.50", {}, "negative total"],
    ["1.26E+03", {}, "scientific notation"],
    ["12.5.0", {}, "is not an amount"],
    ["n/a", {}, "is not an amount"],
    ["99999999999999999.00", {}, "is too large"],
    ["", {}, "has no total"],
  ])("%j with %j is refused by row", async (value, options, problem) => {
    expect(await totals("USD", [value], options)).toEqual([expect.stringContaining(problem)]);
  });
});

describe("times", () => {
  test("every spelling of one instant is the same", async () => {
    const spellings = [
      ...["2026-03-01T17:00:00.000+00:00", "2026-03-01 22:30:00 +0530", "2026-03-01 12:00:00-05", "2026/3/1 12:00"],
      ...["Sun, 01 Mar 2026 17:00:00 GMT", "March 1st, 2026 at 12:00 PM", "1-Mar-26 5:00 pm UTC", "2026年3月1日 12:00"],
      ...["1772384400", "1772384400000", "2026-03-01"],
    ];
    expect(await times(spellings, { timeZone: "America/New_York" })).toEqual(
      spellings.map(() => "2026-03-01T17:00:00Z"),
    );
  });

  test("the order of day and month comes from a later row, or from an option", async () => {
    const first = async (values, options?) => (await times(values, options, "Created (UTC)"))[0];
    expect(await first(["01/02/2026 12:05 AM", "13/02/2026"])).toBe("2026-02-01T00:05:00Z");
    expect(await first(["01/02/2026", "02/13/2026"])).toBe("2026-01-02T12:00:00Z");
    expect(await first(["3/1/26"], { dateOrder: "mdy" })).toBe("2026-03-01T12:00:00Z");
    expect(await first(["13/01/2026"], { dateOrder: "mdy" })).toContain("not a date in the order mdy");
    await expect(first(["01/02/2026", "13/02/2026", "02/13/2026"])).rejects.toThrow("--date-order");
  });

  test("every open question is asked at once", async () => {
    await expect(read(orders("Currency;Total;Date", "USD;4200;", ["01/02/2026 10:00"]))).rejects.toThrow(
      /--amounts.*\n.*"01\/02\/2026 10:00" can be more than one date.*\n.*has no time zone/,
    );
  });

  test.each([
    ["2026-02-30", "is not a date"],
    ["2026-03-01 12:00 EST", "is not a date"],
    ["46082.5", "spreadsheet's day number"],
    ["2026-03-29 01:30", "does not exist in Europe/London"],
    ["2026-10-25 01:30", "happened twice in Europe/London"],
  ])("%s is refused by row", async (value, problem) => {
    expect(await times([value], { timeZone: "Europe/London" })).toEqual([expect.stringContaining(problem)]);
  });
});

describe("orders of several rows", () => {
  const items = (rows, header = "Amount", options = {}) =>
    read([`Item,Order,Email,Qty,${header},Total`, ...rows].join("\n"), { currency: "USD", ...options });
  const good = "Tea,9,z@example.com,1,2.00,2.00";

  test.each([
    ["a bad amount", "Mug,1,a@example.com,1,?,5.00", "is not an amount"],
    ["another total", "Mug,1,a@example.com,1,3.00,3.00", "another Total"],
    ["another address", "Mug,1,b@example.com,1,3.00,5.00", "another Email"],
    ["no order id", "Mug,,,1,3.00,", "no order id"],
    ["shifted cells", "Mug, blue,1,a@example.com,1,3.00,5.00", "more cells"],
  ])("one row with %s keeps the whole order out", async (_, row, problem) => {
    const { records, problems } = await items(["Tea,1,a@example.com,1,2.00,5.00", row, good]);
    expect(records.map(({ id }) => id)).toEqual(["order-9"]);
    expect(problems).toEqual({ 2: expect.stringContaining("with line 3"), 3: expect.stringContaining(problem) });
  });

  test("so does a damaged first row", async () => {
    const { records, problems } = await items([
      good,
      "Mug, blue,1,a@example.com,1,3.00,5.00",
      "Tea,1,a@example.com,1,2.00,5.00",
    ]);
    expect([records.length, Object.keys(problems)]).toEqual([1, ["3", "4"]]);
  });

  test("an order whose rows are apart is not sent with half its items", async () => {
    const { records, problems } = await items([
      "Tea,1,a@example.com,1,2.00,5.00",
      good,
      "Mug,1,a@example.com,1,3.00,5.00",
    ]);
    expect(records.map(({ id }) => id)).toEqual(["order-9"]);
    expect(problems).toEqual({
      2: expect.stringContaining("sort the file"),
      4: expect.stringContaining("sort the file"),
    });
  });

  test("a repeated item is kept only if it was paid for", async () => {
    const twice = (total) => items(Array(2).fill(`Tea,1,a@example.com,1,2.00,${total}`));
    expect((await twice("4.00")).records[0].data.items).toHaveLength(2);
    expect((await twice("2.00")).problems[2]).toContain("lists an item twice");
  });

  test("a unit price is multiplied, and a bare price is asked about", async () => {
    const row = ["Tea,1,a@example.com,3,1.10,3.30"];
    expect((await items(row, "Unit price")).records[0].data.items).toEqual([{ name: "Tea", quantity: 3, amount: 330 }]);
    await expect(items(row, "Price")).rejects.toThrow("price of one or of the whole line");
    expect((await items(row, "Price", { map: ["Price=itemAmount"] })).records[0].data.items[0].amount).toBe(110);
    await expect(items(row, "Weight")).rejects.toThrow("have no amounts");
  });

  test("a column that numbers the rows does not make a receipt of each", async () => {
    const file = "ID,Order ID,Email,Currency,Total\n1,7,a@example.com,USD,1.50\n2,7,a@example.com,USD,1.50";
    await expect(read(file)).rejects.toThrow('one order with two values of "ID"');
    expect((await read(file, { ignore: ["ID"], idPrefix: "" })).records.map(({ id }) => id)).toEqual(["7"]);
  });
});

test("an order that was not paid, or whose id was mangled, gets no receipt", async () => {
  const { records, problems } = await read(
    "Order,Email,Total,Financial Status\n1,a@example.com,1.50,Paid\n2,a@example.com,1.50,refunded\n1.23457E+11,a@example.com,1.50,paid\nTotal,,4.50,",
    { currency: "usd" },
  );
  expect(records.map(({ id }) => id)).toEqual(["order-1"]);
  expect(problems).toEqual({
    3: expect.stringContaining('"refunded" does not say that the order was paid'),
    4: expect.stringContaining("scientific notation"),
    5: "is a row of totals",
  });
});

test("another type of event takes its data from named columns", async () => {
  const { records, ignored } = await read("id,email,data.parcel.code,Carrier,Weight\ns1,a@example.com,007,DHL,2", {
    type: "order.shipped",
    batch: "march",
    map: ["Carrier=data.carrier"],
  });
  expect(ignored).toEqual(["Weight"]);
  expect(records).toEqual([
    {
      id: "s1",
      type: "order.shipped",
      batch: "march",
      recipients: [{ id: "a@example.com", email: "a@example.com" }],
      data: { parcel: { code: "007" }, carrier: "DHL" },
    },
  ]);
});

describe("JSON Lines", () => {
  test("an event in the API's shape goes as written", async () => {
    const lines = example("events.jsonl").trim().split("\n");
    expect((await read(example("events.jsonl"))).records).toEqual(lines.map((line) => JSON.parse(line)));
  });

  test("one that could not be sent does not use up its id", async () => {
    const { records, problems } = await read(
      example("events.jsonl").replace('"total":4200', '"total":42.5').replace("+12025550123", "4.47123E+11"),
    );
    expect(records).toEqual([]);
    expect(problems).toEqual({ 1: expect.stringContaining("data.total"), 2: expect.stringContaining("scientific") });
  });

  test("a flat object is read like a row", async () => {
    const line = { order_id: 7, customer: { id: "c1", email: "A@example.com" }, currency: "usd", total: 19.99 };
    expect((await read(JSON.stringify(line))).records).toEqual([
      {
        id: "order-7",
        type: "order.settled",
        recipients: [{ id: "c1", email: "a@example.com" }],
        data: { orderId: "7", currency: "USD", total: 1999 },
      },
    ]);
  });
});
