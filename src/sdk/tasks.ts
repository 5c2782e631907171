import type { Task, TaskCounts, TaskDetail, TaskFilter, TaskQuery } from "../features/tasks/schema.js";
import type { Page } from "../http/common/schemas.js";
import { path, Resource } from "./transport.js";

export class Tasks extends Resource {
  list(query: TaskQuery = {}): Promise<Page<Task>> {
    return this.http.json("GET", "/v1/tasks", { query });
  }

  /** Follows the cursor through every page. */
  all(query: TaskQuery = {}): AsyncGenerator<Task> {
    return this.http.all("/v1/tasks", query);
  }

  /** Every matching task as CSV, in the response's body, which streams. */
  export(filter: TaskFilter = {}): Promise<Response> {
    return this.http.send("GET", "/v1/tasks/export", { query: filter, timeoutMs: 0 });
  }

  counts(): Promise<TaskCounts> {
    return this.http.json("GET", "/v1/tasks/counts");
  }

  get(id: number): Promise<TaskDetail> {
    return this.http.json("GET", path`/v1/tasks/${id}`);
  }
}
