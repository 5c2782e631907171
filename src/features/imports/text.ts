import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { FileError } from "./problems.js";

export type OnProgress = (bytesRead: number) => void;

export async function fileSize(path: string): Promise<number> {
  const found = await stat(path).catch((error: NodeJS.ErrnoException) => {
    throw new FileError(error.code === "ENOENT" ? `There is no file ${path}.` : `Cannot read ${path}: ${error.code}.`);
  });
  if (!found.isFile())
    throw new FileError(`${path} is not a regular file. It is read more than once, so save it first.`);
  return found.size;
}

/** The file's text in pieces, with every kind of line end as \n. */
export async function* readText(path: string, encoding = "utf-8", onProgress?: OnProgress): AsyncGenerator<string> {
  let held = "";
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    const file = createReadStream(path);
    for await (const bytes of file) {
      const text = held + decoder.decode(bytes, { stream: true });
      // The next piece may start with this \r's \n.
      held = text.endsWith("\r") ? "\r" : "";
      onProgress?.(file.bytesRead);
      yield (held ? text.slice(0, -1) : text).replace(/\r\n?/g, "\n");
    }
    yield (held && "\n") + decoder.decode();
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === "ERR_ENCODING_NOT_SUPPORTED") throw new FileError(`--encoding ${encoding} is not a known encoding.`);
    if (code === "ERR_ENCODING_INVALID_ENCODED_DATA") {
      throw new FileError(
        `The file is not ${encoding} text. Save it as "CSV UTF-8", or name its encoding, as in --encoding windows-1252 or --encoding utf-16le.`,
      );
    }
    throw syscall ? new FileError(`Cannot read ${path}: ${code}.`) : error;
  }
}
