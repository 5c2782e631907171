import { z } from "zod";
import type { Routes } from "../../http/common/app.js";
import { pageOf, rowId } from "../../http/common/schemas.js";
import { countAllTasks } from "../status/status.js";
import { listTasks } from "./list.js";
import { task, taskCounts, taskDetail, taskQuery } from "./schema.js";
import { readTask } from "./view.js";

const tags = ["tasks"];
const config = { access: ["read"], perTenant: "or_all" } as const;

export const taskRoutes: Routes = (app) => {
  app.get(
    "/v1/tasks",
    {
      config,
      schema: { summary: "List tasks, newest first", tags, querystring: taskQuery, response: { 200: pageOf(task) } },
    },
    ({ query, services }) => listTasks(services, query),
  );

  app.get(
    "/v1/tasks/:id",
    {
      config: { ...config, perTenant: true },
      schema: {
        summary: "A task with its attempts, history and message",
        tags,
        params: z.object({ id: rowId }),
        response: { 200: taskDetail },
      },
    },
    ({ params, services }) => readTask(services, params.id),
  );

  app.get(
    "/v1/tasks/counts",
    {
      config,
      schema: { summary: "Count all tasks by state", tags, response: { 200: taskCounts } },
    },
    ({ services }) => countAllTasks(services.db),
  );
};
