/** Backs a data folder up, whether or not it is being served. */
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { parseSecret } from '../../functions/house/keyring.ts';
import { HouseFault } from '../../functions/house-fault.ts';
import type { DataFolder } from '../local/folder/data-folder.ts';
import { copyDatabase } from './database-copy.ts';
import { BackupError } from './errors.ts';
import { CHECKPOINT_NAME, type Checkpoint, type Content, FORMAT, type Header, TABLES } from './format.ts';
import { LogCheck } from './log-check.ts';

/** Handing gzip a line at a time would cost more than compressing it. */
const PIECE_CHARACTERS = 256 * 1024;

/** `save` is given the file's bytes. If they end in an error, it must keep none of them. */
export async function writeBackup(
  folder: DataFolder,
  save: (bytes: AsyncIterable<Uint8Array>) => Promise<void>,
  onProgress: (commits: number) => void,
): Promise<{ commits: number; players: number }> {
  const log = new LogCheck();
  await pipeline(Readable.from(textOf(recordsOf(folder, log, onProgress))), createGzip(), save);
  return { commits: log.commits, players: log.playerIds.length };
}

async function* textOf(records: AsyncIterable<Header | Content>): AsyncGenerator<string> {
  const hash = createHash('sha256');
  let piece = '';
  for await (const record of records) {
    piece += `${JSON.stringify(record)}\n`;
    if (piece.length < PIECE_CHARACTERS) continue;
    hash.update(piece);
    yield piece;
    piece = '';
  }
  yield `${piece}${JSON.stringify({ sha256: hash.update(piece).digest('hex') })}\n`;
}

async function* recordsOf(folder: DataFolder, log: LogCheck, onProgress: (commits: number) => void) {
  if (folder.isBeingRestored()) throw new BackupError(`A restore into ${folder.path} has not finished.`);
  // Before the tables, so that no checkpoint signs more of the journal than the backup has.
  const checkpoints = await checkpointsIn(folder).catch((cause: Error) => {
    throw new BackupError(`The checkpoints cannot be read: ${cause.message}.`);
  });
  const takenAt = new Date().toISOString();
  const database = await copyDatabase(folder);
  if (!database) throw new BackupError(`There is no house in ${folder.path}. Name its folder with --data.`);
  try {
    const origin = existsSync(folder.originPath) ? await folder.origin() : null;
    yield { backup: 'reel-ledger', format: FORMAT, takenAt, secret: await secretOf(folder), origin } satisfies Header;
    yield* checkpoints;
    for (const table of TABLES) {
      for await (const row of database.rowsOf(table)) {
        if (table === 'log') log.add(row);
        onProgress(log.commits);
        yield { table, row };
      }
    }
  } catch (error) {
    throw error instanceof HouseFault ? new BackupError(`${error.message} No backup was written.`) : error;
  } finally {
    await database.close();
  }
}

async function checkpointsIn({ checkpointsPath }: DataFolder): Promise<Checkpoint[]> {
  const checkpoints: Checkpoint[] = [];
  for (const entry of existsSync(checkpointsPath) ? await readdir(checkpointsPath, { withFileTypes: true }) : []) {
    if (!entry.isFile() || !CHECKPOINT_NAME.test(entry.name)) continue;
    checkpoints.push({ checkpoint: entry.name, note: await readFile(join(checkpointsPath, entry.name), 'utf8') });
  }
  return checkpoints;
}

async function secretOf(folder: DataFolder): Promise<string> {
  try {
    const text = await folder.readSecret();
    parseSecret(text);
    return text;
  } catch {
    throw new BackupError(`The house secret is missing or damaged: ${folder.secretPath}. No backup was written.`);
  }
}
