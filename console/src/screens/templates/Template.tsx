import { useQuery } from "@tanstack/react-query";
import { type ReactElement, useState } from "react";
import { Link } from "react-router";
import { api, nullIfMissing, type TemplateDetail } from "../../lib/api";
import { to, useFilters } from "../../lib/url";
import { Page } from "../../ui/Page";
import { Empty, Loaded } from "../../ui/states";
import { FolderConflict } from "./conflicts";
import { useDraft } from "./drafts";
import { FailedTasks } from "./FailedTasks";
import { EarlierRevision, Revisions } from "./Revisions";
import { TemplateEditor } from "./TemplateEditor";

/** A colleague's save shows within this time. Saving over one is refused however soon it comes. */
const REREAD_MS = 15_000;

function describe({ revision, category, inherited }: TemplateDetail): string {
  return `Revision ${revision} is in use, in the category ${category}${inherited ? ". It is the default tenant's" : ""}`;
}

export function Template(): ReactElement {
  const [{ type = "", revision }] = useFilters<{ type: string; revision: string }>("type", "revision");
  const draft = useDraft(type);
  const [actionsAt, setActionsAt] = useState<HTMLElement | null>(null);
  const query = useQuery({
    queryKey: ["template", type],
    queryFn: () => api.templates.get(type).catch(nullIfMissing),
    refetchInterval: REREAD_MS,
  });
  const wanted = Number(revision);
  const about = query.data
    ? describe(query.data)
    : query.data === null && draft && "New. It is not live until it is saved";
  return (
    <Page kind="Template" title={type} about={about} actions={<div ref={setActionsAt} className="row" />}>
      <Loaded query={query}>
        {(latest) =>
          latest || draft ? (
            <>
              {latest && <FolderConflict latest={latest} />}
              {latest && <FailedTasks type={type} revision={latest.revision} />}
              {latest && wanted > 0 && wanted !== latest.revision ? (
                <EarlierRevision key={`${type} ${wanted}`} revision={wanted} latest={latest} />
              ) : (
                <TemplateEditor key={type} type={type} latest={latest} draft={draft} actionsAt={actionsAt} />
              )}
              {latest && <Revisions latest={latest} />}
            </>
          ) : (
            <Empty title="There is no template of this type">
              <Link to={to("/templates")}>See the templates</Link>
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}
