import { Readable } from "node:stream";
import { ALL_TENANTS } from "../../db/database.js";
import type { Routes } from "../../http/shared/app.js";
import { MAX_LIST_LIMIT, type Page } from "../../http/shared/schemas.js";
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
      const columns = services.db.tenant === ALL_TENANTS ? ([...COLUMNS, "tenant"] as const) : COLUMNS;
      const lines = ({ items }: Page<Task>): string =>
        spreadsheetLines(items.map((task): Cell[] => columns.map((column) => task[column])));
      // A transaction for each page: one snapshot, held for a slow download, would slow the queues.
      const read = (cursor?: string) => listTasks(services, { ...query, cursor, limit: MAX_LIST_LIMIT });
      // Read before the headers go, so that a failure here is still an error status.
      let page = await read();
      async function* csv(): AsyncGenerator<string> {
        yield BYTE_ORDER_MARK + spreadsheetLines([columns]) + lines(page);
        while (page.nextCursor) {
          page = await read(page.nextCursor);
          yield lines(page);
        }
      }
      return reply
        .type("text/csv; charset=utf-8")
        .header("content-disposition", 'attachment; filename="tasks.csv"')
        .send(Readable.from(csv(), { objectMode: false }));
    },
  );
};
