import { CHANNELS } from "../../providers/adapter.js";
import { notFound } from "../../refused.js";
import type { Services } from "../../services.js";
import { DEFAULT_CATEGORY } from "../../templates/definition.js";
import { type FolderTemplate, openStarters } from "../../templates/folder.js";
import { readRevision } from "../../templates/revisions.js";
import { resolveVariants } from "../../templates/variants.js";
import { missingSettings } from "./problems.js";
import type { StarterDetail } from "./schema.js";

type Needs = Pick<Services, "db" | "config">;

/** They are part of the package, so they are read once. */
let shipped: Map<string, FolderTemplate> | undefined;

async function readStarters(): Promise<Map<string, FolderTemplate>> {
  if (shipped) return shipped;
  const starters = new Map<string, FolderTemplate>();
  for (const [type, read] of await openStarters()) starters.set(type, await read());
  shipped = starters;
  return starters;
}

export async function getStarter({ db, config }: Needs, type: string): Promise<StarterDetail> {
  const { definition, description = null } = (await readStarters()).get(type) ?? {};
  if (!definition) throw notFound(`starter of the type ${type}`);
  const { category = DEFAULT_CATEGORY } = definition;
  return {
    type,
    description,
    category,
    channels: CHANNELS.filter((channel) => definition[channel]),
    locales: resolveVariants(definition).map(({ locale }) => locale),
    added: (await readRevision(db, type)) !== undefined,
    needs: missingSettings(type, category, config.categories),
    definition,
  };
}

export async function listStarters(services: Needs): Promise<StarterDetail[]> {
  const starters: StarterDetail[] = [];
  for (const type of (await readStarters()).keys()) starters.push(await getStarter(services, type));
  return starters;
}
