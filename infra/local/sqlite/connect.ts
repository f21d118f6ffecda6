import { DatabaseSync, type DatabaseSyncInstance } from '@photostructure/sqlite';

export interface Connection {
  /** The database is its schema `house`. */
  db: DatabaseSyncInstance;
  /** It may be called twice. */
  close(): void;
}

/**
 * `location` is a path, a `file:` URL or `:memory:`. The binding's own `close` leaves the file open, with its locks,
 * until every statement has been garbage-collected. So the file is attached to an empty database, and detached to close it.
 */
export function connect(location: string, busyTimeoutMs = 0): Connection {
  const db = new DatabaseSync(':memory:', { timeout: busyTimeoutMs });
  db.prepare('ATTACH ? AS house').run(location);
  return {
    db,
    close() {
      if (!db.isOpen) return;
      if (db.isTransaction) db.exec('ROLLBACK');
      db.exec('DETACH house');
      db.close();
    },
  };
}

/** SQLite's name for the kind of error, such as `SQLITE_BUSY`. */
export const codeOf = (error: unknown): string => Object(error).sqliteCodeName ?? '';

/** SQLite names a full disk only in some of the places where it can meet one. */
export const isDiskFault = (error: unknown) => ['SQLITE_FULL', 'SQLITE_IOERR'].includes(codeOf(error));
