import { type ClientFlags, type Commands, clientCommand, connect, withPaging } from "../../cli/common/options.js";
import { pageTable, paragraphs, show, table } from "../../cli/common/output.js";
import { type BrandInput, type BrandRecord, CounterfoilError, type ListQuery } from "../../sdk/index.js";

const FIELDS = ["name", "logoUrl", "color", "supportEmail", "from", "replyTo", "smsFrom", "legal"] as const;

function describeBrand(brand: BrandRecord): string {
  const rows = (["id", ...FIELDS] as const).map((field) => [field, brand[field]]);
  return paragraphs([table(["brand", ""], rows), ...brand.warnings.map((warning) => `Warning: ${warning}`)]);
}

function unlessMissing(error: unknown): undefined {
  if (!(error instanceof CounterfoilError && error.status === 404)) throw error;
}

export const brandCommands: Commands = (program) => {
  const brands = program.command("brands").description("manage the looks and senders of messages");

  withPaging(clientCommand(brands, "list", "list brands", { isDefault: true })).action(
    async (flags: ClientFlags & ListQuery) => {
      const page = await connect(flags).brands.list({ limit: flags.limit, cursor: flags.cursor });
      show(flags, page, () =>
        paragraphs([
          pageTable(page, "There are no more brands.", ["id", "name", "from", "SMS from"], (brand) => [
            brand.id,
            brand.name,
            brand.from,
            brand.smsFrom,
          ]),
          ...page.items.flatMap(({ id, warnings }) => warnings.map((warning) => `Warning for ${id}: ${warning}`)),
        ]),
      );
    },
  );

  clientCommand(brands, "show <id>", "show a brand").action(async (id: string, flags: ClientFlags) => {
    show(flags, await connect(flags).brands.get(id), describeBrand);
  });

  clientCommand(brands, "set <id>", 'create or change a brand; what is left out stays, and "" clears')
    .option("--name <name>", "the name in messages and on pages")
    .option("--logo-url <url>", "the logo")
    .option("--color <colour>", "the accent colour, such as #1f6feb")
    .option("--support-email <address>", "shown in the receipt")
    .option("--from <address>", 'the sender, such as "Outlet <receipts@outlet.example>"')
    .option("--reply-to <address>", "where replies go")
    .option("--sms-from <sender>", "a phone number or sender id")
    .option("--legal <text>", "the footer, such as the company's address and VAT number")
    .action(async (id: string, flags: ClientFlags & BrandInput) => {
      const client = connect(flags);
      const stored = await client.brands.get(id).catch(unlessMissing);
      const changed = Object.fromEntries(FIELDS.map((field) => [field, (flags[field] ?? stored?.[field]) || null]));
      show(flags, await client.brands.put(id, changed), describeBrand);
    });

  clientCommand(brands, "delete <id>", "delete a brand; events that name it then fail").action(
    async (id: string, flags: ClientFlags) => {
      const said = id === "default" ? "The brand default is as it began." : `Deleted the brand ${id}.`;
      show(flags, await connect(flags).brands.delete(id), () => said);
    },
  );
};
