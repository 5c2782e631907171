import { z } from "zod";
import { pageOf, rowId } from "../../api/common.js";
import { task, taskCounts, taskDetail, taskQuery } from "../../api/tasks.js";
import { countAllTasks } from "../../operations/progress.js";
import { listTasks } from "../../operations/task-list.js";
import { readTask } from "../../operations/task-view.js";
import type { Routes } from "../app.js";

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
