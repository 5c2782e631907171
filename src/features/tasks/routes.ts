import { z } from "zod";
import type { Routes } from "../../http/shared/app.js";
import { pageOf, rowId } from "../../http/shared/schemas.js";
import { countAllTasks } from "../status/status.js";
import { listTasks } from "./list.js";
import { task, taskCounts, taskDetail, taskQuery } from "./schema.js";
import { readTask } from "./view.js";

const tags = ["tasks"];

export const taskRoutes: Routes = (app, services) => {
  app.get(
    "/v1/tasks",
    {
      config: { access: ["read"] },
      schema: { summary: "List tasks, newest first", tags, querystring: taskQuery, response: { 200: pageOf(task) } },
    },
    ({ query }) => listTasks(services, query),
  );

  app.get(
    "/v1/tasks/:id",
    {
      config: { access: ["read"] },
      schema: {
        summary: "A task with its attempts, history and message",
        tags,
        params: z.object({ id: rowId }),
        response: { 200: taskDetail },
      },
    },
    ({ params }) => readTask(services, params.id),
  );

  app.get(
    "/v1/tasks/counts",
    {
      config: { access: ["read"] },
      schema: { summary: "Count all tasks by state", tags, response: { 200: taskCounts } },
    },
    () => countAllTasks(services.db),
  );
};
