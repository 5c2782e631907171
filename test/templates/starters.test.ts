import { expect, it } from "vitest";
import { previewTemplate } from "../../src/templates/check.js";
import { compileTemplate } from "../../src/templates/compile.js";
import { openStarters, readTemplateFolder } from "../../src/templates/folder.js";
import { email, folderOf, render } from "./support.js";

const starters = await openStarters();

it.each([...starters.keys()])("%s is whole in five languages, and its SMS is one segment", async (type) => {
  const { definition } = await starters.get(type)();
  const template = compileTemplate(definition);
  expect(template.locales).toEqual(["en", "de", "es", "fr", "ja"]);
  for (const { phrases } of Object.values(definition.locales)) {
    expect(Object.keys({ ...phrases, colon: "" }).sort()).toEqual(
      Object.keys({ ...definition.phrases, colon: "" }).sort(),
    );
  }
  for (const sample of Object.values(definition.samples)) {
    expect(template.checkData(sample.data)).toBeUndefined();
    for (const locale of template.locales) {
      const options = { type, locale, maxSegments: 1, sample: { ...sample, brand: { name: "Acme Coffee" } } };
      expect(previewTemplate(template, options).problems, locale).toEqual([]);
    }
  }
  expect(template.checkData({})).toMatchObject({ problem: expect.any(String) });
});

it("makes the text of an email that has only HTML", () => {
  const html = `<html><head><title>Hidden</title><style>p { color: red }</style></head><body>
    <div style="display:none">Hidden</div><h1>Hello {{data.name}}</h1><img src="logo.png" alt="Logo">
    <table><tr><td>Kettle</td><td>$59</td></tr><tr><th>Total</th><td>$59</td></tr></table>
    <p><a href="https://shop.example/1?a=1&amp;b=2">View it</a></p></body></html>`;
  const links = { unsubscribe: "https://shop.example/u" };
  const { text } = email(compileTemplate({ email: { subject: "Hi", html } }), { data: { name: "<A & B>" }, links });
  expect(
    text
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean),
  ).toEqual([
    "Hello <A & B>",
    "Kettle $59",
    "Total $59",
    "View it (https://shop.example/1?a=1&b=2)",
    "Unsubscribe (https://shop.example/u)",
  ]);
  expect(() => email(compileTemplate({ email: { subject: "Hi", html: '<img src="a.png">' } }))).toThrow("is empty");
});

it("does not put a whole document inside the shared layout", async () => {
  const folder = await folderOf({
    "_shared/layout.html": "<html><body>{{>content}}</body></html>",
    "whole/subject.txt": "Hi",
    "whole/email.html": '<!doctype html><HTML lang="en">Whole</HTML>',
    "part/subject.txt": "Hi",
    "part/email.html": "<p>Part</p>",
  });
  const sent = [...(await readTemplateFolder(folder)).values()].map((each) => email(compileTemplate(each)).html);
  expect(sent).toEqual(["<html><body><p>Part</p></body></html>", '<!doctype html><HTML lang="en">Whole</HTML>']);
});

it.each([
  [19, "en", "19%"],
  ["8.875", "en", "8.875%"],
  [5.5, "fr", "5,5\u00a0%"],
  [18, "tr", "%18"],
])("shows %j as a percentage in %s", (rate, locale, shown) => {
  expect(render("{{data.rate|percent}}", { rate }, { locale })).toBe(shown);
});
