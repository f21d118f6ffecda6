/** Reads a data folder's tables, whichever release wrote them, and changes nothing. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { StoredTables } from '../database/local-database.ts';
import { readLevelDb } from '../leveldb/read-leveldb.ts';
import { readSqlite } from '../sqlite/read-sqlite.ts';
import { StartError } from '../start-error.ts';
import type { DataFolder } from './data-folder.ts';
import { lockFile } from './file-lock.ts';

/** Null if it has none. Throws `DamagedDatabase`. A server of this release may be writing to them. */
export function readTables(folder: DataFolder, { isLocked = false } = {}): StoredTables | null {
  if (existsSync(folder.databasePath)) return readSqlite(folder.databasePath, { isLocked });
  const path = [folder.levelDbPath, folder.retiredPath].find(existsSync);
  return path ? readReleasedTables(folder, path) : null;
}

/** Of a folder of format 1 or 2. Until they are closed they hold LevelDB's own lock, so no server can start on them. */
export function readReleasedTables(folder: DataFolder, path: string, windBack = false): StoredTables {
  const lockPath = join(path, 'LOCK');
  const unlock = existsSync(lockPath) ? lockFile(lockPath) : () => {};
  if (!unlock) throw new StartError(`${folder.path} is in use by an earlier release of reel-ledger. Stop that first.`);
  try {
    const stoppedCleanly = !existsSync(folder.runningPath) && !folder.isNewHouse();
    return { ...readLevelDb(path, { stoppedCleanly, windBack }), close: unlock };
  } catch (error) {
    unlock();
    throw error;
  }
}
