import { z } from "zod";
import type { Database } from "../../db/database.js";
import { invalid } from "../../refused.js";
import { TemplateStore } from "../../templates/store.js";
import { checkCounts } from "./counts.js";
import type { Part, Position } from "./part.js";
import { checkAttachments, checkRecipients } from "./recipients.js";
import type { VerifyStep } from "./schema.js";
import { checkTasks } from "./tasks.js";

type PartName = keyof VerifyStep["checked"];

const PAGES_PER_STEP = 10;

const PARTS: Record<PartName, { check: Part; byIndex: boolean; following?: PartName }> = {
  counts: { check: checkCounts, byIndex: false, following: "recipients" },
  recipients: { check: checkRecipients, byIndex: true, following: "tasks" },
  tasks: { check: checkTasks, byIndex: true, following: "attachments" },
  attachments: { check: checkAttachments, byIndex: true },
};

const id = z.string().regex(/^[^\0]*$/);
const number = z.string().regex(/^\d{1,15}$/);
const place = z.union([
  z.tuple([z.literal("recipients"), id.optional(), id.optional(), id.optional()]),
  z.tuple([z.literal("tasks"), number.optional()]),
  z.tuple([z.literal("attachments"), id.optional(), id.optional(), number.optional()]),
]);

function readCursor(cursor: string): [PartName, ...Position] {
  try {
    return place.parse(JSON.parse(Buffer.from(cursor, "base64url").toString())) as [PartName, ...Position];
  } catch {
    throw invalid("cursor", "must be the nextCursor of an earlier step");
  }
}

/** Checks the next few pages. Each has a short snapshot of its own, since a long one would slow the queues. */
export async function verifyStep(db: Database, cursor?: string): Promise<VerifyStep> {
  let [name, ...after]: [PartName, ...Position] = cursor ? readCursor(cursor) : ["counts"];
  const checked = { counts: 0, recipients: 0, tasks: 0, attachments: 0 };
  const imbalances: VerifyStep["imbalances"] = [];
  // Not the server's store, whose cache would hide damage to the fragments that messages share.
  const templates = new TemplateStore();
  for (let pages = 0; pages < PAGES_PER_STEP; pages++) {
    const { check, byIndex, following } = PARTS[name];
    const page = await db.transaction((tx) => check(tx, after, templates), { snapshot: true, byIndex });
    checked[name] += page.checked;
    for (const imbalance of page.imbalances) imbalances.push(imbalance);
    if (page.next) after = page.next;
    else if (following) [name, after] = [following, []];
    else return { checked, imbalances, nextCursor: null };
    // The embedded database answers without leaving the process, so sending must be let in between pages.
    await new Promise(setImmediate);
  }
  return { checked, imbalances, nextCursor: Buffer.from(JSON.stringify([name, ...after])).toString("base64url") };
}
