import { type Actor, audit } from "../../audit.js";
import { readDomain } from "../../channels/email/sender.js";
import type { Queryable } from "../../db/database.js";
import { type Dated, iso, type Page } from "../../http/common/schemas.js";
import { CHANNELS } from "../../providers/adapter.js";
import { invalid, notFound, Refused } from "../../refused.js";
import type { Services } from "../../services.js";
import { readLocale } from "../../templates/locale.js";
import { TENANT_COLUMNS, type Tenant } from "../../tenants/tenants.js";
import type { TenantInput, TenantRecord } from "./schema.js";

type TenantRow = Dated<TenantRecord, "createdAt" | "updatedAt" | "erasingSince">;

const COLUMNS = `${TENANT_COLUMNS}, created_at as "createdAt", updated_at as "updatedAt", erasing_since as "erasingSince",
  case when erasing_since is not null then json_build_object('step', coalesce(erasure_step, 'cancelling'), 'erasedRows', erased_rows,
    'waitingFor', jsonb_path_query_array(coalesce(awaited_transactions, '[]'), '$[*].pid ? (@ != null)')) end as erasure`;

const GET = `select ${COLUMNS} from counterfoil.tenants where id = $1`;

const LIST = `select ${COLUMNS} from counterfoil.tenants where id > $1 order by id limit $2`;

const CREATE = "insert into counterfoil.tenants (id) values ($1) on conflict do nothing returning id";

const UPDATE = `
  update counterfoil.tenants
  set name = $2, locale = $3, time_zone = $4, providers = $5::text::jsonb, sender_domains = $6, rate_per_second = $7,
    updated_at = counterfoil.now()
  where id = $1 and erasing_since is null returning ${COLUMNS}`;

function viewOf(row: TenantRow): TenantRecord {
  return {
    ...row,
    erasure: row.erasure ?? undefined,
    createdAt: iso(row.createdAt),
    updatedAt: iso(row.updatedAt),
    erasingSince: iso(row.erasingSince),
  };
}

export async function getTenant(db: Queryable, id: string): Promise<TenantRecord> {
  const [row] = await db.query<TenantRow>(GET, [id]);
  if (!row) throw notFound(`tenant ${id}`);
  return viewOf(row);
}

export async function listTenants(db: Queryable, after: string, limit: number): Promise<Page<TenantRecord>> {
  const rows = await db.query<TenantRow>(LIST, [after, limit + 1]);
  const items = rows.slice(0, limit).map(viewOf);
  return { items, nextCursor: rows.length > limit ? (items.at(-1)?.id ?? null) : null };
}

function checkProviders(
  { config, providers }: Pick<Services, "config" | "providers">,
  wanted: TenantInput["providers"],
): Tenant["providers"] {
  const checked: Tenant["providers"] = {};
  for (const channel of CHANNELS) {
    const names = [...new Set([wanted?.[channel] ?? []].flat())];
    if (names.length === 0) continue;
    if (!config.channels[channel]) throw invalid(`providers.${channel}`, `the ${channel} channel is not configured`);
    const able = [...providers.values()]
      .filter(({ adapter }) => adapter.channels.includes(channel))
      .map(({ name }) => name);
    const unfit = names.find((name) => !able.includes(name));
    if (unfit !== undefined) {
      throw invalid(
        `providers.${channel}`,
        `"${unfit}" is not a provider of ${channel}; choose from ${able.join(", ")}`,
      );
    }
    checked[channel] = names;
  }
  return checked;
}

/** Creates the tenant, or replaces all of its settings. */
export function putTenant(
  services: Pick<Services, "db" | "config" | "providers">,
  id: string,
  input: TenantInput,
  actor: Actor,
): Promise<{ tenant: TenantRecord; created: boolean }> {
  const { name, timeZone, ratePerSecond } = input;
  const locale = input.locale ? readLocale(input.locale) : undefined;
  const providers = checkProviders(services, input.providers);
  const senderDomains = [...new Set(input.senderDomains?.map(readDomain))];
  return services.db.transaction(async (tx) => {
    const created = (await tx.query(CREATE, [id])).length > 0;
    const values = [id, name, locale, timeZone, JSON.stringify(providers), senderDomains, ratePerSecond];
    const [row] = await tx.query<TenantRow>(UPDATE, values);
    if (!row) {
      throw new Refused(
        "conflict",
        "tenant_erasing",
        `The tenant ${id} is being erased. Its id is free once that is done`,
      );
    }
    const details = { providers, senderDomains, ratePerSecond };
    await audit(tx, actor, { action: created ? "tenant.create" : "tenant.update", tenant: id, details });
    return { tenant: viewOf(row), created };
  });
}
