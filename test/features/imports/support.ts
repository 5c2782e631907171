import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";

export function save(content, extension = "csv") {
  const folder = mkdtempSync(join(tmpdir(), "counterfoil-files-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, `file.${extension}`);
  writeFileSync(path, content);
  return path;
}

export const example = (name) => readFileSync(`examples/files/${name}`, "utf8");

export const reader =
  (open) =>
  async (content, options = {}) => {
    const source = await open(save(content), options);
    const records = [];
    const problems = {};
    const warnings = {};
    for await (const entry of source.entries()) {
      if ("problem" in entry) problems[entry.line] = entry.problem;
      else records.push(entry.record);
      if (entry.warnings) warnings[entry.line] = entry.warnings.join("; ");
    }
    return { records, problems, warnings, notes: [...source.notes], ignored: [...source.table.ignored] };
  };
