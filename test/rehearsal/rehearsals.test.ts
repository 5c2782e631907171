import { spawn } from "node:child_process";
import { once } from "node:events";
import pg from "pg";
import { expect, inject, it } from "vitest";
import { describeDrill } from "../../src/cli/commands/drill.js";
import { runDrill, setupOf } from "../../src/rehearsal/drills.js";
import { inScratch } from "../../src/rehearsal/scratch.js";
import { CLI, runCli } from "../support/processes.js";
import { describeWith } from "../support/programs.js";
import { refusingPort } from "../support/refusing-port.js";

const databaseUrl = inject("postgresUrl");
const venue = databaseUrl ? ["--database-url", databaseUrl] : [];

it("ends the demo with the ledger equal to the simulators' counts", { timeout: 300_000 }, async () => {
  const { code, stdout } = await runCli(["demo", "--json", ...venue]);
  const { comparison, books } = JSON.parse(stdout);
  expect([code, books.balanced]).toEqual([0, true]);
  expect(comparison.map(Object.values)).toEqual([
    ["email", "delivered", 1097, 1097],
    ["email", "failed_terminal", 3, 3],
    ["email", "skipped_preference", 80, null],
    ["email", "skipped_suppression", 20, null],
    ["sms", "delivered", 1120, 1120],
    ["sms", "skipped_preference", 80, null],
  ]);
});

it("runs a drill from the command line, and never reads the installation's own settings", async () => {
  const env = { DATABASE_URL: "postgres://127.0.0.1:1/none", COUNTERFOIL_CONFIG: "missing.yaml" };
  expect(await runCli(["drill", "rejection", ...venue], { env })).toEqual({
    code: 0,
    stdout: expect.stringMatching(
      /37 got one copy, 3 got none.*failed at .*The provider said.*\nNext: Nothing more is sent.\n$/s,
    ),
    stderr: "",
  });
});

it.concurrent.for([["demo"], ["drill", "rejection"], ["drill", "all"]])(
  "ends %s, and says why, when its database cannot be reached",
  async (command, { expect }) => {
    const { code, stderr } = await runCli([
      ...command,
      "--database-url",
      `postgres://127.0.0.1:${await refusingPort()}/x`,
    ]);
    expect([code, stderr]).toEqual([1, expect.stringContaining("The database is unavailable: connect ECONNREFUSED")]);
  },
);

it.concurrent.for([
  [
    "timeout-storm",
    /sends_uncertain.*may or may not have been sent.*did not answer in time.*40 got one copy.*was delivered.*\nNext: /s,
  ],
  ["stalled-worker", /leases_not_renewed.*lease ran out.*40 got one copy.*was delivered.*\nNext: /s],
  ["revoked-token", /provider_paused.*40 got one copy.*was delivered.*\nNext: /s],
])("rehearses %s, and ends with a recipient's story", async ([name, story], { expect, signal }) => {
  const result = await inScratch({ databaseUrl, signal }, setupOf(name), (scratch) => runDrill(name, scratch));
  expect([result.passed, describeDrill(result)]).toEqual([true, expect.stringMatching(story)]);
});

describeWith("postgres", "a rehearsal on Postgres", () => {
  it("leaves no schema behind, even when the reader of its output leaves early", async () => {
    const child = spawn(process.execPath, [CLI, "drill", "all", ...venue], { stdio: ["ignore", "pipe", "inherit"] });
    child.stdout.destroy();
    expect((await once(child, "exit"))[0]).toBe(130);

    const client = new pg.Client(databaseUrl);
    await client.connect();
    const { rows } = await client
      .query("select nspname from pg_namespace where nspname like '%rehearsal%'")
      .finally(() => client.end());
    expect(rows).toEqual([]);
  });
});
