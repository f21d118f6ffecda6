/** A private copy of a data folder's tables as they were at one moment. The folder itself is only read. */
import { existsSync, rmSync } from 'node:fs';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Dynalite } from '../local/database/dynalite.ts';
import { TABLE_NAMES } from '../local/database/embedded-dynamo.ts';
import type { DataFolder } from '../local/folder/data-folder.ts';
import { inspectDatabase } from '../local/leveldb/inspect.ts';
import { copyLiveDatabase } from '../local/leveldb/live-copy.ts';
import { BackupError } from './errors.ts';
import type { Row, Table } from './format.ts';

export interface DatabaseCopy {
  /** A stream's commits come together, and in order. */
  rowsOf(table: Table): AsyncGenerator<Row>;
  close(): Promise<void>;
}

/** Null if the folder has no database. */
export async function copyDatabase({ databasePath }: DataFolder): Promise<DatabaseCopy | null> {
  if (!existsSync(databasePath)) return null;
  const path = await mkdtemp(join(tmpdir(), 'reel-ledger-backup-'));
  const remove = () => {
    process.off('exit', remove);
    rmSync(path, { recursive: true, force: true });
  };
  process.on('exit', remove);
  try {
    await copyLiveDatabase(databasePath, path).catch((cause: Error) => {
      throw new BackupError(`The database in ${databasePath} cannot be copied to ${tmpdir()}: ${cause.message}.`);
    });
    const found = await inspectDatabase(path);
    if (found.state === 'damaged') throw new BackupError(`The database in ${databasePath} is damaged: ${found.fault}.`);
    if (found.state === 'intact') {
      const engine = await Dynalite.open(path, found.writes);
      return {
        rowsOf: (table) => scan(engine, TABLE_NAMES[`${table}Table`]),
        close: () => engine.close().finally(remove),
      };
    }
  } catch (error) {
    remove();
    throw error;
  }
  remove();
  return null;
}

async function* scan(engine: Dynalite, TableName: string): AsyncGenerator<Row> {
  // The first release had no derived table.
  if (!(await engine.hasTable(TableName))) return;
  let ExclusiveStartKey: Row | undefined;
  do {
    const page = (await engine.run('Scan', { TableName, ExclusiveStartKey })) as {
      Items: Row[];
      LastEvaluatedKey?: Row;
    };
    yield* page.Items;
    ExclusiveStartKey = page.LastEvaluatedKey;
  } while (ExclusiveStartKey);
}
