// Loaded before the built CLI, so that it prints its commands as JSON in place of running one.
import { createRequire } from "node:module";

const { Command } = createRequire(process.argv[1])("commander");

const input = ({ argChoices, defaultValue, variadic }, required) => ({
  in: argChoices ? [] : ["string"],
  values: argChoices,
  default: defaultValue,
  required: required || undefined,
  variadic: variadic || undefined,
});

function describe(command, path) {
  const entries = { command: { aliases: command.aliases() } };
  for (const [index, argument] of command.registeredArguments.entries()) {
    entries[`argument ${index + 1}`] = input(argument, argument.required);
  }
  for (const option of command.options) {
    entries[option.long ?? option.short] = {
      takes: option.required ? "a value" : option.optional ? "an optional value" : "no value",
      ...input(option, option.mandatory && option.defaultValue === undefined),
      aliases: option.long && option.short ? [option.short] : undefined,
      env: option.envVar,
    };
  }
  return Object.assign(
    { [path]: entries },
    ...command.commands.map((inner) => describe(inner, `${path} ${inner.name()}`)),
  );
}

Command.prototype.parseAsync = async function print() {
  process.stdout.write(JSON.stringify(describe(this, this.name())));
};
