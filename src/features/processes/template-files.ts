// Each process starts with template files: its folder's, and the built-in ones. During a deploy, processes with old and
// new files run side by side, and the stored revision must end up as the one that the live processes have. They are
// installed for the default tenant, from which the others inherit them.
import { audit } from "../../audit.js";
import { sourceEventTypes } from "../../config/sources.js";
import { type Database, DEFAULT_TENANT, type Transaction } from "../../db/database.js";
import type { Services } from "../../services.js";
import { clearConflict, hasContentOf, hasSeen, isFromFiles, recordConflict } from "../../templates/conflicts.js";
import type { TemplateDefinition } from "../../templates/definition.js";
import { fingerprintOf } from "../../templates/fingerprint.js";
import { BUILT_IN_FOLDER, openStarters, openTemplateFolder } from "../../templates/folder.js";
import { appendRevision, lockType, readRevision } from "../../templates/revisions.js";
import { backtestDraft } from "../templates/backtest.js";
import { draftOf } from "../templates/draft.js";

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
  basedOn: string | undefined;
}

const START_UP = "(start-up)";

/** A newer built-in template reads more of an event's data, and a shop may already use such a name for something else. */
async function whyNewBuiltInFails(
  services: Pick<Services, "db" | "config">,
  { type, source, definition }: TemplateFile,
): Promise<string | undefined> {
  const latest = source === "built_in" ? await readRevision(services.db, type) : undefined;
  if (latest?.source !== "built_in" || hasContentOf(definition, latest.definition)) return undefined;
  const { failures } = await backtestDraft(services, draftOf(type, definition));
  return failures.find(({ failsAlready }) => !failsAlready)?.message;
}

/** Listing a type in a source's `events` is enough to send it: a type that has no template yet gets its starter. */
async function addStarters(db: Database, types: string[]): Promise<void> {
  for (const type of types) {
    const read = (await readRevision(db, type)) ? undefined : new Map(await openStarters()).get(type);
    if (!read) continue;
    const { definition } = await read();
    await db.transaction(async (tx) => {
      await lockType(tx, type);
      if (!(await readRevision(tx, type))) await appendRevision(tx, type, definition, { source: "built_in" });
    });
  }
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
      ["built_in", await openTemplateFolder(BUILT_IN_FOLDER)],
      ["folder", folder ? await openTemplateFolder(folder) : []],
    ] as const;
    const files = new Map<string, TemplateFile>();
    for (const [source, readers] of sources) {
      for (const [type, read] of readers) {
        const { definition, basedOn } = await read();
        files.set(type, { type, source, definition, basedOn, digest: fingerprintOf(definition) });
      }
    }
    return new TemplateFiles(worker, files);
  }

  /** By type, for the list of workers. Publish them before `install`, or another process would undo it. */
  digests(): Record<string, string> {
    return Object.fromEntries([...this.files.values()].map(({ type, digest }) => [type, digest]));
  }

  /** At the start. Only a file that changed makes a revision, so that a restart does not undo a push or a rollback. */
  async install({ db, config, log }: Pick<Services, "db" | "config" | "log">): Promise<void> {
    const owner = db.forTenant(DEFAULT_TENANT);
    for (const file of this.files.values()) {
      const cause = await whyNewBuiltInFails({ db: owner, config }, file);
      if (cause) {
        const message =
          "The new built-in template was not installed, because it would fail events that the present one renders";
        log.warn({ type: file.type, cause }, message);
        await audit(
          owner,
          { keyName: START_UP, reason: cause },
          { action: "template.keep", details: { type: file.type } },
        );
        this.files.delete(file.type);
        continue;
      }
      if ((await owner.transaction((tx) => this.settle(tx, file, "start"))) !== "conflict") continue;
      const message =
        "The template's changed files were not installed, because they would replace an edit. Run counterfoil doctor";
      log.warn({ type: file.type }, message);
    }
    await addStarters(owner, sourceEventTypes(config.sources));
  }

  /** Puts this process's files back, where they were replaced by those of a process that has since gone. */
  async restore(db: Database): Promise<void> {
    const owner = db.forTenant(DEFAULT_TENANT);
    const latest = await owner.query<{ type: string; revision: number }>(LATEST_REVISIONS, [[...this.files.keys()]]);
    for (const { type, revision } of latest) {
      if (this.settledAt.get(type) === revision) continue;
      const file = this.files.get(type) as TemplateFile;
      if ((await owner.transaction((tx) => this.settle(tx, file, "later"))) !== "held")
        this.settledAt.set(type, revision);
    }
  }

  /** Gives `held` while a live process has other files, whose revision stays for as long as that process does. */
  private async settle(
    tx: Transaction,
    file: TemplateFile,
    when: "start" | "later",
  ): Promise<"done" | "held" | "conflict"> {
    const { type, source, definition } = file;
    await lockType(tx, type);
    const latest = await readRevision(tx, type);
    // At a start, the files are compared with the last revision that a folder installed, even if pushes came after it.
    // Otherwise unchanged files would undo those pushes.
    const installed = source === "folder" && when === "start" ? await readRevision(tx, type, { source }) : latest;
    const isUnchanged = installed && (installed.source !== source || hasContentOf(definition, installed.definition));
    if (when === "start") {
      const isEdit = latest && !isUnchanged && (await isFromFiles(tx, type, latest.definition)) !== true;
      if (isEdit && !hasSeen(file, latest.definition)) {
        const entry = {
          action: "template.conflict",
          details: { type, revision: latest.revision, worker: this.worker },
        };
        if (await recordConflict(tx, type, definition)) await audit(tx, { keyName: START_UP }, entry);
        return "conflict";
      }
      // A process with no folder, such as a worker, says nothing about the folder that others have.
      if (source === "folder") await clearConflict(tx, type);
    }
    if (isUnchanged) return "done";

    if (installed) {
      const isNew =
        when === "start" && (await tx.query(WAS_INSTALLED, [type, source, JSON.stringify(definition)])).length === 0;
      if (!isNew && (await tx.query(IS_HELD, [this.worker, type, fingerprintOf(installed.definition)])).length > 0)
        return "held";
    }
    const revision = await appendRevision(tx, type, definition, { source });
    if (latest || source === "folder") {
      const reason =
        when === "start"
          ? `a process started with ${latest ? "changed" : "new"} files`
          : "no live process has the files of the revision before";
      const details = { type, revision, source, worker: this.worker };
      await audit(tx, { keyName: START_UP, reason }, { action: latest ? "template.install" : "template.add", details });
    }
    return "done";
  }
}
