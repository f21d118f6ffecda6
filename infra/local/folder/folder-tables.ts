/** Reads a data folder's tables, whichever release wrote them, and changes nothing. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { StoredTables } from '../database/local-database.ts';
import { readLevelDb } from '../leveldb/read-leveldb.ts';
import { codeOf, isDiskFault } from '../sqlite/connect.ts';
import { readSqlite } from '../sqlite/read-sqlite.ts';
import { StartError } from '../start-error.ts';
import type { DataFolder } from './data-folder.ts';
import { lockFile } from './file-lock.ts';

/** Null if it has none. Throws `DamagedDatabase`. A server of this release may be writing to them. */
export function readTables(folder: DataFolder, { isLocked = false } = {}): StoredTables | null {
  if (existsSync(folder.databasePath))
    return isLocked ? readSqlite(folder.databasePath, { isLocked }) : readBesideServer(folder);
  const path = [folder.levelDbPath, folder.retiredPath].find(existsSync);
  return path ? readReleasedTables(folder, path) : null;
}

/** To share the database, SQLite must make two small files. Where it cannot, no server is running, so it need not share. */
function readBesideServer(folder: DataFolder): StoredTables {
  try {
    return readSqlite(folder.databasePath);
  } catch (error) {
    if (!isDiskFault(error) && !['SQLITE_CANTOPEN', 'SQLITE_READONLY'].includes(codeOf(error))) throw error;
    return holding(folder.lockPath, folder.path, () => readSqlite(folder.databasePath, { isLocked: true }));
  }
}

/** Of a folder of format 1 or 2. They hold LevelDB's own lock, in case an old server is still running. */
export function readReleasedTables(folder: DataFolder, path: string, windBack = false): StoredTables {
  const stoppedCleanly = !existsSync(folder.runningPath) && !folder.firstStart.isUnderWay();
  return holding(join(path, 'LOCK'), path, () => readLevelDb(path, { stoppedCleanly, windBack }));
}

/** Holds the lock until the tables are closed, so that no server can start on them. */
function holding(lockPath: string, what: string, read: () => StoredTables): StoredTables {
  const unlock = existsSync(lockPath) ? lockFile(lockPath) : () => {};
  if (!unlock) throw new StartError(`${what} is in use by another reel-ledger. Stop that one first.`);
  try {
    const { rowsOf, close } = read();
    return {
      rowsOf,
      close() {
        close();
        unlock();
      },
    };
  } catch (error) {
    unlock();
    throw error;
  }
}
