import { PAGE_BYTES } from "../../messages/event-recipients.js";
import type { Provider } from "../../provider-state/providers.js";

export interface Room {
  provider: Provider;
  maxCalls: number;
}

export interface Load {
  sizeBytes: number;
  /** It must be the only message in its request. */
  alone: boolean;
}

/** Shares items out among the free calls, in order, and leaves out those that do not fit in them or in memory. */
export function pack<Item>(items: Item[], { provider, maxCalls }: Room, loadOf: (item: Item) => Load): Item[][] {
  const calls: Item[][] = [];
  let filling: Item[] | undefined;
  let bytes = 0;
  for (const item of items) {
    const { sizeBytes, alone } = loadOf(item);
    bytes += sizeBytes;
    if (bytes > PAGE_BYTES && calls.length > 0) break;
    if (!alone && filling && filling.length < provider.batchSize) filling.push(item);
    else if (calls.length < maxCalls) {
      calls.push([item]);
      if (!alone) filling = calls.at(-1);
    }
  }
  return calls;
}
