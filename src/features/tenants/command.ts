import { InvalidArgumentError } from "commander";
import { approvalOf, withApproval } from "../../cli/common/approval.js";
import { type ClientFlags, type Commands, connect, installationCommand, withPaging } from "../../cli/common/options.js";
import { pageTable, paragraphs, show, table } from "../../cli/common/output.js";
import { formatDuration } from "../../duration.js";
import type { Approval } from "../../http/common/schemas.js";
import {
  type Counterfoil,
  CounterfoilError,
  type ListQuery,
  type TenantInput,
  type TenantRecord,
  type TenantWithFigures,
} from "../../sdk/index.js";
import { amount, command, percent } from "../../words.js";

interface SetFlags extends ClientFlags {
  name?: string;
  locale?: string;
  timeZone?: string;
  emailProviders?: string[];
  smsProviders?: string[];
  senderDomains?: string[];
  ratePerSecond?: number | "";
}

function commaList(text: string): string[] {
  return text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}

function rate(text: string): number | "" {
  if (text !== "" && !(Number(text) > 0)) throw new InvalidArgumentError("It must be a number above 0.");
  return text && Number(text);
}

async function findTenant(client: Counterfoil, id: string): Promise<TenantRecord | undefined> {
  return client.tenants.get(id).catch((error: unknown) => {
    if (error instanceof CounterfoilError && error.status === 404) return undefined;
    throw error;
  });
}

function withChanges(stored: TenantRecord | undefined, flags: SetFlags): TenantInput {
  const email = flags.emailProviders ?? stored?.providers.email;
  const sms = flags.smsProviders ?? stored?.providers.sms;
  return {
    name: (flags.name ?? stored?.name) || null,
    locale: (flags.locale ?? stored?.locale) || null,
    timeZone: (flags.timeZone ?? stored?.timeZone) || null,
    providers: { email: email?.length ? email : undefined, sms: sms?.length ? sms : undefined },
    senderDomains: flags.senderDomains ?? stored?.senderDomains,
    ratePerSecond: (flags.ratePerSecond ?? stored?.ratePerSecond) || null,
  };
}

function describeErasure({ step, erasedRows, waitingFor }: NonNullable<TenantRecord["erasure"]>): string {
  const processes = waitingFor.length > 0 ? ` (Postgres processes ${waitingFor.join(", ")})` : "";
  return `${step.replaceAll("_", " ")}${processes}; ${amount(erasedRows, "row")} removed`;
}

function describeTenant(tenant: TenantRecord): string {
  return table(
    ["tenant", tenant.erasingSince ? "being erased" : ""],
    [
      ["id", tenant.id],
      ["name", tenant.name],
      ["locale", tenant.locale],
      ["time zone", tenant.timeZone],
      ["email providers", tenant.providers.email?.join(", ")],
      ["SMS providers", tenant.providers.sms?.join(", ")],
      ["sender domains", tenant.senderDomains.join(", ") || null],
      ["messages a second", tenant.ratePerSecond?.toString()],
      ...(tenant.erasure ? [["erasure", describeErasure(tenant.erasure)]] : []),
    ],
  );
}

const FIGURES = ["unsent", "oldest", "emails, 24h", "bounced", "complaints"];

function figuresOf(tenant: TenantWithFigures): (string | number | null)[] {
  const { counts, unexpanded, oldestAgeMs, sent, bounceRate, complaintRate } = tenant;
  const unsent = Object.values(counts).reduce(
    (n, { queued = 0, retry_wait = 0 }) => n + queued + retry_wait,
    unexpanded,
  );
  return [
    unsent,
    oldestAgeMs > 0 ? formatDuration(oldestAgeMs) : null,
    sent,
    percent(bounceRate),
    percent(complaintRate),
  ];
}

export const tenantCommands: Commands = (program) => {
  const tenants = program.command("tenants").description("manage merchants or teams whose data is their own");

  withPaging(installationCommand(tenants, "list", "list tenants", { isDefault: true })).action(
    async (flags: ClientFlags & ListQuery) => {
      const page = await connect(flags).tenants.list({ limit: flags.limit, cursor: flags.cursor });
      show(flags, page, () =>
        pageTable(
          page,
          "There are no more tenants.",
          ["id", "name", "sender domains", "a second", ...FIGURES],
          (tenant) => [
            tenant.erasingSince ? `${tenant.id} (being erased)` : tenant.id,
            tenant.name,
            tenant.senderDomains.join(", ") || null,
            tenant.ratePerSecond,
            ...figuresOf(tenant),
          ],
        ),
      );
    },
  );

  installationCommand(tenants, "show <id>", "show a tenant").action(async (id: string, flags: ClientFlags) => {
    show(flags, await connect(flags).tenants.get(id), (tenant) =>
      paragraphs([describeTenant(tenant), table(FIGURES, [figuresOf(tenant)])]),
    );
  });

  installationCommand(tenants, "set <id>", 'create or change a tenant; what is left out stays, and "" clears')
    .option("--name <name>", "shown in its messages, unless the brand has a name")
    .option("--locale <tag>", "for recipients with none, such as de")
    .option("--time-zone <zone>", "for recipients with none, such as Europe/Berlin")
    .option("--email-providers <names>", "in order of failover, with commas", commaList)
    .option("--sms-providers <names>", "in order of failover, with commas", commaList)
    .option("--sender-domains <domains>", "all the domains that it may send from, with commas", commaList)
    .option("--rate-per-second <count>", "messages a second, for all workers together", rate)
    .action(async (id: string, flags: SetFlags) => {
      const client = connect(flags);
      show(flags, await client.tenants.put(id, withChanges(await findTenant(client, id), flags)), describeTenant);
    });

  withApproval(
    installationCommand(tenants, "delete <id>", "cancel a tenant's open work, and erase all its data for good"),
  )
    .option("--yes", "erase; without this it only shows the tenant")
    .action(async (id: string, flags: ClientFlags & Approval & { yes?: boolean }) => {
      const client = connect(flags);
      if (flags.yes) {
        const said = `The tenant ${id} is being erased. To follow it: ${command("tenants show", id)}`;
        return show(flags, await client.tenants.delete(id, approvalOf(flags)), () => said);
      }
      show(flags, await client.tenants.get(id), (tenant) =>
        paragraphs([
          describeTenant(tenant),
          table(FIGURES, [figuresOf(tenant)]),
          "Nothing has changed. Add --yes to erase it; that cannot be undone.",
        ]),
      );
    });
};
