import { tmpdir } from "node:os";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openTable } from "../../../src/features/imports/table.js";
import { save } from "./support.js";

const schema = { fields: { id: ["order id"], email: ["e-mail address"], note: ["text?"] }, required: [["id"]] };

async function read(content, options = {}) {
  const table = await openTable(save(content), schema, options);
  const rows = [];
  for await (const { line, values, problem } of table.rows())
    rows.push(problem ? { line, problem } : { line, ...values });
  return rows;
}

describe("a table as people save it", () => {
  const clean = "id,note\n1,Zoë\n2,b\n";
  test.each([
    ["a byte-order mark and CRLF", `\ufeff${clean.replaceAll("\n", "\r\n")}`, [2, 3]],
    ["old Mac and mixed line ends", "id,note\r1,Zoë\r\n2,b", [2, 3]],
    ["semicolons", "id;note\n1;Zoë\n2;b\n", [2, 3]],
    ["tabs and quotes", '"id"\t"note"\n"1"\t"Zoë"\n"2"\t"b"\n', [2, 3]],
    ["spaces around cells", 'Order ID , NOTE \n 1, "Zoë" \n2 ,b\n', [2, 3]],
    ["a title, details and a separator hint", 'sep=;\n"Orders,\nMarch"\nId;77\n\nid;note\n1;Zoë\n2;b\n', [7, 8]],
    ["empty rows", "id,note\n\n1,Zoë\n,\n  \n2,b\n,\n", [3, 6]],
    ["a separator after every line", "id,note,\n1,Zoë,\n2,b,\n", [2, 3]],
    ["a separator after every row but the header", "id,note\n1,Zoë,\n2,b,\n", [2, 3]],
    ["an unnamed index column", ",note,id\n0,Zoë,1\n1,b,2\n", [2, 3]],
    ["two exports joined", "id,note\n1,Zoë\n\ufeffid,note\n2,b\n", [2, 4]],
    ["JSON Lines", '\ufeff{"Order ID":1,"note":"Zoë"}\r\n\r\n{"note":"b","id":"2","email":null}', [1, 3]],
  ])("%s", async (_, content, lines) => {
    expect(await read(content)).toEqual([
      { line: lines[0], id: "1", note: "Zoë" },
      { line: lines[1], id: "2", note: "b" },
    ]);
  });

  test("any cells come back on their lines, across the pieces of a large file", async () => {
    const cell = fc.string({ unit: fc.constantFrom("a", "é", "李", "😀", ",", ";", '"', "\n", " "), maxLength: 30 });
    const notes = fc.sample(cell, { seed: 5, numRuns: 12_000 }).map((note) => `<${note}>`);
    const csv = stringify([["id", "note"], ...notes.map((note, id) => [id, note])]).replaceAll("\n", "\r\n");
    let next = 2;
    const expected = notes.map((note, id) => {
      const line = next;
      next += note.split("\n").length;
      return { line, id: String(id), note };
    });
    expect(await read(csv)).toEqual(expected);
  });

  test("another encoding is named, not guessed", async () => {
    const windows = Buffer.from("id,note\n1,Zo\xeb \x80\n", "latin1");
    await expect(read(windows)).rejects.toThrow("--encoding windows-1252");
    expect(await read(windows, { encoding: "windows-1252" })).toEqual([{ line: 2, id: "1", note: "Zoë €" }]);
    const wide = Buffer.from("\ufeffid\tnote\r\n1\tZoë\r\n", "utf16le");
    await expect(read(wide)).rejects.toThrow("not utf-8 text");
    expect(await read(wide, { encoding: "utf-16le" })).toEqual([{ line: 2, id: "1", note: "Zoë" }]);
  });
});

describe("columns", () => {
  test("a mapping wins over a header, and a better header over a vague one", async () => {
    expect(await read("id,Ref=No,text,note\n1,2,a,b\n", { map: ["ref=no=id"] })).toEqual([
      { line: 2, id: "2", note: "b" },
    ]);
    expect(await read("id,text,note\n1,a,b\n", { ignore: ["Note"] })).toEqual([{ line: 2, id: "1", note: "a" }]);
  });

  test.each([
    ["id,Email,E-mail address\n", {}, 'Both "Email" and "E-mail address" could be email'],
    ["ref,email\n1,a@example.com\n", {}, 'Line 1 has no column for id: it has "ref", "email"'],
    ["id,a@example.com\n", {}, "Found no header"],
    ["id,note\n", { map: ["Mail=email"] }, '--map names the column "Mail"'],
    ["id,note\n", { map: ["note=colour"] }, "field is one of id, email, note"],
    ["id,note\n", { encoding: "morse" }, "not a known encoding"],
    [" \n", {}, "The file is empty"],
    ['[\n {"id": 1}\n]', {}, "one JSON document"],
    ['id,note\n1,"a\nb"\n2,"open\n3,c\n', {}, "Line 4: a quote is not closed"],
    ['id,note\n1,"open\n2,"b"\n', {}, "Line 2: a quote is not closed"],
  ])("%j with %j is refused whole", async (content, options, message) => {
    await expect(read(content, options)).rejects.toThrow(message);
  });

  test("a missing file and a folder are named", async () => {
    await expect(openTable("no-such.csv", schema)).rejects.toThrow("There is no file no-such.csv");
    await expect(openTable(tmpdir(), schema)).rejects.toThrow("not a regular file");
  });
});

test("a damaged CSV row fails alone", async () => {
  expect(await read('id,note\n1,Smith, John\n2\n3,12" pan\n6,c\n7,Lee,\n')).toEqual([
    { line: 2, problem: expect.stringContaining("more cells than the header's 2") },
    { line: 3, problem: "has 1 of the header's 2 cells" },
    { line: 4, id: "3", note: '12" pan' },
    { line: 5, id: "6", note: "c" },
    { line: 6, problem: expect.stringContaining("more cells") },
  ]);
});

test("a damaged JSON line fails alone", async () => {
  const deep = `{"a":${"[".repeat(5000)}${"]".repeat(5000)}}`;
  expect(await read(`{"id":1,}\n[1]\n{"id":12345678901234567890}\n${deep}\n{"id":5}`)).toEqual([
    { line: 1, problem: "is not valid JSON: it has a comma too many" },
    { line: 2, problem: "is not a JSON object" },
    { line: 3, problem: expect.stringContaining("too large to keep exactly") },
    { line: 4, problem: "is nested more than 20 levels deep" },
    { line: 5, id: "5" },
  ]);
});

test("a line with no end is refused, not gathered", async () => {
  await expect(read(`{"id":"${"a".repeat(9 << 20)}`)).rejects.toThrow("Line 1 is longer than 8 MB");
});
