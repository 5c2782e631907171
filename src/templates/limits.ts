/** Lengths are in UTF-16 code units. docs/templates.md states these limits, and a test holds it to them. */
export const TEMPLATE_LIMITS = {
  /** A whole definition, as JSON. */
  definitionBytes: 512 * 1024,
  /** One body, layout or partial. */
  sourceLength: 200_000,
  /** The parser's time is quadratic in a run of white space inside a tag. */
  whitespaceRun: 500,
  /** It is quadratic in the number of tags, too, once their delimiters are changed. */
  sourceLengthWithOwnDelimiters: 20_000,
  locales: 50,
  partials: 100,
  phrases: 500,
  /** Sections, partials and phrases inside one another. */
  depth: 20,
  /** Tags and characters of all parts in all locales, once partials are written out. */
  expandedTags: 100_000,
  expandedLength: 8_000_000,
  /** Tags evaluated and loop turns taken, for one part of one message. */
  renderSteps: 100_000,
  subjectLength: 1_000,
  bodyLength: 1_000_000,
  smsLength: 10_000,
  samples: 20,
  /** The schema of the data, as JSON. */
  schemaBytes: 64 * 1024,
  /** These three count a schema with its references written out. */
  schemaParts: 500,
  schemaValues: 2_000,
  schemaDepth: 16,
  patternLength: 300,
  /** The instructions of all of a schema's patterns. */
  patternSize: 5_000,
  /** For checking one event's data. */
  schemaSteps: 100_000,
} as const;
