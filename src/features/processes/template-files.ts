// A process brings templates along: its folder's, and the built-in ones. During a deploy, processes with old and new
// files run side by side, and the stored revision must end up as the one that the live processes have.
// They are installed for the default tenant, from which the others inherit them.
import { audit } from "../../audit.js";
import { type Database, DEFAULT_TENANT, type Transaction } from "../../db/database.js";
import type { TemplateDefinition } from "../../templates/definition.js";
import { fingerprintOf } from "../../templates/fingerprint.js";
import { readBuiltInTemplates, readTemplateFolder } from "../../templates/folder.js";
import { appendRevision, lockType, readRevision } from "../../templates/revisions.js";

const IS_HELD = `
  select from counterfoil.workers where alive_until > counterfoil.now() and id <> $1 and templates ->> $2 = $3 limit 1`;

const WAS_INSTALLED = `
  select from counterfoil.template_revisions where type = $1 and source = $2 and definition = $3::text::jsonb limit 1`;

const LATEST_REVISIONS = `
  select type, (select max(revision) from counterfoil.template_revisions r where r.type = wanted.type) as revision
  from unnest($1::text[]) as wanted (type)`;

interface TemplateFile {
  type: string;
  source: "folder" | "built_in";
  definition: TemplateDefinition;
  digest: string;
}

export class TemplateFiles {
  /** By type, the latest revision at which this process had nothing left to do. */
  private readonly settledAt: Map<string, number> = new Map();

  private constructor(
    private readonly worker: string,
    private readonly files: Map<string, TemplateFile>,
  ) {}

  static async read(folder: string | undefined, worker: string): Promise<TemplateFiles> {
    const sources = [
      ["built_in", await readBuiltInTemplates()],
      ["folder", folder ? await readTemplateFolder(folder) : []],
    ] as const;
    const files = new Map<string, TemplateFile>();
    for (const [source, definitions] of sources) {
      for (const [type, definition] of definitions) {
        files.set(type, { type, source, definition, digest: fingerprintOf(definition) });
      }
    }
    return new TemplateFiles(worker, files);
  }

  /** By type, for the list of workers. Publish them before `install`, or another process would undo it. */
  digests(): Record<string, string> {
    return Object.fromEntries([...this.files.values()].map(({ type, digest }) => [type, digest]));
  }

  /** At the start. Only a file that changed makes a revision, so that a restart does not undo a push or a rollback. */
  async install(db: Database): Promise<void> {
    const owner = db.forTenant(DEFAULT_TENANT);
    for (const file of this.files.values()) await owner.transaction((tx) => this.settle(tx, file, "start"));
  }

  /** Puts this process's files back, where they were replaced by those of a process that has since gone. */
  async restore(db: Database): Promise<void> {
    const owner = db.forTenant(DEFAULT_TENANT);
    const latest = await owner.query<{ type: string; revision: number }>(LATEST_REVISIONS, [[...this.files.keys()]]);
    for (const { type, revision } of latest) {
      if (this.settledAt.get(type) === revision) continue;
      const file = this.files.get(type) as TemplateFile;
      if (await owner.transaction((tx) => this.settle(tx, file, "later"))) this.settledAt.set(type, revision);
    }
  }

  /** False while a live process has other files, whose revision stays for as long as that one does. */
  private async settle(tx: Transaction, file: TemplateFile, when: "start" | "later"): Promise<boolean> {
    const { type, source, definition, digest } = file;
    await lockType(tx, type);
    const latest = await readRevision(tx, type);
    // A folder's last revision counts even behind later pushes: it is how a start knows that the files have not changed.
    const installed = source === "folder" && when === "start" ? await readRevision(tx, type, { source }) : latest;
    if (installed && (installed.source !== source || fingerprintOf(installed.definition) === digest)) return true;

    if (installed) {
      const isNew =
        when === "start" && (await tx.query(WAS_INSTALLED, [type, source, JSON.stringify(definition)])).length === 0;
      if (!isNew && (await tx.query(IS_HELD, [this.worker, type, fingerprintOf(installed.definition)])).length > 0)
        return false;
    }
    const revision = await appendRevision(tx, type, definition, { source });
    if (latest) {
      const reason =
        when === "start"
          ? "a process started with changed files"
          : "no live process has the files of the revision before";
      const details = { type, revision, source, worker: this.worker };
      await audit(tx, { keyName: "(start-up)", reason }, { action: "template.install", details });
    }
    return true;
  }
}
