import type { ReactElement, ReactNode } from "react";
import { Link } from "react-router";
import { useTenant } from "../lib/session";
import { inTenant, to } from "../lib/url";

interface Props {
  /** Undefined means the tenant that the console is showing. */
  tenant: string | undefined;
  path: string;
  parameters: Record<string, string>;
  children: ReactNode;
}

/** A link to something that may be another tenant's. */
export function TenantLink({ tenant, path, parameters, children }: Props): ReactElement {
  const current = useTenant();
  if (tenant && tenant !== current) return <a href={inTenant(tenant, path, parameters)}>{children}</a>;
  return <Link to={to(path, parameters)}>{children}</Link>;
}
