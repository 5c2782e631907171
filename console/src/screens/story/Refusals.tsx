import type { ReactNode } from "react";
import type { EventRefusal } from "../../lib/api";
import { Time } from "../../ui/marks";
import { Notice } from "../../ui/states";

export function Refusals({ of }: { of: EventRefusal[] }): ReactNode {
  return of.map(({ at, description }) => (
    <Notice key={at + description} tone="warn">
      An event with this id was refused <Time at={at} />: {description}
    </Notice>
  ));
}
