import type { ReactNode } from "react";
import type { EventRefusal } from "../../lib/api";
import { Time } from "../../ui/marks";
import { Notice } from "../../ui/states";

export function Refusals({ of, namesTenants }: { of: EventRefusal[]; namesTenants?: boolean }): ReactNode {
  return of.map(({ tenant, at, description }) => (
    <Notice key={`${tenant} ${at} ${description}`} tone="warn">
      An event{namesTenants && ` of ${tenant}`} with this id was refused <Time at={at} />: {description}
    </Notice>
  ));
}
