import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { api, type RedecideFilter, type Redecision, type TemplateFailures } from "../../lib/api";
import { number, plural, sum } from "../../lib/format";
import { useMay } from "../../lib/session";
import { ApprovalFields, approvalOf } from "../../parts/approval";
import { Action } from "../../ui/Action";
import type { Form } from "../../ui/form";
import { Notice, Problem } from "../../ui/states";

/** The most pages of 1,000 tasks to preview for each reason. The rest are offered once these have been sent. */
const MAX_PAGES = 20;

type Reason = TemplateFailures["items"][number]["reason"];

/** Only the reasons that a template causes are named, so that a task which failed otherwise is left alone. */
async function previewPages(type: string, reasons: Reason[]): Promise<(Redecision & { filter: RedecideFilter })[]> {
  const pages = [];
  for (const taskReason of reasons) {
    let cursor: string | undefined;
    for (let read = 0; read < MAX_PAGES && (read === 0 || cursor); read += 1) {
      const filter = { type, taskReason, cursor };
      const page = await api.support.previewRedecide(filter);
      if (page.toSend > 0) pages.push({ ...page, filter });
      cursor = page.nextCursor ?? undefined;
    }
  }
  return pages;
}

/** Counts the messages that failed under the revision in use, and offers to send earlier failures that it mends. */
export function FailedTasks({ type, revision }: { type: string; revision: number }): ReactNode {
  const failures = useQuery({ queryKey: ["template-failures", type], queryFn: () => api.templates.failures(type) });
  const { items = [], total = 0 } = failures.data ?? {};
  const reasons = [...new Set(items.filter((item) => item.revision !== revision).map(({ reason }) => reason))];
  const preview = useQuery({
    queryKey: ["redecide", type, revision, reasons, total],
    queryFn: () => previewPages(type, reasons),
    enabled: useMay()("support") && reasons.length > 0,
    refetchOnWindowFocus: false,
  });
  const pages = preview.data ?? [];
  const toSend = sum(pages.map((page) => page.toSend));
  // Data that the schema refuses is the fault of whoever recorded the event, not of the revision.
  const own = items.filter((item) => item.revision === revision && item.reason !== "invalid_data");

  const run = async (form: Form): Promise<string> => {
    const { approvedBy = "", reason = "" } = approvalOf(form);
    let queued = 0;
    try {
      for (const { filter, token } of pages) {
        queued += (await api.support.redecide({ ...filter, token, approvedBy, reason })).toSend;
      }
    } catch (error) {
      void preview.refetch();
      throw new Error(`${(error as Error).message}. ${number(queued)} were queued before that.`);
    }
    return `Queued ${plural(queued, "message")}`;
  };
  const action = (
    <Action
      needs="support"
      label="Decide them again"
      title="Decide the failed tasks again"
      confirm={`Send ${plural(toSend, "message")}`}
      blocked={preview.isFetching}
      run={run}
    >
      <p>
        {plural(toSend, "message")} will be sent with revision {revision}. None of them was ever attempted, so nobody
        gets one twice. Preferences and suppressions still hold.
      </p>
      <ApprovalFields required />
    </Action>
  );
  return (
    <>
      <Problem error={failures.error ?? preview.error} />
      {own.length > 0 && (
        <Notice tone="bad" action={<Link to="/failures">See all failures</Link>}>
          <strong>The revision in use has failed {plural(sum(own.map(({ count }) => count)), "message")}</strong>
          <p>Mend it or restore an earlier one, and you will be offered to send them.</p>
        </Notice>
      )}
      {toSend > 0 && (
        <Notice tone="busy" action={action}>
          <strong>{plural(toSend, "message")} that failed earlier can now be sent</strong>
        </Notice>
      )}
    </>
  );
}
