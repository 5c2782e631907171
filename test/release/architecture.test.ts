import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, normalize } from "node:path";
import { expect, it } from "vitest";

const page = readFileSync("ARCHITECTURE.md", "utf8");
const rows = /## Layers[^#]+/.exec(page)[0].match(/^\| `[^|]+/gm);
const layerOf = new Map(
  rows.flatMap((row, layer) => [...row.matchAll(/`([^`]+)`/g)].map(([, name]) => [name.replace(".ts", ""), layer])),
);
const start = (path, parts) =>
  path
    .replace(/\.[jt]s$/, "")
    .split("/")
    .slice(0, parts)
    .join("/");
const folderOf = (path) => (layerOf.has(start(path, 2)) ? start(path, 2) : start(path, 1));

const sources = readdirSync("src", { recursive: true })
  .filter((file) => file.endsWith(".ts"))
  .map((file) => ({ file, text: readFileSync(join("src", file), "utf8") }));
const filesWith = (pattern) => sources.filter(({ text }) => pattern.test(text)).map(({ file }) => file);

const imports = sources.flatMap(({ file, text }) =>
  [...text.matchAll(/^(?:import|export) (type )?[^;]*? from "([^"]+)"|import\("([^"]+)"\)/gm)].map(
    ([, typeOnly, named, dynamic]) => {
      const target = named ?? dynamic;
      const path = target.startsWith(".") ? normalize(join(dirname(file), target)) : undefined;
      return { file, typeOnly, isLazy: dynamic !== undefined, target, path, folder: path && folderOf(path) };
    },
  ),
);
const crossing = imports.filter(({ file, folder, typeOnly }) => folder && folder !== folderOf(file) && !typeOnly);
const described = (list) => list.map(({ file, target }) => `${file} imports ${target}`);

it("lists every folder of src in ARCHITECTURE.md", () => {
  expect([...layerOf.keys()].sort()).toEqual([...new Set(sources.map(({ file }) => folderOf(file)))].sort());
});

it("names only files that exist, and functions where they are", () => {
  const paths = [...page.matchAll(/`([\w-]+\/[\w./-]*)`/g)].map(([, path]) => path);
  expect(paths.length).toBeGreaterThan(40);
  expect(paths.filter((path) => !existsSync(path) && !existsSync(join("src", path)))).toEqual([]);
  for (const [, name, path] of page.matchAll(/`(\w+)` in `([\w./-]+\.ts)`/g)) {
    expect(readFileSync(join("src", path), "utf8")).toContain(`function ${name}(`);
  }
});

it("imports code only from the layers below", () => {
  expect(crossing.length).toBeGreaterThan(300);
  expect(
    described(crossing.filter(({ file, folder }) => !(layerOf.get(folder) > layerOf.get(folderOf(file))))),
  ).toEqual([]);
});

it("has no stage that imports another", () => {
  const within = imports.filter(({ file, folder }) => folder === "pipeline" && folderOf(file) === "pipeline");
  expect(within.length).toBeGreaterThan(20);
  const isOwn = ({ file, path }) => [start(file, 2), "pipeline/common"].includes(start(path, 2));
  expect(described(within.filter((each) => !isOwn(each)))).toEqual([]);
});

it("keeps the ledger's model away from the database, and the SDK from all code of ours", () => {
  const fromModel = imports.filter(({ file, folder }) => folderOf(file) === "ledger/model" && folder === "db");
  expect(described(fromModel.filter(({ path }) => path !== "db/text.js"))).toEqual([]);
  expect(described(crossing.filter(({ file }) => folderOf(file) === "sdk"))).toEqual([]);
});

it("names the task tables only in the store", () => {
  const tables = "tasks|task_states|history|history_groups|superseded_messages|held_tasks|pending|provider_ids";
  const naming = filesWith(new RegExp(`counterfoil\\.(all_)?(${tables})\\b|TASK_COLUMNS`));
  expect(naming.length).toBeGreaterThan(10);
  // A drill plays an outsider who locks a task table, or puts a trigger on it.
  expect(naming.filter((file) => folderOf(file) !== "ledger/store")).toEqual(["rehearsal/faults/background.ts"]);
});

it("tests a channel's name only in the channels, or in code that is about one of them", () => {
  const name = `["'](email|sms)["']`;
  const testing = filesWith(
    new RegExp(`(==|<>|channel =|channel\\) = .*|\\b(case|when|then)|includes\\()\\s*${name}|${name} [!=]==`),
  );
  // Each provider, and each stand-in for one, is made for a channel.
  const madeForOne = ["channels", "providers", "simulator", "rehearsal"];
  expect(testing.filter((file) => !madeForOne.includes(folderOf(file))).sort()).toEqual(
    [
      // Email's reputation, and its receiving domains.
      "features/doctor/findings/bounces.ts",
      "features/doctor/findings/outcomes.ts",
      "features/doctor/print.ts",
      "ledger/store/outcomes.ts",
      // Files and pages that have a column, a field or a section for each channel.
      "features/imports/orders.ts",
      "features/imports/suppressions.ts",
      "features/preferences/preferences.ts",
      "features/providers/wishes.ts",
      "templates/check.ts",
      "templates/folder.ts",
      "testing/index.ts",
      // Searches by an email address or by a phone number.
      "features/privacy/ownership.ts",
      "ledger/store/held-tasks.ts",
      "ledger/store/search.ts",
      // The email that a fallback text waits for.
      "ledger/store/repairs.ts",
      // The texts that release 0.1 charged to the caps.
      "ledger/store/due-tasks.ts",
    ].sort(),
  );
});

it("gives the whole of Services only to the code that assembles a process", () => {
  const taking = filesWith(/: Services\b(?!\[)/).map(folderOf);
  expect([...new Set(taking)].sort()).toEqual([
    "http",
    "http/common",
    "instance",
    "library",
    "runtime",
    "server",
    "testing",
  ]);
});

it("depends on the packages that the source imports, and on no others", () => {
  const packages = imports
    .filter(({ folder, target }) => !folder && !target.startsWith("node:"))
    .map(({ target }) => /^(@[^/]+\/)?[^/]+/.exec(target)[0]);
  // Fastify imports this one. It is listed to hold it at a version that runs on Node 20.
  packages.push("light-my-request");
  expect([...new Set(packages)].sort()).toEqual(
    Object.keys(JSON.parse(readFileSync("package.json", "utf8")).dependencies),
  );
});

/** The imports that are followed as soon as these files load. */
function eagerImportsFrom(...entries) {
  const loaded = new Set(entries);
  const eager = imports.filter(({ typeOnly, isLazy }) => !typeOnly && !isLazy);
  for (const importer of loaded) {
    for (const { file, path } of eager) if (file === importer && path) loaded.add(path.replace(/\.js$/, ".ts"));
  }
  return eager.filter(({ file }) => loaded.has(file));
}

it("loads the large packages that most installations never use only when they are needed", () => {
  const optional = /^(@aws-sdk|@electric-sql|@opentelemetry\/(?!api)|openid-client|smtp-server|postal-mime|csv-parse)/;
  const followed = eagerImportsFrom("server.ts", "cli/main.ts");
  expect(new Set(followed.map(({ file }) => file)).size).toBeGreaterThan(400);
  expect(described(followed.filter(({ target }) => optional.test(target)))).toEqual([]);
});

it("starts the command line with only two small packages, so that a command answers quickly", () => {
  const packages = eagerImportsFrom("cli/main.ts").filter(({ path, target }) => !path && !target.startsWith("node:"));
  expect([...new Set(packages.map(({ target }) => target))].sort()).toEqual(["cli-table3", "commander"]);
});
