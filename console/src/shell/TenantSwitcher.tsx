import { useQuery } from "@tanstack/react-query";
import { ChevronsUpDown, Store } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { Link, useLocation } from "react-router";
import { api } from "../lib/api";
import { useSession, useTenant } from "../lib/session";
import { inTenant, to } from "../lib/url";
import { Loaded } from "../ui/states";
import { SCREENS } from "./screens";

const LISTED = 12;

function Choices({ onGo }: { onGo: () => void }): ReactElement {
  const current = useTenant();
  const query = useQuery({ queryKey: ["tenants", "switcher"], queryFn: () => api.tenants.list({ limit: LISTED }) });
  // An id in this screen's URL means nothing in another tenant, so the switch goes to the list above it.
  const { pathname } = useLocation();
  const path = SCREENS.find((screen) => screen.path === pathname)?.under ?? pathname;
  return (
    <Loaded query={query}>
      {({ items, nextCursor }) => (
        <>
          {items.map(({ id, name }) => (
            <a key={id} href={inTenant(id, path)} aria-current={id === current || undefined}>
              {name ?? id}
            </a>
          ))}
          {nextCursor && (
            <Link to={to("/tenants")} onClick={onGo}>
              Find another…
            </Link>
          )}
        </>
      )}
    </Loaded>
  );
}

/** A shop with one tenant sees nothing here, and a bound key sees only its tenant's id. */
export function TenantSwitcher(): ReactNode {
  const { tenant: boundTo, manyTenants } = useSession();
  const current = useTenant();
  const [isOpen, setOpen] = useState(false);
  if (boundTo !== null) {
    return (
      <p className="tenant-name">
        <Store /> <strong>{boundTo}</strong>
      </p>
    );
  }
  // The last other tenant may just have been erased, and this is then the way back.
  if (!manyTenants && current === "default") return null;
  return (
    <nav className="tenant-switcher" aria-label="Tenants">
      <button type="button" aria-label={`Tenant: ${current}`} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <Store /> <span className="grow">{current}</span> <ChevronsUpDown />
      </button>
      {isOpen && <Choices onGo={() => setOpen(false)} />}
    </nav>
  );
}
