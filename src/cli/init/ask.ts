import { createInterface } from "node:readline";
import { print, UsageError } from "../common/output.js";
import { type Choices, type Offer, PROVIDERS, readFrom, readPublicUrl, SOURCES } from "./choices.js";

/** Asks until `read` takes the answer. */
type Ask = <Answer>(prompt: string, read: (text: string) => Answer) => Promise<Answer>;

function choose<Name extends string>(
  ask: Ask,
  question: string,
  offers: Record<Name, Offer>,
  usual: Name,
): Promise<Name> {
  const names = Object.keys(offers) as Name[];
  const lines = names.map((name, index) => `  ${index + 1}  ${name.padEnd(13)}${offers[name].label}`);
  print(["", question, ...lines].join("\n"));
  return ask(`A number or a name [${usual}]: `, (text) => {
    const chosen =
      text === "" ? usual : names.find((name, index) => [name, `${index + 1}`].includes(text.toLowerCase()));
    if (!chosen) throw new Error(`Choose from 1 to ${names.length}.`);
    return chosen;
  });
}

function optional(ask: Ask, question: string, read: (text: string) => string): Promise<string | undefined> {
  print(`\n${question}`);
  return ask("Or press Enter to set it later: ", (text) => (text === "" ? undefined : read(text)));
}

/** Asks at the terminal for what the flags left open. It asks for no secret. */
export async function askForChoices(given: Partial<Choices>): Promise<Choices> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  // The iterator keeps lines that were pasted ahead of their questions, and ends at Ctrl-C or Ctrl-D.
  const lines = terminal[Symbol.asyncIterator]();
  const ask: Ask = async (prompt, read) => {
    for (;;) {
      terminal.setPrompt(prompt);
      terminal.prompt();
      const line = await lines.next();
      if (line.done) {
        print();
        throw new UsageError("Stopped, and nothing was written");
      }
      try {
        return read(line.value.trim());
      } catch (error) {
        print((error as Error).message);
      }
    }
  };
  try {
    const source = given.source ?? (await choose(ask, "Where do orders come from?", SOURCES, "none"));
    const provider = given.provider ?? (await choose(ask, "Who sends your email?", PROVIDERS, "sandbox"));
    let { from, publicUrl } = given;
    if (provider !== "sandbox") {
      from ??= await optional(ask, "Who is it from? For example: Acme <receipts@acme.example>", readFrom);
    }
    if ("webhook" in SOURCES[source] || "webhook" in PROVIDERS[provider]) {
      const question = "Where will webhooks reach this server? For example: https://receipts.acme.example";
      publicUrl ??= await optional(ask, question, readPublicUrl);
    }
    print();
    return { source, provider, from, publicUrl };
  } finally {
    terminal.close();
  }
}
