import { useQuery } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { type ReactElement, useState } from "react";
import { api, type BrandRecord } from "../../lib/api";
import { useFilters } from "../../lib/url";
import { Action } from "../../ui/Action";
import { Field, Options } from "../../ui/fields";
import type { Form } from "../../ui/form";
import { Page } from "../../ui/Page";
import { Loaded } from "../../ui/states";
import { BrandEditor } from "./BrandEditor";

/** More brands than a tenant may have, so that one page lists them all. */
const ALL_BRANDS = 200;

export function Brands(): ReactElement {
  const [{ id = "default" }, setFilters] = useFilters<{ id: string }>("id");
  const query = useQuery({ queryKey: ["brands"], queryFn: () => api.brands.list({ limit: ALL_BRANDS }) });
  // Each brand keeps its unsaved changes while another is shown.
  const [drafts, setDrafts] = useState<Record<string, Partial<BrandRecord> | undefined>>({});
  const brands = query.data?.items ?? [];
  const create = async (form: Form): Promise<string> => {
    const newId = form.text("id") ?? "";
    if (brands.some((brand) => brand.id === newId)) throw new Error(`There is already a brand ${newId}`);
    await api.brands.put(newId, { name: form.text("name") });
    setFilters({ id: newId });
    return `Added the brand ${newId}`;
  };
  const actions = (
    <>
      {brands.length > 1 && (
        <select aria-label="Brand" value={id} onChange={({ target }) => setFilters({ id: target.value })}>
          <Options of={Object.fromEntries(brands.map((brand) => [brand.id, brand.id]))} />
        </select>
      )}
      <Action needs="admin" label="Add a brand" icon={Plus} title="Add a brand" confirm="Add" run={create}>
        <Field label="Id" name="id" required hint="An event chooses this brand by giving the id as its brand" />
        <Field label="Name" name="name" />
      </Action>
    </>
  );
  return (
    <Page title="Brands" about="How your messages look, and whom they come from" actions={actions}>
      <Loaded query={query}>
        {({ items }) => {
          const brand = items.find((each) => each.id === id) ?? items.find((each) => each.id === "default");
          return (
            brand && (
              <BrandEditor
                key={brand.id}
                brand={brand}
                changes={Object.hasOwn(drafts, brand.id) ? drafts[brand.id] : undefined}
                onChange={(changes) => setDrafts((others) => ({ ...others, [brand.id]: changes }))}
                onDelete={() => setFilters({ id: "" })}
              />
            )
          );
        }}
      </Loaded>
    </Page>
  );
}
