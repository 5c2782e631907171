import type { ReactElement } from "react";
import { CHANNELS } from "../lib/format";
import { SelectFilter, TextFilter } from "../ui/filters";

interface Filter {
  address?: string;
  channel?: string;
}

export function AddressFilters({
  filter,
  onChange,
}: {
  filter: Filter;
  onChange: (change: Filter) => void;
}): ReactElement {
  return (
    <>
      <TextFilter label="Email or phone" value={filter.address} onChange={(address) => onChange({ address })} />
      <SelectFilter
        label="Channel"
        options={CHANNELS}
        value={filter.channel}
        onChange={(channel) => onChange({ channel })}
      />
    </>
  );
}
