import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, normalize } from "node:path";
import { expect, it } from "vitest";

const rows = readFileSync("ARCHITECTURE.md", "utf8").match(/^\| `[^|]+/gm);
const layerOf = new Map(
  rows.flatMap((row, layer) => [...row.matchAll(/`([\w.]+)`/g)].map(([, name]) => [name.replace(".ts", ""), layer])),
);
const topOf = (path) => path.split("/")[0].replace(/\.[jt]s$/, "");

const imports = readdirSync("src", { recursive: true })
  .filter((file) => file.endsWith(".ts"))
  .flatMap((file) =>
    [
      ...readFileSync(join("src", file), "utf8").matchAll(
        /^(?:import|export) (type )?[^;]*? from "([^"]+)"|import\("([^"]+)"\)/gm,
      ),
    ].map(([, typeOnly, named, dynamic]) => {
      const target = named ?? dynamic;
      return {
        file,
        typeOnly,
        target,
        folder: target.startsWith(".") ? topOf(normalize(join(dirname(file), target))) : undefined,
      };
    }),
  );

it("lists every folder of src in ARCHITECTURE.md", () => {
  expect([...layerOf.keys()].sort()).toEqual(readdirSync("src").map(topOf).sort());
});

it("imports only from the layers below", () => {
  const crossing = imports.filter(({ file, folder }) => folder && folder !== topOf(file));
  expect(crossing.length).toBeGreaterThan(300);
  const upward = crossing.filter(({ file, folder }) => !(layerOf.get(folder) > layerOf.get(topOf(file))));
  expect(upward.map(({ file, target }) => `${file} imports ${target}`)).toEqual([]);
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
