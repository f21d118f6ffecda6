/** Opens a house's SQLite file only to read it, and looks for damage in all of it. */
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { crc32 } from 'node:zlib';
import { DatabaseSync, type DatabaseSyncInstance } from '@photostructure/sqlite';
import type { Storage, TableName } from '../../../functions/store/storage.ts';
import { storageFrom, TABLE_NAMES } from '../../../functions/store/tables.ts';
import { DamagedDatabase, type StoredTables } from '../database/local-database.ts';
import { readWriteCount } from '../database/write-count.ts';
import { StartError } from '../start-error.ts';
import { FORMAT, filesOf, removalFrom } from './schema.ts';
import { SqliteTable, type Writer } from './sqlite-table.ts';

const READ_ONLY: Writer = { commit: () => Promise.reject(new Error('The database is open for reading.')), onPut() {} };

/** SQLite's codes for a file that is corrupt or no database, and for a table that is not there. */
const DAMAGE_CODES = ['SQLITE_CORRUPT', 'SQLITE_NOTADB', 'SQLITE_ERROR'];

/** How long to wait for a server that is starting or stopping. */
const BUSY_TIMEOUT_MS = 10_000;

interface ReadOptions {
  /** The caller holds the folder's lock, so no server can be using it. */
  isLocked?: boolean;
  /** Takes a database that lacks its newest writes as it is. */
  windBack?: boolean;
}

/** Throws `DamagedDatabase`. All reads see the moment of this call, whatever a server writes meanwhile. */
export function readSqlite(path: string, options: ReadOptions = {}): StoredTables & { storage: Storage } {
  // First, so that it never counts more writes than this reading has.
  const acknowledged = options.windBack ? 0 : (readWriteCount(filesOf(path).writes) ?? 0);
  const location = options.isLocked ? withoutTrace(path) : path;
  const db = new DatabaseSync(location, { readOnly: true, timeout: BUSY_TIMEOUT_MS });
  try {
    db.exec('BEGIN');
    check(db, path, acknowledged);
  } catch (error) {
    db.close();
    const { sqliteCodeName = '', message } = error as Error & { sqliteCodeName?: string };
    throw DAMAGE_CODES.includes(sqliteCodeName) ? corrupt(path, message) : error;
  }
  const table = (name: TableName) => new SqliteTable(db, name, READ_ONLY);
  return { storage: storageFrom(table), rowsOf: (name) => table(name).scan(), close: () => db.close() };
}

/** Even a reader makes or rewrites the index of the write-ahead log, unless it is told that nobody else is writing. */
function withoutTrace(path: string): URL {
  const { wal, shm } = filesOf(path);
  const setting = !existsSync(wal) ? '?immutable=1' : existsSync(shm) ? '?readonly_shm=1' : '';
  return new URL(setting, pathToFileURL(path));
}

function check(db: DatabaseSyncInstance, path: string, acknowledged: number): void {
  if (db.prepare('PRAGMA user_version').get().user_version > FORMAT) {
    throw new StartError(`${path} was written by a newer release of Reel Ledger. Use that one.`);
  }
  const { integrity_check: finding } = db.prepare('PRAGMA integrity_check(1)').get();
  if (finding !== 'ok') throw corrupt(path, finding.split('\n').at(-1));

  db.function('crc32', (text: string) => crc32(text));
  for (const table of TABLE_NAMES) {
    const wrongRow = `SELECT 1 FROM ${table} NOT INDEXED WHERE ${removalFrom(table).isPresent} AND crc32(item) != checksum`;
    if (db.prepare(wrongRow).get()) throw corrupt(path, `a row of the ${table} table does not match its checksum`);
  }

  if (db.prepare('SELECT count FROM writes').get().count < acknowledged) {
    const name = basename(path);
    throw new DamagedDatabase(
      `its newest writes are gone: ${name}-wal was cut or removed, or ${name} is an older copy`,
      true,
    );
  }
}

const corrupt = (path: string, why: string) =>
  new DamagedDatabase(`${basename(path)} is cut short or corrupt (${why})`);
