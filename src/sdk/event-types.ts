import type { EventInput } from "../features/events/schema.js";

/** The data of each event type. `counterfoil types` writes a file that fills this in from the templates' schemas. */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be added to by another file.
export interface EventTypes {}

type DataField<Data> = Record<never, never> extends Data ? { data?: Data } : { data: Data };

/** With `content`, a type is only a label, so its schema does not apply. */
type Fields<Type> = Type extends keyof EventTypes
  ? DataField<EventTypes[Type]> | { content: NonNullable<EventInput["content"]>; data?: undefined }
  : Pick<EventInput, "data">;

/** An event whose `data` fits its `type`. A type that `EventTypes` does not have takes any data. */
export type TypedEvent<Type extends string = string> = Omit<EventInput, "type" | "data"> & { type: Type } & Fields<
    NoInfer<Type>
  >;
