/** Reads a file of rows and columns, such as a list of names or a slot's strips. */
import { decodeText, readSmallFile } from './text-file.ts';

export interface TableOptions {
  encoding?: string | undefined;
}

/** How the user gives an option with a value, for a message: as a flag, or as a field of a file. */
export type SpellOption = (option: keyof TableOptions, value: string) => string;

export async function readTableFile(path: string, options: TableOptions, spell: SpellOption): Promise<string> {
  const bytes = await readSmallFile(path);
  return decodeText(bytes, path, {
    encoding: options.encoding,
    advise: (likely) => `Save it as CSV in UTF-8, or name its encoding, as in ${spell('encoding', likely)}.`,
  });
}
