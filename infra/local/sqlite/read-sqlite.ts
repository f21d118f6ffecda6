/** Opens a house's SQLite file only to read it, and looks for damage in all of it. */
import { existsSync, rmSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { pathToFileURL } from 'node:url';
import { crc32 } from 'node:zlib';
import type { DatabaseSyncInstance } from '@photostructure/sqlite';
import type { Table } from '../../../functions/core/table.ts';
import { type Storage, storageFrom, TABLE_NAMES } from '../../../functions/store/tables.ts';
import { DamagedDatabase, type StoredTables } from '../database/local-database.ts';
import { readWriteCount } from '../database/write-count.ts';
import { StartError } from '../start-error.ts';
import { type Connection, codeOf, connect } from './connect.ts';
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
  // SQLite would take an empty file for a new database, and delete the write-ahead log beside it.
  if (statSync(path).size === 0) throw corrupt(path, 'it is empty');
  const { shm } = filesOf(path);
  const makesIndex = options.isLocked && !existsSync(shm);
  let connection: Connection | undefined;
  try {
    connection = connect(
      `${pathToFileURL(path)}?mode=ro${options.isLocked ? withoutTrace(path) : ''}`,
      BUSY_TIMEOUT_MS,
    );
    const { db, close } = connection;
    db.exec('BEGIN');
    check(db, path, acknowledged);
    const storage = storageFrom((name) => new SqliteTable(db, name, READ_ONLY));
    return { storage, rowsOf: (name) => (storage[name] as Table as SqliteTable).scan(), close };
  } catch (error) {
    connection?.close();
    if (makesIndex && existsSync(shm)) rmSync(shm);
    throw DAMAGE_CODES.includes(codeOf(error)) ? corrupt(path, (error as Error).message) : error;
  }
}

/** Even a reader makes or rewrites the index of the write-ahead log, unless it is told that nobody else is writing. */
function withoutTrace(path: string): string {
  const { wal, shm } = filesOf(path);
  return !existsSync(wal) ? '&immutable=1' : existsSync(shm) ? '&readonly_shm=1' : '';
}

function check(db: DatabaseSyncInstance, path: string, acknowledged: number): void {
  if (db.prepare('PRAGMA house.user_version').get().user_version > FORMAT) {
    throw new StartError(`${path} was written by a newer release of Reel Ledger. Use that one.`);
  }
  const { integrity_check: finding } = db.prepare('PRAGMA house.integrity_check(1)').get();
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
