/** Another program's export, which is known by its header row. Headers match as loosely as a schema's do. */
export interface Format {
  /** Completes the sentence "The file was read as …". */
  name: string;
  /** A file has this format when it has every header of any one of these lists. */
  signatures: readonly (readonly string[])[];
  /** A file with any of these headers is something else. */
  neverHas?: readonly string[];
  /**
   * Each field's headers, in order of preference: a row takes the first that it has a value for. Headers that are not
   * listed here keep their usual meaning.
   */
  columns: Record<string, readonly string[]>;
  /** Headers that do not have their usual meaning in this export, and are left out. */
  misleading?: readonly string[];
  /** Fields that this export never gives, even where it has a column that looks like one. */
  withoutFields?: readonly string[];
}
