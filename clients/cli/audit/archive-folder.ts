/** An archive on this machine. Only its folders of days are looked at. */
import { createReadStream } from 'node:fs';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream';
import { promisify } from 'node:util';
import { createGunzip, gzip } from 'node:zlib';
import pMap from 'p-map';
import { type ArchiveFile, inOrder, readFileStart } from '../../../domain/archive/files.ts';
import { UnreadableExport } from '../../../domain/audit/lines.ts';
import { cannot } from '../failure.ts';
import { namesInFolder } from '../files/text-file.ts';

/** A whole file is read in large chunks, and unpacked well ahead of its reader. Its first line needs only a small one. */
const CHUNK_BYTES = { whole: 2 ** 20, start: 2 ** 14 };

/** Oldest first. Throws `UnreadableExport` for one that is doubled, misplaced, or not of an archive. */
export async function archiveFilesIn(folder: string): Promise<ArchiveFile[]> {
  const names: string[] = [];
  for (const day of (await namesInFolder(folder)).filter((name) => name.startsWith('day='))) {
    for (const name of await namesInFolder(join(folder, day))) names.push(`${day}/${name}`);
  }
  async function found(name: string): Promise<ArchiveFile> {
    const start = await readFileStart({ name, open: () => gunzipped(folder, name, CHUNK_BYTES.start) });
    return { ...start, open: () => gunzipped(folder, name, CHUNK_BYTES.whole) };
  }
  return inOrder(await pMap(names, found, { concurrency: 8 }));
}

async function* gunzipped(folder: string, name: string, chunkSize: number): AsyncGenerator<Uint8Array> {
  const [path, sizes] = [join(folder, name), { chunkSize, highWaterMark: 4 * chunkSize }];
  try {
    // An error of either stream comes out of the last.
    yield* pipeline(createReadStream(path, { highWaterMark: chunkSize / 4 }), createGunzip(sizes), () => {});
  } catch (error) {
    if (!String(Object(error).code).startsWith('Z_')) throw cannot('read', path)(error);
    throw new UnreadableExport(
      `${name} is cut off, damaged or not gzipped (${Object(error).message}). Take it out, and "reel-ledger archive" adds what the archive then lacks.`,
    );
  }
}

/** The file gets its name only once it is whole and on the disk. The caller holds the folder's lock. */
export async function addArchiveFile(folder: string, { name, text }: { name: string; text: string }): Promise<void> {
  const [partial, path] = [join(folder, '.partial'), join(folder, name)];
  await writeFile(partial, await promisify(gzip)(text), { flush: true })
    .then(() => mkdir(dirname(path), { recursive: true }))
    .then(() => rename(partial, path))
    .catch(cannot('write', path));
}
