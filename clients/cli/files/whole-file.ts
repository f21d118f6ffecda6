import { closeSync, fsyncSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { open, readdir, realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { BadInput, cannot } from '../failure.ts';
import { EXIT_INTERRUPTED, interruption } from '../interruption.ts';
import { dataToStdout, isStdoutOpen } from '../terminal.ts';

export function isStandardOutput(path: string): boolean {
  return path === '-' || path === '/dev/stdout';
}

/** Replaces a file atomically: it holds either its old content or all of the text. */
export async function writeWholeFile(path: string, text: AsyncIterable<string> | string[]): Promise<void> {
  if (isStandardOutput(path)) {
    for await (const piece of text) {
      await dataToStdout(piece);
      if (!isStdoutOpen()) return;
    }
    return;
  }
  const existing = await stat(path).catch(() => null);
  // Renaming would put a plain file in the place of a pipe, a device or a link.
  if (existing && !existing.isFile()) await writeFile(path, text).catch(cannot('write', path));
  else await replace(await targetOf(path), text, existing?.mode).catch(cannot('write', path));
}

/**
 * The same for a file that only its owner may read, whoever could read the one that it replaces. Its bytes are gathered
 * in a file with no name, which the system frees however this process ends, so even `kill -9` leaves none of them.
 */
export async function writePrivateFile(path: string, bytes: AsyncIterable<Uint8Array>): Promise<void> {
  const existing = await stat(path).catch(() => null);
  if (existing && !existing.isFile()) throw new BadInput(`Cannot write ${path}: it is not a plain file.`);
  const target = await targetOf(path);
  const gathered = await open(partialOf(target), 'w+', 0o600).catch(cannot('write', path));
  try {
    await rm(partialOf(target));
    await removeAbandonedPartials(dirname(target));
    await writeFile(gathered, bytes);
    await replace(target, gathered.createReadStream({ start: 0, autoClose: false }), 0o600);
  } catch (error) {
    throw cannot('write', path)(error);
  } finally {
    await gathered.close();
  }
}

const targetOf = (path: string) => realpath(path).catch(() => path);
const partialOf = (path: string) => `${path}.reel-ledger-${process.pid}.partial`;

/** A kill during the last step, which gives a file its name, leaves one of these. */
async function removeAbandonedPartials(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    const pid = /\.reel-ledger-(\d+)\.partial$/.exec(name)?.[1];
    if (pid && !isRunning(Number(pid))) await rm(join(folder, name), { force: true });
  }
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 sends nothing.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

async function replace(path: string, text: AsyncIterable<string | Uint8Array> | string[], mode?: number) {
  const partial = partialOf(path);
  interruption().addEventListener('abort', () => process.exit(EXIT_INTERRUPTED));
  // Made without waiting, so that no signal falls between making the file and arranging its removal.
  const descriptor = openSync(partial, 'w', mode);
  process.once('exit', () => rmSync(partial, { force: true }));
  try {
    for await (const piece of text) writeFileSync(descriptor, piece);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
  await rename(partial, path);
}
