import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { buildProgram } from "../../src/cli/program.js";

/** A command as the docs write it, or as the code builds it. It ends with its string, its sentence or its line. */
const QUOTED = /(?:\bcounterfoil |\b(?:tenantC|c)ommand\((?:[\w.]+, )?["`])([a-z].*?)(?=["`|#]|[.,;:)] |$)/gm;

const program = buildProgram();
const childOf = (command, word) => command.commands.find((child) => child.name() === word);

function unknownFlags(line) {
  const words = line.split(" ");
  let command = program;
  while (childOf(command, words[0])) command = childOf(command, words.shift());
  if (command === program) return undefined;
  const known = ["--help", ...command.options.map(({ long }) => long)];
  return words.flatMap((word) => /^--[a-z][a-z-]*(?==|$)/.exec(word) ?? []).filter((flag) => !known.includes(flag));
}

it("suggests no command with a flag that it does not have, in the manual, the console or any advice", () => {
  const quoted = ["docs", "src", "console/src", "deploy"]
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((file) => /\.(md|tsx?|ya?ml)$/.test(file))
    .flatMap((file) => [...readFileSync(file, "utf8").matchAll(QUOTED)].map(([, line]) => ({ file, line })))
    .filter(({ line }) => unknownFlags(line));
  expect(quoted.length).toBeGreaterThan(300);
  expect(quoted.filter(({ line }) => unknownFlags(line).length > 0)).toEqual([]);
  expect(unknownFlags("suppressions list --channel email --address=a@b.example")).toEqual(["--address"]);
});
