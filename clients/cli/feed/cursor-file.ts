/** The file in which `tail` keeps its place in the feed. */
import { readFile, rename, writeFile } from 'node:fs/promises';
import { BadInput, cannot } from '../failure.ts';

/** Undefined if the file is empty or does not exist yet. */
export async function readCursorFile(path: string): Promise<string | undefined> {
  const text = await readFile(path, 'utf8').catch((error) =>
    error.code === 'ENOENT' ? '' : cannot('read', path)(error),
  );
  if (/^[\w-]{0,200}$/.test(text.trim())) return text.trim() || undefined;
  throw new BadInput(`${path} holds something other than a cursor, and was left as it is. Name another file.`);
}

/** A crash leaves the old cursor or the new one, and never a part. */
export async function saveCursorFile(path: string, cursor: string): Promise<void> {
  await writeFile(`${path}.partial`, `${cursor}\n`, { flush: true })
    .then(() => rename(`${path}.partial`, path))
    .catch(cannot('write', path));
}
