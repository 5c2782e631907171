/** The file as a whole cannot be read, or can be read in two ways. The message names the cause and the fix. */
export class FileError extends Error {
  override name = "FileError";
}

/** Refuses one row. Not an Error, since a file may have a million and a stack trace for each is slow. */
export class RowProblem {
  constructor(readonly message: string) {}
}

export interface BadRow {
  line: number;
  problem: string;
}

/** What a row, or the rows of one order, became. */
export type Entry<T> = { line: number; record: T; warnings?: string[] } | BadRow;

/** Notes something wrong with a row that is loaded all the same. */
export type Warn = (warning: string) => void;

export function refuse(message: string): never {
  throw new RowProblem(message);
}

export function attempt<T>(line: number, convert: (warn: Warn) => T): Entry<T> {
  try {
    const warnings: string[] = [];
    const record = convert((warning) => warnings.push(warning));
    return warnings.length > 0 ? { line, record, warnings } : { line, record };
  } catch (error) {
    if (error instanceof RowProblem) return { line, problem: error.message };
    throw error;
  }
}

/** Text from the file, short and safe to print on a terminal. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text).replace(/\p{Cc}/gu, "\ufffd");
}
