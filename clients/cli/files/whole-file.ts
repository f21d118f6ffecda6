import { closeSync, fsyncSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { realpath, rename, stat, writeFile } from 'node:fs/promises';
import { BadInput, fileFailure } from '../failure.ts';
import { EXIT_INTERRUPTED, interruption } from '../interruption.ts';
import { dataToStdout, isStdoutOpen } from '../terminal.ts';

export function isStandardOutput(path: string): boolean {
  return path === '-' || path === '/dev/stdout';
}

/** Replaces a file atomically: it holds either its old content or all of the text. */
export async function writeWholeFile(path: string, text: AsyncIterable<string>): Promise<void> {
  if (isStandardOutput(path)) {
    for await (const piece of text) {
      await dataToStdout(piece);
      if (!isStdoutOpen()) return;
    }
    return;
  }
  try {
    const existing = await stat(path).catch(() => null);
    // Renaming would put a plain file in the place of a pipe, a device or a link.
    if (existing && !existing.isFile()) await writeFile(path, text);
    else await replace(existing ? await realpath(path) : path, text, existing?.mode);
  } catch (error) {
    throw fileFailure('write', path, error);
  }
}

/** The same for a file that only its owner may read, whoever could read the one that it replaces. */
export async function writePrivateFile(path: string, bytes: AsyncIterable<Uint8Array>): Promise<void> {
  const existing = await stat(path).catch(() => null);
  if (existing && !existing.isFile()) throw new BadInput(`Cannot write ${path}: it is not a plain file.`);
  await replace(existing ? await realpath(path) : path, bytes, 0o600).catch((error: unknown) => {
    throw fileFailure('write', path, error);
  });
}

async function replace(path: string, text: AsyncIterable<string | Uint8Array>, mode?: number): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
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
