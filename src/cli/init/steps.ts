import { shellWord } from "../../words.js";
import { DEFAULT_CONFIG } from "../common/options.js";
import { indent, paragraphs } from "../common/output.js";
import type { Choices } from "./choices.js";
import type { Plan } from "./plan.js";

const wrapped = (text: string): string => text.replace(/(.{1,76})(?: |$)/g, "$1\n").trimEnd();

/** What is left to do once the file has been written, as numbered steps. */
export function describeSteps({ variables, webhooks, submission }: Plan, choices: Choices, config: string): string {
  const flag = config === DEFAULT_CONFIG ? "" : ` --config ${shellWord(config)}`;
  const width = Math.max(...variables.map(({ name }) => name.length));
  const addresses = webhooks.map(({ url, where }) => `${url}\n${indent(wrapped(where))}`);
  if (!choices.publicUrl)
    addresses.push("YOUR-HOST is where this server can be reached. Put it in http.publicUrl too.");
  const steps: [title: string, lines: string[]][] = [
    ["Paste these webhook addresses", webhooks.length > 0 ? addresses : []],
    ["Set these environment variables", variables.map(({ name, holds }) => `${name.padEnd(width)}  ${holds}`)],
    [
      "Prove the credentials and the sender",
      choices.provider === "sandbox" ? [] : [`counterfoil providers check${flag}`],
    ],
    ["Start the server, which shows your first admin key", [`counterfoil serve${flag}`]],
    [
      "Point your program's mail settings at it",
      submission
        ? [
            `Host ${submission.host}, port ${submission.port}, no TLS, any user name. The password is the key from:`,
            "counterfoil keys create mail --scope ingest --key YOUR_ADMIN_KEY",
          ]
        : [],
    ],
  ];
  return paragraphs(
    steps
      .filter(([, lines]) => lines.length > 0)
      .map(([title, lines], index) => `${index + 1}. ${title}:\n${indent(lines.join("\n"), "   ")}`),
  );
}
