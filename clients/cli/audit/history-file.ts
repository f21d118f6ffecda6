/** Opens an export or an archive, which is read several times to save memory. A pipe is copied to a file for that. */
import { randomUUID } from 'node:crypto';
import { type FileHandle, open, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { wholeArchive } from '../../../domain/archive/files.ts';
import type { History } from '../../../domain/audit/read-history.ts';
import { BadInput, cannot } from '../failure.ts';
import { bytesOf, isStandardInput } from '../files/text-file.ts';
import { showProgress } from '../terminal.ts';
import { archiveFilesIn } from './archive-folder.ts';

const CHUNK_BYTES = 256 * 1024;

const cannotCopy = cannot('write', `a copy of the input in ${tmpdir()}`);

/** Every reading sees the same history, even if a new export takes its name or the archive grows meanwhile. */
export async function withHistory<Result>(path: string, use: (history: History) => Promise<Result>): Promise<Result> {
  const cannotRead = cannot('read', path);
  const found = isStandardInput(path) ? null : await stat(path).catch(cannotRead);
  if (found?.isDirectory()) return use(await archiveIn(path));
  const isPipe = !found?.isFile();
  const handle = isPipe ? await unlinkedTempFile() : await open(path).catch(cannotRead);
  let readings = 0;

  async function* read(): AsyncGenerator<Uint8Array> {
    const reading = ++readings;
    let bytes = 0;
    // Copied as it is read and not before, so that an endless stream of something else is refused at once.
    for await (const chunk of isPipe && reading === 1 ? copied(bytesOf(path), handle) : chunksOf(handle)) {
      bytes += chunk.length;
      showProgress(`Reading: pass ${reading}, ${Math.round(bytes / 2 ** 20)} MB`);
      yield chunk;
    }
  }
  return use(read)
    .catch(cannotRead)
    .finally(() => handle.close());
}

async function archiveIn(folder: string): Promise<History> {
  const files = wholeArchive(await archiveFilesIn(folder));
  if (files.length === 0) {
    throw new BadInput(
      `${folder} is a folder, and holds no archive. An archive has a folder for each day, such as day=2026-12-31.`,
    );
  }
  return files.map((file, at) => {
    let readings = 0;
    function open() {
      showProgress(`Reading: pass ${++readings}, file ${at + 1} of ${files.length}`);
      return file.open();
    }
    return { ...file, open };
  });
}

/** Its name is removed at once, so nothing is left behind however the command ends. */
async function unlinkedTempFile(): Promise<FileHandle> {
  const path = join(tmpdir(), `reel-ledger-${randomUUID()}`);
  const handle = await open(path, 'wx+', 0o600).catch(cannotCopy);
  await rm(path);
  return handle;
}

async function* copied(source: AsyncIterable<Uint8Array>, copy: FileHandle): AsyncGenerator<Uint8Array> {
  for await (const chunk of source) {
    await copy.appendFile(chunk).catch(cannotCopy);
    yield chunk;
  }
}

async function* chunksOf(handle: FileHandle): AsyncGenerator<Uint8Array> {
  for (let position = 0; ; ) {
    const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(CHUNK_BYTES), 0, CHUNK_BYTES, position);
    if (bytesRead === 0) return;
    position += bytesRead;
    yield buffer.subarray(0, bytesRead);
  }
}
