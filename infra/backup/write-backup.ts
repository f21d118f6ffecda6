/** Backs a data folder up, whether or not it is being served. It reads the database where it is, and makes no copy. */
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { createGzip } from 'node:zlib';
import { ExplainedFault } from '../../functions/core/faults.ts';
import { parseSecret } from '../../functions/house/keyring.ts';
import { DamagedDatabase, type StoredTables } from '../local/database/local-database.ts';
import type { DataFolder } from '../local/folder/data-folder.ts';
import { readTables } from '../local/folder/folder-tables.ts';
import { behindCheckpoints, checkpointsAheadOfRows, checkpointsIn } from '../local/folder/kept-checkpoints.ts';
import { LogCheck } from '../local/folder/log-check.ts';
import { codeOf } from '../local/sqlite/connect.ts';
import { BackupError } from './errors.ts';
import { type Content, FORMAT, type Header, TABLES } from './format.ts';

/** Handing gzip a line at a time would cost more than compressing it. */
const PIECE_CHARACTERS = 256 * 1024;

/** `save` is given the file's bytes. If they end in an error, it must keep none of them. */
export async function writeBackup(
  folder: DataFolder,
  save: (bytes: AsyncIterable<Uint8Array>) => Promise<void>,
  onProgress: (commits: number) => void,
): Promise<{ commits: number; players: number }> {
  const log = new LogCheck();
  await save(gzipped(textOf(recordsOf(folder, log, onProgress))));
  return { commits: log.commits, players: log.playerIds.length };
}

/** Reads nothing until its first bytes are asked for, by when `save` has its file ready. An error ends the bytes. */
async function* gzipped(text: AsyncIterable<string>): AsyncGenerator<Uint8Array> {
  yield* pipeline(Readable.from(text), createGzip(), () => undefined);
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
  if (folder.restore.isUnderWay()) throw new BackupError(`A restore into ${folder.path} has not finished.`);
  if (existsSync(folder.tablePrefixPath)) {
    throw new BackupError(
      `The house in ${folder.path} is kept in a DynamoDB server, so back it up by that server's means.`,
    );
  }
  // Before the tables, so that no checkpoint signs more of the journal than the backup has.
  const checkpoints = await checkpointsIn(folder).catch((cause: Error) => {
    throw new BackupError(`The checkpoints cannot be read: ${cause.message}.`);
  });
  const takenAt = new Date().toISOString();
  let tables: StoredTables | null = null;
  try {
    tables = readTables(folder);
    if (!tables) throw new BackupError(`There is no house in ${folder.path}. Name its folder with --data.`);
    const ahead = await checkpointsAheadOfRows(checkpoints, tables);
    if (ahead.length > 0) throw new DamagedDatabase(behindCheckpoints(ahead));
    const origin = existsSync(folder.originPath) ? await folder.origin() : null;
    yield { backup: 'reel-ledger', format: FORMAT, takenAt, secret: await secretOf(folder), origin } satisfies Header;
    yield* checkpoints;
    for (const table of TABLES) {
      for (const row of tables.rowsOf(table)) {
        if (table === 'log') log.add(row);
        onProgress(log.commits);
        yield { table, row };
      }
    }
  } catch (error) {
    if (error instanceof DamagedDatabase) {
      throw new BackupError(`The database in ${folder.path} is damaged: ${error.message}. No backup was written.`);
    }
    if (codeOf(error)) throw new BackupError(`${folder.databasePath} cannot be read: ${(error as Error).message}.`);
    throw error instanceof ExplainedFault ? new BackupError(`${error.message} No backup was written.`) : error;
  } finally {
    tables?.close();
  }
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
