import { Readable } from "node:stream";
import { ALL_TENANTS } from "../../db/database.js";
import type { Routes } from "../../http/common/app.js";
import { MAX_LIST_LIMIT, type Page } from "../../http/common/schemas.js";
import { type ProviderWords, readProviderWords } from "../../ledger/store/task-rows.js";
import { listTasks } from "../tasks/list.js";
import { type Task, taskFilter } from "../tasks/schema.js";
import { BYTE_ORDER_MARK, type Cell, spreadsheetLines } from "./spreadsheet.js";

const COLUMNS = [
  "id",
  "eventId",
  "recipientId",
  "channel",
  "address",
  "state",
  "reason",
  "attempts",
  "possibleDuplicate",
  "queuedAt",
  "sentAt",
  "closedAt",
  "nextAt",
  "provider",
  "providerId",
  "batch",
  "priority",
  "category",
  "templateRevision",
  "payloadHash",
  "version",
] as const satisfies readonly (keyof Task)[];

function cellsOf(task: Task, words: ProviderWords | undefined): Cell[] {
  // What was said of an earlier attempt does not explain the task's state.
  const latest = words?.attempt === task.attempts ? words : undefined;
  return [
    ...COLUMNS.map((column) => task[column]),
    latest?.code,
    latest?.detail,
    ...(task.tenant ? [task.tenant] : []),
  ];
}

export const exportRoutes: Routes = (app) => {
  app.get(
    "/v1/tasks/export",
    {
      // Fastify would answer HEAD by reading the whole export.
      exposeHeadRoute: false,
      config: { access: ["read"], perTenant: "or_all", isDownload: true },
      schema: {
        summary: "Every matching task as CSV, newest first",
        description:
          "Text that a spreadsheet would run as a formula gets an apostrophe before it. For the tenant `*`, a last column names each task's tenant.",
        tags: ["tasks"],
        querystring: taskFilter,
      },
    },
    async ({ query, services }, reply) => {
      const namesTenants = services.db.tenant === ALL_TENANTS;
      const header = [...COLUMNS, "providerCode", "providerWords", ...(namesTenants ? ["tenant"] : [])];
      const lines = async ({ items }: Page<Task>): Promise<string> => {
        const ids = items.map(({ id }) => id);
        const words = await services.db.transaction((tx) => readProviderWords(tx, ids), { byIndex: true });
        return spreadsheetLines(items.map((task) => cellsOf(task, words.get(task.id))));
      };
      // A transaction for each page: one snapshot, held for a slow download, would slow the queues.
      const read = (cursor?: string) => listTasks(services, { ...query, cursor, limit: MAX_LIST_LIMIT });
      // Read before the headers go, so that a failure here is still an error status.
      let page = await read();
      const first = await lines(page);
      async function* csv(): AsyncGenerator<string> {
        yield BYTE_ORDER_MARK + spreadsheetLines([header]) + first;
        while (page.nextCursor) {
          page = await read(page.nextCursor);
          yield await lines(page);
        }
      }
      return reply
        .type("text/csv; charset=utf-8")
        .header("content-disposition", 'attachment; filename="tasks.csv"')
        .send(Readable.from(csv(), { objectMode: false }));
    },
  );
};
